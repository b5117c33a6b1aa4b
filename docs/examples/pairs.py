"""Pairs, for the PC. Turn up two cards at a time, and match all eight pairs in as few turns as you can."""

import numpy as np

from parlor_hal import Format
from parlor_hal.windows import PC, Bitmap, Canvas, Colour, Hotspot, Item, Label, Menu, Rect, Window

BEST = Format("pairs-best", int)
SUITS = {"spades": "♠", "hearts": "♥", "clubs": "♣", "diamonds": "♦"}
FACES = [f"{rank} of {suit}" for rank in ("ace", "king") for suit in SUITS]
CHIME = (np.sin(np.arange(9000) * 0.15) * np.linspace(0.3, 0, 9000)).astype(np.float32)


def picture(face: str | None) -> Bitmap:
    card = Canvas(64, 72)
    card.rounded(card.rect, 5, Colour.WHITE, Colour.BLACK)
    if face is None:
        card.fill(card.rect.inset(5), (0, 64, 192))
    else:
        suit = SUITS[face.split()[-1]]
        ink = Colour.RED if suit in "♥♦" else Colour.BLACK
        card.text(32, 20, face[0].upper() + suit, ink, align="centre", scale=2)
    return card.pixels


PICTURES = {face: picture(face) for face in [*FACES, None]}


def lay_out(table: Window, cards: list[str], up: list[int], turns: int) -> None:
    spots = []
    for place, card in enumerate(cards):
        row, column = divmod(place, 4)
        face = card if place in up else None
        label = face or f"card {place + 1}"
        spots.append(
            Hotspot(str(place), Rect(12 + 72 * column, 12 + 80 * row, 64, 72), label, PICTURES[face])
        )
    table.controls = [*spots, Label(f"Turns: {turns}", Rect(12, 332, 280, 16), ink=Colour.WHITE)]


async def game(pc: PC, table: Window) -> int:
    cards = pc.chance("deal").sample(FACES * 2, 16)
    up: list[int] = []
    turns = 0
    while len(up) < len(cards):
        lay_out(table, cards, up, turns)
        place = int((await table.action("click", "activate")).id or -1)
        if place < 0 or place in up:
            continue
        up.append(place)
        if len(up) % 2 == 0:
            turns += 1
            lay_out(table, cards, up, turns)
            if cards[up[-2]] == cards[place]:
                pc.play(CHIME)
                pc.announce("A pair.")
            else:
                await pc.sleep(0.8)
                del up[-2:]
    return turns


async def play(pc: PC, table: Window) -> str:
    turns = await game(pc, table)
    best = pc.disk.shared(BEST).update(lambda stored: min(stored or turns, turns))
    news = f"You took {turns} turns, and your best is {best}. Play again?"
    return "new" if await pc.message(news, "Pairs", ("&Yes", "&No"), "question") == "Yes" else "exit"


async def main(pc: PC) -> None:
    menu = Menu("&Game", [Item("&New", "new", "F2"), None, Item("E&xit", "exit")])
    table = pc.open_window("Pairs", (304, 354), menu=[menu], background=Colour.GREEN)
    while await pc.race(play(pc, table), pc.command()) != "exit":
        pass
