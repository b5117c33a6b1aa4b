"""Solitaire without a screen: one player, one pass, for money."""

from collections.abc import Sequence
from typing import Any

from parlor_games.cards import code
from parlor_games.matches import Played, Side, chance
from parlor_games.solitaire import deals, rules
from parlor_games.solitaire.players import LEVELS, choose
from parlor_games.solitaire.rules import STOP, Move, Table
from parlor_games.solitaire.view import COLUMNS, View

__all__ = ["LEVELS", "log_entry", "play_deal"]

_MOST_IDLE_MOVES = 200


def play_deal(sides: Sequence[Side], seed: str, mirrored: bool = False) -> Played:
    """One deal. The pass is ended for a player who only shifts cards from column to column."""
    (side,) = sides
    start = table = rules.deal(chance(seed, "deal").randrange(len(deals.NUMBERS)))
    seeds = chance(seed, "seat 0")
    moves: list[Move] = []
    idle = 0
    while not table.view.over:
        view = table.view
        if idle == _MOST_IDLE_MOVES:
            move = STOP
        elif side.outside:
            move = Move.parse(side.ask(_outside_view(view, moves), list(map(str, rules.legal_moves(view)))))
        else:
            move = choose(side.name, view, seeds.getrandbits(32)).move
        table = rules.apply(table, move)
        moves.append(move)
        shifted = move.source in COLUMNS and move.target in COLUMNS and table.view.face_down == view.face_down
        idle = idle + 1 if shifted else 0
    return Played(log_entry(start, moves), table.view.money)


def log_entry(start: Table, moves: Sequence[Move]) -> dict[str, Any]:
    """A deal and its play, as the log has them."""
    columns = (under + run for under, run in zip(start.hidden, start.view.runs, strict=True))
    return {
        "columns": [list(map(code, column)) for column in columns],
        "deck": list(map(code, start.deck)),
        "moves": _by_seat(moves),
        "money": rules.replay(start, moves).view.money,
    }


def _outside_view(view: View, moves: Sequence[Move]) -> dict[str, Any]:
    columns = zip(view.face_down, view.runs, strict=True)
    return {
        "seat": 0,
        "columns": [[*[None] * under, *map(code, run)] for under, run in columns],
        "discard": list(map(code, view.discard)),
        "aces": list(map(code, view.on_aces)),
        "hand": None if view.hand is None else code(view.hand),
        "in_deck": view.in_deck,
        "moves": _by_seat(moves),
    }


def _by_seat(moves: Sequence[Move]) -> list[list[int | str]]:
    return [[0, str(move)] for move in moves]
