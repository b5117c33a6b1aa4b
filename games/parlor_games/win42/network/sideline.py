"""Connections that carry only chat: those between a guest and a second host."""

from parlor_games.win42.network.endings import Ended, Reason
from parlor_games.win42.network.line import Line
from parlor_games.win42.network.messages import Chat
from parlor_games.win42.network.talk import Talk, line_of

_MOST = 3


class Sidelines:
    """Each hears only what this copy's own player says, and is heard by nobody else."""

    def __init__(self, talk: Talk) -> None:
        self._talk = talk
        self._names: dict[Line, str] = {}

    def add(self, line: Line, name: str, news: str) -> None:
        """Takes a connection. One too many takes the place of the oldest."""
        if len(self._names) == _MOST:
            self._drop(next(iter(self._names)), None)
        self._names[line] = name
        self._talk.news(news)

    def say(self, text: str) -> None:
        """Sends the player's line."""
        for line in self._names:
            line.send(Chat("", text))

    def check(self) -> bool:
        """Tests every connection. Says whether there is one."""
        for line, name in self._names.items():
            line.check(self._talk.timing(name))
        return bool(self._names)

    def hear(self) -> None:
        """Lets a frame pass."""
        for line, name in list(self._names.items()):
            try:
                for message in line.messages():
                    if not isinstance(message, Chat):
                        raise Ended("fault")
                    self._talk.show(name, f"(aside) {line_of(message.text)}")
            except Ended as end:
                self._drop(line, end.parting)

    def close(self, reason: Reason) -> None:
        """Hangs up on all."""
        while self._names:
            self._names.popitem()[0].close(reason)

    def _drop(self, line: Line, reason: Reason | None) -> None:
        line.close(reason)
        self._talk.news(f"The chat with {self._names.pop(line)} has ended.")
