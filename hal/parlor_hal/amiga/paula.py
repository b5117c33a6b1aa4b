"""Paula's four sound channels and the Amiga 500's filters, after the Amiga Hardware Reference Manual.

Each byte of a sample is held until the next, as on the chip. Not modelled: one channel modulating another.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from parlor_hal.amiga.module import CHANNELS, Sample
from parlor_hal.errors import of_kind, within_limit
from parlor_hal.ports import SAMPLE_RATE, Samples

LOWEST_PERIOD = 113  # the manual says 124, but trackers go this far

_STEREO = np.array([[1, 0, 0, 1], [0, 1, 1, 0]], np.float32) * 0.4  # with room left for the narrator
_EFFECT_CHANNELS = (2, 3)
_FRACTION = 20  # bits of a channel's position


def _radians(hertz: float) -> float:
    return 2 * math.pi * hertz / SAMPLE_RATE


def _taps(response: NDArray[np.floating]) -> Samples:
    return np.asarray(response / response.sum(), np.float32)


def _two_pole(hertz: float, quality: float) -> NDArray[np.floating]:
    angle, damping = _radians(hertz) * np.arange(32), 1 / (2 * quality)
    return np.exp(-damping * angle) * np.sin(math.sqrt(1 - damping**2) * angle)


# The low-pass filters die away so fast that their impulse responses serve, and numpy can convolve.
_FIXED_FILTER = _taps(np.exp(-_radians(4421) * np.arange(11)))
_BOTH_FILTERS = _taps(np.convolve(_FIXED_FILTER, _two_pole(3091, 0.66)))
_HIGH_PASS = _radians(5.1)


@lru_cache(maxsize=8)
def _high_pass_curves(count: int) -> tuple[Samples, Samples]:
    decay = np.exp(-_HIGH_PASS * np.arange(1, count + 1))
    return decay.astype(np.float32), (-math.expm1(-_HIGH_PASS) / decay).astype(np.float32)


class Channel:
    """One DMA channel. When its wave ends it goes on with `repeat`, as that then is."""

    def __init__(self, clock: int) -> None:
        self._pace = (clock << _FRACTION) // SAMPLE_RATE
        self._position = 0
        self.wave: Samples | None = None
        self.repeat: Samples | None = None
        self.period = 428
        self.volume = 0

    def start(self, sample: Sample, offset: int = 0) -> None:
        self.wave, self.repeat = sample._waves
        self._position = min(offset, len(self.wave)) << _FRACTION

    def render(self, out: Samples) -> None:
        """Moves on by the length of `out`, and fills it unless the channel is idle."""
        if (wave := self.wave) is None:
            return
        step, length = self._pace // self.period, len(wave)
        start, self._position = self._position, self._position + step * len(out)
        places = np.arange(start, self._position, step)
        places >>= _FRACTION
        if self._position >> _FRACTION < length:
            np.multiply(wave.take(places), self.volume / 64, out)
            return
        split = places.searchsorted(length)
        out[:split] = wave.take(places[:split])
        self.wave = self.repeat
        if self.repeat is None:
            out[split:] = 0
        else:
            out[split:] = self.repeat.take((places[split:] - length) % len(self.repeat))
            self._position = (self._position - (length << _FRACTION)) % (len(self.repeat) << _FRACTION)
        out *= self.volume / 64


class Paula:
    """Channels 0 and 3 are on the left, 1 and 2 on the right. A sample takes its channel from the music."""

    def __init__(self, clock: int) -> None:
        self._clock = clock
        self._channels = [Channel(clock) for _ in range(CHANNELS)]
        self._rest()
        self.filter: bool = False
        """Whether the switchable 3 kHz filter is on. A module can switch it too."""

    def play(self, channel: int, sample: Sample, period: int = 428, volume: int | None = None) -> None:
        """Starts a sample, at about 3,580,000 / `period` bytes a second; by default at its own volume."""
        of_kind("a sound", sample, Sample)
        chosen = self._channel(channel)
        chosen.period = within_limit("a period", period, LOWEST_PERIOD, 65_535)
        chosen.volume = sample.volume if volume is None else within_limit("volume", volume, 0, 64)
        chosen.start(sample)

    def effect(self, sample: Sample, period: int = 214) -> None:
        """Starts a sample on both sides, on channels 2 and 3, which a two-channel tune leaves free."""
        for channel in _EFFECT_CHANNELS:
            self.play(channel, sample, period)

    def stop(self, channel: int) -> None:
        """Ends the channel's sample, and gives the channel back to the music."""
        self._channel(channel).wave = None

    def busy(self, channel: int) -> bool:
        """Whether a sample that the program started is still playing there."""
        return self._channel(channel).wave is not None

    def _channel(self, number: int) -> Channel:
        return self._channels[within_limit("a sound channel", number, 0, CHANNELS - 1)]

    def _rest(self) -> None:
        self._history = np.zeros((2, len(_BOTH_FILTERS) - 1), np.float32)
        self._charge = np.zeros((2, 1), np.float32)

    def _output(self, levels: Samples | None, count: int) -> Samples | None:
        """A frame's stereo, from the music's row of levels for each channel."""
        for number, channel in enumerate(self._channels):
            if channel.wave is not None:
                if levels is None:
                    levels = np.zeros((CHANNELS, count), np.float32)
                channel.render(levels[number])
        if levels is None or not count:
            self._rest()
            return None
        return self._low_pass(self._high_pass(_STEREO @ levels))

    def _high_pass(self, sides: Samples) -> Samples:
        # The capacitor's charge is a decaying sum of the input, which a weighted running total gives at once.
        decay, weights = _high_pass_curves(sides.shape[1])
        charge = (sides * weights).cumsum(axis=1)
        charge += self._charge
        charge *= decay
        self._charge = charge[:, -1:] + 1e-20  # never so small that the processor slows down for it
        sides -= charge
        return sides

    def _low_pass(self, sides: Samples) -> Samples:
        taps, count = _BOTH_FILTERS if self.filter else _FIXED_FILTER, sides.shape[1]
        sides = np.concatenate((self._history, sides), axis=1)
        self._history = sides[:, count:]
        stereo = np.empty((count, 2), np.float32)
        for side in (0, 1):
            stereo[:, side] = np.convolve(sides[side, -count - len(taps) + 1 :], taps, "valid")
        return stereo
