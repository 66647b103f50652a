"""All that is asked of Dask: a cluster, and the results of parts as they finish."""

import itertools
import logging
import queue
import signal
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from typing import Any, Self

from keymove import _native

try:
    import dask.config
    from dask.system import CPU_COUNT
    from distributed import Client, Future, Nanny, Scheduler, Security, SpecCluster, Worker
except ImportError as missing:
    raise ImportError("a cluster needs Dask: install keymove[cluster]") from missing

#: Tasks in hand for each of the workers' threads: enough that none waits for its next.
TASKS_PER_THREAD = 4
#: A task costs Dask some milliseconds, so quick parts share one that should take about this long.
TASK_SECONDS = 0.25
MAX_PARTS_PER_TASK = 64
MAX_TASK_BYTES = 4 << 20
#: Attempts after an exception. Dask also runs a part again when its worker dies.
RETRIES = 2
#: How often the cluster is asked for its size, which can change.
CENSUS_SECONDS = 1.0
#: With no dashboard, Dask's watch on itself would only take CPU time from the search.
UNWATCHED = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.tick.cycle": "10s",
    "distributed.admin.system-monitor.interval": "10s",
    "distributed.admin.system-monitor.gil.enabled": False,
}


def work(
    version: str, job: str, parts: list[bytes], options: Mapping[str, object]
) -> tuple[list[bytes], float]:
    """Do one task on a worker, and give each part's result and the seconds for all."""
    if version != _native.VERSION:
        raise RuntimeError(f"a worker has keymove {_native.VERSION}, and the client {version}")
    started = time.monotonic()
    return [_native.work(job, part, options) for part in parts], time.monotonic() - started


def _serve_no_pages(*_: object, **__: object) -> None:
    """Dask opens a port for web pages in every process, even with the dashboard off."""


class _Scheduler(Scheduler):
    start_http_server = _serve_no_pages


class _Worker(Worker):
    start_http_server = _serve_no_pages

    def __init__(self, *args: Any, **options: Any):
        # A terminal sends Ctrl-C to the workers too, but it is for the client to end them.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        super().__init__(*args, **options)

    async def close(self, *args: Any, **options: Any) -> Any:
        # No one wants the part in hand any more, and it may take long.
        return await super().close(*args, **{**options, "executor_wait": False})


def _local_cluster(workers: int) -> Any:
    # Whoever can reach a scheduler can run code on it, so it admits only holders of a fresh key.
    security = Security.temporary()
    private = {"host": "127.0.0.1", "protocol": "tls://", "security": security}
    scheduler = {**private, "port": 0, "dashboard": False}
    # Memory is bounded by the job's own options.
    worker = {**private, "worker_class": _Worker, "nthreads": 1, "memory_limit": 0}
    nanny = {"cls": Nanny, "options": {**worker, "silence_logs": logging.CRITICAL}}
    with dask.config.set(UNWATCHED):
        return SpecCluster(
            scheduler={"cls": _Scheduler, "options": scheduler},
            workers=dict.fromkeys(range(workers), nanny),
            security=security,
            silence_logs=logging.CRITICAL,
        )


class Workers:
    """The parts that are on a cluster, which is started or joined for the first of them."""

    def __init__(
        self, job: str, options: Mapping[str, object], scheduler: object, count: int | None
    ):
        self._job, self._options = job, options
        self._scheduler, self._count = scheduler, count or CPU_COUNT
        self._opened = ExitStack()
        self._client: Any = None
        self._unsent: dict[str, bytes] = {}
        self._unfinished: set[str] = set()
        #: The task for the keys of its parts.
        self._tasks: dict[tuple[str, ...], Future[tuple[list[bytes], float]]] = {}
        self._finished: queue.SimpleQueue[tuple[str, ...]] = queue.SimpleQueue()
        self._part_seconds = TASK_SECONDS
        self._order = itertools.count()
        self._counted_at = -CENSUS_SECONDS
        self.threads = 0

    def is_idle(self) -> bool:
        return not self._tasks

    def is_full(self) -> bool:
        return len(self._tasks) >= TASKS_PER_THREAD * max(self.threads, 1)

    def add(self, key: str, part: bytes) -> None:
        if key in self._unfinished:
            return
        self._unfinished.add(key)
        self._unsent[key] = part
        count, size = len(self._unsent), sum(map(len, self._unsent.values()))
        is_long = count * self._part_seconds >= TASK_SECONDS
        if is_long or count >= MAX_PARTS_PER_TASK or size >= MAX_TASK_BYTES:
            self.send()

    def send(self) -> None:
        """Submit the parts that were added, without waiting for more."""
        keys, parts, self._unsent = tuple(self._unsent), list(self._unsent.values()), {}
        if not keys:
            return
        arguments = (_native.VERSION, self._job, parts, self._options)
        name = f"keymove-{self._job}-{uuid.uuid4().hex}"
        # Earlier parts go first, so that the merge keeps up.
        rank = -next(self._order)
        task = self._connect().submit(work, *arguments, key=name, priority=rank, retries=RETRIES)
        self._tasks[keys] = task
        task.add_done_callback(lambda _: self._finished.put(keys))

    def finished(self, *, wait: bool) -> Iterator[tuple[str, bytes]]:
        """The key and result of each part that is done, after a short wait for one."""
        if self._client and time.monotonic() > self._counted_at + CENSUS_SECONDS:
            self.threads = sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
        while True:
            try:
                keys = self._finished.get(wait, CENSUS_SECONDS)
            except queue.Empty:
                return
            results, seconds = self._tasks.pop(keys).result()
            # The estimate rises at once and falls by halves.
            self._part_seconds = max(seconds / len(keys), self._part_seconds / 2)
            self._unfinished.difference_update(keys)
            yield from zip(keys, results, strict=True)
            wait = False

    def _connect(self) -> Any:
        if self._client is None and isinstance(self._scheduler, Client):
            self._client = self._scheduler
        elif self._client is None:
            place = self._scheduler or self._opened.enter_context(_local_cluster(self._count))
            client = Client(place, set_as_default=False)
            self._client = self._opened.enter_context(client)
        return self._client

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._opened:
            for task in self._tasks.values():
                task.release()
