"""The 52-card pack that Solitaire and Gin share.

A card is `suit * 13 + rank - 1`, so that a hand fits one integer as four 13-bit masks.
"""

import re
from typing import TypeAlias

Card: TypeAlias = int

SPADES, DIAMONDS, CLUBS, HEARTS = range(4)
ACE, JACK, QUEEN, KING = 1, 11, 12, 13
PACK: tuple[Card, ...] = tuple(range(52))

SUIT_SIGNS = "♠♦♣♥"
SUIT_NAMES = ("spades", "diamonds", "clubs", "hearts")
RANK_SIGNS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = ("ace", *RANK_SIGNS[1:10], "jack", "queen", "king")

_CODES = tuple(rank + suit for suit in "SDCH" for rank in "A23456789TJQK")
_BY_CODE = {code: card for card, code in enumerate(_CODES)}


def card_of(rank: int, suit: int) -> Card:
    return suit * 13 + rank - 1


def rank(card: Card) -> int:
    """1 for an ace, up to 13 for a king."""
    return card % 13 + 1


def suit(card: Card) -> int:
    return card // 13


def is_red(card: Card) -> bool:
    return suit(card) in (DIAMONDS, HEARTS)


def code(card: Card) -> str:
    """As logs and saved games write it: `TH`."""
    return _CODES[card]


def parse(text: str) -> Card:
    """The card that `code` wrote."""
    if text not in _BY_CODE:
        raise ValueError(f"{text!r} is not a card")
    return _BY_CODE[text]


def label(card: Card) -> str:
    """As a screen shows it: `10♥`."""
    return RANK_SIGNS[card % 13] + SUIT_SIGNS[suit(card)]


def name(card: Card) -> str:
    """As a player says it: `queen of spades`."""
    return f"{RANK_NAMES[card % 13]} of {SUIT_NAMES[suit(card)]}"


def spelled(text: str) -> str:
    """The text with each card's label changed for its name, to be spoken."""
    return re.sub(
        f"(10|[2-9AJQK])([{SUIT_SIGNS}])",
        lambda found: name(card_of(RANK_SIGNS.index(found[1]) + 1, SUIT_SIGNS.index(found[2]))),
        text,
    )
