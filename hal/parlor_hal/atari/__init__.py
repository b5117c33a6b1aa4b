"""The Atari 800: character modes, colour registers, a joystick, console keys, a light pen and POKEY."""

from parlor_hal.atari.antic import Row
from parlor_hal.atari.atascii import ATASCII
from parlor_hal.atari.computer import Atari

__all__ = ["ATASCII", "Atari", "Row"]
