"""`parlor run`."""

import pytest

from parlor.guest import guest
from tests.support import parlor

HEAD = "from parlor_hal.atari import Atari\n\n\nasync def main(atari: Atari):\n"


def saying(words):
    return f"{HEAD}    atari.print_at(2, 2, {words!r})\n    await atari.sleep(1000)\n"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.py"


@pytest.mark.parametrize(
    ("source", "causes"),
    [
        (
            HEAD + "    await atari.sleep(0.1)\n    print(1 / 0)\n",
            ["mine.py, line 6: ZeroDivisionError", "print(1 / 0)"],
        ),
        (HEAD + "    atari.print_at(2, 30, 'LOW')\n", ["mine.py, line 5: LimitError", "0 to 23"]),
        (HEAD + "    if True\n", ["mine.py, line 5: SyntaxError"]),
        ("import no_such_module\n", ["mine.py, line 1: ModuleNotFoundError"]),
        ("def main(machine): pass\n", ["async def main"]),
        ("async def main(machine): pass\n", ["must name its machine"]),
    ],
)
def test_a_mistake_shows_the_authors_own_line(file, source, causes):
    file.write_text(source)
    run = parlor("run", file, script="wait 1")
    assert (run.returncode, run.stderr.count("\n")) == (1, 1), run.stderr
    assert all(cause in run.stderr for cause in causes), run.stderr


def test_a_program_can_think_with_its_own_function(file):
    body = "    atari.print_at(2, 2, str(await atari.think(square, 12)))\n    await atari.sleep(9)\n"
    file.write_text(f"from __future__ import annotations\n{HEAD}{body}\n\ndef square(n):\n    return n * n\n")
    assert parlor("run", file, script='until "144" 0.1').returncode == 0


def test_watching_restarts_on_each_save_and_outlives_mistakes(play, file, monkeypatch):
    monkeypatch.syspath_prepend(file.parent)
    file.write_text(saying("FIRST"))
    game = play(guest(str(file), authentic=False, watch=True))
    game.run('until "FIRST"')
    for source, sign in [
        (HEAD + "    oops(\n", "line 5: SyntaxError"),
        (HEAD + "    atari.oops()\n", "in: atari.oops()"),
        (HEAD + "    pass\n", "The program has ended"),
        (saying("MENDED"), "MENDED"),
    ]:
        file.write_text(source)
        game.run(f'until "{sign}" 2')
    game.run("key f12\nkey up\nkey enter")
    assert game.finished
