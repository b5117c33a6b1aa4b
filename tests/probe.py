"""A program that shows, and keeps, the input that reaches its machine."""

from parlor_hal import Click, Key, Push, Text
from parlor_hal.atari import Atari


class Probe:
    def __init__(self):
        self.events = []
        self.steps = []

    async def main(self, atari: Atari):
        atari.print_at(2, 0, "PROBE")
        while True:
            self.events += atari.events
            if atari.pad.step:
                self.steps.append(atari.pad.step)
            await atari.frame()

    def pushes(self):
        """The controls pressed since the last call."""
        pressed = [event.control for event in self.events if isinstance(event, Push) and event.down]
        self.events.clear()
        return pressed


async def main(atari: Atari):
    """For `parlor run`: prints each press."""
    atari.set_color(4, 3, 4)
    await atari.frame()
    print("ready", flush=True)
    while True:
        for event in atari.events:
            match event:
                case Key(down=True, repeat=False):
                    print("key", "ctrl+" * event.ctrl + "alt+" * event.alt + event.name, flush=True)
                case Text(text):
                    print("text", text, flush=True)
                case Click(down=True):
                    print("click", event.x, event.y, event.button, *["double"] * event.double, flush=True)
        await atari.frame()
