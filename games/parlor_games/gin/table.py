"""The game's window: the green table with its message box, and the pace and sound of what happens there."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

import parlor_roms
from parlor_games.cards import Card, label, spelled
from parlor_games.gin import art, felt, words
from parlor_games.gin.places import BAR, Places, Point
from parlor_games.gin.scene import Scene, in_play
from parlor_games.gin.store import Store
from parlor_hal.windows import PC, Button, Canvas, Colour, Rect, wrap

_SLIDE_SECONDS = 0.22


class Key(NamedTuple):
    """A button of the message box."""

    id: str
    text: str
    row: int
    column: int = 0
    columns: int = 1


class Table:
    """Shows what it is given. Between games it has no scene."""

    def __init__(self, pc: PC, store: Store) -> None:
        self._pc, self._store = pc, store
        self.places = Places(pc.size[0])
        self.window = pc.open_window("Gin", self.places.size, background=Colour.GREEN, paint=self._paint)
        self.window.on_place = self._fetch_icon
        self.scene: Scene | None = None
        self.away = False  # the Crazy Clock is out
        self._cards = felt.Cards(extras=not pc.authentic)
        self._headline = self._message = ""
        self._keys: Sequence[Key] = ()
        pc.describe("hand", lambda: words.hand_aloud(self.scene or Scene()))
        pc.describe("table", self._aloud)

    @property
    def playing(self) -> Scene:
        """The hand in progress, as it stands."""
        game = self._store.game
        return in_play(game.view, game.groups, self._store.options.sort)

    @property
    def box_on_screen(self) -> Rect:
        """The message box in the screen's pixels. A dialog there leaves the cards in sight."""
        frame = self.window.rect
        return self.places.box.moved(frame.x + 1, frame.bottom - 1 - self.places.size[1])

    def show(self, scene: Scene | None, keys: Sequence[Key] = ()) -> None:
        """Lays out the cards, and the buttons of the message box. Without buttons nothing has the focus."""
        self.scene, self._keys = scene, keys
        self.refresh()

    def say(self, headline: str, message: str, aloud: bool = True) -> None:
        """Puts words in the message box, and tells the screen reader."""
        if aloud:
            self._pc.announce(spelled(message if headline == self._headline else f"{headline}. {message}"))
        self._headline, self._message = headline, message
        self.window.redraw()

    def refresh(self) -> None:
        """Shows the same again, after a change of options."""
        back, usable = self._store.options.back, bool(self._keys)
        cards = self._cards.controls(self.places, self.scene, back, usable) if self.scene else ()
        buttons = (Button(id, self.places.button(*place), text) for id, text, *place in self._keys)
        self.window.controls = [*buttons, *cards]

    def fit_screen(self) -> None:
        """Takes the size that goes with the screen's."""
        self.places = Places(self._pc.size[0])
        self.window.size = self.places.size
        self.window.centre()
        self.refresh()

    def sound(self, name: str) -> None:
        """Plays one of the game's sounds, if sound is on."""
        if self._store.options.sound and not self.away:
            self._pc.play(parlor_roms.data(f"gin/sounds/{name}.wav"))

    def hush(self) -> None:
        """Cuts off the sound that is playing."""
        self._pc.play(np.zeros(0, np.float32))

    async def slide(
        self, card: Card | None, start: Point, end: Point, seconds: float = _SLIDE_SECONDS
    ) -> None:
        """Moves a card across the table; None is one that is face down."""
        picture = art.picture_of(self._store.options.back if card is None else card)
        await self.window.slide(picture, start, end, seconds, felt.FACE_DOWN if card is None else label(card))

    async def attention(self) -> None:
        """Play stands still behind a menu or dialog, and while the table is out of sight."""
        while self._pc.modal or self.away or self.window.state == "minimised":
            await self._pc.frame()

    async def pause(self, share: float = 1) -> None:
        """Leaves a message up for the pause interval, or a share of it."""
        await self._pc.race(self._pc.sleep(self._store.options.pause * share), self.impatience())
        await self.attention()

    async def impatience(self) -> None:
        """Waits for a click or key that asks to get on. The original could not be hurried."""
        await self.window.action("click", "double", "activate", "key", "text")
        while self._pc.authentic:
            await self._pc.frame()

    def _fetch_icon(self) -> None:
        if self.window.state == "minimised":
            self.window.icon = art.icon()

    def _paint(self, canvas: Canvas) -> None:
        if self.scene:
            felt.paint(canvas, self.places, self.scene, self._store.names, self._store.options.back)
        else:
            felt.paint_welcome(canvas, self.places, self._store.options.back)
        self._paint_box(canvas)

    def _paint_box(self, canvas: Canvas) -> None:
        box, text = self.places.box, self.places.words
        canvas.rectangle(box, Colour.SILVER, Colour.BLACK)
        canvas.bevel(box.inset(1), depth=2)
        if not any(key.row < BAR for key in self._keys):
            text = text._replace(width=box.width - 24)
        canvas.text(text.x, text.y, self._headline, Colour.NAVY)
        barred = any(key.row == BAR for key in self._keys)
        body = Rect(text.x, text.y + 21, text.width, text.height - 21 - 16 * barred)
        fits = len(wrap(self._message, body.width, "sans-10")) * 16 <= body.height
        canvas.paragraph(body, self._message, font="sans-10" if fits else art.SMALL)
        if self.scene and not self._pc.authentic:
            self._paint_status(canvas.part(self.places.status))

    def _paint_status(self, canvas: Canvas) -> None:
        game = self._store.game
        canvas.bevel(canvas.rect, sunken=True)
        canvas.text(6, 2, f"Hand {len(game.results) + (not game.hand.state.over)}", font=art.SMALL)
        canvas.text(canvas.width // 2, 2, words.standing(game), font=art.SMALL, align="centre")
        canvas.text(canvas.width - 6, 2, self._store.level.title(), font=art.SMALL, align="right")

    def _aloud(self) -> str:
        table = f"{words.table_aloud(self.scene)} {words.standing(self._store.game)}. " if self.scene else ""
        return f"{table}{self._headline}. {spelled(self._message)}"
