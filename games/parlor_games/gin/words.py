"""The game in sentences, for the message box and for the screen reader."""

from collections.abc import Iterable, Sequence

from parlor_games.cards import Card, name
from parlor_games.gin.record import COMPUTER, PLAYER, Game
from parlor_games.gin.rules import KNOCK_LIMIT, STOCK, TAKE, WALL, State
from parlor_games.gin.scene import Scene
from parlor_games.gin.scoring import Final, Result, totals
from parlor_games.gin.view import View


def listed(cards: Iterable[Card]) -> str:
    """Some cards by name."""
    return ", ".join(map(name, cards)) or "none"


def counted(number: int, thing: str) -> str:
    """`1 point`, `2 points`."""
    return f"{number} {thing}{'' if abs(number) == 1 else 's'}"


def prompt(view: View, selected: Card | None, helpful: bool) -> str:
    """What the player can do now. A `helpful` prompt also tells of counts and the end of the stock."""
    if view.phase == "draw":
        return f"{_last_turn(view)} Draw from the stock, or take the discard.{_stock_warning(view) * helpful}"
    if selected is not None:
        return _with_selected(selected, view.counts[selected], helpful)
    lowest = min(view.counts.values())
    if lowest == 0:
        return f"{_last_draw(view)} You have gin! Select the card that you do not need."
    chance = f" You can knock with {lowest}." if helpful and lowest <= KNOCK_LIMIT else ""
    return f"{_last_draw(view)} Select a card to discard.{chance}"


def _last_turn(view: View) -> str:
    thrown = f"the {name(view.discards[-1])}"
    if len(view.moves) > 1 and view.moves[-2][1] == TAKE:
        return f"Computer took the {name(view.memory(COMPUTER).took[-1])} and threw {thrown}."
    return f"Computer threw the {name(view.discards[-1])}."


def _last_draw(view: View) -> str:
    if not view.moves:
        return "You have eleven cards, so you do not draw."
    return f"You {'drew' if view.taken is None else 'took'} the {name(view.hand[-1])}."


def _stock_warning(view: View) -> str:
    return " One more draw ends the hand." if view.stock == WALL + 1 else ""


def _with_selected(card: Card, count: int, helpful: bool) -> str:
    if count == 0:
        return f"Without the {name(card)} you have gin! Press GIN."
    choice = "DISCARD or KNOCK" if count <= KNOCK_LIMIT else "DISCARD"
    news = (
        f"Without the {name(card)}, your best count is {count}."
        if helpful
        else f"You chose the {name(card)}."
    )
    return f"{news} Press {choice}, or choose again."


def computer_drew(view: View) -> str:
    """Where the computer's eleventh card has just come from."""
    return (
        "Computer draws from the stock." if view.taken is None else f"Computer takes the {name(view.taken)}."
    )


def ending(result: Result, names: Sequence[str]) -> str:
    """How a hand ended."""
    if result.knocker is None:
        return "Only two cards are left in the stock, and nobody has knocked."
    if result.kind == "gin":
        return f"{names[result.knocker]} knocked with gin!"
    return f"{names[result.knocker]} knocked with {result.counts[result.knocker]}."


def award(result: Result, names: Sequence[str]) -> str:
    """Who scores what for a hand."""
    if result.winner is None:
        return "Nobody scores."
    return f"{names[result.winner]} scores {counted(result.points, 'point')}."


def layoffs(view: View) -> str:
    """Which cards were laid off, or nothing."""
    for seat, who in ((PLAYER, "You lay"), (COMPUTER, "Computer lays")):
        if cards := [card for card, _ in view.layouts[seat].layoffs]:
            return f"{who} off the {listed(cards)}."
    return ""


def verdict(end: Final, names: Sequence[str]) -> str:
    """Who won a game, and by how much."""
    if end.margin < 0:
        return f"{names[end.winner]} wins the game, but is {counted(-end.margin, 'point')} behind."
    how = ", in a shutout!" if end.shutout else "."
    return f"{names[end.winner]} wins by {counted(end.margin, 'point')}{how}"


def standing(game: Game) -> str:
    """The score of the game."""
    mine, theirs = totals(game.results)
    return f"You {mine}, Computer {theirs}"


def hand_aloud(scene: Scene) -> str:
    """The player's cards."""
    if not scene.hand and not scene.groups:
        return "You have no cards."
    groups = [f"Group {number}: {listed(meld)}." for number, meld in enumerate(scene.groups, 1)]
    count = "" if scene.counts[PLAYER] is None else f" Count {scene.counts[PLAYER]}."
    return " ".join([*groups, f"In your hand: {listed(scene.hand)}.{count}"])


def table_aloud(scene: Scene) -> str:
    """The piles and the computer's cards."""
    if scene.shown:
        return f"Computer shows {'; '.join(map(listed, scene.shown))}."
    if scene.stock is None:
        return ""
    top = f"The top discard is the {name(scene.discards[-1])}" if scene.discards else "There is no discard"
    return f"{top}. The stock has {scene.stock} cards, and Computer has {scene.hidden}."


def play_by_play(state: State, dealt: State, names: Sequence[str]) -> list[str]:
    """A line for each turn of a finished hand, with the cards that were drawn face down."""
    lines: list[str] = []
    stock, drew, top = iter(dealt.stock), "", 0
    for seat, move in state.moves:
        if move.card is None:
            drew = f"drew the {name(next(stock))} and " if move == STOCK else f"took the {name(top)} and "
        else:
            top, verb = move.card, "knocked on" if move.action == "knock" else "threw"
            lines.append(f"{len(lines) + 1}. {names[seat]} {drew}{verb} the {name(top)}.")
    return lines
