"""The dialog boxes, and what is done with their answers."""
