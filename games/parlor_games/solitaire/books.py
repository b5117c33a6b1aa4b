"""The deal being played and the account, kept in step with the disk."""

from collections.abc import Callable

from msgspec.structs import replace

from parlor_games.solitaire import rules
from parlor_games.solitaire.record import ACCOUNT, SAVED, Account, Game, Saved
from parlor_games.solitaire.rules import Move, Table
from parlor_games.solitaire.view import View
from parlor_hal import Machine


class Books:
    """Deals, and writes everything down. `game` is the deal for money and `practice` the free one."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._saved = machine.disk.saved_game(SAVED)
        self._account = machine.disk.shared(ACCOUNT)
        self.goal_just_reached = False
        saved = self._saved.load() or Saved()
        self.game = Deal(saved.game, self) if saved.game else None
        self.practice = Deal(saved.practice, self) if saved.practice else None
        if self.game:
            self.balance()

    @property
    def account(self) -> Account:
        """The account as it is now, whichever copy changed it last."""
        return self._account.load() or Account()

    def deal_for_money(self, number: int) -> "Deal":
        """Charges for a new deal. One that was left in its first pass is paid for the cards it had up."""
        if self.game:
            self._settle(self.game)
        account = self._change(Account.issue)
        part_runs = account.part_runs and not self._machine.authentic
        self.game = Deal(Game(number, part_runs, account.last_ticket), self)
        self.balance()
        return self.game

    def deal_for_practice(self, number: int) -> None:
        """Starts a deal that the account never hears of."""
        self.practice = Deal(Game(number, self.account.part_runs), self)
        self.save()

    def end_practice(self) -> None:
        """Forgets the practice deal."""
        self.practice = None
        self.save()

    def clear_account(self) -> None:
        """Sets the money and time to nothing."""
        self._change(Account.cleared)

    def switch_part_runs(self) -> None:
        """Changes the rule for the deals to come."""
        self._change(lambda account: replace(account, part_runs=not account.part_runs))

    def save(self) -> None:
        """Stores the deals that can be continued. A won deal is kept until it has been paid."""
        game, practice = (
            deal.record() if deal and not deal.finished else None for deal in (self.game, self.practice)
        )
        if game or practice:
            self._saved.save(Saved(game, practice))
        else:
            self._saved.clear()

    def balance(self) -> None:
        """Saves, and then brings the account up to date with the deal for money."""
        self.save()
        game = self.game
        if game is None or game.ticket is None:
            return
        ticket = game.ticket
        if game.view.over:
            self._settle(game)
        elif game.view.pass_number == 1:
            self._change(lambda account: account.charge(ticket))
        if game.view.won:
            game.finished = True
            self.save()

    def _settle(self, game: "Deal") -> None:
        ticket, today = game.ticket, self._machine.now().date()
        if ticket is None or game.view.pass_number > 1:
            return

        def settle(account: Account) -> Account:
            settled = account.settle(ticket, game.view.money, int(game.seconds), today)
            self.goal_just_reached |= settled.reached_goal and not account.reached_goal
            return settled

        self._change(settle)

    def _change(self, change: Callable[[Account], Account]) -> Account:
        return self._account.update(lambda account: change(account or Account()))


class Deal:
    """One deal in play. Each move is on the disk before it is on the screen."""

    def __init__(self, game: Game, books: Books) -> None:
        self.number = game.deal
        self.ticket = game.ticket
        self.seconds = game.seconds
        self.finished = False
        self._books = books
        self._moves = list(game.moves)
        self._tables = [rules.deal(game.deal, game.part_runs)]
        for move in game.moves:
            self._tables.append(rules.apply(self.table, Move.parse(move)))

    @property
    def table(self) -> Table:
        """The position, hidden cards and all."""
        return self._tables[-1]

    @property
    def before_last_move(self) -> Table | None:
        """The position that undoing would give."""
        return self._tables[-2] if self._moves else None

    @property
    def view(self) -> View:
        """What the player sees of it."""
        return self.table.view

    @property
    def begun(self) -> bool:
        """Whether a move has been made."""
        return bool(self._moves)

    @property
    def fresh_pass(self) -> bool:
        """Whether a further pass has been asked for, and nothing played in it."""
        return self._moves[-1:] == [str(rules.AGAIN)]

    def record(self) -> Game:
        """The deal as it is stored."""
        return Game(self.number, self.view.part_runs, self.ticket, tuple(self._moves), round(self.seconds, 3))

    def play(self, move: Move) -> None:
        """Makes a move, or raises `IllegalMove`."""
        self._tables.append(rules.apply(self.table, move))
        self._moves.append(str(move))
        if self.view.over:
            self._books.balance()
        else:
            self._books.save()

    def undo(self) -> None:
        """Takes back the last move of a practice deal that has begun."""
        self._tables.pop()
        self._moves.pop()
        self._books.save()
