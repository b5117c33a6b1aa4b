"""A game from the cut to the last hand, and the wait between games. It carries on from any saved step."""

from collections.abc import Coroutine
from typing import Any

from parlor_games.gin import dealing, words
from parlor_games.gin.computer import Computer
from parlor_games.gin.places import BAR
from parlor_games.gin.record import COMPUTER, PLAYER
from parlor_games.gin.scene import showdown
from parlor_games.gin.scoring import Result, final
from parlor_games.gin.store import Store
from parlor_games.gin.table import Key, Table
from parlor_games.gin.turn import Turn
from parlor_hal.windows import PC


class Flow:
    """Runs the table for as long as the program lasts."""

    def __init__(self, pc: PC, store: Store, table: Table) -> None:
        self._pc, self._store, self._table = pc, store, table
        self._computer = Computer(pc, store, table)

    async def run(self) -> None:
        """Never returns."""
        if not self._store.playing:
            await self._between_games(just_played=False)
        while True:
            while self._store.playing:
                await self._step()
            await self._between_games(just_played=True)

    async def _step(self) -> None:
        store, game = self._store, self._store.game
        view = game.view
        if game.stage == "cut":
            await self._unless_terminated(self._cut())
        elif game.stage == "scored":
            await self._after_hand()
        elif view.result:
            await self._end_hand(view.result)
        elif view.moves and view.turn == COMPUTER:
            await self._computer.take_turn()
        elif view.moves:
            await self._unless_terminated(self._players_turn())
        else:
            await self._unless_terminated(self._deal())
            if store.playing and view.turn == COMPUTER:
                await self._computer.take_turn()
            elif store.playing:
                await self._unless_terminated(self._players_turn())

    async def _unless_terminated(self, task: Coroutine[Any, Any, None]) -> None:
        await self._pc.race(self._termination(), task)
        if self._store.game.stopping:
            self._store.finish()

    async def _termination(self) -> None:
        while not self._store.game.stopping:
            await self._pc.frame()

    async def _cut(self) -> None:
        await dealing.show_cut(self._table, self._store.game)
        self._store.change(stage="play")

    async def _deal(self) -> None:
        await self._pc.race(self._table.impatience(), dealing.show_deal(self._table, self._store.game))

    async def _players_turn(self) -> None:
        await Turn(self._pc, self._store, self._table, self._computer).play()

    async def _end_hand(self, result: Result) -> None:
        from parlor_games.gin import scores  # not needed for the first picture

        table, store = self._table, self._store
        await table.attention()
        self._show_hands(result, aloud=True)
        if result.kind == "draw":
            table.show(table.scene, [Key("okay", "OKAY", 0)])
            table.window.focus = "okay"
            await self._pc.race(table.window.action("press"), self._termination())
        else:
            table.sound("gin" if result.kind == "gin" else "knock")
            await table.pause()
            table.sound("hand-won" if result.winner == PLAYER else "hand-lost")
            await scores.show_summary(self._pc, store, table.box_on_screen)
        store.change(stage="scored")

    def _show_hands(self, result: Result, aloud: bool) -> None:
        table, view = self._table, self._store.game.view
        table.show(showdown(view, self._store.options.sort, marked=not self._pc.authentic))
        headline = {"draw": "The hand is a draw", "gin": "Gin!", "knock": "Knock", "undercut": "Undercut!"}
        message = f"{words.ending(result, self._store.names)} {words.layoffs(view)}"
        table.say(headline[result.kind], message, aloud)

    async def _after_hand(self) -> None:
        from parlor_games.gin import scores

        store, result = self._store, self._store.game.results[-1]
        end = final(store.game.results)
        if result.kind != "draw":
            self._show_hands(result, aloud=False)
            await self._table.attention()
            if end:
                self._table.sound("game-won" if end.winner == PLAYER else "game-lost")
            await scores.show_pad(self._pc, store)
        if end or store.game.stopping:
            store.finish()
        else:
            store.keep(store.game.dealt_again())

    async def _between_games(self, just_played: bool) -> None:
        table, store = self._table, self._store
        if self._pc.authentic:
            keys, invitation = [], "To play, choose Start New Game from the File menu."
        else:
            keys = [Key("new", "START NEW GAME", 0), Key("first", "HOW TO PLAY", 1)]
            invitation = (
                "Another game?"
                if just_played
                else "Gin rummy for two: you and the computer. The first to 100 wins."
            )
        table.show(None, [*keys, Key("pad", "REVIEW SCORES OF PREVIOUS GAME", BAR)] if store.latest else keys)
        table.window.focus = "new"
        if not just_played:
            table.say("Welcome to Gin", invitation)
        elif end := final(store.game.results):
            table.say("Game over", f"{words.verdict(end, store.names)}\n{invitation}")
        else:
            table.say("Game terminated", invitation)
        await self._pc.race(self._pc.until(lambda: store.playing), self._pass_on_presses())

    async def _pass_on_presses(self) -> bool:
        while True:
            self._pc.post((await self._table.window.action("press")).id)
