"""The options, as they are kept on disk."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from parlor_games.gypsy.text import NAME_LENGTH
from parlor_hal import Format
from parlor_hal.amiga import BAUD_RATES

Level: TypeAlias = Literal["random", "easy", "classic", "expert"]
Characters: TypeAlias = Literal["IBM", "UTF-8", "ASCII"]
Name: TypeAlias = Annotated[str, Meta(max_length=NAME_LENGTH)]

LEVELS: tuple[Level, ...] = get_args(Level)


class Settings(Struct, frozen=True):
    """The options. No `language` means the language file's choice, and no `port` the emulated modem."""

    language: str = ""
    level: Level = "classic"
    name: Name = ""
    music: bool = True
    effects: bool = True
    speech: bool = True
    port: str = ""
    baud: int = 1200
    characters: Characters = "IBM"
    number: str = ""

    def __post_init__(self) -> None:
        if self.baud not in BAUD_RATES:
            raise ValueError(f"the baud rate must be one of {', '.join(map(str, BAUD_RATES))}")


SETTINGS = Format("gypsy-settings", Settings)
