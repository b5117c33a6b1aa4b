"""`--record`, on a program whose picture depends on everything that a recording has to capture."""

import subprocess
import sys

from tests.support import parlor

PROGRAM = """
import time, zlib
from parlor_hal.atari import Atari

async def main(atari: Atari):
    seen = zlib.crc32(repr((atari.chance("x").random(), atari.pal)).encode())

    async def think():
        nonlocal seen
        for _ in range(3):
            await atari.think(time.sleep, 0.02)
            seen ^= atari.frames
        print("thought", flush=True)
        await atari.sleep(1e6)

    async def look():
        nonlocal seen
        while True:
            seen = zlib.crc32(repr((atari.events, atari.flashing, atari.now())).encode(), seen)
            await atari.frame()

    try:
        await atari.race(think(), look())
    finally:
        print("seen", seen, "in", atari.frames)
"""
INPUT = """
type é"\\\\ #
key ctrl+s
key space
stick down-left
doubleclick 10 20
wheel -2
key f12
click "Picture"
click "Flashing"
key f12
drag 1 2 30 40
wait 2
key f12
key up
key enter
"""


def test_a_recording_plays_back_frame_for_frame(tmp_path):
    (tmp_path / "p.py").write_text(PROGRAM)
    live = parlor("run", "p.py", "--pal", "--record", "run.txt", script=INPUT, cwd=tmp_path)
    again = parlor(
        "run", "p.py", "--headless", "--warp", "--script", "run.txt", cwd=tmp_path, home=tmp_path / "new"
    )
    assert (live.returncode, live.stderr, again.stderr) == (0, "", "")
    assert again.stdout == live.stdout != ""


def test_a_run_without_a_script_plays_back_with_its_thoughts_in_the_same_frames(tmp_path):
    (tmp_path / "p.py").write_text(PROGRAM.replace("await atari.sleep(1e6)", "return"))
    command = [sys.executable, "-m", "parlor", "run", "p.py", "--mute", "--record", "run.txt"]
    live = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    again = parlor("run", "p.py", "--headless", "--warp", "--script", "run.txt", cwd=tmp_path)
    assert again.stdout == live.stdout
    assert int(live.stdout.split()[-1]) > 6
