"""Dialogs, which are declared as data and awaited, and message boxes."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from parlor_hal import scheduler
from parlor_hal.windows import art
from parlor_hal.windows.actions import Action
from parlor_hal.windows.controls import Button, Control, Image, Label, Radio
from parlor_hal.windows.desktop import Desktop
from parlor_hal.windows.geometry import Rect, centred, clamp, kept_within
from parlor_hal.windows.lettering import DIALOG_FONT, line_height, mnemonic, plain, shown, text_width, wrap
from parlor_hal.windows.scrolling import ListBox, Sheet, TextArea
from parlor_hal.windows.window import Window

Icon: TypeAlias = Literal["information", "question", "exclamation", "stop"]

_WIDEST_MESSAGE = 380
_TALLEST_MESSAGE = 286


class Dialog(NamedTuple):
    """A dialog's title, client size and controls, its help page, and the id that starts with the focus."""

    title: str
    size: tuple[int, int]
    controls: Sequence[Control]
    help: str = ""
    focus: str = ""


@dataclass(frozen=True)
class Answer:
    """The id of the button that closed a dialog, and its controls' values by id or radio group."""

    button: str
    values: Mapping[str, Any]

    def __getitem__(self, id: str) -> Any:
        """The value of the control with this id, or the chosen id of this radio group."""
        return self.values[id]


Check: TypeAlias = Callable[[Answer], tuple[str, str] | None]
Handler: TypeAlias = Callable[[Action], bool | None]


class OpenDialog:
    """A dialog on the screen, until the `with` block ends. Its controls are copies of those declared."""

    def __init__(
        self,
        desktop: Desktop,
        dialog: Dialog,
        values: Mapping[str, Any] | None = None,
        on_action: Handler | None = None,
        modal: bool = True,
        at: tuple[int, int] | None = None,
        owner: Window | None = None,
    ) -> None:
        self._desktop, self._on_action = desktop, on_action
        self._pressed = ""
        window = self.window = Window(desktop, dialog.title, dialog.size, "dialog")
        window._modal, window._help = modal, dialog.help
        window._owner = owner if modal else owner or desktop.main()
        window._on_close, window.on_action = lambda: self.press("cancel"), self._act
        window.controls = [_filled(control, values or {}) for control in dialog.controls]
        window.focus = dialog.focus or _first_stop(window)
        over = owner or desktop.main()
        middle = centred(*window.rect[2:], over.rect if over and over.state != "minimised" else desktop.rect)
        window._place(Rect(*at, *middle[2:]) if at else kept_within(middle, desktop.rect.inset(4)), "normal")
        desktop.add(window, activate=modal or not (desktop.reading or desktop.typing))
        desktop.pc.announce(". ".join(filter(None, [dialog.title, *_statements(window)])))

    def __enter__(self) -> "OpenDialog":
        return self

    def __exit__(self, *error: object) -> None:
        self.window.close()

    def press(self, button: str) -> None:
        """Ends the wait for an answer."""
        self._pressed = self._pressed or button

    async def answer(self) -> Answer | None:
        """Waits for a button that closes, and gives None for Cancel. The dialog stays on the screen."""
        self._pressed = ""
        await scheduler.until(lambda: self._pressed or self.window not in self._desktop.windows)
        if self._pressed in ("cancel", ""):
            return None
        values = {c.id: c.value for c in self.window.controls if hasattr(c, "value")}
        chosen = {c.group: c.id for c in self.window.controls if isinstance(c, Radio) and c.value}
        groups = {c.group: "" for c in self.window.controls if isinstance(c, Radio)}
        return Answer(self._pressed, values | groups | chosen)

    async def refuse(self, id: str, reason: str) -> None:
        """Says what is wrong, and puts the focus there."""
        await message(self._desktop, reason, self.window.title, icon="exclamation")
        self.window.focus = id or self.window.focus

    def _act(self, action: Action) -> bool:
        if self._on_action and self._on_action(action):
            return True
        control, default = self.window._find(action.id), self.window._default_button()
        if action.kind == "key" and action.value == "esc":
            self.press("cancel")
        elif action.kind == "press" and action.id == "help":
            self._desktop.help(self.window)
        elif action.kind == "press" and isinstance(control, Button) and control.closes:
            self.press(action.id)
        elif action.kind == "activate" and isinstance(control, ListBox) and default:
            default._use()
        return True


def _filled(declared: Control, values: Mapping[str, Any]) -> Control:
    control = copy(declared)
    control._window = None
    if isinstance(control, Radio) and control.group in values:
        control.value = values[control.group] == control.id
    elif control.id in values:
        control.__setattr__("value" if hasattr(control, "value") else "text", values[control.id])
    return control


def _first_stop(window: Window) -> str:
    first = window._focused()
    if isinstance(first, Radio):
        return max(first._fellows(), key=lambda radio: radio.value).id
    default = next((c for c in window.controls if isinstance(c, Button) and c.default), None)
    return default.id if default and isinstance(first, Button) else window.focus


def _statements(window: Window) -> list[str]:
    """What a dialog says, apart from the labels that are read with their controls."""
    static: list[Control] = [
        c for c in window.controls if isinstance(c, Label | Image) and not mnemonic(c._caption)
    ]
    static += [c for c in window.controls if isinstance(c, Sheet) and c.id != window.focus]
    return [control._spoken("").strip("., ") for control in static]


async def message(
    desktop: Desktop,
    text: str,
    title: str,
    buttons: Sequence[str] = ("OK",),
    icon: Icon | None = None,
    default: int = 0,
) -> str:
    """Shows a message box, and gives the text of the button that was pressed."""
    names = [shown(button) for button in buttons]
    escape = next((name for name in ("Cancel", "No") if name in names), names[0] if len(names) == 1 else "")
    if icon in ("exclamation", "stop"):
        desktop.beep()
    with OpenDialog(desktop, _message_box(text, title, buttons, icon, default)) as box:
        while True:
            if answer := await box.answer():
                return names[int(answer.button)]
            if escape:
                return escape


def _message_box(text: str, title: str, buttons: Sequence[str], icon: Icon | None, default: int) -> Dialog:
    lines = wrap(text, _WIDEST_MESSAGE, DIALOG_FONT)
    left, needed = 68 if icon else 18, len(lines) * line_height(DIALOG_FONT)
    body = clamp(needed, 32 if icon else 0, _TALLEST_MESSAGE)
    button_width = max(70, *(text_width(shown(button), DIALOG_FONT) + 20 for button in buttons))
    row = len(buttons) * (button_width + 12) - 12
    widest = max(text_width(line, DIALOG_FONT) for line in lines)
    width = max(left + widest + 18, row + 36, min(text_width(title) + 44, _WIDEST_MESSAGE))
    controls: list[Control] = [Image(Rect(18, 16, 32, 32), art.picture(icon), icon)] if icon else []
    if needed > body:
        controls.append(TextArea("text", Rect(left, 16, width - left - 18, body), text))
    else:
        place = Rect(left, 16 + (body - needed) // 2, widest, needed)
        controls.append(Label(plain("\n".join(lines)), place))
    for index, button in enumerate(buttons):
        place = Rect((width - row) // 2 + index * (button_width + 12), body + 32, button_width, 23)
        text = f"&{button}" if button in ("Yes", "No") else button
        controls.append(Button(str(index), place, text, default=index == default))
    return Dialog(title, (width, body + 67), controls, focus=str(default))
