"""What to lead: pull the trumps, cash the doubles and walkers, then the offs, with a trump kept for last."""

from parlor_games.win42.dominoes import Domino, mask, unmask
from parlor_games.win42.players.choice import Choice, listed, play
from parlor_games.win42.players.reading import COUNT, Reading, points_in


def lead(at: Reading) -> Choice:
    """The first rule that has something to say."""
    rules = (_settle, _pull_trumps, _force_trumps, _run_trumps, _cash, _cross_to_plunger, _off)
    for rule in rules:
        if choice := rule(at):
            return choice
    return _last_trumps(at)


def _trumps(at: Reading) -> list[Domino]:
    return sorted(filter(at.is_trump, at.hand), key=lambda d: at.over(d).bit_count())


def _trumps_out(at: Reading) -> int:
    return at.ranks.trumps & at.against


def _settle(at: Reading) -> Choice | None:
    for domino in sorted(at.hand, key=lambda d: -d.points):
        sure = not at.ranks.beaters[at.ranks.leads[domino]][domino] & at.against
        if sure and 0 < at.our_need <= 1 + domino.points:
            outcome = "makes" if at.bidding else "sets"
            return play(domino, f"The others cannot beat the {domino}, and this trick {outcome} the bid.")
    return None


def _pull_trumps(at: Reading) -> Choice | None:
    trumps, out = _trumps(at), _trumps_out(at)
    tops = [domino for domino in trumps if at.is_top(domino)]
    if not out or not tops:
        return None
    if at.declaring and len(trumps) == 1 and out.bit_count() > 1 and at.their_need > 1 and not out & COUNT:
        return None
    domino = max(tops, key=lambda d: d.points)
    if not at.bidding:
        return play(domino, f"The {domino} is the top trump now. Lead it to take one of the bidder's away.")
    return play(domino, f"Pull trumps with the {domino}: the others may still hold {listed(unmask(out))}.")


def _force_trumps(at: Reading) -> Choice | None:
    trumps, out = _trumps(at), _trumps_out(at)
    if not at.declaring or not out or not trumps:
        return None
    higher = unmask(at.over(trumps[0]) & out)
    if at.view.special and any(domino.double for domino in higher):
        return play(
            trumps[-1], f"Lead the {trumps[-1]}, and trust your partner to have the double of trumps."
        )
    plain = [domino for domino in trumps if not domino.points]
    if len(trumps) < 2 or not plain or not higher or at.their_need == 1:
        return None
    domino = [d for d in plain if at.over(d) & out == at.over(plain[0]) & out][-1]
    if len(plain) > 1 and at.over(plain[1]) & out != at.over(plain[0]) & out:
        domino = plain[-1]
    return play(
        domino, f"Lead the {domino} to force out {listed(higher)}, so that your other trumps are good."
    )


def _offs(at: Reading) -> list[Domino]:
    return [domino for domino in at.hand if not at.is_trump(domino) and not at.is_top(domino)]


def _run_trumps(at: Reading) -> Choice | None:
    trumps, offs = _trumps(at), _offs(at)
    if at.their_need != 1 or not at.bidding or at.view.special or not trumps or _trumps_out(at) or not offs:
        return None
    reason = (
        f"You need every trick. Run the {trumps[0]} now: the others may throw away what beats {listed(offs)}."
    )
    return play(trumps[0], reason)


def _cash(at: Reading) -> Choice | None:
    winners = [domino for domino in at.hand if not at.is_trump(domino) and at.is_top(domino)]
    if not winners:
        return None

    def safety(domino: Domino) -> float:
        return 1 - max(at.beats(seat, at.ranks.leads[domino], domino) for seat in at.opponents)

    def appeal(domino: Domino) -> float:
        if at.count_matters:
            return (2 + domino.points + points_in(at.suit_of(domino) & at.unseen) / 2) * (
                safety(domino) - 0.4
            )
        return safety(domino) - 0.01 * bool(at.suit_of(domino) & mask(_offs(at)))

    domino = max(winners, key=appeal)
    if at.count_matters and domino.points and safety(domino) < 0.4 and _offs(at):
        return None
    suit, drawn = at.ranks.suit_name(at.ranks.leads[domino]), unmask(at.suit_of(domino) & at.unseen & COUNT)
    if domino.double:
        reason = f"The {domino} is the highest of the {suit}"
    else:
        reason = f"The {domino} is a walker: the others have no higher {suit}"
    if not _trumps_out(at):
        reason += ", and they have no trumps." if at.ranks.trump is not None else "."
    else:
        reason += ". Lead it early, while they are likely to have to follow."
    return play(domino, f"{reason} It may draw {listed(drawn)}." if drawn and at.count_matters else reason)


def _cross_to_plunger(at: Reading) -> Choice | None:
    if not at.view.special or not at.declaring:
        return None
    for domino in sorted(_offs(at), key=lambda d: -at.over(d).bit_count()):
        for double in unmask(at.over(domino) & at.possible[at.partner]):
            if double.double:
                return play(
                    domino, f"Pass the lead with the {domino}: your partner may well hold the {double}."
                )
    return None


def _off(at: Reading) -> Choice | None:
    offs = _offs(at)
    if not offs:
        return None

    def loose(domino: Domino) -> int:
        return at.suit_of(domino) & at.unseen & COUNT

    def lost(domino: Domino) -> float:
        higher = at.over(domino) & at.unseen
        return 1 - at.lacks(at.opponents[0], higher) * at.lacks(at.opponents[1], higher)

    if not at.count_matters:
        domino = min(offs, key=lost)
        higher = listed(unmask(at.over(domino) & at.against))
        return play(
            domino, f"Only tricks matter now, and the {domino} has the best chance: it fears {higher}."
        )
    if at.bidding:
        domino = min(offs, key=lambda d: lost(d) * (3 + 1.5 * d.points + points_in(loose(d))))
        risk = f"it risks only {listed(unmask(loose(domino)))}" if loose(domino) else "it draws no count"
        kept = ", and keep a trump to get back in" if _trumps(at) else ""
        return play(domino, f"Lead your safest off, the {domino}{kept}: {risk}.")
    domino = max(offs, key=lambda d: points_in(loose(d)) / 2 - d.points - lost(d))
    if loose(domino):
        drawn = listed(unmask(loose(domino)))
        return play(
            domino, f"You have no sure trick. The {domino} may draw {drawn} for your partner to catch."
        )
    return play(domino, f"You have no sure trick, so lead the {domino}, which gives away the least.")


def _last_trumps(at: Reading) -> Choice:
    trumps = _trumps(at)
    if at.is_top(trumps[0]):
        return play(trumps[0], f"You have only trumps left, and nothing can beat the {trumps[0]}.")
    domino = min(reversed(trumps), key=lambda d: d.points)
    return play(
        domino, f"You have only trumps left. Lead the {domino}, the one that you can best afford to lose."
    )
