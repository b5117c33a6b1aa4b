"""The box in the middle of the Table, which asks for a bid or a trump, or tells how a hand ended.

It is made of the Table's own controls, so the dominoes round it stay within reach.
"""

from functools import partial

from parlor_games.win42.screens import words
from parlor_games.win42.snapshot import Snapshot
from parlor_games.win42.view import View
from parlor_hal.windows import Button, Canvas, Colour, Combo, Control, Image, Label, Rect

ANSWER = "answer"
GO_ON = "go on"


def _box(rect: Rect, heading: str, text: str) -> Image:
    return Image(rect, draw=partial(_paint_box, heading=heading, text=text))


def _paint_box(canvas: Canvas, heading: str, text: str) -> None:
    canvas.rectangle(canvas.rect, Colour.SILVER, Colour.BLACK)
    canvas.bevel(canvas.rect.inset(1), depth=2)
    banner = Rect(6, 6, canvas.width - 12, 20)
    canvas.fill(banner, Colour.NAVY)
    canvas.bevel(banner, sunken=True)
    canvas.text(canvas.width // 2, 8, heading, Colour.WHITE, "system", "centre")
    canvas.paragraph(Rect(10, 31, canvas.width - 20, 66), text, Colour.BLACK, "sans-8", "centre")


def _buttons(rect: Rect, width: int, texts: dict[str, str]) -> list[Control]:
    """A centred row along the bottom. The first is the default."""
    left = rect.centre[0] - (len(texts) * (width + 8) - 8) // 2
    return [
        Button(id, Rect(left + place * (width + 8), rect.bottom - 32, width, 23), text, default=place == 0)
        for place, (id, text) in enumerate(texts.items())
    ]


def answer_rect(rect: Rect) -> Rect:
    """Where the box for the bid or trump goes."""
    return Rect(rect.x + 86, rect.y + 66, 110, 21)


def question(snapshot: Snapshot, view: View, rect: Rect, answer: Combo, odds: bool) -> list[Control]:
    """The controls that ask for a bid or a call, round the box that takes the answer."""
    what = "bid" if view.phase == "bid" else "trump"
    whose = "Your" if view.seat == snapshot.seat else f"{snapshot.names[view.seat]}'s"
    buttons = {"ok": "OK"} | ({"pass": "Pass"} if "pass" in view.legal else {})
    return [
        _box(rect, f"{whose} {what}", words.bidding(snapshot, view)),
        Label(f"{what.title()}:", Rect(rect.x + 20, rect.y + 70, 60, 13), "right"),
        answer,
        *_buttons(rect, 70, buttons | ({"odds": "Odds..."} if odds else {})),
    ]


def begin(rect: Rect) -> list[Control]:
    """The host's button that starts a dealt hand."""
    x, y = rect.centre
    return [Button(GO_ON, Rect(x - 60, y - 14, 120, 28), "Begin bidding", default=True)]


def result(snapshot: Snapshot, view: View, rect: Rect, hosting: bool, review: bool) -> list[Control]:
    """The end of a hand or game."""
    following = (
        "Back to the game" if snapshot.replay else "Deal new hand" if snapshot.winner is None else "New game"
    )
    buttons = ({GO_ON: following} if hosting else {}) | ({"review": "Review..."} if review else {})
    return [
        _box(rect, words.verdict(snapshot, view), words.outcome(snapshot, view)),
        *_buttons(rect, 120, buttons),
    ]
