"""Thousands of Solitaire deals played at once, with the useful moves of the 1981 rules."""

import numpy as np

from parlor_games.solitaire.masks import KINGS, TAKES, wanted
from parlor_games.solitaire.players.features import describe, worth_weighing
from parlor_games.solitaire.players.tables import ASIDE, BIT, NO_CARD, Plays, Tables, union
from parlor_games.solitaire.view import PAY, STAKE

STARTS = np.cumsum(range(8))
"""Where each column begins in a pack, bottom first, and then the deck, whose top card is the last."""
ROOM = np.array([*TAKES, KINGS])
"""What a column takes, by its last card."""
SOURCES = np.array([*range(8), *range(7)])


def shuffled(count, rng):
    return rng.permuted(np.tile(np.arange(52, dtype=np.int8), (count, 1)), axis=1)


def deal(packs):
    count = len(packs)
    ends = np.vstack([packs[:, STARTS[1:] - 1].T, np.full(count, NO_CARD)])
    face_down = np.repeat([*range(7), 0], count).reshape(8, count)
    below = np.full((NO_CARD + 1, count), NO_CARD, np.int8)
    none, unseen = np.zeros(count, int), BIT.sum() & ~union(BIT[ends])
    return Tables(ends, ends.copy(), face_down, below, none + 24, none.copy(), unseen, none.copy())


def marked(grid):
    """As `np.nonzero`, which is several times slower on two axes."""
    return np.divmod(np.flatnonzero(grid), grid.shape[1])


def useful_plays(tables, live):
    ends, heads, want = tables.ends.take(live, 1), tables.heads[:ASIDE].take(live, 1), wanted(tables.up[live])
    source, at = marked(BIT[ends] & want != 0)
    rising = live[at], source, ends[source, at], np.full(len(at), ASIDE)

    room = ROOM[ends[:ASIDE]]
    lifted = np.vstack([ends, np.where(heads == ends[:ASIDE], NO_CARD, heads)])
    lift, at = marked(BIT[lifted] & union(room) != 0)
    fits = BIT[lifted[lift, at]] & room.take(at, 1) != 0
    target, which = marked(fits)
    at, lift = at[which], lift[which]
    source, card, table = SOURCES[lift], lifted[lift, at], live[at]
    bared, covered = tables.below[card, table], ends[target, at]
    frees = (BIT[bared] & want[at] != 0) & (BIT[covered] & want[at] == 0)
    gains = np.where(bared == NO_CARD, (covered != NO_CARD) | (tables.face_down[source, table] > 0), frees)
    useful = (gains | (source == ASIDE)) & ((covered != NO_CARD) | (target == fits.argmax(0)[which]))
    building = Plays(table, source, card, target).only(useful)
    return Plays(*map(np.concatenate, zip(rising, building, strict=True)))


def draw(tables, packs, at):
    tables.in_deck[at] -= 1
    card = packs[at, STARTS[ASIDE] + tables.in_deck[at]]
    tables.below[card, at] = tables.ends[ASIDE, at]
    tables.ends[ASIDE, at] = card
    tables.unseen[at] &= ~BIT[card]
    tables.discards[at] |= BIT[card]


def make(tables, packs, plays):
    """Makes plays, at most one on each table."""
    at, source, card, target = plays
    last, bared = tables.ends[source, at], tables.below[card, at]
    tables.ends[source, at] = bared
    tables.discards[at] &= ~BIT[card]
    tables.up[at] |= BIT[card] * (target == ASIDE)

    on, _, head, column = plays.only(target != ASIDE)
    covered = tables.below[head, on] = tables.ends[column, on]
    tables.heads[column, on] = np.where(covered == NO_CARD, head, tables.heads[column, on])
    tables.ends[column, on] = last[target != ASIDE]

    on, column, _, _ = plays.only((bared == NO_CARD) & (source != ASIDE))
    under = tables.face_down[column, on]
    turned = np.where(under > 0, packs[on, STARTS[column] + under - 1], NO_CARD)
    tables.ends[column, on] = tables.heads[column, on] = turned
    tables.face_down[column, on] = np.maximum(under - 1, 0)
    tables.unseen[on] &= ~BIT[turned]


def highest(scores, table, may_draw):
    """The best score on each table. A draw scores 0."""
    best = np.where(may_draw, 0, -np.inf).astype(np.float32)
    np.maximum.at(best, table, scores)
    return best


def play_out(tables, packs, judge):
    """The money that each deal makes. `judge(features, kinds, table, may_draw)` scores the plays."""
    count = len(packs)
    live = np.flatnonzero(tables.face_down.any(0))
    while len(live):
        plays = useful_plays(tables, live)
        running, spare = worth_weighing(tables, plays)
        settled = np.bincount(plays.table[spare], minlength=count) > 0
        may_draw = (tables.in_deck > 0) & ~settled
        weighed = plays.only(running & ~settled[plays.table])
        scores = judge(*describe(tables, weighed), weighed.table, may_draw) if len(weighed.table) else []
        best = highest(scores, weighed.table, may_draw)
        chosen = np.full((4, count), -1)
        for some in weighed.only(scores == best[weighed.table]), plays.only(spare):
            tables_with_one, first = np.unique(some.table, return_index=True)
            chosen[:, tables_with_one] = some.only(first)
        moves = chosen[0, live] >= 0
        make(tables, packs, Plays(*chosen[:, live[moves]]))
        draw(tables, packs, live[~moves & may_draw[live]])
        live = live[(moves | may_draw[live]) & tables.face_down.take(live, 1).any(0)]
    return PAY * np.where(tables.face_down.any(0), np.bitwise_count(tables.up).astype(int), 52) - STAKE
