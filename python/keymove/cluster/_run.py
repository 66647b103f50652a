"""One run: split the inputs, have the missing parts done, and merge all in order."""

import hashlib
import json
import os
import warnings
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from keymove import _native
from keymove.cluster._parts import Parts
from keymove.options import File, Files

if TYPE_CHECKING:
    from keymove.cluster._dask import Workers

FORMATS = {"solve": ("jsonl", "pgn", "epd"), "problem": ("jsonl",)}
MAX_WORKERS = 1024
NO_WORKERS = "the cluster has no workers; waiting for one"


@dataclass
class Summary:
    """What a run came to."""

    #: The parts in the output, and those of them that an earlier run had finished.
    parts: int = 0
    reused: int = 0
    #: Broken records and files.
    faults: int = 0
    #: The counts in words, and then a line for each kind of thing that was left out.
    text: str = ""


@dataclass
class Watcher:
    """Whom a run tells of each fault, and of its progress."""

    fault: Callable[[str], None] = warnings.warn
    progress: Callable[[str], None] = lambda _: None


def run(
    job: str, inputs: Files, output: File, options: dict[str, Any], watcher: Watcher | None = None
) -> Summary:
    # Dask takes a while to load, and may be missing.
    from keymove.cluster._dask import Workers

    def take(*names: str) -> dict[str, Any]:
        return {name: options.pop(name) for name in names if name in options}

    options = {name: _plain(value) for name, value in options.items() if value is not None}
    files = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
    output, force = Path(output), options.pop("force", False)
    scheduler, count = options.pop("scheduler", None), options.pop("workers", None)
    if count is not None and (scheduler is not None or count not in range(1, MAX_WORKERS + 1)):
        raise ValueError(f"workers: expected 1 to {MAX_WORKERS}, and only for a local cluster")
    this_call = _digest([job, [os.fspath(file) for file in files], {**options, "part_size": None}])

    splitting = take("part_size", "shard" if job == "mine" else "ply")
    merging = take("limit" if job == "mine" else "proof")
    merging["format"] = _format(job, options.pop("format", None), output)
    options |= _typesetting(job, merging)
    _native.work(job, None, options)
    splitter = _native.Splitter(job, {**splitting, "inputs": files})

    store, draft = (output.with_name(f"{output.name}.{end}") for end in ("parts", "parts.new"))
    _refuse_clashes(files, [output, store, draft, *filter(None, [merging.get("proof")])])
    refusal = FileExistsError(f"{output} is not this run's own; the option force replaces it")
    is_taken = not force and output.exists() and output.stat().st_size > 0
    if is_taken and not store.exists():
        raise refusal
    with Parts(store) as parts, Workers(job, options, scheduler, count) as workers:
        if is_taken and parts.get(this_call) != _stamp(output):
            raise refusal
        try:
            with draft.open("wb") as document:
                merge = _Merge(_native.Merger(job, merging), document, watcher or Watcher())
                merge.all(splitter, _digest([_native.VERSION, job, options]), parts, workers)
            parts.put(this_call, _stamp(draft))
            draft.replace(output)
        finally:
            draft.unlink(missing_ok=True)
    return merge.summary


class _Merge:
    """Writes each part as soon as all before it are written."""

    def __init__(self, merger: _native.Merger, document: BinaryIO, watcher: Watcher):
        self.merger, self.document, self.watcher = merger, document, watcher
        self.summary = Summary()
        #: The keys of the parts that are cut but not written, and whether each was found finished.
        self.unwritten: deque[tuple[str, bool]] = deque()

    def all(
        self, splitter: _native.Splitter, question: str, parts: Parts, workers: "Workers"
    ) -> None:
        self.document.write(self.merger.opening())
        is_cut = False
        while (self.unwritten or not is_cut) and not self.merger.is_full():
            if not is_cut and not workers.is_full():
                part = next(splitter, None)
                is_cut = part is None
                if part:
                    key = hashlib.sha256(question.encode() + part).hexdigest()
                    self.unwritten.append((key, is_kept := key in parts))
                    if not is_kept:
                        workers.add(key, part)
                else:
                    # The input has ended, or is slow.
                    workers.send()
            must_wait = not workers.is_idle() and (is_cut or workers.is_full())
            for key, result in workers.finished(wait=must_wait):
                parts.put(key, result)
            self.write_ready(parts)
            is_stalled = must_wait and workers.threads == 0
            self.watcher.progress(NO_WORKERS if is_stalled else self.merger.summary()[0])
        self.summary.text = "\n".join(self.merger.summary())
        self.document.write(self.merger.finish())
        self.document.flush()
        os.fsync(self.document.fileno())

    def write_ready(self, parts: Parts) -> None:
        while self.unwritten and (result := parts.get(self.unwritten[0][0])) is not None:
            text, faults = self.merger.add(result)
            self.document.write(text)
            self.summary.parts += 1
            self.summary.reused += self.unwritten.popleft()[1]
            self.summary.faults += len(faults)
            for fault in faults:
                self.watcher.fault(fault)


def _format(job: str, name: str | None, output: Path) -> str:
    name = (name or output.suffix.removeprefix(".")).lower()
    name = "jsonl" if name in ("json", "ndjson") else name
    if job in FORMATS and name not in FORMATS[job]:
        names = " or ".join(FORMATS[job])
        raise ValueError(f"format: expected {names}, here or as the output's extension")
    return name


def _typesetting(job: str, merging: dict[str, Any]) -> dict[str, object]:
    """What the workers need to know of the output."""
    if job == "mine":
        return {"format": merging["format"]}
    return {name: True for name in ("pgn", "epd", "proof") if name in (merging["format"], *merging)}


def _plain(value: object) -> object:
    """Paths as text, which means the same on a worker with another system."""
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=repr).encode()).hexdigest()


def _stamp(file: Path) -> bytes:
    status = file.stat()
    return f"{status.st_size} {status.st_mtime_ns}".encode()


def _refuse_clashes(inputs: list[File], outputs: list[File]) -> None:
    if len({Path(output).resolve() for output in outputs}) < len(outputs):
        raise ValueError("proof: the proofs need a file of their own")
    for output in map(Path, outputs):
        if not output.exists():
            continue
        if not output.is_file() or output.is_symlink():
            raise ValueError(f"output: {output} is not a plain file")
        if any(Path(file).exists() and output.samefile(file) for file in inputs):
            raise ValueError(f"output: {output} is one of the inputs")
