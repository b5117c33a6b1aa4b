"""What to play to another's lead: count for the partner, the cheapest winner, or else the least useful."""

from parlor_games.win42.dominoes import DOMINOES, Domino, mask, unmask
from parlor_games.win42.players.choice import Choice, listed, play
from parlor_games.win42.players.reading import COUNT, Reading, points_in

_LIKELY = 0.62
_DOUBLES = [domino for domino in DOMINOES if domino.double]


def follow(at: Reading) -> Choice:
    """The first rule that has something to say."""
    return _trust_partner(at) or _lie_low(at) or _take(at) or _bet_on_partner(at) or _slough(at)


def _takes(at: Reading, domino: Domino) -> bool:
    return bool(domino.bit & at.ranks.beaters[at.led][at.best])


def _holds(at: Reading, best: Domino) -> float:
    """The chance that no opponent still to play can beat `best`."""
    chance = 1.0
    for seat in at.waiting:
        if seat != at.partner:
            chance *= 1 - at.beats(seat, at.led, best)
    return chance


def _spare_count(at: Reading) -> Domino | None:
    """The best count to throw on the partner's trick. What is sure to win a trick of its own is kept."""

    def kept(domino: Domino) -> bool:
        settles = at.pot + domino.points >= at.our_need > 0
        return not settles and at.is_top(domino) and (at.is_trump(domino) or at.declaring)

    spare = [domino for domino in at.legal if domino.points and not kept(domino)]
    if not spare or not at.count_matters:
        return None
    return max(spare, key=lambda d: (not _takes(at, d), d.points, not at.is_top(d)))


def _trust_partner(at: Reading) -> Choice | None:
    if at.taker != at.partner:
        return None
    chance = _holds(at, at.best)
    best_try = max((_holds(at, domino) for domino in at.legal if _takes(at, domino)), default=0)
    if best_try - chance > (0.3 if at.count_matters else 0.01):
        return None
    if chance >= _LIKELY and (count := _spare_count(at)):
        how = "is sure to take" if chance == 1 else "will probably take"
        return play(
            count, f"Your partner's {at.best} {how} this trick, so put the {count} on it for {count.points}."
        )
    return _slough(at)


def _lie_low(at: Reading) -> Choice | None:
    """The top trump cannot be lost, so it can wait for a trick with count on it."""
    if at.bidding or at.led != at.ranks.trump or at.pot > 1 or at.partner not in at.waiting:
        return None
    tops = [domino for domino in at.legal if at.is_trump(domino) and at.is_top(domino)]
    low = [domino for domino in at.legal if not domino.points and domino not in tops]
    if not tops or not low or not at.count_matters or not _takes(at, tops[0]):
        return None
    domino = min(low, key=at.ranks.power[at.led].__getitem__)
    return play(domino, f"Play low with the {domino}. The {tops[0]} can wait for a trick with count on it.")


def _take(at: Reading) -> Choice | None:
    winners = [domino for domino in at.legal if _takes(at, domino)]
    if not winners:
        return None
    holds = {domino: _holds(at, domino) for domino in winners}
    trumping = at.is_trump(winners[0]) and at.led != at.ranks.trump

    def appeal(domino: Domino) -> float:
        if not at.count_matters:
            return 1000 * holds[domino] - _strength(at, domino)
        settles = at.pot + domino.points >= at.our_need
        at_risk = 0 if at.is_trump(domino) and at.is_top(domino) and not settles else domino.points
        return (at.pot + 6) * holds[domino] + at_risk * (holds[domino] - 0.65) - _strength(at, domino) / 10

    domino = max(winners, key=appeal)
    if at.count_matters and domino.points and holds[domino] < 0.45 and len(winners) < len(at.legal):
        return None
    if trumping and (choice := _shed_off(at)):
        return choice
    return play(domino, _why_take(at, domino, winners, holds[domino] == 1, trumping))


def _why_take(at: Reading, domino: Domino, winners: list[Domino], sure: bool, trumping: bool) -> str:
    if trumping:
        verb = f"overtrump the {at.best}" if at.is_trump(at.best) else "trump in"
        reason = f"You have no {at.ranks.suit_name(at.led)}, so {verb} with the {domino}"
    elif at.taker == at.partner:
        reason = f"Your partner's {at.best} may be beaten, so go over it with the {domino}"
    else:
        reason = f"{'Take the trick' if sure else f'Try to beat the {at.best}'} with the {domino}"
    counts = [d for d in (*(played for _, played in at.view.trick), domino) if d.points]
    if counts and at.count_matters:
        reason += f": there is {sum(d.points for d in counts)} in count to win"
    kept = [d for d in winners if at.is_top(d) and _strength(at, d) > _strength(at, domino)]
    return f"{reason}. That keeps {listed(kept)} for a later trick." if kept else f"{reason}."


def _shed_off(at: Reading) -> Choice | None:
    """A bidder may spend a trick without count on an off that would cost more later."""
    if not at.declaring or at.pot > 1 or len(at.waiting) > 1 or at.their_need <= 2:
        return None
    offs = [d for d in at.legal if not (at.is_trump(d) or at.is_top(d) or d.points)]
    if not offs:
        return None
    off = max(offs, key=lambda d: _danger(at, d))
    return play(off, f"There is no count on this trick. Let it go, and be rid of the {off}, an off.")


def _bet_on_partner(at: Reading) -> Choice | None:
    if at.partner not in at.waiting or not (count := _spare_count(at)):
        return None
    over = at.ranks.beaters[at.led][at.best] & at.possible[at.partner]
    chance = at.beats(at.partner, at.led, at.best)
    if over and at.partner == at.bidder and at.led == at.ranks.trump:
        chance = max(chance, 0.8)
    if chance * _holds(at, at.best) < _LIKELY - 0.1:
        return None
    return play(
        count, f"Your partner has still to play and will probably beat the {at.best}, so add the {count}."
    )


def _strength(at: Reading, domino: Domino) -> float:
    """How much a domino is worth keeping to take a trick with."""
    if at.is_trump(domino):
        return 20 - (at.over(domino) & at.unseen).bit_count() - at.over(domino).bit_count() / 10
    worth = 3 * at.is_top(domino) + domino.spots / 100
    for lead in at.catches(domino, at.unseen):
        suit = at.suit_of(lead)
        rivals = at.ranks.beaters[at.ranks.leads[lead]][domino] & suit & at.against
        worth += (1 + points_in(suit & at.unseen) / 10) / (1 + 2 * rivals.bit_count())
    return worth


def _danger(at: Reading, domino: Domino) -> float:
    """What it would cost to have to lead a domino."""
    if at.is_trump(domino) or at.is_top(domino):
        return -_strength(at, domino)
    loose = points_in(at.suit_of(domino) & at.unseen) if at.count_matters else 0
    return loose + (at.over(domino) & at.unseen).bit_count()


def _guards_count(at: Reading, domino: Domino) -> float:
    """The count that a lead could force out, were this domino not there to follow with."""
    for suit in at.ranks.suits:
        rest = at.held & suit & ~domino.bit
        if domino.bit & suit and rest.bit_count() == 1 and rest & COUNT and suit & at.against:
            return points_in(rest)
    return 0


def _slough(at: Reading) -> Choice:
    if all(_takes(at, domino) for domino in at.legal):
        domino = min(at.legal, key=lambda d: (d.points * (_holds(at, d) < _LIKELY), _strength(at, d)))
        kind = "trumps" if at.is_trump(domino) else f"higher {at.ranks.suit_name(at.led)}"
        return play(
            domino, f"You have only {kind} to play and must go over the {at.best}, so spend the {domino}."
        )
    if not at.count_matters and not at.bidding and at.led == at.ranks.trump and at.is_trump(at.legal[0]):
        domino = min(at.legal, key=lambda d: _strength(at, d))
        return play(domino, f"Follow with the {domino}. Only tricks matter now, so keep your higher trump.")
    if not at.count_matters and not at.bidding:
        return _keep_catchers(at)
    ours = at.taker == at.partner
    price = 4 if at.count_matters else 0
    if at.bidding and (at.declaring or at.view.special):
        domino = max(at.legal, key=lambda d: _danger(at, d) - price * d.points)
        if _danger(at, domino) > 0:
            return play(
                domino, f"Be rid of the {domino}, an off that could lose a trick if you had to lead it."
            )
    else:
        domino = min(
            at.legal, key=lambda d: _strength(at, d) + price * (d.points + _guards_count(at, d) / 10)
        )
    kept = [d for d in at.legal if d.points > domino.points]
    if kept and at.count_matters and not ours:
        return play(
            domino,
            f"The others may well take this trick. Play the {domino} and keep {listed(kept)} from them.",
        )
    if kept and at.count_matters and _holds(at, at.best) < _LIKELY:
        return play(
            domino, f"Your partner's {at.best} may be beaten. Play the {domino} and hold back {listed(kept)}."
        )
    if _takes(at, domino):
        return play(domino, f"The {domino} goes over the {at.best}, but it is the one that you need least.")
    if ours:
        return play(
            domino, f"Your partner's {at.best} is winning, so play the {domino}, which you need least."
        )
    if any(_takes(at, other) for other in at.legal):
        return play(domino, f"Beating the {at.best} would put your count at risk, so play the {domino}.")
    return play(domino, f"You cannot beat the {at.best}, so play the {domino}, which you need least.")


def _keep_catchers(at: Reading) -> Choice:
    """Against bidders who need every trick, keep what can catch their last off."""
    leader = at.taker if at.taker != at.partner else at.bidder
    offs = at.possible[leader] & ~at.ranks.trumps & ~mask(_DOUBLES)
    led_by_them = mask(domino for seat, domino in at.view.plays if seat == leader)
    caught = {domino: mask(at.catches(domino, offs)) for domino in at.hand}

    def cover(kept: list[Domino]) -> float:
        total = 100.0 * sum(map(at.is_trump, kept))
        for double in _DOUBLES:
            suit = [d for d in kept if d.bit & at.ranks.suits[double.high]]
            leads = mask(d for d in unmask(offs) if d.high == double.high)
            reach = max(((caught[d] & leads).bit_count() for d in suit), default=0)
            # Such a bidder's off is nearly always behind its double, which will draw one of ours first.
            if double.bit & at.possible[leader]:
                total += reach * (1 if len(suit) > 1 else 0.5)
            else:
                total += reach * (1.5 if double.bit & led_by_them else 0.4)
        return total + sum(caught[d].bit_count() for d in kept) / 20

    domino = max(at.legal, key=lambda d: cover([other for other in at.hand if other != d]))
    rest = [other for other in at.legal if other != domino]
    catcher = min(rest, key=lambda d: cover([other for other in at.hand if other not in (d, domino)]))
    if not caught[catcher]:
        return play(domino, f"Count no longer matters, and the {domino} is not likely to catch a trick.")
    prey = listed(unmask(caught[catcher])[-3:])
    return play(
        domino, f"One trick sets the bid, so throw the {domino} and keep the {catcher} to catch {prey}."
    )
