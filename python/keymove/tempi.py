"""The result of `keymove.tempo`: who has the last spare move in a pawn ending."""

from typing import Literal

from keymove._result import Played, Result
from keymove.results import Score

Side = Literal["white", "black"]
Outcome = Literal["white", "black", "first", "second"]
GameResult = Literal["white", "black", "draw", "unknown"]


class Core(Result):
    """The men that are locked in mutual zugzwang, and what giving way costs."""

    squares: list[str]
    stake: Literal["pawn", "game"]
    if_white_gives_way: GameResult
    if_black_gives_way: GameResult


class Component(Result):
    """A group of pawns, and its value as a combinatorial game."""

    squares: list[str]
    value: str
    value_unicode: str
    outcome: Outcome


class BySide(Result):
    """The moves that would win the fight for each side, if it were to move."""

    white: list[str]
    black: list[str]


class Zugzwang(Result):
    """Whether each side, on move, would do better to pass. None if that is not known."""

    white: bool | None
    black: bool | None
    known_by: Literal["tables", "search", "sum", "rules"] | None
    proved: bool


class Finding(Result):
    """How the game ends with one side to move."""

    result: GameResult
    proved: bool
    score: Score | None
    score_after_line: Score | None


class Check(Result):
    """What tables or a search say of the game itself."""

    by: Literal["tables", "search"]
    result: GameResult
    proved: bool
    white_to_move: Finding | None
    black_to_move: Finding | None


class Tempo(Played):
    """The sum of the pawns' games, or the `reason` why the method does not apply."""

    id: str | None
    ply: int | None
    applies: bool
    reason: str | None
    reason_kind: str | None
    core: Core | None
    components: list[Component]
    sum: str | None
    sum_unicode: str | None
    outcome: Outcome | None
    winning_moves: list[str]
    winning_moves_by_side: BySide | None
    fight_won_by: Side | None
    game_won_by: Side | None
    zugzwang: Zugzwang
    check: Check | None
    text: str

    def __str__(self) -> str:
        return self.text
