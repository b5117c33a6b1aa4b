"""A terminal's screen, and the fewest bytes that turn one page into the next.

Only what ANSI.SYS and a VT100 share is sent, and never a carriage return, so no line can end as a modem's
command or result does.
"""

import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import TypeAlias

from parlor_games.gypsy.store import Characters
from parlor_games.gypsy.text import printable, unaccented

COLUMNS, ROWS = 80, 24
ENCODINGS: dict[Characters, str] = {"IBM": "cp437", "UTF-8": "utf-8", "ASCII": "ascii"}

_CLEAR = b"\x1b[0m\x1b[2J\x1b[H"
_PLAIN_LINES = dict(zip("┌┐└┘─│", "..''-|", strict=True))
_RISKY = "+Aa"  # in people's text, these could begin +++, AT or A/, or complete NO CARRIER


class Ink(IntEnum):
    """ANSI colours. Whatever a person typed is in `PERSON`."""

    PLAIN = 0
    RED = 31
    GREEN = 32
    YELLOW = 33
    PERSON = 35
    CYAN = 36


Cell: TypeAlias = tuple[str, Ink]
_BLANK: Cell = (" ", Ink.PLAIN)


class Page:
    """What should be on the screen. Rows and columns count from 0; the last column is never used."""

    def __init__(self) -> None:
        self.rows = [[_BLANK] * (COLUMNS - 1) for _ in range(ROWS)]
        self.cursor = (0, 0)
        self.patches: list[tuple[int, int, int]] = []
        """Stretches (row, first column, column after) that are best repainted first and in this order."""

    def put(self, row: int, column: int, text: str, ink: Ink = Ink.PLAIN) -> int:
        """Writes as much of the text as fits, and gives the column after it."""
        text = printable(text)[: max(0, COLUMNS - 1 - column)]
        self.rows[row][column : column + len(text)] = [
            _BLANK if each == " " else (each, ink) for each in text
        ]
        return column + len(text)


class Screen:
    """What the terminal is believed to show."""

    def __init__(self, characters: Characters) -> None:
        self.characters = characters
        self._shown: Page | None = None
        self._cursor = (0, 0)
        self._ink = Ink.PLAIN

    def forget(self) -> None:
        """Makes the next update draw everything."""
        self._shown = None

    def update(self, page: Page) -> bytes:
        """The bytes that bring the terminal to this page."""
        sent = bytearray()
        if self._shown is None:
            sent += _CLEAR
            self._shown, self._cursor, self._ink = Page(), (0, 0), Ink.PLAIN
        else:
            for row, start, end in page.patches:
                sent += b"".join(self._stretch(row, range(start, end), self._shown.rows[row], page.rows[row]))
        for row, (old, new) in enumerate(zip(self._shown.rows, page.rows, strict=True)):
            if old != new:
                sent += b"".join(self._row(row, old, new))
        self._shown = page
        return bytes(sent + self._move(*page.cursor))

    def _row(self, row: int, old: list[Cell], new: list[Cell]) -> Iterator[bytes]:
        end = max((column + 1 for column, cell in enumerate(new) if cell != _BLANK), default=0)
        yield from self._stretch(row, range(end), old, new)
        stale = next((column for column in range(end, len(old)) if old[column] != _BLANK), None)
        if stale is not None:
            yield (b"" if self._cursor == (row, end) else self._move(row, stale, new)) + b"\x1b[K"

    def _stretch(self, row: int, columns: range, old: list[Cell], new: list[Cell]) -> Iterator[bytes]:
        for column in columns:
            if old[column] != new[column]:
                old[column] = new[column]
                yield self._move(row, column, new) + self._cell(new[column])

    def _move(self, row: int, column: int, cells: list[Cell] | None = None) -> bytes:
        (from_row, from_column), self._cursor = self._cursor, (row, column)
        if from_row != row or from_column > column:
            return b"\x1b[%dH" % (row + 1) if column == 0 else b"\x1b[%d;%dH" % (row + 1, column + 1)
        if from_column == column:
            return b""
        jump = b"\x1b[%dC" % (column - from_column)
        between = cells[from_column:column] if cells else []
        if between and all(cell == _BLANK or cell[1] == self._ink != Ink.PERSON for cell in between):
            return min(b"".join(_encoded(each, self.characters) for each, _ in between), jump, key=len)
        return jump

    def _cell(self, cell: Cell) -> bytes:
        character, ink = cell
        self._cursor = (self._cursor[0], self._cursor[1] + 1)
        sent = _encoded(character, self.characters)
        if character != " " and ink != self._ink:
            self._ink = ink
            sent = sent if self.characters == "ASCII" else self._colour() + sent
        return sent + self._colour() if ink is Ink.PERSON and sent[-1:].decode("latin-1") in _RISKY else sent

    def _colour(self) -> bytes:
        return b"\x1b[%dm" % (0 if self.characters == "ASCII" else self._ink)


@lru_cache(maxsize=1024)
def _encoded(character: str, characters: Characters) -> bytes:
    narrow = unicodedata.east_asian_width(character) not in "WF" and unicodedata.category(character)[0] != "M"
    sent = character.encode(ENCODINGS[characters], "ignore") if narrow else b""
    # 9B is a cent sign to a PC, but starts a sequence on other terminals.
    return (
        sent if sent and sent != b"\x9b" else (_PLAIN_LINES.get(character) or unaccented(character)).encode()
    )
