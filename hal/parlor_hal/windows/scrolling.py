"""The controls that scroll: bars, lists, and areas of text or drawing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from parlor_hal.windows import art
from parlor_hal.windows.actions import Stroke
from parlor_hal.windows.canvas import Canvas, words_drawn
from parlor_hal.windows.colours import BLACK, NAVY, SILVER, WHITE
from parlor_hal.windows.controls import Control
from parlor_hal.windows.geometry import Rect, clamp
from parlor_hal.windows.lettering import line_height, wrap

BAR = 17
_STEP = BAR - 1  # neighbouring parts of a bar share a black line
_wrapped = lru_cache(8)(wrap)


class Scrolled(Control):
    """A control with a scroll bar. Its position runs from 0 to `_most`, in whatever unit suits it."""

    _offset = 0
    _line = 1
    _held = ""
    _grip = 0

    @property
    def _most(self) -> int:
        raise NotImplementedError

    @property
    def _page(self) -> int:
        raise NotImplementedError

    @property
    def _position(self) -> int:
        return clamp(self._offset, 0, self._most)

    @property
    def _bar(self) -> Rect:
        return Rect(self.rect.width - BAR, 0, BAR if self._most > 0 else 0, self.rect.height)

    @property
    def _upright(self) -> bool:
        return True

    @property
    def _view(self) -> Rect:
        """Where the contents show."""
        return Rect(1, 1, self.rect.width - 1 - max(self._bar.width, 1), self.rect.height - 2)

    def _scroll_to(self, position: int) -> None:
        self._offset = position
        self._redraw()

    def _scroll_by(self, distance: int) -> bool:
        position = clamp(self._position + distance, 0, self._most)
        if moved := position != self._position:
            self._scroll_to(position)
        return moved

    def _travel(self) -> int:
        """How far the thumb can go. A short bar has no room for it."""
        return (self._bar.height if self._upright else self._bar.width) - 2 * _STEP - BAR

    def _parts(self) -> dict[str, Rect]:
        """The parts of the bar, the topmost first."""
        bar, travel = self._bar, self._travel()
        thumb = _STEP + travel * self._position // max(self._most, 1)
        spans = {
            "thumb": (thumb, BAR if travel > 0 else 0),
            "less": (0, BAR),
            "more": (travel + 2 * _STEP, BAR),
            "page less": (_STEP, thumb - _STEP),
            "page more": (thumb + BAR, travel + _STEP - thumb),
        }
        return {
            name: Rect(bar.x, start, bar.width, size) if self._upright else Rect(start, 0, size, bar.height)
            for name, (start, size) in spans.items()
        }

    def _paint_bar(self, canvas: Canvas) -> None:
        if not self._bar.width:
            return
        canvas.rectangle(self._bar, SILVER, BLACK)
        parts, usable = self._parts(), self.enabled and self._most > 0
        if self._held.startswith("page"):
            canvas.fill(parts[self._held], BLACK)
        for name, glyph in zip(
            ("less", "more"), ("up", "down") if self._upright else ("left", "right"), strict=True
        ):
            x, y, width, height = parts[name]
            canvas.picture(x, y, art.small_button(width, height, glyph, self._held == name, usable))
        if usable and self._travel() > 0:
            x, y, width, height = parts["thumb"]
            canvas.picture(x, y, art.small_button(width, height, ""))

    def _part_at(self, x: int, y: int) -> str:
        return next((name for name, part in self._parts().items() if part.contains(x, y)), "")

    def _press(self, x: int, y: int, double: bool) -> None:
        self._held = self._part_at(x, y)
        thumb = self._parts()["thumb"]
        self._grip = y - thumb.y if self._upright else x - thumb.x
        if self._held not in ("thumb", ""):
            self._track(x, y, repeat=True)
        self._redraw()

    def _track(self, x: int, y: int, repeat: bool) -> None:
        if self._held == "thumb" and not repeat:
            along = (y if self._upright else x) - self._grip - _STEP
            self._scroll_by(round(along * self._most / self._travel()) - self._position)
        elif repeat and self._held not in ("thumb", "") and self._held == self._part_at(x, y):
            distance = self._page if self._held.startswith("page") else self._line
            self._scroll_by(distance if self._held.endswith("more") else -distance)

    def _release(self, completed: bool) -> None:
        self._held = ""

    def _wheel(self, notches: int) -> bool:
        self._scroll_by(3 * notches * self._line)
        return True

    def _distance(self, stroke: Stroke, whole: int) -> int:
        less, more = ("up", "down") if self._upright else ("left", "right")
        distances = {less: -self._line, more: self._line, "pageup": -self._page, "pagedown": self._page}
        return (distances | {"home": -whole, "end": whole}).get(stroke.chord, 0)

    def _stroke(self, stroke: Stroke) -> bool:
        distance = self._distance(stroke, self._most)
        # At either end the stick moves on to the next control.
        return bool(distance) and (self._scroll_by(distance) or not stroke.pad)


@dataclass(eq=False)
class ScrollBar(Scrolled):
    """A value from 0 to `most`. It is upright if it is taller than wide."""

    id: str
    rect: Rect
    most: int
    value: int = 0
    page: int = 10

    @property
    def _most(self) -> int:
        return self.most

    @property
    def _page(self) -> int:
        return self.page

    @property
    def _position(self) -> int:
        return clamp(self.value, 0, self.most)

    @property
    def _bar(self) -> Rect:
        return Rect(0, 0, self.rect.width, self.rect.height)

    @property
    def _upright(self) -> bool:
        return self.rect.height > self.rect.width

    def _scroll_to(self, position: int) -> None:
        self._change(position)

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        self._paint_bar(canvas)
        if focused:
            canvas._dotted(self._parts()["thumb"].inset(3), 5)

    def _spoken(self, name: str) -> str:
        return f"{name}, scroll bar, {self.value} of {self.most}"


@dataclass(eq=False)
class ListBox(Scrolled):
    """A list of which one line is chosen: `value` is its index, or -1."""

    id: str
    rect: Rect
    items: Sequence[str]
    value: int = 0

    _in_view = -1

    @property
    def _page(self) -> int:
        return max((self.rect.height - 2) // line_height(self.font), 1)

    @property
    def _most(self) -> int:
        return max(len(self.items) - self._page, 0)

    def _reveal(self) -> None:
        if self.value != self._in_view:
            self._in_view = self.value
            self._offset = clamp(self._position, self.value - self._page + 1, max(self.value, 0))

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        self._reveal()
        canvas.rectangle(canvas.rect, WHITE, BLACK)
        view, height, top = canvas.part(self._view), line_height(self.font), self._position
        for index in range(top, min(top + self._page + 1, len(self.items))):
            row = Rect(0, (index - top) * height, view.width, height)
            if index == self.value:
                view.fill(row, NAVY)
            self._paint_item(view.part(row), index, WHITE if index == self.value else self._ink)
        if focused:
            view._dotted(Rect(0, (max(self.value, 0) - top) * height, view.width, height))
        self._paint_bar(canvas)

    def _paint_item(self, row: Canvas, index: int, ink: int) -> None:
        row.text(2, 0, self.items[index], ink, self.font)

    def _spoken(self, name: str) -> str:
        if not 0 <= self.value < len(self.items):
            return f"{name}, list, {'nothing chosen' if self.items else 'empty'}"
        return f"{name}, list, {self.items[self.value]}, {self.value + 1} of {len(self.items)}"

    def _wheel(self, notches: int) -> bool:
        self._reveal()  # or a choice that has not been painted yet would undo the scrolling
        return super()._wheel(notches)

    def _index_at(self, y: int) -> int:
        self._reveal()
        return self._position + (y - 1) // line_height(self.font)

    def _choose(self, index: int) -> None:
        if self.items:
            self._change(clamp(index, 0, len(self.items) - 1))

    def _press(self, x: int, y: int, double: bool) -> None:
        self._reveal()
        super()._press(x, y, double)
        if not self._held and self._index_at(y) < len(self.items):
            self._choose(self._index_at(y))
            if double:
                self._tell("activate", self.value)

    def _track(self, x: int, y: int, repeat: bool) -> None:
        if self._held:
            super()._track(x, y, repeat)
        elif not repeat and self._index_at(y) < len(self.items):
            self._choose(self._index_at(y))

    def _stroke(self, stroke: Stroke) -> bool:
        if stroke.chord == "enter" and 0 <= self.value < len(self.items):
            self._tell("activate", self.value)
            return True
        before, distance = self.value, self._distance(stroke, len(self.items))
        if distance:
            self._choose(self.value + distance)
        return bool(distance) and (self.value != before or not stroke.pad)

    def _type(self, text: str) -> bool:
        self._choose(next_starting(self.items, self.value, text))
        return True


def next_starting(items: Sequence[str], index: int, letter: str) -> int:
    """The next item after `index`, going round, that starts with the letter; else `index`."""
    following = ((index + step) % len(items) for step in range(1, len(items) + 1))
    return next((other for other in following if items[other].lower().startswith(letter.lower())), index)


class Sheet(Scrolled):
    """A tall sheet, scrolled in pixels."""

    follow: bool
    _line = 16
    _seen = (0, 0)

    @property
    def _height(self) -> int:
        raise NotImplementedError

    @property
    def _most(self) -> int:
        return max(self._height - self.rect.height + 2, 0)

    @property
    def _page(self) -> int:
        return max(self.rect.height - 2 - self._line, self._line)

    @property
    def _position(self) -> int:
        if self._seen != (self._height, self.rect.height):
            self._seen = self._height, self.rect.height
            self._offset = self._most if self.follow else self._offset
        return super()._position

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        canvas.rectangle(canvas.rect, WHITE, BLACK)
        view = canvas.part(self._view)
        self._paint_sheet(view.part(Rect(0, -self._position, view.width, max(self._height, view.height))))
        self._paint_bar(canvas)
        if focused and self._window and self._window._desktop.marks:
            view._dotted(view.rect)

    def _paint_sheet(self, sheet: Canvas) -> None:
        raise NotImplementedError


@dataclass(eq=False)
class ScrollArea(Sheet):
    """A drawing `height` pixels tall, seen through a smaller box. `follow` shows its end when it grows."""

    id: str
    rect: Rect
    height: int
    draw: Callable[[Canvas], object]
    follow: bool = False
    spoken: str = ""

    @property
    def value(self) -> int:
        """How many pixels it has been scrolled."""
        return self._position

    @property
    def _height(self) -> int:
        return self.height

    def _paint_sheet(self, sheet: Canvas) -> None:
        self.draw(sheet)

    def _spoken(self, name: str) -> str:
        return self.spoken or f"{name}, {words_drawn(self.draw, self._view.width, self.height)}"


@dataclass(eq=False)
class TextArea(Sheet):
    """Wrapped text to read. `follow` shows its end whenever it grows."""

    id: str
    rect: Rect
    value: str = ""
    follow: bool = False

    @property
    def _lines(self) -> list[str]:
        return _wrapped(self.value, self.rect.width - BAR - 7, self.font)

    @property
    def _height(self) -> int:
        return len(self._lines) * line_height(self.font) + 4

    def _paint_sheet(self, sheet: Canvas) -> None:
        height = line_height(self.font)
        first = max(self._position // height - 1, 0)
        for row, line in enumerate(self._lines[first : first + self.rect.height // height + 3], first):
            sheet.text(3, 2 + row * height, line, self._ink, self.font)

    def _spoken(self, name: str) -> str:
        return f"{name}, text, {self.value}"
