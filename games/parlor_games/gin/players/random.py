"""Any legal move: the yardstick for the other levels."""

from parlor_games.gin.rules import Move
from parlor_games.gin.view import View
from parlor_games.matches import chance


def move(view: View, seed: int | str) -> Move:
    """One of the legal moves, each as likely as the next."""
    return chance(str(seed), f"move {len(view.moves)}").choice(view.legal)
