import asyncio

import pytest

from parlor_hal import DeviceError
from parlor_hal.atari import Atari


def test_race_gives_the_first_result_and_closes_the_rest(play):
    log = []

    async def runner(atari, name, seconds):
        try:
            await atari.sleep(seconds)
            return name
        finally:
            log.append(f"{name} over at {atari.frames}")

    async def main(atari: Atari):
        log.append(await atari.race(runner(atari, "slow", 2), runner(atari, "quick", 1)))

    game = play(main)
    game.frames(100)
    assert log == ["quick over at 61", "slow over at 61", "quick"]
    assert game.finished


def test_together_keeps_the_order_and_within_gives_up(play):
    results = []

    async def after(atari, seconds):
        await atari.sleep(seconds)
        return seconds

    async def main(atari: Atari):
        results.append(await atari.together(after(atari, 0.2), after(atari, 0), after(atari, 0.1)))
        results.append(await atari.within(0.1, after(atari, 5)))
        results.append(await atari.within(5, after(atari, 0.1)))

    play(main).frames(40)
    assert results == [[0.2, 0, 0.1], None, 0.1]


def test_an_error_in_one_task_closes_its_neighbours(play):
    closed = []

    async def patient(atari):
        try:
            await atari.sleep(100)
        finally:
            closed.append(True)

    async def failing(atari):
        await atari.sleep(0.1)
        raise DeviceError("gone")

    async def main(atari: Atari):
        await atari.together(patient(atari), failing(atari))

    with pytest.raises(DeviceError, match="gone"):
        play(main).frames(20)
    assert closed == [True]


def test_one_press_ends_one_wait(play):
    async def main(atari: Atari):
        for page in "12":
            await atari.until(lambda: atari.pad.pressed("fire"))
            atari.print_at(0, 0, f"PAGE {page}")
        await atari.sleep(100)

    assert play(main).run("fire\ntext") == "PAGE 1\n\f\n"


def test_awaiting_asyncio_is_explained(play):
    async def main(atari: Atari):
        await asyncio.sleep(0)

    with pytest.raises(TypeError, match="not asyncio"):
        play(main)


def test_each_purpose_has_its_own_chance(play):
    async def main(atari: Atari):
        await atari.sleep(100)

    first, second, other = (play(main, seed=seed).machine for seed in (5, 5, 6))
    first.chance("players").random()
    deals = [machine.chance("deal").random() for machine in (first, second, other)]
    assert deals[0] == deals[1] != deals[2]
    assert second.chance("players").random() != deals[1]
