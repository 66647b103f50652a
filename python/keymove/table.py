"""Exact endgame tables of up to five men. A missing table is built when it is first needed.

A material is spelt "KBNvK", "KBNK" or "kbn-k".
"""

from typing import Literal, Unpack

from keymove._calls import Results, call, document, many, one
from keymove._result import Drawn, Played, Result
from keymove.options import Position, Positions, ProbeOptions, TableOptions

Wdl = Literal["win", "cursed_win", "draw", "blessed_loss", "loss"]


class RatedMove(Result):
    """A legal move, rated for the side that makes it."""

    move: str
    san: str
    wdl: Wdl
    dtm: int | None
    optimal: bool


class Probe(Played):
    """A position's result by its own clock, and its plies to mate without the fifty-move rule."""

    wdl: Wdl
    dtm: int | None
    moves: list[RatedMove]
    note: str | None


class SideCounts(Result):
    """The positions with one side to move, with wins and losses by moves to mate."""

    legal: int
    draws: int
    wins: dict[int, int]
    losses: dict[int, int]


class LongestMate(Drawn):
    """A position of one side's longest win."""

    fen: str
    moves: int


class MutualZugzwang(Drawn):
    """A position in which each side would rather the other were to move."""

    fen: str
    white_mated_in: int | None
    black_mated_in: int | None
    images: int


class Statistics(Result):
    """The counts of a table, over the full board."""

    material: str
    white_to_move: SideCounts
    black_to_move: SideCounts
    longest: int | None
    longest_mates: list[LongestMate]
    mutual_zugzwangs: int
    zugzwangs: list[MutualZugzwang]


class TableFile(Result):
    """A table in the folder. Only `verify` sets `valid` and `rebuilt`, and it leaves `longest`."""

    material: str
    metric: Literal["dtm", "dtz"]
    men: int
    bytes: int
    path: str
    longest: int | None
    valid: bool | None
    rebuilt: bool | None
    error: str | None


def probe(position: Position, **options: Unpack[ProbeOptions]) -> Probe:
    """Give the exact value of a position and of each of its moves, best first."""
    return one(Probe, "probe", position, options)


def probe_many(
    positions: Positions, *, ply: int | None = None, **options: Unpack[ProbeOptions]
) -> Results[Probe]:
    """`probe` on all cores, for each position of a file or an iterable."""
    return many(Probe, "probe", positions, ply, options)


def stats(material: str, **options: Unpack[TableOptions]) -> Statistics:
    """Count a table's wins, draws and losses by distance."""
    return call(Statistics, "table.stats", material=material, **options)[0]


def report(
    material: str,
    format: Literal["markdown", "html", "latex", "csv"] = "markdown",
    **options: Unpack[TableOptions],
) -> str:
    """Lay out a table's histogram, longest mates, zugzwangs and an optimal line."""
    return document("table.report", material=material, format=format, **options)


def build(
    *materials: str,
    men: int | None = None,
    fifty_move: bool = False,
    **options: Unpack[TableOptions],
) -> list[TableFile]:
    """Build and save these tables, or all of up to so many `men`, with those that they need.

    `fifty_move` builds the tables that the fifty-move rule needs, in place of the mate tables.
    """
    wanted = {"materials": materials, "men": men, "fifty_move": fifty_move}
    return call(TableFile, "table.build", **wanted, **options)


def files(**options: Unpack[TableOptions]) -> list[TableFile]:
    """List the tables in the folder."""
    return call(TableFile, "table.list", **options)


def verify(
    *materials: str, quick: bool = False, **options: Unpack[TableOptions]
) -> list[TableFile]:
    """Check these tables, or all in the folder, and rebuild any that is faulty.

    `quick` checks the checksums only, and not each value against its successors.
    """
    return call(TableFile, "table.verify", materials=materials, quick=quick, **options)
