import numpy as np
import pytest

from parlor_hal import LimitError
from parlor_hal.amiga import Sample
from tests.hal.amiga.bench import SINE, TONE, cents, idle, listen, pitch


@pytest.mark.parametrize(("pal", "rate"), [(False, 8363.4), (True, 8287.1)])
def test_period_428_plays_at_the_documented_rate(play, pal, rate):
    game = play(idle, pal=pal)
    game.machine.paula.play(0, TONE)
    assert abs(cents(pitch(listen(game, 60)[:, 0]), rate / 32)) < 1


@pytest.mark.parametrize(("channel", "side"), [(0, 0), (1, 1), (2, 1), (3, 0)])
def test_each_channel_is_on_one_side_only(play, channel, side):
    game = play(idle)
    game.machine.paula.play(channel, TONE)
    peaks = np.abs(listen(game, 5)).max(axis=0)
    assert peaks[side] > 0.3
    assert peaks[1 - side] < 1e-9


def test_volume_is_linear(play):
    game = play(idle)
    game.machine.paula.play(0, TONE, volume=64)
    game.machine.paula.play(1, TONE, volume=32)
    left, right = listen(game, 10).std(axis=0)
    assert right / left == pytest.approx(0.5, abs=0.001)


def test_the_filters_have_the_corners_of_an_amiga_500(play):
    game = play(idle)
    paula = game.machine.paula

    def level(sample, period):
        paula.play(0, sample, period)
        return listen(game, 20)[5000:, 0].std()

    eight_bytes = Sample(SINE[::4], loop=(0, 8))
    low = level(eight_bytes, 2000)
    plain = level(eight_bytes, 145)  # 3,086 Hz
    paula.filter = True
    assert plain / low == pytest.approx(1 / np.hypot(1, 3086 / 4421), abs=0.03)
    assert level(eight_bytes, 145) / plain == pytest.approx(0.66, abs=0.03)


def test_a_steady_level_dies_away(play):
    game = play(idle)
    game.machine.paula.play(0, Sample(b"\x7f\x7f", loop=(0, 2)))
    left = listen(game, 30)[:, 0]
    assert left[1400] / left[24] == pytest.approx(np.exp(-1), abs=0.01)  # 5.1 Hz is 1,376 samples
    assert abs(left[-1]) < 1e-4


def test_there_is_no_seam_between_frames(play):
    game = play(idle)
    game.machine.paula.play(0, TONE, 214)
    assert np.abs(np.diff(listen(game, 30)[:, 0])).max() < 0.05


def test_an_effect_sounds_in_the_next_frame_on_both_sides_and_ends(play):
    game = play(idle)
    paula = game.machine.paula
    paula.effect(Sample(SINE * 50))
    assert (np.abs(listen(game, 1)[:50]).max(axis=0) > 0.3).all()
    assert [paula.busy(channel) for channel in range(4)] == [False, False, True, True]
    game.frames(6)
    assert not paula.busy(2)
    assert not listen(game, 2).any()


@pytest.mark.parametrize(
    "call",
    [
        lambda paula: paula.play(4, TONE),
        lambda paula: paula.play(0, TONE, period=100),
        lambda paula: paula.play(0, TONE, volume=65),
        lambda paula: Sample(SINE, loop=(0, 33)),
        lambda paula: Sample(bytes(200_000)),
    ],
)
def test_what_paula_cannot_do_is_refused(play, call):
    with pytest.raises(LimitError, match="must be"):
        call(play(idle).machine.paula)
