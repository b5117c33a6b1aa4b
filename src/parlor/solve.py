"""`parlor solve`: whether a Solitaire deal can be won, and how."""

import json
import time

from parlor_games.solitaire import rules, words
from parlor_games.solitaire.arena import log_entry
from parlor_games.solitaire.solver import solve
from parlor_games.solitaire.view import DISCARD, HAND


def run(deal: int, seconds: float) -> int:
    """Prints the verdict, the plays of a win, and a last line of JSON. Returns the exit status."""
    deadline = time.monotonic() + seconds
    start = table = rules.deal(deal)
    verdict, moves = solve(start, should_stop=lambda: time.monotonic() >= deadline)
    print(
        {
            "winnable": f"Deal {deal} is winnable. Draw and discard until each of these can be played:",
            "unwinnable": f"Deal {deal} is unwinnable: every way to play it loses.",
            "unknown": f"Deal {deal} is unknown: time ran out. Try more --seconds.",
        }[verdict]
    )
    for move in moves:
        if move != rules.DRAW and move != (HAND, DISCARD, 1):
            print(f"  {words.spoken(words.advice(table.view, move))}")
        table = rules.apply(table, move)
    print(json.dumps({"verdict": verdict, **log_entry(start, moves)}))
    return 0
