from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor.script.syntax import BadLine, parse, quoted
from parlor_hal import Click, Key, Point
from tests.probe import Probe


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("key Shift+Tab # back", (Key("tab", shift=True),)),
        ("key +", (Key("+"),)),
        ('key "#"', (Key("#"),)),
        ("type it's 6 # o'clock", ("it's 6",)),
        ("type No.#1", ("No.#1",)),
        ('type " two  spaces "', (" two  spaces ",)),
        ('click "Hand #2"', ("Hand #2",)),
        ("click\t10  20", (10, 20)),
        ('until "A \\"B\\"" 2.5', ('A "B"', 2.5)),
        ("stick Down-Left", (["down", "left"],)),
        ("shot C:\\my shots\\a.png", ("C:\\my shots\\a.png",)),
    ],
)
def test_lines_as_people_write_them(line, arguments):
    assert parse(line).arguments == arguments


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wait -1", "seconds"),
        ("wait nan", "seconds"),
        ("wait inf", "seconds"),
        ("key f13", "no key"),
        ("stick up-down", "direction"),
        ("console reset", "start, select"),
        ('click "open', "not closed"),
        ("click 1 x", "pixel"),
        ("drag 1 2 3", "X1 Y1 X2 Y2"),
        ("fire now", "takes nothing"),
        ("type", "takes TEXT"),
        ("type \x1b[2J", "control character"),
        ("type " + "x" * 10_000, "longer than"),
    ],
)
def test_a_bad_line_names_its_cause(line, cause):
    with pytest.raises(BadLine, match=cause):
        parse(line)


@given(st.text(min_size=1).filter(str.isprintable))
def test_any_text_survives_quoting(text):
    assert parse(f"letters {quoted(text)}").arguments == (text,)


@given(st.sampled_from(["key", "click", "until", "wait", "type", "recorded", "mousedown", ""]), st.text())
def test_any_line_is_a_command_or_a_bad_line(name, rest):
    with suppress(BadLine):
        command = parse(f"{name} {rest}")
        assert command is None or command.name == (name or rest.split()[0].lower())


def test_clicks_land_on_text_and_drags_travel(play):
    probe = Probe()
    game = play(probe.main)
    game.run('rightclick "probe"\ndoubleclick 5 6\ndrag 0 0 80 40')
    presses = [event for event in probe.events if isinstance(event, Click) and event.down]
    assert presses == [Click(36, 4, "right"), Click(5, 6), Click(5, 6, double=True), Click(0, 0)]
    assert Point(40, 20) in probe.events
    assert probe.events[-1] == Click(80, 40, down=False)


def test_a_click_off_the_screen_or_on_nothing_fails(play):
    game = play(Probe().main)
    with pytest.raises(AssertionError, match="320x192"):
        game.run("click 320 0")
    with pytest.raises(AssertionError, match="not on show"):
        game.run('click "absent"')
