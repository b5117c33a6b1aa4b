"""A player's name, which is text and nothing else."""

LONGEST_NAME = 20


def tidy(name: str) -> str:
    """A name as it is kept: printable, with single spaces, and no longer than the limit."""
    printable = "".join(character if character.isprintable() else " " for character in name)
    return " ".join(printable.split())[:LONGEST_NAME].rstrip()
