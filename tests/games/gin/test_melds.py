"""Melds and lay-offs, against a brute force that shares nothing with them."""

from itertools import combinations
from random import Random

import numpy as np
import pytest

from parlor_games.cards import PACK, rank, suit
from parlor_games.gin.melds import (
    best_layout,
    cards_of,
    lowest_count,
    mask_of,
    outs,
    runs_first,
    sets_first,
    showdown,
)
from parlor_games.gin.players import counting
from tests.games.gin.hands import cards


def is_meld(group):
    ranks = sorted(map(rank, group))
    in_sequence = len(set(map(suit, group))) == 1 and ranks[-1] - ranks[0] == len(group) - 1
    return len(group) >= 3 and (ranks[0] == ranks[-1] or in_sequence)


def slow_count(hand):
    """The first card is loose, or in some meld of three to five; longer runs split into those."""
    if not hand:
        return 0
    first, *rest = hand
    best = min(rank(first), 10) + slow_count(rest)
    kin = [card for card in rest if rank(card) == rank(first) or suit(card) == suit(first)]
    for size in (2, 3, 4):
        for others in combinations(kin, size):
            if is_meld((first, *others)):
                best = min(best, slow_count([card for card in rest if card not in others]))
    return best


def slow_defence(hand, melds):
    best = slow_count(hand)
    for card in hand:
        for meld in melds:
            if is_meld((*meld, card)):
                longer = [(*other, card) if other == meld else other for other in melds]
                best = min(best, slow_defence([other for other in hand if other != card], longer))
    return best


def seeded_cards(seed, count):
    """From a few neighbouring ranks or from all, so that melds often overlap."""
    chance = Random(seed)
    width = chance.choice([-(-count // 4) + 1, 7, 9, 13])
    low = chance.randrange(14 - width)
    return chance.sample([card for card in PACK if low <= card % 13 < low + width], count)


def check_layout(layout, hand):
    laid = [card for card, _ in layout.layoffs]
    assert sorted([*sum(layout.melds, ()), *layout.deadwood, *laid]) == sorted(hand)
    assert all(map(is_meld, layout.melds))
    assert len(layout.melds) <= 3


def test_lowest_counts_agree_with_brute_force():
    hands = [seeded_cards(seed, 10 + seed % 2) for seed in range(3000)]
    counts, loose = counting.meld(np.array([mask_of(hand) for hand in hands]))
    for hand, count, left in zip(hands, counts.tolist(), loose.tolist(), strict=True):
        assert lowest_count(mask_of(hand)) == best_layout(hand).count == count == slow_count(hand)
        assert sum(min(rank(card), 10) for card in cards_of(left)) == count
        for layout in (best_layout(hand), runs_first(hand), sets_first(hand)):
            check_layout(layout, hand)


def test_layoffs_agree_with_brute_force():
    laid = 0
    for seed in range(2500):
        both = seeded_cards(seed, 20)
        knocker, defender = showdown(both[:10], both[10:])
        check_layout(knocker, both[:10])
        check_layout(defender, both[10:])
        assert knocker.count == lowest_count(mask_of(both[:10]))
        assert not knocker.layoffs
        assert defender.count == slow_defence(both[10:], knocker.melds if knocker.count else [])
        melds = [list(meld) for meld in knocker.melds]
        for card, index in defender.layoffs:
            melds[index].append(card)
            assert is_meld(melds[index])
        laid += len(defender.layoffs)
    assert laid > 1000


def test_outs_are_the_cards_that_meld_with_two_of_the_hand():
    for seed in range(30):
        hand = seeded_cards(seed, 6)
        fits = [
            card
            for card in PACK
            if card not in hand
            and any(
                is_meld((card, *two))
                for two in combinations(hand, 2)
                if len({rank(card), *map(rank, two)}) != 2
            )
        ]
        assert list(cards_of(outs(mask_of(hand)))) == fits


@pytest.mark.parametrize(
    ("hand", "count"), [("AS 2S 3S", 0), ("QD KD AD", 21), ("KS AD 2D", 13), ("QS KS AD", 21)]
)
def test_aces_are_low_and_runs_keep_to_one_suit(hand, count):
    assert best_layout(cards(hand)).count == count


def test_the_suit_and_rank_buttons_group_differently():
    hand = cards("7S 8S 9S 7D 7C KH")
    assert runs_first(hand).melds == (cards("7S 8S 9S"),)
    assert sets_first(hand).melds == (cards("7S 7D 7C"),)
    assert (runs_first(hand).count, sets_first(hand).count) == (24, 27)


def test_a_four_then_a_three_are_laid_off_on_five_six_seven():
    _, defender = showdown(cards("5H 6H 7H KS KD KC 9S 9D 9C AS"), cards("3H 4H QS QD QC 2S 2D 2C 8D JH"))
    assert defender.layoffs == ((*cards("4H"), 0), (*cards("3H"), 0))
    assert defender.count == 18


def test_the_defender_breaks_a_set_when_the_chain_is_worth_more():
    hand = cards("8H 8S 8D 9H 9S QS QD QC 2D 3C")
    assert best_layout(hand).count == 9 + 9 + 2 + 3
    _, defender = showdown(cards("5H 6H 7H 5S 6S 7S KS KD KC AS"), hand)
    assert {card for card, _ in defender.layoffs} == set(cards("8H 9H 8S 9S"))
    assert defender.count == 8 + 2 + 3


def test_nothing_is_laid_off_on_gin():
    _, defender = showdown(cards("5H 6H 7H KS KD KC 9S 9D 9C 9H"), cards("4H KH QS QD QC 2S 2D 2C 8D JH"))
    assert (defender.layoffs, defender.count) == ((), 32)


def test_of_equal_layouts_the_knocker_gets_the_one_that_gives_least_away():
    knocker, defender = showdown(
        cards("2S 3S 4S 3D 3C KS KD KC KH AH"), cards("5S 6S 8D 9C TH JS QD 7H 8C 9D")
    )
    assert knocker.count == 7
    assert not defender.layoffs
