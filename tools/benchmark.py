"""Start, memory, idle load, frame time and input delay, for the games, the launcher and two yardsticks.

    python3 tools/benchmark.py [NAME ...]

Everything runs in a real window on a 1920x1080 Xvfb, with SDL's dummy sound device. It needs a quiet
computer. The other benchmarks, in tools/benchmarks, need the same libraries, which this installs.
"""

import os
import sys

from environment import ROOT, offer_programs, prepare

if __name__ == "__main__":
    python = prepare("dev")
    prepare("peers")
    offer_programs({"Xvfb": "xvfb", "xdotool": "xdotool", "openbox": "openbox"}, "the benchmark")
    os.chdir(ROOT)
    os.execv(python, [python, "-m", "tools.benchmarks.speed", *sys.argv[1:]])
