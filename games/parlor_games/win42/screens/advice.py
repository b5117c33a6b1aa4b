"""The coach's suggestion for the move that the player must make, and how much of it is on show."""

from collections.abc import Callable
from enum import IntEnum

from parlor_games.win42.computers import Thinker
from parlor_games.win42.players import Choice
from parlor_games.win42.settings import Hints
from parlor_games.win42.snapshot import Snapshot
from parlor_games.win42.store import Store
from parlor_games.win42.view import View
from parlor_hal.windows import PC


class Told(IntEnum):
    """How much the player wants to be told."""

    NOTHING = 0
    MOVE = 1
    REASON = 2


class Advice:
    """Follows the question on the screen. `arrived` is called when the expert has finished thinking."""

    def __init__(self, pc: PC, store: Store, thinker: Thinker, arrived: Callable[[], None]) -> None:
        self._pc = pc
        self._store = store
        self._thinker = thinker
        self._arrived = arrived
        self._view: View | None = None
        self._level = "classic"
        self._choice: Choice | None = None
        self.told = Told.NOTHING

    @property
    def hints(self) -> Hints:
        """The setting that governs this question."""
        if self._view is None:
            return "none"
        return (
            self._store.settings.play_hints if self._view.phase == "play" else self._store.settings.bid_hints
        )

    @property
    def move(self) -> str | None:
        """The suggested move, if it is on show."""
        return self._choice.move if self._choice else None

    @property
    def reason(self) -> str:
        """What the status bar says of the suggestion."""
        if not self._choice:
            return "The coach is thinking..." if self.told else ""
        return self._choice.reason if self.told == Told.REASON else ""

    def follow(self, snapshot: Snapshot) -> None:
        """Starts afresh on a snapshot's question, if it has one."""
        self._view = view = snapshot.view if snapshot.legal else None
        self._choice, self.told = None, Told.NOTHING
        if view:
            for_another = view.seat != snapshot.seat
            self._level = self._thinker.level(view.seat if for_another else None)
            self.ask(Told.REASON if self.hints == "auto" else Told.MOVE if for_another else Told.NOTHING)

    def ask(self, told: Told) -> None:
        """Shows at least this much."""
        if self._view and told:
            self.told = max(self.told, told)
            self._choice = self._choice or self._thinker.at_once(self._level, self._view)

    async def run(self) -> None:
        """Fetches the expert's advice whenever it is wanted, and drops it if the question changes."""
        while True:
            view = await self._pc.until(lambda: self._view if self.told and not self._choice else None)
            choice = await self._pc.race(self._outdated(view), self._thinker.choose(self._level, view))
            if choice:
                self._choice = choice
                self._arrived()

    async def _outdated(self, view: View) -> Choice | None:
        await self._pc.until(lambda: self._view is not view or not self.told or self._choice)
        return None
