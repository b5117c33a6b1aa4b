"""What the Amiga's tests share."""

import numpy as np

from parlor_hal.amiga import Amiga, Sample
from parlor_hal.ports import SAMPLE_RATE

SINE = np.round(127 * np.sin(np.arange(32) * np.pi / 16)).astype(np.int8).tobytes()
TONE = Sample(SINE, loop=(0, 32))


async def idle(amiga: Amiga):
    """A program that leaves the machine to the test."""
    await amiga.until(lambda: False)


def listen(game, frames):
    game.sound()
    game.frames(frames)
    return game.sound()


def pitch(samples):
    """The strongest frequency, in hertz."""
    size = 1 << 19
    return np.abs(np.fft.rfft(samples * np.hanning(len(samples)), size)).argmax() * SAMPLE_RATE / size


def cents(hertz, reference):
    return 1200 * np.log2(hertz / reference)
