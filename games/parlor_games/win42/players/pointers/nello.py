"""Nel-O, where everything is backwards: the bidder ducks, and the others try to stay under the bidder."""

from parlor_games.win42.dominoes import Domino, Ranking, unmask
from parlor_games.win42.players.choice import Choice, play
from parlor_games.win42.players.reading import Reading


def risk(ranks: Ranking, held: int, unseen: int) -> float:
    """How exposed a hand is to being underplayed. Each low domino shelters the next one of its suit."""
    total = 0.0
    for suit, members in enumerate(ranks.suits):
        mine = sorted(unmask(held & members), key=ranks.power[suit].__getitem__)
        for shelter, domino in enumerate(mine):
            under = unmask(members & unseen & ~ranks.beaters[suit][domino])
            leads = sum(ranks.leads[lead] == suit for lead in under)
            if leads > shelter:
                total += min(len(under) - shelter, 4) / (1 + shelter)
    return total


def choose(at: Reading) -> Choice:
    """A play for either side."""
    if at.bidding:
        return _duck(at) if at.view.trick else _lead_to_lose(at)
    return _stay_under(at) if at.view.trick else _lead_under(at)


def _risk_without(at: Reading, domino: Domino) -> float:
    return risk(at.ranks, at.held ^ domino.bit, at.unseen) - domino.spots / 100


def _lead_to_lose(at: Reading) -> Choice:
    def stuck(domino: Domino) -> float:
        """The chance that neither opponent is made to go over it."""
        chance, suit = 1.0, at.suit_of(domino)
        for seat in at.opponents:
            chance *= 1 - at.lacks(seat, suit & ~at.over(domino)) + at.lacks(seat, suit)
        return chance

    domino = min(at.legal, key=lambda d: 12 * stuck(d) + _risk_without(at, d))
    return play(domino, f"Lead the {domino}: somebody will probably have to go over it, and then it is gone.")


def _duck(at: Reading) -> Choice:
    under = [domino for domino in at.legal if not domino.bit & at.ranks.beaters[at.led][at.best]]
    if not under:
        domino = min(at.legal, key=at.ranks.power[at.led].__getitem__)
        return play(domino, f"You cannot get under the {at.best}. The {domino} is your lowest.")
    domino = min(under, key=lambda d: _risk_without(at, d))
    if domino.bit & at.ranks.suits[at.led]:
        return play(
            domino, f"Duck under the {at.best} with the {domino}, and keep your safer ones for later."
        )
    return play(
        domino, f"You have no {at.ranks.suit_name(at.led)}, so be rid of the {domino}, your most dangerous."
    )


def _trap(at: Reading, domino: Domino) -> float:
    """The chance that the bidder would have to go over this lead."""
    suit = at.suit_of(domino)
    return at.lacks(at.bidder, suit & ~at.over(domino)) - at.lacks(at.bidder, suit)


def _lead_under(at: Reading) -> Choice:
    domino = max(at.legal, key=lambda d: _trap(at, d))
    if not _trap(at, domino):
        return play(
            domino, f"None of yours can trap the bidder, so try the {domino} and hope to lose the lead."
        )
    suit = at.ranks.suit_name(at.ranks.leads[domino])
    return play(domino, f"Lead low with the {domino}: the bidder may have only higher {suit}.")


def _stay_under(at: Reading) -> Choice:
    power = at.ranks.power[at.led]
    if not power[at.legal[0]]:
        domino = min(at.legal, key=lambda d: _trap(at, d) - d.spots / 100)
        return play(domino, f"Throw the {domino}, and keep the low ones that could trap the bidder.")
    if at.taker == at.bidder or at.bidder in at.waiting:
        under = [domino for domino in at.legal if power[domino] < power[at.best]]
        if under:
            domino = max(under, key=power.__getitem__)
            return play(
                domino, f"Stay under the {at.best} with the {domino}, to leave the trick to the bidder."
            )
        if at.bidder in at.waiting:
            domino = min(at.legal, key=power.__getitem__)
            return play(domino, f"Play low with the {domino}, so that the bidder may have to go over it.")
    domino = min(at.legal, key=lambda d: _trap(at, d) - power[d] / 100)
    return play(domino, f"The bidder escapes this trick, so use up the {domino} and keep your low ones.")
