"""The PC's sixteen colours in the driver's order, and the blank card that faces and backs share."""

import numpy as np

from tools.art.pen import Pen

PALETTE = [
    int(colour, 16)
    for row in (
        "000000 800000 008000 808000 000080 800080 008080 808080",
        "C0C0C0 FF0000 00FF00 FFFF00 0000FF FF00FF 00FFFF FFFFFF",
    )
    for colour in row.split()
]
BLACK, MAROON, GREEN, OLIVE, NAVY, PURPLE, TEAL, GREY = range(8)
SILVER, RED, LIME, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8, 16)
INKS = dict(zip("kmgonptesrlybfcw", range(16), strict=True))


def blank():
    """A white card, 71 by 96, and a pen at its middle."""
    pen = Pen.blank(71, 96, BLACK).at(35.5, 48)
    pen.paint(margin(pen, 1), WHITE)
    return pen


def margin(pen, pixels):
    """The card less a margin, with its corners taken off."""
    across, down = 35 - pixels - abs(pen.x), 47.5 - pixels - abs(pen.y)
    return (np.minimum(across, down) >= 0) & (across + down > 0.5)
