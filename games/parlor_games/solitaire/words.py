"""Money, time, places and moves in words, for the screen and for the screen reader."""

import re

from parlor_games.cards import SUIT_NAMES, card_of, label, name, spelled
from parlor_games.solitaire.cursor import BUTTON, Layout, Spot
from parlor_games.solitaire.rules import DRAW, STOP, Move
from parlor_games.solitaire.view import ACES, COLUMNS, DECK, DISCARD, Pile, View

_KEYS = {"OPTION": "F2", "SELECT": "F3", "START": "F4"}


def dollars(money: int) -> str:
    """`$23` or `-$52`."""
    return f"{'-' * (money < 0)}${abs(money)}"


def clock(seconds: float) -> str:
    """Minutes and seconds: `8:20`."""
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def spoken(text: str) -> str:
    """Words from the screen as they are said, with `Q♠` as `queen of spades`, and console keys explained."""
    text = re.sub("(OPTION|SELECT|START)=", lambda found: f"{found[1]}, {_KEYS[found[1]]}: ", spelled(text))
    text = re.sub(r"(-?)\$(\d+)", lambda found: f"{'minus ' * len(found[1])}{found[2]} dollars", text)
    return " ".join(text.replace("=", ": ").split()).lower()


def run(cards: Pile) -> str:
    """`9♠`, or `9♠ to 6♥`."""
    return " to ".join(map(label, dict.fromkeys((cards[0], cards[-1]))))


def _destination(place: str) -> str:
    return {ACES: "the aces", DISCARD: "the discard pile"}.get(place, f"column {place}")


def advice(view: View, move: Move) -> str:
    """A move as an instruction."""
    if move in (DRAW, STOP):
        return "draw a card" if move == DRAW else "end the pass"
    card = label(view.pile(move.source)[-move.cards])
    if move.target == DISCARD:
        return f"discard the {card}"
    if move.target == ACES:
        return f"put the {card} on the aces"
    # Columns are named by their cards here, since the numbers at their heads mean something else.
    end = view.pile(move.target)[-1:]
    return f"put the {card}{' run' * (move.cards > 1)} {f'on the {run(end)}' if end else 'in the space'}"


def outcome(before: View, move: Move, after: View) -> str:
    """What a move did, to be said."""
    if move == DRAW:
        return f"Drew the {run(after.pile(move.target))}."
    news = f"{run(before.pile(move.source)[-move.cards :])} on {_destination(move.target)}."
    if move.source in COLUMNS and move.cards == len(before.pile(move.source)):
        turned = after.pile(move.source)
        news += f" Column {move.source} " + (f"turns up the {run(turned)}." if turned else "is empty.")
    elif move.source == DISCARD:
        news += f" {_discard(after)}."
    return news


def focus(layout: Layout, spot: Spot) -> str:
    """What the cursor is on."""
    view = layout.view
    if spot.place == BUTTON:
        return f"{spoken(layout.buttons[spot.number].words)}, button"
    if spot.place == ACES:
        return _ace_place(view, spot.number)
    if spot.place in (DECK, DISCARD):
        way_out = "" if view.in_deck or layout.holding else ". When no plays are left, F4 shows the score"
        return _deck(view) + way_out if spot.place == DECK else _discard(view)
    cards = view.pile(spot.place)
    if not cards:
        return _column(view, spot.place)
    if layout.holding or spot.number == len(cards) - 1:
        return f"Column {spot.place}, {name(cards[-1])}, last card"
    return (
        f"Column {spot.place}, {name(cards[spot.number])}, {'inside' if spot.number else 'head of'} the run"
    )


def table(view: View) -> str:
    """Everything on the table."""
    columns = [_column(view, place) for place in COLUMNS]
    return ". ".join([*columns, *(_ace_place(view, suit) for suit in range(4)), _deck(view), _discard(view)])


def _column(view: View, place: str) -> str:
    cards, under = view.pile(place), view.face_down[COLUMNS.index(place)]
    parts = [spoken(run(cards)) if cards else "", f"{under} face down" if under else ""]
    return f"Column {place}, {', '.join(filter(None, parts)) or 'empty'}"


def _ace_place(view: View, suit: int) -> str:
    height = view.aces[suit]
    return f"Ace place for {SUIT_NAMES[suit]}, {name(card_of(height, suit)) if height else 'empty'}"


def _deck(view: View) -> str:
    return f"Deck, {view.in_deck} left" if view.in_deck else "Deck, empty"


def _discard(view: View) -> str:
    return f"Discard pile, {name(view.discard[-1]) if view.discard else 'empty'}"
