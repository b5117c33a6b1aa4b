"""What is said about the table, alike at the desk and at the caller's terminal."""

from parlor_games.gypsy import cards
from parlor_games.gypsy.language import Language
from parlor_games.gypsy.messages import Game, Tutor
from parlor_games.gypsy.rules import Trick, Why
from parlor_games.gypsy.seat import ME, Event, Seat, Sight

RULES = tuple(message for message in Tutor if message.name.startswith("RULE_"))


def tutor(words: Language, trick: Trick, *, brief: bool = False) -> str:
    """Why a trick was won or lost. The `brief` forms here and below are for a slow line."""
    mine, theirs = (trick.lead, trick.reply) if trick.leader == ME else (trick.reply, trick.lead)
    won = trick.winner == ME
    # That a 3 kills a 12 is what surprises a beginner.
    against_numbers = trick.why is Why.HIGHER and won == (cards.number(mine) < cards.number(theirs))
    outcome, why = "WON" if won else "LOST", "WORTH" if against_numbers else trick.why.name
    if brief:
        return words(Tutor[f"{outcome}_BRIEFLY"], why=words(Tutor[f"BRIEF_{why}"]))
    return words(Tutor[f"{outcome}_{why}"], mine=words.card(mine), theirs=words.card(theirs))


def news(words: Language, sight: Sight, name: str, *, brief: bool = False) -> str:
    """What has just happened, or nothing if the last news still stands. `name` is the other player's."""
    mine, life = sight.mover == ME, words.card(sight.life)
    match sight.event:
        case Event.DEALT:
            return words(Game.YOU_DEAL if mine else Game.OTHER_DEALS, name=name, card=life)
        case Event.RESUMED:
            return words(Game.RESUMED)
        case Event.EXCHANGED if brief and sight.life is not None and sight.taken is not None:
            return words(Game.BRIEF_EXCHANGE, given=cards.number(sight.life), taken=cards.number(sight.taken))
        case Event.EXCHANGED:
            message = Game.YOU_EXCHANGE if mine else Game.OTHER_EXCHANGES
            return words(message, name=name, given=life, taken=words.card(sight.taken))
        case Event.REPLIED if sight.trick:
            return tutor(words, sight.trick, brief=brief)
    return ""


def prompt(words: Language, seat: Seat, name: str, *, brief: bool = False) -> str:
    """What the seat should do now."""
    sight = seat.sight
    if sight and seat.asked:
        return f"{result(words, sight)} {words(Game.AGAIN)}" if sight.over else words(Game.GO_ON)
    if sight and seat.to_play:
        if brief and sight.exchange:
            return f"{words(Game.YOUR_TURN)} {words(Game.BRIEF_OFFER)}"
        leads = Game.BRIEF_LEADS if brief else Game.LEADS
        lead = "" if sight.lead is None else words(leads, name=name, card=words.card(sight.lead))
        return f"{lead} {words(Game.YOUR_TURN)} {words(Game.MAY_EXCHANGE) if sight.exchange else ''}".strip()
    if sight is None or sight.my_turn:
        return ""
    return words(Game.WAIT) if brief and not sight.over else words(Game.WAITING_FOR, name=name)


def result(words: Language, sight: Sight) -> str:
    """How a finished game came out."""
    mine, theirs = sight.points
    message = Game.TIE if mine == theirs else Game.YOU_WIN if mine > theirs else Game.YOU_LOSE
    return words(message, mine=mine, theirs=theirs)


def answer_keys(words: Language) -> tuple[str, str]:
    """The keys for yes and no: the words' own initials, where they differ and have no other job."""
    yes, no = words(Game.YES)[0].lower(), words(Game.NO)[0].lower()
    return (yes, no) if len({yes, no} - set("123dmtx")) == 2 else ("y", "n")


def deal_lines(words: Language, sight: Sight, name: str) -> list[tuple[str, tuple[int, ...]]]:
    """A finished game's pack as it was dealt, under headings."""
    pack = sight.pack
    return [
        (words(Game.YOU), pack[:3]),
        (name, pack[3:6]),
        (words(Game.FIRST_LIFE), pack[6:7]),
        (words(Game.DRAW_ORDER), pack[7:]),
    ]
