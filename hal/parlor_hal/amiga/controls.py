"""The mouse and the keyboard, as they stand in this frame."""

from typing import Literal

from parlor_hal.amiga.screen import Screen
from parlor_hal.events import Click, Event, Key, Point, Text


class Mouse:
    """A two-button mouse. Its pointer first shows when it is used."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._across = self._y = 0  # in high-resolution pixels, so that it keeps its place between modes
        self._used = self._moved = False
        self._held: set[str] = set()
        self._clicked: set[str] = set()
        self.visible: bool = True
        """Set it to False to hide the pointer."""

    @property
    def x(self) -> int:
        """The column of the pointer's tip."""
        return self._across // self._screen._pixel_size

    @property
    def y(self) -> int:
        """The row of the pointer's tip."""
        return self._y

    @property
    def moved(self) -> bool:
        """Whether it moved in this frame."""
        return self._moved

    def held(self, button: Literal["left", "right"] = "left") -> bool:
        """Whether the button is down."""
        return button in self._held

    def clicked(self, button: Literal["left", "right"] = "left") -> bool:
        """Whether the button went down in this frame."""
        return button in self._clicked

    def _advance(self, events: tuple[Event, ...]) -> None:
        self._moved = False
        self._clicked.clear()
        for event in events:
            if isinstance(event, Point | Click):
                self._go_to(event.x, event.y)
            if isinstance(event, Click) and event.down:
                self._held.add(event.button)
                self._clicked.add(event.button)
            elif isinstance(event, Click):
                self._held.discard(event.button)

    def _go_to(self, x: int, y: int) -> None:
        screen = self._screen
        place = min(max(x, 0), screen.width - 1) * screen._pixel_size, min(max(y, 0), screen.height - 1)
        self._moved |= place != (self._across, self._y)
        self._across, self._y = place
        self._used = True

    def _pointer(self) -> tuple[int, int] | None:
        return (self.x, self._y) if self.visible and self._used else None


class Keyboard:
    """The keys, by the names that `Key` gives them."""

    def __init__(self) -> None:
        self._held: set[str] = set()
        self._pressed: set[str] = set()
        self._typed = ""

    def held(self, name: str) -> bool:
        """Whether the key is down."""
        return name in self._held

    def pressed(self, name: str) -> bool:
        """Whether the key went down, or repeated, in this frame."""
        return name in self._pressed

    @property
    def typed(self) -> str:
        """The characters that were typed in this frame."""
        return self._typed

    def _advance(self, events: tuple[Event, ...]) -> None:
        self._pressed.clear()
        self._typed = ""
        for event in events:
            if isinstance(event, Text):
                self._typed += event.text
            elif isinstance(event, Key) and event.down:
                self._held.add(event.name)
                self._pressed.add(event.name)
            elif isinstance(event, Key):
                self._held.discard(event.name)
