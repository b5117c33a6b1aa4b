"""The keyboard, with the system's own repeat. Not modelled: debouncing, which the host has already done."""

from collections import deque
from collections.abc import Iterable

from parlor_hal.events import NAMED_KEYS, Event, Key, Text

_NAMED = NAMED_KEYS - {"space", "shift", "ctrl", "alt"}
_MOST_WAITING = 64


class Keyboard:
    """Turns the host's keys into one key a frame."""

    def __init__(self, pal: bool) -> None:
        self.key: str | None = None
        self._first_repeat, self._next_repeat = (40, 5) if pal else (48, 6)
        self._waiting: deque[str] = deque(maxlen=_MOST_WAITING)
        self._held: str | None = None
        self._repeats_as: str | None = None
        self._host_repeats = False
        self._countdown = 0

    def advance(self, events: Iterable[Event]) -> None:
        self._countdown -= 1
        for event in events:
            if isinstance(event, Key):
                self._change(event)
            elif isinstance(event, Text) and not self._host_repeats:
                for character in event.text.upper():
                    self._type(character)
        if self._held and self._repeats_as and self._countdown <= 0:
            self._waiting.append(self._repeats_as)
            self._countdown = self._next_repeat
        self.key = self._waiting.popleft() if self._waiting else None

    def _change(self, key: Key) -> None:
        self._host_repeats = key.repeat
        if key.down and not key.repeat:
            self._held, self._repeats_as, self._countdown = key.name, None, self._first_repeat
            if key.name in _NAMED:
                self._type(key.name)
        elif not key.down and key.name == self._held:
            self._held = None

    def _type(self, key: str) -> None:
        self._waiting.append(key)
        self._repeats_as = key
