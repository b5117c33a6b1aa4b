"""A forecast in a player's words."""

from parlor_games.win42.dominoes import Domino
from parlor_games.win42.players import classic
from parlor_games.win42.players.learned.forecast import Forecast
from parlor_games.win42.players.reading import Reading
from parlor_games.win42.view import View


def is_bidding(view: View) -> bool:
    """Whether the seat's team has the bid."""
    return view.bidder is not None and view.seat % 2 == view.bidder % 2


def success(view: View, forecast: Forecast) -> float:
    """The chance that the seat's team makes the bid, or sets it."""
    return forecast.made if is_bidding(view) else 1 - forecast.made


def compare(view: View, forecasts: dict[Domino, Forecast], better: Domino, other: Domino) -> str:
    """The odds of two plays, and what speaks for the first."""
    high, low = success(view, forecasts[better]), success(view, forecasts[other])
    odds = f"The {better} {'makes' if is_bidding(view) else 'sets'} the bid {high:.0%} of the time"
    odds += f", the {other} {low:.0%}." if round(100 * (high - low)) > 0 else ", about as good as any."
    rule = classic.choose(view)
    if rule.move == f"play {better}":
        return f"{odds} {rule.reason}"
    return f"{odds} {_difference(Reading(view), forecasts, better, other)}"


def _difference(at: Reading, forecasts: dict[Domino, Forecast], better: Domino, other: Domino) -> str:
    ours, otherwise = forecasts[better].trick, forecasts[other].trick
    if at.view.trump == "nel-o":
        if at.bidding and ours < otherwise - 0.05:
            return f"The {other} is more likely to take this trick."
        return f"It keeps the {other}, which is of more use {'for ducking' if at.bidding else 'as a trap'}."
    if not at.view.trick and at.is_trump(better) and not at.is_trump(other) and at.ranks.trumps & at.against:
        return f"It draws trumps before you lead the {other}."
    if ours > otherwise + 0.15:
        return f"With it your team takes this trick {ours:.0%} of the time instead of {otherwise:.0%}."
    if at.count_matters and better.points > other.points and ours > 0.3:
        return f"It plays your count now, on a trick that your team takes {ours:.0%} of the time."
    if at.count_matters and better.points < other.points and otherwise < 0.7:
        return f"It keeps the {other} off a trick that the others take {1 - otherwise:.0%} of the time."
    if at.is_trump(other):
        return f"It saves the {other}, a trump, for a trick that matters more."
    if at.is_top(other):
        return f"It keeps the {other}, which can take a later trick."
    return f"The {other} is the more useful one to have left."
