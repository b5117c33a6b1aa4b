"""A window's border, caption and menu bar: where their parts are, and how they look."""

from typing import Literal, NamedTuple, TypeAlias

from parlor_hal.windows import art
from parlor_hal.windows.canvas import Canvas
from parlor_hal.windows.colours import BLACK, NAVY, SILVER, WHITE
from parlor_hal.windows.geometry import Rect
from parlor_hal.windows.lettering import shortened, shown, text_width

Style: TypeAlias = Literal["thin", "sizing", "dialog", "none"]

BORDERS: dict[Style, int] = {"thin": 1, "sizing": 4, "dialog": 5, "none": 0}
ROW = 18  # the inside of a caption or menu bar, and a menu item
_NOTCH = 22
_LABELS = {"minimise": "minimize", "maximise": "maximize", "restore": "restore"}


class Frame(NamedTuple):
    """All that a frame's look depends on. Its places count from the window's outer corner."""

    style: Style
    width: int
    height: int
    title: str
    titles: tuple[str, ...]
    minimisable: bool
    maximised: bool
    active: bool
    pressed: str

    @property
    def caption(self) -> Rect:
        # A dialog has a white line between its border and its caption.
        margin = BORDERS[self.style] + (self.style == "dialog")
        return Rect(margin, margin, self.width - 2 * margin, ROW)

    @property
    def client(self) -> Rect:
        border = BORDERS[self.style]
        top = 0 if self.style == "none" else self.caption.bottom + 1 + (ROW + 1) * bool(self.titles)
        return Rect(border, top, self.width - 2 * border, self.height - top - border)

    def buttons(self) -> dict[str, Rect]:
        """The system box and the caption's buttons, each inside its black lines."""
        if self.style == "none":
            return {}
        caption = self.caption
        names = ["restore" if self.maximised else "maximise"] * (self.style == "sizing")
        names += ["minimise"] * self.minimisable
        buttons = {
            name: Rect(caption.right - ROW - 19 * n, caption.y, ROW, ROW) for n, name in enumerate(names)
        }
        return {"system": Rect(caption.x, caption.y, ROW, ROW), **buttons}

    def bar(self) -> list[Rect]:
        """The place of each menu's title."""
        places, x = [], BORDERS[self.style]
        for title in self.titles:
            places.append(Rect(x, self.caption.bottom + 1, text_width(shown(title)) + 16, ROW))
            x = places[-1].right
        return places

    def edges_at(self, x: int, y: int) -> tuple[int, int]:
        """Which sides a drag from this pixel would move: -1, 0 or 1, across and down."""
        if self.style != "sizing" or Rect(0, 0, self.width, self.height).inset(4).contains(x, y):
            return 0, 0
        return (x >= self.width - 1 - _NOTCH) - (x <= _NOTCH), (y >= self.height - 1 - _NOTCH) - (y <= _NOTCH)

    def paint(self, canvas: Canvas) -> None:
        """Draws everything but the client area."""
        if self.style == "none":
            return
        canvas.fill(canvas.rect, WHITE)
        self._paint_border(canvas)
        self._paint_caption(canvas)
        inside = canvas.part(canvas.rect.inset(BORDERS[self.style]))
        for title, place in zip(self.titles, self.bar(), strict=True):
            paint_title(
                inside, place.moved(-BORDERS[self.style], -BORDERS[self.style]), title, selected=False
            )
        client = self.client
        for y in (self.caption.bottom, client.y - 1):
            canvas.line(self.caption.x, y, self.caption.right - 1, y, BLACK)

    def _paint_border(self, canvas: Canvas) -> None:
        band = NAVY if self.active else WHITE
        rings = {"sizing": (BLACK, SILVER, SILVER, BLACK), "dialog": (BLACK, band, band, band, band)}
        for margin, ink in enumerate(rings.get(self.style, (BLACK,))):
            canvas.rectangle(canvas.rect.inset(margin), outline=ink)
        if self.style == "sizing":
            for x in (_NOTCH, self.width - 1 - _NOTCH):
                for y in (0, self.height - 4):
                    canvas.line(x, y, x, y + 3, BLACK)
            for y in (_NOTCH, self.height - 1 - _NOTCH):
                for x in (0, self.width - 4):
                    canvas.line(x, y, x + 3, y, BLACK)

    def _paint_caption(self, canvas: Canvas) -> None:
        buttons = self.buttons()
        box = buttons.pop("system")
        canvas.fill(self.caption, NAVY if self.active else WHITE)
        canvas.fill(box, SILVER)
        canvas.picture(box.x + 2, box.y + 7, art.picture("system"))
        canvas.line(box.right, box.y, box.right, box.bottom, BLACK)
        canvas.label(box, "system menu")
        for name, (x, y, _, _) in buttons.items():
            canvas.picture(x - 1, y - 1, art.small_button(20, 20, name, self.pressed == name), _LABELS[name])
        room = self.caption.width - 19 * (1 + len(buttons))
        title = shortened(self.title, room - 4, "system")
        canvas.text(
            box.right + 1 + room // 2, box.y + 1, title, WHITE if self.active else BLACK, align="centre"
        )


def paint_title(canvas: Canvas, place: Rect, title: str, selected: bool) -> None:
    """Draws one title of a menu bar."""
    canvas.fill(place, NAVY if selected else WHITE)
    canvas._marked(place.moved(8, 1), title, WHITE if selected else BLACK, "system")
