"""Gin for Windows 3.1: the table runs the games, while the menus wait beside it."""

from parlor_games.gin.flow import Flow
from parlor_games.gin.record import LEVELS
from parlor_games.gin.store import Store
from parlor_games.gin.table import Table
from parlor_hal.windows import PC, Action, Item, Menu


async def main(pc: PC) -> None:
    """Plays Gin until Exit."""
    store = Store(pc)
    table = Table(pc, store)
    pc.set_help("gin/help", "Gin Help")
    await pc.race(Menus(pc, store, table).run(), Flow(pc, store, table).run())


class Menus:
    """The menu bar and its commands. The authentic one has only the manual's."""

    def __init__(self, pc: PC, store: Store, table: Table) -> None:
        self._pc, self._store, self._table = pc, store, table
        table.window.menu = lambda: [self._file(), self._options(), self._help()]
        table.window.on_action = self._boss_key
        table.fit_screen()

    async def run(self) -> None:
        """Obeys commands until Exit."""
        while (command := await self._pc.command()) != "exit":
            await self._obey(command)
            self._table.refresh()

    def _extra(self, *items: Item | Menu | None) -> tuple[Item | Menu | None, ...]:
        return () if self._pc.authentic else items

    def _file(self) -> Menu:
        playing, game = self._store.playing, self._store.latest
        items = [
            Item("&Display Scoresheet", "pad", help="pad"),
            Item(
                "Start &New Game", "new", "" if self._pc.authentic else "F2", enabled=not playing, help="file"
            ),
            Item("&Terminate Present Game", "terminate", enabled=playing, help="file"),
            *self._extra(
                None,
                Item(
                    "&Whole Deal of Last Hand",
                    "deal",
                    enabled=bool(game and game.finished_hand),
                    help="extras",
                ),
                Item("&Lifetime Results", "lifetime", help="extras"),
            ),
            None,
            Item("E&xit", "exit", help="file"),
        ]
        return Menu("&File", items)

    def _options(self) -> Menu:
        options = self._store.options
        levels = [
            Item(f"&{n} {level.title()}", level, checked=level == options.level)
            for n, level in enumerate(LEVELS, 1)
        ]
        items = [
            Item("Card &Backs", "backs", help="options"),
            Item("&Playing Options", "options", help="options"),
            Item("&Sound", "sound", checked=options.sound, help="options"),
            *self._extra(
                None,
                Menu("&Level", levels),
                self._pc.screen_menu(),
                Item("&Crazy Clock", "clock", "F4", help="clock"),
            ),
        ]
        return Menu("&Options", items)

    def _help(self) -> Menu:
        return Menu("&Help", [Item("&Index", "contents"), None, Item("&About", "about")])

    def _boss_key(self, action: Action) -> bool:
        on_green = action.id == "" and not self._table.places.box.contains(action.x, action.y)
        if (action.kind == "right" and on_green) or (action.kind == "key" and action.value == "f4"):
            self._pc.post("clock")
            return True
        return False

    async def _obey(self, command: str) -> None:
        pc, store = self._pc, self._store
        match command:
            case "new" if not store.playing:
                store.start()
            case "terminate" if store.playing:
                store.change(stopping=True)
            case "sound":
                store.choose(sound=not store.options.sound)
                self._table.hush()
            case "screen":
                self._table.fit_screen()
            case "clock":
                await self._hide_behind_clock()
            case "contents" | "first":
                pc.show_help(command)
            case _ if command in LEVELS:
                store.choose(level=command)
            case _:
                await self._open_dialog(command)

    async def _open_dialog(self, command: str) -> None:
        from parlor_games.gin import dialogs, review, scores  # not needed for the first picture

        pc, store = self._pc, self._store
        match command:
            case "pad":
                await scores.show_pad(pc, store)
            case "deal" if hand := store.game.finished_hand:
                await review.show_whole_deal(pc, hand, store.names)
            case "lifetime":
                await scores.show_lifetime(pc, store)
            case "backs":
                await dialogs.card_backs(pc, store)
            case "options":
                await dialogs.playing_options(pc, store)
            case "about":
                await dialogs.about(pc)

    async def _hide_behind_clock(self) -> None:
        from parlor_games.gin.clock import crazy_clock

        table = self._table
        table.hush()
        table.away = True
        with self._pc.hidden():
            command = await self._pc.race(crazy_clock(self._pc), self._pc.command())
        table.away = False
        if command == "exit":
            self._pc.post(command)
