"""What the expert's network is told about a play, and the plays that need no network."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlor_games.solitaire.masks import GUARDS, KINGS, TAKES, taken_by, twins, wanted
from parlor_games.solitaire.players.tables import ASIDE, BIT, NO_CARD, Numbers, Plays, Tables, union

KINDS = 6
"""A column's card up, a discard up, a run to a column, a discard to a column, a king, a run parted."""

_DEPTH = 4
"""How many of the discards the expert looks through."""
_TAKES, _GUARDS = np.array(TAKES), np.array(GUARDS)


def _kin(ranks: range, suits: tuple[int, ...]) -> Numbers:
    """For each card, those so many ranks up in its suit (0), its twin's (2) or the other colour (1, 3)."""
    others = ([(card ^ suit) + 4 * step for step in ranks for suit in suits] for card in range(52))
    return np.array([sum(1 << card for card in cards if 0 <= card < 52) for cards in others] + [0])


_TWIN, _NEXT, _LOWER = _kin(range(1), (2,)), _kin(range(1, 2), (0,)), _kin(range(-12, 0), (0,))
_TAKEN, _TAKERS = _kin(range(-1, 0), (1, 3)), _kin(range(1, 2), (1, 3))
_SECOND_TAKEN, _AFTER_NEXT = _kin(range(-2, -1), (0, 2)), _kin(range(2, 4), (0,))


class _Offer(NamedTuple):
    """What a table has room for, and the discards that wait for it, top first."""

    ends: Numbers
    up: Numbers
    blockers: Numbers
    spaces: Numbers
    discards: Numbers


def worth_weighing(tables: Tables, plays: Plays) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which plays are in the running, and which of them send up a spare card and so are made at once.

    A play that can as well be made later is put off: a column is emptied only for a king who has no other
    space, and while the deck lasts a run gives its last card to the aces only if another play follows.
    """
    at, source, card, target = plays
    up, heads, face_down = tables.up[at], tables.heads.take(at, 1), tables.face_down.take(at, 1)
    rises, bared, ends = target == ASIDE, tables.below[card, at], union(BIT[tables.ends.take(at, 1)])
    spare = rises & ((_TAKES[card] & ~up == 0) | (_GUARDS[card] & ~up == 0))
    empties = ~rises & (source != ASIDE) & (bared == NO_CARD) & (tables.face_down[source, at] == 0)
    waiting = union(BIT[heads] * (face_down > 0)) | BIT[tables.ends[ASIDE, at]]
    needed = (waiting & KINGS != 0) & (heads[:ASIDE] != NO_CARD).all(0)
    shortens = rises & (source != ASIDE) & (bared != NO_CARD) & (tables.in_deck[at] > 0)
    follows = BIT[bared] & wanted(up) | _NEXT[card] & ends | _TAKEN[bared] & ~BIT[card] & (ends | waiting)
    return (~empties | needed) & (~shortens | (follows != 0)), spare


def describe(tables: Tables, plays: Plays) -> tuple[NDArray[np.float32], Numbers]:
    """A row of numbers for each play, and its kind."""
    at, source, card, target = plays
    ends, heads, face_down = tables.ends.take(at, 1), tables.heads.take(at, 1), tables.face_down.take(at, 1)
    rises, discarded = target == ASIDE, source == ASIDE
    last, bared = tables.ends[source, at], tables.below[card, at].astype(np.int64)
    covered = np.where(rises, NO_CARD, tables.ends[target, at])
    whole = ~discarded & (bared == NO_CARD)
    under = tables.face_down[source, at]
    chain = [ends[ASIDE]]
    for _ in range(_DEPTH):
        chain.append(tables.below[chain[-1], at])
    top = BIT[np.array(chain)]

    blockers = BIT[heads] * (face_down > 0)
    spaces = (ends[:ASIDE] == NO_CARD).sum(0)
    before = _Offer(union(BIT[ends[:ASIDE]]), tables.up[at], union(blockers), spaces, top[:-1])
    after = _Offer(
        (before.ends | BIT[last] | BIT[bared] * ~discarded) & ~BIT[covered] & ~(BIT[card] * rises),
        before.up | BIT[card] * rises,
        before.blockers & ~BIT[card],
        spaces + (whole & (under == 0)) - (~rises & (covered == NO_CARD)),
        np.where(discarded, top[1:], top[:-1]),
    )
    unseen, discards, near = tables.unseen[at], tables.discards[at], top[1] | top[2]
    deep = union(blockers * (face_down > 2))
    places = [unseen, before.ends, before.blockers, deep, top[0], near, discards & ~near & ~top[0]]
    places.append(_room(after) | wanted(after.up))
    kin = [table[card] for table in (_TWIN, _NEXT, _AFTER_NEXT, _LOWER, _TAKERS)]
    kin += [_TAKEN[last], _SECOND_TAKEN[last], _LOWER[card ^ 2], np.full_like(card, KINGS)]
    kin += [table[covered] for table in (_TWIN, _NEXT, _LOWER)]
    kin += [table[bared] for table in (BIT, _TWIN, _NEXT, _LOWER, _TAKEN, _TAKERS)]
    counts = np.bitwise_count(np.array(kin)[:, None] & np.array(places)).reshape(-1, len(at))

    kind = np.select([rises, covered == NO_CARD, discarded | whole], [discarded, 4, 2 + discarded], 5)
    in_deck, hidden = tables.in_deck[at], face_down.sum(0)
    lone = union(blockers * (heads == ends))
    then, now = _outlook(after, unseen, lone), _outlook(before, unseen, lone)
    numbers = [
        *(2 * (kind == each) for each in range(KINDS)),
        *(whole & (under > 0), whole & (under == 0), under / 2, card != last, spaces, card // 4 / 4 - 1.5),
        *(
            in_deck / 8 - 1.5,
            in_deck == 0,
            in_deck < 4,
            hidden / 5 - 2.5,
            hidden / (hidden + in_deck) * 3 - 1.5,
        ),
        *(_count(discards) / 5 - 1, _count(before.up) / 5 - 1, _count(before.blockers) / 2 - 2),
        *(tables.face_down[target, at] / 3, BIT[covered] & lone != 0, _NEXT[card] & lone != 0),
        *(2 * (each != NO_CARD) / (1 + _count(_LOWER[each] & ~after.up)) for each in (last, covered, bared)),
        taken_by(_TAKEN[last] & (unseen | near)) & after.blockers != 0,
        _count(twins(after.ends) & after.ends) / 2,
        *(then / 2),
        *(then - now),
    ]
    rows = np.empty((len(counts) + len(numbers), len(at)), np.float32)
    rows[: len(counts)] = np.minimum(counts, 2)
    rows[: len(counts)] *= 0.6
    for row, number in zip(rows[len(counts) :], numbers, strict=True):
        row[:] = number
    return rows.T, kind


def _count(cards: Numbers) -> Numbers:
    return np.bitwise_count(cards).astype(np.int64)


def _room(offer: _Offer) -> Numbers:
    return taken_by(offer.ends) | KINGS * (offer.spaces > 0)


def _outlook(offer: _Offer, unseen: Numbers, lone: Numbers) -> Numbers:
    """What a draw could bring, and what could follow without one if covered cards still took others."""
    room, up, free = _room(offer), offer.up, offer.ends
    at_once = [offer.blockers & (room | wanted(up) & lone), free & wanted(up), unseen & room]
    at_once.append(unseen & wanted(up))
    dug, going = np.zeros_like(up), np.ones(len(up), np.bool_)
    for discard in offer.discards:
        up = up | wanted(up) & free
        played = discard * going & (room | wanted(up))
        going = played != 0
        dug, free, room = dug | played, free | played, room | taken_by(played & room)
        up = up | wanted(up) & played
    later = [dug, up & ~offer.up, offer.blockers & (room | up & lone)]
    later.append(offer.blockers & taken_by(unseen & room))
    return _count(np.array(at_once + later))
