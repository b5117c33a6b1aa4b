"""The machine that wires the Amiga's devices together."""

import numpy as np

from parlor_hal.amiga.controls import Keyboard, Mouse
from parlor_hal.amiga.music import Music
from parlor_hal.amiga.narrator import Narrator
from parlor_hal.amiga.paula import Paula
from parlor_hal.amiga.screen import Screen
from parlor_hal.amiga.serial_port import SerialDevice
from parlor_hal.events import Click, Key, Push
from parlor_hal.machine import Machine, Setup
from parlor_hal.ports import Files, Picture, Ports, Samples
from parlor_hal.sound import mix
from parlor_hal.transcript import Transcript

_NTSC = 3_579_545, 263 * 227.5  # colour clocks in a second, and in a frame
_PAL = 3_546_895, 313 * 227
_MODIFIERS = ("shift", "ctrl", "alt")


class Amiga(Machine):
    """An Amiga 500."""

    def __init__(self, ports: Ports, setup: Setup) -> None:
        clock, clocks_a_frame = _PAL if setup.pal else _NTSC
        super().__init__(ports, setup, clock / clocks_a_frame)
        self._screen = Screen(setup.pal, self.frame_rate)
        self._mouse = Mouse(self._screen)
        self._keyboard = Keyboard()
        self._paula = Paula(clock)
        self._music = Music(self._paula)
        self._narrator = Narrator(ports.speech)
        self._serial = SerialDevice(ports)

    @property
    def screen(self) -> Screen:
        """The display and the blitter."""
        return self._screen

    @property
    def mouse(self) -> Mouse:
        """The mouse and its pointer."""
        return self._mouse

    @property
    def keyboard(self) -> Keyboard:
        """The keyboard."""
        return self._keyboard

    @property
    def paula(self) -> Paula:
        """The four sound channels."""
        return self._paula

    @property
    def music(self) -> Music:
        """The ProTracker player."""
        return self._music

    @property
    def narrator(self) -> Narrator:
        """The speech synthesiser."""
        return self._narrator

    @property
    def serial(self) -> SerialDevice:
        """The serial port."""
        return self._serial

    @property
    def files(self) -> Files:
        """The player's own files, by path."""
        return self._ports.files

    @property
    def any_key(self) -> bool:
        """Whether a key, a mouse button or a joystick button went down in this frame."""
        for event in self.events:
            match event:
                case Key(down=True, repeat=False) if event.name not in _MODIFIERS:
                    return True
                case Click(down=True) | Push("fire" | "back" | "start" | "select" | "option", True):
                    return True
        return False

    async def _boot(self) -> None:
        from parlor_hal.amiga import boot  # only an authentic run has one

        await self.race(boot.show(self), self._skip())
        self._screen._switch_on()
        await self.frame()  # the key that skipped is not the program's

    async def _skip(self) -> None:
        await self.until(lambda: self.any_key)

    def _tick(self) -> None:
        self._mouse._advance(self._events)
        self._keyboard._advance(self._events)
        self._serial._advance()

    def _sound(self, count: int) -> Samples | None:
        self._serial._send()
        played = self._paula._output(self._music._render(count), count)
        spoken = self._narrator._take(count)
        if spoken is None:
            return played
        both = mix(played, spoken)
        assert both is not None
        return np.clip(both, -1, 1)

    def _picture(self) -> Picture:
        return self._screen._picture(self._mouse._pointer())

    def _transcript(self) -> Transcript:
        return self._screen._transcript()

    def _close(self) -> None:
        self._serial._close()
        super()._close()
