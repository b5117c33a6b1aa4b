"""Money, time, places and moves in words, for the screen and for the screen reader."""

import re

from parlor_games.cards import RANK_NAMES, RANK_SIGNS, SUIT_NAMES, SUIT_SIGNS, card_of, label, name
from parlor_games.solitaire.cursor import BUTTON, Layout, Spot
from parlor_games.solitaire.rules import DRAW, STOP, Move
from parlor_games.solitaire.view import ACES, COLUMNS, DECK, DISCARD, Pile, View


def dollars(money: int) -> str:
    """`$23` or `-$52`."""
    return f"{'-' * (money < 0)}${abs(money)}"


def clock(seconds: float) -> str:
    """Minutes and seconds: `8:20`."""
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def spoken(text: str) -> str:
    """Words from the screen as they are said, with `Q♠` as `queen of spades`."""

    def card(found: re.Match[str]) -> str:
        return f"{RANK_NAMES[RANK_SIGNS.index(found[1])]} of {SUIT_NAMES[SUIT_SIGNS.index(found[2])]}"

    text = re.sub(f"(10|[2-9AJQK])([{SUIT_SIGNS}])", card, text)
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
        return _deck(view) if spot.place == DECK else _discard(view)
    cards = view.pile(spot.place)
    if not cards:
        return f"Column {spot.place}, empty"
    if layout.holding or spot.number == len(cards) - 1:
        return f"Column {spot.place}, {name(cards[-1])}, last card"
    return (
        f"Column {spot.place}, {name(cards[spot.number])}, {'inside' if spot.number else 'head of'} the run"
    )


def table(view: View) -> str:
    """Everything on the table."""
    columns = [
        f"Column {place}, {spoken(run(cards)) if cards else 'empty'}" + f", {under} face down" * bool(under)
        for place, cards, under in zip(COLUMNS, view.runs, view.face_down, strict=True)
    ]
    return ". ".join([*columns, *(_ace_place(view, suit) for suit in range(4)), _deck(view), _discard(view)])


def _ace_place(view: View, suit: int) -> str:
    height = view.aces[suit]
    return f"Ace place for {SUIT_NAMES[suit]}, {name(card_of(height, suit)) if height else 'empty'}"


def _deck(view: View) -> str:
    return f"Deck, {view.in_deck} left" if view.in_deck else "Deck, empty"


def _discard(view: View) -> str:
    return f"Discard pile, {name(view.discard[-1]) if view.discard else 'empty'}"
