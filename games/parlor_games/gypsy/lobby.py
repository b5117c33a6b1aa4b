"""What follows the title: the main menu's four items, until the player quits."""

from parlor_games.gypsy import menus
from parlor_games.gypsy.computer import Computer
from parlor_games.gypsy.messages import Game, Menu
from parlor_games.gypsy.modem import ModemPlay
from parlor_games.gypsy.stage import Stage
from parlor_games.gypsy.store import CALL, GAME, Ledger


async def run(stage: Stage, line: tuple[str, int]) -> None:
    """`line` is where the emulated modem takes calls."""
    games = Ledger(stage.amiga, GAME, lambda: stage.level)
    calls = Ledger(stage.amiga, CALL, lambda: "modem")
    modem = ModemPlay(stage, calls, line)
    await stage.amiga.race(_serve(stage, games, calls, modem), modem.hang_up_calls())


async def _serve(stage: Stage, games: Ledger, calls: Ledger, modem: ModemPlay) -> None:
    choice, ending = "play", None
    while choice != "quit":
        stage.tune("theme")
        news = stage.words(ending) if ending else ""
        if ending and ending is not Game.NO_CALL and calls.unfinished():
            advice = stage.words(Game.KEPT)
        else:
            advice = stage.words(Menu.GAME_WAITS) if games.unfinished() else ""
        choice, ending = await menus.main_menu(stage, news, advice, choice), None
        if choice == "play":
            await Computer(stage, games).play()
        elif choice == "more":
            await menus.options(stage)
        elif choice == "modem":
            ending = await modem.run()
    await modem.wait_for_the_port()
