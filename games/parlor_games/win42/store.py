"""What Win42 keeps on disk: the settings, the statistics and the game in progress."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from parlor_games.win42 import game as games
from parlor_games.win42 import settings
from parlor_games.win42.game import Boneyard, Game
from parlor_games.win42.rack import Rack
from parlor_games.win42.settings import Settings
from parlor_games.win42.sitting import Sitting
from parlor_games.win42.statistics import Outcome, Statistics, outcome_of
from parlor_hal import Format
from parlor_hal.windows import PC


class Saved(Struct):
    """The game in progress, and how the player had it."""

    game: Game
    rack: Rack
    showing_all: bool = False
    playing_all: bool = False
    file: str | None = None  # the `.42` file that was last opened or saved
    filed: str = ""  # the game as it then stood, in that file's form
    uncounted: Outcome | None = None  # a finished hand that the statistics may still lack


SAVED = Format("win42", Saved, check=lambda saved: games.check(saved.game))
SETTINGS = Format("win42-settings", Settings, check=settings.check)
STATISTICS = Format("win42-statistics", Statistics)


class Store:
    """The three files. `saved` is changed in place and then written with `save`."""

    def __init__(self, pc: PC) -> None:
        self._pc = pc
        self._networked = False  # then even a won game is kept, since a guest may not have seen its end
        self._game_file = pc.disk.saved_game(SAVED)
        self._settings_file = pc.disk.shared(SETTINGS)
        self.settings = self._settings_file.load() or Settings()
        options = settings.as_in_manual(self.settings.options) if pc.authentic else self.settings.options
        self.saved = self._game_file.load() or Saved(
            Game(games.shuffled(pc.chance("deal")), self.settings.names, options), Rack()
        )
        if self.saved.uncounted:
            self._count(self.saved.uncounted)

    @property
    def statistics(self) -> Statistics:
        """The statistics as they stand, with what other copies have added."""
        return self._pc.disk.shared(STATISTICS).load() or Statistics()

    def choose(self, **choices: Any) -> None:
        """Changes some settings."""
        self.settings = replace(self.settings, **choices)
        self._settings_file.update(lambda stored: replace(stored or self.settings, **choices))

    def keep(self, sitting: Sitting, scored: bool) -> None:
        """Saves the game. A hand that has just been `scored` is counted once, wherever a crash may fall."""
        self.saved.game, self._networked = sitting.game, sitting.networked
        self.saved.showing_all, self.saved.playing_all = sitting.showing_all, sitting.playing_all
        if scored:
            receipt = f"{self.statistics.hands}-{self._pc.chance('receipts').getrandbits(48):x}"
            self.saved.uncounted = outcome_of(sitting.game, receipt)
        self.save()
        if self.saved.uncounted:
            self._count(self.saved.uncounted)

    def save(self) -> None:
        """Writes the game in progress, or removes it if there is nothing to carry on."""
        game = self.saved.game
        unstarted = game.stage == "draw" and isinstance(game.real, Boneyard) and not game.real.taken
        won = game.winner is not None and not game.replay
        if (unstarted or won) and not (self.saved.uncounted or self._networked):
            self._game_file.clear()
        else:
            self._game_file.save(self.saved)

    def _count(self, outcome: Outcome) -> None:
        self._pc.disk.shared(STATISTICS).update(lambda stored: (stored or Statistics()).counting(outcome))
        self.saved.uncounted = None
        self.save()
