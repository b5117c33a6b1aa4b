"""The whole deal of a finished hand, for checking that nobody peeked."""

from collections.abc import Sequence
from functools import partial

from parlor_games.cards import Card, label
from parlor_games.gin import art, rules, words
from parlor_games.gin.art import BOLD, SMALL
from parlor_games.gin.record import SEATS, Hand
from parlor_games.gin.rules import STOCK, State
from parlor_games.gin.scene import in_order
from parlor_hal.windows import PC, Button, Canvas, Colour, Dialog, Image, Label, Rect, TextArea, shortened

_STEP = 17


async def show_whole_deal(pc: PC, hand: Hand, names: Sequence[str]) -> None:
    """Shows both hands as they were dealt, the stock in its order, and every turn."""
    state = hand.state
    dealt = rules.deal(state.dealer, state.pack)
    assert state.result
    story = [
        *words.play_by_play(state, dealt, names),
        f"{words.ending(state.result, names)} {words.award(state.result, names)}",
        "",
        *(f"{names[seat]} was dealt: {words.listed(in_order(dealt.hands[seat], 'rank'))}." for seat in SEATS),
        f"Left in the stock: {words.listed(state.stock)}.",
    ]
    controls = [
        Image(Rect(8, 8, 600, 262), draw=partial(_draw_cards, state=state, dealt=dealt, names=names)),
        Label("&Play:", Rect(8, 280, 34, 13)),
        TextArea("play", Rect(44, 278, 474, 124), "\n".join(story), font=SMALL),
        Button("okay", Rect(528, 377, 80, 25), "OKAY", default=True),
    ]
    await pc.dialog(Dialog("The Whole Deal", (616, 410), controls, help="extras"))


def _draw_cards(canvas: Canvas, state: State, dealt: State, names: Sequence[str]) -> None:
    canvas.rectangle(canvas.rect, Colour.GREEN, Colour.BLACK)
    for seat in SEATS:
        caption = f"Dealt to {shortened(names[seat], 150, BOLD)}{' (dealer)' * (seat == state.dealer)}"
        _draw_row(canvas, 9 + 341 * seat, 6, caption, in_order(dealt.hands[seat], "rank"))
    caption = "The stock, top card first (Y: you drew it, C: Computer drew it)"
    _draw_row(canvas, 9, 127, caption, dealt.stock)
    for index, seat in enumerate(seat for seat, move in state.moves if move == STOCK):
        ink = (Colour.YELLOW, Colour.WHITE)[seat]
        canvas.text(17 + index * _STEP, 243, "YC"[seat], ink, BOLD, "centre")


def _draw_row(canvas: Canvas, x: int, y: int, caption: str, cards: Sequence[Card]) -> None:
    canvas.text(x, y, caption, Colour.WHITE, BOLD)
    for index, card in enumerate(cards):
        canvas.picture(x + index * _STEP, y + 17, art.face(card), label(card))
