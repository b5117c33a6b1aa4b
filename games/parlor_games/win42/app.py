"""The running program's parts, joined up."""

from collections.abc import Callable

from parlor_games.win42.computers import Computers, Thinker
from parlor_games.win42.network.control import Network
from parlor_games.win42.screens.desktop import Desktop
from parlor_games.win42.sitting import Sitting
from parlor_games.win42.snapshot import Link
from parlor_games.win42.store import Store
from parlor_hal.windows import PC, Menu

TITLE = "Win42"


class App:
    """The player's own table, the computer players at it, and the windows, which may show another table."""

    def __init__(self, pc: PC, menu: Callable[["App"], list[Menu]]) -> None:
        self.pc = pc
        self.store = Store(pc)
        self.sitting = Sitting(self.store.saved.game, pc.chance("deal"), self.store.keep)
        self.sitting.showing_all = self.store.saved.showing_all
        self.sitting.playing_all = self.store.saved.playing_all
        self.thinker = Thinker(pc, self.store)
        self.computers = Computers(pc, self.store, self.sitting, self.thinker)
        self.network = Network(self)
        self.desktop = Desktop(pc, self.store, self.thinker, self.sitting, lambda: menu(self))

    @property
    def hosting(self) -> bool:
        """Whether the windows show the player's own table."""
        return not self.computers.away

    def visit(self, link: Link) -> None:
        """Shows somebody else's table. The player's own game waits, untouched."""
        self.computers.away = True
        self.desktop.table.attach(link)

    def come_home(self) -> None:
        """Goes back to the player's own game."""
        self.computers.away = False
        self.desktop.table.attach(self.sitting)

    async def tell(self, trouble: object) -> None:
        """A message box for something that could not be done."""
        await self.pc.message(str(trouble), TITLE, icon="exclamation")

    async def ask(self, question: str, default: int = 0) -> str:
        """A message box that is answered with `Yes`, `No` or `Cancel`."""
        return await self.pc.message(question, TITLE, ("&Yes", "&No", "Cancel"), "question", default)
