"""The Network Connection window: where this copy can be called, who is connected, and the buttons."""

from parlor_games.win42.app import App
from parlor_games.win42.dialogs.parts import buttons
from parlor_games.win42.network.addresses import written
from parlor_games.win42.network.codes import spelled
from parlor_games.win42.network.control import PAGE
from parlor_games.win42.network.dialogs import PLACES
from parlor_games.win42.network.guests import CallingGuest, WaitingGuest
from parlor_games.win42.network.host import Host
from parlor_games.win42.screens.words import rules_in_words
from parlor_hal import DeviceError
from parlor_hal.windows import Action, Button, Control, Group, Label, Rect, plain, shortened

_SIZE = (380, 226)
_MOST_ADDRESSES = 2
_WAITING = (
    "Tell the host your address, and wait for the call.\n\nA host outside your home needs your router's "
    "public address instead, and the router must pass the port on to this computer."
)


class Status:
    """It is hidden until `show`, and a guest's goes out of the way when the host's table appears."""

    def __init__(self, app: App, side: Host | CallingGuest | WaitingGuest) -> None:
        self._app = app
        self._side = side
        self._own: list[str] | None = None
        self._words: list[str] = []
        table = app.desktop.window
        self._window = window = app.pc.open_window(
            "Network Connection", _SIZE, frame="dialog", owner=table, close=None, activate=False,
            at=(max(table.rect.centre[0] - _SIZE[0] // 2 - 5, 0), table.rect.y + 96),
        )  # fmt: skip
        window.visible, window.on_action = False, self._act

    def show(self) -> None:
        """Brings the window forward, and has it read out."""
        self._lay_out()
        self._window.activate()
        self._read_out()

    def close(self) -> None:
        """Removes the window."""
        self._window.close()

    async def run(self) -> None:
        """Keeps the window up to date for ever."""
        await self._app.pc.together(self._find_addresses(), self._follow())

    async def _find_addresses(self) -> None:
        door = self._door()
        try:
            hosts = [] if not door else [door[0]] if door[0] else await self._app.pc.winsock.own_addresses()
        except DeviceError:
            hosts = []
        self._own = hosts[:_MOST_ADDRESSES]
        if door and self._window.visible:
            self._app.pc.announce(self._reach())

    def _door(self) -> tuple[str, int] | None:
        side = self._side
        return (
            side.party.door
            if isinstance(side, Host)
            else ("", side.port)
            if isinstance(side, WaitingGuest)
            else None
        )

    async def _follow(self) -> None:
        seated = False
        while True:
            if not isinstance(self._side, Host) and seated != bool(self._side.visit.host):
                seated = not seated
                self._window.visible = not seated
            if self._window.visible and self._words != self._describe():
                self._lay_out()
            await self._app.pc.frame()

    def _reach(self) -> str:
        if not (door := self._door()):
            return ""
        if not self._own:
            return "Finding your address..." if self._own is None else f"Your port is {door[1]}."
        return "Your address: " + "\nor ".join(written((host, door[1])) for host in self._own)

    def _describe(self) -> list[str]:
        """A heading, the lines under it, and then a host's three seats or a guest's rules."""
        side = self._side
        if isinstance(side, Host):
            if side.party.door:
                return [
                    side.caption,
                    f"Tell your guests the code. {self._reach()}",
                    *map(side.standing, PLACES),
                ]
            advice = (
                "Ask each guest to begin a network game as a guest, and to tell you the address it shows."
            )
            return ["You are the host", advice, *map(side.standing, PLACES)]
        where = (
            f"The host is at {written(side.address)}." if isinstance(side, CallingGuest) else self._reach()
        )
        if not side.visit.host:
            return [side.caption, where, _WAITING]
        return [side.caption, where, rules_in_words(side.visit.snapshot.options)]

    def _read_out(self) -> None:
        side, (heading, *rest) = self._side, self._words
        if isinstance(side, Host) and side.party.door:
            heading = f"Code {spelled(side.party.code)}"
        self._app.pc.announce(". ".join(part.rstrip(".") for part in ["Network Connection", heading, *rest]))

    def _lay_out(self) -> None:
        heading, lines, *rest = self._words = self._describe()
        controls: list[Control] = [
            Label(plain(heading), Rect(10, 8, 360, 16), font="system"),
            Label(plain(lines), Rect(10, 29, 360, 41)),
        ]
        if isinstance(self._side, Host):
            controls.append(Group("Seats", Rect(10, 74, 360, 110)))
            for row, (seat, standing) in enumerate(zip(PLACES, rest, strict=True)):
                y = 93 + 29 * row
                controls += [
                    Label(f"{PLACES[seat].title()}:", Rect(20, y + 5, 52, 13)),
                    Label(plain(shortened(standing, 184, "sans-8")), Rect(76, y + 5, 186, 13), font="sans-8"),
                    Button(f"setup {seat}", Rect(264, y, 98, 23), f"Setup &{PLACES[seat]}..."),
                ]
        else:
            controls += [
                Group("The host's rules" if self._side.visit.host else "What to do", Rect(10, 74, 360, 110)),
                Label(rest[0], Rect(20, 93, 340, 84), font="sans-8"),
            ]
        row_of_buttons = (("hide", "OK"), ("check", "&Check"), ("end", "&End"), ("help", "&Help"))
        self._window.controls = controls + buttons(_SIZE, *row_of_buttons)

    def _act(self, action: Action) -> bool:
        if (action.kind, action.value) == ("key", "esc") or (action.kind, action.id) == ("press", "hide"):
            self._window.visible = False
            self._app.desktop.window.activate()
        elif action.kind == "press":
            self._app.pc.post(f"help {PAGE}" if action.id == "help" else f"network {action.id}")
        return True
