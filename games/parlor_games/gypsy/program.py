"""Gypsy Cards, after Giovanni Cardona's Amiga game of 1994: start-up, title and main menu."""

from parlor_games.gypsy import paint, startup
from parlor_games.gypsy.stage import Stage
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
    from parlor_games.gypsy import lobby  # not needed for the first picture

    await lobby.run(stage, line)
