"""The jobs at the top of the package.

Each `_many` form takes a file or an iterable of positions, and streams its results from all cores.
Its `ply` takes each game of a PGN file at that half-move.
"""

from typing import Unpack

from keymove._calls import Results, call, many, one, start
from keymove.options import (
    AnalyseOptions,
    Criteria,
    ExplainOptions,
    File,
    Files,
    MineOptions,
    MobilityOptions,
    Position,
    Positions,
    ProblemOptions,
    PuzzleFormat,
    SolveOptions,
    TempoOptions,
    Threads,
)
from keymove.results import (
    Analysis,
    Explanation,
    Mobility,
    Perft,
    Problem,
    Puzzle,
    Solution,
    Survey,
    Tally,
    Verification,
)
from keymove.tempi import Tempo


def solve(position: Position, **options: Unpack[SolveOptions]) -> Solution:
    """Find a forced mate by either side, shorten it and prove it shortest.

    Options:
        mate: Only prove or refute a mate within this many moves; if negative, that the side to
            move is mated; if "stated", the record's own `dm N`.
        shortest: With `mate`, go on until the mate is proved shortest.
        rules: "game" counts the fifty-move rule from the position's clock; "problem" ignores it.
        proof, pgn, epd: Also fill in the result's attribute of that name.
        time, nodes: When to give up and say "unknown". With neither, after 10 seconds.
        threads, hash, tables, table_memory, no_tables, syzygy: As on the command line.
    """
    return one(Solution, "solve", position, options)


def solve_many(
    positions: Positions, *, ply: int | None = None, **options: Unpack[SolveOptions]
) -> Results[Solution]:
    """`solve` on all cores, for each position of a file or an iterable."""
    return many(Solution, "solve", positions, ply, options)


def explain(position: Position, **options: Unpack[ExplainOptions]) -> Explanation:
    """Explain the shortest mate in a coach's words, with its themes and how hard people find it.

    The options are those of `solve`, and its limits cover the explanation too.
    """
    return one(Explanation, "explain", position, options)


def explain_many(
    positions: Positions, *, ply: int | None = None, **options: Unpack[ExplainOptions]
) -> Results[Explanation]:
    """`explain` on all cores, for each position of a file or an iterable."""
    return many(Explanation, "explain", positions, ply, options)


def verify(proofs: File | Solution) -> Results[Verification]:
    """Check each proof in a file, or the proof of a solution that was found with `proof=True`.

    A proof that fails is a result whose `valid` is false, and one that cannot be read is a bad
    record. The checker shares no code with the search.
    """
    if not isinstance(proofs, Solution):
        return start(Verification, "verify", proofs=proofs)
    if proofs.proof is None:
        raise ValueError("the solution has no proof, which needs a mate and proof=True")
    return start(Verification, "verify", text=proofs.proof)


def problem(position: Position, **options: Unpack[ProblemOptions]) -> Problem:
    """Test a composed direct mate: keys, cooks, threats, variations, duals, tries and set play.

    Options:
        mate: The stipulation. By default it is the record's own, as in "FEN #2".
        keys_only: Find only the keys and the verdict.
        time, nodes, threads, hash: As for `solve`.
    """
    return one(Problem, "problem", position, options)


def problem_many(
    positions: Positions, *, ply: int | None = None, **options: Unpack[ProblemOptions]
) -> Results[Problem]:
    """`problem` on all cores, for each position of a file or an iterable."""
    return many(Problem, "problem", positions, ply, options)


def mine(games: Files, **options: Unpack[MineOptions]) -> Results[Puzzle]:
    """Stream the mate puzzles in files of PGN, played or missed, from all cores.

    Options:
        min_mate, max_mate: The length in moves, 1 to 3 by default. Up to 3, none is missed.
        nodes, time: Each position's budget for finding a longer mate: 1,000 nodes by default.
        player: Only this player's mates: the whole name, or the part before its comma.
        missed: Only mates that the player missed.
        min_elo, max_elo: Only games in which both players are rated in this range.
        distinct: Leave out a mate that the player has just missed and now has again.
        shard: "I/N" for every Nth game, from the Ith.
        threads: The most threads to use.
    """
    return start(Puzzle, "mine", inputs=games, **options)


def mine_game(game: object, **criteria: Unpack[Criteria]) -> list[Puzzle]:
    """`mine` one game, given as PGN text or as a `chess.pgn.Game`."""
    return call(Puzzle, "mine_game", game=str(game), **criteria)


def mine_to_file(
    games: Files,
    output: File,
    *,
    format: PuzzleFormat | None = None,
    limit: int | None = None,
    force: bool = False,
    **options: Unpack[MineOptions],
) -> Tally:
    """`mine` into a file, whose extension names the format. The same call resumes after a kill.

    It stops after `limit` puzzles, warns of each broken game, and replaces another file only
    with `force`.
    """
    writing = {"output": output, "format": format, "limit": limit, "force": force}
    return call(Tally, "mine_to_file", inputs=games, **writing, **options)[0]


def analyse(position: Position, **options: Unpack[AnalyseOptions]) -> Analysis:
    """Find the best move and its score, as an engine does. A board's moves count for repetitions.

    Options:
        depth: Stop after this many half-moves, with no limit of time unless one is given.
        multipv: Give this many of the best moves in `lines`.
        search: "full" is the engine; "minimax" and "alphabeta" are the textbook searches.
        prune_own_moves: At the mover's later turns, stop after two moves if one is acceptable.
        complexity, seed: Also estimate the size of the game tree, by random descents.
        time, nodes, threads, hash, tables, table_memory, no_tables, syzygy: As for `solve`.
    """
    return one(Analysis, "analyse", position, options)


def analyse_many(
    positions: Positions, *, ply: int | None = None, **options: Unpack[AnalyseOptions]
) -> Results[Analysis]:
    """`analyse` on all cores, for each position of a file or an iterable."""
    return many(Analysis, "analyse", positions, ply, options)


def perft(position: Position, depth: int, **options: Unpack[Threads]) -> Perft:
    """Count the legal move sequences of `depth` half-moves."""
    return one(Perft, "perft", position, {**options, "depth": depth})


def perft_many(
    positions: Positions, depth: int, *, ply: int | None = None, **options: Unpack[Threads]
) -> Results[Perft]:
    """`perft` on all cores, for each position of a file or an iterable."""
    return many(Perft, "perft", positions, ply, {**options, "depth": depth})


def mobility(position: Position, **options: Unpack[MobilityOptions]) -> Mobility:
    """Measure each side's mobility in nine ways.

    A square is denied if a cheaper man attacks it, or with `swap_off` if the captures on it lose.
    """
    return one(Mobility, "mobility", position, options)


def mobility_many(
    positions: Positions, *, ply: int | None = None, **options: Unpack[MobilityOptions]
) -> Results[Mobility]:
    """`mobility` on all cores, for each position of a file or an iterable."""
    return many(Mobility, "mobility", positions, ply, options)


def survey(games: File, **options: Unpack[MobilityOptions]) -> Survey:
    """Relate each measure of mobility to the results in a file of PGN. Broken games warn."""
    return call(Survey, "survey", games=games, **options)[0]


def tempo(position: Position, **options: Unpack[TempoOptions]) -> Tempo:
    """Count the spare moves in a pawn ending whose kings are locked in mutual zugzwang.

    Options:
        no_check: Do not ask the tables or a search about the game itself.
        time, nodes: For that check: 800,000 nodes by default.
        svg: Draw the components and their values. In a batch it is off by default.
        threads, hash, tables, table_memory, no_tables, syzygy: As for `solve`.
    """
    return one(Tempo, "tempo", position, {"svg": True, **options})


def tempo_many(
    positions: Positions, *, ply: int | None = None, **options: Unpack[TempoOptions]
) -> Results[Tempo]:
    """`tempo` on all cores, for each position of a file or an iterable."""
    return many(Tempo, "tempo", positions, ply, options)


def find_tempo(games: File, **options: Unpack[TempoOptions]) -> Results[Tempo]:
    """The positions of a file to which `tempo` applies, from anywhere in each game."""
    return start(Tempo, "find_tempo", games=games, **options)
