"""The computer players. Each turns a seat's view into a move and the reason for it."""

from importlib import import_module

from parlor_games.win42.players.choice import Choice
from parlor_games.win42.view import View

__all__ = ["LEVELS", "Choice", "choose"]

LEVELS = ("random", "easy", "classic", "expert")


def choose(level: str, view: View, seed: int | str) -> Choice:
    """The move of the seat whose turn it is. The same level, view and seed always give the same answer.

    `expert` thinks for long enough to belong in a worker; the others answer at once.
    """
    if level not in LEVELS:
        raise ValueError(f"There is no level {level!r}. The levels are {', '.join(LEVELS)}.")
    choice: Choice = import_module(f"{__name__}.{level}").choose(view, seed)
    return choice
