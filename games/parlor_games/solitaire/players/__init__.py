"""The computer players. Each sees only a `View`."""

from random import Random

from parlor_games.solitaire.players import classic, expert
from parlor_games.solitaire.players.choice import Choice
from parlor_games.solitaire.rules import STOP, legal_moves
from parlor_games.solitaire.view import View

__all__ = ["LEVELS", "Choice", "choose"]

LEVELS = ("random", "classic", "expert")


def choose(level: str, view: View, seed: int) -> Choice:
    """A level's move in a pass that is not over. The same view and seed always give the same choice."""
    if level != "random":
        return {"classic": classic.choose, "expert": expert.choose}[level](view)
    moves = [move for move in legal_moves(view) if move != STOP or not view.in_deck]
    return Choice(Random(seed).choice(moves), "it is as good a guess as any")
