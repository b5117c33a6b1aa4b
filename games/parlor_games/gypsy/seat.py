"""What passes between a table and the people at it, and one person's end of that.

The desk and the caller's terminal both show a `Seat`, and neither can tell whether its table is in this
Amiga or at the far end of a line. The limits on the types are what the link checks.
"""

from collections import deque
from collections.abc import Callable
from enum import IntEnum
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from parlor_games.gypsy import rules
from parlor_games.gypsy.rules import TRICKS, Move, Trick
from parlor_games.gypsy.text import CHAT_LENGTH, NAME_LENGTH, tidy

ME, OTHER = 0, 1
"""Every seat counts from itself."""

_Card: TypeAlias = Annotated[int, Meta(ge=0, le=39)]
_Who: TypeAlias = Annotated[int, Meta(ge=ME, le=OTHER)]
_Few: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
_Points: TypeAlias = Annotated[int, Meta(ge=0, le=120)]
_Tricks: TypeAlias = Annotated[int, Meta(ge=0, le=TRICKS)]

Hand: TypeAlias = tuple[_Card | None, _Card | None, _Card | None]


class Event(IntEnum):
    """What has just happened at the table."""

    DEALT = 0
    RESUMED = 1
    LED = 2
    REPLIED = 3
    EXCHANGED = 4


class Ending(IntEnum):
    """Why somebody leaves. Each has a message of the same name."""

    HUNG_UP = 0
    SILENT = 1
    BAD_PEER = 2
    OTHER_VERSION = 3


class Note(Struct, frozen=True, array_like=True):
    """Anything that is sent."""


class Sight(Note, frozen=True, tag=1):
    """The table as one seat sees it just after `event`, which `mover` caused."""

    event: Event
    mover: _Who
    turn: _Who
    hand: Hand
    other_cards: _Few
    stock: Annotated[int, Meta(ge=0, le=33)]
    trump: _Few
    life: _Card | None
    lead: _Card | None
    points: tuple[_Points, _Points]
    tricks: tuple[_Tricks, _Tricks]
    last_trick: tuple[_Who, _Card, _Card] | None = None  # its leader, lead and reply
    taken: _Card | None = None  # the Life that an exchange took
    offered: bool = False  # whether this is an interrupted game that the seat may still turn down
    pack: tuple[_Card, ...] = ()  # once the game is over: the seat's hand, the other's, the Life, the stock

    def __post_init__(self) -> None:
        if len(self.pack) != (40 if self.over else 0):
            raise ValueError("the pack comes whole, and at the end of a game")

    @property
    def over(self) -> bool:
        """Whether every card has been played."""
        return sum(self.tricks) >= TRICKS

    @property
    def my_turn(self) -> bool:
        """Whether the seat must play."""
        return self.turn == ME and not self.over

    @property
    def trick(self) -> Trick | None:
        """The last trick, judged."""
        return self.last_trick and rules.judge(*self.last_trick, self.trump)

    @property
    def table(self) -> tuple[int | None, int | None]:
        """The seat's card and the other's in the trick that is being played, or has just been."""
        if self.lead is not None:
            return (None, self.lead) if self.turn == ME else (self.lead, None)
        if self.event is Event.REPLIED and self.last_trick:
            leader, lead, reply = self.last_trick
            return (lead, reply) if leader == ME else (reply, lead)
        return None, None

    @property
    def exchange(self) -> Move | None:
        """The exchange that the seat may make now, if any."""
        price = rules.price_of(self.life)
        return Move("exchange", price) if self.my_turn and price is not None and price in self.hand else None


class Play(Note, frozen=True, tag=2):
    """A card played, or given for the Life."""

    card: _Card
    exchange: bool = False


class Answer(Note, frozen=True, tag=3):
    """Yes or no: to an interrupted game, or to another when one is over."""

    yes: bool


class Said(Note, frozen=True, tag=4):
    """A line of chat."""

    text: Annotated[str, Meta(max_length=CHAT_LENGTH)]


class Named(Note, frozen=True, tag=5):
    """The name of whoever sent it."""

    name: Annotated[str, Meta(max_length=NAME_LENGTH)]


class Hurry(Note, frozen=True, tag=6):
    """`who` has been silent for too long."""

    who: _Who


class Bye(Note, frozen=True, tag=7):
    """The last note of a call."""

    why: Ending


News: TypeAlias = Sight | Said | Named | Hurry
Act: TypeAlias = Play | Answer | Said | Named


class Seat:
    """One person's place. Sights wait in order, so that each can be shown for as long as it needs."""

    def __init__(self, send: Callable[[Act], None]) -> None:
        self.send = send
        self.coming: deque[Sight] = deque()
        self.sight: Sight | None = None
        self.other_name = ""
        self.remarks: deque[Said | Hurry] = deque(maxlen=4)
        self._acted = self._accepted = False

    def tell(self, news: News) -> None:
        """Takes news from the table."""
        match news:
            case Sight():
                self.coming.append(news)
            case Named(name):
                self.other_name = tidy(name, NAME_LENGTH)
            case Said(text):
                self.remarks.append(Said(tidy(text, CHAT_LENGTH)))
            case Hurry():
                self.remarks.append(news)

    def advance(self) -> Sight:
        """Moves on to the next sight."""
        sight, self._acted = self.coming.popleft(), False
        # The offer may be repeated in a sight that crossed its answer on the line.
        self.sight = replace(sight, offered=False) if self._accepted else sight
        return self.sight

    @property
    def free(self) -> bool:
        """Whether the sight on show is the latest, and has not been acted on."""
        return not self.coming and not self._acted

    @property
    def asked(self) -> bool:
        """Whether the seat owes a yes or a no."""
        return self.free and self.sight is not None and (self.sight.over or self.sight.offered)

    @property
    def to_play(self) -> bool:
        """Whether a move may be made on the sight on show."""
        return self.free and self.sight is not None and self.sight.my_turn

    def play(self, move: Move) -> None:
        """Makes a move."""
        self._acted = True
        self.send(Play(move.card, move.action == "exchange"))

    def answer(self, yes: bool) -> None:
        """Takes or turns down an interrupted game, or agrees to another game."""
        if self.sight and self.sight.offered and yes:
            self.sight, self._accepted = replace(self.sight, offered=False), True
        else:
            self._acted = True
        self.send(Answer(yes))
