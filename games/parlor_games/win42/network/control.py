"""Network play as the rest of Win42 sees it. The network's own code is loaded when it is first wanted."""

from collections import deque
from typing import TYPE_CHECKING

from parlor_hal.windows import Item, Menu

if TYPE_CHECKING:
    from parlor_games.win42.app import App
    from parlor_games.win42.network.session import Session

PARTY_FILE = "win42-party"
PAGE = "network"


class Network:
    """Holds the network game, if there is one. Nothing listens or calls until a command or flag says so."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self._troubles: deque[object] = deque(maxlen=4)
        self.session: Session | None = None

    def menu(self) -> list[Item | Menu | None]:
        """The entries of the Options menu."""
        if self.session:
            return [
                Item("Ch&at", "network chat", "Ctrl+T", help=PAGE),
                Item("Ne&twork connection...", "network window", help=PAGE),
                Item("End network &game", "network end", help=PAGE),
            ]
        ways: list[Item | Menu | None] = [
            Item("As a &guest", "network wait", help=PAGE),
            Item("As the &host", "network invite", help=PAGE),
        ]
        if not self._app.pc.authentic:
            ways += [
                None,
                Item("&Join with a table code...", "network join", help="table-code"),
                Item("&Open a table with a code...", "network open", help="table-code"),
            ]
        return [Menu("Begin network &game", ways)]

    async def start(
        self, host: tuple[str, int] | None, join: tuple[str, int] | None, code: str | None
    ) -> None:
        """Does what the flags ask, or offers to carry on a table that was open when Win42 last stopped."""
        if host or join or code is not None or self._app.pc.disk.has_saved_game(PARTY_FILE):
            from parlor_games.win42.network import beginnings

            await beginnings.at_start(self._app, host, join, code)

    async def obey(self, command: str) -> None:
        """Carries out one of the menu's commands, or of the Network Connection window's."""
        from parlor_games.win42.network import beginnings

        await (self.session.obey(command) if self.session else beginnings.obey(self._app, command))

    def report(self, trouble: object) -> None:
        """Has a message box shown, without holding up the connections."""
        self._troubles.append(trouble)

    async def run(self) -> None:
        """Runs each network game in its turn, for ever."""
        await self._app.pc.together(self._run_sessions(), self._tell_troubles())

    async def _run_sessions(self) -> None:
        while True:
            await (await self._app.pc.until(lambda: self.session)).run()

    async def _tell_troubles(self) -> None:
        while True:
            await (self._app.tell(self._troubles.popleft()) if self._troubles else self._app.pc.frame())
