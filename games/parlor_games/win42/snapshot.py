"""All that one seat's screen is told, and the way its moves go back.

The windows draw from a `Snapshot` and from nothing else, so a guest's copy is the same windows on a `Link`
whose snapshots come over a wire.
"""

from typing import Annotated, Protocol

from msgspec import Meta, Struct

from parlor_games.win42.dominoes import Domino
from parlor_games.win42.game import SEATS, Boneyard, Game, Spot, Stage, Total, credit, highest, owed
from parlor_games.win42.names import Names
from parlor_games.win42.table import Options, Seat, Team
from parlor_games.win42.view import View, view_of

Held = Annotated[tuple[Domino | None, ...], Meta(max_length=7)]
"""A seat's dominoes, with None for each that is hidden."""


class Snapshot(Struct, frozen=True):
    """The table as it looks from `seat`."""

    seat: Seat
    names: Names
    options: Options
    score: tuple[Total, Total]
    stage: Stage
    shuffler: Seat | None
    hands: tuple[Held, Held, Held, Held]
    taken: tuple[tuple[Seat, Spot], ...] = ()  # from the boneyard, in order
    owed: int = 0  # how many this seat is to take from it now
    highest: tuple[Seat, ...] = ()  # who drew most spots for the shuffle, once all have drawn
    view: View | None = None  # in Play all hands, that of the seat whose turn it is
    credit: tuple[Total, Total] = (0, 0)  # what a finished hand added to the score
    winner: Team | None = None  # of the game
    replay: bool = False
    showing_all: bool = False

    @property
    def legal(self) -> list[str]:
        """The bids, calls or plays that this screen may send now."""
        return self.view.legal if self.view and self.stage == "hand" else []


class Link(Protocol):
    """A screen's tie to the table."""

    @property
    def snapshot(self) -> Snapshot:
        """The newest snapshot: the same object until something changes."""

    def send(self, move: str) -> None:
        """Offers a move, or `pick N` for the domino on a spot. Raises `IllegalMove` with the reason."""


def snapshot_of(game: Game, seat: int, showing_all: bool = False, playing_all: bool = False) -> Snapshot:
    """What `seat` is shown of a game."""
    current = game.current
    if isinstance(current, Boneyard):
        drawing = game.stage == "draw"
        hands = _seen([current.held(other) for other in SEATS], seat, drawing)
        return Snapshot(
            seat, game.names, game.options, game.score, game.stage, game.shuffler, hands, current.taken,
            owed(game, seat), highest(current) if drawing else (), showing_all=showing_all,
        )  # fmt: skip
    hand = current.hand
    mover = hand.turn if playing_all and hand.turn is not None else seat
    return Snapshot(
        seat, game.names, hand.options, game.score, game.stage, hand.shuffler,
        _seen(list(hand.hands), seat, showing_all or bool(hand.result)),
        view=view_of(hand, mover),
        credit=credit(current) if hand.result and not game.replay else (0, 0),
        winner=None if game.replay else game.winner,
        replay=bool(game.replay),
        showing_all=showing_all,
    )  # fmt: skip


def _seen(hands: list[tuple[Domino, ...]], seat: int, face_up: bool) -> tuple[Held, Held, Held, Held]:
    south, west, north, east = (
        held if face_up or owner == seat else (None,) * len(held) for owner, held in enumerate(hands)
    )
    return south, west, north, east
