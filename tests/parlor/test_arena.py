import json

import pytest

from parlor.arena import Round, Tally
from tests.support import parlor

OUTSIDERS = """
def first(view, legal):
    print("thinking aloud")
    return "stop" if "stop" in legal and len(view["moves"]) > 30 else legal[0]

def cheat(view, legal):
    return "play 13z"

def broken(view, legal):
    return view["stock"]
"""
FIELDS = {
    "solitaire": {"columns", "deck", "moves", "money"},
    "gypsy": {"players", "dealer", "hands", "life", "stock", "moves", "score"},
    "gin": {"players", "dealer", "hands", "stock", "moves", "score"},
    "win42": {"players", "dealer", "hands", "moves", "score"},
}


@pytest.fixture
def arena(tmp_path):
    (tmp_path / "mine.py").write_text(OUTSIDERS)

    def run(arguments):
        ran = parlor("arena", *arguments.split(), "--seed", 7, "--log", "log", cwd=tmp_path)
        return ran, [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]

    return run


@pytest.mark.parametrize("game", FIELDS)
def test_the_result_agrees_with_the_log(arena, game):
    ran, log = arena(f"{game} --players mine:first {'classic' * (game != 'solitaire')} --deals 6")
    result = json.loads(ran.stdout)
    assert all(FIELDS[game] <= set(deal) for deal in log)

    def margin(deal):
        own = deal["players"].index("mine:first") % 2
        return deal["score"][own] - deal["score"][1 - own]

    margins = [deal["money"] if game == "solitaire" else margin(deal) for deal in log]
    assert result["played"] == len(log) == 6
    assert (result["won"], result["lost"]) == (sum(m > 0 for m in margins), sum(m < 0 for m in margins))
    assert result["low"] <= result["mean"] == pytest.approx(sum(margins) / 6, abs=1e-4)


def test_each_deal_is_played_from_both_seats(arena):
    _, (first, second, third) = arena("gypsy --players classic random --deals 3")
    assert first["hands"] == second["hands"] != third["hands"]
    assert first["players"] == second["players"][::-1]


@pytest.mark.parametrize("game", ["gin", "win42"])
def test_the_log_is_the_same_on_any_number_of_cores(arena, game):
    (alone, one), (shared, three) = (
        arena(f"{game} --players classic easy --games 5 --jobs {n}") for n in (1, 3)
    )
    assert one == three
    assert alone.stdout == shared.stdout
    result = json.loads(alone.stdout)
    assert result["played"] == result["won"] + result["lost"] == 5 < len(one)


@pytest.mark.parametrize(
    ("player", "cause"), [("cheat", "'play 13z'"), ("broken", "mine.py, line 10: KeyError")]
)
def test_a_bad_player_ends_the_run_with_one_line(arena, player, cause):
    ran, _ = arena(f"gypsy --players mine:{player} classic --deals 40")
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert cause in ran.stderr


def test_luck_that_a_mirrored_pair_shares_does_not_widen_the_bounds():
    tally = Tally(rounds_a_sample=2)
    for margin in (50, -46, 30, -22, -10, 22):
        tally.add(Round([], [margin], margin))
    # The pairs average 2, 4 and 6, whose mean has a standard error of 2 / sqrt(3).
    expected = {"played": 6, "won": 3, "lost": 3, "mean": 4, "low": 4 - 2.2632, "high": 4 + 2.2632}
    assert tally.summary() == pytest.approx(expected)
