"""The table code, which people read out to each other."""

import secrets
from unicodedata import normalize

LONGEST_CODE = 32

_SYMBOLS = "CFHKLMRWXY23456789"  # no two letters that sound alike, and none that looks like a digit


def new_code() -> str:
    """Nine symbols in threes: 37 bits of the system's own chance."""
    return "-".join("".join(secrets.choice(_SYMBOLS) for _ in range(3)) for _ in range(3))


def essence(code: str) -> str:
    """What counts in a code: its letters and digits, in whatever case."""
    return "".join(filter(str.isalnum, normalize("NFKC", code).casefold()))


def code_fault(code: str) -> str | None:
    """Why some text cannot be a code."""
    if not essence(code):
        return "A table code needs letters or digits."
    if len(code) > LONGEST_CODE or not code.isprintable():
        return f"A table code is up to {LONGEST_CODE} printable characters."
    return None


def spelled(code: str) -> str:
    """A code for the screen reader."""
    return ", ".join(essence(code).upper())
