"""What a computer player answers."""

from typing import NamedTuple


class Choice(NamedTuple):
    """A move, and the reason that chose it, addressed to whoever sits in that seat."""

    move: str
    reason: str
