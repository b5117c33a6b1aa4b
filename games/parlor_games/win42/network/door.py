"""An open port, and the callers who have yet to say who they are. Nothing here trusts them."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from parlor_games.win42.network import limits
from parlor_games.win42.network.endings import Ended
from parlor_games.win42.network.handshake import Answerer, Terms
from parlor_games.win42.network.limits import Gate, household
from parlor_games.win42.network.line import Line
from parlor_games.win42.network.messages import Message, Role
from parlor_hal.windows import PC, Listener

_ACCEPTED_A_FRAME = 8
_READ = 256  # bytes a frame from each, so that a crowd of strangers cannot slow the game


class Arrival(NamedTuple):
    """A caller who has given proof, and its first message since."""

    line: Line
    terms: Terms
    message: Message


@dataclass(eq=False)
class _Caller:
    line: Line
    answerer: Answerer
    household: str
    due: float
    held: Message | None = None  # a try at the code that waits for the gate


class Door:
    """Answers calls as `role`. `tokens` gives those of the callers who are expected back."""

    def __init__(
        self, pc: PC, listener: Listener, role: Role, code: str, tokens: Callable[[], Iterable[str]]
    ) -> None:
        self._pc = pc
        self._listener = listener
        self._role = role
        self._answerer = partial(Answerer, role, code, tokens)
        self._callers: list[_Caller] = []
        self._gate = Gate()

    def arrivals(self) -> list[Arrival]:
        """Lets a frame pass. Whoever arrives is the receiver's to close."""
        now, arrived = self._pc.winsock.seconds, []
        self._accept(now)
        for caller in self._callers.copy():
            try:
                if arrival := self._attend(caller, now):
                    self._callers.remove(caller)
                    arrived.append(arrival)
            except Ended as end:
                if end.reason == "code":
                    self._gate.shut(caller.line.address, now)
                self._callers.remove(caller)
                caller.line.close(end.parting)
        while len(self._callers) > limits.MOST_CALLERS:
            self._make_room()
        return arrived

    def close(self) -> None:
        """Closes the port, and hangs up on all who wait."""
        self._listener.close()
        while self._callers:
            self._callers.pop().line.close()

    def _accept(self, now: float) -> None:
        for _ in range(_ACCEPTED_A_FRAME):
            if not (socket := self._listener.accept()):
                return
            line = Line(self._pc, socket, self._role)
            self._callers.append(
                _Caller(line, self._answerer(), household(line.address), now + limits.PATIENCE)
            )

    def _attend(self, caller: _Caller, now: float) -> Arrival | None:
        line, answerer = caller.line, caller.answerer
        if message := next(line.messages(_READ), None):
            if answerer.agreed:
                return Arrival(line, answerer.agreed, message)
            if caller.held:
                raise Ended("fault")
            caller.held = message
        if not caller.held:
            if now > caller.due:
                raise Ended("silent")
        elif not answerer.guessing or self._gate.is_open(line.address, now):
            line.send(answerer.take(caller.held))
            caller.held, caller.due = None, now + limits.PATIENCE
        return None

    def _make_room(self) -> None:
        """The most crowded address loses its oldest caller, an idle one if it has any."""
        crowds = Counter(caller.household for caller in self._callers)
        caller = max(self._callers, key=lambda one: (crowds[one.household], not one.answerer.challenged))
        self._callers.remove(caller)
        caller.line.close()
