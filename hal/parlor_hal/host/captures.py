"""Pictures to keep: a screenshot, and the last ten seconds as an animated GIF."""

import zlib
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from parlor_hal.host.storage import failing_as, unused_path
from parlor_hal.ports import Picture, Pixels

if TYPE_CHECKING:
    from PIL.Image import Image

CLIP_SECONDS = 10.0
_BETWEEN_STILLS = 0.08  # seconds


def _image(pixels: Pixels, palette: Pixels) -> "Image":
    from PIL import Image  # slow to import

    image = Image.fromarray(pixels)
    image.putpalette(palette.tobytes())
    return image


def save_png(picture: Picture, path: Path) -> None:
    """The machine's own pixels, unscaled and without a border."""
    with failing_as(f"save {path}"):
        _image(picture.pixels, picture.palette).convert("RGB").save(path, "PNG")


def shown_size(shape: tuple[int, ...], pixel_aspect: float) -> tuple[int, int]:
    """Whole multiples near the true shape, at least 640 across."""
    height, width = shape
    across = max(1, 640 // width)
    return width * across, height * round(across / pixel_aspect)


@dataclass(frozen=True)
class _Still:
    at: float
    packed: Future[bytes]
    shape: tuple[int, ...]
    palette: Pixels
    pixel_aspect: float

    def image(self, size: tuple[int, int]) -> "Image":
        pixels = np.frombuffer(zlib.decompress(self.packed.result()), np.uint8).reshape(self.shape)
        return _image(pixels, self.palette).resize(size)


class Captures:
    """Watches the pictures go by. Packing and encoding happen on a thread, away from the frames."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._thread = ThreadPoolExecutor(1)
        self._stills: deque[_Still] = deque()
        self._last: Picture | None = None
        self._looked = -CLIP_SECONDS

    def watch(self, picture: Callable[[], Picture], now: float) -> None:
        """Call once a frame. It asks for the picture only as often as a clip needs one."""
        keeping_up = not self._stills or self._stills[-1].packed.done()
        if now - self._looked >= _BETWEEN_STILLS and keeping_up:
            self._looked = now
            self._keep(picture(), now)

    def _keep(self, picture: Picture, now: float) -> None:
        if picture is self._last:
            return
        self._last = picture
        stills = self._stills
        packed = self._thread.submit(lambda: zlib.compress(picture.pixels.tobytes(), 1))
        stills.append(_Still(now, packed, picture.pixels.shape, picture.palette, picture.pixel_aspect))
        while len(stills) > 1 and stills[1].at <= now - CLIP_SECONDS:
            stills.popleft()

    def screenshot(self, picture: Picture) -> Path:
        with failing_as(f"save in {self._folder}"):
            path = unused_path(self._folder, "parlor", ".png")
        save_png(picture, path)
        return path

    def clip(self, now: float) -> Future[Path]:
        return self._thread.submit(self._write_clip, list(self._stills), now)

    def close(self) -> None:
        """Waits for a clip that is being written."""
        self._thread.shutdown()

    def _write_clip(self, stills: list[_Still], now: float) -> Path:
        # GIF counts hundredths. Rounding the moments rather than the lengths keeps the total right.
        moments = [round(100 * max(at, now - CLIP_SECONDS)) for at in (*(still.at for still in stills), now)]
        lengths = [10 * (end - start) for start, end in pairwise(moments)]
        shown = [(still, ms) for still, ms in zip(stills, lengths, strict=True) if ms] or [(stills[-1], 100)]
        size = shown_size(stills[-1].shape, stills[-1].pixel_aspect)
        images = (still.image(size) for still, _ in shown)
        with failing_as(f"save in {self._folder}"):
            path = unused_path(self._folder, "parlor", ".gif")
            next(images).save(
                path, save_all=True, append_images=images, duration=[ms for _, ms in shown], loop=0
            )
        return path
