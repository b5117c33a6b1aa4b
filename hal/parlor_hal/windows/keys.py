"""Where keys, typing and the pad go: to an open menu or drag, else the focused control, else its window."""

from parlor_hal.events import Control as PadControl
from parlor_hal.events import Key
from parlor_hal.pad import Pad
from parlor_hal.windows.actions import Stroke
from parlor_hal.windows.controls import Button, Control, Radio
from parlor_hal.windows.desktop import Desktop
from parlor_hal.windows.fields import Field
from parlor_hal.windows.geometry import DIRECTIONS, neighbour
from parlor_hal.windows.hotspots import Hotspot
from parlor_hal.windows.lettering import mnemonic
from parlor_hal.windows.menus import with_shortcut
from parlor_hal.windows.open_menu import SYSTEM, OpenMenu
from parlor_hal.windows.window import Window

_PAD_BUTTONS: dict[PadControl, Stroke] = {
    "fire": Stroke("enter", pad=True),
    "back": Stroke("esc", pad=True),
    "start": Stroke("f10", pad=True),
    "select": Stroke("tab", ctrl=True, pad=True),
    "option": Stroke("option", pad=True),
}
_REPEATING = frozenset({*DIRECTIONS, "tab", "backspace", "delete", "pageup", "pagedown"})


class Keys:
    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self.alt_alone = False
        """Whether Alt is down and nothing else has happened since."""
        self._space_used = False

    def key(self, key: Key) -> None:
        if key.name == "alt":
            if self.alt_alone and not key.down:
                self._stroke(Stroke("alt"))
            self.alt_alone = key.down and (self.alt_alone or not key.repeat)
        elif key.down:
            self.alt_alone = False
            self._space_used = key.name == "space" and not self._space_types()
            # A plain character counts only as the text that it types, which AltGr and dead keys decide.
            counts = key.name not in ("ctrl", "shift") and (len(key.name) > 1 or key.ctrl or key.alt)
            if counts and (not key.repeat or key.name in _REPEATING):
                self._stroke(Stroke(key.name, key.ctrl, key.alt, key.shift))

    def _space_types(self) -> bool:
        """The space bar sends a key and then text. If the key presses something, the text is spare."""
        focused = self._desktop.active._focused() if self._desktop.active else None
        return not self._desktop.mode and (focused is None or isinstance(focused, Field))

    def pad(self, pad: Pad) -> None:
        if step := pad.step:
            way = (0, step[1]) if step[1] else step
            self._stroke(Stroke(next(name for name in DIRECTIONS if DIRECTIONS[name] == way), pad=True))
        for control, stroke in _PAD_BUTTONS.items():
            if pad.pressed(control):
                self._stroke(stroke)

    def type(self, text: str) -> None:
        desktop = self._desktop
        if self._space_used and text == " ":
            return
        for character in filter(str.isprintable, text):
            desktop.touch()
            if desktop.mode:
                desktop.mode.type(character)
            elif desktop.active and desktop.active.state != "minimised":
                self._type_in(desktop.active, character)

    def _type_in(self, window: Window, character: str) -> None:
        focused = window._focused()
        if focused and focused._type(character):
            return
        if not (self._shortcut(window, character.lower()) or _by_mnemonic(window, character.lower())):
            window._tell("text", window.focus, character)

    def _stroke(self, stroke: Stroke) -> None:
        desktop, window = self._desktop, self._desktop.active
        desktop.touch()
        if window and not desktop.marks:
            desktop.marks = True
            window.redraw()
        if desktop.mode:
            desktop.mode.stroke(stroke)
        elif window and not self._for_system(window, stroke):
            if window.state == "minimised":
                self._for_icon(window, stroke)
            elif not (self._shortcut(window, stroke.chord) or self._for_client(window, stroke)):
                self._unused(window, stroke)

    def _open_menu(self, window: Window, title: int, opened: bool, from_below: bool = False) -> None:
        if window._style != "none":
            self._desktop.begin(OpenMenu(window, title, opened, from_below))

    def _menu_holder(self, window: Window) -> Window:
        """A program's other windows use the menus of its main one."""
        if window.menu or window._modal or window._always_usable:
            return window
        main = self._desktop.main()
        return main if main and main.menu and main.state != "minimised" else window

    def _for_system(self, window: Window, stroke: Stroke) -> bool:
        match stroke.chord:
            case "alt+f4":
                window._on_close()
            case "ctrl+tab" | "ctrl+f6" | "alt+esc" | "alt+f6":
                self._desktop.switch()
            case "alt+space":
                self._open_menu(window, SYSTEM, opened=True)
            case "alt" | "f10":
                self._open_menu(self._menu_holder(window), SYSTEM + 1, opened=False)
            case "f1" if self._desktop.pc._help_book:
                self._desktop.help(window)
            case _:
                return False
        return True

    def _for_icon(self, window: Window, stroke: Stroke) -> None:
        if stroke.name == "enter":
            self._desktop.work(window, "restore")
        elif stroke.name == "up":
            self._open_menu(window, SYSTEM, opened=True)
        elif stroke.name in ("left", "right", "tab"):
            self._desktop.switch()

    def _shortcut(self, window: Window, chord: str) -> bool:
        item = with_shortcut(self._menu_holder(window)._menus(), chord)
        if item:
            self._desktop.obey(item)
        return item is not None

    def _for_client(self, window: Window, stroke: Stroke) -> bool:
        focused, default = window._focused(), window._default_button()
        takes_enter = isinstance(focused, Hotspot) or (stroke.pad and not isinstance(focused, Button))
        if stroke.chord == "enter" and default and not takes_enter:
            default._use()
            return True
        if focused and focused._stroke(stroke):
            return True
        if stroke.chord == "enter" and default:
            default._use()
            return True
        if stroke.alt and not stroke.ctrl and len(stroke.name) == 1:
            return _by_mnemonic(window, stroke.name) or self._by_title(self._menu_holder(window), stroke.name)
        if focused and (target := _reached(window, focused, stroke)):
            window._move_focus(target)
            return True
        return False

    def _by_title(self, window: Window, letter: str) -> bool:
        letters = [mnemonic(menu.text) for menu in window._menus()]
        if letter in letters:
            self._open_menu(window, letters.index(letter) + 1, opened=True)
        else:
            self._desktop.beep()
        return letter in letters

    def _unused(self, window: Window, stroke: Stroke) -> None:
        if stroke.pad and stroke.name == "up" and window._style != "none":
            self._open_menu(window, SYSTEM + 1, opened=False, from_below=True)
        else:
            window._tell("key", window.focus, stroke.chord)


def _by_mnemonic(window: Window, letter: str) -> bool:
    """Uses the control with this mnemonic, or focuses the one after such a label."""
    controls = window.controls
    for index, control in enumerate(controls):
        if control.enabled and mnemonic(control._caption) == letter:
            target = next((other for other in controls[index:] if other._focusable), None)
            if target:
                # A button's letter does not lose the player's place among the cards.
                if not (isinstance(control, Button) and isinstance(window._focused(), Hotspot)):
                    window._move_focus(target)
                    target._enter()
                control._use()
                return True
    return False


def _reached(window: Window, focused: Control, stroke: Stroke) -> Control | None:
    """The control that Tab or an arrow leads to."""
    stops = [control for control in window.controls if control._focusable]
    if stroke.chord in DIRECTIONS:
        index = neighbour(focused.rect, [stop.rect for stop in stops], stroke.name)
        if index is not None:
            return stops[index]
        if stroke.name in ("up", "down"):
            return None
    elif stroke.chord in ("tab", "shift+tab"):
        stops = [stop for stop in stops if stop is focused or _is_tab_stop(stop, focused)]
    else:
        return None
    return stops[(stops.index(focused) + (-1 if stroke.shift or stroke.name == "left" else 1)) % len(stops)]


def _is_tab_stop(control: Control, focused: Control) -> bool:
    """A group of radio buttons is one stop, at its chosen button."""
    if not isinstance(control, Radio):
        return True
    fellows = [other for other in control._fellows() if other.enabled]
    return focused not in fellows and control is max(fellows, key=lambda other: other.value)
