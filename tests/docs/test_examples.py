"""The example games, each played to its end."""

import re
import runpy

import pytest

from tests.support import ROOT, parlor

EXAMPLES = ROOT / "docs" / "examples"


def example(name):
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))["main"]


def place_of(mark, game):
    return next((line.index(mark), row) for row, line in enumerate(game.text().splitlines()) if mark in line)


@pytest.mark.parametrize("push", ["key", "stick"])
def test_snake_eats_a_heart_and_keeps_the_best_score(play, push):
    game = play(example("snake"), speak=True)
    game.run("fire")
    column, row = place_of("♥", game)
    while game.machine.character_at(column, 11) != "●":
        game.frames()
    game.run(f'{push} {"up" if row < 11 else "down"}\nuntil "HEARTS 1  BEST 1"')
    assert game.sound().any()
    assert "Crashed. Hearts 1, best 1." in game.spoken()
    game.run('fire\nuntil "HEARTS 0  BEST 1"\nconsole option')
    assert game.finished


@pytest.mark.parametrize(("down", "up"), [("keydown", "keyup"), ("hold", "release")])
def test_bricks_moves_the_bat_and_ends_after_three_balls(play, down, up):
    game = play(example("bricks"), speak=True)
    game.run('until "Ball 1"\nfire')
    middle, _ = place_of("[bat]", game)
    game.run(f"{down} left\nwait 0.5\n{up} left")
    assert place_of("[bat]", game)[0] < middle
    game.run('until "Ball 2"\nfire\nuntil "Ball 3"\nkey space\nuntil "Game over"')
    assert int(re.search(r"(\d+) left", game.text())[1]) <= 47
    assert game.sound().any()
    assert "Game over" in game.spoken()
    game.run("fire\nwait 1")
    assert game.finished


@pytest.mark.parametrize(("push", "press"), [("key", "key enter"), ("stick", "fire")])
def test_pairs_is_won_by_remembering_the_cards(play, push, press):
    game = play(example("pairs"), speak=True)
    table = game.machine.active

    def turn_up(place):
        for way, back, distance in (
            ("right", "left", place % 4 - int(table.focus) % 4),
            ("down", "up", place // 4 - int(table.focus) // 4),
        ):
            game.run(f"{push} {way if distance > 0 else back}\n" * abs(distance))
        game.run(press)
        return table[str(place)].label

    places = {}
    for first in range(0, 16, 2):
        for place in first, first + 1:
            places.setdefault(turn_up(place), []).append(place)
        game.run("wait 1")
    for pair in places.values():
        for place in pair:
            turn_up(place)
    assert re.search(r"You took (\d+) turns, and your best is \1\.", " ".join(game.text().split()))
    assert game.sound().any()
    assert "A pair." in game.spoken()
    game.run('click "Yes"\nuntil "Turns: 0"\nkey alt+f4')
    assert game.finished


@pytest.mark.parametrize(("name", "sign"), [("snake", "FIRE"), ("bricks", "Ball 1"), ("pairs", "Turns")])
def test_parlor_run_starts_it(name, sign):
    run = parlor("run", EXAMPLES / f"{name}.py", script=f'until "{sign}"')
    assert (run.returncode, run.stderr) == (0, "")
