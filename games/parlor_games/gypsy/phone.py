"""Talking to a Hayes modem, or to a person on a null-modem cable who is pretending to be one."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from enum import Enum

from parlor_games.gypsy.link import Link
from parlor_hal.amiga import Amiga, SerialPort

_SET_UP = b"ATE0V1Q0X4S0=0\r"
_RESET_SECONDS, _AFTER_OK_SECONDS = 1.5, 0.6
_GUARD_SECONDS = 1.2
_DRAIN_SECONDS = 3
_DIAL_SECONDS = 90
_UNFINISHED_SECONDS = 1.5
_LIKENESS = 0.74  # lets one letter of RING be wrong
_NUMBER = re.compile(r"[\w .,:#*()+\[\]%@!-]+", re.ASCII)
_NO_CARRIER = b"\r\nNO CARRIER\r"


class Result(Enum):
    """What a modem says."""

    OK = "OK"
    RING = "RING"
    CONNECT = "CONNECT"
    NO_CARRIER = "NOCARRIER"
    ERROR = "ERROR"
    NO_DIAL_TONE = "NODIALTONE"
    BUSY = "BUSY"
    NO_ANSWER = "NOANSWER"


class Results:
    """Picks results out of what arrives, forgiving letter case, line ends and a slip of the finger."""

    def __init__(self) -> None:
        self._line = ""
        self._heard_at = 0.0

    def feed(self, data: bytes, now: float) -> list[Result]:
        """Takes this frame's bytes, if any, and gives the results that they complete."""
        lines = []
        for character in data.decode("ascii", "ignore").upper():
            if character in "\r\n":
                lines.append(self._line)
                self._line = ""
            else:
                self._line = self._line[:-1] if character in "\b\x7f" else (self._line + character)[-60:]
        if data:
            self._heard_at = now
        elif self._line and now - self._heard_at > _UNFINISHED_SECONDS and _is_whole(self._line):
            lines, self._line = [self._line], ""
        return [result for line in lines if (result := _result(line))]


def _is_whole(line: str) -> bool:
    """Whether this is one of the manual's two phrases, lacking only Enter."""
    return re.fullmatch(r" *(RING|CONNECT \d+00) *", line) is not None


def _result(line: str) -> Result | None:
    line = re.sub(r"\x1b(\[[ -?]*|O)?[@-~]", "", line)
    letters = re.sub(r"[^A-Z]", "", re.split(r"\d\d|/", line)[0])
    if letters in {result.value for result in Result}:
        return Result(letters)
    if letters.startswith("CONNECT"):
        return Result.CONNECT
    typed = (Result.RING, Result.CONNECT)
    return next(
        (each for each in typed if SequenceMatcher(None, letters, each.value).ratio() >= _LIKENESS), None
    )


class Phone:
    """An open port, from the modem's reset to the end of one call."""

    def __init__(self, amiga: Amiga, port: SerialPort) -> None:
        self._amiga = amiga
        self.port = port
        self._carrier_was_off = self._carrier_was_on = False
        self._tail = b""
        self._by_modem = self._lost = False
        port.xonxoff = False  # until a terminal is there, an XOFF can only be noise

    def read(self) -> bytes:
        """This frame's bytes."""
        data = self.port.read()
        self._tail = self._tail[-len(_NO_CARRIER) :] + data
        self._carrier_was_off |= self.port.carrier is False
        self._carrier_was_on |= bool(self.port.carrier)
        return data

    def lost(self, no_carrier: bool | None = None) -> bool:
        """Whether the call has dropped. A terminal says whether it heard NO CARRIER, apart from any chat."""
        self._lost |= bool(self.port.fault) or (self._carrier_was_on and not self.port.carrier)
        # Where DCD has shown that it follows the line, the words can only be somebody's typing.
        if not (self._carrier_was_off and self._carrier_was_on):
            self._lost |= _NO_CARRIER in self._tail if no_carrier is None else no_carrier
        return self._lost

    async def answer(self, link: Link, ringing: Callable[[bool], None]) -> bool:
        """Resets the modem and waits for a call, or for a copy on a cable. False if the port dies."""
        port, results = self.port, Results()
        self._by_modem = True
        port.write(b"ATZ\r")
        set_up_at: float | None = port.seconds + _RESET_SECONDS
        reset = False
        while not port.fault:
            await self._amiga.frame()
            data, now = self.read(), port.seconds
            link.hear(data, now)
            heard = results.feed(data, now)
            if link.heard_at is not None or Result.CONNECT in heard:
                self._by_modem = Result.CONNECT in heard or bool(port.emulated)
                self._begin()
                return True
            if Result.RING in heard and port.unsent <= 2 * len(_SET_UP):
                ringing(True)
                port.write(b"ATA\r")
                set_up_at, reset = None, True  # any byte now would make the modem give the call up
            elif Result.NO_CARRIER in heard:
                ringing(False)
            elif Result.OK in heard and not reset:
                set_up_at, reset = now + _AFTER_OK_SECONDS, True
            elif set_up_at is not None and now >= set_up_at:
                port.write(_SET_UP)
                set_up_at = None
        return False

    async def dial(self, number: str) -> Result:
        """Calls a telephone number, or through the emulated modem a host and port."""
        if not _NUMBER.fullmatch(number) or "+++" in number:
            return Result.ERROR
        port, results = self.port, Results()
        self.read()
        port.write(f"ATDT{number}\r".encode())
        self._by_modem, deadline = True, port.seconds + _DIAL_SECONDS
        while not port.fault and port.seconds < deadline:
            await self._amiga.frame()
            for result in results.feed(self.read(), port.seconds):
                if result not in (Result.OK, Result.RING):
                    self._begin()
                    return result
        return Result.NO_ANSWER

    def plug_in(self) -> None:
        """Begins a call on a cable, with no modem to ask."""
        self.read()
        self._by_modem = False
        self._begin()

    async def drain(self) -> None:
        """Gives what is waiting a little time to leave."""
        deadline = self.port.seconds + _DRAIN_SECONDS
        await self._amiga.until(lambda: not self.port.unsent or self.port.seconds > deadline)

    async def hang_up(self) -> None:
        """Drops DTR and, for a modem that takes no notice of that, escapes and sends ATH."""
        port = self.port
        port.discard()
        port.xonxoff = False
        await self._pause(0.2)  # the last bytes are still in the modem
        port.set_ready(False)
        if self._by_modem:
            for command in (b"+++", b"ATH\r"):
                await self._pause(_GUARD_SECONDS)
                if self.lost(no_carrier=False):
                    return
                port.write(command)
                await self.drain()

    def _begin(self) -> None:
        self._tail, self._carrier_was_on = b"", bool(self.port.carrier)

    async def _pause(self, seconds: float) -> None:
        deadline = self.port.seconds + seconds
        await self._amiga.until(lambda: self.port.seconds >= deadline or self.lost(no_carrier=False))
