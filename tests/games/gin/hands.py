"""Cards and positions for Gin's tests, written as at the table."""

from random import Random

from parlor_games.cards import PACK, parse
from parlor_games.gin import rules
from parlor_games.gin.players import move_of
from parlor_games.gin.view import view_of


def cards(text):
    return tuple(parse(code) for code in text.split())


def dealt(first, dealer, stock=""):
    """Seat 0 holds eleven and begins; seat 1 dealt."""
    known = cards(f"{first} {dealer} {stock}")
    return rules.deal(1, known + tuple(card for card in PACK if card not in known))


def after(state, *moves):
    for move in moves:
        state = rules.apply(state, rules.Move.parse(move))
    return state


def played(seed, levels=("classic", "easy")):
    """Every position of one hand, the last included."""
    chance = Random(seed)
    state = rules.deal(seed % 2, rules.shuffled(chance), (chance.randrange(100), chance.randrange(100)))
    states = [state]
    while not state.over:
        state = rules.apply(state, move_of(levels[state.turn], view_of(state, state.turn), seed))
        states.append(state)
    return states
