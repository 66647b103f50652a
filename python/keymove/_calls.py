"""The ways to call a job: on one position, on many, or on none."""

import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Generic, Self, TypeVar

from keymove import _native
from keymove._result import Result
from keymove.options import Position, Positions

R = TypeVar("R", bound=Result)

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.after_fork)


class BadRecord(ValueError):
    """One record of a batch has no result. The message gives its place and the cause."""

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints in the record's place."""
        return {"error": str(self)}


class Results(Generic[R]):
    """An iterator of results in input order, which threads work out a little ahead.

    A bad record raises `BadRecord`, after which iteration can go on. The work stops when the
    iterator is closed or dropped, or when Ctrl-C interrupts it, and pauses while it is not read.
    """

    def __init__(
        self, kind: type[R], stream: _native.Stream, positions: Iterator[Position] | None = None
    ):
        self._kind = kind
        self._stream: _native.Stream | None = stream
        self._positions = positions
        self._ready: deque[Any] = deque()
        self._refilling = threading.RLock()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> R:
        while True:
            try:
                item = self._ready.popleft()
                break
            except IndexError:
                pass
            self._refill()
        if type(item) is str:
            raise BadRecord(item)
        return self._kind(*item)

    def with_errors(self) -> Iterator[R | BadRecord]:
        """The results, with a `BadRecord` in the place of each bad record."""
        while True:
            try:
                yield next(self)
            except BadRecord as bad:
                yield bad.with_traceback(None)
            except StopIteration:
                return

    def dicts(self) -> Iterator[dict[str, Any]]:
        """The objects of `--json`, errors included, as `pandas.DataFrame` takes them."""
        return (result.to_dict() for result in self.with_errors())

    def close(self) -> None:
        """Stop the work, and end the iteration."""
        stream, self._stream = self._stream, None
        self._ready.clear()
        if stream is not None:
            stream.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _refill(self) -> None:
        with self._refilling:
            if self._ready:
                return
            try:
                items = self._stream.take(self._positions) if self._stream else []
            except BaseException:
                self.close()
                raise
            if not items:
                self.close()
                raise StopIteration
            self._ready.extend(items)


def one(kind: type[R], job: str, position: Position, options: Mapping[str, object]) -> R:
    return kind(*_native.answer(job, position, options))


def many(
    kind: type[R], job: str, positions: Positions, ply: int | None, options: Mapping[str, object]
) -> Results[R]:
    options = {**options, "ply": ply}
    if isinstance(positions, str | os.PathLike):
        return Results(kind, _native.answers(job, positions, options))
    if not isinstance(positions, Iterable):
        raise TypeError(f"expected a file or an iterable of positions, not {type(positions)}")
    return Results(kind, _native.answers(job, None, options), iter(positions))


def call(kind: type[R], job: str, /, **options: object) -> list[R]:
    return [kind(*reply) for reply in _native.call(job, options)]


def document(job: str, /, **options: object) -> str:
    [(_, text, _)] = _native.call(job, options)
    return text


def start(kind: type[R], job: str, /, **options: object) -> Results[R]:
    return Results(kind, _native.start(job, options))
