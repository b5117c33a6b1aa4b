"""The on-screen keyboard, with which a gamepad types into a field."""

from parlor_hal.windows.actions import Action, Stroke
from parlor_hal.windows.canvas import Canvas
from parlor_hal.windows.colours import NAVY, WHITE
from parlor_hal.windows.controls import Button, Control
from parlor_hal.windows.dialogs import Dialog, OpenDialog
from parlor_hal.windows.fields import Edit, Field
from parlor_hal.windows.geometry import Rect
from parlor_hal.windows.lettering import plain
from parlor_hal.windows.window import Window

_LETTERS = ("1234567890-", "qwertyuiop'", "asdfghjkl:/", "zxcvbnm,.?!")
_ACCENTS = ("áéíóúñüç¿¡ß", "àèìòùâêîôûœ", "äëïöÿãõåøæ_", '@#&*()+="\\;')
_KEY = 26
_WIDTH = 11 * _KEY


class _Key(Button):
    def _paint(self, canvas: Canvas, focused: bool) -> None:
        super()._paint(canvas, focused=False)
        if focused:  # plain to see from the sofa
            canvas.fill(canvas.rect.inset(2), NAVY)
            canvas._marked(canvas.rect.moved(0, 6), self.text, WHITE, self.font, "centre")

    def _spoken(self, name: str) -> str:
        return f"{'capital ' * self.text.isupper() * (len(self.text) == 1)}{super()._spoken(name)}"


class _Display(Edit):
    """Shows the text with its selection, while the focus stays among the keys."""

    _tab_stop = _takes_mouse = False

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        super()._paint(canvas, focused=True)


class Keyboard(OpenDialog):
    """Done gives the text to the field. A real keyboard types here too."""

    def __init__(self, window: Window, field: Field) -> None:
        self._field = field.id
        self._capitals, self._accents = not field.value, False
        self._display = _Display("text", Rect(8, 8, _WIDTH, 21), field.value, field.limit)
        dialog = Dialog(window._name_of(field) or "Keyboard", (_WIDTH + 16, 6 * _KEY + 52), [])
        super().__init__(window._desktop, dialog, owner=window)
        self._lay_out()
        self.window.focus = "1 0"

    def _characters(self) -> list[str]:
        rows = _ACCENTS if self._accents else _LETTERS
        return [row.replace("ß", "\0").upper().replace("\0", "ß") if self._capitals else row for row in rows]

    def _lay_out(self) -> None:
        controls: list[Control] = [self._display]
        for row, characters in enumerate(self._characters()):
            for column, character in enumerate(characters):
                place = Rect(8 + column * _KEY, 37 + row * _KEY, _KEY - 1, _KEY - 1)
                controls.append(_Key(f"{row} {column}", place, plain(character)))
        for id, text, row, column, span in (
            ("shift", "Shift", 4, 0, 2),
            ("accents", "Letters" if self._accents else "Accents", 4, 2, 3),
            ("space", "Space", 4, 5, 3),
            ("backspace", "Backspace", 4, 8, 3),
            ("done", "Done", 5, 0, 7),
            ("cancel", "Cancel", 5, 7, 4),
        ):
            place = Rect(8 + column * _KEY, 37 + row * _KEY + 7 * (row == 5), span * _KEY - 1, _KEY - 1)
            controls.append(_Key(id, place, text))
        self.window.controls = controls

    def press(self, button: str) -> None:
        if button in ("done", "cancel"):
            self.window.close()
            field = self.window._owner._find(self._field) if self.window._owner else None
            if field and button == "done":
                field._change(self._display.value)
        elif button == "shift":
            self._capitals = not self._capitals
        elif button == "accents":
            self._accents = not self._accents
        elif button == "backspace":
            self._erase()
        elif button == "space":
            self._type(" ")
        else:
            row, column = map(int, button.split())
            self._type(self._characters()[row][column])
            if not self._capitals:
                return
            self._capitals = False
        self._lay_out()

    def _type(self, text: str) -> None:
        self._display._type(text)
        self._desktop.pc.announce(self._display.value)

    def _erase(self) -> None:
        self._display._stroke(Stroke("backspace"))
        self._desktop.pc.announce(self._display.value or "empty")

    def _act(self, action: Action) -> bool:
        if action.kind == "text":
            self._type(action.value)
        elif action.kind == "key" and action.value in ("backspace", "option"):
            self._erase()
        return super()._act(action)
