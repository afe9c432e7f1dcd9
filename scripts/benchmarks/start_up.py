"""What the command costs once it is set up, against importing its dependencies."""

import subprocess
import sys
import tempfile

from scripts.benchmarks.command import ROADRIG, least_costs

ROUNDS = 7
HEAVY = {"dask", "distributed", "fmpy", "llvmlite", "numba", "numpy", "pandas", "plotly", "scipy"}
DEPENDENCIES = "filelock, fmpy, jinja2, numpy, pydantic, rich.console, typer"
"""Only those that a run imports."""


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        commands = [
            (*ROADRIG, "--help"),
            (*ROADRIG, "run", "lane-change", "--output", folder),
            (sys.executable, "-c", f"import {DEPENDENCIES}"),
        ]
        helping, running, importing = (cost.seconds for cost in least_costs(commands, ROUNDS))
    return {
        "--help, s": helping,
        "heavy libraries that --help imports": len(imported_by_help() & HEAVY),
        "run lane-change, s": running,
        "importing its dependencies, s": importing,
        "run lane-change over importing its dependencies": running / importing,
    }


def imported_by_help() -> set[str]:
    command = [sys.executable, "-X", "importtime", "-m", "roadrig", "--help"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.rpartition("|")[2].strip() for line in lines}
