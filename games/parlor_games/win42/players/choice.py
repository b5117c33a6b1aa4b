"""What a computer player answers."""

from collections.abc import Iterable
from typing import NamedTuple

from parlor_games.win42.dominoes import Domino


class Choice(NamedTuple):
    """A move, and the reason that chose it, addressed to whoever sits in that seat."""

    move: str
    reason: str


def play(domino: Domino, reason: str) -> Choice:
    """The choice of a domino."""
    return Choice(f"play {domino}", reason)


def bid(amount: int, reason: str) -> Choice:
    """The choice of a bid, or of a pass if it is 0."""
    return Choice(f"bid {amount}" if amount else "pass", reason)


def listed(dominoes: Iterable[Domino]) -> str:
    """Dominoes in a sentence, heaviest first: "the 6-4, 5-5 and 3-2"."""
    *most, last = sorted(dominoes, reverse=True)
    return f"the {', '.join(most)} and {last}" if most else f"the {last}"
