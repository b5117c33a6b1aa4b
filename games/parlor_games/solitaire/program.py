"""Solitaire from the title to the score, and round again."""

from parlor_games.solitaire import deals, pages, rules, screen, winnable, words
from parlor_games.solitaire.books import Books, Deal
from parlor_games.solitaire.choices import choose
from parlor_games.solitaire.cursor import Button
from parlor_games.solitaire.rules import AGAIN, STOP
from parlor_games.solitaire.turns import Turns
from parlor_hal import DeviceError
from parlor_hal.atari import Atari

_CHOICES = (
    Button("option", "OPTION=NEW ACCOUNT", 22, 20),
    Button("select", "SELECT=NEW PASS", 22, 21),
    Button("start", "START=NEW DEAL", 22, 22),
    Button("extras", "FIRE=PRACTICE/MORE", 22, 23),
)
_PRACTICE_CHOICES = (Button("option", "OPTION=UNDO", 22, 20), *_CHOICES[1:])
_SAVE_EVERY = 15  # seconds, so that a crash does not turn the clock back far


async def main(atari: Atari, *, deal: int | None = None) -> None:
    """Plays Solitaire. `deal` is the number of the first deal; without it, one in progress is taken up."""
    if deal is not None and deal not in deals.NUMBERS:
        raise DeviceError(f"there is no deal {deal}: the numbers go from 0 to {deals.NUMBERS[-1]}")
    books = Books(atari)
    try:
        await _Evening(atari, books, deal).run()
    finally:
        books.save()


class _Evening:
    """One sitting. Practice, while there is any, lies over the deal for money."""

    def __init__(self, atari: Atari, books: Books, wanted: int | None) -> None:
        self._atari = atari
        self._books = books
        self._quitting = False
        game = books.game
        self._wanted = None if game and game.number == wanted and not game.view.over else wanted
        if wanted is not None and books.practice:
            books.end_practice()

    async def run(self) -> None:
        if await pages.instructions(self._atari) == "select":
            await self._extras()
        while not self._quitting:
            deal = self._practice() or await self._money_deal()
            if not deal.view.over:
                await self._pass(deal)
            await self._score(deal)

    def _practice(self) -> Deal | None:
        return None if self._atari.authentic else self._books.practice

    async def _money_deal(self) -> Deal:
        if self._books.game and self._wanted is None:
            return self._books.game
        deal = self._books.deal_for_money(self._any_number() if self._wanted is None else self._wanted)
        self._wanted = None
        await pages.shuffling(self._atari)
        return deal

    def _any_number(self) -> int:
        return deals.any_number(self._atari.chance("deal"))

    def _winnable_number(self) -> int:
        return self._atari.chance("practice").choice(winnable.numbers())

    async def _pass(self, deal: Deal) -> None:
        atari = self._atari
        screen.lay_felt(atari)
        if deal is self._practice():
            from parlor_games.solitaire.practice import Practice  # with the solver, which few sittings need

            turns: Turns = Practice(atari, deal)
        else:
            turns = Turns(atari, deal)
            # A further pass starts at once; SELECT has said that the player is ready.
            if not deal.fresh_pass:
                await self._wait_until_ready(deal)
        await atari.race(turns.play(), self._keep_saving())
        if deal.view.won and not atari.authentic:
            await atari.race(self._gather(deal), pages.touch(atari))

    async def _wait_until_ready(self, deal: Deal) -> None:
        atari = self._atari
        prompt = ["WHEN YOU ARE READY TO " + ("PLAY ON," if deal.begun else "PLAY,"), "PRESS FIRE"]
        screen.draw_table(atari, deal.view, deal.seconds)
        screen.draw_prompts(atari, prompt, screen.PROMPT_ROW + 1)
        atari.announce(words.table(deal.view))
        atari.set_focus(words.spoken(" ".join(prompt)))
        await atari.until(lambda: atari.trigger or (atari.console == "start" and deal.view.hand is None))
        if not atari.trigger:
            deal.play(STOP)

    async def _keep_saving(self) -> None:
        while True:
            await self._atari.sleep(_SAVE_EVERY)
            self._books.save()

    async def _gather(self, deal: Deal) -> None:
        self._atari.announce("Every card is face up. You have won!")
        for view in rules.gather(deal.view):
            screen.draw_table(self._atari, view, deal.seconds)
            screen.draw_prompts(self._atari, ["", "EVERY CARD IS FACE UP. YOU HAVE WON!"])
            await self._atari.play([round(243 * 2 ** (-sum(view.aces) / 18))], 0.09, volume=5)
        await self._atari.sleep(0.6)

    async def _score(self, deal: Deal) -> None:
        atari, books = self._atari, self._books
        if books.goal_just_reached and not atari.authentic:
            await pages.celebration(atari, books.account)
        books.goal_just_reached = False
        practising = deal is self._practice()
        buttons = _PRACTICE_CHOICES if practising else _CHOICES[: 3 if atari.authentic else 4]
        self._draw_score(deal, practising)
        atari.announce(words.spoken(". ".join(button.words for button in buttons[:3])))
        while (choice := await choose(atari, buttons, buttons[-1].command)) == "select" and deal.view.won:
            atari.buzz()
            atari.announce("The deal is won: there is no deck to go through")
        if choice == "extras":
            await self._extras()
        elif choice == "select":
            deal.play(AGAIN)
        elif practising and choice == "option":
            deal.undo()
        elif practising:
            books.deal_for_practice(self._winnable_number())
        else:
            if choice == "option":
                books.clear_account()
            self._wanted = self._any_number()

    def _draw_score(self, deal: Deal, practising: bool) -> None:
        atari, account = self._atari, self._books.account
        view = [deal.view, *rules.gather(deal.view)][-1] if deal.view.won else deal.view
        total = None if practising else (account.seconds, account.money)
        lines = screen.score_lines((deal.seconds, view.money), total)
        lines += ["PRACTICE"] * practising + [f"DEAL {deal.number}"] * (not atari.authentic)
        screen.lay_felt(atari)
        screen.draw_table(atari, view, deal.seconds)
        screen.draw_prompts(atari, lines)
        atari.describe("table", lambda: words.table(view))
        atari.announce(words.spoken(". ".join(lines[1:])))
        atari.set_focus("The score")

    async def _extras(self) -> None:
        atari, books = self._atari, self._books
        choice = "winnable"
        while True:
            number = self._number_to_practise()
            choice = await pages.extras(atari, books.account, self._extra_items(number), choice)
            if choice == "part-runs":
                books.switch_part_runs()
            elif choice == "instructions":
                await pages.instructions(atari)
            elif choice == "show" and number is not None:
                await pages.whole_deal(atari, number)
            else:
                break
        if choice == "winnable":
            books.deal_for_practice(self._winnable_number())
        elif choice == "any":
            books.deal_for_practice(self._any_number())
        elif choice == "this" and number is not None:
            books.deal_for_practice(number)
        elif choice == "money":
            books.end_practice()
        self._quitting = choice == "quit"

    def _number_to_practise(self) -> int | None:
        """The deal on the table, unless money is riding on it."""
        practice, game = self._books.practice, self._books.game
        if practice or self._wanted is not None:
            return practice.number if practice else self._wanted
        return game.number if game and (game.view.over or game.view.pass_number > 1) else None

    def _extra_items(self, number: int | None) -> list[tuple[str, str]]:
        items = [
            ("winnable", "PRACTICE: A WINNABLE DEAL"),
            ("any", "PRACTICE: ANY DEAL"),
            ("this", f"PRACTICE: DEAL {number}"),
            ("show", f"SHOW ALL OF DEAL {number}"),
            ("money", "LEAVE PRACTICE, PLAY FOR MONEY"),
            (
                "part-runs",
                f"NEW DEALS MOVE PART OF A RUN: {'YES' if self._books.account.part_runs else 'NO'}",
            ),
            ("instructions", "INSTRUCTIONS"),
            ("back", "BACK TO THE TABLE"),
            ("quit", "QUIT"),
        ]
        absent = {"this": number is None, "show": number is None, "money": self._books.practice is None}
        return [item for item in items if not absent.get(item[0])]
