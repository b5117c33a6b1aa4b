"""The game in progress and who moves for each seat. Every change to the game goes through here."""

from collections.abc import Callable
from random import Random
from typing import Literal

from msgspec.structs import replace

from parlor_games.win42 import game as games
from parlor_games.win42.game import SEATS, Boneyard, Game
from parlor_games.win42.snapshot import Snapshot, snapshot_of

Source = Literal["person", "computer", "guest"]
HOST = 0
"""The seat of the person at this computer."""


class Sitting:
    """A table with four sources of moves. It is also the `Link` of the host's own screen.

    `sources` may be changed at any time. `keep(sitting, scored)` stores each change before anyone sees it,
    and is told when that change finished a hand that counts.
    """

    def __init__(self, game: Game, chance: Random, keep: Callable[["Sitting", bool], None]) -> None:
        self.game = game
        self.chance = chance
        self.sources: list[Source] = ["person", "computer", "computer", "computer"]
        self.networked = False  # dominoes are dealt rather than picked, and no hand can be shown
        self.showing_all = False
        self.playing_all = False
        self._keep = keep
        self._snapshots: dict[int, Snapshot] = {}

    @property
    def snapshot(self) -> Snapshot:
        """The host's snapshot."""
        return self.snapshot_for(HOST)

    def snapshot_for(self, seat: int) -> Snapshot:
        """A seat's snapshot: the same object until something changes."""
        if seat not in self._snapshots:
            host = seat == HOST
            snapshot = snapshot_of(self.game, seat, host and self.showing_all, host and self.playing_all)
            self._snapshots[seat] = replace(snapshot, owed=0) if self.networked else snapshot
        return self._snapshots[seat]

    def send(self, move: str) -> None:
        """A move or `pick N` from the host's screen."""
        view = self.snapshot.view
        if move.startswith("pick "):
            self.change(games.pick(self.game, HOST, int(move.removeprefix("pick "))))
        else:
            self.move(view.seat if view else HOST, move)

    def move(self, seat: int, move: str) -> None:
        """A seat passes, bids, calls or plays. Raises `IllegalMove`, also when it is not its turn."""
        self.change(games.move(self.game, seat, move))

    def change(self, game: Game) -> None:
        """Puts another state of the game on the table."""
        if self.game.replay and not game.replay and not (game.record and game.record.shown):
            self.showing_all = self.playing_all = False  # studying a replay must not spoil the real hand
        if self.showing_all:
            game = games.show_all(game)
        scored = game.history != self.game.history and game.history[-1:] == (game.real,)
        self.game = game
        self._snapshots.clear()
        self._keep(self, scored)

    def go_on(self) -> None:
        """Begins the bidding, shuffles for the next hand, or whatever else the table waits for."""
        self.change(games.go_on(self.game, self.chance))

    def show(self, showing_all: bool, playing_all: bool = False) -> None:
        """Turns Show all hands and Play all hands on or off. The second needs the first."""
        self.showing_all, self.playing_all = showing_all or playing_all, playing_all
        self.change(self.game)

    def set_networked(self, networked: bool) -> None:
        """Opens the table to guests, or closes it."""
        self.networked = networked
        self.show(False)

    def draw_for(self, seat: int) -> None:
        """Takes all that a seat is owed from the boneyard, wherever the hand falls."""
        game = self.game
        assert isinstance(game.real, Boneyard)
        for spot in self.chance.sample(game.real.free, games.owed(game, seat)):
            game = games.pick(game, seat, spot)
        self.change(game)

    @property
    def drawer(self) -> int | None:
        """The seat for which the computer is to draw next. The person picks first, unless shuffling."""
        seat = next((seat for seat in SEATS if games.owed(self.game, seat)), None)
        picks = seat == HOST and not self.networked and self.game.shuffler != HOST
        return None if picks else seat

    @property
    def computer_to_move(self) -> int | None:
        """The seat whose turn it is, if the computer plays it."""
        record = self.game.record
        turn = record.hand.turn if record and record.opening and not self.playing_all else None
        return turn if turn is not None and self.sources[turn] == "computer" else None
