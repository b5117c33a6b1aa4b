"""What everybody at a 42 table knows: the house rules, the bids, the tricks and the result.

Seats count from 0, clockwise. Seats 0 and 2 are team 0, and seats 1 and 3 are team 1.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from parlor_games.win42.dominoes import SUIT_NAMES, Domino, Ranking, ranking

Seat = Annotated[int, Meta(ge=0, le=3)]
Team = Annotated[int, Meta(ge=0, le=1)]
Bid = Annotated[int, Meta(ge=0, le=210)]
Play = tuple[Seat, Domino]
Phase = Literal["bid", "call", "play", "over"]
Trump = Literal["0", "1", "2", "3", "4", "5", "6", "doubles", "follow-me", "nel-o", "sevens"]
Stop = Literal["passed", "made", "set", "claim", "played"]

TRUMPS: tuple[Trump, ...] = ("0", "1", "2", "3", "4", "5", "6", "doubles", "follow-me")
PROMISED = {None: 0, "splash": 3, "plunge": 4}  # the doubles that each special call needs
BIDS = (*range(30, 43), 84, 126, 168, 210)


class Options(Struct, frozen=True):
    """The house rules."""

    forced_bid: bool = True  # when three pass, the shuffler must bid; else the next player shuffles
    nello: Literal["always", "forced", "never"] = "forced"
    nello_doubles: Literal["suit", "high", "low"] = "suit"
    plunge: Literal[0, 2, 4] = 2  # its price in marks; 0 forbids it
    splash: bool = False
    sevens: bool = False
    play_out: bool = False  # go on after the bid is made or set
    claim: bool = True  # stop when the leader has only trumps and doubles, and nobody else a trump
    scoring: Literal["marks", "points"] = "marks"

    @property
    def goal(self) -> int:
        """The score that wins a game."""
        return 7 if self.scoring == "marks" else 250


class Trick(Struct, frozen=True):
    """A finished trick, with its plays in order and its worth, count included."""

    plays: tuple[Play, ...]
    winner: Seat
    points: int


class Result(Struct, frozen=True):
    """How a hand ended. `score` is what each team adds to its game: marks or points, by the options."""

    stop: Stop
    winner: Team | None = None  # None when all passed
    made: bool = False
    marks: tuple[int, int] = (0, 0)
    score: tuple[int, int] = (0, 0)
    claimant: Seat | None = None


class Table(Struct, frozen=True):
    """The open part of a hand, which both the whole `Hand` and a seat's `View` extend."""

    options: Options
    shuffler: Seat
    phase: Phase
    turn: Seat | None  # None when the hand is over
    moves: tuple[tuple[Seat, str], ...]
    bids: tuple[tuple[Seat, Bid], ...]  # in order; 0 is a pass
    bid: Bid  # the highest so far
    bidder: Seat | None
    special: Literal["plunge", "splash"] | None  # the bidder's partner calls trump and leads
    trump: Trump | None
    tricks: tuple[Trick, ...]
    trick: tuple[Play, ...]  # the one being played
    points: tuple[int, int]  # of each team, with what a claim took
    result: Result | None

    @property
    def ranking(self) -> Ranking:
        """What beats what, once trump is called."""
        assert self.trump is not None
        return ranking(self.trump, self.options.nello_doubles)

    @property
    def forced(self) -> bool:
        """Whether the shuffler is, or was, made to bid."""
        return self.options.forced_bid and len(self.bids) >= 3 and not any(bid for _, bid in self.bids[:3])

    @property
    def stake(self) -> int:
        """The marks that the bid wins or loses."""
        return max(1, self.bid // 42)

    @property
    def points_count(self) -> bool:
        """Whether each point taken goes on the score, so that the hand is played to its end."""
        return self.options.scoring == "points" and self.bid < 42

    @property
    def idle(self) -> int | None:
        """The seat that lays down: the partner of a Nel-O bidder."""
        return partner(self.bidder) if self.trump == "nel-o" and self.bidder is not None else None

    @property
    def plays(self) -> list[Play]:
        """Every domino played so far, in order."""
        return [play for trick in self.tricks for play in trick.plays] + list(self.trick)

    @property
    def pile(self) -> tuple[Trick, ...]:
        """The tricks that lie face up: at 84 and above, only the last two."""
        return self.tricks[-2:] if self.bid >= 84 else self.tricks

    @property
    def made(self) -> bool | None:
        """Whether the bid is made, or None while that is open."""
        if self.bidder is None:
            return None
        if self.trump == "nel-o":
            if any(trick.winner == self.bidder for trick in self.tricks):
                return False
            return True if len(self.tricks) == 7 else None
        team, target = self.bidder % 2, min(self.bid, 42)
        if self.points[team] >= target:
            return True
        return False if self.points[1 - team] > 42 - target else None


def partner(seat: int) -> int:
    """The seat across the table."""
    return (seat + 2) % 4


def call_name(call: str) -> str:
    """A call as players say it: `5` is "fives"."""
    if call.isdigit():
        return SUIT_NAMES[int(call)]
    return {"doubles": "doubles", "follow-me": "follow me"}.get(call, call.title())


def why_stopped(table: Table, names: Sequence[str]) -> str:
    """A sentence on why a finished hand stopped, given the four players' names."""
    assert table.result is not None
    if table.bidder is None:
        return "Everybody passed, so the next player shuffles."
    bidder, made = names[table.bidder], table.result.made
    if table.result.claimant is not None:
        held = "doubles" if table.trump == "follow-me" else "trumps and doubles, and nobody else has a trump"
        outcome = "made" if made else "set"
        return f"{names[table.result.claimant]} takes the rest with only {held}. The bid is {outcome}."
    if table.trump == "nel-o":
        return f"{bidder} took no trick and made Nel-O." if made else f"{bidder} took a trick and is set."
    if made:
        return f"{bidder} made the bid of {table.bid}."
    if table.bid >= 42:
        return f"{bidder} needed every trick and is set."
    return f"{bidder} is set: {table.points[1 - table.bidder % 2]} points lost leave less than {table.bid}."


def game_winner(totals: Sequence[int], last: Table) -> int | None:
    """The team that has won, by the totals after the hand `last`. If both are home, that hand's winner."""
    home = [team for team in (0, 1) if totals[team] >= last.options.goal]
    if len(home) == 2 and last.result is not None:
        return last.result.winner
    return home[0] if home else None
