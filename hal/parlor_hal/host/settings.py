"""What the host menu remembers."""

from typing import Annotated, Any

import msgspec

from parlor_hal.disk import Disk, Format
from parlor_hal.events import Control

LOUDEST = 10

DEFAULT_KEYS: dict[str, Control] = {
    "up": "up",
    "down": "down",
    "left": "left",
    "right": "right",
    "space": "fire",
    "enter": "fire",
    "esc": "back",
    "f4": "start",
    "f3": "select",
    "f2": "option",
}


class Settings(msgspec.Struct, frozen=True):
    fullscreen: bool = False
    whole_pixels: bool = False
    crt: bool = False
    flashing: bool = True
    speak: bool = False
    volume: Annotated[int, msgspec.Meta(ge=0, le=LOUDEST)] = 8
    keys: dict[str, Control] = {}
    """The keys that were rebound."""
    pads: dict[str, dict[str, Control]] = {}
    """The same for each pad, by its name."""


FORMAT = Format("host", Settings)


class Preferences:
    """The settings in force: the stored ones, under whatever this run's flags ask for."""

    def __init__(self, disk: Disk) -> None:
        self._document = disk.shared(FORMAT)
        self._stored = self._document.load() or Settings()
        self._flags: dict[str, Any] = {}
        self.now = self._stored

    def override(self, flags: dict[str, Any]) -> None:
        """Replaces the choices that hold for now only."""
        self._flags = dict(flags)
        self.now = msgspec.structs.replace(self._stored, **flags)

    def change(self, **choices: Any) -> None:
        """Makes choices, and remembers them."""
        self._stored = self._document.update(
            lambda stored: msgspec.structs.replace(stored or Settings(), **choices)
        )
        self.override({name: value for name, value in self._flags.items() if name not in choices})
