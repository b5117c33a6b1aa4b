"""The high scores and the unfinished games, as they are kept on disk."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from parlor_games.gypsy import cards, rules
from parlor_games.gypsy.rules import Move, State
from parlor_games.gypsy.settings import LEVELS, Level, Name
from parlor_hal import Format, Machine

Opponent: TypeAlias = Level | Literal["modem"]

BEST = 10
"""How many high scores are kept."""


class SavedGame(Struct, frozen=True):
    """A deal and its moves. `game` tells it from any other, so that it is counted only once."""

    game: str
    opponent: Opponent
    dealer: int
    pack: str
    moves: list[str]

    def state(self) -> State:
        """The position, or ValueError if the moves lead to none."""
        pack = [cards.parse(card) for card in self.pack.split()]
        return rules.replay(self.dealer, pack, map(Move.parse, self.moves))


class Score(Struct, frozen=True):
    """A game won."""

    name: Name
    points: int
    opponent: Opponent
    date: str
    game: str


class Scores(Struct, frozen=True):
    """The best wins, and how the games at this Amiga ended. `counted` have been, but may still be on disk."""

    best: tuple[Score, ...] = ()
    won: int = 0
    lost: int = 0
    tied: int = 0
    counted: tuple[str, ...] = ()


SCORES = Format("gypsy-scores", Scores)
GAME = Format("gypsy", SavedGame, check=SavedGame.state)
CALL = Format("gypsy-call", SavedGame, check=SavedGame.state)


class Ledger:
    """The record of the games against the computer, or of those by modem. Seat 0 is the one at this Amiga."""

    def __init__(self, machine: Machine, form: Format[SavedGame], opponent: Callable[[], Opponent]) -> None:
        self._machine = machine
        self._file = machine.disk.saved_game(form)
        self._scores = machine.disk.shared(SCORES)
        self._next_opponent = opponent
        self._game = ""
        self._opponent = opponent()
        self.next_dealer: int | None = None
        """Who deals next, once a game has been played."""

    def unfinished(self) -> State | None:
        """The game to go on with. One that ended just before a crash is counted now."""
        if (saved := self._file.load()) is None:
            return None
        self._game, self._opponent, state = saved.game, saved.opponent, saved.state()
        if state.over:
            self._finish(state, ("", ""))
            return None
        # A game whose level was changed on the way is recorded under the weaker.
        self._opponent = min(saved.opponent, self._next_opponent(), key=(*LEVELS, "modem").index)
        return state

    def begin(self, state: State) -> None:
        """Records a new deal."""
        self._game = f"{self._machine.now():%Y%m%d%H%M%S}-{self._machine.chance('names').getrandbits(32):08x}"
        self._opponent = self._next_opponent()
        self.keep(state, ("", ""))

    def keep(self, state: State, names: Sequence[str]) -> None:
        """Records a move, and the result if it was the last."""
        pack, moves = " ".join(map(cards.code, state.pack)), [str(move) for _, move in state.moves]
        self._file.save(SavedGame(self._game, self._opponent, state.dealer, pack, moves))
        if state.over:
            self._finish(state, names)

    def sign(self, name: str) -> None:
        """Puts a name to the high score of the game just won."""
        self._change(
            lambda scores: replace(
                scores,
                best=tuple(
                    replace(each, name=name) if each.game == self._game else each for each in scores.best
                ),
            )
        )

    def _finish(self, state: State, names: Sequence[str]) -> None:
        self.next_dealer = rules.next_dealer(state)
        self._change(lambda scores: self._counted(scores, state, names))
        self._file.clear()
        self._change(
            lambda scores: replace(
                scores, counted=tuple(game for game in scores.counted if game != self._game)
            )
        )

    def _counted(self, scores: Scores, state: State, names: Sequence[str]) -> Scores:
        if self._game in scores.counted:
            return scores
        best, winner = list(scores.best), state.winner
        if winner == 0 or (winner == 1 and self._opponent == "modem"):
            date = f"{self._machine.now():%Y-%m-%d}"
            best.append(Score(names[winner], state.points[winner], self._opponent, date, self._game))
        return Scores(
            best=tuple(sorted(best, key=lambda score: -score.points)[:BEST]),
            won=scores.won + (winner == 0),
            lost=scores.lost + (winner == 1),
            tied=scores.tied + (winner is None),
            counted=(*scores.counted[-BEST:], self._game),
        )

    def _change(self, change: Callable[[Scores], Scores]) -> None:
        self._scores.update(lambda scores: change(scores or Scores()))
