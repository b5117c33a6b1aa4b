"""Win42, after Curtis Cameron's version 2.03: Texas 42 with three computer players and a coach."""

from parlor_games.win42 import menus
from parlor_games.win42.app import App
from parlor_hal.windows import PC


async def main(
    pc: PC,
    *,
    file: str | None = None,
    host: tuple[str, int] | None = None,
    join: tuple[str, int] | None = None,
    code: str | None = None,
) -> None:
    """Carries on the kept game, or the one in a `.42` file, until the player leaves."""
    pc.set_help("win42/help", "Win42 Help")
    app = App(pc, menus.menu_bar)
    # In this order, a person's move is sent and shown in the frame in which it is made or arrives.
    # A computer's is saved in one frame and shown in the next, so that neither frame has all the work.
    await pc.race(
        _obey(app, file, host, join, code), app.network.run(), app.desktop.table.run(), app.computers.run()
    )


async def _obey(
    app: App, file: str | None, host: tuple[str, int] | None, join: tuple[str, int] | None, code: str | None
) -> None:
    # The dialogs are not needed for the first picture, so they are imported when first wanted.
    if file:
        from parlor_games.win42 import files

        await files.take_up(app, app.pc.files.resolve(".", file))
    await app.network.start(host, join, code)
    while (command := await app.pc.command()) != "exit":
        from parlor_games.win42 import commands

        await commands.obey(app, command)
