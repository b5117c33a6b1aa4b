"""The lowest count of a gin hand, beside OpenSpiel and RLCard from the `peers` group: speed and agreement.

python -m tools.benchmarks.gin_melds [HANDS]
"""

import argparse
from random import Random

from pyspiel import gin_rummy
from rlcard.games.gin_rummy.utils import melding, utils

from parlor_games.cards import PACK
from parlor_games.gin.melds import lowest_count, mask_of, showdown
from tools.benchmarks.duels import seconds

SPIEL = gin_rummy.GinRummyUtils(13, 4, 10)
PACKS = {"as dealt": PACK, "rich in melds": [card for card in PACK if card % 13 < 7]}


def ours(cards):
    return lowest_count(mask_of(cards))


def rlcard(cards):
    clusters = melding.get_best_meld_clusters(cards)
    return utils.get_deadwood_count(cards, clusters[0] if clusters else [])


def microseconds(*trials):
    """For each function and its hands, the best of nine passes, taken in turn to share any load."""
    passes = [[seconds(list, map(count, hands)) / len(hands) for count, hands in trials] for _ in range(9)]
    return [min(times) * 1e6 for times in zip(*passes, strict=True)]


def spiel_defence(melds, hand):
    """The defender's lowest count, by trying every order of the lay-offs that OpenSpiel allows."""
    best = SPIEL.min_deadwood(hand)
    for meld in melds:
        ends = SPIEL.suit_meld_layoffs(meld) if SPIEL.is_suit_meld(meld) else []
        if SPIEL.is_rank_meld(meld) and len(meld) == 3:
            ends = [SPIEL.rank_meld_layoff(meld)]
        for card in set(ends) & set(hand):
            longer = [sorted([*other, card]) if other is meld else other for other in melds]
            best = min(best, spiel_defence(longer, [other for other in hand if other != card]))
    return best


def layoff_differences(rng, count):
    differences = laid = 0
    for _ in range(count):
        cards = rng.sample(PACKS["rich in melds"], 20)
        knocker, defender = showdown(cards[:10], cards[10:])
        melds = [list(meld) for meld in knocker.melds] if knocker.count else []
        differences += defender.count != spiel_defence(melds, cards[10:])
        laid += bool(defender.layoffs)
    return f"lay-offs: {differences} of {count} showdowns differ from OpenSpiel's ({laid} had lay-offs)"


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hands", type=int, nargs="?", default=5000)
    count, rng = parser.parse_args(arguments).hands, Random(1)
    print(f"{'µs a hand':14} {'ours':>8} {'OpenSpiel':>10} {'RLCard':>8}  counts that differ")
    for name, pack in PACKS.items():
        hands = [rng.sample(pack, 10) for _ in range(count)]
        theirs = [[utils.get_card(card) for card in hand] for hand in hands]
        times = microseconds((ours, hands), (SPIEL.min_deadwood, hands), (rlcard, theirs))
        differ = sum(
            not ours(a) == SPIEL.min_deadwood(a) == rlcard(b) for a, b in zip(hands, theirs, strict=True)
        )
        print(f"{name:14} {times[0]:8.2f} {times[1]:10.2f} {times[2]:8.1f}  {differ} of {count}")
    print(layoff_differences(rng, count))


if __name__ == "__main__":
    main()
