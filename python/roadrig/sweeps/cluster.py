"""The workers of a Dask cluster, which share no disk with us and may come and go."""

import logging
import pkgutil
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from typing import Any

from distributed import Client, KilledWorker
from distributed.client import ClosedClientError
from distributed.utils import silence_logging_cmgr

from roadrig.errors import InputError, RoadrigError, SimulationError
from roadrig.sweeps import worker
from roadrig.sweeps.case_result import CRASHED, CaseResult
from roadrig.sweeps.pool import JobFiles
from roadrig.toolchain.platforms import host_platform
from roadrig.version import __version__

CONNECT_SECONDS = 10

_LOST = (OSError, CancelledError, ClosedClientError)


class ClusterWorkers:
    def __init__(self, client: Client, files_for: Callable[[str], JobFiles]) -> None:
        """`files_for` gives the job's files for a platform."""
        self._client, self._files_for = client, files_for
        self._executor = client.get_executor(pure=False)
        self._job_id = uuid.uuid4().hex
        self._equipped_at: dict[str, float] = {}

    def thread_count(self) -> int:
        threads = self._client.nthreads()
        self._equip(threads.keys() - self._equipped_at.keys())
        return sum(threads.values())

    def submit(self, case: bytes) -> Future[Any]:
        return self._executor.submit(worker.run_case, case, self._job_id)

    def result(self, future: Future[Any]) -> CaseResult | None:
        try:
            answer = future.result()
        except KilledWorker:
            return CaseResult.missing(CRASHED, "every Dask worker that it was given to died")
        except (RoadrigError, CancelledError, ClosedClientError):
            raise
        except Exception as error:
            raise SimulationError(
                f"the cluster cannot run a case: {type(error).__name__}: {error}\n"
                f"The scheduler and every worker need roadrig {__version__}."
            ) from None
        if isinstance(answer, CaseResult):
            return answer
        # Cases that were sent before the files arrived ask for them too.
        if time.monotonic() - self._equipped_at.get(answer, -worker.IDLE_SECONDS) > worker.IDLE_SECONDS / 10:
            self._equip([answer])
        return None

    def close(self) -> None:
        with suppress(Exception):  # Workers that are out of reach clear up by themselves.
            if self._client.status == "running":
                self._executor.shutdown(wait=False)
                self._client.run(worker.release, self._job_id, on_error="ignore")

    def _equip(self, addresses: Iterable[str]) -> None:
        """Check those workers' versions, and send them the job's files."""
        versions = self._ask(list(addresses), pkgutil.resolve_name, "roadrig.version:__version__")
        for address, version in versions.items():
            if version != __version__:
                has = f"roadrig {version}" if isinstance(version, str) else f"no roadrig ({version})"
                raise InputError(f"the worker {address} has {has}. Every worker needs roadrig {__version__}.")
        platforms = _unless_refused(self._ask(list(versions), host_platform))
        for platform in set(platforms.values()):
            alike = [address for address in platforms if platforms[address] == platform]
            received = self._ask(alike, worker.receive, self._job_id, self._files_for(platform))
            self._equipped_at |= dict.fromkeys(_unless_refused(received), time.monotonic())

    def _ask(self, addresses: list[str], function: Callable[..., Any], *arguments: Any) -> dict[str, Any]:
        """What the function returns or raises on each of those workers that is still alive."""
        if not addresses:
            return {}
        answers = self._client.run(function, *arguments, workers=addresses, on_error="return")
        # Dask's connection errors have no number, unlike those of a worker's disk.
        return {
            address: answer
            for address, answer in answers.items()
            if not (isinstance(answer, OSError) and answer.errno is None)
        }


@contextmanager
def cluster_workers(address: str, files_for: Callable[[str], JobFiles]) -> Iterator[ClusterWorkers]:
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(
            f"--scheduler {address}: cannot connect to a Dask scheduler there: {error}"
        ) from None
    with silence_logging_cmgr(logging.CRITICAL), client:  # Dask would log a traceback for a lost connection.
        workers = ClusterWorkers(client, files_for)
        try:
            yield workers
        except _LOST as error:
            cause = getattr(error, "reason", error)
            raise SimulationError(f"the connection to the cluster was lost. {cause}".strip()) from None
        finally:
            workers.close()


def _unless_refused(answers: dict[str, Any]) -> dict[str, Any]:
    for address, answer in answers.items():
        if isinstance(answer, Exception):
            raise SimulationError(f"the worker {address} cannot take the job: {answer}")
    return answers
