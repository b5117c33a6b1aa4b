"""Each name's record over all its games. It is counts alone, so it does not grow with play."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from parlor_games.win42.game import Game, Record
from parlor_games.win42.names import Names
from parlor_games.win42.table import Bid, Seat, Team

_RECEIPTS = 16

Count = Annotated[int, Meta(ge=0)]


class Tally(Struct, frozen=True):
    """How often something was tried, and how often it came off."""

    tried: Count = 0
    won: Count = 0

    def plus(self, won: bool) -> "Tally":
        """After one more try."""
        return Tally(self.tried + 1, self.won + won)

    @property
    def share(self) -> str:
        """The wins as a percentage."""
        return f"{self.won / self.tried:.0%}" if self.tried else "-"


class Career(Struct, frozen=True):
    """One name's hands, games, and the bids that it won the bidding with."""

    hands: Tally = Tally()
    games: Tally = Tally()
    bids: dict[Bid, Tally] = {}

    @property
    def all_bids(self) -> Tally:
        """The bids of every size together."""
        return Tally(sum(bid.tried for bid in self.bids.values()), sum(bid.won for bid in self.bids.values()))


class Outcome(Struct, frozen=True):
    """A finished hand that is to be counted. Its `receipt` keeps it from being counted twice."""

    receipt: str
    names: Names
    bidder: Seat
    bid: Bid
    winner: Team
    game_winner: Team | None


class Statistics(Struct, frozen=True):
    """Everybody's careers, and the receipts of the last few hands."""

    careers: dict[str, Career] = {}
    hands: Count = 0
    receipts: tuple[str, ...] = ()

    def counting(self, outcome: Outcome) -> "Statistics":
        """With a hand counted, unless it has been."""
        if outcome.receipt in self.receipts:
            return self
        careers = dict(self.careers)
        for seat, name in enumerate(outcome.names):
            careers[name] = _after(careers.get(name, Career()), seat, outcome)
        return Statistics(careers, self.hands + 1, (*self.receipts, outcome.receipt)[-_RECEIPTS:])


def outcome_of(game: Game, receipt: str) -> Outcome | None:
    """What the real hand, just finished, counts for: nothing if all passed or the host won by looking."""
    assert isinstance(game.real, Record)
    hand = game.real.hand
    winner = hand.result.winner if hand.result else None
    if winner is None or hand.bidder is None or (game.real.shown and winner == 0):
        return None
    return Outcome(receipt, game.names, hand.bidder, hand.bid, winner, game.winner)


def _after(career: Career, seat: int, outcome: Outcome) -> Career:
    won = seat % 2 == outcome.winner
    career = replace(career, hands=career.hands.plus(won))
    if outcome.game_winner is not None:
        career = replace(career, games=career.games.plus(seat % 2 == outcome.game_winner))
    if seat == outcome.bidder:
        bids = {**career.bids, outcome.bid: career.bids.get(outcome.bid, Tally()).plus(won)}
        career = replace(career, bids=bids)
    return career
