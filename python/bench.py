"""Time the installed package: one call, batches beside the command, and a local cluster.

python python/bench.py --positions puzzles.csv.zst --games lichess.pgn.zst
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import keymove

COMMAND = [sys.executable, "-m", "keymove"]
MATE_IN_ONE = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4"
CALLS = 20_000


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    """The wall time, and the CPU time with that of child processes."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    return time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def least(times: list[tuple[float, float]]) -> tuple[float, float]:
    """The best of each kind of time."""
    return min(wall for wall, _ in times), min(cpu for _, cpu in times)


def compare(title: str, works: dict[str, Callable[[], object]], runs: int) -> None:
    """Run the works in turns, and print each one's best times with their ratios to the first's."""
    print(title)
    rounds = [{name: seconds(work) for name, work in works.items()} for _ in range(runs)]
    times = {name: least([one[name] for one in rounds]) for name in works}
    first_wall, first_cpu = next(iter(times.values()))
    for name, (wall, cpu) in times.items():
        ratios = f"x{wall / first_wall:.2f} wall, x{cpu / first_cpu:.2f} CPU"
        print(f"  {name:12} {wall:7.2f} s wall {cpu:7.2f} s CPU   {ratios}", flush=True)


def command(*words: object) -> None:
    """Run the command, with its output thrown away."""
    quiet = subprocess.DEVNULL
    subprocess.run([*COMMAND, *map(str, words)], stdout=quiet, stderr=quiet, check=True)


def one_call(position: keymove.options.Position, runs: int) -> None:
    """Time `solve` with one field read."""

    def calls() -> None:
        for _ in range(CALLS):
            _ = keymove.solve(position).mate

    wall, cpu = least([seconds(calls) for _ in range(runs)])
    each = f"{wall / CALLS * 1e6:.1f} us wall, {cpu / CALLS * 1e6:.1f} us CPU"
    print(f"A mate in one, as a {type(position).__name__}: {each}")


def batches(file: Path, runs: int) -> None:
    """Time `solve_many` with one field of each result read."""
    fens = [count.fen for count in keymove.perft_many(file, 0)]
    works: dict[str, Callable[[], object]] = {
        "the command": lambda: command("solve", file, "--json"),
        "a file": lambda: [solution.mate for solution in keymove.solve_many(file)],
        "a list": lambda: [solution.mate for solution in keymove.solve_many(fens)],
    }
    compare(f"Solving {len(fens):,} positions of {file.name}", works, runs)


def cluster(games: Path) -> None:
    """Time whole runs, start-up included."""

    def mine(workers: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            command("cluster", "mine", games, "-o", Path(folder, "out.csv"), "--workers", workers)

    compare(f"Mining {games.name}", {"2 workers": lambda: mine(2), "1 worker": lambda: mine(1)}, 1)


def main() -> None:
    """Run what the arguments give inputs for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=Path, nargs="*", default=[])
    parser.add_argument("--games", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    one_call(MATE_IN_ONE, arguments.runs)
    try:
        import chess

        one_call(chess.Board(MATE_IN_ONE), arguments.runs)
    except ImportError:
        print("A board is not timed, as python-chess is not installed.")
    for file in arguments.positions:
        batches(file, arguments.runs)
    if arguments.games:
        cluster(arguments.games)


if __name__ == "__main__":
    main()
