"""What runs in a pool's child process. It imports little, so that `start` comes before any Ctrl-C."""

import gc
import json
import os
import pickle
import shutil
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from roadrig.errors import InputError, SimulationError
from roadrig.garbage import collect_seldom

if TYPE_CHECKING:
    from roadrig.sweeps.case_result import CaseResult

BODIES_FOLDER, EVALUATOR_FILE = "bodies", "evaluator.pickle"

_LONGEST_REASON = 1000


class Evaluator(Protocol):
    """What a sweep does with each case's data. Every case gets a fresh copy of it."""

    def __call__(self, data: dict[str, Any]) -> "CaseResult": ...

    def warm_up(self) -> None:
        """Import and compile what the cases need."""


def start(folder: Path, log: Path, lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    with log.open("ab") as file:  # FMUs and controllers print.
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    threading.Thread(target=_end_with_parent, args=(lifeline, folder), daemon=True).start()


def warm_up(folder: Path) -> None:
    with suppress(Exception):  # Whatever is wrong, the cases will say so in their rows.
        _evaluator(folder).warm_up()
    gc.freeze()  # so that no case pays for searching the libraries' objects


def run_case(case: bytes, folder: Path) -> "CaseResult":
    from roadrig.sweeps.case_result import CRASHED, FAILED, INVALID, CaseResult

    os.ftruncate(1, 0)
    try:
        return _evaluator(folder)(_anchored(case, folder))
    except InputError as error:
        status, reason = INVALID, str(error)
    except SimulationError as error:
        status, reason = FAILED, str(error)
    except BaseException as error:  # A controller's `sys.exit` must not end the sweep.
        status, reason = CRASHED, f"{type(error).__name__}: {error}"
    # The same fault must read the same on every worker.
    for file in folder.glob("*-*"):
        reason = reason.replace(str(file.resolve()), file.name.partition("-")[2])
    reason = reason.removeprefix("Scenario: ").removeprefix("Vehicle: ")
    return CaseResult.missing(status, reason[:_LONGEST_REASON])


def _evaluator(folder: Path) -> Evaluator:
    return pickle.loads((folder / EVALUATOR_FILE).read_bytes())


def _anchored(case: bytes, folder: Path) -> dict[str, Any]:
    from roadrig.description.paths import anchor_paths

    data = json.loads(case)
    anchor_paths(data, folder)
    return data


def _end_with_parent(lifeline: Connection, folder: Path) -> None:
    """The pipe closes when the parent ends, however it does. loky would leave this process running."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)
