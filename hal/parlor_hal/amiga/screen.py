"""The original chip set's display and blitter, after the Amiga Hardware Reference Manual.

Not modelled: the copper, interlace, hold-and-modify, and any sprite but the pointer.
"""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from parlor_hal import scheduler
from parlor_hal.errors import LimitError, of_kind, whole_pixels, within_limit
from parlor_hal.font import Mask, load_font
from parlor_hal.ports import Picture, Pixels
from parlor_hal.transcript import Transcript

TRANSPARENT = 255
"""In a picture, a pixel that leaves what is beneath it."""

_HEIGHT = 200
_REGISTERS = 32
_CELL = 8
_POINTER_COLOURS = {17: 0xE44, 18: 0x000, 19: 0xEEC}
_POINTER_INKS = {".": TRANSPARENT, "o": 17, "#": 18, "+": 19}
_POINTER_ROWS = """
    ##.........
    #+##.......
    #o++##.....
    #ooo++##...
    #ooooo++##.
    #ooooooo###
    #oooo+###..
    #oo##o+#...
    ###..#o+#..
    .....#oo+#.
    ......###..
"""
_POINTER = np.array([[_POINTER_INKS[mark] for mark in row] for row in _POINTER_ROWS.split()], np.uint8)


@dataclass(frozen=True)
class Mode:
    """A screen's width and its number of colours. It is always 200 lines high."""

    width: int
    colours: int


HIRES = Mode(640, 8)
"""High resolution, three bit planes."""
LORES = Mode(320, 32)
"""Low resolution, five bit planes."""


class Bob:
    """A blitter object: a picture that floats over the screen, and gives back what lay under it as it moves.

    As a context manager it removes itself.
    """

    def __init__(self, screen: "Screen", pixels: Pixels, x: int, y: int, label: str | None) -> None:
        whole_pixels(x, y)
        self._screen = screen
        self._pixels = pixels.copy()
        self._place = x, y
        self._label = label

    def move(self, x: int, y: int) -> None:
        """Puts its top left corner here."""
        whole_pixels(x, y)
        if (x, y) != self._place:
            self._place = x, y
            self._screen._touch()

    def remove(self) -> None:
        """Takes it off the screen, if it is still there."""
        if self in self._screen._bobs:
            self._screen._bobs.remove(self)
            self._screen._touch()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.remove()


class Screen:
    """The display. Colours are numbers of registers, and each register holds `0xRGB`. Drawing is clipped."""

    def __init__(self, pal: bool, frame_rate: float) -> None:
        self._pal = pal
        self._frame_rate = frame_rate
        self._shown: Picture | None = None
        self._shown_pointer: tuple[int, int] | None = None
        self._notes_with_bobs: Transcript | None = None
        self._switch_on()

    def open(self, mode: Mode, palette: Sequence[int] | Pixels, brightness: float = 1) -> None:
        """Starts a cleared screen. The palette is `0xRGB` numbers, or rows of 8-bit red, green and blue."""
        if mode not in (HIRES, LORES):
            raise LimitError("a screen must be 640 wide in 8 colours (HIRES) or 320 wide in 32 (LORES)")
        within_limit("the number of colour registers", len(palette), 1, _REGISTERS)
        given = np.asarray(palette, np.int64)
        colours = (given if given.ndim == 1 else (given + 8) // 17 @ (0x100, 0x10, 1)).tolist()
        registers = [_POINTER_COLOURS.get(register, 0) for register in range(_REGISTERS)]
        registers[: len(colours)] = map(_checked_rgb, colours)
        self._brightness = _checked_brightness(brightness)
        self._registers = registers
        self._mode = mode
        self._pixel_size = HIRES.width // mode.width
        self._pixels = np.zeros((_HEIGHT, mode.width), np.uint8)
        self._notes = Transcript(mode.width, _HEIGHT, _CELL)
        self._bobs: list[Bob] = []
        self._touch()

    @property
    def width(self) -> int:
        """640 or 320."""
        return self._mode.width

    @property
    def height(self) -> int:
        """200."""
        return _HEIGHT

    @property
    def palette(self) -> tuple[int, ...]:
        """The screen's colours, as `0xRGB`, before any fade."""
        return tuple(self._registers[: self._mode.colours])

    def set_colour(self, register: int, rgb: int) -> None:
        """Recolours all that is drawn in a register. 0 is also the border; 17 to 19 are the pointer."""
        within_limit("a colour register", register, 0, _REGISTERS - 1)
        if self._registers[register] != rgb:
            self._registers[register] = _checked_rgb(rgb)
            self._shown = None

    async def fade(self, brightness: float, seconds: float) -> None:
        """Takes every colour towards black (0) or back to the palette (1). Closing the wait completes it."""
        start, end = self._brightness, _checked_brightness(brightness)
        frames = round(seconds * self._frame_rate)
        try:
            for frame in range(1, frames + 1):
                self._light(start + (end - start) * frame / frames)
                await scheduler.frame()
        finally:
            self._light(end)

    def clear(self, colour: int = 0) -> None:
        """Fills the screen. Bobs stay."""
        self._pixels[:] = self._checked(colour)
        self._notes.clear()
        self._touch()

    def fill(self, x: int, y: int, width: int, height: int, colour: int, label: str | None = None) -> None:
        """Fills a rectangle. A label names it in the transcript."""
        self._paint(x, y, width, height, colour)
        self._notes.label(x, y, width, height, label or "")

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """Draws the outermost pixels of a rectangle."""
        if width > 0 and height > 0:
            for row in (y, y + height - 1):
                self._paint(x, row, width, 1, colour)
            for column in (x, x + width - 1):
                self._paint(column, y, 1, height, colour)

    def line(self, x0: int, y0: int, x1: int, y1: int, colour: int) -> None:
        """Draws a line, both ends included."""
        whole_pixels(x0, y0, x1, y1)
        length = within_limit("a line's length", max(abs(x1 - x0), abs(y1 - y0)) + 1, 1, 1024)
        xs, ys = np.linspace((x0, y0), (x1, y1), length).round().astype(np.intp).T
        inside = (xs >= 0) & (xs < self.width) & (ys >= 0) & (ys < _HEIGHT)
        self._pixels[ys[inside], xs[inside]] = self._checked(colour)
        self._touch()

    def blit(self, pixels: Pixels, x: int, y: int, label: str | None = None) -> None:
        """Draws rows of colours. One with no label that is mostly `TRANSPARENT` hides no words."""
        self._check_picture(pixels)
        _stamp(self._pixels, pixels, x, y)
        _note(self._notes, pixels, x, y, label)
        self._touch()

    def bob(self, pixels: Pixels, x: int, y: int, label: str | None = None) -> Bob:
        """Floats a picture over all that is drawn, now or later, and over the earlier bobs."""
        self._check_picture(pixels)
        self._bobs.append(Bob(self, pixels, x, y, label))
        self._touch()
        return self._bobs[-1]

    def text(
        self, x: int, y: int, text: str, ink: int, paper: int | None = None, scale: tuple[int, int] = (1, 1)
    ) -> None:
        """Writes one line in cells of 8 by 8, times `scale` across and down. The paper may be left out."""
        of_kind("text", text, str)
        across, down = (within_limit("the scale of text", factor, 1, 8) for factor in scale)
        mask = _lettering(text, across, down)
        if paper is not None:
            self._paint(x, y, mask.shape[1], mask.shape[0], paper)
        target, source = _overlap(self._pixels, mask.shape, x, y)
        np.copyto(target, np.uint8(self._checked(ink)), where=mask[source])
        self._notes.text(x, y, text, [_CELL * across] * len(text), _CELL * down)
        self._touch()

    def _switch_on(self) -> None:
        self.open(HIRES, [0x000, 0xFFF])

    def _touch(self) -> None:
        self._shown = self._notes_with_bobs = None

    def _light(self, brightness: float) -> None:
        if brightness != self._brightness:
            self._brightness = brightness
            self._shown = None

    def _checked(self, colour: int) -> int:
        return within_limit("a colour of this screen", colour, 0, self._mode.colours - 1)

    def _check_picture(self, pixels: Pixels) -> None:
        if not isinstance(pixels, np.ndarray) or pixels.ndim != 2 or pixels.dtype != np.uint8:
            raise LimitError("a picture must be an array of rows of uint8 colour numbers")
        self._checked(int((pixels + 1).max(initial=1)) - 1)  # adding one turns TRANSPARENT into 0

    def _paint(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        _overlap(self._pixels, (height, width), x, y)[0][:] = self._checked(colour)
        self._touch()

    def _picture(self, pointer: tuple[int, int] | None) -> Picture:
        if self._shown is None or pointer != self._shown_pointer:
            self._shown, self._shown_pointer = self._compose(pointer), pointer
        return self._shown

    def _compose(self, pointer: tuple[int, int] | None) -> Picture:
        pixels = self._pixels.copy()
        for bob in self._bobs:
            _stamp(pixels, bob._pixels, *bob._place)
        if pointer:  # a sprite's pixels are low-resolution on any screen
            _stamp(pixels, _POINTER.repeat(2 // self._pixel_size, axis=1), *pointer)
        nibbles = np.array(self._registers)[:, None] >> (8, 4, 0) & 15
        return Picture(
            pixels,
            (np.round(nibbles * self._brightness) * 17).astype(np.uint8),
            pixel_aspect=22 * self._pixel_size / (44 if self._pal else 52),
            margin=(16 // self._pixel_size, 28 if self._pal else 6),
        )

    def _transcript(self) -> Transcript:
        if not self._bobs:
            return self._notes
        if self._notes_with_bobs is None:
            self._notes_with_bobs = deepcopy(self._notes)
            for bob in self._bobs:
                _note(self._notes_with_bobs, bob._pixels, *bob._place, bob._label)
        return self._notes_with_bobs


def _checked_rgb(rgb: int) -> int:
    return within_limit("a colour (0xRGB)", rgb, 0, 0xFFF)


def _checked_brightness(brightness: float) -> float:
    if not 0 <= brightness <= 1:
        raise LimitError(f"brightness must be 0 to 1, not {brightness}")
    return brightness


@lru_cache(maxsize=256)
def _lettering(text: str, across: int, down: int) -> Mask:
    return load_font("amiga").render(text).repeat(down, axis=0).repeat(across, axis=1)


def _overlap(screen: Pixels, shape: tuple[int, ...], x: int, y: int) -> tuple[Pixels, tuple[slice, slice]]:
    """The part of the screen that a picture of this shape covers, and the part of the picture that shows."""
    whole_pixels(x, y, *shape)
    left, top = max(x, 0), max(y, 0)
    target = screen[top : max(y + shape[0], 0), left : max(x + shape[1], 0)]
    height, width = target.shape
    return target, (slice(top - y, top - y + height), slice(left - x, left - x + width))


def _stamp(screen: Pixels, pixels: Pixels, x: int, y: int) -> None:
    target, source = _overlap(screen, pixels.shape, x, y)
    np.copyto(target, pixels[source], where=pixels[source] != TRANSPARENT)


def _note(notes: Transcript, pixels: Pixels, x: int, y: int, label: str | None) -> None:
    if label or 2 * np.count_nonzero(pixels == TRANSPARENT) < pixels.size:
        notes.label(x, y, pixels.shape[1], pixels.shape[0], label or "")
