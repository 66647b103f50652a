"""Herbert Simon's models of how people search, see and remember chess.

`net` is a file that `learn` wrote; by default it is the built-in net, from games of masters. A
batch leaves out the model's own picture, and draws a plain diagram, unless it is given `svg=True`.
"""

from typing import Literal, Unpack

from keymove._calls import Results, call, many, one
from keymove._result import Drawn, Result
from keymove.options import (
    File,
    Files,
    LearnOptions,
    LookOptions,
    MoveOptions,
    Position,
    Positions,
    RecallOptions,
    Relation,
    SearchOptions,
)

Experiment = Literal[
    "found", "growth", "orders", "gaze", "recall", "chunks", "zipf", "moves", "ordering"
]


class Parameters(Result):
    """The settings that a search model ran with."""

    criteria: str | None
    threats: bool
    sector: int
    replies: int
    defence: str
    depth: int
    nodes: int
    seed: int


class Node(Result):
    """A move that the model considered. `parent` is an index into the tree."""

    parent: int | None
    move: str | None
    san: str
    kind: Literal["check", "threat", "reply", "pass"]
    replies: int | None
    value: str | None
    verifies: bool


class Search(Drawn):
    """What a model considered and found, and whether the prover confirms it."""

    fen: str
    id: str | None
    model: str
    found: bool
    confirmed: bool | None
    end: Literal["found", "exhausted", "limit"]
    key: str | None
    possible: list[str | None]
    depth: int | None
    exploration: int
    verification: int | None
    e_per_v: float | None
    v_per_d: float | None
    e_per_d: float | None
    memory: int
    parameters: Parameters
    tree: list[Node]


class Bearing(Result):
    """One man's attack on or defence of another."""

    from_: str
    to: str
    kind: Relation
    noticed: bool


class Look(Drawn):
    """PERCEIVER's scan path, with the relation that led to each fixation."""

    fen: str
    id: str | None
    seed: int
    fixations: list[str]
    along: list[Relation | None]
    relations: list[Bearing]


class Recall(Drawn):
    """The board that MAPP was shown and the one it put back, with its chunks in that order."""

    fen: str
    shown: str
    recalled: str
    men: int
    correct: int
    wrong: int
    share: float
    missed_squares: list[str]
    wrong_squares: list[str]
    chunks: list[list[str]]
    chunk_numbers: list[int | None]


class Proposed(Result):
    """A move, the rule that fired for it, and the chance that a player would choose it."""

    move: str
    san: str
    rule: int
    share: float
    production: str


class Proposals(Drawn):
    """The production player's moves, best first."""

    fen: str
    moves: list[Proposed]
    legal: int

    def _arrows(self) -> list[str]:
        return [first.move for first in self.moves[:1]]


class Learned(Result):
    """What went into a new net."""

    games: int
    bad: int
    chunks: int
    rules: int
    complete: bool
    seconds: float


class Findings(Drawn):
    """An experiment's plot, table and summary. Each has its own figures, in `to_dict()`."""

    @property
    def csv(self) -> str:
        """The table."""
        return self._document("csv") or ""


def search(position: Position, **options: Unpack[SearchOptions]) -> Search:
    """Look for a mate as the program of 1962 ("mcp"), MATER I or MATER II (the default) would.

    A model tries only forcing moves. A mate that it does not find may still be there.
    """
    return one(Search, "mind.search", position, {"svg": True, **options})


def search_many(
    positions: Positions, *, ply: int | None = None, **options: Unpack[SearchOptions]
) -> Results[Search]:
    """`search` on all cores, for each position of a file or an iterable."""
    return many(Search, "mind.search", positions, ply, options)


def look(position: Position, **options: Unpack[LookOptions]) -> Look:
    """Move PERCEIVER's eye along the lines of attack and defence, from the square `start`."""
    return one(Look, "mind.look", position, {"svg": True, **options})


def look_many(
    positions: Positions, *, ply: int | None = None, **options: Unpack[LookOptions]
) -> Results[Look]:
    """`look` on all cores, for each position of a file or an iterable."""
    return many(Look, "mind.look", positions, ply, options)


def recall(position: Position, **options: Unpack[RecallOptions]) -> Recall:
    """Show MAPP a position, or with `random` its men on random squares, and mark its recall."""
    return one(Recall, "mind.recall", position, {"svg": True, **options})


def recall_many(
    positions: Positions, *, ply: int | None = None, **options: Unpack[RecallOptions]
) -> Results[Recall]:
    """`recall` on all cores, for each position of a file or an iterable."""
    return many(Recall, "mind.recall", positions, ply, options)


def move(position: Position, **options: Unpack[MoveOptions]) -> Proposals:
    """Give the `top` moves, or `all`, by learned rules alone and with no search."""
    return one(Proposals, "mind.move", position, options)


def move_many(
    positions: Positions, *, ply: int | None = None, **options: Unpack[MoveOptions]
) -> Results[Proposals]:
    """`move` on all cores, for each position of a file or an iterable."""
    return many(Proposals, "mind.move", positions, ply, options)


def learn(inputs: Files, output: File, **options: Unpack[LearnOptions]) -> Learned:
    """Grow a net of chunks and rules from files of PGN. It replaces nothing but an earlier net."""
    return call(Learned, "mind.learn", inputs=inputs, output=output, **options)[0]


def experiment(name: Experiment, input: File, **options: object) -> Findings:
    """Run an experiment on a file, with the options of `keymove mind experiment NAME`.

    To test a net of your own, `learn` it first and give it as `net`.
    """
    return call(Findings, "mind.experiment", name=name, input=input, **options)[0]
