"""An Amiga 500: its screen, mouse and keyboard, Paula, the narrator, and a serial port with a modem."""

from parlor_hal.amiga.computer import Amiga
from parlor_hal.amiga.controls import Keyboard, Mouse
from parlor_hal.amiga.module import Module, Sample
from parlor_hal.amiga.music import Music
from parlor_hal.amiga.narrator import Narrator
from parlor_hal.amiga.paula import Paula
from parlor_hal.amiga.screen import HIRES, LORES, TRANSPARENT, Bob, Mode, Screen
from parlor_hal.amiga.serial_port import BAUD_RATES, SerialDevice, SerialPort

__all__ = [
    "BAUD_RATES",
    "HIRES",
    "LORES",
    "TRANSPARENT",
    "Amiga",
    "Bob",
    "Keyboard",
    "Mode",
    "Module",
    "Mouse",
    "Music",
    "Narrator",
    "Paula",
    "Sample",
    "Screen",
    "SerialDevice",
    "SerialPort",
]
