"""Rebuilds the list of winnable Solitaire deals that practice draws on.

Deals that the solver cannot win quickly are left out, so that verdicts during play are quick too.
"""

from itertools import count, islice
from pathlib import Path

from parlor_games.solitaire import rules
from parlor_games.solitaire.solver import solve
from parlor_games.solitaire.winnable import shorthand

LIST = Path(__file__).parent.parent / "roms/parlor_roms/solitaire/winnable.txt"
DEALS = 200
BUDGET = 2000


def entries():
    for number in count(1):
        if moves := solve(rules.deal(number), BUDGET).moves:
            yield f"{number}: {shorthand(moves)}\n"


def main():
    LIST.write_text("".join(islice(entries(), DEALS)), encoding="utf-8", newline="\n")
    print(f"Wrote {DEALS} deals to {LIST}")


if __name__ == "__main__":
    main()
