"""Briscas between computer players, with no screen."""

from collections.abc import Sequence
from typing import Any

from parlor_games.gypsy.cards import code
from parlor_games.gypsy.players import LEVELS, move_of
from parlor_games.gypsy.rules import Move, State, apply, deal, shuffled
from parlor_games.gypsy.view import View, view_of
from parlor_games.matches import Played, Side, chance

__all__ = ["LEVELS", "play_deal"]


def play_deal(sides: Sequence[Side], seed: str, mirrored: bool) -> Played:
    """One game. A sits at 0, or at 1 when `mirrored`."""
    seated = sides[::-1] if mirrored else sides
    shuffler = chance(seed, "deal")
    state = deal(shuffler.randrange(2), shuffled(shuffler))
    seeds = [chance(seed, f"seat {seat}").getrandbits(64) for seat in (0, 1)]
    while not state.over:
        state = apply(state, _move(seated[state.turn], view_of(state, state.turn), seeds[state.turn]))
    return Played(_log(state, seated), state.points[mirrored] - state.points[not mirrored])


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
        "life": code(view.first_life),
        "face_up": None if view.life is None else code(view.life),
        "lead": None if view.lead is None else code(view.lead),
        "stock_left": view.stock,
        "points": list(view.points),
    }


def _log(state: State, seated: Sequence[Side]) -> dict[str, Any]:
    pack = [code(card) for card in state.pack]
    return {
        "players": [side.name for side in seated],
        "dealer": state.dealer,
        "hands": [pack[:3], pack[3:6]],
        "life": pack[6],
        "stock": pack[7:],
        "moves": [[seat, str(move)] for seat, move in state.moves],
        "score": list(state.points),
    }
