"""A snapshot in words: for the status bar, the name plates and the screen reader."""

import re
from collections.abc import Iterable

from parlor_games.win42.dominoes import SUIT_NAMES, Domino
from parlor_games.win42.names import team_name
from parlor_games.win42.snapshot import Snapshot
from parlor_games.win42.table import Options, Table, call_name, partner, why_stopped
from parlor_games.win42.view import View

_NUMBERS = ("blank", "one", "two", "three", "four", "five", "six")


def spoken(domino: Domino) -> str:
    """A domino as it is said aloud."""
    return f"{'double' if domino.double else _NUMBERS[domino.high]} {_NUMBERS[domino.low]}"


def aloud(text: str) -> str:
    """A sentence with its dominoes in words, since a voice would say "six dash four"."""
    return re.sub(
        r"\b([0-6])-([0-6])\b",
        lambda ends: spoken(Domino(f"{max(ends.groups())}-{min(ends.groups())}")),
        text,
    )


def counted(number: int, thing: str) -> str:
    """`1 point`, `6 points`."""
    return f"{number} {thing}{'s' * (number != 1)}"


def prompt(snapshot: Snapshot) -> str:
    """One line on what the table is waiting for."""
    view = snapshot.view
    if view is None:
        return _drawing_prompt(snapshot)
    if snapshot.stage == "ready":
        return "Arrange your dominoes if you like."
    if view.turn is None:
        return "The hand is over." if snapshot.winner is None else "The game is over."
    task = {"bid": "bid", "call": "call trump"}.get(view.phase, "play" if view.trick else "lead")
    whose = "Your" if view.turn == snapshot.seat else f"{snapshot.names[view.turn]}'s"
    waiting = f"{whose} turn to {task}." if snapshot.legal else f"Waiting for {snapshot.names[view.turn]}."
    return f"{waiting} {_suit_led(view)}".strip()


def _drawing_prompt(snapshot: Snapshot) -> str:
    best = [snapshot.names[seat] for seat in snapshot.highest]
    if len(best) > 1:
        return f"A tie: {' and '.join(best)} draw again."
    if snapshot.highest == (snapshot.seat,):
        return "You drew the most spots, so you shuffle first."
    if best:
        return f"{best[0]} drew the most spots, and shuffles first."
    if snapshot.shuffler is None:
        return "Draw a domino to see who shuffles first." if snapshot.owed else "The others are drawing."
    if snapshot.shuffler == snapshot.seat:
        return "You shuffled, so you get the last seven."
    shuffled = f"{snapshot.names[snapshot.shuffler]} shuffled."
    if not snapshot.owed:
        return f"{shuffled} The others are drawing."
    return f"{shuffled} Pick seven dominoes." if snapshot.owed == 7 else f"Pick {snapshot.owed} more."


def _suit_led(view: View) -> str:
    if not view.trick or view.trump == "sevens":
        return ""
    suit = view.ranking.leads[view.trick[0][1]]
    return f"{'Trumps' if suit == view.ranking.trump else SUIT_NAMES[suit].title()} were led."


def role(snapshot: Snapshot, seat: int) -> str:
    """A word or two on a seat's part in the hand."""
    view = snapshot.view
    bids = dict(view.bids) if view else {}
    if view and view.idle == seat:
        return "lays down"
    if view and seat in bids and (view.phase in ("bid", "call") or view.bidder in (seat, None)):
        return f"bid {bids[seat]}" if bids[seat] else "passed"
    return "shuffler" if seat == snapshot.shuffler else ""


def bidding(snapshot: Snapshot, view: View) -> str:
    """How the bidding stands, for whoever must bid or call."""
    if view.bidder is None:
        return "The others passed, so the shuffler must bid." if view.forced else "Nobody has bid yet."
    bidder = snapshot.names[view.bidder]
    if view.special:
        return f"{bidder} called {call_name(view.special)}: the partner names trump and leads."
    if view.phase == "call":
        return f"{'You' if view.bidder == snapshot.seat else bidder} won the bidding with {view.bid}."
    return f"{bidder}{', your partner,' * (view.bidder == partner(view.seat))} has bid {view.bid}."


def trump(view: Table) -> str:
    """The call, as the score sheet has it."""
    calls = [call_name(call) for call in (view.special, view.trump) if call]
    text = ", ".join(calls)
    return text[:1].upper() + text[1:]


def last_trick(snapshot: Snapshot, view: View) -> str:
    """Who took the trick that was just finished."""
    trick = view.tricks[-1]
    taker = "You take" if trick.winner == snapshot.seat else f"{snapshot.names[trick.winner]} takes"
    return f"{taker} the trick, for {counted(trick.points, 'point')}."


def outcome(snapshot: Snapshot, view: View) -> str:
    """Why a hand stopped, and what it counts for."""
    assert view.result is not None
    stopped = why_stopped(view, snapshot.names)
    if snapshot.replay:
        return f"{stopped} A replay counts for nothing."
    unit = "mark" if view.options.scoring == "marks" else "point"
    gains = [
        f"{team_name(snapshot.names, team)} score {counted(gain, unit)}."
        for team, gain in enumerate(snapshot.credit)
        if gain
    ]
    if snapshot.credit != view.result.score:
        gains.append(f"No {unit}s for {team_name(snapshot.names, 0)}: all hands were shown.")
    return f"{stopped}\n{' '.join(gains)}".strip()


def verdict(snapshot: Snapshot, view: View) -> str:
    """The headline for a finished hand."""
    assert view.result is not None
    if snapshot.winner is not None:
        return f"{'You win' if snapshot.winner == snapshot.seat % 2 else 'They win'} the game!"
    if view.result.winner is None:
        return "All pass"
    return "Bid made" if view.result.made else "Set!"


def news(snapshot: Snapshot, view: View, first: int) -> Iterable[str]:
    """What has happened from move number `first` on, for somebody who cannot see it."""
    for seat, move in view.moves[first:]:
        verb, _, what = move.partition(" ")
        deed = (
            f"You {verb}"
            if seat == snapshot.seat
            else f"{snapshot.names[seat]} {verb}{'s' if what else 'es'}"
        )
        yield f"{deed} {move_aloud(move)}." if what else f"{deed}."
    if view.tricks and not view.trick:
        yield last_trick(snapshot, view)
        if view.trump != "nel-o" and not view.result:
            yield _points_aloud(snapshot, view)
    if view.result:
        yield f"{verdict(snapshot, view).rstrip('!')}. {outcome(snapshot, view)} {_game_aloud(snapshot)}"


def move_aloud(move: str) -> str:
    """What is bid, called or played."""
    verb, _, what = move.partition(" ")
    return (
        f"the {spoken(Domino(what))}"
        if verb == "play"
        else call_name(what)
        if verb == "call"
        else what or verb
    )


def held_aloud(snapshot: Snapshot, verb: str) -> str:
    """Everybody's face-up dominoes."""
    hands = zip(snapshot.names, snapshot.hands, strict=True)
    return " ".join(f"{name} {verb}: {_listed(held)}." for name, held in hands if any(held))


def _listed(dominoes: Iterable[Domino | None]) -> str:
    return ", ".join(spoken(domino) for domino in dominoes if domino)


def notes(snapshot: Snapshot) -> str:
    """What the status bar says when there is no advice to give."""
    if snapshot.replay:
        return "This is a replay, and counts for nothing."
    if snapshot.showing_all and snapshot.view and not snapshot.view.result:
        return "All hands are shown, so your team cannot score. Drag a domino to another hand to swap it."
    if snapshot.stage == "draw":
        return "New to 42? Choose Your first hand from the Help menu."
    return "Drag a domino to move it, and click it to turn it round." if snapshot.stage == "ready" else ""


def _points_aloud(snapshot: Snapshot, view: View) -> str:
    us = snapshot.seat % 2
    return f"Points: we have {view.points[us]}, they have {view.points[1 - us]}."


def _game_aloud(snapshot: Snapshot) -> str:
    us = snapshot.seat % 2
    return f"Game: we have {snapshot.score[us]}, they have {snapshot.score[1 - us]}."


def hand_aloud(dominoes: Iterable[Domino | None]) -> str:
    """The player's dominoes."""
    listed = _listed(dominoes)
    return f"You hold: {listed}." if listed else "You have no dominoes."


def table_aloud(snapshot: Snapshot) -> str:
    """The trick, the contract and the score."""
    view = snapshot.view
    parts = [prompt(snapshot)]
    if view and view.trump and view.bidder is not None:
        parts += [f"{snapshot.names[seat]} played the {spoken(domino)}." for seat, domino in view.trick]
        parts.append(f"{snapshot.names[view.bidder]} bid {view.bid}. Trump: {trump(view)}.")
        parts.append(_points_aloud(snapshot, view))
    elif view:
        parts.append(bidding(snapshot, view))
    return " ".join([*parts, _game_aloud(snapshot)])


def rules_in_words(options: Options) -> str:
    """The house rules, as a few sentences."""
    when = {"always": "always allowed", "never": "not allowed", "forced": "allowed on a forced bid"}
    doubles = {"suit": "", "high": ", with doubles high", "low": ", with doubles low"}
    sentences = [
        "If three pass, the shuffler must bid." if options.forced_bid else "If all pass, we shuffle again.",
        f"Nel-O is {when[options.nello]}{doubles[options.nello_doubles] * (options.nello != 'never')}.",
        f"Plunge is for {options.plunge} marks." if options.plunge else "Plunge is not allowed.",
        "Splash is allowed." * options.splash,
        "Sevens is allowed." * options.sevens,
        "Hands are played out." * options.play_out,
        f"The game is to {options.goal} {options.scoring}.",
    ]
    return " ".join(filter(None, sentences))
