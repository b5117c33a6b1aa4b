"""Checks on what a program puts in a window. Painting comes later, too late to show the line at fault."""

from collections.abc import Callable
from typing import Any

import numpy as np

from parlor_hal.errors import LimitError, of_kind, whole_pixels, within_limit
from parlor_hal.windows.colours import Bitmap, nearest
from parlor_hal.windows.geometry import Rect
from parlor_hal.windows.lettering import line_height


def check_shape(bitmap: Bitmap) -> None:
    if not isinstance(bitmap, np.ndarray) or bitmap.ndim != 2 or bitmap.dtype != np.uint8:
        raise LimitError("a picture must be an array of rows of uint8 colours, such as a canvas's pixels")


def check_bitmap(bitmap: Bitmap) -> None:
    check_shape(bitmap)
    within_limit("a colour", int((bitmap + 1).max(initial=1)) - 1, 0, 15)  # TRANSPARENT + 1 is 0


def _check_rect(rect: Rect) -> None:
    of_kind("a control's place", rect, Rect)
    whole_pixels(*rect)


def _check_words(words: str) -> None:
    of_kind("text", words, str)


_CHECKS: dict[str, Callable[[Any], object]] = {
    "rect": _check_rect,
    "font": line_height,
    **dict.fromkeys(("text", "title", "label", "spoken"), _check_words),
    **dict.fromkeys(("picture", "icon"), check_bitmap),
    **dict.fromkeys(("ink", "background"), nearest),
}


def check_field(name: str, value: object) -> None:
    """Refuses a value that a control's or window's field of this name cannot show."""
    if name in _CHECKS and value is not None:
        _CHECKS[name](value)
