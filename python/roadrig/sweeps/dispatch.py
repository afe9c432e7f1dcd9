"""Hands cases to the workers, a few at a time, and gives back their results as they arrive."""

import time
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from typing import Any, Protocol

from loky import cpu_count

from roadrig.errors import InputError
from roadrig.progress import Progress
from roadrig.sweeps.case_result import INVALID, CaseResult
from roadrig.sweeps.job import Job
from roadrig.sweeps.pool import CasePool, JobFiles
from roadrig.toolchain.platforms import host_platform

MAX_WORKERS = 1024
MAX_TIMEOUT = 1e6

_CASES_FOR_A_THREAD = 2
"""One case runs while the next waits, so that no thread is ever idle."""
_POLL_SECONDS = 0.5


@dataclass(frozen=True)
class Execution:
    """Where and how the cases run, none of which changes a result."""

    scheduler: str | None
    workers: int | None
    timeout: float | None

    def __post_init__(self) -> None:
        if self.workers is not None and self.scheduler is not None:
            raise InputError("--workers is for this machine. With --scheduler, all its workers take part")
        if self.workers is not None and self.workers not in range(1, MAX_WORKERS + 1):
            raise InputError(f"--workers must be from 1 to {MAX_WORKERS}, not {self.workers}")
        if self.timeout is not None and not 0 < self.timeout <= MAX_TIMEOUT:
            raise InputError(f"--timeout must be above 0 and at most {MAX_TIMEOUT:.0f} s, not {self.timeout}")
        if self.scheduler is not None and not self.scheduler.strip():
            raise InputError("--scheduler is empty. Give an address such as tcp://HOST:8786")


class Workers(Protocol):
    def thread_count(self) -> int: ...

    def submit(self, case: bytes) -> Future[Any]: ...

    def result(self, future: Future[Any]) -> CaseResult | None:
        """None if the case must be sent again."""


class LocalWorkers:
    """This machine needs no Dask scheduler, whose port would let any of its users run code."""

    def __init__(self, files: JobFiles, count: int) -> None:
        self._pool, self._threads, self._count = CasePool(files), ThreadPoolExecutor(count), count

    def thread_count(self) -> int:
        return self._count

    def submit(self, case: bytes) -> Future[CaseResult]:
        return self._threads.submit(self._pool.run, case)

    def result(self, future: Future[CaseResult]) -> CaseResult:
        return future.result()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._pool.close()


def run_cases(
    job: Job, runs: Sequence[int], execution: Execution, progress: Progress
) -> Generator[tuple[int, CaseResult], None, None]:
    """Each of those runs with its result, in any order. Closing the iterator stops the work."""
    if not runs:
        return
    total = len(job.cases.design)
    task = (
        f"Running {total} cases" if len(runs) == total else f"Resuming: {len(runs)} of {total} cases are left"
    )
    waiting, sent = deque(runs), dict[Future[Any], int]()
    with _open_workers(job, len(runs), execution, progress) as workers:
        threads, counted_at = workers.thread_count(), time.monotonic()
        while left := len(waiting) + len(sent):
            if time.monotonic() - counted_at > _POLL_SECONDS:
                threads, counted_at = workers.thread_count(), time.monotonic()
            if not threads:
                progress("Waiting for a worker to join the scheduler", None)
            elif left == len(runs):  # Starting up would spoil the estimate of the time remaining.
                progress("Running the first cases, after compiling any new models", None)
            else:
                progress(task, 1 - left / len(runs))
            while waiting and len(sent) < _CASES_FOR_A_THREAD * max(threads, 1):
                run = waiting.popleft()
                try:
                    case = job.case(run)
                except InputError as error:
                    yield run, CaseResult.missing(INVALID, str(error))
                else:
                    sent[workers.submit(case)] = run
            for future in wait(sent, _POLL_SECONDS, FIRST_COMPLETED).done:
                if result := workers.result(future):
                    yield sent.pop(future), result
                else:
                    waiting.appendleft(sent.pop(future))


def _open_workers(
    job: Job, case_count: int, execution: Execution, progress: Progress
) -> AbstractContextManager[Workers]:
    def files_for(platform: str) -> JobFiles:
        return JobFiles(job.files_for(platform, progress), execution.timeout)

    if execution.scheduler is None:
        count = min(int(execution.workers or cpu_count()), case_count)
        return closing(LocalWorkers(files_for(host_platform()), count))
    progress(f"Connecting to {execution.scheduler}", None)
    from roadrig.sweeps.cluster import cluster_workers

    return cluster_workers(execution.scheduler, files_for)
