"""The caller's terminal: a second full way to play, in 80x24 characters and few bytes."""
