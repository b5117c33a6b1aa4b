"""The serial port: 8N1, paced at the baud rate, with XON/XOFF and buffers that cannot grow."""

from contextlib import ExitStack
from typing import TYPE_CHECKING, Self

from parlor_hal import scheduler
from parlor_hal.errors import DeviceError, LimitError
from parlor_hal.ports import Clock, Ports, SerialLine

if TYPE_CHECKING:
    from parlor_hal.amiga.modem import Modem

BAUD_RATES = (300, 600, 1200, 2400, 4800, 9600, 19_200, 38_400, 57_600, 115_200)
"""The speeds at which the port opens."""

_XON, _XOFF = b"\x11", b"\x13"
_BITS_A_BYTE = 10
_MOST_UNSENT = 16_384
_MOST_UNREAD = 4096
_READ_BYTES = 16_384  # in a frame, so that a flood is soon gone
_CATCH_UP_SECONDS = 0.1  # a late frame may make up this much; a pause is not made up


class SerialPort:
    """An open port. Its calls never wait and never raise. As a context manager it closes itself."""

    def __init__(self, line: SerialLine, clock: Clock, baud: int, modem: "Modem | None" = None) -> None:
        self._line = line
        self._modem = modem
        self._clock = clock
        self._baud = baud
        self._open = True
        self._fault: str | None = None
        self._unsent, self._unread = bytearray(), bytearray()
        self._stopped = False
        self._sent_at = self._received_at = clock.seconds()
        self._may_send, self._may_receive = 0.0, float(_MOST_UNREAD)
        self.xonxoff: bool = True
        """Whether XOFF and XON stop and start the output, unseen by `read`. Turn it off for binary data."""

    @property
    def baud(self) -> int:
        """Bits a second. A byte takes ten."""
        return self._baud

    @property
    def emulated(self) -> bool:
        """Whether the emulated modem is on the port."""
        return self._modem is not None

    @property
    def carrier(self) -> bool | None:
        """DCD, or None on a port without modem lines. On a three-wire cable it is always False."""
        return self._line.carrier if self._open else False

    @property
    def fault(self) -> str | None:
        """Why the port is dead, once it has been unplugged."""
        return self._fault

    @property
    def dial_fault(self) -> str | None:
        """Why the emulated modem's last call did not get through, and the cure."""
        return self._modem.dial_fault if self._modem else None

    @property
    def seconds(self) -> float:
        """A clock that runs as the far end's does, whatever the frame rate. For timeouts."""
        return self._clock.seconds()

    @property
    def unsent(self) -> int:
        """How many bytes are waiting to leave."""
        return len(self._unsent)

    def read(self) -> bytes:
        """All that has arrived. What comes at over twice the baud rate, beyond 4 KB, is dropped."""
        data = bytes(self._unread)
        self._unread.clear()
        return data

    def write(self, data: bytes) -> bool:
        """Queues all the bytes, or none if the port is closed or more than 16 KB would be waiting."""
        fits = self._open and len(self._unsent) + len(data) <= _MOST_UNSENT
        if fits:
            self._unsent += data
        return fits

    def discard(self) -> None:
        """Drops the bytes that are waiting to leave, and forgets an XOFF."""
        self._unsent.clear()
        self._stopped = False

    def set_ready(self, ready: bool) -> None:
        """Raises or drops DTR. Dropping it makes a modem hang up."""
        if self._open:
            self._line.set_ready(ready)

    def close(self) -> None:
        """Lets go of the port, and of the emulated modem's line. Unsent bytes are lost."""
        if self._open:
            self._open = False
            self.discard()
            self._line.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _receive(self) -> None:
        try:
            data = self._line.read(_READ_BYTES)
        except DeviceError as error:
            self._fail(error)
            return
        if self.xonxoff and (_XON in data or _XOFF in data):
            self._stopped = data.rfind(_XOFF) > data.rfind(_XON)
            data = data.translate(None, _XON + _XOFF)
        elif not self.xonxoff or (self.emulated and not self.carrier):
            self._stopped = False  # a caller's XOFF ends with the call
        now = self._clock.seconds()
        earned = 2 * (now - self._received_at) * self._baud / _BITS_A_BYTE
        allowance = min(self._may_receive + earned, _MOST_UNREAD)
        kept = data[: min(int(allowance), _MOST_UNREAD - len(self._unread))]
        self._unread += kept
        self._may_receive, self._received_at = allowance - len(kept), now

    def _send(self) -> None:
        now = self._clock.seconds()
        earned = min(now - self._sent_at, _CATCH_UP_SECONDS) * self._baud / _BITS_A_BYTE
        count, self._may_send = divmod(self._may_send + earned, 1)
        self._sent_at = now
        if count and self._unsent and not self._stopped:
            try:
                del self._unsent[: self._line.write(bytes(self._unsent[: int(count)]))]
            except DeviceError as error:
                self._fail(error)

    def _fail(self, error: DeviceError) -> None:
        self._fault = str(error)
        self.close()


class SerialDevice:
    """The machine's one serial port, and what can be put on it."""

    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._port: SerialPort | None = None

    def ports(self) -> list[str]:
        """The names of the computer's serial ports."""
        return self._ports.serial.ports()

    async def open(self, name: str, baud: int = 1200) -> SerialPort:
        """Opens a device or a pyserial URL while the frames go on. Closing the wait gives it up.

        Raises `DeviceError` if the port is missing, forbidden or busy.
        """
        self._check(baud)
        line = self._ports.serial.open(name, baud)
        port = self._port = SerialPort(line, self._ports.clock, baud)
        with ExitStack() as unless_it_opens:
            unless_it_opens.enter_context(port)
            while port._open and line.opening:
                await scheduler.frame()
            if port._open:
                port._receive()
            if port.fault:
                raise DeviceError(port.fault)
            unless_it_opens.pop_all()
        return port

    def open_modem(self, line: tuple[str, int] | None, baud: int = 1200) -> SerialPort:
        """Opens the port on the emulated modem, which takes calls at an address and TCP port, or only dials.

        Raises `DeviceError` if it cannot listen there.
        """
        from parlor_hal.amiga.modem import Modem  # not needed for a first picture

        self._check(baud)
        modem = Modem(self._ports.sockets, self._ports.clock, line, baud)
        self._port = SerialPort(modem, self._ports.clock, baud, modem)
        return self._port

    def _check(self, baud: int) -> None:
        if baud not in BAUD_RATES:
            raise LimitError(f"the baud rate must be one of {', '.join(map(str, BAUD_RATES))}, not {baud}")
        if self._port and self._port._open:
            raise LimitError("the Amiga has one serial port, and it is open")

    def _advance(self) -> None:
        if self._port and self._port._open:
            self._port._receive()

    def _send(self) -> None:
        if self._port and self._port._open:
            self._port._send()

    def _close(self) -> None:
        if self._port:
            self._port.close()
