"""A window: its place on the desktop, its controls, and which of them has the focus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from parlor_hal import scheduler
from parlor_hal.errors import LimitError, of_kind, whole_pixels
from parlor_hal.windows.actions import Action, Kind
from parlor_hal.windows.canvas import Canvas, Note
from parlor_hal.windows.checks import check_bitmap, check_field
from parlor_hal.windows.colours import TRANSPARENT, WHITE, Bitmap, Ink
from parlor_hal.windows.controls import Button, Control, Group, Label, Radio, differs
from parlor_hal.windows.frame import BORDERS, Frame, Style
from parlor_hal.windows.geometry import Rect, centred, clamp, kept_within
from parlor_hal.windows.hotspots import Hotspot, paint_ring, uncovered
from parlor_hal.windows.lettering import shown
from parlor_hal.windows.menus import Menu

if TYPE_CHECKING:
    from parlor_hal.windows.desktop import Desktop

State: TypeAlias = Literal["normal", "minimised", "maximised"]
Menus: TypeAlias = Sequence[Menu] | Callable[[], Sequence[Menu]]

_SHOWN_FIELDS = frozenset({"title", "background", "paint", "icon"})


@dataclass(frozen=True)
class Placement:
    """A window's outer rectangle in its normal state, and the state it is in. It can be stored."""

    x: int
    y: int
    width: int
    height: int
    state: State = "normal"


class Window:
    """A window on the desktop. Get one from `PC.open_window`."""

    title: str
    """The words of its title bar."""
    background: Ink | None = WHITE
    """What the client area is filled with. None lets the desktop show through."""
    paint: Callable[[Canvas], object] | None = None
    """Draws the client area, under the controls."""
    icon: Bitmap | None = None
    """Stands for it while it is minimised; 32x32."""
    smallest: tuple[int, int] = (100, 20)
    """The least client size that the player can give it."""
    on_action: Callable[[Action], bool | None] | None = None
    """Sees each action first, and keeps it from `action` by returning True."""
    on_place: Callable[[], object] | None = None
    """Called after its place, size or state has changed, or the screen's size."""

    def __init__(
        self, desktop: "Desktop", title: str, size: tuple[int, int], style: Style, menu: Menus = ()
    ) -> None:
        self._desktop = desktop
        self._style = style
        self._owner: Window | None = None
        self._modal = self._always_usable = self._minimisable = False
        self._on_close: Callable[[], object] = self.close
        self._help = self._pressed = self._focus = ""
        self._focus_point = (0, 0)
        self._state: State = "normal"
        self._restored: State = "normal"
        self._visible = self._stale = True
        self._controls: tuple[Control, ...] = ()
        self._sprites: dict[object, tuple[int, int, Bitmap, str]] = {}
        self._drawn: tuple[Frame, Canvas] | None = None
        self._notes: list[Note] = []
        whole_pixels(*size)
        self._normal = Rect(0, 0, *size)
        self.title, self.menu = title, menu
        self._normal = centred(*self._outer(size), desktop.rect)

    def __setattr__(self, name: str, value: Any) -> None:
        check_field(name, value)
        if name in _SHOWN_FIELDS and differs(getattr(self, name, None), value):
            self.redraw()
        object.__setattr__(self, name, value)

    def __getitem__(self, id: str) -> Any:
        """The control with this id."""
        if control := self._find(id):
            return control
        raise KeyError(f"{self.title} has no control {id!r}")

    @property
    def menu(self) -> Menus:
        """Its menus, or a function that gives them whenever they are needed."""
        return self._menu

    @menu.setter
    def menu(self, menu: Menus) -> None:
        self._menu = menu
        self._titles: tuple[str, ...] | None = None
        self.redraw()

    @property
    def controls(self) -> Sequence[Control]:
        """Its controls, in the order of Tab and from back to front. Assign a new list to change them."""
        return self._controls

    @controls.setter
    def controls(self, controls: Sequence[Control]) -> None:
        if focused := self._find(self._focus):
            self._focus_point = focused.rect.centre
        before = {control.id: control for control in self._controls if control.id}
        self._controls = tuple(controls)
        for control in self._controls:
            of_kind("each of a window's controls", control, Control)
            if type(old := before.get(control.id)) is type(control):
                vars(control).update({name: held for name, held in vars(old).items() if name[0] == "_"})
            control._window = self
        self.redraw()

    @property
    def focus(self) -> str:
        """The id of the control that has the focus, or nothing."""
        focused = self._focused()
        return focused.id if focused else ""

    @focus.setter
    def focus(self, id: str) -> None:
        self._focus = id
        if control := self._find(id):
            control._enter()
        self.redraw()

    @property
    def visible(self) -> bool:
        """False while it is hidden."""
        return self._visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._visible = visible
        self._desktop.rearrange()

    @property
    def state(self) -> State:
        """Whether it is normal, minimised or maximised."""
        return self._state

    @state.setter
    def state(self, state: State) -> None:
        self._place(self._normal, state)

    @property
    def rect(self) -> Rect:
        """Its outer rectangle on the screen."""
        return (
            self._desktop.rect.inset(-BORDERS[self._style]) if self._restored == "maximised" else self._normal
        )

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of its client area."""
        return self._frame().client[2:]

    @size.setter
    def size(self, size: tuple[int, int]) -> None:
        self._place(Rect(*self._normal[:2], *self._outer(size)), self._state)

    @property
    def placement(self) -> Placement:
        """Where it is. One that is set is kept on the screen; its size counts only for a `sizing` frame."""
        return Placement(*self._normal, self._state)

    @placement.setter
    def placement(self, place: Placement) -> None:
        size = (place.width, place.height) if self._style == "sizing" else self._normal[2:]
        allowed = place.state != "maximised" or self._style == "sizing"
        self._place(Rect(place.x, place.y, *size), place.state if allowed else "normal")

    def centre(self) -> None:
        """Puts it in the middle of the screen."""
        self._place(centred(*self._normal[2:], self._desktop.rect), self._state)

    def activate(self) -> None:
        """Shows it, restores it and brings it to the front. A modal dialog, or help in use, stays on top."""
        self._visible = True
        if self._state == "minimised":
            self.state = self._restored
        keeper = self._desktop.active if self._desktop.reading else None
        self._desktop.bring_forward(self)
        self._desktop.bring_forward(keeper or self)

    def close(self) -> None:
        """Removes it for good, with the windows that it owns."""
        self._desktop.remove(self)

    def redraw(self) -> None:
        """Has it painted afresh before it is next seen."""
        self._stale = True
        self._desktop.touch()

    async def action(self, *kinds: Kind) -> Action:
        """Waits for the player's next action in it, of any of these kinds or of any at all."""
        return await self._desktop.next_action(self, kinds)

    async def slide(
        self, bitmap: Bitmap, start: tuple[int, int], end: tuple[int, int], seconds: float, label: str = ""
    ) -> None:
        """Moves a picture's corner across the client area, above the controls."""
        check_bitmap(bitmap)
        whole_pixels(*start, *end)
        steps, key = max(round(seconds * self._desktop.pc.frame_rate), 1), object()
        try:
            for step in range(steps):
                x, y = (a + (b - a) * (step + 1) // steps for a, b in zip(start, end, strict=True))
                self._sprites[key] = x, y, bitmap, label
                self._desktop.touch()
                await scheduler.frame()
        finally:
            self._sprites.pop(key, None)
            self._desktop.touch()

    def _menus(self) -> Sequence[Menu]:
        menus = self._menu() if callable(self._menu) else self._menu
        self._titles = tuple(menu.text for menu in menus)
        return menus

    def _frame(self) -> Frame:
        # A menu function is first called when the bar is seen, since it may use the window it is given to.
        titles = self._titles if self._titles is not None else ("",) * bool(self._menu)
        return Frame(
            self._style,
            *self.rect[2:],
            self.title,
            titles,
            self._minimisable,
            self._restored == "maximised",
            self._desktop.active is self,
            self._pressed,
        )

    @property
    def _client(self) -> Rect:
        """The client area on the screen."""
        return self._frame().client.moved(*self.rect[:2])

    def _outer(self, size: tuple[int, int]) -> tuple[int, int]:
        if min(size) < 1 or max(size) > 2048:
            raise LimitError(f"a window's width and height must be 1 to 2048, not {size[0]} and {size[1]}")
        frame = self._frame()
        return size[0] + frame.width - frame.client.width, size[1] + frame.height - frame.client.height

    def _place(self, rect: Rect, state: State, whole: bool = True) -> None:
        """Moves it. Unless it must be `whole`, it may hang over the edge, with its caption in reach."""
        whole_pixels(*rect)
        screen = self._desktop.rect
        if self._style == "sizing":
            width, height = self._outer(self.smallest)
            rect = Rect(
                *rect[:2], clamp(rect.width, width, screen.width), clamp(rect.height, height, screen.height)
            )
        reach = Rect(
            60 - rect.width, 0, screen.width + 2 * (rect.width - 60), screen.height + rect.height - 24
        )
        self._normal = kept_within(rect, screen if whole else reach)
        self._restored = self._restored if state == "minimised" else state
        self._state = state
        self.redraw()
        self._desktop.rearrange()
        if self.on_place:
            self.on_place()

    def _find(self, id: str) -> Control | None:
        return next((control for control in self._controls if control.id == id), None) if id else None

    def _focused(self) -> Control | None:
        control = self._find(self._focus)
        if control and control._focusable:
            return control
        stops = [control for control in self._controls if control._focusable]
        if not stops:
            return None
        x, y = control.rect.centre if control else self._focus_point
        nearest = min(stops, key=lambda stop: (stop.rect.centre[0] - x) ** 2 + (stop.rect.centre[1] - y) ** 2)
        control = nearest if self._focus else stops[0]
        self._focus = control.id
        control._enter()
        return control

    def _move_focus(self, control: Control) -> None:
        before = self.focus
        if before != control.id:
            self.focus = control.id
            self._tell("leave", before)
            control._tell("focus")

    def _default_button(self) -> Button | None:
        default = next((c for c in self._controls if isinstance(c, Button) and c.default and c.enabled), None)
        focused = self._focused()
        return focused if isinstance(focused, Button) and (default or self._desktop.marks) else default

    def _name_of(self, control: Control) -> str:
        """The label just before a control, or for a radio button the label or box before its group."""
        for other in reversed(self._controls[: self._controls.index(control)]):
            if isinstance(other, Label | Group):
                return shown(other.text).rstrip(": ")
            if not (isinstance(other, Radio) and isinstance(control, Radio) and other.group == control.group):
                break
        return ""

    def _summary(self) -> str:
        """Its title and, if there is nothing in it to focus, its words."""
        if self._state == "minimised" or self._focused():
            return self.title
        self._surface()
        return ". ".join([self.title, *(words.rstrip(".:") for _, words, _ in self._notes if words)])

    def _tell(self, kind: Kind, id: str, value: object = None, x: int = 0, y: int = 0) -> None:
        action = Action(kind, id, self, value, x, y)
        if not (self.on_action and self.on_action(action)):
            self._desktop.actions.append(action)

    def _surface(self) -> Canvas:
        """The whole window, painted. `_notes` then has the client area's words."""
        if self._titles is None:
            self._menus()
        frame = self._frame()
        if not self._drawn or self._drawn[0] != frame:
            self._drawn, self._stale = (frame, Canvas(frame.width, frame.height)), True
            frame.paint(self._drawn[1])
        if self._stale:
            self._stale = False
            self._paint_client(Canvas._over(self._drawn[1].part(frame.client).pixels), frame.active)
        return self._drawn[1]

    def _paint_client(self, canvas: Canvas, active: bool) -> None:
        if self.background is None:
            canvas.pixels.fill(TRANSPARENT)
        else:
            canvas.fill(canvas.rect, self.background)
        if self.paint:
            self.paint(canvas)
        focused = self._focused() if active else None
        # On a table, the focus shows only once the keys or pad have been used.
        marked = self._desktop.marks or self._style == "dialog" or not isinstance(focused, Button | Hotspot)
        for control in self._controls:
            control._paint(canvas.part(control.rect), marked and control is focused)
        if marked and isinstance(focused, Hotspot) and not focused._lifted:
            paint_ring(canvas, uncovered(focused, self._controls))
        self._notes = canvas._notes
