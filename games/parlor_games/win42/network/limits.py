"""How much may be sent, how fast, and how long an answer may take. All times are the line's seconds."""

from ipaddress import ip_network
from typing import NamedTuple

from parlor_games.win42.network.messages import Role

PING_SECONDS = 2
PATIENCE = 10  # for a pong, and for each step of a caller who is not yet seated
REDIAL_SECONDS = 1
MOST_CALLERS = 64  # who are not yet seated
MOST_UNSENT = 256  # messages

LONGEST_FROM: dict[Role, int] = {"host": 8192, "guest": 2048}

_LONGEST_STALL = 15  # more than a ping and its patience, so no live connection holds bytes back for longer
_LONGEST_PENALTY = 4
_FORGIVEN_AFTER = 60


class Rate(NamedTuple):
    """So many a second, and so many at once."""

    each_second: int
    burst: int

    @property
    def tolerated(self) -> "Rate":
        """What a receiver allows a sender that keeps to this rate, whose bytes may be held up and bunched."""
        return Rate(2 * self.each_second, self.burst + _LONGEST_STALL * self.each_second)


MESSAGES = Rate(100, 100)
CHAT_FROM: dict[Role, Rate] = {"host": Rate(10, 50), "guest": Rate(1, 5)}


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate, now: float) -> None:
        self._rate = rate
        self._left = float(rate.burst)
        self._counted = now

    def spend(self, now: float) -> bool:
        """Takes one, if there is one to take."""
        self._left = min(self._rate.burst, self._left + (now - self._counted) * self._rate.each_second)
        self._counted = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


def household(address: str) -> str:
    """What counts as one caller: an IPv4 address, or all the IPv6 addresses that one home is given."""
    return str(ip_network((address.partition("%")[0], 64), strict=False)) if ":" in address else address


class Gate:
    """Makes an address that has just failed wait 1, then 2, then 4 seconds. Nobody else waits."""

    def __init__(self) -> None:
        self._failures: dict[str, tuple[float, int]] = {}  # when, and the penalty; oldest first

    def is_open(self, address: str, now: float) -> bool:
        """Whether the address may try now."""
        when, penalty = self._failures.get(household(address), (now, 0))
        return now >= when + penalty

    def shut(self, address: str, now: float) -> None:
        """Notes a failure."""
        while (
            self._failures and now - self._failures[oldest := next(iter(self._failures))][0] > _FORGIVEN_AFTER
        ):
            del self._failures[oldest]
        _, penalty = self._failures.pop(household(address), (now, 0))
        self._failures[household(address)] = now, min(2 * penalty or 1, _LONGEST_PENALTY)
