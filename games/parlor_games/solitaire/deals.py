"""Numbered deals. A number gives the same cards on every computer and in every release, so never change this.

The shuffle is Fisher and Yates's, drawn from SplitMix64 seeded with the number.
"""

from collections.abc import Iterator
from random import Random

from parlor_games.cards import PACK, Card

NUMBERS = range(2**32)

_WORD = 2**64


def shuffled(number: int) -> list[Card]:
    """The pack of one deal, first dealt first."""
    if number not in NUMBERS:
        raise ValueError(f"a deal's number is {NUMBERS[0]} to {NUMBERS[-1]}, not {number}")
    pack = list(PACK)
    for last, word in zip(range(51, 0, -1), _splitmix(number), strict=False):
        other = word % (last + 1)
        pack[last], pack[other] = pack[other], pack[last]
    return pack


def any_number(chance: Random) -> int:
    """A number that is short enough to pass on to a friend."""
    return chance.randrange(1, 1_000_000)


def _splitmix(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x9E3779B97F4A7C15) % _WORD
        word = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % _WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB % _WORD
        yield word ^ word >> 31
