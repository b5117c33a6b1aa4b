"""The computer's levels. Each is a module with `move(view, seed)`, and sees nothing but the view."""

from typing import NamedTuple

from parlor_games.gypsy.players.reasons import Reason, reason_for
from parlor_games.gypsy.rules import Move
from parlor_games.gypsy.view import View
from parlor_games.levels import LEVELS, player

__all__ = ["LEVELS", "Choice", "Reason", "choose", "move_of"]


class Choice(NamedTuple):
    """A move, and what a hint says for it."""

    move: Move
    reason: Reason


def move_of(level: str, view: View, seed: int | str) -> Move:
    """A level's move for the seat in turn. The same view and seed always give the same move."""
    move: Move = player(__name__, level).move(view, seed)
    return move


def choose(level: str, view: View, seed: int | str) -> Choice:
    """A level's move with its reason."""
    move = move_of(level, view, seed)
    return Choice(move, reason_for(view, move))
