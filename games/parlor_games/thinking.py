"""Asking a game's computer players for a move while the frames go on."""

from collections.abc import Callable
from typing import TypeVar

from parlor_hal import DeviceError, Machine

View = TypeVar("View")
Choice = TypeVar("Choice")


class Thinking:
    """One seed serves the run, so a position always gets the same hint."""

    def __init__(self, machine: Machine, notice: Callable[[DeviceError], str]) -> None:
        self.seed = machine.chance("players").getrandbits(64)
        self._machine = machine
        self._notice = notice
        self._told = False

    async def ask(self, choose: Callable[[str, View, int], Choice], level: str, view: View) -> Choice:
        """Only `expert` needs the worker. If that fails, `classic` moves, and the player is told once."""
        if level != "expert":
            return choose(level, view, self.seed)
        try:
            return await self._machine.think(choose, level, view, self.seed)
        except DeviceError as error:
            if not self._told:
                self._told = True
                self._machine.notify(self._notice(error))
            return choose("classic", view, self.seed)
