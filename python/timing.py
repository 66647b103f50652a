"""Time each job through each interface, on one thread, and print the table of docs/speed.md.

It measures the installed package, and the command and UCI engine that are named.
"""

import argparse
import http.client
import io
import json
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from functools import partial, reduce
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import chess
import chess.pgn

import keymove

Timed = Callable[[], object]
#: A measurement is repeated for this many seconds, and the best run counts.
PATIENCE = 1.0


@dataclass
class Job:
    """A command, and the size of a large input for it."""

    command: str
    records: str
    count: int
    options: dict[str, Any] = field(default_factory=dict)
    is_on_web: bool = True
    #: The UCI command that does the same.
    go: str = ""

    def flags(self) -> list[str]:
        """The options as the command line spells them."""
        names = {f"--{name.replace('_', '-')}": value for name, value in self.options.items()}
        return [name if value is True else f"{name}={value}" for name, value in names.items()]


JOBS = [
    Job("solve", "mates in 3", 1000, {"mate": 3}, go="go mate 3"),
    Job("problem", "mates in 3", 1000, {"mate": 3}),
    Job("explain", "mates in 3", 1000),
    Job("mine", "games", 1000),
    Job("analyse", "middlegames", 100, {"nodes": 50_000}, False, "go nodes 50000"),
    Job("perft", "middlegames", 100, {"depth": 4}, False),
    Job("mobility", "middlegames", 5000, {}, False),
    Job("table probe", "endings", 1000),
    Job("tempo", "pawn endings", 100),
    Job("mind search", "mates in 3", 1000),
    Job("mind look", "middlegames", 5000),
    Job("mind recall", "middlegames", 5000),
    Job("mind move", "middlegames", 5000),
]


def best(work: Timed) -> str:
    """The least wall time of some runs, to two or three figures."""
    times: list[float] = []
    while sum(times) < PATIENCE:
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    least = min(times)
    return f"{least:.2g} s" if least >= 0.1 else f"{least * 1e3:.2g} ms"


def endings() -> Iterator[str]:
    """Seeded positions of rook against pawn."""
    seeded = random.Random(1)
    while True:
        board = chess.Board(None)
        squares = seeded.sample(chess.SQUARES, 4)
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, "KRkp"), strict=True)))
        if board.is_valid():
            yield board.fen()


def read_records(arguments: argparse.Namespace) -> dict[str, list[str]]:
    """Each kind of record, as text."""

    def fens(file: Path, ply: int | None = None) -> list[str]:
        return [row["fen"] for row in keymove.perft_many(file, 0, ply=ply).dicts() if "fen" in row]

    def games() -> Iterator[str]:
        source = io.StringIO(arguments.games.read_text(errors="replace"))
        while game := chess.pgn.read_game(source):
            yield f"{game}\n"

    def first(records: Iterator[str]) -> list[str]:
        return [next(records) for _ in range(1000)]

    return {
        "mates in 3": [it.fen for it in keymove.solve_many(arguments.puzzles) if it.mate == 3],
        "games": first(games()),
        "middlegames": fens(arguments.games, ply=40),
        "endings": first(endings()),
        "pawn endings": fens(arguments.pawn_endings),
    }


def saved(records: Sequence[str]) -> str:
    """The name of a file of these records."""
    Path("records").write_text("\n".join(records))
    return "records"


def by_command(binary: Path, job: Job, records: Sequence[str]) -> Timed:
    """A process from start to end."""
    words = [binary, *job.command.split(), saved(records), "--json", "--threads=1", *job.flags()]
    return partial(subprocess.run, words, capture_output=True, check=True)


def by_python(job: Job, records: Sequence[str]) -> Timed:
    """One call or one batch, with each result turned into a dict."""
    *modules, name = job.command.split()
    module = reduce(getattr, modules, keymove)
    if name == "mine":
        return lambda: list(keymove.mine(saved(records), threads=1).dicts())
    if len(records) == 1:
        return lambda: getattr(module, name)(records[0], **job.options).to_dict()
    batch = getattr(module, f"{name}_many")
    return lambda: list(batch(records, threads=1, **job.options).dicts())


@contextmanager
def running(*words: str | Path) -> Iterator[tuple[Any, Any]]:
    """The input and output of a process, which is ended afterwards."""
    pipe = subprocess.PIPE
    with subprocess.Popen(words, stdin=pipe, stdout=pipe, text=True, bufsize=1) as process:
        try:
            yield process.stdin, process.stdout
        finally:
            process.terminate()


def by_web(server: http.client.HTTPConnection, job: Job, records: Sequence[str]) -> None:
    """A request for each position, or one for all the games."""
    bodies = [json.dumps({"fen": fen, **job.options}) for fen in records]
    for body in ["\n".join(records)] if job.command == "mine" else bodies:
        server.request("POST", f"/api/{job.command.replace(' ', '/')}", body.encode())
        response = server.getresponse()
        answer = response.read()
        if response.status != http.client.OK:
            raise RuntimeError(answer)


def by_uci(engine: tuple[Any, Any], job: Job, records: Sequence[str]) -> None:
    """A new game and a search for each position."""
    commands, replies = engine
    for fen in records:
        commands.write(f"ucinewgame\nposition fen {fen}\n{job.go}\n")
        next(line for line in replies if line.startswith("bestmove"))


def main() -> None:
    """Print a row for each job."""
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["binary", "rival", "puzzles", "pawn-endings", "games"]:
        parser.add_argument(f"--{name}", type=lambda path: Path(path).resolve(), required=True)
    parser.add_argument("jobs", nargs="*", help="only these commands")
    arguments = parser.parse_args()
    binary = arguments.binary
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["KEYMOVE_TABLES"] = folder
        keymove.table.build(men=4)
        records = read_records(arguments)
        with (
            running(binary, "serve", "--port=0", "--threads=1", "--json") as (_, announced),
            running(binary) as engine,
            running(arguments.rival) as rival,
        ):
            server = http.client.HTTPConnection(urlsplit(json.loads(next(announced))["url"]).netloc)
            for job in JOBS:
                if arguments.jobs and job.command not in arguments.jobs:
                    continue
                large = records[job.records][: job.count]
                sizes = [large[:1], large]
                cells = [
                    [best(by_command(binary, job, it)) for it in [large[:1], large[::10], large]],
                    [best(by_python(job, it)) for it in sizes],
                    [best(partial(by_web, server, job, it)) for it in sizes if job.is_on_web],
                    [best(partial(by_uci, engine, job, it)) for it in sizes if job.go],
                    [best(partial(by_uci, rival, job, it)) for it in sizes if job.go],
                ]
                title = [
                    f"`{' '.join([job.command, *job.flags()])}`",
                    f"{len(large):,} {job.records}",
                ]
                print("|", " | ".join(title + [", ".join(it) for it in cells]), "|", flush=True)


if __name__ == "__main__":
    main()
