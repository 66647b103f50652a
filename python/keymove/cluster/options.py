"""The options of the jobs on a cluster. The flags of `keymove cluster` are made from these."""

from typing import Literal, TypedDict

from keymove.options import Criteria, File, ProblemQuestion, PuzzleFormat, SolveQuestion


class Cluster(TypedDict, total=False):
    """Where and how a job runs. `scheduler` is an address or a `distributed.Client`."""

    scheduler: object
    workers: int | None
    part_size: int | None
    force: bool


class MineOptions(Criteria, Cluster, total=False):
    """The options of `mine`."""

    format: PuzzleFormat | None
    limit: int | None
    shard: str | None


class SolveOptions(SolveQuestion, Cluster, total=False):
    """The options of `solve`."""

    format: Literal["jsonl", "pgn", "epd"] | None
    proof: File | None
    ply: int | None


class ProblemOptions(ProblemQuestion, Cluster, total=False):
    """The options of `problem`."""

    format: Literal["jsonl"] | None
    ply: int | None
