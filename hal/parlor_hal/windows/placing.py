"""Moving and sizing a window by its outline, and the buttons of its caption."""

from typing import TYPE_CHECKING

from parlor_hal.events import Click
from parlor_hal.windows.actions import Mode, Stroke
from parlor_hal.windows.canvas import Canvas
from parlor_hal.windows.frame import BORDERS
from parlor_hal.windows.geometry import DIRECTIONS, Rect, clamp

if TYPE_CHECKING:
    from parlor_hal.windows.window import Window

_KEY_STEP = 8


def sizing_pointer(edges: tuple[int, int]) -> str:
    """The pointer for dragging these sides."""
    across, down = edges
    if across and down:
        return "size-falling" if across == down else "size-rising"
    return "size-across" if across else "size-down" if down else "arrow"


class Placing(Mode):
    """Drags the sides named by `edges`, or the whole window. Without a `grip`, the arrows do it."""

    def __init__(
        self, window: "Window", edges: tuple[int, int] = (0, 0), grip: tuple[int, int] | None = None
    ) -> None:
        super().__init__(window)
        self._edges, self._grip = edges, grip
        self._outline = window.rect
        self.pointer = sizing_pointer(edges)

    def _dragged(self, rect: Rect, dx: int, dy: int) -> Rect:
        screen = self.desktop.rect
        if self._edges == (0, 0):
            x, y = (
                clamp(rect.x + dx, 60 - rect.width, screen.width - 60),
                clamp(rect.y + dy, 0, screen.height - 24),
            )
            return rect._replace(x=x, y=y)
        (across, down), (narrowest, shortest) = self._edges, self.window._outer(self.window.smallest)
        width = clamp(rect.width + dx * across, narrowest, screen.width)
        height = clamp(rect.height + dy * down, shortest, screen.height)
        return Rect(
            rect.right - width if across < 0 else rect.x,
            rect.bottom - height if down < 0 else rect.y,
            width,
            height,
        )

    def _finish(self) -> None:
        self.end()
        if self._outline != self.window.rect:
            self.window._place(self._outline, "normal", whole=False)

    def stroke(self, stroke: Stroke) -> None:
        if stroke.name in DIRECTIONS:
            dx, dy = (part * (1 if stroke.ctrl else _KEY_STEP) for part in DIRECTIONS[stroke.name])
            self._outline = self._dragged(self._outline, dx, dy)
        elif stroke.name == "enter":
            self._finish()
        elif stroke.name == "esc":
            self.end()

    def point(self, x: int, y: int) -> None:
        if self._grip:
            self._outline = self._dragged(self.window.rect, x - self._grip[0], y - self._grip[1])
            self.desktop.touch()

    def click(self, click: Click) -> None:
        self.point(click.x, click.y)
        self._finish()

    def paint(self, screen: Canvas) -> None:
        screen._dotted(self._outline, max(BORDERS[self.window._style], 2))

    def spoken(self) -> str:
        return f"{'Moving' if self._edges == (0, 0) else 'Sizing'} {self.window.title}: arrows, then Enter"


class CaptionPress(Mode):
    """A caption's button, held down."""

    def __init__(self, window: "Window", button: str) -> None:
        super().__init__(window)
        self._button = window._pressed = button
        self._place = window._frame().buttons()[button].moved(*window.rect[:2])

    def end(self) -> None:
        self.window._pressed = ""
        super().end()

    def point(self, x: int, y: int) -> None:
        self.window._pressed = self._button if self._place.contains(x, y) else ""
        self.desktop.touch()

    def click(self, click: Click) -> None:
        self.end()
        if not click.down and self._place.contains(click.x, click.y):
            self.desktop.work(self.window, self._button)
