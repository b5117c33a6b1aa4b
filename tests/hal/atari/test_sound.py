"""POKEY and the console speaker, by the pitch of what they put out."""

import numpy as np
import pytest

from parlor_hal.atari.pokey import Pokey, polynomial
from parlor_hal.ports import SAMPLE_RATE

CLOCK = 1_789_772.5


def spectrum(samples):
    return np.abs(np.fft.rfft(samples - samples.mean(), SAMPLE_RATE * 4))


def pitch(samples):
    return spectrum(samples).argmax() / 4


def heard(game, frames=30):
    game.sound()
    game.frames(frames)
    return game.sound()[:, 0]


def sounded(registers, pieces=30):
    pokey = Pokey(CLOCK)
    pokey.registers[:] = bytes(registers)
    return np.concatenate([pokey.take(22050 // pieces) for _ in range(pieces)])


@pytest.mark.parametrize(("pal", "hertz"), [(False, 262.0), (True, 259.6)])
def test_121_is_middle_c(switch_on, pal, hertz):
    game = switch_on(pal=pal)
    game.machine.sound(2, 121)
    assert pitch(heard(game)) == pytest.approx(hertz, abs=0.3)
    game.machine.sound(2, 121, volume=0)
    assert not heard(game).any()


@pytest.mark.parametrize(
    ("registers", "hertz"),
    [
        ([29, 0xE8, 0, 0, 0, 0, 0, 0, 0x01], CLOCK / 114 / 60),
        ([250, 0xA8, 0, 0, 0, 0, 0, 0, 0x40], CLOCK / (2 * 254)),
        ([0xEB, 0, 0x07, 0xA8, 0, 0, 0, 0, 0x50], CLOCK / (2 * (0x07EB + 7))),
        ([0, 0, 0, 0, 0, 0, 1, 0xA8, 0x08], CLOCK / 28 / (2 * 257)),
    ],
)
def test_the_other_clocks(registers, hertz):
    assert pitch(sounded(registers)) == pytest.approx(hertz, abs=0.5)


@pytest.mark.parametrize(("bits", "length"), [(4, 15), (5, 31), (9, 511), (17, 131_071)])
def test_each_shift_register_goes_through_every_state(bits, length):
    sequence = bytes(polynomial(bits))
    assert len(sequence) == length
    assert len({(sequence + sequence[:bits])[start : start + bits] for start in range(length)}) == length


def test_the_buzz_repeats_after_15_countdowns_and_the_hiss_does_not():
    buzz, hiss = (spectrum(sounded([10, control, 0, 0, 0, 0, 0, 0, 0])) for control in (0xC8, 0x88))
    harmonic = buzz.argmax() / 4 / (CLOCK / 28 / 11 / 15)
    assert harmonic == pytest.approx(round(harmonic), abs=0.01)
    assert buzz.max() > 4 * hiss.max()


def test_distortions_differ_except_where_the_chip_has_two_names_for_one():
    waves = {kind: sounded([40, kind * 16 + 8, 0, 0, 0, 0, 0, 0, 0]).tobytes() for kind in range(0, 16, 2)}
    assert (waves[2], waves[10]) == (waves[6], waves[14])
    assert len(set(waves.values())) == 6


@pytest.mark.parametrize("control", [0xA8, 0x08, 0x28, 0xC8])
def test_frames_join_without_a_click(control):
    registers = [77, control, 0, 0, 0, 0, 0, 0, 0]
    assert sounded(registers, 30) == pytest.approx(sounded(registers, 1), abs=1e-4)


def test_volume_is_linear_and_four_voices_do_not_clip():
    quiet, loud = (sounded([99, 0xA0 + volume] * 4 + [0]) for volume in (5, 15))
    assert loud.max() == pytest.approx(3 * quiet.max())
    assert 0.5 < loud.max() <= 1


@pytest.mark.parametrize(("name", "seconds"), [("click", 0.012), ("buzz", 0.26)])
def test_the_console_speaker(switch_on, name, seconds):
    game = switch_on()
    getattr(game.machine, name)()
    samples = heard(game)
    assert np.count_nonzero(samples) / SAMPLE_RATE == pytest.approx(seconds, abs=0.002)
    assert pitch(samples) == pytest.approx(981, abs=3)
