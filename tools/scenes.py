"""Scripts that take each game, from a new home folder, to its table and a little way into play."""

import os
import subprocess
import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Scene:
    arguments: str
    opening: str
    """Ends with the game waiting for the player."""
    play: str
    """A few turns from there."""
    sign: str
    """Words that are then on show."""


def _lines(script):
    return script.replace("; ", "\n") + "\n"


SCENES = {
    "solitaire": Scene(
        "solitaire --deal 7",
        _lines('fire; fire; until "WHEN YOU ARE READY"; fire; wait 0.5'),
        _lines("fire; stick right; fire; wait 1; " * 3 + "fire"),
        "DECK",
    ),
    "gypsy": Scene(
        "gypsy --seed 2",
        _lines(
            'until "Press any key"; key space; wait 1; key space; wait 1; key 1; until "Your turn"; wait 5'
        ),
        _lines('key 3; wait 6; until "Your turn"; ' * 3 + "wait 1"),
        "Life",
    ),
    "gin": Scene(
        "gin --seed 2",
        _lines('until "START NEW GAME"; key enter; until "Your turn" 60; wait 2'),
        _lines("key enter; wait 4; key alt+s; wait 1"),
        "Stock",
    ),
    "win42": Scene(
        "win42 --seed 2",
        _lines("wait 1; key enter; wait 5; " + "key enter; wait 0.5; " * 7 + 'until "Begin bidding"; wait 1'),
        _lines("key enter; wait 5; " * 5 + "wait 1"),
        "Trump",
    ),
}


def run(arguments, script, home):
    """Runs the installed `parlor` headless, and gives what it printed."""
    command = [sys.executable, "-m", "parlor", *arguments.split(), "--headless", "--warp", "--script", "-"]
    environment = os.environ | {"PARLOR_HOME": str(home)}
    done = subprocess.run(command, input=script, env=environment, stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode:
        sys.exit(f"parlor {arguments} failed:\n{done.stdout}")
    return done.stdout
