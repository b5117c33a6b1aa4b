"""A machine that is switched on and running a program: the host's side of `Machine`."""

from collections.abc import Callable

from msgspec import Struct

from parlor_hal import scheduler
from parlor_hal.events import Event, Push
from parlor_hal.machine import Machine, Setup
from parlor_hal.ports import SAMPLE_RATE, Picture, Ports, Samples
from parlor_hal.transcript import Transcript


class Program(Struct, frozen=True):
    """Something to run, and the machine for it."""

    title: str
    machine: Callable[[Ports, Setup], Machine]
    main: Callable[..., scheduler.Task[object]]
    authentic: bool = False
    leave: str = "Quit"
    """What the host menu calls leaving it."""


class Running:
    """One program on one machine, a frame at a time."""

    def __init__(self, program: Program, ports: Ports, setup: Setup, sound_fault: str | None) -> None:
        self.program = program
        self.machine = program.machine(ports, setup)
        self.machine._sound_fault = sound_fault
        self.ended: tuple[object] | None = None
        self._task = self._run()

    @property
    def keys_work_stick(self) -> bool:
        return self.machine._keys_work_stick

    @property
    def draws_pointer(self) -> bool:
        return self.machine._draws_pointer

    @property
    def samples_due(self) -> int:
        """How many samples the next frame has. Counting from the start keeps fractions from adding up."""
        each = SAMPLE_RATE / self.machine.frame_rate
        return round((self.machine.frames + 1) * each) - round(self.machine.frames * each)

    def step(self, events: list[Event], flashing: bool) -> Samples | None:
        """Runs one frame and gives its sound."""
        machine, count = self.machine, self.samples_due
        machine._frames += 1
        machine._flashing = flashing
        machine._events = tuple(events)
        machine._pad._advance([event for event in events if isinstance(event, Push)])
        machine._tick()
        self.ended = scheduler.resume(self._task)
        return machine._sound(count)

    def picture(self) -> Picture:
        return self.machine._picture()

    def transcript(self) -> Transcript:
        return self.machine._transcript()

    def close(self) -> None:
        try:
            self._task.close()
        finally:
            self.machine._close()

    async def _run(self) -> object:
        if self.machine.authentic:
            await self.machine._boot()
            await self.machine.frame()  # the key that skipped the boot is not the program's
        return await self.program.main(self.machine)
