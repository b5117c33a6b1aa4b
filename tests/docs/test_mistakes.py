"""A wrong argument is refused at the call that gave it, not later when the screen is painted."""

import numpy as np
import pytest

from parlor_hal import LimitError, amiga, atari, windows

NAMES = {"np": np} | vars(atari) | vars(amiga) | vars(windows)


@pytest.mark.parametrize(
    ("machine", "line", "cause"),
    [
        ("Atari", "m.print_at(1.5, 2, 'A')", "column must be a whole number from 0 to 39"),
        ("Atari", "m.print_at(1, 2, 5)", "text must be str"),
        ("Atari", "m.pad.held('jump')", "one of up, down"),
        ("Atari", "await m.until(m.trigger)", "needs a function"),
        ("Atari", "await m.race(m.frame)", "not play"),
        ("Amiga", "m.screen.text(1.5, 2, 'a', 1)", "whole pixels, not 1.5"),
        ("Amiga", "m.screen.bob(np.ones((4, 4), np.uint8), 1, 1).move(1.5, 2)", "whole pixels"),
        ("Amiga", "m.screen.blit([[1]], 0, 0)", "array of rows of uint8"),
        ("Amiga", "Sample(np.zeros(9))", "must be bytes"),
        ("Amiga", "m.paula.effect(Sample(bytes(9)), 300.5)", "period must be a whole number"),
        ("PC", "Button('a', Rect(1.5, 2, 70, 23), 'A')", "whole pixels"),
        ("PC", "Button('a', (1, 2, 70, 23), 'A')", "must be Rect"),
        ("PC", "Label(5, Rect(1, 2, 70, 23))", "text must be str"),
        ("PC", "Label('A', Rect(1, 2, 70, 23), font='arial')", "the fonts are"),
        ("PC", "Image(Rect(0, 0, 4, 4), Canvas(4, 4))", "a canvas's pixels"),
        ("PC", "Image(Rect(0, 0, 4, 4), np.full((4, 4), 16, np.uint8))", "0 to 15, not 16"),
        ("PC", "Canvas(9, 9).text(0.5, 0, 'a')", "whole pixels"),
        ("PC", "m.open_window('A', (99, 99.5))", "whole pixels, not 99.5"),
        ("PC", "m.open_window('A', (99, 99), background=16)", "0 to 15"),
        ("PC", "m.open_window('A', (99, 99), frame='fat')", "one of thin"),
        ("PC", "await m.action('clicked')", "one of press"),
        ("PC", "await m.message('A', 'B', icon='error')", "one of information"),
        ("PC", "m.play(np.zeros(9, np.int16))", "floats from -1 to 1"),
    ],
)
def test_the_call_itself_says_what_is_wrong(play, machine, line, cause):
    names = dict(NAMES)
    exec(f"async def main(m: {machine}):\n    {line}", names)
    with pytest.raises((LimitError, TypeError), match=cause):
        play(names["main"])
