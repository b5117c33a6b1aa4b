"""The Colors dialog: each of a program's elements, from the 16 colours or by red, green and blue."""

from collections.abc import Callable, Mapping
from functools import partial

from parlor_hal.windows.actions import Action
from parlor_hal.windows.canvas import Canvas
from parlor_hal.windows.colours import BLACK, PALETTE, RGB, WHITE, Colour
from parlor_hal.windows.controls import Button, Control, Image, Label
from parlor_hal.windows.desktop import Desktop
from parlor_hal.windows.dialogs import Dialog, OpenDialog
from parlor_hal.windows.fields import DropList, Edit
from parlor_hal.windows.geometry import Rect
from parlor_hal.windows.hotspots import Hotspot

_PARTS = ("red", "green", "blue")


def _rgb(colour: Colour) -> RGB:
    red, green, blue = PALETTE[colour].tolist()
    return red, green, blue


def _level(text: str) -> int | None:
    return int(text) if text.strip().isdecimal() and int(text) <= 255 else None


class ColourDialog:
    def __init__(
        self,
        desktop: Desktop,
        colours: Mapping[str, RGB],
        sample: Callable[[Canvas, Mapping[str, RGB]], object],
        defaults: Mapping[str, RGB] | None,
    ) -> None:
        self._desktop, self._sample, self._defaults = desktop, sample, defaults
        self._colours = {name: (red, green, blue) for name, (red, green, blue) in colours.items()}
        self._element = next(iter(colours))

    def _dialog(self, help: str) -> Dialog:
        controls: list[Control] = [
            Label("&Element:", Rect(12, 8, 200, 13)),
            DropList("element", Rect(12, 24, 218, 21), list(self._colours)),
            Label("&Standard Colors:", Rect(12, 55, 200, 13)),
        ]
        for colour in Colour:
            place, name = Rect(13 + colour % 8 * 28, 74 + colour // 8 * 27, 21, 20), colour.name.lower()
            draw = partial(self._paint_swatch, colour)
            controls.append(Hotspot(f"swatch {colour.name}", place, name, draw=draw, spoken=f"{name}, color"))
        for column, part in enumerate(_PARTS):
            controls.append(Label(f"&{part.title()}:", Rect(12 + column * 76, 138, 66, 13)))
            controls.append(Edit(part, Rect(12 + column * 76, 154, 66, 21), limit=3))
        controls.append(Label("Sample:", Rect(246, 8, 200, 13)))
        controls.append(Image(Rect(246, 24, 202, 152), draw=self._paint_sample))
        buttons = [("ok", "OK"), ("cancel", "Cancel")]
        buttons += [("defaults", "&Defaults")] * bool(self._defaults) + [("help", "&Help")] * bool(help)
        for index, (id, text) in enumerate(buttons):
            place = Rect(236 - 41 * len(buttons) + 82 * index, 190, 70, 23)
            controls.append(Button(id, place, text, default=id == "ok"))
        return Dialog("Colors", (460, 224), controls, help)

    async def ask(self, help: str) -> dict[str, RGB] | None:
        """The new colours, or None."""
        with OpenDialog(self._desktop, self._dialog(help), on_action=self._act) as self._box:
            self._set(self._colours[self._element])
            while await self._box.answer():
                if not (wrong := self._read_levels()):
                    return self._colours
                await self._box.refuse(wrong, f"{wrong.title()} must be a number from 0 to 255.")
        return None

    def _set(self, rgb: RGB) -> None:
        self._colours[self._element] = rgb
        for part, level in zip(_PARTS, rgb, strict=True):
            self._box.window[part].value = str(level)
        self._box.window.redraw()

    def _read_levels(self) -> str:
        """Takes the three fields' colour, or names the one that is wrong."""
        levels = red, green, blue = [_level(self._box.window[part].value) for part in _PARTS]
        if red is None or green is None or blue is None:
            return _PARTS[levels.index(None)]
        self._colours[self._element] = red, green, blue
        return ""

    def _act(self, action: Action) -> bool:
        if action.kind == "change" and action.id == "element":
            self._element = list(self._colours)[action.value]
            self._set(self._colours[self._element])
        elif action.kind == "change":
            self._read_levels()
        elif action.kind in ("click", "activate") and action.id.startswith("swatch"):
            self._set(_rgb(Colour[action.id.removeprefix("swatch ")]))
            self._desktop.pc.announce(f"{self._element} is {action.window[action.id].label}")
        elif action.kind == "press" and action.id == "defaults" and self._defaults:
            self._colours.update(self._defaults)
            self._set(self._colours[self._element])
            return True
        return False

    def _paint_swatch(self, colour: Colour, canvas: Canvas) -> None:
        canvas.rectangle(canvas.rect, colour, BLACK)
        if self._colours[self._element] == _rgb(colour):
            for margin, ink in enumerate((BLACK, BLACK, WHITE), 1):
                canvas.rectangle(canvas.rect.inset(margin), outline=ink)

    def _paint_sample(self, canvas: Canvas) -> None:
        canvas.rectangle(canvas.rect, outline=BLACK)
        self._sample(canvas.part(canvas.rect.inset(1)), self._colours)
