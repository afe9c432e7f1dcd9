"""Dask's own scheduler and worker programs, on loopback."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


def case_processes(parent):
    """Its descendants that run cases, which leaves out Python's resource trackers."""
    found = []
    for child in psutil.Process(parent).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "--process-name" in child.cmdline():
                found.append(child)
    return found


def is_running(process_id):
    try:
        return psutil.Process(process_id).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@contextmanager
def started(arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, preexec_fn=_heed_ctrl_c, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def _heed_ctrl_c():
    """Tests that run in the background inherit an order to ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Cluster(ExitStack):
    """Should the tests be killed, the scheduler ends when idle and takes its workers with it."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.file = folder / "scheduler.json"

    def __enter__(self):
        self.scheduler = self._dask(
            "scheduler", "--port", 0, "--scheduler-file", self.file, "--idle-timeout", 300
        )
        return self

    @property
    def address(self):
        wait_until(lambda: self.file.exists() and self.file.read_text().rstrip().endswith("}"))
        return json.loads(self.file.read_text())["address"]

    def add_worker(self, nanny="--no-nanny"):
        """It works in another folder, and has no body FMUs of its own."""
        return self._dask("worker", self.address, nanny, "--nthreads", 1, "--death-timeout", 60)

    def _dask(self, *arguments):
        environment = os.environ | {
            "ROADRIG_FMUS": str(self.folder / "none"),
            "DASK_TEMPORARY_DIRECTORY": str(self.folder),
        }
        command = ["-m", "dask", *arguments, *LOOPBACK]
        return self.enter_context(
            started(command, cwd=self.folder, env=environment, stderr=subprocess.DEVNULL)
        )
