"""A player who knows when not to play: it keeps low cards down while they may be needed to take others.

Each useful move gets points for what it does and loses them for what it blocks, and drawing is worth none.
The points are rounded from weights that were fitted in self-play.
"""

from collections.abc import Iterable
from dataclasses import replace

from parlor_games.cards import KING, Card, card_of, rank, suit
from parlor_games.solitaire.masks import index, is_spare, mask
from parlor_games.solitaire.players.choice import Choice, explain, hidden_under, useful_moves
from parlor_games.solitaire.rules import DRAW, STOP, Move, builds_on, goes_up
from parlor_games.solitaire.view import ACES, DISCARD, HAND, View

_AT_ONCE = 100


def choose(view: View) -> Choice:
    """The move with the most points."""
    if view.hand is None:
        return explain(view, max(useful_moves(view), key=_Judge(view).points))
    # A card in hand can do whatever it could from the top of the discards.
    discarded = replace(view, hand=None, discard=(*view.discard, view.hand))
    moves = [move for move in useful_moves(discarded) if move.source == DISCARD or move in (DRAW, STOP)]
    move = max(moves, key=_Judge(discarded).points)
    return explain(view, move._replace(source=HAND) if move.source == DISCARD else Move(HAND, DISCARD))


class _Judge:
    """Gives points to the moves of one position."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._unseen = view.unseen
        self._ends = [run[-1] for run in view.runs if run]
        self._on_offer = view.discard[-1:]
        digging = [run for run, under in zip(view.runs, view.face_down, strict=True) if under]
        self._blockers = [run[0] for run in digging]
        self._lone_blockers = [run[0] for run in digging if len(run) == 1]

    def points(self, move: Move) -> float:
        if move in (DRAW, STOP):
            return 0 if move == DRAW else -_AT_ONCE
        pile = self._view.pile(move.source)
        card, left = pile[-move.cards], pile[: -move.cards]
        bared = left[-1] if left else None
        if move.target == ACES:
            if is_spare(index(card), mask(map(index, self._view.on_aces))):
                return _AT_ONCE
            if move.source == DISCARD:
                return 7 - rank(card) / 3 + self._next_is_ready(card) + 2 * self._fits_a_column(bared)
            return self._column_card_up(move, card, bared)
        if rank(card) == KING:
            return self._king_to_space(move, card, bared)
        end = self._view.pile(move.target)[-1]
        if move.source == DISCARD:
            return self._discard_to_column(card, end, bared)
        return 9 if left else self._run_to_column(move, card, end)

    def _column_card_up(self, move: Move, card: Card, bared: Card | None) -> float:
        still_needed = 2.7 * _takes(card, self._blockers) + 2.4 * sum(
            builds_on(c, card) for c in self._unseen
        )
        points = sum(self._view.face_down) / 4 - 1 - still_needed
        points += 5.5 * (_twin(card) in self._ends) + 1.5 * (_twin(card) in self._blockers)
        points += 5 * self._next_is_ready(card) + 1.5 * (_next(card) in self._lone_blockers)
        if bared is not None:
            return points + 3 * self._rises(bared) + 5.5 * _takes(bared, (*self._blockers, *self._on_offer))
        return points + (5 if hidden_under(self._view, move) else 4 * self._king_waits())

    def _run_to_column(self, move: Move, card: Card, end: Card) -> float:
        under = hidden_under(self._view, move)
        points = 3 + 3.5 * under if under else 9.5 * self._king_waits() - 4
        return points - 2 * (_twin(card) in self._blockers) - 3.5 * self._nearness(end)

    def _discard_to_column(self, card: Card, end: Card, bared: Card | None) -> float:
        points = 5 + 8.5 * _takes(card, self._blockers) + 3.5 * self._nearness(card)
        to_come = (each for each in (*self._unseen, *self._view.discard[-3:]) if builds_on(each, card))
        points += 2.5 * any(_takes(each, self._blockers) for each in to_come)
        points -= 3.5 * (_twin(card) in self._blockers) + 2 * (_twin(card) in self._ends)
        points += 1.5 * (_twin(end) in self._ends) - 2 * self._nearness(end)
        if bared is not None:
            ends = [card, *(other for other in self._ends if other != end)]
            points += 3 * self._rises(bared) + 3 * self._nearness(bared)
            points += 5 * any(builds_on(bared, other) for other in ends)
        return points

    def _king_to_space(self, move: Move, king: Card, bared: Card | None) -> float:
        points = 8 + 1.2 * hidden_under(self._view, move) + 5 * _takes(king, self._blockers)
        return points + (bared is not None and 3 * self._rises(bared) + 4 * self._fits_a_column(bared))

    def _king_waits(self) -> bool:
        return any(rank(card) == KING for card in (*self._blockers, *self._on_offer))

    def _next_is_ready(self, card: Card) -> bool:
        return _next(card) in (*self._ends, *self._on_offer)

    def _fits_a_column(self, card: Card | None) -> bool:
        return card is not None and any(builds_on(card, end) for end in self._ends)

    def _rises(self, card: Card) -> bool:
        return goes_up(self._view, card)

    def _nearness(self, card: Card) -> float:
        """1 for a card that can go to the aces now, a half for one that waits for one other, and so on."""
        return 1 / (rank(card) - self._view.aces[suit(card)])


def _takes(end: Card, cards: Iterable[Card]) -> bool:
    return any(builds_on(card, end) for card in cards)


def _twin(card: Card) -> Card:
    return card_of(rank(card), suit(card) ^ 2)


def _next(card: Card) -> Card | None:
    return card + 1 if rank(card) < KING else None
