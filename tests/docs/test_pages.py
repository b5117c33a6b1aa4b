"""The code on the programmers' pages, taken from the pages and run."""

import ast
import re

import pytest

from tests.support import ROOT, parlor

DOCS = ROOT / "docs"


def blocks(page, language="python"):
    return re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.M | re.S)


def main_of(source):
    names = {}
    exec(source, names)
    return names["main"]


def guide(steps=None):
    return "\n\n".join(blocks("programming.md")[:steps])


@pytest.mark.parametrize(
    ("steps", "sign", "ending"),
    [(1, "SNAKE", "fire"), (2, "●●●●", "wait 6"), (3, "♥", "wait 7"), (4, "FIRE PLAYS", "console option")],
)
def test_each_step_of_the_guide_runs_to_its_end(play, steps, sign, ending):
    game = play(main_of(guide(steps)))
    game.run(f'until "{sign}"')
    assert not game.finished
    game.run(ending)
    assert game.finished


def test_the_guide_builds_the_example():
    def definitions(source):
        body = [node for node in ast.parse(source).body if not isinstance(node, ast.Expr)]
        return {getattr(node, "name", ast.unparse(node)): ast.unparse(node) for node in body}

    assert definitions(guide()) == definitions((DOCS / "examples" / "snake.py").read_text(encoding="utf-8"))


def test_the_guides_script_plays_the_guides_game(tmp_path):
    (tmp_path / "snake.py").write_text(guide(), encoding="utf-8")
    run = parlor("run", "snake.py", "--seed", 1, script=blocks("programming.md", "text")[0], cwd=tmp_path)
    assert (run.returncode, run.stderr) == (0, "")
    assert "HEARTS 0  BEST 0" in run.stdout


def test_the_atari_page(play):
    game = play(main_of(blocks("atari.md")[0]))
    game.run('until "♦"\nhold left\nuntil "PRESS FIRE"\nfire')
    assert game.finished


def test_the_amiga_page(play):
    game = play(main_of(blocks("amiga.md")[0]))
    game.run('until "¡Hola!"\nwait 0.5')
    assert game.sound().any()
    assert [text for text, _ in game.said] == ["Press a key."]
    game.run("key a\nwait 1")
    assert game.finished


def test_the_pc_page(play):
    game = play(main_of(blocks("pc.md")[0]))
    game.run('key ctrl+n\ntype North\nkey enter\nuntil "Coins - North"')
    game.run('click "coin 0"\nkey enter\nfire\nuntil "You took them all."\nclick "OK"')
    assert game.finished
