"""The computer's serial ports, on pyserial.

Each open port has a thread that opens it and writes to it: a URL takes a while to open, and pyserial's
"non-blocking" write spins for as long as the far end does not read.
"""

import errno
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING

from parlor_hal.errors import DeviceError
from parlor_hal.ports import SerialLine

if TYPE_CHECKING:
    from serial import Serial

_MOST_WAITING = 1024  # bytes taken but not yet written
_OPEN_SECONDS = 0.25  # ample for a device; a slower URL reports its failure through `read`
_CLOSE_SECONDS = 0.05


class _Line:
    def __init__(self, name: str, baud: int, register: set["_Line"]) -> None:
        self._name = name
        self._register = register
        self._port: Serial | None = None
        self._fault: str | None = None
        self._outgoing: SimpleQueue[bytes] = SimpleQueue()
        self._taken = self._written = 0
        self._settled = threading.Event()
        self._writer = threading.Thread(target=self._run, args=(baud,), daemon=True)
        self._writer.start()
        self._settled.wait(_OPEN_SECONDS if "://" in name else 8 * _OPEN_SECONDS)
        self._check()
        register.add(self)

    @property
    def carrier(self) -> bool | None:
        if self._port and "://" not in self._name:  # most URLs only pretend to have modem lines
            with suppress(OSError):  # a pty has none
                return self._port.cd
        return None

    def set_ready(self, ready: bool) -> None:
        if self._port and "://" not in self._name:
            with suppress(OSError):
                self._port.dtr = ready

    def read(self, limit: int) -> bytes:
        self._check()
        try:
            return self._port.read(limit) if self._port else b""
        except OSError as error:
            raise DeviceError(self._unplugged()) from error

    def write(self, data: bytes) -> int:
        self._check()
        piece = data[: _MOST_WAITING - (self._taken - self._written)]
        if piece:
            self._taken += len(piece)
            self._outgoing.put(piece)
        return len(piece)

    def close(self) -> None:
        if self in self._register:
            self._register.remove(self)
            self._fault = f"The serial port {self._name} is closed."
            self._outgoing.put(b"")
            closer = threading.Thread(target=self._shut, daemon=True)
            closer.start()
            closer.join(4 * _CLOSE_SECONDS)

    def _check(self) -> None:
        if self._fault:
            raise DeviceError(self._fault)

    def _unplugged(self) -> str:
        return f"The serial port {self._name} has gone. Check its cable and plug it in again."

    def _run(self, baud: int) -> None:
        import serial  # only a run that uses a port pays for the import

        try:
            port = self._port = serial.serial_for_url(self._name, baud, timeout=0, exclusive=True)
        except Exception as error:  # pyserial lets termios errors and its URL parsers' through
            self._fault = _why_not_open(self._name, error)
            return
        finally:
            self._settled.set()
        try:
            while piece := self._outgoing.get():
                port.write(piece)
                self._written += len(piece)
        except Exception:  # also whatever comes of a port being closed under a stuck write
            self._fault = self._unplugged()

    def _shut(self) -> None:
        self._settled.wait()
        self._writer.join(_CLOSE_SECONDS)
        port, self._port = self._port, None
        if port:
            if self._writer.is_alive() and hasattr(port, "cancel_write"):
                port.cancel_write()
            with suppress(OSError):
                port.close()


def _why_not_open(name: str, error: Exception) -> str:
    # On Windows pyserial gives no number, only words, and a busy port is "access denied".
    number, words = getattr(error, "errno", None), str(error)
    if "://" in name:
        return f"Cannot open {name}. Check its form (socket://host:port, say) and that its server is running."
    if number in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in words:
        return f"There is no serial port {name}. Plug it in, or choose another; parlor doctor lists them."
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in words:
        return f"The serial port {name} is busy. Close the other program that is using it."
    if number in (errno.EACCES, errno.EPERM):
        return f"No permission to use {name}. Run: sudo usermod -aG dialout $USER, then log in again."
    return f"{name} is not a working serial port. Choose another; parlor doctor lists them."


class SerialPorts:
    """The `Serial` port."""

    def __init__(self) -> None:
        self._open: set[_Line] = set()

    @property
    def in_use(self) -> bool:
        """Whether a port is open."""
        return bool(self._open)

    def ports(self) -> list[str]:
        from serial.tools import list_ports

        return [port.device for port in sorted(list_ports.comports())]

    def open(self, name: str, baud: int) -> SerialLine:
        return _Line(name, baud, self._open)

    def close(self) -> None:
        """Closes every port."""
        for line in self._open.copy():
            line.close()
