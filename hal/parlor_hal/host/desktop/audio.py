"""The sound device, as a stream that each frame adds to.

pygame's mixer can queue only one sound ahead, which leaves gaps, so this uses SDL's device through a module
that pygame-ce has not yet made public.
"""

import threading

import numpy as np
from pygame._sdl2 import audio, sdl2

from parlor_hal.ports import SAMPLE_RATE, Samples

_BYTES = 4  # in a 16-bit stereo sample
_CHUNK = 512  # samples that the device takes at a time: 11.6 ms
_CUSHION = _BYTES * (SAMPLE_RATE * 22 // 1000)  # put before a new sound, so that a late frame leaves no gap
_MOST_QUEUED = _BYTES * (SAMPLE_RATE * 80 // 1000)  # beyond this, as in warp, sound would trail the picture


class Audio:
    """With no device it stays silent, and `fault` says why."""

    def __init__(self) -> None:
        self.fault: str | None = None
        self._queue = bytearray()
        self._lock = threading.Lock()
        self._device: audio.AudioDevice | None = None
        try:
            sdl2.init_subsystem(sdl2.INIT_AUDIO)
            self._device = audio.AudioDevice(
                None, False, SAMPLE_RATE, audio.AUDIO_S16, 2, _CHUNK, 0, self._feed
            )
        except RuntimeError as error:
            self.fault = f"No sound device ({error}). Plug one in or switch it on, then start again"
        else:
            self._device.pause(0)

    def play(self, samples: Samples | None) -> None:
        if samples is None or not self._device:
            return
        data = (samples.clip(-1, 1) * 32767).astype(np.int16).tobytes()
        with self._lock:
            if not self._queue:
                self._queue += bytes(_CUSHION)
            elif len(self._queue) > _MOST_QUEUED:
                del self._queue[:-_CUSHION]
            self._queue += data

    def forget(self) -> None:
        """Call only after `pygame.quit`, which lets the device's thread finish.

        Closing a live device keeps the interpreter's lock while it waits for that thread, which may be
        waiting for the lock.
        """
        if self._device:
            self._device.close()

    def _feed(self, _: audio.AudioDevice, stream: memoryview) -> None:
        size = len(stream)
        with self._lock:
            data = self._queue[:size]
            del self._queue[:size]
        memoryview(stream)[:] = data.ljust(size, b"\0")
