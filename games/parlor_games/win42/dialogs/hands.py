"""Replay a hand, and Rotate table."""

from parlor_games.win42 import game as games
from parlor_games.win42.app import App
from parlor_games.win42.dialogs.parts import buttons, chosen, radios
from parlor_games.win42.game import Record
from parlor_games.win42.names import Names
from parlor_games.win42.screens import words
from parlor_hal.windows import CheckBox, Control, Dialog, Label, ListBox, Rect, plain


def _summary(past: Record, names: Names) -> str:
    hand = past.hand
    shuffled = f"{names[hand.shuffler]} shuffled"
    if hand.bidder is None:
        return f"{shuffled}; all passed"
    result = "made" if hand.made else "set"
    return f"{shuffled}; {names[hand.bidder]} bid {hand.bid}, {words.trump(hand)}: {result}"


async def replay(app: App) -> None:
    """Deals one of the last ten hands again."""
    game, size = app.sitting.game, (440, 226)
    pasts = game.history[::-1]
    lines = [f"{number}. {_summary(past, game.names)}" for number, past in enumerate(pasts, 1)]
    controls: list[Control] = [
        Label("The last &hands, newest first:", Rect(10, 8, 300, 13)),
        ListBox("hand", Rect(10, 24, 420, 138), lines),
        CheckBox("bids", Rect(10, 169, 300, 16), "Use the same &bids"),
        *buttons(size, ("ok", "&Replay"), ("cancel", "Cancel"), ("help", "Help")),
    ]
    if answer := await app.pc.dialog(Dialog("Replay a Hand", size, controls, "hand-menu")):
        app.sitting.change(games.replay(app.sitting.game, pasts[answer["hand"]], answer["bids"]))


async def rotate(app: App) -> None:
    """Gives the player another seat's dominoes."""
    names, size = app.sitting.game.names, (290, 124)
    where = {1: "on your left", 2: "your partner", 3: "on your right"}
    texts = {str(seat): f"{plain(names[seat])}, {place}" for seat, place in where.items()}
    controls = radios("Play the hand of", "seat", 10, 8, 270, texts) + buttons(size)
    if answer := await app.pc.dialog(Dialog("Rotate Table", size, controls, "hand-menu"), {"seat": "seat 1"}):
        app.sitting.change(games.rotate(app.sitting.game, int(chosen(answer["seat"]))))
