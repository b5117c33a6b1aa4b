"""One network game on the screen: its Chat, its Network Connection window and the Table's title."""

from parlor_games.win42.app import TITLE, App
from parlor_games.win42.network import dialogs
from parlor_games.win42.network.guests import CallingGuest, WaitingGuest
from parlor_games.win42.network.host import Host
from parlor_games.win42.network.status import Status
from parlor_games.win42.network.talk import Talk


class Session:
    """It is the program's network game from its making until `end`."""

    def __init__(self, app: App, talk: Talk, side: Host | CallingGuest | WaitingGuest) -> None:
        self._app = app
        self._talk = talk
        self._title = app.desktop.window.title
        self.side = side
        self.status = Status(app, side)
        talk.on_say = side.say
        app.network.session = self

    async def run(self) -> None:
        """Goes on until either end has had enough."""
        await self._app.pc.race(self._follow(), self.side.run(), self.status.run())
        self.end()

    async def obey(self, command: str) -> None:
        """Carries out a command."""
        word, _, seat = command.partition(" ")
        if word == "chat":
            self._talk.activate()
        elif word == "window":
            self.status.show()
        elif word == "check" and not self.side.check():
            self._talk.news("Nobody is connected.")
        elif word == "setup" and isinstance(self.side, Host):
            await dialogs.set_up(self._app.pc, self.side, int(seat))
        elif word == "end" and await self._sure():
            self.end()

    def end(self) -> None:
        """Hangs up, and leaves the player with their own game."""
        if self._app.network.session is self:
            self._app.network.session = None
            self.side.end()
            self.status.close()
            self._talk.close()
            self._app.desktop.window.title = self._title

    async def _sure(self) -> bool:
        if isinstance(self.side, Host):
            company, question = bool(self.side.party.chairs), "Send the guests home and play on alone?"
        else:
            company, question = bool(self.side.visit.host), "Give up your seat and go back to your own game?"
        return not company or await self._app.pc.message(question, TITLE, ("Yes", "No"), "question") == "Yes"

    async def _follow(self) -> None:
        while self._app.network.session is self:
            self._app.desktop.window.title = f"{self._title} - {self.side.caption}"
            self._talk.fit()
            await self._app.pc.frame()
