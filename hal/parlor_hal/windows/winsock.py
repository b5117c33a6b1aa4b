"""Windows Sockets, for TCP over IPv4 and IPv6. Not modelled: datagrams, and calls that block."""

from typing import TypeVar

from parlor_hal import ports, scheduler
from parlor_hal.errors import DeviceError

T = TypeVar("T")


class Socket:
    """One TCP connection. Get it from `Winsock.connect` or `Listener.accept`."""

    def __init__(self, connection: ports.Connection, winsock: "Winsock") -> None:
        self._connection = connection
        self._open = winsock._open
        self._open.add(self)

    @property
    def peer(self) -> str:
        """The far end's address, without its port."""
        return self._connection.peer

    def read(self, limit: int) -> bytes:
        """Up to `limit` bytes that have arrived, perhaps none. Raises `DeviceError` after the last."""
        return self._live().read(limit)

    def write(self, data: bytes) -> int:
        """How many of the bytes were taken; offer the rest again. Raises `DeviceError` once it is cut."""
        return self._live().write(data)

    def close(self) -> None:
        """Hangs up. Harmless the second time."""
        if self in self._open:
            self._open.remove(self)
            self._connection.close()

    def _live(self) -> ports.Connection:
        if self not in self._open:
            raise DeviceError("The socket is closed.")
        return self._connection


class Listener:
    """An open TCP port. Get it from `Winsock.listen`."""

    def __init__(self, listener: ports.Listener, winsock: "Winsock") -> None:
        self._listener = listener
        self._winsock = winsock
        winsock._open.add(self)

    @property
    def port(self) -> int:
        """The port's number."""
        return self._listener.port

    def accept(self) -> Socket | None:
        """A caller, if one is waiting."""
        connection = self._listener.accept() if self in self._winsock._open else None
        return Socket(connection, self._winsock) if connection else None

    def close(self) -> None:
        """Takes no more calls. Those already accepted go on."""
        if self in self._winsock._open:
            self._winsock._open.remove(self)
            self._listener.close()


class Winsock:
    """The network, as `pc.winsock`. Frames go on during every wait, and a failure is a `DeviceError`."""

    def __init__(self, sockets: ports.Sockets, clock: ports.Clock) -> None:
        self._sockets = sockets
        self._clock = clock
        self._open: set[Socket | Listener] = set()

    @property
    def seconds(self) -> float:
        """Seconds since some moment, as the far end counts them. Time a line by this, never by frames."""
        return self._clock.seconds()

    def listen(self, address: str, port: int) -> Listener:
        """Opens a port. An empty address means all of the computer's, and port 0 takes a free one."""
        return Listener(self._sockets.listen(address, port), self)

    async def connect(self, host: str, port: int) -> Socket:
        """Calls a name or an address. Closing the wait gives the call up."""
        return Socket(await _outcome(self._sockets.connect(host, port)), self)

    async def lookup(self, host: str) -> list[str]:
        """The addresses that a name stands for."""
        return await _outcome(self._sockets.lookup(host))

    async def own_addresses(self) -> list[str]:
        """Where others on its networks may reach this computer, IPv4 first."""
        return await _outcome(self._sockets.own_addresses())

    def _close(self) -> None:
        for opened in self._open.copy():
            opened.close()


async def _outcome(job: ports.Job[T]) -> T:
    try:
        await scheduler.until(job.done)
        return job.result()
    finally:
        job.cancel()
