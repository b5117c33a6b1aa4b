"""Edit fields, drop-down lists and the combination of the two."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from parlor_hal.events import Click
from parlor_hal.windows import art
from parlor_hal.windows.actions import Mode, Stroke
from parlor_hal.windows.canvas import Canvas
from parlor_hal.windows.colours import BLACK, NAVY, WHITE
from parlor_hal.windows.controls import Control
from parlor_hal.windows.geometry import Rect, clamp
from parlor_hal.windows.lettering import fitting, line_height, text_width
from parlor_hal.windows.scrolling import BAR, ListBox, next_starting

if TYPE_CHECKING:
    from parlor_hal.windows.window import Window

_MOST_ROWS = 10
_OPENING_KEYS = ("alt+down", "alt+up", "f4")


class Field(Control):
    """One line of text with a caret and a selection."""

    value: str
    limit: int
    _pointer = "beam"
    _caret = 0
    _anchor = 0
    _shift = 0
    _known = ""

    @property
    def _box(self) -> Rect:
        return Rect(0, 0, self.rect.width, self.rect.height)

    def _selection(self) -> tuple[int, int]:
        if self._known != self.value:  # the program has put in other text
            self._enter()
        return min(self._caret, self._anchor), max(self._caret, self._anchor)

    def _enter(self) -> None:
        self._known, self._anchor, self._caret, self._shift = self.value, 0, len(self.value), 0

    def _x_of(self, index: int) -> int:
        return text_width(self.value[:index], self.font)

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        canvas.rectangle(self._box, WHITE, BLACK)
        height = line_height(self.font)
        view = canvas.part(Rect(3, (canvas.height - height) // 2, self._box.width - 6, height))
        start, end = self._selection()
        caret = self._x_of(self._caret)
        self._shift = clamp(self._shift, caret - view.width + 2, caret) if focused else 0
        self._shift = max(self._shift, 0)
        if focused and start < end:
            left = self._x_of(start) - self._shift
            view.text(-self._shift, 0, self.value[:start], BLACK, self.font)
            view.fill(Rect(left, 0, self._x_of(end) - self._x_of(start), height), NAVY)
            left += view.text(left, 0, self.value[start:end], WHITE, self.font)
            view.text(left, 0, self.value[end:], BLACK, self.font)
        else:
            view.text(-self._shift, 0, self.value, self._ink, self.font)
        if focused and self._window and self._window._desktop.caret_shows:
            view.invert(Rect(caret - self._shift, 0, 1, height))

    def _spoken(self, name: str) -> str:
        return f"{name}, edit field, {self.value or 'empty'}"

    def _move_caret(self, index: int, selecting: bool) -> None:
        self._selection()
        self._caret = clamp(index, 0, len(self.value))
        self._anchor = self._anchor if selecting else self._caret
        self._redraw()

    def _replace(self, start: int, end: int, text: str) -> None:
        room = max(self.limit - len(self.value) + end - start, 0)
        if len(text) > room and self._window:
            self._window._desktop.beep()
        self._known = self.value[:start] + text[:room] + self.value[end:]
        self._caret = self._anchor = start + len(text[:room])
        self._redraw()
        self._change(self._known)

    def _type(self, text: str) -> bool:
        self._replace(*self._selection(), text)
        return True

    def _word_edge(self, step: int) -> int:
        if step < 0:
            return self.value[: self._caret].rstrip().rfind(" ") + 1
        return self.value.find(" ", self._caret) + 1 or len(self.value)

    def _stroke(self, stroke: Stroke) -> bool:
        if stroke.pad:
            if stroke.name == "enter":
                self._open_keyboard()
            return stroke.name == "enter"
        start, end = self._selection()
        match stroke.name:
            case "left" | "right" if not stroke.alt:
                step = 1 if stroke.name == "right" else -1
                index = self._word_edge(step) if stroke.ctrl else self._caret + step
                if start < end and not stroke.shift:
                    index = end if step > 0 else start
                self._move_caret(index, stroke.shift)
            case "home" | "end":
                self._move_caret(0 if stroke.name == "home" else len(self.value), stroke.shift)
            case "backspace":
                self._replace(start if start < end else max(start - 1, 0), end, "")
            case "delete":
                self._replace(start, end if start < end else min(end + 1, len(self.value)), "")
            case "a" if stroke.ctrl:
                self._enter()
                self._redraw()
            case name:
                return name == "space"
        return True

    def _open_keyboard(self) -> None:
        from parlor_hal.windows.keyboard import Keyboard

        if self._window:
            Keyboard(self._window, self)

    def _index_at(self, x: int) -> int:
        return fitting(self.value, x + self._shift, self.font)

    def _press(self, x: int, y: int, double: bool) -> None:
        self._move_caret(self._index_at(x), selecting=False)
        if double:
            self._anchor = self.value.rfind(" ", 0, self._caret) + 1
            self._caret = self._word_edge(1)

    def _track(self, x: int, y: int, repeat: bool) -> None:
        if not repeat:
            self._move_caret(self._index_at(x), selecting=True)


@dataclass(eq=False)
class Edit(Field):
    """A line to type, of up to `limit` characters."""

    id: str
    rect: Rect
    value: str = ""
    limit: int = 255


@dataclass(eq=False)
class Combo(Field):
    """A line that is typed, stepped through `items` with the arrows, or picked from their list."""

    id: str
    rect: Rect
    items: Sequence[str]
    value: str = ""
    limit: int = 255

    @property
    def _box(self) -> Rect:
        return Rect(0, 0, self.rect.width - BAR - 6, self.rect.height)

    def _index(self) -> int:
        return next(
            (n for n, item in enumerate(self.items) if item.lower() == self.value.strip().lower()), -1
        )

    def _choose(self, index: int) -> None:
        if index >= len(self.items):
            self._open_keyboard()
        elif index >= 0:
            self._change(self.items[index][: self.limit])

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        super()._paint(canvas, focused)
        _paint_arrow(self, canvas)

    def _spoken(self, name: str) -> str:
        return f"{name}, combo box, {self.value or 'empty'}"

    def _stroke(self, stroke: Stroke) -> bool:
        if stroke.chord in _OPENING_KEYS or (stroke.pad and stroke.name == "enter"):
            _drop_down(
                self, [*self.items, "(Type...)"] if stroke.pad else self.items, self._index(), self._choose
            )
            return True
        if stroke.chord in ("up", "down") and not stroke.pad:
            return self._wheel(1 if stroke.name == "down" else -1)
        return super()._stroke(stroke)

    def _wheel(self, notches: int) -> bool:
        if self.items:
            self._choose(clamp(self._index() + notches, 0, len(self.items) - 1))
        return True

    def _press(self, x: int, y: int, double: bool) -> None:
        if x < self._box.right:
            super()._press(x, y, double)
        else:
            _drop_down(self, self.items, self._index(), self._choose)

    def _pointer_at(self, x: int, y: int) -> str:
        return "beam" if x < self._box.right else "arrow"


@dataclass(eq=False)
class DropList(Control):
    """One choice from a list that drops down: `value` is its index."""

    id: str
    rect: Rect
    items: Sequence[str]
    value: int = 0

    @property
    def _chosen(self) -> str:
        return self.items[self.value] if 0 <= self.value < len(self.items) else ""

    def _choose(self, index: int) -> None:
        if self.items:
            self._change(clamp(index, 0, len(self.items) - 1))

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        box = Rect(0, 0, canvas.width - BAR + 1, canvas.height)
        canvas.rectangle(box, WHITE, BLACK)
        view = canvas.part(box.inset(2))
        if focused:
            view.fill(view.rect, NAVY)
            view._dotted(view.rect)
        top = (view.height - line_height(self.font)) // 2
        view.text(2, top, self._chosen, WHITE if focused else self._ink, self.font)
        _paint_arrow(self, canvas)

    def _spoken(self, name: str) -> str:
        return f"{name}, drop-down list, {self._chosen}"

    def _stroke(self, stroke: Stroke) -> bool:
        if stroke.chord in (*_OPENING_KEYS, "space") or (stroke.pad and stroke.name == "enter"):
            self._press(0, 0, double=False)
            return True
        steps = {"up": -1, "down": 1, "home": -len(self.items), "end": len(self.items)}
        return not stroke.pad and stroke.chord in steps and self._wheel(steps[stroke.chord])

    def _type(self, text: str) -> bool:
        self._choose(next_starting(self.items, self.value, text))
        return True

    def _wheel(self, notches: int) -> bool:
        self._choose(self.value + notches)
        return True

    def _press(self, x: int, y: int, double: bool) -> None:
        _drop_down(self, self.items, self.value, self._choose)


def _paint_arrow(control: Control, canvas: Canvas) -> None:
    button = art.small_button(BAR, canvas.height, "drop", enabled=control.enabled)
    canvas.picture(canvas.width - BAR, 0, button, "drop down")


def _drop_down(control: Control, items: Sequence[str], index: int, choose: Callable[[int], None]) -> None:
    if control._window:
        control._window._desktop.begin(_Dropped(control._window, control, items, index, choose))


class _Dropped(Mode):
    """The open list of a drop-down or combo."""

    def __init__(
        self,
        window: "Window",
        control: Control,
        items: Sequence[str],
        index: int,
        choose: Callable[[int], None],
    ) -> None:
        super().__init__(window)
        field = control.rect.moved(*window._client[:2])
        height = clamp(len(items), 1, _MOST_ROWS) * line_height(control.font) + 2
        below = field.bottom - 1 + height <= self.desktop.rect.bottom
        place = Rect(field.x, field.bottom - 1 if below else field.y + 1 - height, field.width, height)
        self._list = ListBox("", place, items, index, font=control.font)
        self._control, self._choose = control, choose

    def _finish(self) -> None:
        self.end()
        if self._list.value >= 0:
            self._choose(self._list.value)

    def stroke(self, stroke: Stroke) -> None:
        if stroke.chord in ("enter", "tab", *_OPENING_KEYS):
            self._finish()
        elif stroke.name == "esc" or (stroke.pad and stroke.name in ("left", "right")):
            self.end()
        else:
            self._list._stroke(stroke)

    def type(self, text: str) -> None:
        if isinstance(self._control, Field):
            self.end()
            self._control._type(text)
        else:
            self._list._type(text)

    def point(self, x: int, y: int) -> None:
        self._follow(x, y, repeat=False)

    def tick(self) -> None:
        if self._list._held and self.desktop.repeat_due:
            self._follow(*self.desktop.mouse, repeat=True)

    def _follow(self, x: int, y: int, repeat: bool) -> None:
        x, y = x - self._list.rect.x, y - self._list.rect.y
        if self._list._held or self._list._view.contains(x, y):
            self._list._track(x, y, repeat)
            self.desktop.touch()

    def click(self, click: Click) -> None:
        x, y = click.x - self._list.rect.x, click.y - self._list.rect.y
        if click.down and not self._list.rect.contains(click.x, click.y):
            self.end()
        elif click.down:
            self._list._press(x, y, double=False)
        elif not self._list._held and self._list._view.contains(x, y):
            self._list._track(x, y, repeat=False)
            self._finish()
        else:
            self._list._release(completed=True)

    def wheel(self, notches: int) -> None:
        self._list._wheel(notches)

    def paint(self, screen: Canvas) -> None:
        self._list._paint(screen.part(self._list.rect), focused=True)

    def spoken(self) -> str:
        return self._list._spoken("")
