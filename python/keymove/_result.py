"""What all results share."""

import json
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from keymove import _native

_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)
_parse = json.JSONDecoder().raw_decode


class _Field:
    """An attribute that is read from the JSON on first use, as a batch's user may want few."""

    def __init__(self, name: str):
        self._name, self._key = name, name.removesuffix("_")
        self._convert: Callable[[Any], object] | None = None

    def __get__(self, result: "Result | None", kind: type) -> object:
        if result is None:
            return self
        if result._fields is None:
            result._fields = _parse(result._json)[0]
        value = result._fields.get(self._key)
        if type(value) in (list, dict):
            self._convert = self._convert or _converter(_hints(kind)[self._name])
            value = self._convert(value)
        setattr(result, self._name, value)
        return value


class Result:
    """An object of the command line's JSON, with its fields as attributes.

    A field that the JSON leaves out is None, and one whose name is a Python keyword ends in `_`.
    Moves are in UCI notation.
    """

    def __init__(self, fields: str, text: str = "", documents: Sequence[tuple[str, str]] = ()):
        self._json = fields
        self._text = text
        self._documents = documents
        self._fields: Any = None

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data, such as a row for pandas."""
        fields: dict[str, Any] = _parse(self._json)[0]
        return fields

    def to_json(self) -> str:
        """The fields as `--json` prints them."""
        return self._json

    def __init_subclass__(cls) -> None:
        for name in cls.__annotations__:
            setattr(cls, name, _Field(name))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._json == other._json

    def __hash__(self) -> int:
        return hash(self._json)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._json, self._text, self._documents)

    def __repr__(self) -> str:
        fields = (f"{name}={_brief(getattr(self, name))}" for name in _hints(type(self)))
        return f"{type(self).__name__}({', '.join(fields)})"

    def __str__(self) -> str:
        fields = (f"{name}: {value}" for name, value in self.to_dict().items())
        return self._text.rstrip() or "\n".join(fields)

    def _repr_html_(self) -> str:
        from html import escape

        return f'<pre style="white-space:pre-wrap;flex:1 1 20em">{escape(str(self))}</pre>'

    def _document(self, name: str) -> str | None:
        return dict(self._documents).get(name)


class Drawn(Result):
    """A result with a picture."""

    def svg(self) -> str:
        """The picture, which for a position is its diagram."""
        return self._document("svg") or _native.diagram(self.to_dict()["fen"], self._arrows())

    def _arrows(self) -> list[str]:
        return []

    def _repr_html_(self) -> str:
        row = "display:flex;flex-wrap:wrap;gap:1.5em;align-items:flex-start"
        return f'<div style="{row}">{self.svg()}{super()._repr_html_()}</div>'


class Played(Drawn):
    """A position with a line of play."""

    fen: str
    line: list[str]

    @cached_property
    def san(self) -> str:
        """The line in numbered SAN."""
        return _native.notation(self.fen, self.line)

    def _arrows(self) -> list[str]:
        return self.line[:1]

    def __str__(self) -> str:
        return f"{super().__str__()}\n{self.san}".rstrip()


def _brief(value: object) -> str:
    """Nested results can run to megabytes."""
    if isinstance(value, list) and value and isinstance(value[0], Result):
        return f"[{len(value)} x {type(value[0]).__name__}]"
    return repr(value)


def _converter(hint: Any) -> Callable[[Any], object]:
    """What turns parsed JSON into a value of this type."""
    origin, inner = get_origin(hint), [it for it in get_args(hint) if it is not NoneType]
    if origin in (Union, UnionType):
        convert = _converter(inner[0])
        return lambda value: None if value is None else convert(value)
    if origin is list:
        convert = _converter(inner[0])
        return lambda values: [convert(value) for value in values]
    if origin is dict:
        key, convert = inner[0], _converter(inner[1])
        return lambda values: {key(name): convert(value) for name, value in values.items()}
    if isinstance(hint, type) and issubclass(hint, Result):
        return lambda fields: hint(json.dumps(fields, ensure_ascii=False, separators=(",", ":")))
    return lambda value: value
