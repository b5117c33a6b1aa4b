"""What all machines have in common: time, chance, a pad, a disk, a thinker and a voice for the blind."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Any, ClassVar, Literal, TypeVar

from parlor_hal import scheduler
from parlor_hal.disk import Disk
from parlor_hal.events import Event
from parlor_hal.pad import Pad
from parlor_hal.ports import Picture, Ports, Samples
from parlor_hal.scheduler import Task
from parlor_hal.transcript import Transcript

T = TypeVar("T")


@dataclass(frozen=True)
class Setup:
    """How a machine is switched on."""

    seed: int
    pal: bool = False
    authentic: bool = False


class Machine(ABC):
    """A computer, as a program sees it. The host makes one and hands it to `async def main(machine)`."""

    # The underscored methods at the end are the other side: a machine implements them, the host calls them.

    _keys_work_stick: ClassVar[bool] = False
    """Whether keys such as the arrows also send `Push` events, for a machine that is played by joystick."""

    _draws_pointer: ClassVar[bool] = True
    """Whether the picture shows where the mouse is. If not, the host lends its own pointer."""

    def __init__(self, ports: Ports, setup: Setup, frame_rate: float) -> None:
        self._ports = ports
        self._setup = setup
        self._frame_rate = frame_rate
        self._frames = 0
        self._events: tuple[Event, ...] = ()
        self._flashing = True
        self._sound_fault: str | None = None
        self._chances: dict[str, Random] = {}
        self._focus = ""
        self._announcements: deque[tuple[str, str]] = deque(maxlen=32)
        self._descriptions: dict[str, Callable[[], str]] = {}
        self._language = "en"
        self._pad = Pad()
        self._disk = Disk(ports.storage, ports.notify)

    @property
    def authentic(self) -> bool:
        """Whether the player wants things just as they were."""
        return self._setup.authentic

    @property
    def pal(self) -> bool:
        """Whether this is the European model."""
        return self._setup.pal

    @property
    def flashing(self) -> bool:
        """False when the player has asked that nothing flash. It can change at any time."""
        return self._flashing

    @property
    def sound_fault(self) -> str | None:
        """Why nothing can be heard, and the cure; None if sound works or was muted on purpose."""
        return self._sound_fault

    @property
    def pad(self) -> Pad:
        """The joystick or gamepad."""
        return self._pad

    @property
    def events(self) -> tuple[Event, ...]:
        """All the input of this frame, in order."""
        return self._events

    @property
    def disk(self) -> Disk:
        """The program's stored files."""
        return self._disk

    @property
    def frame_rate(self) -> float:
        """Frames a second."""
        return self._frame_rate

    @property
    def frames(self) -> int:
        """Frames since the machine was switched on. They stand still while it is paused."""
        return self._frames

    @property
    def seconds(self) -> float:
        """Seconds since the machine was switched on, counted in frames."""
        return self._frames / self._frame_rate

    def now(self) -> datetime:
        """The date and time of day."""
        return self._ports.clock.now()

    def chance(self, purpose: str) -> Random:
        """The generator for one purpose, such as `deal`. Each follows from the seed and tells of no other."""
        if purpose not in self._chances:
            self._chances[purpose] = Random(f"{self._setup.seed}/{purpose}")
        return self._chances[purpose]

    async def frame(self) -> None:
        """Waits for the next frame."""
        await scheduler.frame()

    async def sleep(self, seconds: float) -> None:
        """Waits for at least one frame, in the machine's time."""
        await scheduler.frames(max(1, round(seconds * self._frame_rate)))

    async def until(self, condition: Callable[[], T | None]) -> T:
        """Calls `condition` in each frame from the next on, and returns its first true result."""
        return await scheduler.until(condition)

    async def race(self, *tasks: Task[T]) -> T:
        """Runs the coroutines side by side, returns the first result, and closes the others."""
        return await scheduler.race(*tasks)

    async def together(self, *tasks: Task[T]) -> list[T]:
        """Runs the coroutines side by side and returns all their results."""
        return await scheduler.together(*tasks)

    async def within(self, seconds: float, task: Task[T]) -> T | None:
        """The coroutine's result, or None if it had to be closed because the time ran out."""
        return await scheduler.race(task, self.sleep(seconds))

    async def think(self, function: Callable[..., T], *arguments: Any, seconds: float = 20) -> T:
        """Calls a top-level function in another process while the frames go on. Closing the wait ends it.

        Raises `DeviceError` if the function fails, or is still at work after `seconds` of real time.
        """
        job = self._ports.compute.submit(function, arguments, seconds)
        try:
            await scheduler.until(job.done)
            return job.result()
        finally:
            job.cancel()

    def notify(self, message: str) -> None:
        """Shows one line for a few seconds, in the host's lettering. For what is not part of the game."""
        self._ports.notify(message)

    def set_focus(self, description: str) -> None:
        """Tells the screen reader what a press would act on, and its kind: `Deal, button`."""
        self._focus = description

    def announce(self, news: str) -> None:
        """Tells the screen reader what has just happened: `Computer plays the 3 of cups`."""
        self._announcements.append((news, self._language))

    def describe(self, topic: Literal["hand", "table"], describer: Callable[[], str]) -> None:
        """Gives the screen reader the words for the hand or the table, for when the player asks."""
        self._descriptions[topic] = describer

    def set_language(self, language: str) -> None:
        """Tells the screen reader the language of what follows, as an ISO 639-1 code."""
        self._language = language

    async def _boot(self) -> None:
        """The machine's own start-up, shown before the program when `authentic`."""
        await self.frame()

    @abstractmethod
    def _tick(self) -> None:
        """Starts a frame, before the program is resumed. `events` and `pad` are already this frame's."""

    @abstractmethod
    def _sound(self, count: int) -> Samples | None:
        """Ends every frame: the next `count` stereo samples, or None for silence."""

    @abstractmethod
    def _picture(self) -> Picture:
        """The screen; the same object as last time unless it changed. Not called for every frame."""

    @abstractmethod
    def _transcript(self) -> Transcript:
        """The words on the screen that `_picture` would give now."""

    def _close(self) -> None:
        """Switches off, after the program has been closed. Lets go of lines and claims."""
        self._disk._close()
