"""The things on a game's table, and carrying them about by mouse, keys or pad."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from parlor_hal.events import Click
from parlor_hal.windows.actions import Mode, Stroke
from parlor_hal.windows.canvas import Canvas
from parlor_hal.windows.colours import BLACK, Bitmap, Colour
from parlor_hal.windows.controls import Control, depict
from parlor_hal.windows.geometry import DIRECTIONS, Rect, centred, neighbour

if TYPE_CHECKING:
    from parlor_hal.windows.window import Window

_DRAG_DISTANCE = 4
_LIFT = 8


@dataclass(eq=False)
class Hotspot(Control):
    """A card, domino or place that the player can point at, reach with the arrows, and use.

    Scripts know it as `[label]`, and the screen reader says `spoken` or else the label. One that can be
    dragged (`drag`) can be put down on any other that has `drop`.
    """

    id: str
    rect: Rect
    label: str
    picture: Bitmap | None = None
    draw: Callable[[Canvas], object] | None = None
    spoken: str = ""
    drag: bool = False
    drop: bool = False
    focusable: bool = True

    _lifted = False

    @property
    def _focusable(self) -> bool:
        return self.focusable and self.enabled

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        if not self._lifted:
            depict(canvas, self.picture, self.draw, self.label)

    def _spoken(self, name: str) -> str:
        return self.spoken or self.label

    def _stroke(self, stroke: Stroke) -> bool:
        if stroke.chord in ("space", "option") and self.drag and self._window:
            self._window._desktop.begin(Carry(self._window, self, None))
        elif stroke.chord in ("enter", "space"):
            self._tell("activate")
        elif stroke.chord in ("option", "shift+f10"):
            self._tell("right")
        else:
            return False
        return True


def uncovered(spot: Hotspot, controls: Sequence[Control]) -> Rect:
    """What the later cards of a fan or column leave in sight of this one."""
    rect = spot.rect
    for later in controls[controls.index(spot) + 1 :]:
        if isinstance(later, Hotspot) and (later.picture is not None or later.draw):
            cover = later.rect.clipped(rect)
            if 2 * cover.height > rect.height and rect.x < cover.x < cover.right == rect.right:
                rect = rect._replace(width=cover.x - rect.x)
            elif 2 * cover.width > rect.width and rect.y < cover.y < cover.bottom == rect.bottom:
                rect = rect._replace(height=cover.y - rect.y)
    return rect


def paint_ring(canvas: Canvas, rect: Rect) -> None:
    """The focus mark of a hotspot: light between dark, so that it shows on any table and in grey."""
    for margin, ink in enumerate((BLACK, Colour.YELLOW, Colour.YELLOW, BLACK), 1):
        canvas.rectangle(rect.inset(-margin), outline=ink)


class Carry(Mode):
    """A hotspot on its way. `grip` is where the mouse took it; without one, the arrows move it."""

    def __init__(self, window: "Window", spot: Hotspot, grip: tuple[int, int] | None) -> None:
        super().__init__(window)
        self._spot, self._grip = spot, grip
        self._home = self._place = spot.rect.moved(*window._client[:2])
        self._target = spot
        if grip is None:
            self._hover(spot)

    def _lift(self, lifted: bool) -> None:
        for spot in (self._spot, self.window._find(self._spot.id)):
            if isinstance(spot, Hotspot):
                spot._lifted = lifted
        self.window.redraw()

    def _targets(self) -> list[Hotspot]:
        return [
            spot
            for spot in self.window.controls
            if isinstance(spot, Hotspot) and spot.enabled and (spot.drop or spot.id == self._spot.id)
        ]

    def _hover(self, target: Hotspot) -> None:
        self._target = target
        self._place = centred(*self._home[2:], target.rect.moved(*self.window._client[:2])).moved(
            _LIFT, -_LIFT
        )
        self._lift(True)

    def _put_down(self, target: str, x: int, y: int) -> None:
        self.end()
        if target == self._spot.id:
            self.window._tell("click", target, None, x, y)
        else:
            self.window._tell("drop", self._spot.id, target, x, y)

    def end(self) -> None:
        self._lift(False)
        super().end()

    def tick(self) -> None:
        spot = self.window._find(self._spot.id)
        if not (isinstance(spot, Hotspot) and spot.drag and spot.enabled):
            self.end()

    def stroke(self, stroke: Stroke) -> None:
        if self._grip or stroke.name not in (*DIRECTIONS, "enter", "space", "option"):
            self.end()
        elif stroke.name in DIRECTIONS:
            targets = self._targets()
            index = neighbour(self._target.rect, [target.rect for target in targets], stroke.name)
            if index is not None:
                self._hover(targets[index])
        else:
            self._put_down(self._target.id, *self._target.rect.centre)

    def point(self, x: int, y: int) -> None:
        if self._grip:
            dx, dy = x - self._grip[0], y - self._grip[1]
            if not self._spot._lifted and max(abs(dx), abs(dy)) >= _DRAG_DISTANCE:
                self._lift(True)
            self._place = self._home.moved(dx, dy)
            self.desktop.touch()

    def click(self, click: Click) -> None:
        if click.down or not self._grip:
            self.end()
        elif click.button == "left":
            self.point(click.x, click.y)
            x, y = click.x - self.window._client.x, click.y - self.window._client.y
            under = [
                spot.id for spot in self._targets() if spot.rect.contains(x, y) and spot.id != self._spot.id
            ]
            self._put_down((under[-1] if under else "") if self._spot._lifted else self._spot.id, x, y)

    def paint(self, screen: Canvas) -> None:
        if not self._grip:
            paint_ring(screen, self._target.rect.moved(*self.window._client[:2]))
        if self._spot._lifted:
            depict(screen.part(self._place), self._spot.picture, self._spot.draw, self._spot.label)

    def spoken(self) -> str:
        over = "its own place" if self._target.id == self._spot.id else self._target._spoken("")
        return "" if self._grip else f"Carrying {self._spot._spoken('')}, over {over}"
