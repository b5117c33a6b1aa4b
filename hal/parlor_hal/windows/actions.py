"""What the player does: as the toolkit hears it, and as a program is told of it."""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from parlor_hal.events import Click
from parlor_hal.windows.canvas import Canvas

if TYPE_CHECKING:
    from parlor_hal.windows.window import Window

Kind: TypeAlias = Literal[
    "press", "change", "click", "double", "right", "activate", "drop", "focus", "leave", "key", "text"
]


class Action(NamedTuple):
    """Something the player did to the control `id` of a window. `x` and `y` are in its client area."""

    kind: Kind
    id: str
    window: "Window"
    value: Any = None
    x: int = 0
    y: int = 0


class Stroke(NamedTuple):
    """A key, or what a pad sent in place of one: FIRE is `enter`, its back button `esc`."""

    name: str
    ctrl: bool = False
    alt: bool = False
    shift: bool = False
    pad: bool = False

    @property
    def chord(self) -> str:
        """The whole of it, such as `ctrl+shift+s`."""
        return "ctrl+" * self.ctrl + "alt+" * self.alt + "shift+" * self.shift + self.name


class Mode:
    """Something that takes all input for a while, such as an open menu or a drag. Places are the screen's."""

    pointer = "arrow"

    def __init__(self, window: "Window") -> None:
        self.window = window
        self.desktop = window._desktop

    def end(self) -> None:
        """Gives the input back. The desktop calls it too, when something else must have it."""
        if self.desktop.mode is self:
            self.desktop.mode = None
        self.window.redraw()

    def stroke(self, stroke: Stroke) -> None:
        self.end()

    def type(self, text: str) -> None:
        pass

    def point(self, x: int, y: int) -> None:
        pass

    def click(self, click: Click) -> None:
        pass

    def wheel(self, notches: int) -> None:
        pass

    def tick(self) -> None:
        pass

    def paint(self, screen: Canvas) -> None:
        """Draws over all windows."""

    def spoken(self) -> str:
        """What has the focus, if not the active window's control."""
        return ""
