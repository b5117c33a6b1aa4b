"""Speech from the system's engine, through pyttsx3, as samples.

Engines are known to hang and to crash, so all that touches one runs in a worker process that can be ended.
"""

import math
import re
import sys
import threading
import time
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from parlor_hal.errors import DeviceError
from parlor_hal.ports import SAMPLE_RATE, Compute, Job, Samples, Voice

_DEADLINE_SECONDS = 10
_LONGEST_TEXT = 2000
# Control characters are commands to eSpeak, [[ ]] to eSpeak and macOS, and < > to Windows.
_MARKUP = re.compile(r"[\x00-\x1f\x7f-\x9f\[\]<>\ud800-\udfff]")
_ESPEAK = sys.platform not in ("win32", "darwin")
_CURE = "Install it with: sudo apt install espeak-ng" if _ESPEAK else "Check the system's speech settings."
_ESPEAK_HERTZ = {False: 103, True: 205}  # of the male and the female voice at pitch 50, as measured
_ESPEAK_STEPS_AN_OCTAVE = 76


class _Utterance:
    def __init__(self, job: Job[Samples | str]) -> None:
        self._job = job

    def done(self) -> bool:
        return self._job.done()

    def result(self) -> Samples:
        try:
            outcome = self._job.result()
        except DeviceError as error:
            raise DeviceError("The speech engine crashed or hung. Reinstalling it may help.") from error
        if isinstance(outcome, str):
            raise DeviceError(outcome)
        return outcome

    def cancel(self) -> None:
        self._job.cancel()


class EngineSpeech:
    """The `Speech` port. It has `worker` to itself, and closes it."""

    def __init__(self, worker: Compute) -> None:
        self._worker = worker

    def render(self, text: str, voice: Voice) -> Job[Samples]:
        words = _MARKUP.sub(" ", text[:_LONGEST_TEXT])
        return _Utterance(self._worker.submit(_speak, (words, voice), _DEADLINE_SECONDS))

    def close(self) -> None:
        self._worker.close()


@cache
def _engine() -> Any:
    import pyttsx3

    return pyttsx3.init()


def _speak(words: str, voice: Voice) -> Samples | str:
    """In the worker: the samples, or why there is no engine."""
    from tempfile import TemporaryDirectory

    try:
        engine = _engine()
    except Exception:  # each driver fails in a way of its own
        return f"No speech engine was found. {_CURE}"
    if not words.strip():
        return np.zeros(0, np.float32)
    engine.setProperty("voice", _voice_name(voice.language, voice.female))
    engine.setProperty("rate", voice.rate)
    if _ESPEAK:  # the other drivers have no pitch
        steps = _ESPEAK_STEPS_AN_OCTAVE * math.log2(voice.pitch / _ESPEAK_HERTZ[voice.female])
        engine.setProperty("pitch", min(max(50 + round(steps), 0), 99))
    with TemporaryDirectory(prefix="parlor-") as folder:
        path = Path(folder, "speech.wav")
        _record(engine, words, path)
        return _decode(path.read_bytes())


def _record(engine: Any, words: str, path: Path) -> None:
    finished = threading.Event()
    token = engine.connect("finished-utterance", lambda **_: finished.set())
    engine.save_to_file(words, str(path))
    engine.runAndWait()
    if _ESPEAK:
        # Its first run returns before its thread has written the file, and the thread tidies up afterwards.
        finished.wait()
        time.sleep(0.005)
    engine.disconnect(token)


@cache
def _voice_name(language: str, female: bool) -> str:
    """The engine's nearest voice: in the language or else in English, and then of the right sex."""

    def fitness(candidate: Any) -> tuple[bool, bool, bool, int]:
        tags = [str(tag).lower() for tag in candidate.languages] or [""]
        spoken = {re.split("[-_]", tag)[0] for tag in tags}
        is_female = "female" in str(candidate.gender).lower()
        return language.lower() in spoken, "en" in spoken, is_female == female, -len(candidate.id)

    voices = [voice for voice in _engine().getProperty("voices") if not voice.id.startswith("mb/")]
    name: str = max(voices, key=fitness).id
    return f"{name}+f3" if _ESPEAK and female else name


def _decode(sound: bytes) -> Samples:
    import wave

    if sound.startswith(b"FORM"):  # macOS writes 16-bit mono AIFF, whatever the file is called
        rate, levels = 22_050, np.frombuffer(sound, ">i2", offset=sound.index(b"SSND") + 16)
    else:
        with wave.open(BytesIO(sound)) as file:
            rate = file.getframerate()
            levels = np.frombuffer(file.readframes(file.getnframes()), "<i2")[:: file.getnchannels()]
    if not len(levels):
        return np.zeros(0, np.float32)
    places = np.arange(0, len(levels), rate / SAMPLE_RATE)
    return np.asarray(np.interp(places, np.arange(len(levels)), levels / 32768), np.float32)
