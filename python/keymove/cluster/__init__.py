"""`mine`, `solve` and `problem` over many or huge files, on Dask.

Each function writes `output` as a single run would, and keeps the finished parts in
`output.parts`, so that the same call goes on after any failure. A script that uses the default
local cluster needs the usual `if __name__ == "__main__":` guard.
"""

from typing import Unpack

from keymove.cluster._run import Summary, run
from keymove.cluster.options import MineOptions, ProblemOptions, SolveOptions
from keymove.options import File, Files

__all__ = ["Summary", "mine", "problem", "solve"]


def mine(games: Files, output: File, **options: Unpack[MineOptions]) -> Summary:
    """`keymove.mine_to_file` on a cluster.

    Options, beside those of `keymove.mine_to_file`:
        scheduler: The address of a Dask scheduler, or a `Client`. By default, a local cluster.
        workers: The processes of that local cluster: by default, one for each core.
        part_size: The records in each part. By default, parts start small and grow.
        force: Replace an output that this same call did not write.
    """
    return run("mine", games, output, dict(options))


def solve(positions: Files, output: File, **options: Unpack[SolveOptions]) -> Summary:
    """`keymove.solve_many` on a cluster, into a .jsonl, .pgn or .epd file.

    `proof` names a file for the proofs. The options of the cluster are as for `mine`.
    """
    return run("solve", positions, output, dict(options))


def problem(positions: Files, output: File, **options: Unpack[ProblemOptions]) -> Summary:
    """`keymove.problem_many` on a cluster, into a .jsonl file.

    The options of the cluster are as for `mine`.
    """
    return run("problem", positions, output, dict(options))
