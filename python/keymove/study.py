"""Long-running analysis that is kept in a file, and grows where it matters most.

The options `start` (the command line's `--from`) and `moves` choose a position in the study.
"""

from typing import Unpack

from keymove._calls import call, document
from keymove._result import Played, Result
from keymove.options import File, Files, GrowOptions, Place
from keymove.results import Choice


class Variation(Choice):
    """A move with its value. It is `exact` if it is a proved mate or a proved draw."""

    exact: bool
    pinned: bool
    mate_without_clock: int | None


class Report(Played, Variation):
    """What a study says of a position, and the size of the whole study."""

    moves: list[Variation]
    positions: int
    nodes: int


class Imported(Result):
    """The games that were read, the positions that were new, and the positions now."""

    games: int
    added: int
    positions: int


class Merged(Result):
    """The positions that were new, the pins that were left out, and the positions now."""

    file: str
    added: int
    pin_conflicts: int
    positions: int


def grow(file: File, **options: Unpack[GrowOptions]) -> Report:
    """Begin a study at `start` or add to it, until a limit or an exact value. Ctrl-C saves.

    Options:
        time, nodes: For the whole call. With neither, 10 seconds.
        leaf_nodes: For the search of a new position. By default it grows with the study.
        engine, engine_args, engine_options, engine_timeout: Search with this UCI engine.
        threads, hash, tables, table_memory, no_tables, syzygy: As on the command line.
    """
    return call(Report, "study.grow", file=file, **options)[0]


def show(file: File, **place: Unpack[Place]) -> Report:
    """Give the value, the main line and the alternatives."""
    return call(Report, "study.show", file=file, **place)[0]


def pin(file: File, cp: int, **place: Unpack[Place]) -> Report:
    """Fix a position's score, in centipawns for its side to move, whatever searches say."""
    return call(Report, "study.pin", file=file, cp=cp, **place)[0]


def unpin(file: File, **place: Unpack[Place]) -> Report:
    """Give a pinned position back the value of its moves."""
    return call(Report, "study.unpin", file=file, **place)[0]


def import_games(file: File, games: Files) -> Imported:
    """Add files of PGN with their variations and comments. Broken games warn."""
    return call(Imported, "study.import", file=file, inputs=games)[0]


def export(file: File, *, depth: int | None = None, **place: Unpack[Place]) -> str:
    """Give the study as PGN, with each line ended after `depth` half-moves."""
    return document("study.export", file=file, depth=depth, **place)


def merge(file: File, other: File) -> Merged:
    """Add another study, which is not changed. Where pins differ, this study's are kept."""
    return call(Merged, "study.merge", file=file, other=other)[0]
