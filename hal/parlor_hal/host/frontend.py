"""The side of a host that a person meets: picture, sound and input."""

from typing import Protocol, TypeAlias

from msgspec import Struct

from parlor_hal.events import Control, Event
from parlor_hal.host.settings import Settings
from parlor_hal.ports import Picture, Samples


class PadInput(Struct, frozen=True):
    """A button, or one direction of a hat or an axis, on the pad that is in control."""

    pad: str
    source: str
    down: bool
    control: Control | None
    """What it stands for until it is rebound."""
    lone: bool = False
    """No second button of this pad has been used, so it may have only the one."""
    mapped: bool = False
    """SDL knows the pad's layout."""


class Close(Struct, frozen=True):
    """The window was closed."""


class FocusLost(Struct, frozen=True):
    """Another window has the keyboard. This comes before the release of the keys that were down."""


Input: TypeAlias = Event | PadInput | Close | FocusLost


class Frontend(Protocol):
    @property
    def sound_fault(self) -> str | None:
        """Why there is no sound, and the cure."""

    @property
    def watched(self) -> bool:
        """Whether every frame's picture is wanted."""

    def poll(self) -> list[Input]:
        """The input since the last call, with pointer positions in pixels of the picture last shown."""

    def show(self, picture: Picture, settings: Settings, title: str, lend_pointer: bool) -> None:
        """Called each frame if `watched`. Showing the same picture again costs next to nothing."""

    def play(self, samples: Samples | None, count: int) -> None:
        """Called each frame with its `count` stereo samples, or None for as much silence."""

    def close(self) -> None: ...
