"""What Solitaire stores: the deals in progress, and the account that all running copies share.

The two are separate files, so a crash can come between writing one and the other. Each deal therefore holds
a ticket, and the account notes what is still owed on it. Charging or settling a ticket twice does nothing.
"""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from parlor_games.solitaire import rules
from parlor_games.solitaire.view import STAKE
from parlor_hal import Format

GOAL = 500
_BEST_KEPT = 5

_Count = Annotated[int, Meta(ge=0, lt=2**32)]


class Game(Struct, frozen=True):
    """One deal and its moves so far. Practice has no ticket."""

    deal: _Count
    part_runs: bool = False
    ticket: _Count | None = None
    moves: tuple[str, ...] = ()
    seconds: Annotated[float, Meta(ge=0, lt=2**32)] = 0.0

    def table(self) -> rules.Table:
        """The position now. Raises ValueError if the moves make no sense."""
        return rules.replay(rules.deal(self.deal, self.part_runs), map(rules.Move.parse, self.moves))


class Saved(Struct, frozen=True):
    """The deal for money, and the practice deal that was started beside it."""

    game: Game | None = None
    practice: Game | None = None


class Best(Struct, frozen=True, order=True):
    """How long one account took to reach the goal."""

    seconds: _Count
    deals: _Count
    day: date


class Account(Struct, frozen=True):
    """The TOTAL line, the best times, and the one option."""

    money: Annotated[int, Meta(gt=-(2**32), lt=2**32)] = 0
    seconds: _Count = 0
    deals: _Count = 0
    reached_goal: bool = False
    best: tuple[Best, ...] = ()
    part_runs: bool = False
    last_ticket: _Count = 0
    tickets: dict[int, Literal["issued", "charged"]] = {}

    def issue(self) -> "Account":
        """With a ticket for a new deal, which is `last_ticket`."""
        ticket = self.last_ticket + 1
        return replace(self, last_ticket=ticket, tickets={**self.tickets, ticket: "issued"})

    def charge(self, ticket: int) -> "Account":
        """Less the stake for a deal. A ticket from an account that has since been lost counts as new."""
        if self.tickets.get(ticket) != "issued" and ticket <= self.last_ticket:
            return self
        return replace(
            self,
            money=self.money - STAKE,
            last_ticket=max(ticket, self.last_ticket),
            tickets={**self.tickets, ticket: "charged"},
        )

    def settle(self, ticket: int, money: int, seconds: int, day: date) -> "Account":
        """With the result of a deal's first pass, of which the stake is part."""
        account = self.charge(ticket)
        if ticket not in account.tickets:
            return account
        account = replace(
            account,
            money=account.money + STAKE + money,
            seconds=account.seconds + seconds,
            deals=account.deals + 1,
            tickets={other: state for other, state in account.tickets.items() if other != ticket},
        )
        if account.reached_goal or account.money < GOAL:
            return account
        best = sorted([*account.best, Best(account.seconds, account.deals, day)])
        return replace(account, reached_goal=True, best=tuple(best[:_BEST_KEPT]))

    def cleared(self) -> "Account":
        """A new account. A deal that another copy is playing will be charged to it afresh."""
        tickets = dict.fromkeys(self.tickets, "issued")
        return replace(self, money=0, seconds=0, deals=0, reached_goal=False, tickets=tickets)


def _check(saved: Saved) -> None:
    for game in filter(None, (saved.game, saved.practice)):
        game.table()


SAVED = Format("solitaire", Saved, check=_check)
ACCOUNT = Format("solitaire-account", Account)
