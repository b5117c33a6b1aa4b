"""Scripts: input from a file instead of a person."""
