"""Network play: one copy hosts the table, and up to three others sit at it as guests."""
