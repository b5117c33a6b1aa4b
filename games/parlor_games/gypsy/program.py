"""Gypsy Cards, after Giovanni Cardona's Amiga game of 1994: start-up, title and main menu."""

from parlor_games.gypsy import paint, startup
from parlor_games.gypsy.messages import Game, Menu
from parlor_games.gypsy.stage import Stage
from parlor_games.gypsy.store import CALL, GAME, Ledger
from parlor_hal import DeviceError
from parlor_hal.amiga import Amiga


async def main(
    amiga: Amiga,
    *,
    serial: str | None = None,
    line: tuple[str, int] = ("127.0.0.1", 2323),
    baud: int | None = None,
    language: str | None = None,
    language_file: str | None = None,
) -> None:
    """The whole program. Without `serial`, the port is as in the options; `line` is the emulated modem's."""
    flags = {"port": serial, "baud": baud, "language": language}
    if language_file and not language:
        flags["language"] = ""  # the file's own choice, not the one in the options
    try:
        stage = Stage(amiga, **{name: value for name, value in flags.items() if value is not None})
    except ValueError as error:
        raise DeviceError(str(error)) from None
    await startup.check(stage, language_file, language)
    await startup.title(stage)
    paint.open_desk(amiga.screen)
    await _main_menu(stage, line)


async def _main_menu(stage: Stage, line: tuple[str, int]) -> None:
    # These are not needed for the first picture.
    from parlor_games.gypsy import menus
    from parlor_games.gypsy.computer import Computer
    from parlor_games.gypsy.modem import ModemPlay

    games = Ledger(stage.amiga, GAME, lambda: stage.level)
    calls = Ledger(stage.amiga, CALL, lambda: "modem")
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
            ending = await ModemPlay(stage, calls, line).run()
