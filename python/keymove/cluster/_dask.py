"""All that is asked of Dask: a cluster, and the results of parts as they finish."""

import itertools
import logging
import queue
import signal
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from typing import Any, Self

from keymove import _native

try:
    from dask.system import CPU_COUNT
    from distributed import Client, Future, Nanny, Scheduler, Security, SpecCluster, Worker
except ImportError as missing:
    raise ImportError("a cluster needs Dask: install keymove[cluster]") from missing

#: Parts in hand for each of the workers' threads: enough that none waits for its next.
PARTS_PER_THREAD = 4
#: Attempts after an exception. Dask also runs a part again when its worker dies.
RETRIES = 2
#: How often the cluster is asked for its size, which can change.
CENSUS_SECONDS = 1.0


def work(version: str, job: str, part: bytes, options: Mapping[str, object]) -> bytes:
    """Do one part on a worker."""
    if version != _native.VERSION:
        raise RuntimeError(f"a worker has keymove {_native.VERSION}, and the client {version}")
    return _native.work(job, part, options)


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
        self._running: dict[str, Future[bytes]] = {}
        self._finished: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._order = itertools.count()
        self._counted_at = -CENSUS_SECONDS
        self.threads = 0

    def __contains__(self, key: str) -> bool:
        return key in self._running

    def __len__(self) -> int:
        return len(self._running)

    def is_full(self) -> bool:
        return len(self._running) >= PARTS_PER_THREAD * max(self.threads, 1)

    def submit(self, key: str, part: bytes) -> None:
        arguments = (_native.VERSION, self._job, part, self._options)
        name = f"keymove-{self._job}-{key[:32]}"
        # Earlier parts go first, so that the merge keeps up.
        rank = -next(self._order)
        self._running[key] = self._connect().submit(
            work, *arguments, key=name, priority=rank, retries=RETRIES
        )
        self._running[key].add_done_callback(lambda _: self._finished.put(key))

    def finished(self, *, wait: bool) -> Iterator[tuple[str, bytes]]:
        """The key and result of each part that is done, after a short wait for one."""
        if self._client and time.monotonic() > self._counted_at + CENSUS_SECONDS:
            self.threads = sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
        while True:
            try:
                key = self._finished.get(wait, CENSUS_SECONDS)
            except queue.Empty:
                return
            yield key, self._running.pop(key).result()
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
            for future in self._running.values():
                future.release()
