"""`keymove cluster`."""

import argparse
import logging
import sys
import time
from collections.abc import Callable
from typing import Any, Literal, get_args, get_origin, get_type_hints

from keymove.cluster import _run
from keymove.cluster.options import MineOptions, ProblemOptions, SolveOptions

JOBS = {"mine": MineOptions, "solve": SolveOptions, "problem": ProblemOptions}
HELP = {
    "scheduler": "a running Dask scheduler [default: start a local cluster]",
    "workers": "the processes of the local cluster [default: one for each core]",
    "part_size": "the records in each part [default: few at first, and then more]",
    "force": "replace an output that this same command did not write",
    "format": "how to write the output [default: by its extension]",
}
PLACEHOLDERS = {
    "scheduler": "ADDRESS",
    "time": "SECONDS",
    "player": "NAME",
    "shard": "I/N",
    "proof": "FILE",
    "tables": "DIR",
    "syzygy": "DIR",
    "hash": "MB",
    "table_memory": "MB",
}
EXAMPLES = """\
Finished parts are kept in FILE.parts, and the same command goes on from there.

examples:
  keymove cluster mine games.pgn -o puzzles.csv --workers 2
  keymove cluster solve problems.epd --mate stated -o answers.jsonl --proof proofs.zst"""

FAILURE, USAGE, INTERRUPTED = 1, 2, 130
PROGRESS_SECONDS = 0.2
ERASE_LINE = "\r\x1b[K"


def run(words: list[str]) -> int:
    options = vars(_parser().parse_args(words))
    job, inputs, output = options.pop("job"), options.pop("inputs"), options.pop("output")
    # What ends a run comes as an exception, which Dask would also log with its traceback.
    logging.disable(logging.ERROR)
    screen, started = _Screen(), time.monotonic()
    try:
        summary = _run.run(job, inputs, output, options, _run.Watcher(screen.note, screen.show))
    except KeyboardInterrupt:
        screen.note("interrupted; the same command goes on from here")
        return INTERRUPTED
    except Exception as error:
        name, _, cause = str(error).partition(": ")
        is_of_option = isinstance(error, ValueError) and name in [*options, "output"]
        screen.note(f"{_flag(name)}: {cause}" if is_of_option else str(error) or repr(error))
        return USAGE if is_of_option or isinstance(error, FileExistsError) else FAILURE
    totals, *omissions = summary.text.splitlines()
    parts = f"parts: {summary.parts:,}, of which {summary.reused:,} were kept from before"
    for line in [f"{totals} in {time.monotonic() - started:.1f} s; {parts}", *omissions]:
        screen.note(line)
    return FAILURE if summary.faults else 0


class _Screen:
    """Messages on standard error, and below them one line of progress if that is a terminal."""

    def __init__(self) -> None:
        self._erase = ERASE_LINE if sys.stderr.isatty() else ""
        self._shown_at = time.monotonic()
        self._latest = ""

    def note(self, message: str) -> None:
        print(f"{self._erase}keymove: {message}", file=sys.stderr, flush=True)

    def show(self, progress: str) -> None:
        if progress == _run.NO_WORKERS != self._latest:
            self.note(progress)
        self._latest = progress
        if self._erase and time.monotonic() > self._shown_at + PROGRESS_SECONDS:
            print(self._erase + progress, end="", file=sys.stderr, flush=True)
            self._shown_at = time.monotonic()


def _parser() -> argparse.ArgumentParser:
    layout: dict[str, Any] = {
        "epilog": EXAMPLES,
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "allow_abbrev": False,
    }
    parser = argparse.ArgumentParser(
        "keymove cluster", description="Run a job over many or huge files, on Dask", **layout
    )
    jobs = parser.add_subparsers(dest="job", required=True)
    for job, options in JOBS.items():
        about = f"`keymove {job}` on a cluster; its --help explains the other options"
        usage = f"keymove cluster {job} INPUT... -o FILE [options]"
        command = jobs.add_parser(job, help=about, description=about, usage=usage, **layout)
        command.add_argument("inputs", nargs="+", metavar="INPUT", help="files, or - for stdin")
        command.add_argument("-o", "--output", required=True, metavar="FILE", help="what to write")
        hints = get_type_hints(options)
        for name in sorted(hints, key=lambda name: name not in HELP):
            command.add_argument(_flag(name), help=HELP.get(name), **_argument(name, hints[name]))
    return parser


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _argument(name: str, hint: Any) -> dict[str, Any]:
    """How argparse is to read an option of this type."""
    if hint is bool:
        return {"action": "store_true", "default": None}
    kinds = (hint, *get_args(hint))
    words = [word for kind in kinds if get_origin(kind) is Literal for word in get_args(kind)]
    if words and int not in kinds:
        return {"choices": words}

    def number(text: str) -> int | str:
        return text if text in words else int(text)

    read: Callable[[str], object] = number if int in kinds else float if float in kinds else str
    return {"type": read, "metavar": "|".join([PLACEHOLDERS.get(name, "N"), *words])}
