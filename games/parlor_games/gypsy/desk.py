"""The desk: one person's seat with graphics, whoever is on the other side and wherever the table is."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from parlor_games.gypsy import commentary, dialogs, menus, paint, panel, spread
from parlor_games.gypsy.cursor import Cursor, Target
from parlor_games.gypsy.messages import Game, Menu
from parlor_games.gypsy.motion import Motion
from parlor_games.gypsy.paint import BUTTON_HEIGHT, Area
from parlor_games.gypsy.rules import Move
from parlor_games.gypsy.seat import ME, OTHER, Event, Hurry, Named, Said, Seat, Sight
from parlor_games.gypsy.stage import Stage
from parlor_games.gypsy.text import CHAT_LENGTH, NAME_LENGTH, tidy

_LEAVING = ("menu", "hang up")


@dataclass(frozen=True)
class Privileges:
    """What only a game against the computer has: a hint with its reason, and a new deal at will."""

    hint: Callable[[], Awaitable[tuple[Move, str]]]
    new_game: Callable[[], None]


class Desk:
    """Shows a seat and acts for it. `other` names the other player until they give a name of their own."""

    def __init__(self, stage: Stage, seat: Seat, other: Game, privileges: Privileges | None = None) -> None:
        self._stage = stage
        self._seat = seat
        self._other = stage.words(other)[:NAME_LENGTH]
        self._privileges = privileges
        self._way_out = "menu" if privileges else "hang up"
        self._motion = Motion(stage, self._touch)
        self._cursor = Cursor(stage, panel.buttons(stage, [self._way_out]))
        stage.amiga.set_focus("")  # the deal is not to be talked over
        self._place = "1"  # where the cursor last stood in the hand
        self._news = self._prompt = self._chat = self._painted_name = ""
        self._giving_up = self._wants_hint = self._wants_chat = self._touched = self._moved = False

    async def run(self) -> None:
        """Plays until the person leaves."""
        amiga = self._stage.amiga
        self._stage.tune("table")
        amiga.describe("hand", self._hand_in_words)
        amiga.describe("table", self._table_in_words)
        try:
            await amiga.race(self._play(), self._keep_painted())
        finally:
            amiga.describe("hand", str)
            amiga.describe("table", str)

    @property
    def _name(self) -> str:
        return self._seat.other_name or self._other

    async def _play(self) -> None:
        amiga, seat = self._stage.amiga, self._seat
        while True:
            if seat.coming:
                choice = await amiga.race(self._watch(), self._present(seat.advance()))
            elif self._wants_hint and self._privileges:
                choice = await amiga.race(self._wait(), self._advise(self._privileges))
            else:
                choice = await self._wait()
            if choice in _LEAVING or (choice and seat.sight and not await self._obey(choice, seat.sight)):
                return

    async def _keep_painted(self) -> None:
        """Paints once at the end of a frame, however much has changed in it.

        A frame that has saved a move has done enough: it shows the card setting off, and the rest can wait.
        """
        while True:
            if self._touched and not self._moved:
                self._touched = False
                self._paint()
            self._moved = False
            await self._stage.amiga.frame()

    def _touch(self) -> None:
        self._touched = True

    async def _present(self, sight: Sight) -> str:
        stage, words, motion = self._stage, self._stage.words, self._motion
        self._prompt, self._giving_up, self._wants_hint = "", False, False
        self._news = "" if sight.event is Event.DEALT else self._news
        held = set(motion.spread.hand)
        await motion.arrive(sight)
        if sight.event is Event.REPLIED and sight.mover == OTHER:
            stage.amiga.announce(words(Game.PLAYS, name=self._name, card=words.card(sight.table[OTHER])))
        if news := commentary.news(words, sight, self._name):
            stage.amiga.narrator.catch_up()
            self._tell(news)
        await motion.settle(sight)
        if sight.event in (Event.DEALT, Event.RESUMED):
            stage.amiga.announce(self._hand_in_words())
        elif sight.event is Event.REPLIED:
            for card in set(sight.hand) - held - {None}:
                stage.amiga.announce(words(Game.YOU_DRAW, card=words.card(card)))
        if sight.over:
            stage.effect("win" if sight.points[ME] >= sight.points[OTHER] else "lose")
        return ""

    async def _watch(self) -> str:
        """While cards move, a press hurries them and plays nothing."""
        while True:
            await self._stage.amiga.frame()
            changed = self._cursor.poll()
            choice = self._cursor.chosen.name if self._cursor.chosen else ""
            if choice in _LEAVING:
                return choice
            self._wants_chat |= choice == "chat"
            self._motion.hurried |= self._stage.amiga.any_key
            if self._listen() or changed:
                self._touch()

    async def _wait(self) -> str:
        """The name of what the person chooses, or nothing as soon as there is another sight to show."""
        stage, seat, cursor = self._stage, self._seat, self._cursor
        if self._wants_chat:
            return "chat"
        self._motion.hurried = False
        self._offer()
        while not seat.coming:
            await stage.amiga.frame()
            changed = cursor.poll()
            if cursor.chosen:
                return cursor.chosen.name
            if self._listen() or self._painted_name != self._name:
                self._offer()
            elif changed:
                self._touch()
        return ""

    def _offer(self, focus: str = "") -> None:
        """Puts up the prompt, and the targets that go with it."""
        stage, seat, cursor = self._stage, self._seat, self._cursor
        prompt = (
            stage.words(Game.GIVE_UP) if self._giving_up else commentary.prompt(stage.words, seat, self._name)
        )
        if cursor.focus.name.isdigit():
            self._place = cursor.focus.name
        if prompt != self._prompt:
            self._prompt = prompt
            focus = focus or ("no" if self._giving_up else "yes" if seat.asked else self._place)
            if seat.to_play or seat.asked:
                stage.say(prompt)
        cursor.offer(self._targets(), focus or cursor.focus.name)
        self._touch()

    def _targets(self) -> list[Target]:
        stage, sight = self._stage, self._seat.sight
        if self._giving_up or sight is None:
            return panel.buttons(stage, ["yes", "no"] if self._giving_up else [self._way_out])
        names = ["yes", "no"] * self._seat.asked
        if not sight.over:
            names += ["exchange"] + ["hint", "new"] * bool(self._privileges and stage.extras)
        elif stage.extras:
            names += ["deal"] + ["sign"] * bool(self._privileges and sight.points[ME] > sight.points[OTHER])
        chat = [] if self._privileges else [panel.other_player(self._name)]
        return panel.card_targets(stage, sight) + panel.buttons(stage, [*names, self._way_out]) + chat

    async def _obey(self, choice: str, sight: Sight) -> bool:
        """Does what was chosen. False means that the person leaves."""
        if choice in ("yes", "no"):
            return self._answer(choice == "yes", sight)
        if choice == "new":
            self._giving_up = True
        elif choice == "chat":
            await self._talk()
        elif choice == "sign":
            await menus.ask_name(self._stage)
            self._seat.send(Named(self._stage.settings.name))
        elif choice == "deal":
            await self._show_deal(sight)
        elif not self._seat.to_play:
            self._stage.amiga.announce(self._prompt)
        elif choice == "hint":
            self._wants_hint, self._news = True, self._stage.words(Game.THINKING)
        else:
            self._move(choice, sight)
        return True

    def _move(self, choice: str, sight: Sight) -> None:
        card = sight.hand[int(choice) - 1] if choice.isdigit() else None
        move = sight.exchange if card is None else Move("play", card)
        self._stage.amiga.narrator.hush()
        if move is None:
            self._stage.effect("error")
            self._tell(self._stage.words(Game.NO_EXCHANGE))
            return
        self._news, self._wants_hint, self._moved = "", False, True
        self._seat.play(move)
        if card is not None:
            words = self._stage.words
            self._stage.amiga.announce(f"{words(Game.YOU)}: {words.card(card)}.")

    def _answer(self, yes: bool, sight: Sight) -> bool:
        self._stage.amiga.narrator.hush()
        if self._giving_up:
            self._giving_up = False
            if yes and self._privileges:
                self._privileges.new_game()
        elif sight.over and not yes:
            return False
        elif self._seat.asked:
            self._seat.answer(yes)
        return True

    async def _advise(self, privileges: Privileges) -> str:
        move, advice = await privileges.hint()
        self._wants_hint = False
        self._stage.amiga.narrator.hush()
        self._tell(advice)
        if (sight := self._seat.sight) and not self._giving_up:
            self._cursor.shown = True
            self._offer("exchange" if move.action == "exchange" else str(sight.hand.index(move.card) + 1))
        return ""

    async def _talk(self) -> None:
        stage, self._wants_chat, self._touched = self._stage, False, False
        typed = await dialogs.ask_text(stage, stage.words(Game.CHAT, name=self._name), "", CHAT_LENGTH)
        if text := tidy(typed or "", CHAT_LENGTH):
            self._seat.send(Said(text))
            self._chat = f"{stage.words(Game.YOU)}: {text}"

    async def _show_deal(self, sight: Sight) -> None:
        stage = self._stage
        stage.amiga.announce(panel.whole_deal(stage, sight, self._name))
        back = Target("back", Area(480, 4, 152, BUTTON_HEIGHT), stage.words(Menu.BACK), ("esc", "d"))
        await dialogs.choose(stage, [back])

    def _listen(self) -> bool:
        """Takes in chat and warnings, and says whether there were any."""
        stage, remarks = self._stage, self._seat.remarks
        heard = bool(remarks)
        while remarks:
            stage.amiga.narrator.catch_up()
            match remarks.popleft():
                case Said(text):
                    self._chat = f"{self._name}: {text}"
                    stage.say(self._chat)
                case Hurry(who):
                    self._tell(stage.words(Game.HURRY if who == ME else Game.CALLER_WARNED, name=self._name))
        return heard

    def _tell(self, news: str) -> None:
        self._news = news
        self._stage.say(news)
        self._touch()

    def _paint(self) -> None:
        stage, cursor, sight, lying = self._stage, self._cursor, self._seat.sight, self._motion.spread
        screen, focus = stage.screen, cursor.focus if cursor.shown and self._prompt else None
        paint.felt(screen, spread.WIDTH)
        if focus and focus.name in ("life", "chat"):
            x, y, width, height = focus.area
            screen.fill(x - 4, y - 2, width + 12, height + 6, paint.YELLOW)
        lying.paint(stage, int(focus.name) - 1 if focus and focus.name.isdigit() else None)
        paint.bar(screen, self._news, self._prompt)
        caption = (
            menus.opponent_name(stage, stage.level if self._privileges else "modem") if stage.extras else ""
        )
        turn = sight.turn if sight and self._prompt and not sight.over else None
        panel.score(stage, self._name, caption, lying.points, turn)
        if sight and sight.over and self._prompt:
            panel.result(stage, sight)
        if self._chat:
            panel.speech(stage, self._chat)
        cursor.paint()
        self._painted_name = self._name

    def _hand_in_words(self) -> str:
        words = self._stage.words
        return words(Game.YOUR_HAND, cards=", ".join(map(words.card, self._motion.spread.hand)))

    def _table_in_words(self) -> str:
        return f"{self._motion.spread.in_words(self._stage.words, self._name)} {self._prompt}"
