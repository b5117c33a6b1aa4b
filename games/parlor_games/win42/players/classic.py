"""The `classic` level: the original's player, who goes by the rules of thumb in its help."""

from parlor_games.win42.players.choice import Choice, play
from parlor_games.win42.players.pointers import bids, follows, leads, nello
from parlor_games.win42.players.reading import Reading
from parlor_games.win42.rules import playable
from parlor_games.win42.view import View


def choose(view: View, seed: int | str = 0) -> Choice:
    """The move that the first fitting rule gives. Nothing is left to chance."""
    if view.phase == "bid":
        return bids.choose_bid(view)
    if view.phase == "call":
        return bids.choose_call(view)
    if choice := no_choice(view):
        return choice
    at = Reading(view)
    if view.trump == "nel-o":
        return nello.choose(at)
    return follows.follow(at) if view.trick else leads.lead(at)


def no_choice(view: View) -> Choice | None:
    """The play, if the rules leave nothing to decide."""
    domino, *others = sorted(playable(view, view.hand))
    if view.trump == "sevens":
        return play(
            domino,
            f"In Sevens you must play your nearest to seven spots, and none is nearer than the {domino}.",
        )
    if others:
        return None
    if len(view.hand) == 1:
        return play(domino, f"The {domino} is your last domino.")
    suit = view.ranking.suit_name(view.ranking.leads[view.trick[0][1]])
    one = "six" if suit == "sixes" else suit.removesuffix("s")
    return play(domino, f"You must follow suit, and the {domino} is your only {one}.")
