"""What one seat may know of a hand: all that a computer player, a hint or a network guest is given."""

from msgspec.structs import astuple

from parlor_games.win42.dominoes import Domino
from parlor_games.win42.rules import Hand, Hands, moves_for
from parlor_games.win42.table import Seat, Table

_OPEN_FIELDS = len(Table.__struct_fields__)


class View(Table, frozen=True):
    """The table as seen from `seat`, which holds `hand`. `deal` is None until the hand is over."""

    seat: Seat
    hand: tuple[Domino, ...]
    deal: Hands | None

    @property
    def legal(self) -> list[str]:
        """The seat's moves: none unless it is its turn."""
        return moves_for(self, self.hand) if self.turn == self.seat else []

    @property
    def legal_bids(self) -> list[int]:
        """The amounts that the seat may bid now, lowest first."""
        return [int(move.removeprefix("bid ")) for move in self.legal if move.startswith("bid")]

    def holding(self, seat: int) -> int:
        """How many dominoes a seat has left."""
        return 7 - sum(player == seat for player, _ in self.plays)

    def shown(self, seat: int) -> tuple[Domino, ...] | None:
        """The dominoes that a seat has left, or None while they are hidden from this one."""
        if self.deal is None:
            return self.hand if seat == self.seat else None
        played = {domino for _, domino in self.plays}
        return tuple(domino for domino in self.deal[seat] if domino not in played)


def view_of(hand: Hand, seat: int) -> View:
    """What `seat` knows."""
    own = (seat, hand.hands[seat], hand.deal if hand.result else None)
    return View(*astuple(hand)[:_OPEN_FIELDS] + own)
