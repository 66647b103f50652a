"""Positions, games and processes that several tests use."""

import json
import subprocess
import sys
import textwrap
import time
from pathlib import Path

SOURCES = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "keymove"]

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
SMOTHERED = "6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1"
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
LASKER = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 0 1"
RETI = "7K/8/k1P5/7p/8/8/8/8 w - - 0 1"
SCHWEDA = "8/1p5p/p7/4k3/4Pp2/5K1P/PP6/8 w - - 0 1"
ROOK = "7K/8/8/8/8/8/2k5/1R6 w - - 0 1"

PROBLEMS = f'{MORPHY} dm 2; id "Morphy";\n{SMOTHERED} dm 1;\n'
GAMES = """\
[White "Legal, Kermur"]
[Black "Saint Brie"]

1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0

[White "<script>alert(1)</script>"]
[Black "Morphy"]

1. f3 e5 2. g4 Nc6 3. e3 1/2-1/2

"""
BROKEN_GAME = '[White "Nobody"]\n\n1. e4 e5 2. Ke3 *\n\n'


def command(*words):
    return subprocess.run([*COMMAND, *words], capture_output=True, text=True, check=False)


def printed(*words):
    """The objects that the command prints on one thread."""
    lines = command(*words, "--json", "--threads", "1").stdout.splitlines()
    return [timeless(json.loads(line)) for line in lines]


def timeless(fields):
    return {name: value for name, value in fields.items() if not name.endswith("seconds")}


def script(code):
    """What a fresh interpreter prints for this code, which must succeed and print no warning."""
    words = [
        sys.executable,
        "-c",
        "import keymove\nfrom support import *\n" + textwrap.dedent(code),
    ]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def until(condition):
    """Wait for something that is sure to happen, however long it takes."""
    while not (found := condition()):
        time.sleep(0.01)
    return found
