"""The names at the top of the package."""

from keymove import options, results, study, table
from keymove._calls import BadRecord, Results
from keymove._jobs import (
    analyse,
    analyse_many,
    mine,
    mine_game,
    mine_to_file,
    mobility,
    mobility_many,
    perft,
    perft_many,
    problem,
    problem_many,
    solve,
    solve_many,
    survey,
    verify,
)
from keymove._native import VERSION
from keymove._result import Result
from keymove.results import (
    Analysis,
    Mobility,
    Perft,
    Problem,
    Puzzle,
    Solution,
    Survey,
    Tally,
    Verification,
)

__version__ = VERSION
__all__ = [
    "Analysis",
    "BadRecord",
    "Mobility",
    "Perft",
    "Problem",
    "Puzzle",
    "Result",
    "Results",
    "Solution",
    "Survey",
    "Tally",
    "Verification",
    "__version__",
    "analyse",
    "analyse_many",
    "mine",
    "mine_game",
    "mine_to_file",
    "mobility",
    "mobility_many",
    "options",
    "perft",
    "perft_many",
    "problem",
    "problem_many",
    "results",
    "solve",
    "solve_many",
    "study",
    "survey",
    "table",
    "verify",
]
