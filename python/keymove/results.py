"""The results of jobs on positions and games. Each job's page of the manual explains the fields."""

from __future__ import annotations

from typing import Literal

from keymove._result import Drawn, Played, Result

Rules = Literal["game", "problem"]


class Solution(Played):
    """What `solve` proved. The line is against the longest defence, and ends in checkmate."""

    id: str | None
    rules: Rules
    result: Literal["mate", "mated", "no_mate", "unknown"]
    mate: int | None
    shortest: bool
    no_mate_within: int
    no_mate_ever: bool
    key: str | None
    nodes: int
    seconds: float
    found_seconds: float | None

    @property
    def proof(self) -> str | None:
        """One line of a proof file, if it was asked for and there is a mate."""
        return self._document("proof")

    @property
    def pgn(self) -> str | None:
        """A game with the main variations, if it was asked for."""
        return self._document("pgn")

    @property
    def epd(self) -> str | None:
        """One line of EPD, if it was asked for."""
        return self._document("epd")


class Resistance(Result):
    """A defence to the key, and the mate that follows it."""

    move: str
    line: list[str]


class Temptation(Result):
    """A natural first move that fails, and the answer to it."""

    move: str
    refutation: str | None


class Explanation(Solution):
    """A solution with its reasons. The themes and the rating are as Lichess gives them."""

    text: str
    themes: list[str]
    rating: int | None
    hint: str | None
    keys: list[str]
    threat: list[str] | None
    defences: list[Resistance]
    try_: Temptation | None

    def __str__(self) -> str:
        return self.text


class Verification(Drawn):
    """The verdict on one proof. If it fails, `line` leads to `failed_at`."""

    fen: str
    rules: Rules
    result: Literal["mate", "mated"]
    mate: int
    valid: bool
    longest: int | None
    positions: int | None
    error: str | None
    failed_at: str | None
    line: list[str] | None


class Attack(Result):
    """A move that forces mate in `mate`, with the play after it or else one line."""

    move: str
    mate: int
    threats: list[Attack] | None
    zugzwang: bool | None
    variations: list[Defence] | None
    line: list[str] | None


class Defence(Result):
    """A defence, and every answer that mates in time."""

    move: str
    answers: list[Attack]


class Try(Result):
    """A first move that only one defence refutes."""

    move: str
    refutation: str
    threats: list[Attack]
    zugzwang: bool
    variations: list[Defence]


class Dual(Result):
    """A line after which several moves mate in time."""

    line: list[str]
    moves: list[str]
    promotion: bool


class Problem(Drawn):
    """A tested composition. What was not asked for or not established is None."""

    fen: str
    id: str | None
    mate: int
    keys: list[str]
    sound: bool | None
    short: bool | None
    undecided: list[str]
    complete: bool
    verdict: str
    threats: list[str] | None
    zugzwang: bool | None
    tries: list[Try] | None
    set_play: list[Defence] | None
    duals: list[Dual] | None
    depth: int | None
    solution: list[Attack] | None
    nodes: int
    seconds: float

    def _arrows(self) -> list[str]:
        return self.keys


class Puzzle(Played):
    """A forced mate from a game, with the solver to move."""

    id: str
    mate: int
    mates: list[str]
    themes: list[str]
    rating: int | None
    played: bool | None
    game_line: list[str]
    again: bool
    ply: int
    file: str | None
    game: int
    white: str | None
    black: str | None
    white_elo: int | None
    black_elo: int | None
    event: str | None
    site: str | None
    date: str | None
    opening: str | None
    url: str | None

    def __str__(self) -> str:
        return self._text


class Tally(Result):
    """The counts of a run of `mine_to_file`, with those of any run that it resumed."""

    games: int
    searched: int
    faults: int
    puzzles: int
    missed: int
    unsettled: int
    without_lead_in: int


class Score(Result):
    """For the side to move: centipawns, or moves to mate, not positive if it is mated."""

    cp: int | None
    mate: int | None


class Choice(Result):
    """A move with its score and line."""

    best: str | None
    score: Score
    line: list[str]


class Iteration(Choice):
    """The best move after one depth."""

    depth: int
    nodes: int


class TreeLevel(Result):
    """The estimated number of lines of one length, and the exact one where it is quick."""

    plies: int
    log10_lines: float
    relative_error: float
    perft: int | None


class TreeSize(Result):
    """The size of the game tree, by random descents."""

    descents: int
    branching_factor: float
    game_length: float
    levels: list[TreeLevel]


class Analysis(Played, Iteration):
    """The engine's best move and score."""

    seconds: float
    lines: list[Choice]
    iterations: list[Iteration]
    complexity: TreeSize | None


class Perft(Drawn):
    """The number of legal move sequences, in all and by first move."""

    fen: str
    depth: int
    nodes: int
    moves: dict[str, int]
    seconds: float

    def __str__(self) -> str:
        return f"Nodes at depth {self.depth}: {self.nodes:,}"


class Measures(Result):
    """One side's mobility by nine measures, and its moves by kind of man."""

    legal: int
    pseudo_legal: int
    distinct_squares: int
    total_squares: int
    by_piece: int
    weighted: int
    undenied: int
    connectivity: int
    pawn_based: int
    moves: dict[str, int]


class Mobility(Drawn):
    """Each side's mobility, as if it had the move."""

    fen: str
    swap_off: bool
    white: Measures
    black: Measures

    def __str__(self) -> str:
        white, black = self.white.to_dict(), self.black.to_dict()
        rows = [f"{name:16}{white[name]:7}{black[name]:7}" for name in white if name != "moves"]
        return "\n".join([f"{'':16}  White  Black", *rows])


class Estimate(Result):
    """A figure with its 95% confidence interval."""

    value: float
    low: float
    high: float


class Relation(Result):
    """How White's lead in a measure goes with White's score."""

    correlation: Estimate
    slope: Estimate


class PhaseSurvey(Result):
    """What the positions of one phase show. A measure is None with too few games."""

    phase: Literal["opening", "middlegame", "endgame", "all"]
    games: int
    positions: int
    measures: dict[str, Relation | None]


class Survey(Drawn):
    """Each measure of mobility against the results of games."""

    games: int
    unfinished: int
    bad: int
    complete: bool
    swap_off: bool
    phases: list[PhaseSurvey]

    def __str__(self) -> str:
        return f"{self.games:,} games"
