"""The computer's part at the table: drawing dominoes, and moving for the seats that nobody else plays."""

from parlor_games.thinking import Thinking
from parlor_games.win42.players import Choice, choose
from parlor_games.win42.sitting import HOST, Sitting
from parlor_games.win42.store import Store
from parlor_games.win42.table import partner
from parlor_games.win42.view import View
from parlor_hal.windows import PC

_DRAW_SECONDS = 0.3


class Thinker(Thinking):
    """Asks the players for moves, at the levels that have been set."""

    def __init__(self, pc: PC, store: Store) -> None:
        super().__init__(pc, "The expert could not think ({}), so Classic made that move.".format)
        self._store = store

    def level(self, seat: int | None) -> str:
        """The level of a computer's seat, or for None that of the coach."""
        settings = self._store.settings
        if self._machine.authentic:
            return "classic"
        return (
            settings.coach
            if seat is None
            else settings.partner
            if seat == partner(HOST)
            else settings.opponents
        )

    def at_once(self, level: str, view: View) -> Choice | None:
        """The choice of a level that needs no time to think."""
        return None if level == "expert" else choose(level, view, self.seed)

    async def choose(self, level: str, view: View) -> Choice:
        """Any level's choice. If the expert fails, `classic` stands in."""
        return await self.ask(choose, level, view)


class Computers:
    """Does whatever the table is waiting for the computer to do."""

    def __init__(self, pc: PC, store: Store, sitting: Sitting, thinker: Thinker) -> None:
        self._pc = pc
        self._store = store
        self._sitting = sitting
        self._thinker = thinker
        self.away = False  # the player is a guest at another table

    async def run(self) -> None:
        """Plays for ever. A thought is dropped the moment the game or the seats change."""
        while True:
            await self._pc.race(self._change(), self._step())

    async def _change(self) -> None:
        sitting = self._sitting
        snapshot, sources = sitting.snapshot, list(sitting.sources)
        await self._pc.until(lambda: sitting.snapshot is not snapshot or sitting.sources != sources)

    async def _step(self) -> None:
        sitting, settings = self._sitting, self._store.settings
        if (seat := sitting.drawer) is not None:
            await self._wait(min(_DRAW_SECONDS, settings.pause))
            sitting.draw_for(seat)
        elif sitting.snapshot.highest:
            await self._wait(settings.trick_pause + 1)
            sitting.go_on()
        elif (seat := sitting.computer_to_move) is not None:
            await self._move(seat)
        else:
            await self._change()

    async def _move(self, seat: int) -> None:
        view, settings = self._sitting.snapshot_for(seat).view, self._store.settings
        assert view is not None
        due = self._pc.seconds + settings.pause + settings.trick_pause * bool(view.tricks and not view.trick)
        for _ in range(2):  # so that the last move is shown before the thinking starts
            await self._pc.frame()
        choice = await self._thinker.choose(self._thinker.level(seat), view)
        await self._wait(due - self._pc.seconds)
        self._sitting.move(seat, choice.move)

    async def _wait(self, seconds: float) -> None:
        """Play stands still behind a menu or dialog, unless guests are waiting."""
        await self._pc.sleep(seconds)
        await self._pc.until(lambda: not self.away and (self._sitting.networked or not self._pc.modal))
