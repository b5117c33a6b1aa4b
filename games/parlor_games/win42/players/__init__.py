"""The computer players. Each turns a seat's view into a move and the reason for it."""

from parlor_games.levels import LEVELS, player
from parlor_games.win42.players.choice import Choice
from parlor_games.win42.view import View

__all__ = ["LEVELS", "Choice", "choose"]


def choose(level: str, view: View, seed: int | str) -> Choice:
    """The move of the seat whose turn it is. The same level, view and seed always give the same answer.

    `expert` thinks for long enough to belong in a worker; the others answer at once.
    """
    choice: Choice = player(__name__, level).choose(view, seed)
    return choice
