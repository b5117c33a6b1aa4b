"""What lets a network game outlive a crash: the host's list of seats, and a guest's ticket."""

from msgspec import Struct

from parlor_games.win42.names import check_names
from parlor_games.win42.network.addresses import Address
from parlor_games.win42.network.codes import code_fault
from parlor_games.win42.network.control import PARTY_FILE
from parlor_games.win42.network.messages import GuestSeat, Hex
from parlor_hal import Format


class Chair(Struct, frozen=True):
    """A seat that belongs to a guest, whether or not that guest is connected."""

    token: Hex
    name: str
    former: str  # the computer player's name, for when the seat is given up
    address: Address | None = None  # where to call, if it is the host who calls


class Party(Struct):
    """A host's table. Guests may call it if it has a `door`, and then it has a `code` too."""

    door: Address | None = None
    code: str = ""
    chairs: dict[GuestSeat, Chair] = {}


class Ticket(Struct, frozen=True):
    """A guest's claim to a seat, and if it is the guest who calls, where and with what code."""

    token: Hex
    address: Address | None = None
    code: str = ""


def _check(party: Party) -> None:
    if party.door and (fault := code_fault(party.code)):
        raise ValueError(fault)
    for chair in party.chairs.values():
        check_names([chair.name])
        check_names([chair.former])


PARTY = Format(PARTY_FILE, Party, check=_check)
TICKET = Format("win42-ticket", Ticket)
