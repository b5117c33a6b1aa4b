"""The help window, with its links, pop-up terms and index."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from parlor_hal.errors import LimitError
from parlor_hal.events import Click
from parlor_hal.windows import art
from parlor_hal.windows.actions import Action, Mode, Stroke
from parlor_hal.windows.canvas import Canvas
from parlor_hal.windows.colours import BLACK, SILVER, WHITE
from parlor_hal.windows.controls import Button, Control, Label
from parlor_hal.windows.desktop import Desktop
from parlor_hal.windows.dialogs import Dialog, OpenDialog
from parlor_hal.windows.fields import Edit
from parlor_hal.windows.geometry import Rect, clamp, kept_within
from parlor_hal.windows.help_layout import Layout
from parlor_hal.windows.help_pages import Page, Span, load_book
from parlor_hal.windows.menus import Item, Menu
from parlor_hal.windows.scrolling import BAR, ListBox, Sheet
from parlor_hal.windows.window import Window

_BUTTONS = {
    "contents": "&Contents",
    "index": "&Index",
    "back": "&Back",
    "glossary": "&Glossary",
    "close": "Cl&ose",
}
_BUTTON_BAR = 22
_POP_UP_WIDTH = 340

_INDEX = Dialog(
    "Index",
    (330, 232),
    [
        Label("Type a &word, or pick one from the list:", Rect(10, 8, 230, 13)),
        Edit("word", Rect(10, 25, 226, 21), limit=40),
        ListBox("topics", Rect(10, 52, 226, 171), []),
        Button("go", Rect(248, 24, 72, 23), "&Go To", default=True),
        Button("cancel", Rect(248, 53, 72, 23), "Cancel"),
    ],
)


@dataclass(eq=False)
class _PageView(Sheet):
    """Up and down scroll. Tab, left and right step through the links, and so does the stick as it scrolls."""

    id: str
    rect: Rect
    layout: Layout
    go: Callable[[Span, Rect], None]
    follow: bool = False

    _link = -1

    @property
    def _height(self) -> int:
        return self.layout.height

    def _paint_sheet(self, sheet: Canvas) -> None:
        selected = self._link if self._window and self._window.focus == self.id else -1
        self.layout.paint(sheet, self._position, self._position + self.rect.height, selected)

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        super()._paint(canvas, focused=False)

    def _spoken(self, name: str) -> str:
        if self._link < 0:
            return "Help page. Left and right choose a link" if self.layout.links else "Help page"
        link = self.layout.links[self._link]
        return f"{link.text}, {link.style}"

    def _link_at(self, x: int, y: int) -> int:
        return self.layout.link_at(x - 1, y - 1 + self._position) if self._view.contains(x, y) else -1

    def _pointer_at(self, x: int, y: int) -> str:
        return "hand" if self._link_at(x, y) >= 0 else "arrow"

    def _press(self, x: int, y: int, double: bool) -> None:
        self._link = -1
        super()._press(x, y, double)
        if self._link_at(x, y) >= 0 and not double:
            self._go(self._link_at(x, y))

    def _go(self, link: int) -> None:
        place = self.layout.place_of(link).moved(self.rect.x, self.rect.y - self._position)
        self.go(self.layout.links[link], place)

    def _in_sight(self) -> list[int]:
        tops = (self.layout.place_of(link).y - self._position for link in range(len(self.layout.links)))
        return [link for link, top in enumerate(tops) if 0 <= top <= self._page]

    def _step_link(self, step: int, wrapping: bool) -> bool:
        count, seen = len(self.layout.links), self._in_sight()
        link = self._link + step if self._link in seen or not seen else seen[min(step, 0)]
        self._link = link % count if wrapping and count else link if 0 <= link < count else -1
        if self._link >= 0:
            top = self.layout.place_of(self._link).y
            self._scroll_to(clamp(self._position, top - self._page + self._line, top - self._line))
        self._redraw()
        return self._link >= 0

    def _stroke(self, stroke: Stroke) -> bool:
        if stroke.chord in ("left", "right", "tab", "shift+tab"):
            return self._step_link(-1 if stroke.shift or stroke.name == "left" else 1, stroke.name != "tab")
        if stroke.chord == "enter" and self._link >= 0:
            self._go(self._link)
            return True
        if stroke.chord in ("up", "down") and (stroke.pad or not self._most):
            return self._browse(1 if stroke.name == "down" else -1)
        return super()._stroke(stroke)

    def _browse(self, step: int) -> bool:
        """Goes to the next link in sight, or else scrolls. Up from the top leaves the page."""
        seen = self._in_sight()
        ahead = [link for link in seen[::step] if (link - self._link) * step > 0]
        if not ahead:
            return self._scroll_by(3 * step * self._line) or step > 0
        self._link = ahead[0]
        self._redraw()
        return True


class _PopUp(Mode):
    """A term's meaning, until the next key or click."""

    def __init__(self, window: Window, page: Page, term: Rect) -> None:
        super().__init__(window)
        self._layout = Layout(page, _POP_UP_WIDTH)
        place = Rect(term.x - 20, term.bottom + 2, self._layout.width + 2, self._layout.height + 2)
        if place.bottom + 6 > self.desktop.rect.bottom:
            place = place._replace(y=term.y - place.height - 6)
        self._place = kept_within(place, self.desktop.rect.inset(6))
        self.desktop.pc.announce(page.words())

    def type(self, text: str) -> None:
        self.end()

    def click(self, click: Click) -> None:
        if click.down:
            self.end()

    def paint(self, screen: Canvas) -> None:
        shadow = screen.part(self._place.moved(6, 6)).pixels
        shadow[::2, ::2] = shadow[1::2, 1::2] = BLACK
        screen.rectangle(self._place, WHITE, BLACK)
        self._layout.paint(screen.part(self._place.inset(1)), 0, self._place.height)


class _Index(OpenDialog):
    def __init__(self, viewer: "Viewer") -> None:
        self._viewer = viewer
        pages = viewer.pages.items()
        entries = {
            word.lower(): (word, name) for name, page in pages for word in (page.title, *page.keywords)
        }
        self._entries = [entries[key] for key in sorted(entries)]
        super().__init__(viewer.window._desktop, _INDEX, owner=viewer.window)
        self.window["topics"].items = [word for word, _ in self._entries]

    def press(self, button: str) -> None:
        self.window.close()
        if button == "go":
            self._viewer.show(self._entries[self.window["topics"].value][1])

    def _act(self, action: Action) -> bool:
        if (action.id, action.kind) == ("word", "change"):
            typed, words = action.value.strip().lower(), [word.lower() for word, _ in self._entries]
            if found := [(not word.startswith(typed), n) for n, word in enumerate(words) if typed in word]:
                self.window["topics"].value = min(found)[1]
                self._desktop.pc.announce(self._entries[min(found)[1]][0])
        return super()._act(action)


class Viewer:
    """Like a program of its own, it can be used while a modal dialog is open."""

    def __init__(self, desktop: Desktop, folder: str, title: str) -> None:
        self.pages = load_book(folder, desktop.pc.authentic)
        self._folder = folder
        self._name = ""
        self._history: deque[tuple[str, int]] = deque(maxlen=40)
        size = desktop.rect.width * 3 // 4, desktop.rect.height * 3 // 4
        menu = [Menu("&File", [Item("E&xit", partial(self._press, "close"))])]
        window = self.window = Window(desktop, title, size, "sizing", menu)
        window._always_usable = window._minimisable = True
        window.background, window.icon, window.smallest = SILVER, art.picture("help"), (350, 120)
        window.on_action, window.on_place = self._act, self._lay_out
        desktop.add(window)

    def show(self, name: str, position: int = 0, remember: bool = True) -> None:
        """Turns to a page."""
        if name not in self.pages and name not in load_book(self._folder):
            raise LimitError(f"there is no help page called {name!r}")
        name = name if name in self.pages else "contents"
        if remember and self._name not in ("", name):
            self._history.append((self._name, self.window["page"]._position))
        self._name = name
        self._lay_out()
        self.window["page"]._offset, self.window["page"]._link = position, -1
        self.window.focus = "page"
        self.window._desktop.hidden.discard(self.window)
        self.window.activate()
        self.window._desktop.pc.announce(self.pages[name].words())

    def _lay_out(self) -> None:
        width, height = self.window.size
        usable = {"back": bool(self._history), "glossary": bool(self.pages["glossary"].blocks)}
        controls: list[Control] = [
            Button(id, Rect(70 * index - 1, -1, 71, _BUTTON_BAR + 1), text, enabled=usable.get(id, True))
            for index, (id, text) in enumerate(_BUTTONS.items())
        ]
        place = Rect(-1, _BUTTON_BAR - 1, width + 2, height - _BUTTON_BAR + 2)
        page = _PageView("page", place, Layout(self.pages[self._name], width - BAR), self._go)
        self.window.controls = [*controls, page]

    def _go(self, link: Span, place: Rect) -> None:
        if link.style == "term":
            pop_up = _PopUp(self.window, self.pages[link.target], place.moved(*self.window._client[:2]))
            self.window._desktop.begin(pop_up)
        else:
            self.show(link.target)

    def _press(self, button: str) -> None:
        if button == "close":
            self.window.close()
        elif button == "index":
            _Index(self)
        elif button != "back":
            self.show(button)
        elif self._history:
            self.show(*self._history.pop(), remember=False)

    def _act(self, action: Action) -> bool:
        if action.kind == "press":
            self._press(action.id)
        elif action.kind == "key" and action.value in ("esc", "backspace"):
            self._press("close" if action.value == "esc" else "back")
        return True
