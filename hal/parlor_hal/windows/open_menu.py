"""A menu bar in use, with its pull-downs and the system menu."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from parlor_hal.events import Click
from parlor_hal.windows import art
from parlor_hal.windows.actions import Mode, Stroke
from parlor_hal.windows.canvas import Canvas
from parlor_hal.windows.colours import BLACK, GRAY, NAVY, SILVER, WHITE
from parlor_hal.windows.frame import ROW, paint_title
from parlor_hal.windows.geometry import Rect, kept_within
from parlor_hal.windows.lettering import mnemonic, shown, text_width
from parlor_hal.windows.menus import Item, Menu
from parlor_hal.windows.placing import Placing

if TYPE_CHECKING:
    from parlor_hal.windows.window import Window

_SEPARATOR = 7
_TICK = 14
SYSTEM = 0
"""The place of the system menu among a window's menus. Those of the bar follow."""


def system_menu(window: "Window") -> Menu:
    """What can be done with a window as a whole."""
    desktop, normal, sizing = window._desktop, window.state == "normal", window._style == "sizing"
    move = Item("&Move", lambda: desktop.begin(Placing(window)), enabled=normal)
    close = Item("&Close", window._on_close, "Alt+F4")
    switch = Item("Nex&t Window", desktop.switch, "Ctrl+Tab", enabled=len(desktop.usable()) > 1)
    if window._style == "dialog" and not window._minimisable:
        return Menu("System", [move, close, None, switch])
    items = [
        Item("&Restore", lambda: desktop.work(window, "restore"), enabled=not normal),
        move,
        Item("&Size", lambda: desktop.begin(Placing(window, (1, 1))), enabled=normal and sizing),
        Item(
            "Mi&nimize",
            lambda: desktop.work(window, "minimise"),
            enabled=window._minimisable and window.state != "minimised",
        ),
        Item(
            "Ma&ximize",
            lambda: desktop.work(window, "maximise"),
            enabled=sizing and window.state != "maximised",
        ),
    ]
    return Menu("System", [*items, None, close, None, switch])


class _PullDown:
    def __init__(self, entries: Sequence[Item | Menu | None]) -> None:
        self.entries = entries
        self.index = -1
        self._tops = list(accumulate((ROW if entry else _SEPARATOR for entry in entries), initial=1))
        self._tab = _TICK + 2 + max((text_width(shown(entry.text)) for entry in entries if entry), default=0)
        keys = max((text_width(entry.shortcut) for entry in entries if isinstance(entry, Item)), default=0)
        self.rect = Rect(0, 0, self._tab + (keys + 8 if keys else 0) + 18, self._tops[-1] + 1)

    @property
    def entry(self) -> Item | Menu | None:
        return self.entries[self.index] if self.index >= 0 else None

    def row(self, index: int) -> Rect:
        top, bottom = self._tops[index : index + 2]
        return Rect(self.rect.x + 1, self.rect.y + top, self.rect.width - 2, bottom - top)

    def index_at(self, x: int, y: int) -> int:
        return next((n for n, entry in enumerate(self.entries) if entry and self.row(n).contains(x, y)), -1)

    def step(self, step: int) -> None:
        if stops := [n for n, entry in enumerate(self.entries) if entry]:
            place = stops.index(self.index) + step if self.index >= 0 else min(step, 0)
            self.index = stops[place % len(stops)]

    def paint(self, screen: Canvas) -> None:
        screen.fill(self.rect.moved(1, 1), GRAY)
        screen.rectangle(self.rect, WHITE, BLACK)
        for index, entry in enumerate(self.entries):
            row = screen.part(self.row(index))
            if entry is None:
                row.line(0, 3, row.width, 3, BLACK)
                continue
            if index == self.index:
                row.fill(row.rect, NAVY)
            ink = SILVER if not entry.enabled else WHITE if index == self.index else BLACK
            row._marked(row.rect.moved(_TICK + 1, 1), entry.text, ink, "system")
            if isinstance(entry, Menu):
                row.picture(row.width - 9, 5, art.picture("submenu", ink))
                continue
            row.text(self._tab + 8, 1, entry.shortcut, ink)
            if entry.checked:
                row.picture(2, 4, art.picture("tick", ink), "checked")


class OpenMenu(Mode):
    """One title is selected, and any number of pull-downs hang from it.

    If the stick came up to the bar (`from_below`), pushing it down goes back instead of opening a menu.
    """

    def __init__(self, window: "Window", title: int, opened: bool, from_below: bool = False) -> None:
        super().__init__(window)
        self._menus = [system_menu(window)]
        self._from_below = from_below
        if window.state == "minimised":
            self._places = [self.desktop.icons[window]]
        else:
            self._menus += window._menus()
            frame = window._frame()
            self._places = [
                part.moved(*window.rect[:2]) for part in (frame.buttons()["system"], *frame.bar())
            ]
        self._title = min(title, len(self._menus) - 1)
        self._open: list[_PullDown] = []
        if opened:
            self._pull_down()

    def _pull_down(self) -> None:
        place = self._places[self._title]
        self._open = []
        self._show(self._menus[self._title], place.x - (self._title == SYSTEM), place.bottom)
        if self.window.state == "minimised":
            self._open[0].rect = self._open[0].rect._replace(y=place.y - self._open[0].rect.height)

    def _show(self, menu: Menu, x: int, y: int) -> None:
        pull_down = _PullDown(menu.items)
        if self._open and x + pull_down.rect.width > self.desktop.rect.right:
            x = self._open[-1].rect.x - pull_down.rect.width + 3
        pull_down.rect = kept_within(pull_down.rect.moved(x, y), self.desktop.rect)
        pull_down.step(1)
        self._open.append(pull_down)

    def _choose(self) -> None:
        last = self._open[-1]
        entry = last.entry
        if not entry or not entry.enabled:
            self.desktop.beep()
        elif isinstance(entry, Menu):
            self._show(entry, last.rect.right - 4, last.row(last.index).y - 1)
        else:
            self.end()
            self.desktop.obey(entry)

    def _sideways(self, step: int) -> None:
        self._title = (self._title + step) % len(self._menus)
        if self._open:
            self._pull_down()

    def stroke(self, stroke: Stroke) -> None:
        last = self._open[-1] if self._open else None
        match stroke.name:
            case "alt" | "f10":
                self.end()
            case "f4" if stroke.alt:
                self.end()
                self.window._on_close()
            case "f1":
                self.end()
                self.desktop.help(
                    self.window, last.entry.help if last and isinstance(last.entry, Item) else ""
                )
            case "esc" if last:
                self._open.pop()
            case "esc":
                self.end()
            case "left" if len(self._open) > 1:
                self._open.pop()
            case "right" if last and isinstance(last.entry, Menu) and last.entry.enabled:
                self._choose()
            case "left" | "right":
                self._sideways(1 if stroke.name == "right" else -1)
            case "up" | "down" | "enter" if not last:
                self._from_bar(stroke)
            case "up" if last and stroke.pad and last.index <= 0 and self._from_below:
                self._open.pop()
            case "up" | "down" if last:
                last.step(1 if stroke.name == "down" else -1)
            case "enter":
                self._choose()
            case letter if stroke.alt and len(letter) == 1:
                self.type(letter)

    def _from_bar(self, stroke: Stroke) -> None:
        if not (stroke.pad and self._from_below) or stroke.name == "enter":
            self._pull_down()
        elif stroke.name == "down":
            self.end()

    def type(self, text: str) -> None:
        entries = self._open[-1].entries if self._open else self._menus
        found = [n for n, entry in enumerate(entries) if entry and mnemonic(entry.text) == text.lower()]
        if found and not self._open:
            self._title = found[0]
            self._pull_down()
        elif found:
            last = self._open[-1]
            last.index = next((index for index in found if index > last.index), found[0])
            if len(found) == 1:
                self._choose()
        else:
            self.desktop.beep()

    def _title_at(self, x: int, y: int) -> int | None:
        return next((n for n, place in enumerate(self._places) if place.contains(x, y)), None)

    def _select(self, x: int, y: int) -> bool:
        """Selects what is under the pointer, and says whether that is in a pull-down."""
        for depth, pull_down in reversed(list(enumerate(self._open))):
            if pull_down.rect.contains(x, y):
                del self._open[depth + 1 :]
                pull_down.index = pull_down.index_at(x, y)
                if isinstance(pull_down.entry, Menu) and pull_down.entry.enabled:
                    self._choose()
                return True
        if (title := self._title_at(x, y)) not in (None, self._title):
            self._title = title or SYSTEM
            self._pull_down()
        return False

    def point(self, x: int, y: int) -> None:
        # As in Windows 3.1, the selection follows the pointer only while the button is held.
        if self.desktop.button_held:
            self._select(x, y)
            self.desktop.touch()

    def click(self, click: Click) -> None:
        title = self._title_at(click.x, click.y)
        if click.double and title == SYSTEM:
            self.end()
            self.desktop.work(self.window, "restore" if self.window.state == "minimised" else "close")
            return
        again = title == self._title and bool(self._open)
        if self._select(click.x, click.y):
            if (
                not click.down
                and isinstance(self._open[-1].entry, Item)
                and self._open[-1].rect.contains(click.x, click.y)
            ):
                self._choose()
        elif click.down and (again or title is None):
            self.end()
        elif click.down:
            self._pull_down()

    def paint(self, screen: Canvas) -> None:
        if self._title != SYSTEM:
            paint_title(screen, self._places[self._title], self._menus[self._title].text, selected=True)
        elif self.window.state != "minimised":
            screen.invert(self._places[SYSTEM])
        for pull_down in self._open:
            pull_down.paint(screen)

    def spoken(self) -> str:
        entry = self._open[-1].entry if self._open else None
        if not entry:
            return f"{shown(self._menus[self._title].text)}, menu"
        kind = "submenu" if isinstance(entry, Menu) else "menu item" + ", checked" * entry.checked
        return f"{shown(entry.text).rstrip('.')}, {kind}{'' if entry.enabled else ', unavailable'}"
