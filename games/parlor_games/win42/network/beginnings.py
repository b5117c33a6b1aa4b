"""The four ways to begin a network game, from the menu or from the command line."""

from contextlib import suppress

from parlor_games.win42.app import TITLE, App
from parlor_games.win42.network import dialogs
from parlor_games.win42.network.addresses import USUAL_PORT, Address
from parlor_games.win42.network.codes import code_fault, essence, new_code, spelled
from parlor_games.win42.network.dialogs import Call
from parlor_games.win42.network.endings import Ended
from parlor_games.win42.network.guests import CallingGuest, WaitingGuest
from parlor_games.win42.network.host import Host
from parlor_games.win42.network.messages import Join
from parlor_games.win42.network.seating import Seating
from parlor_games.win42.network.session import Session
from parlor_games.win42.network.stored import PARTY, TICKET, Party
from parlor_games.win42.network.talk import Talk
from parlor_games.win42.sitting import HOST
from parlor_hal import DeviceError
from parlor_hal.windows import PC, Listener

_SPARE_PORTS = 9  # for several guests on one computer


async def obey(app: App, command: str) -> None:
    """Carries out a command of the Begin network game menu. Raises `DeviceError`."""
    if command == "wait":
        listener, talk = _guests_port(app.pc), Talk(app)
        Session(app, talk, WaitingGuest(app, talk, listener)).status.show()
    elif command == "invite":
        _host(app, Party()).status.show()
    elif command == "open" and (table := await dialogs.ask_table(app.pc)):
        _host(app, Party(("", table[0]), table[1].strip().upper())).status.show()
    elif command == "join":
        await _join(app, None, None)


async def at_start(app: App, host: Address | None, join: Address | None, code: str | None) -> None:
    """Does what the flags ask, or offers to carry on a stored party."""
    try:
        if code is not None and (fault := code_fault(code)):
            await app.tell(fault)
        elif host:
            _host(app, _party_for(app, host, code))
        elif join or code:
            await _join(app, join, code)
        else:
            await _offer_to_reopen(app)
    except DeviceError as trouble:
        await app.tell(trouble)


def _party_for(app: App, door: Address, code: str | None) -> Party:
    """The stored party carries on, unless it is given another code."""
    stored = app.pc.disk.saved_game(PARTY).load() or Party()
    if code and stored.code and essence(code) != essence(stored.code):
        stored = Party()
    return Party(door, (code or stored.code or new_code()).strip().upper(), stored.chairs)


async def _offer_to_reopen(app: App) -> None:
    if not (party := app.pc.disk.saved_game(PARTY).load()):
        return
    guests = ", ".join(chair.name for chair in party.chairs.values())
    question = f"You were the host of a network game with {guests}. Carry it on?"
    if guests and await app.pc.message(question, TITLE, ("Yes", "No"), "question") == "Yes":
        _host(app, party)
    else:
        Seating(app.pc.disk, app.sitting, party).disband()


def _host(app: App, party: Party) -> Session:
    listener = app.pc.winsock.listen(*party.door) if party.door else None
    if party.door and listener:
        party.door = party.door[0], listener.port
    stored = app.pc.disk.saved_game(PARTY).load()
    if stored and stored.chairs != party.chairs:
        Seating(app.pc.disk, app.sitting, stored).disband()
    talk = Talk(app)
    session = Session(app, talk, Host(app, talk, party, listener))
    if listener:
        talk.news(f"Port {listener.port} is open to guests.")
        app.pc.announce(f"The code is {spelled(party.code)}.")
    return session


def _guests_port(pc: PC) -> Listener:
    for port in range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS):
        with suppress(DeviceError):
            return pc.winsock.listen("", port)
    return pc.winsock.listen("", 0)


async def _join(app: App, address: Address | None, code: str | None) -> None:
    """Calls a host, asking for what is missing, and asking again after a failure if the player likes."""
    ticket, join = app.pc.disk.saved_game(TICKET).load(), Join(app.sitting.game.names[HOST])
    named = address is not None
    if ticket and ticket.address and address in (None, ticket.address):
        address, code = ticket.address, code or ticket.code
    call = Call(address, code, join) if named and address and code else None
    call = call or await dialogs.ask_call(app.pc, address, code or "", join)
    while call and (failure := await _try_call(app, call)):
        answer = await app.pc.message(failure, TITLE, ("&Retry...", "Cancel"), "exclamation")
        call = await dialogs.ask_call(app.pc, *call) if answer == "Retry..." else None


async def _try_call(app: App, call: Call) -> str | None:
    """Gives the reason if the call fails. The box that shows meanwhile keeps the player's own game still."""
    talk = Talk(app)
    guest, failure = CallingGuest(app, talk, *call), None
    try:
        await app.pc.race(dialogs.calling(app.pc, call.address), guest.connect())
    except (DeviceError, Ended) as error:
        failure = str(error)
    if guest.visit.connected:
        Session(app, talk, guest)
    else:
        guest.end()
        talk.close()
    return failure
