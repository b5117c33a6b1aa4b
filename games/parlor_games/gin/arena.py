"""Gin between computer players, with no screen."""

from collections.abc import Sequence
from typing import Any

from parlor_games.cards import code
from parlor_games.gin import scoring
from parlor_games.gin.players import LEVELS, move_of
from parlor_games.gin.rules import Move, State, apply, cut, deal, shuffled
from parlor_games.gin.view import View, view_of
from parlor_games.matches import IllegalMove, Played, Side, chance

__all__ = ["LEVELS", "play_deal", "play_game"]

# The rules let two players pass discards to and fro, or draw every hand, for ever.
MOST_MOVES = 1000
MOST_HANDS = 2000


def play_deal(sides: Sequence[Side], seed: str, mirrored: bool) -> Played:
    """The first hand of a game. A sits at 0, or at 1 when `mirrored`."""
    dealer, _ = cut(chance(seed, "cut"))
    return _play(sides, seed, mirrored, dealer, (0, 0))[0]


def play_game(sides: Sequence[Side], seed: str, mirrored: bool) -> tuple[list[Played], bool]:
    """A game to 100: its hands, and whether A won."""
    dealer, _ = cut(chance(seed, "cut"))
    hands: list[Played] = []
    results: list[scoring.Result] = []
    totals = (0, 0)
    while max(totals) < scoring.GAME:
        if len(hands) == MOST_HANDS:
            raise IllegalMove(f"nobody reached {scoring.GAME} in {MOST_HANDS} hands: one player must knock")
        played, result = _play(sides, f"{seed}/{len(hands)}", mirrored, dealer, totals)
        hands.append(played)
        results.append(result)
        dealer, totals = scoring.next_dealer(dealer, result), scoring.totals(results)
    return hands, totals[mirrored] >= scoring.GAME


def _play(
    sides: Sequence[Side], seed: str, mirrored: bool, dealer: int, totals: tuple[int, int]
) -> tuple[Played, scoring.Result]:
    seated = sides[::-1] if mirrored else sides
    pack = shuffled(chance(seed, "deal"))
    # Each seat's ten cards stay with the seat whoever deals, so that a mirrored game mirrors every hand.
    if not dealer:
        pack = (*pack[11:21], pack[10], *pack[:10], *pack[21:])
    first = state = deal(dealer, pack, totals)
    seeds = [chance(seed, f"seat {seat}").getrandbits(64) for seat in (0, 1)]
    while state.result is None:
        if len(state.moves) == MOST_MOVES:
            raise IllegalMove(f"the hand has run to {MOST_MOVES} moves: one player must draw from the stock")
        state = apply(state, _move(seated[state.turn], view_of(state, state.turn), seeds[state.turn]))
    score = state.result.score
    log = {"players": [side.name for side in seated], **_log(first, state), "score": list(score)}
    return Played(log, score[mirrored] - score[not mirrored]), state.result


def _move(side: Side, view: View, seed: int) -> Move:
    if side.outside is None:
        return move_of(side.name, view, seed)
    return Move.parse(side.ask(_plain(view), [str(move) for move in view.legal]))


def _plain(view: View) -> dict[str, Any]:
    return {
        "seat": view.seat,
        "dealer": view.dealer,
        "hand": [code(card) for card in view.hand],
        "moves": [[seat, str(move)] for seat, move in view.moves],
        "totals": list(view.totals),
        "discards": [code(card) for card in view.discards],
        "stock_left": view.stock,
    }


def _log(first: State, last: State) -> dict[str, Any]:
    return {
        "dealer": first.dealer,
        "hands": [[code(card) for card in hand] for hand in first.hands],
        "stock": [code(card) for card in first.stock],
        "moves": [[seat, str(move)] for seat, move in last.moves],
    }
