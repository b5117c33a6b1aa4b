"""The command line's grammar."""

import math
import re
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

from parlor.catalog import GAMES
from parlor.errors import WrongCall

GAME_OPTIONS = {
    "solitaire": ("deal",),
    "gypsy": ("serial", "line", "baud", "language", "language_file"),
    "gin": (),
    "win42": ("file", "host", "join", "code"),
}
"""The flags that become keyword arguments of each game's `main`."""

_SWITCHES = {
    "fullscreen": "fill the screen",
    "authentic": "as it was then: fullscreen, the machine's boot, a CRT look, and only what the manual has",
    "speak": "read the screen aloud",
    "mute": "no sound",
    "pal": "the European model of the machine",
    "headless": "no window and no sound device",
    "warp": "run the frames as fast as they can",
}


class _Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would stop working when a flag is added.
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        raise WrongCall(f"{message} (see {self.prog} --help)")


def parse(arguments: list[str]) -> Namespace:
    parser = _Parser(prog="parlor", description="Four lost table games. With no command, the launcher opens.")
    _add_playing_flags(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    games = {
        name: commands.add_parser(name, help=f"{game.about}, on the {game.computer}")
        for name, game in GAMES.items()
    }
    _add_game_options(games)
    run = commands.add_parser("run", help="somebody else's program for one of the machines")
    run.add_argument("file", metavar="FILE.py")
    run.add_argument("--watch", action="store_true", help="start it again whenever the file is saved")
    for each in (*games.values(), run):
        _add_playing_flags(each)
    _add_arena(commands.add_parser("arena", help="computer players against each other"))
    solve = commands.add_parser("solve", help="whether a Solitaire deal can be won, and how")
    solve.add_argument("--deal", type=_deal, required=True, metavar="N")
    solve.add_argument("--seconds", type=_seconds, default=10.0, metavar="N", help="give up after this (10)")
    commands.add_parser("doctor", help="what works here, and the cure for what does not")
    desktop = commands.add_parser("desktop", help="add Parlor to the Linux desktop's menu")
    desktop.add_argument("--remove", action="store_true", help="take it out again")

    defaults = dict.fromkeys(_SWITCHES, False) | dict.fromkeys(("seed", "script", "record"))
    options = parser.parse_args(arguments, Namespace(**defaults))
    options.replay_arguments = _without(arguments, ("--record", "--script"))
    return options


def _add_playing_flags(parser: ArgumentParser) -> None:
    """They have no defaults of their own, so that each may stand before or after the command."""
    for name, meaning in _SWITCHES.items():
        parser.add_argument(f"--{name}", action="store_true", default=SUPPRESS, help=meaning)
    parser.add_argument("--seed", type=int, default=SUPPRESS, metavar="N", help="fix all chance")
    for flag, meaning in (
        ("--script", "take input from a script; - is standard input"),
        ("--record", "write this run's input as a script"),
    ):
        parser.add_argument(flag, default=SUPPRESS, metavar="FILE", help=meaning)


def _add_game_options(games: Mapping[str, ArgumentParser]) -> None:
    games["solitaire"].add_argument("--deal", type=_deal, metavar="N", help="play this deal")

    gypsy = games["gypsy"]
    gypsy.add_argument(
        "--serial", metavar="PORT", help="a device or a pyserial URL, instead of the emulated modem"
    )
    gypsy.add_argument(
        "--line",
        type=_address("127.0.0.1"),
        default="2323",
        metavar="[HOST:]PORT",
        help="the emulated modem's telephone line (127.0.0.1:2323)",
    )
    gypsy.add_argument("--baud", type=_baud, metavar="N", help="the port's speed (1200)")
    gypsy.add_argument("--language", metavar="NAME", help="english, spanish, or one from the language file")
    gypsy.add_argument("--language-file", metavar="FILE", help="a BRISCAS.TXT of your own")

    win42 = games["win42"]
    win42.add_argument("file", nargs="?", metavar="FILE.42", help="a saved game")
    role = win42.add_mutually_exclusive_group()
    role.add_argument(
        "--host", type=_address(""), metavar="[ADDRESS:]PORT", help="let guests call this table"
    )
    role.add_argument("--join", type=_address(None), metavar="ADDRESS:PORT", help="call a host's table")
    win42.add_argument("--code", help="the table code")


def _add_arena(arena: ArgumentParser) -> None:
    arena.add_argument("game", choices=GAMES, metavar="GAME", help=", ".join(GAMES))
    players = "random, easy, classic, expert, or module:function"
    arena.add_argument("--players", nargs="+", required=True, metavar="PLAYER", help=players)
    length = arena.add_mutually_exclusive_group(required=True)
    length.add_argument("--deals", type=_whole(1, sys.maxsize), metavar="N", help="play this many deals")
    length.add_argument(
        "--games", type=_whole(1, sys.maxsize), metavar="N", help="play this many whole games"
    )
    arena.add_argument("--seed", type=int, default=SUPPRESS, metavar="N", help="fix all chance")
    arena.add_argument("--log", metavar="FILE", help="write one JSON line for each deal")
    arena.add_argument(
        "--jobs", type=_whole(1, 1024), metavar="N", help="processes to use (one for each core)"
    )


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,30}", text) or not least <= int(text) <= most:
            upward = "upwards" if most == sys.maxsize else f"to {most}"
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} {upward}")
        return int(text)

    return read


def _deal(text: str) -> int:
    from parlor_games.solitaire.deals import NUMBERS

    return _whole(NUMBERS[0], NUMBERS[-1])(text)


def _baud(text: str) -> int:
    from parlor_hal.amiga import BAUD_RATES

    if text not in map(str, BAUD_RATES):
        raise ArgumentTypeError(f"{text!r} is not one of {', '.join(map(str, BAUD_RATES))}")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not 0 <= float(text) < math.inf:
        raise ArgumentTypeError(f"{text!r} is not a number of seconds")
    return float(text)


def _address(default_host: str | None) -> Callable[[str], tuple[str, int]]:
    def read(text: str) -> tuple[str, int]:
        host, _, port = text.rpartition(":")
        if not host and default_host is None:
            raise ArgumentTypeError(f"{text!r} is not ADDRESS:PORT")
        return host.strip("[]") or default_host or "", _whole(0, 65_535)(port)

    return read


def _without(arguments: list[str], flags: tuple[str, ...]) -> list[str]:
    return [
        argument
        for before, argument in zip(["", *arguments], arguments, strict=False)
        if before not in flags and argument.partition("=")[0] not in flags
    ]
