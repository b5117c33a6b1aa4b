"""The desktop: which windows there are, which is in front and active, and the picture that they make."""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

import numpy as np

from parlor_hal import scheduler
from parlor_hal.errors import one_of
from parlor_hal.transcript import Transcript
from parlor_hal.windows import art
from parlor_hal.windows.actions import Action, Kind, Mode
from parlor_hal.windows.canvas import Canvas, Note, transcribe
from parlor_hal.windows.colours import BLACK, NAVY, SILVER, WHITE, Bitmap
from parlor_hal.windows.fields import Field
from parlor_hal.windows.geometry import Rect
from parlor_hal.windows.lettering import shortened, text_width, wrap
from parlor_hal.windows.menus import Item
from parlor_hal.windows.window import Window

if TYPE_CHECKING:
    from parlor_hal.windows.pc import PC

_ICON_CELL = 76
_FIRST_REPEAT, _NEXT_REPEAT = 18, 3  # frames


class Desktop:
    """`version` goes up whenever anything but the pointer may look different."""

    def __init__(self, pc: "PC", size: tuple[int, int]) -> None:
        self.pc = pc
        self.rect = Rect(0, 0, *size)
        self.version = 0
        self.windows: list[Window] = []
        """In the order they were opened."""
        self.stack: list[Window] = []
        """Those on show, as icons too, from back to front."""
        self.hidden: set[Window] = set()
        self.icons: dict[Window, Rect] = {}
        """Where each minimised window's icon and title are."""
        self.active: Window | None = None
        self.mode: Mode | None = None
        self.actions: list[Action] = []
        self.commands: deque[str] = deque(maxlen=16)
        self.mouse = self.rect.centre
        self.button_held = False
        self.pressed_at = 0
        self.marks = False
        """Whether the keys or pad were used more recently than the mouse."""
        self.caret_shows = True
        self._recent: list[Window] = []
        self._scene = Canvas(0, 0)
        self._scene_version = -1
        self._layers: list[tuple[list[Note], int, int]] = []

    def touch(self) -> None:
        self.version += 1

    def beep(self) -> None:
        self.pc.beep()

    @property
    def repeat_due(self) -> bool:
        """Whether a scroll arrow that is being held should step in this frame."""
        held = self.pc.frames - self.pressed_at
        return held >= _FIRST_REPEAT and held % _NEXT_REPEAT == 0

    @property
    def reading(self) -> bool:
        """Whether the player is in the help window, from which the program should not pull them."""
        return self.active is not None and self.active._always_usable and self.active.state != "minimised"

    @property
    def typing(self) -> bool:
        """Whether the player is in the middle of a line, such as one of chat."""
        focused = self.active._focused() if self.active else None
        return isinstance(focused, Field) and bool(focused.value)

    def begin(self, mode: Mode) -> None:
        self.end_mode()
        self.mode = mode
        self.touch()

    def end_mode(self) -> None:
        if self.mode:
            self.mode.end()

    def add(self, window: Window, activate: bool = True) -> None:
        if window._modal:
            self.end_mode()
        self.windows.append(window)
        self._recent.insert(len(self._recent) if activate else -1, window)
        self.rearrange()

    def remove(self, window: Window) -> None:
        if window in self.windows:
            self.windows.remove(window)
            self._recent.remove(window)
            window._drawn = None  # a window is in cycles, so its pixels would wait for a full collection
            for owned in [other for other in self.windows if other._owner is window]:
                self.remove(owned)
            self.rearrange()

    def close(self) -> None:
        """Lets go of all windows and their pixels."""
        while self.windows:
            self.remove(self.windows[-1])
        self._scene = Canvas(0, 0)

    def bring_forward(self, window: Window) -> None:
        self._recent.sort(key=lambda other: other is window)
        self.rearrange()

    def modal(self) -> Window | None:
        """The dialog that must be answered first."""
        return next((window for window in reversed(self.windows) if window._modal and _on_show(window)), None)

    def usable(self) -> list[Window]:
        """The windows that take input now."""
        modal = self.modal()
        return [w for w in self.windows if _on_show(w) and (not modal or w is modal or w._always_usable)]

    def main(self) -> Window | None:
        """The program's window with the menus, or else whichever of its windows was last active."""
        shown = [w for w in self._recent if w in self.stack and not (w._modal or w._always_usable)]
        return max(reversed(shown), key=lambda window: bool(window.menu), default=None)

    def rearrange(self) -> None:
        """Works out the stack and the active window again."""
        shown = [window for window in self._recent if _on_show(window)]
        usable, modal = self.usable(), self.modal()
        families = {_lineage(window)[0]: rank for rank, window in enumerate(shown)}

        def depth(window: Window) -> tuple[int, int, int]:
            if window.state == "minimised":
                return 3 if window is self.active else 0, 0, 0
            if modal and (window._modal or window._always_usable):
                return 2, window in usable, 0
            return 1, families[_lineage(window)[0]], len(_lineage(window))

        self.active = next((window for window in reversed(shown) if window in usable), None)
        self.stack = sorted(shown, key=depth)
        self._arrange_icons()
        if self.mode and self.mode.window not in usable:
            self.mode.end()
        self.touch()

    def switch(self) -> None:
        """Activates the next window."""
        if self.active:
            usable = self.usable()
            following = usable[(usable.index(self.active) + 1) % len(usable)]
            self.bring_forward(following)
            self.pc.announce(following._summary())

    def work(self, window: Window, button: str) -> None:
        """Does what a button of the caption or a line of the system menu says."""
        if button == "close":
            window._on_close()
        elif button == "minimise":
            self._recent.sort(key=lambda other: other is not window)
            window.state = "minimised"
        else:
            restored = window._restored if window.state == "minimised" else "normal"
            window.state = "maximised" if button == "maximise" else restored
            self.bring_forward(window)

    def obey(self, item: Item) -> None:
        if isinstance(item.command, str):
            self.commands.append(item.command)
        else:
            item.command()

    def help(self, window: Window, page: str = "") -> None:
        """F1."""
        if self.pc._help_book:
            self.pc.show_help(page or window._help or self.pc.help_page)

    def resize(self, size: tuple[int, int]) -> None:
        """Changes the screen. Windows keep their distance from its middle."""
        self.end_mode()
        dx, dy = (size[0] - self.rect.width) // 2, (size[1] - self.rect.height) // 2
        self.rect = Rect(0, 0, *size)
        self.mouse = min(self.mouse[0], size[0] - 1), min(self.mouse[1], size[1] - 1)
        for window in list(self.windows):
            window._place(window._normal.moved(dx, dy), window.state)
        self.touch()

    async def next_action(self, window: Window | None, kinds: Sequence[Kind]) -> Action:
        for kind in kinds:
            one_of("an action's kind", kind, get_args(Kind))
        while True:
            for index, action in enumerate(self.actions):
                if window in (None, action.window) and (not kinds or action.kind in kinds):
                    return self.actions.pop(index)
            await scheduler.frame()

    def _arrange_icons(self) -> None:
        """Each icon takes the first free cell that no window covers, or else the first free one."""
        covers = [window.rect for window in self.stack if window.state != "minimised"]
        icons = [window for window in self.windows if window.state == "minimised" and window in self.stack]
        across = self.rect.width // _ICON_CELL
        cells = [
            Rect(
                2 + n % across * _ICON_CELL,
                self.rect.height - 68 - n // across * _ICON_CELL,
                _ICON_CELL - 4,
                62,
            )
            for n in range(across + len(icons) - 1 if icons else 0)
        ]
        cells.sort(key=lambda cell: any(all(cell.clipped(cover)[2:]) for cover in covers))
        self.icons = dict(zip(icons, cells, strict=False))

    def window_at(self, x: int, y: int) -> Window | None:
        for window in reversed(self.stack):
            if (self.icons[window] if window.state == "minimised" else window.rect).contains(x, y):
                return window
        return None

    def pixels(self) -> Bitmap:
        """The screen without the pointer. The array is used again for the next picture."""
        if self._scene_version != self.version:
            self._compose()
            self._scene_version = self.version
        return self._scene.pixels

    def transcribe(self, transcript: Transcript) -> None:
        self.pixels()
        transcript.clear()
        for notes, x, y in self._layers:
            transcribe(notes, x, y, transcript)

    def _layer(self) -> Canvas:
        canvas = Canvas._over(self._scene.pixels)
        self._layers.append((canvas._notes, 0, 0))
        return canvas

    def _compose(self) -> None:
        if self._scene.rect != self.rect:
            self._scene = Canvas._over(np.empty(self.rect[:1:-1], np.uint8))
        self._scene.pixels.fill(SILVER)
        self._layers = []
        for window in self.stack:
            if window.state == "minimised":
                self._paint_icon(self._layer(), window)
            else:
                self._paint_window(window)
        if self.mode:
            self.mode.paint(self._layer())

    def _paint_window(self, window: Window) -> None:
        surface, rect, client = window._surface(), window.rect, window._client
        if window.background is None:
            Canvas._over(self._scene.pixels).picture(rect.x, rect.y, surface.pixels)
        else:
            seen = rect.clipped(self.rect)
            self._scene.part(seen).pixels[:] = surface.part(seen.moved(-rect.x, -rect.y)).pixels
        self._layers += [(surface._notes, rect.x, rect.y), (window._notes, client.x, client.y)]
        for x, y, bitmap, label in window._sprites.values():
            self._layer().part(client).picture(x, y, bitmap, label)

    def _paint_icon(self, screen: Canvas, window: Window) -> None:
        place, active = Rect(*self.icons[window].moved(20, 0)[:2], 32, 32), window is self.active
        screen.part(place).picture(
            0, 0, art.picture("program") if window.icon is None else window.icon, "icon"
        )
        first, *rest = wrap(window.title, _ICON_CELL - 4, "sans-8")
        lines = [first, shortened(" ".join(rest), _ICON_CELL - 4, "sans-8")] if rest else [first]
        width = max(text_width(line, "sans-8") for line in lines) + 4
        box = Rect(place.centre[0] - width // 2, place.bottom + 3, width, 13 * len(lines))
        screen.fill(box, NAVY if active else SILVER)
        screen.paragraph(box, "\n".join(lines), WHITE if active else BLACK, "sans-8", "centre")

    def spoken(self) -> str:
        """What has the focus, in words."""
        window = self.active
        if words := self.mode.spoken() if self.mode else "":
            return words.lstrip(", ")
        if not window:
            return ""
        if window.state == "minimised":
            return f"{window.title}, icon"
        control = window._focused()
        return control._spoken(window._name_of(control)).lstrip(", ") if control else ""


def _lineage(window: Window) -> list[Window]:
    """Its owners, the furthest first, and then itself."""
    return [*_lineage(window._owner), window] if window._owner else [window]


def _on_show(window: Window) -> bool:
    owners = _lineage(window)[:-1]
    return (
        window.visible
        and window not in window._desktop.hidden
        and all(owner.visible and owner.state != "minimised" for owner in owners)
    )
