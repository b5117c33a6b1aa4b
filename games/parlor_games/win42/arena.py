"""Win42 without a screen, under the default rules. Side A sits at 0 and 2, and side B at 1 and 3."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import msgspec

from parlor_games.matches import Played, Side, chance
from parlor_games.win42 import rules
from parlor_games.win42.players import LEVELS, choose
from parlor_games.win42.table import Options, game_winner
from parlor_games.win42.view import View, view_of

__all__ = ["LEVELS", "play_deal", "play_game"]


def play_deal(sides: Sequence[Side], seed: str, mirrored: bool) -> Played:
    """One hand. Mirrored, the hands and the shuffler move one seat to the left."""
    return _played(sides, _play(sides, seed, _first_shuffler(seed), mirrored))


def play_game(sides: Sequence[Side], seed: str, mirrored: bool) -> tuple[list[Played], bool]:
    """The hands of a game to seven marks, and whether A won it."""
    hands, totals = [], [0, 0]
    for number in count():
        hand = _play(sides, f"{seed}/{number}", _first_shuffler(seed) + number, mirrored)
        hands.append(_played(sides, hand))
        totals = [total + marks for total, marks in zip(totals, hands[-1].log["score"], strict=True)]
        if (winner := game_winner(totals, hand)) is not None:
            break
    return hands, winner == 0


def _first_shuffler(seed: str) -> int:
    return chance(seed, "shuffler").randrange(4)


def _play(sides: Sequence[Side], seed: str, shuffler: int, mirrored: bool) -> rules.Hand:
    deal = rules.shuffle(chance(seed, "deal"))
    hand = rules.start(Options(), (shuffler + mirrored) % 4, [deal[seat - mirrored] for seat in range(4)])
    seeds = [chance(seed, f"seat {seat}").getrandbits(64) for seat in range(4)]
    while hand.turn is not None:
        side, view = sides[hand.turn % 2], view_of(hand, hand.turn)
        move = (
            side.ask(_plain(view), view.legal)
            if side.outside
            else choose(side.name, view, seeds[view.seat]).move
        )
        hand = rules.apply(hand, move)
    return hand


def _plain(view: View) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(view))
    return fields | {"dealer": view.shuffler}


def _played(sides: Sequence[Side], hand: rules.Hand) -> Played:
    assert hand.result is not None
    ours, theirs = hand.result.marks
    log = {
        "players": [sides[seat % 2].name for seat in range(4)],
        "dealer": hand.shuffler,
        "hands": [[str(domino) for domino in held] for held in hand.deal],
        "moves": [list(move) for move in hand.moves],
        "score": [ours, theirs],
    }
    return Played(log, ours - theirs)
