"""The types of arguments. Each option is the command line's flag, and None means its default."""

from collections.abc import Iterable
from os import PathLike
from typing import Literal, Protocol, TypeAlias, TypedDict


class Board(Protocol):
    """A `chess.Board` of python-chess."""

    chess960: bool

    def fen(self) -> str:
        """Its position."""


File: TypeAlias = str | PathLike[str]
Files: TypeAlias = File | Iterable[File]
#: A FEN, a line of EPD, a Lichess analysis URL or a board.
Position: TypeAlias = str | Board
#: A file of FEN, EPD, PGN, puzzle CSV or Popeye input, or any iterable of positions.
Positions: TypeAlias = File | Iterable[Position]
Relation: TypeAlias = Literal["attacks", "defends", "attacked_by", "defended_by"]
PuzzleFormat: TypeAlias = Literal["csv", "pgn", "jsonl", "html", "text"]


class Threads(TypedDict, total=False):
    """The most threads to use: by default, all cores."""

    threads: int | None


class Budget(TypedDict, total=False):
    """Seconds and nodes for each position (with neither, 10 s), and megabytes in all (256)."""

    time: float | None
    nodes: int | None
    hash: int | None


class Folder(TypedDict, total=False):
    """The folder for endgame tables, and megabytes for them."""

    tables: File | None
    table_memory: int | None


class Tables(Folder, total=False):
    """Which endgame tables a search may use."""

    no_tables: bool
    syzygy: Files | None


class TableOptions(Folder, Threads, total=False):
    """The options of jobs on whole tables."""


class ProbeOptions(Tables, Threads, total=False):
    """The options of `table.probe`."""


class MateQuestion(Budget, Tables, total=False):
    """Which mate is in question."""

    mate: int | Literal["stated"] | None
    rules: Literal["game", "problem"]


class ExplainOptions(MateQuestion, Threads, total=False):
    """The options of `explain`."""


class SolveQuestion(MateQuestion, total=False):
    """What `solve` is to find out."""

    shortest: bool


class SolveOptions(SolveQuestion, Threads, total=False):
    """The options of `solve`."""

    proof: bool
    pgn: bool
    epd: bool


class ProblemQuestion(Budget, total=False):
    """What `problem` is to find out."""

    mate: int | None
    keys_only: bool


class ProblemOptions(ProblemQuestion, Threads, total=False):
    """The options of `problem`."""


class Criteria(TypedDict, total=False):
    """Which puzzles `mine` is to find."""

    min_mate: int | None
    max_mate: int | None
    nodes: int | None
    time: float | None
    player: str | None
    missed: bool
    min_elo: int | None
    max_elo: int | None
    distinct: bool


class MineOptions(Criteria, Threads, total=False):
    """The options of `mine`."""

    shard: str | None


class AnalyseOptions(Budget, Tables, Threads, total=False):
    """The options of `analyse`."""

    depth: int | None
    multipv: int | None
    search: Literal["full", "alphabeta", "minimax"]
    prune_own_moves: bool
    complexity: bool
    seed: int | None


class MobilityOptions(Threads, total=False):
    """The options of `mobility` and `survey`."""

    swap_off: bool


class Place(TypedDict, total=False):
    """A position in a study: `start`, or else the study's first, and then `moves` in SAN or UCI."""

    start: Position | None
    moves: str | None


class GrowOptions(Place, Budget, Tables, Threads, total=False):
    """The options of `study.grow`."""

    leaf_nodes: int | None
    engine: File | None
    engine_args: list[str] | None
    engine_options: list[tuple[str, str]] | None
    engine_timeout: float | None


class TempoOptions(Budget, Tables, Threads, total=False):
    """The options of `tempo`."""

    no_check: bool
    svg: bool


class SearchOptions(Threads, total=False):
    """The options of `mind.search`."""

    model: Literal["mcp", "mater1", "mater2"]
    criteria: str | None
    threats: bool
    replies: int | None
    defence: Literal["material", "mobility", "captures"] | None
    sector: int | None
    depth: int | None
    nodes: int | None
    seed: int | None
    hash: int | None
    svg: bool


class LookOptions(Threads, total=False):
    """The options of `mind.look`."""

    fixations: int | None
    notice: list[Relation] | None
    start: str | None
    seed: int | None
    svg: bool


class RecallOptions(Threads, total=False):
    """The options of `mind.recall`."""

    net: File | None
    memory: int | None
    fixations: int | None
    random: bool
    seed: int | None
    svg: bool


class MoveOptions(Threads, total=False):
    """The options of `mind.move`."""

    net: File | None
    top: int | None
    all: bool


class LearnOptions(Threads, total=False):
    """The options of `mind.learn`."""

    chunks: int | None
    rules: int | None
    games: int | None
    first_move: int | None
    last_move: int | None
    reach: int | None
    seed: int | None
