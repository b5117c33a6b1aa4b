"""Practice: the table with undo, a hint, and the solver's verdict on every position.

The hint knows only what the player knows. The verdict and the peek are the solver's, which sees every card.
"""

from collections.abc import Sequence

from parlor_games.solitaire import rules, winnable, words
from parlor_games.solitaire.books import Deal
from parlor_games.solitaire.cursor import BUTTON, Button
from parlor_games.solitaire.players import expert
from parlor_games.solitaire.rules import Move, Table
from parlor_games.solitaire.solver import Solution, Verdict, solve
from parlor_games.solitaire.turns import Turns
from parlor_hal import DeviceError
from parlor_hal.atari import Atari

_BUTTONS = (
    Button("option", "OPTION=UNDO", 1, 23),
    Button("select", "SELECT=HINT", 13, 23),
    Button("peek", "PEEK", 25, 23),
    Button("start", "START=END", 30, 23),
)
_KEYS = {"U": "option", "backspace": "option", "H": "select", "P": "peek"}
_VERDICTS = {
    None: ("THINKING",),
    "winnable": ("WINNABLE",),
    "unwinnable": ("CANNOT BE", "WON IN", "THIS PASS"),
    "unknown": ("TOO HARD", "TO TELL"),
}
_LOOKING = ("looking for a win",)
_BUDGET = 45_000  # about three seconds


class Practice(Turns):
    """A pass of a practice deal. What is known is kept by position, so it cannot outlast an undo."""

    def __init__(self, atari: Atari, deal: Deal) -> None:
        super().__init__(atari, deal)
        self._verdicts: dict[Table, Verdict] = {}
        self._winning_moves: dict[Table, Move] = {}
        self._solver_failed = False
        self._learn(rules.deal(deal.number, deal.view.part_runs), winnable.winning_line(deal.number))

    async def play(self) -> None:
        """Takes turns until the pass ends, while the verdicts are worked out."""
        self._atari.announce(words.table(self._deal.view))
        await self._atari.race(super().play(), self._judge_each_position())

    def _buttons(self) -> tuple[Button, ...]:
        return _BUTTONS

    def _notes(self) -> Sequence[str]:
        return "PRACTICE", "", "DEAL", str(self._deal.number), "", *_VERDICTS[self._verdict()]

    def _verdict(self) -> Verdict | None:
        return self._verdicts.get(self._deal.table)

    def _command(self, command: str) -> None:
        command = _KEYS.get(command, command)
        if command == "option":
            self._undo()
        elif command in ("select", "peek"):
            if self._lifted:
                self._put_back()
            (self._hint if command == "select" else self._peek)()
        else:
            super()._command(command)

    def _undo(self) -> None:
        if self._lifted:
            self._put_back()
        elif not self._deal.begun:
            self._refuse("there is nothing to undo")
        else:
            spot = self._spot
            self._deal.undo()
            self._end_turn()
            self._atari.click()
            self._atari.announce(words.spoken(" ".join(("undone.", *_VERDICTS[self._verdict()]))))
            if spot.place == BUTTON:  # so that FIRE can undo again
                self._go(spot)

    def _hint(self) -> None:
        view = self._deal.view
        move, reason = expert.choose(view)
        self._tell(f"hint: {words.advice(view, move)}", reason)

    async def _judge_each_position(self) -> None:
        while True:
            table = self._deal.table
            if not (table.view.over or self._verdict()):
                await self._atari.race(self._judge(table), self._wait_for_change(table))
            if self._message is _LOOKING and self._verdict():
                self._peek()
            await self._atari.frame()

    async def _wait_for_change(self, table: Table) -> None:
        await self._atari.until(lambda: self._deal.table is not table)

    async def _judge(self, table: Table) -> None:
        earlier = self._deal.before_last_move
        was = self._verdicts.get(earlier) if earlier else None
        verdict, line = Solution("unwinnable") if was == "unwinnable" else await self._solve(table)
        self._verdicts[table] = verdict
        self._learn(table, line)
        if verdict != was and self._deal.table is table:
            self._atari.announce(words.spoken(" ".join(_VERDICTS[verdict])))

    async def _solve(self, table: Table) -> Solution:
        try:
            return await self._atari.think(solve, table, _BUDGET)
        except DeviceError as error:
            if not self._solver_failed:
                self._atari.notify(f"{error}. Practice goes on without that verdict.")
            self._solver_failed = True
            return Solution("unknown")

    def _peek(self) -> None:
        table, verdict = self._deal.table, self._verdict()
        if verdict == "winnable":
            self._tell(f"to win, {words.advice(table.view, self._winning_moves[table])}")
        elif verdict:
            self._tell("no win is left from here" if verdict == "unwinnable" else "no win was found in time")
        else:
            self._message = _LOOKING

    def _learn(self, table: Table, line: Sequence[Move]) -> None:
        # The newest line replaces any that it crosses, so following these moves never goes in a circle.
        for move in line:
            self._verdicts[table] = "winnable"
            self._winning_moves[table] = move
            table = rules.apply(table, move)
