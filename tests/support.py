"""Ways to run Parlor from a test."""

import inspect
import os
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from parlor.catalog import GAMES
from parlor.cli import only
from parlor.errors import Failure
from parlor.guest import machine_for
from parlor.script.driver import Driver
from parlor.script.syntax import parse
from parlor_hal import DeviceError
from parlor_hal.host.clock import SystemClock
from parlor_hal.host.headless import Headless
from parlor_hal.host.power import Program
from parlor_hal.host.session import Flags, Session
from parlor_hal.host.storage import FolderStorage
from parlor_hal.host.system import System
from parlor_hal.ports import SAMPLE_RATE

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"


def need(*programs):
    """Skips the test if a system program is missing, except in CI, where that is a failure."""
    for program in programs:
        if not shutil.which(program):
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{program} is not installed")


def parlor(*arguments, script=None, home=None, env=None, cwd=None):
    """Runs the real command. With a script it runs headless, in warp, reading that from standard input."""
    flags = [] if script is None else ["--headless", "--warp", "--script", "-"]
    environment = os.environ | ({"PARLOR_HOME": str(home)} if home else {}) | (env or {})
    return subprocess.run(
        [sys.executable, "-m", "parlor", *map(str, arguments), *flags],
        input=script or "",
        capture_output=True,
        encoding="utf-8",
        env={name: value for name, value in environment.items() if value is not None},
        cwd=cwd,
    )


class Done:
    """A job that was over as soon as it began."""

    def __init__(self, value):
        self.value = value

    def done(self):
        return True

    def result(self):
        if isinstance(self.value, DeviceError):
            raise self.value
        return self.value

    def cancel(self):
        pass


class InlineCompute:
    """Thinks in this process, but on what a worker would have been sent."""

    def submit(self, function, arguments, seconds):
        function, arguments = pickle.loads(pickle.dumps((function, arguments)))
        return Done(pickle.loads(pickle.dumps(function(*arguments))))

    def close(self):
        pass


class ToneSpeech:
    """Says every line as a tenth of a second of tone, and keeps the words."""

    def __init__(self):
        self.said = []

    def render(self, text, voice):
        self.said.append((text, voice))
        return Done(np.sin(np.arange(SAMPLE_RATE // 10, dtype=np.float32) / 10) / 4)

    def close(self):
        pass


class FrameClock(SystemClock):
    def __init__(self):
        super().__init__()
        self.count_from(datetime(1996, 7, 4, 10, 8, 30))

    def seconds(self):
        return self.counted


class BenchSystem(System):
    def __init__(self, home, ports):
        super().__init__(home)
        self.storage = FolderStorage(home)  # so that a test finds each save on the disk at once
        self.clock = FrameClock()
        self.compute = InlineCompute()
        self.speech = ToneSpeech()
        self.reader_speech = ToneSpeech()
        self.replaced = ports
        self.notices = []

    def ports(self, notify):
        def noting(message):
            self.notices.append(message)
            notify(message)

        return replace(super().ports(noting), **self.replaced)

    def close(self):
        super().close()
        for name in {"compute", "speech"} & set(self.replaced):
            self.replaced[name].close()


class Bench:
    """A game, a `main` or a playlist on a machine whose frames the test runs.

    `options` are the keyword arguments of `main`, and any port can be replaced by name. With `pad`, the host
    is the desktop's, and the script's stick and buttons press one of SDL's virtual gamepads.
    """

    def __init__(
        self,
        program,
        *,
        home,
        seed=1,
        authentic=False,
        pal=False,
        speak=False,
        options=None,
        pad=False,
        **ports,
    ):
        if isinstance(program, str):
            playlist = only(GAMES[program].program(authentic, **options or {}))
        elif inspect.isgenerator(program):
            playlist = program
        else:
            playlist = only(
                Program("Test", machine_for(program), partial(program, **options or {}), authentic)
            )
        self.home = home
        self.system = BenchSystem(home, ports)
        self.notices = self.system.notices
        self.said = self.system.speech.said
        if pad:
            from parlor_hal.host.desktop.desktop import Desktop

            self.frontend = Desktop(mute=True)
        else:
            self.frontend = Headless()
        self.session = Session(self.frontend, self.system, playlist, Flags(seed, pal, speak=speak))
        self._printed = []
        self._closed = False
        self.driver = Driver(self.session, self._printed.append)
        if pad is True:
            from tests.gamepad import VirtualPad

            self.pad = VirtualPad()
            self.driver.post = self.pad.push
        self.frames(2)

    @property
    def machine(self):
        return self.session.running.machine

    @property
    def finished(self):
        return self.session.finished

    @property
    def picture(self):
        return self.session.picture()

    def frames(self, count=1):
        for _ in range(count):
            if not self.finished:
                self.session.step()

    def run(self, script):
        """Carries out script lines, and returns what they print."""
        self._printed.clear()
        for line in script.splitlines():
            try:
                for _ in self.driver.perform(command) if (command := parse(line)) else ():
                    if self.finished:
                        break
                    self.session.step()
            except Failure as error:
                raise AssertionError(f"{line.strip()}: {error}\n{self.text()}") from None
        return "".join(self._printed)

    def text(self):
        return self.driver.screen()

    def shows(self, words):
        return self.driver.shows(words)

    def sound(self):
        """The machine's samples since the last call, at full volume."""
        return self.frontend.take_sound() / np.float32(self.session.loudness)

    def spoken(self):
        """What the screen reader has said since the last call, a line each."""
        return self.run("spoken").removesuffix("\f\n")

    def close(self):
        if not self._closed:
            self._closed = True
            self.session.close()


def lines_before(last, stream):
    """The lines that a process prints before this one."""
    lines = []
    for line in stream:
        if line.rstrip("\n") == last:
            return lines
        lines.append(line.rstrip("\n"))
    raise AssertionError(f"the output ended after {lines}")
