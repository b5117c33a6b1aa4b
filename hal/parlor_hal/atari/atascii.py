"""The Atari's character set, and the screen codes that stand for it in memory."""

from parlor_hal.errors import LimitError

ATASCII = (
    "♥├▕┘┤┐╱╲◢▗◣▝▘▔▂▖♣┌─┼●▄▎┬┴▌└␛↑↓←→"
    + "".join(map(chr, range(0x20, 0x60)))
    + "♦abcdefghijklmnopqrstuvwxyz♠│↰◀▶"
)
"""The 128 characters that the Atari can show, in the order of their codes."""

INVERSE = 0x80
BY_SCREEN_CODE = ATASCII[0x20:0x60] + ATASCII[:0x20] + ATASCII[0x60:]

_SCREEN_CODES = {character: code for code, character in enumerate(BY_SCREEN_CODE)}
_SCREEN_CODES["|"] = _SCREEN_CODES["│"]


def screen_codes(text: str) -> list[int]:
    """The text as screen memory holds it."""
    try:
        return [_SCREEN_CODES[character] for character in text]
    except KeyError as missing:
        raise LimitError(f"{missing} is not one of the 128 ATASCII characters") from None
