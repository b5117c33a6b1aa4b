"""The simple controls: labels, pictures, buttons, check boxes and radio buttons."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from parlor_hal.windows import art
from parlor_hal.windows.actions import Kind, Stroke
from parlor_hal.windows.canvas import Align, Canvas, words_drawn
from parlor_hal.windows.checks import check_field
from parlor_hal.windows.colours import BLACK, GRAY, SILVER, WHITE, Bitmap, Ink
from parlor_hal.windows.geometry import DIRECTIONS, Rect, centred
from parlor_hal.windows.lettering import DIALOG_FONT, line_height, shown, text_width, wrap

if TYPE_CHECKING:
    from parlor_hal.windows.window import Window


def differs(old: object, new: object) -> bool:
    """Whether setting a field may change the picture. Arrays and lists may have been altered in place."""
    return not (isinstance(new, str | int | tuple | None) and type(old) is type(new) and old == new)


class _Placed:
    """What every control has, though each declares it in its own order."""

    id: str
    rect: Rect
    _window: "Window | None" = None


@dataclass(eq=False)
class Control(_Placed):
    """Anything in a window's `controls`. Setting a field redraws it, and one not `enabled` is grey."""

    # The underscored methods are how the toolkit works it. Their places count from the control's corner.

    _: KW_ONLY
    enabled: bool = True
    font: str = DIALOG_FONT

    _tab_stop = True
    _takes_mouse = True
    _pointer = "arrow"

    def __setattr__(self, name: str, value: Any) -> None:
        check_field(name, value)
        if self._window and name[0] != "_" and differs(getattr(self, name, None), value):
            self._window.redraw()
        object.__setattr__(self, name, value)

    @property
    def _focusable(self) -> bool:
        return self._tab_stop and self.enabled

    @property
    def _caption(self) -> str:
        """Its own text, with the mnemonic marked."""
        return ""

    @property
    def _ink(self) -> int:
        return BLACK if self.enabled else SILVER

    def _redraw(self) -> None:
        if self._window:
            self._window.redraw()

    def _tell(self, kind: Kind, value: object = None) -> None:
        if self._window:
            self._window._tell(kind, self.id, value, *self.rect.centre)

    def _change(self, value: object) -> None:
        if value != vars(self)["value"]:
            self.__setattr__("value", value)
            self._tell("change", value)

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        raise NotImplementedError

    def _spoken(self, name: str) -> str:
        """Its name, kind and state. `name` is the label before it."""
        return ""

    def _enter(self) -> None:
        """The keyboard or pad has brought the focus here."""

    def _use(self) -> None:
        """Its mnemonic was typed."""

    def _stroke(self, stroke: Stroke) -> bool:
        """Whether it had a use for the key."""
        return False

    def _type(self, text: str) -> bool:
        return False

    def _wheel(self, notches: int) -> bool:
        return False

    def _press(self, x: int, y: int, double: bool) -> None:
        pass

    def _track(self, x: int, y: int, repeat: bool) -> None:
        """The pointer moved with the button held, or has held it for another while."""

    def _release(self, completed: bool) -> None:
        pass

    def _pointer_at(self, x: int, y: int) -> str:
        return self._pointer


@dataclass(eq=False)
class Label(Control):
    """Wrapped text. It names the control after it, and its mnemonic leads there."""

    text: str
    rect: Rect
    align: Align = "left"
    id: str = ""
    ink: Ink = BLACK

    _tab_stop = _takes_mouse = False

    @property
    def _caption(self) -> str:
        return self.text

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        canvas._marked(canvas.rect, self.text, self.ink if self.enabled else SILVER, self.font, self.align)

    def _spoken(self, name: str) -> str:
        return shown(self.text)


@dataclass(eq=False)
class Group(Control):
    """A titled box round other controls."""

    text: str
    rect: Rect
    id: str = ""

    _tab_stop = _takes_mouse = False

    @property
    def _caption(self) -> str:
        return self.text

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        top, right, bottom = line_height(self.font) // 2, canvas.width - 1, canvas.height - 1
        width = text_width(shown(self.text), self.font)
        for line in (
            (0, top, 6, top),
            (width + 11 if width else 6, top, right, top),
            (0, top, 0, bottom),
            (right, top, right, bottom),
            (0, bottom, right, bottom),
        ):
            canvas.line(*line, BLACK)
        canvas._marked(Rect(9, 0, width, 16), self.text, self._ink, self.font)


@dataclass(eq=False)
class Image(Control):
    """A picture, or an area that `draw` fills. It takes no input."""

    rect: Rect
    picture: Bitmap | None = None
    label: str = ""
    draw: Callable[[Canvas], object] | None = None
    id: str = ""

    _tab_stop = _takes_mouse = False

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        depict(canvas, self.picture, self.draw, self.label)

    def _spoken(self, name: str) -> str:
        return words_drawn(self.draw, *self.rect[2:]) if self.draw else ""


def depict(
    canvas: Canvas, picture: Bitmap | None, draw: Callable[[Canvas], object] | None, label: str
) -> None:
    """Draws a picture, then the program's own drawing. Words that it writes stay readable over the label."""
    if picture is not None:
        canvas.picture(0, 0, picture)
    mark = len(canvas._notes)
    if draw:
        draw(canvas)
    if label:
        written = [note for note in canvas._notes[mark:] if note[2]]
        canvas.label(canvas.rect, label)
        canvas._notes += written


class _Clicked(Control):
    """Goes down under the mouse, lets go when the pointer slides off, and acts on release."""

    text: str
    _down = False

    @property
    def _caption(self) -> str:
        return self.text

    def _stroke(self, stroke: Stroke) -> bool:
        used = stroke.chord == "space" or (stroke.name == "enter" and stroke.pad)
        if used:
            self._use()
        return used

    def _press(self, x: int, y: int, double: bool) -> None:
        self._track(x, y, repeat=False)

    def _track(self, x: int, y: int, repeat: bool) -> None:
        down = self.rect.contains(self.rect.x + x, self.rect.y + y)
        if down != self._down:
            self._down = down
            self._redraw()

    def _release(self, completed: bool) -> None:
        was_down, self._down = self._down, False
        if was_down and completed:
            self._use()


@dataclass(eq=False)
class Button(_Clicked):
    """A push button. Enter presses the `default` one. In a dialog it ends the wait if it `closes`."""

    id: str
    rect: Rect
    text: str
    default: bool = False
    closes: bool = True

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        default = self._window is not None and self._window._default_button() is self
        canvas.picture(0, 0, art.button_face(canvas.width, canvas.height, self._down, default))
        lines = wrap(shown(self.text), canvas.width - 4, self.font)
        width = max(text_width(line, self.font) for line in lines)
        words = centred(width, len(lines) * line_height(self.font), canvas.rect.moved(self._down, self._down))
        place = Rect(2 + self._down, words.y, canvas.width - 4, words.height)
        canvas._marked(place, self.text, BLACK if self.enabled else GRAY, self.font, "centre")
        if focused:
            mark = Rect(words.x - 2, words.y - 1, width + 4, words.height + 2)
            canvas._dotted(mark.clipped(canvas.rect.inset(3)), ink=BLACK)

    def _spoken(self, name: str) -> str:
        return f"{shown(self.text)}, button"

    def _use(self) -> None:
        self._tell("press")


class _Choice(_Clicked):
    def _paint(self, canvas: Canvas, focused: bool) -> None:
        self._paint_mark(canvas.part(Rect(0, (canvas.height - 13) // 2, 13, 13)))
        lines = wrap(shown(self.text), canvas.width - 18, self.font)
        height = len(lines) * line_height(self.font)
        words = Rect(18, (canvas.height - height) // 2, canvas.width - 18, height)
        canvas._marked(words, self.text, self._ink, self.font)
        if focused:
            width = max(text_width(line, self.font) for line in lines)
            canvas._dotted(Rect(16, words.y - 1, width + 4, height + 3).clipped(canvas.rect))

    def _paint_mark(self, canvas: Canvas) -> None:
        raise NotImplementedError


@dataclass(eq=False)
class CheckBox(_Choice):
    """A box that is crossed or not."""

    id: str
    rect: Rect
    text: str
    value: bool = False

    def _paint_mark(self, canvas: Canvas) -> None:
        canvas.rectangle(canvas.rect, WHITE, BLACK)
        if self._down:
            canvas.rectangle(canvas.rect.inset(1), outline=BLACK)
        if self.value:
            canvas.line(0, 0, 12, 12, BLACK)
            canvas.line(0, 12, 12, 0, BLACK)

    def _spoken(self, name: str) -> str:
        return f"{shown(self.text)}, check box, {'checked' if self.value else 'not checked'}"

    def _use(self) -> None:
        self._change(not self.value)


@dataclass(eq=False)
class Radio(_Choice):
    """One choice among those of the same `group`."""

    id: str
    rect: Rect
    text: str
    group: str
    value: bool = False

    def _fellows(self) -> list["Radio"]:
        controls = self._window.controls if self._window else ()
        return [other for other in controls if isinstance(other, Radio) and other.group == self.group]

    def _paint_mark(self, canvas: Canvas) -> None:
        canvas.picture(0, 0, art.picture("radio"))
        if self._down:
            canvas.ellipse(canvas.rect.inset(1), outline=BLACK)
        if self.value:
            canvas.picture(3, 3, art.picture("dot"))

    def _spoken(self, name: str) -> str:
        state = "chosen" if self.value else "not chosen"
        return f"{name + ', ' if name else ''}{shown(self.text)}, radio button, {state}"

    def _use(self) -> None:
        for other in self._fellows():
            if other is not self:
                other.value = False
        self._change(True)

    def _stroke(self, stroke: Stroke) -> bool:
        # A pad has no Tab, so its stick must be able to pass through a group without choosing.
        if stroke.chord not in DIRECTIONS or stroke.pad or not self._window:
            return super()._stroke(stroke)
        fellows = [other for other in self._fellows() if other.enabled]
        chosen = fellows[(fellows.index(self) + sum(DIRECTIONS[stroke.name])) % len(fellows)]
        self._window._move_focus(chosen)
        chosen._use()
        return True
