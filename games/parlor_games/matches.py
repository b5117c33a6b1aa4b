"""What the arena and a game's `arena` module say to each other.

That module has `LEVELS`, the names of its computer players, and

    play_deal(sides, seed, mirrored) -> Played
    play_game(sides, seed, mirrored) -> tuple[list[Played], bool]    the deals, and whether A won

`sides` is A, then B unless the game is for one. Only a game that runs over several deals has `play_game`.
The cards depend on `seed` alone, and `mirrored` gives each side those that the other had.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any


class IllegalMove(ValueError):
    """The rules forbid a move. The message says why, in a player's words."""


@dataclass(frozen=True)
class Side:
    """One of the game's levels, by name, or somebody's `function(view, legal) -> move`."""

    name: str
    outside: Callable[[dict[str, Any], list[str]], object] | None = None

    def ask(self, view: dict[str, Any], legal: Sequence[str]) -> str:
        """The outside player's move. `view` must be a fresh copy, since the player may change it."""
        assert self.outside is not None
        move = self.outside(view, list(legal))
        if not isinstance(move, str) or move not in legal:
            raise IllegalMove(f"{self.name} made the illegal move {move!r}; allowed: {', '.join(legal)}")
        return move


@dataclass(frozen=True)
class Played:
    """One deal: its line in the log, and A's points, marks or dollars less B's."""

    log: dict[str, Any]
    margin: int


def chance(seed: str, purpose: str) -> Random:
    """A generator for one purpose, such as `deal` or `seat 0`, that tells nothing of the others."""
    return Random(f"{seed}/{purpose}")
