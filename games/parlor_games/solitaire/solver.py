"""Whether a position can be won in the present pass, by a player who could see every card.

The search takes the most promising position first, and never looks at one twice. It answers `unwinnable`
only when none is left.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Literal, NamedTuple, TypeAlias

from parlor_games.solitaire.easy_game import EasyGame
from parlor_games.solitaire.positions import TALON, OpenDeal, Position, Step
from parlor_games.solitaire.rules import DRAW, Move, Table
from parlor_games.solitaire.view import ACES, COLUMNS, DISCARD, HAND

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]
_Trail: TypeAlias = "tuple[_Trail, Step] | None"

_TARGETS = (*COLUMNS, ACES)
_DISCARD = Move(HAND, DISCARD)


class Solution(NamedTuple):
    """The verdict, and the moves that win if there are any."""

    verdict: Verdict
    moves: tuple[Move, ...] = ()


class _Lead(NamedTuple):
    """A position still to be looked at."""

    cost: int
    age: int
    position: Position
    trail: _Trail
    guess: int


def solve(table: Table, budget: int | None = None, should_stop: Callable[[], bool] | None = None) -> Solution:
    """Searches until it knows, has played `budget` easy games (some 15,000 a second), or is told to stop."""
    deal, ages = OpenDeal(table), count(0, -1)
    leads = {deal.start.drawn: [_Lead(0, 0, deal.start, None, 0)]}
    fewest_drawn: dict[object, int] = {}
    work = 0
    for _, _, position, trail, guess in _in_turn(leads):
        if not position.hidden:
            return Solution("winnable", _moves(table, deal.start.drawn, trail))
        if (budget is not None and work >= budget) or (should_stop and should_stop()):
            return Solution("unknown")
        easy = EasyGame(deal, position)
        way_out = easy.way_out(guess)
        work += easy.games
        if way_out is None:
            continue
        for step in deal.steps(position):
            runs, hidden, up, talon, drawn = after = deal.after(position, step)
            # The order of the columns does not matter, and more cards drawn to the same end is no better.
            key = frozenset(runs), hidden, up
            if drawn < fewest_drawn.get(key, drawn + 1):
                fewest_drawn[key] = drawn
                cost = 2 * (hidden | talon).bit_count() - up.bit_count()
                heappush(leads.setdefault(drawn, []), _Lead(cost, next(ages), after, (trail, step), way_out))
    return Solution("unwinnable")


def _in_turn(leads: dict[int, list[_Lead]]) -> Iterator[_Lead]:
    """By turns, the best lead of all and the best at the next depth of the deck.

    The first alone would leave an early mistake until last.
    """
    while any(leads.values()):
        for heap in reversed(list(leads.values())):
            if heap:
                yield heappop(heap)
                if best := min(filter(None, leads.values()), default=None):
                    yield heappop(best)


def _moves(table: Table, drawn: int, trail: _Trail) -> tuple[Move, ...]:
    """The steps as a player makes them: a drawn card is played from the hand, not by way of the discards."""
    moves = [_DISCARD] * (table.view.hand is not None)
    for source, target, number in reversed(list(_backwards(trail))):
        if source != TALON:
            moves.append(Move(COLUMNS[source], _TARGETS[target], number))
            continue
        moves += [DRAW, _DISCARD] * (number + 1 - drawn)
        drawn = max(drawn, number + 1)
        if moves[-1:] == [_DISCARD]:
            moves[-1] = Move(HAND, _TARGETS[target])
        else:
            moves.append(Move(DISCARD, _TARGETS[target]))
    return tuple(moves)


def _backwards(trail: _Trail) -> Iterator[Step]:
    while trail:
        trail, step = trail
        yield step
