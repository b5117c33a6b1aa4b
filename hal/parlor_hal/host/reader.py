"""Reads the screen aloud, for a player who cannot see it."""

import re
from collections import deque

from parlor_hal.host.power import Running
from parlor_hal.host.switchboard import Command
from parlor_hal.ports import Speech, Voice
from parlor_hal.sound import Speaker

WELCOME = "Speech is on. F6 reads your hand, F7 the table, F8 the screen, F9 the focus. F12 is the menu."

_RATE = 190
_GLANCE = 20  # frames between looks at a program that says nothing for itself
_UNSPEAKABLE = re.compile(r"[\[\]\u2500-\u259f|_=]+")  # label brackets, lines and blocks


class Reader:
    """Says what the program announces and what has the focus; failing that, whatever text is new."""

    def __init__(self, speech: Speech) -> None:
        self.speaker = Speaker(speech)
        self.spoken: deque[str] = deque(maxlen=1000)
        self._focus = ""
        self._lines: list[str] = []
        self._helpful: Running | None = None

    def say(self, text: str, language: str = "en") -> None:
        if words := " ".join(_UNSPEAKABLE.sub(" ", text).split()):
            self.spoken.append(words)
            self.speaker.say(words, Voice(language, _RATE))

    def follow(self, running: Running, menu_focus: str | None) -> None:
        """Call once a frame."""
        machine = running.machine
        if machine._announcements or machine._focus:
            self._helpful = running
        while machine._announcements:
            self.say(*machine._announcements.popleft())
        focus = menu_focus or machine._focus
        if focus != self._focus:
            self._focus = focus
            self.say(focus, "en" if menu_focus else machine._language)
        if self._helpful is not running and machine.frames % _GLANCE == 0:
            known, self._lines = set(self._lines), running.transcript().lines()
            self.say(_as_sentences([line for line in self._lines if line not in known]), machine._language)

    def skip(self, running: Running) -> None:
        """Call instead of `follow` while speech is off, so that switching it on brings no old news."""
        running.machine._announcements.clear()
        self._focus = ""

    def answer(self, request: Command, running: Running) -> None:
        machine = running.machine
        self.speaker.hush()
        if request == "focus":
            self.say(self._focus or "Nothing has the focus", machine._language)
        elif describer := machine._descriptions.get(request):
            self.say(describer(), machine._language)
        else:
            self.say(_as_sentences(running.transcript().lines()), machine._language)


def _as_sentences(lines: list[str]) -> str:
    return ". ".join(
        re.sub(r"\]\s+|\s{3,}", ", ", line.strip(" .")) for line in lines if re.search(r"\w", line)
    )
