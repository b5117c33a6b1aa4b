"""Finding a game's computer player by the name of its level."""

from importlib import import_module
from typing import Any

LEVELS = ("random", "easy", "classic", "expert")


def player(package: str, level: str) -> Any:
    """The level's module in a game's package of players. It is imported now, so that experts load late."""
    if level not in LEVELS:
        raise ValueError(f"there is no level {level!r}; choose from {', '.join(LEVELS)}")
    return import_module(f"{package}.{level}")
