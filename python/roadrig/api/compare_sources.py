"""What `compare` is given, as designs: saved results, results in memory, or inputs to work through."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import BaseModel, ValidationError

from roadrig.api.assess import AssessResult, assess
from roadrig.api.formats import SUMMARY_FORMAT
from roadrig.api.modes import ModesResult, modes
from roadrig.api.output import RESULTS_CSV, SUMMARY_JSON
from roadrig.api.result import Result
from roadrig.api.run import RunResult, run
from roadrig.api.saved_run import is_summary, read_summary
from roadrig.cache import file_digest
from roadrig.description.catalogue import is_builtin
from roadrig.description.documents import Source, child
from roadrig.description.loading import Overrides
from roadrig.description.origin import Assumption, Described
from roadrig.errors import InputError
from roadrig.progress import Progress
from roadrig.report.compare.designs import Command, Design
from roadrig.report.compare.plots import PLOTTED_COLUMNS
from roadrig.report.units import quantity
from roadrig.simulation.results import RunFailed
from roadrig.version import __version__

_TABLE_COLUMNS: dict[Command, dict[str, type]] = {
    "run": {"time": float},
    "modes": {"speed": float, "mode": str, "frequency": float, "damping_ratio": float},
    "assess": {"measure": str, "scheme": str, "level": float, "status": str},
}


class _Summary(BaseModel):
    """The keys of a summary.json that a comparison reads."""

    command: Command
    version: str = ""
    verdict: str = ""
    reasons: list[str] = []
    measures: dict[str, float | None]
    input: dict[str, Any]
    assumed: list[Assumption] = []
    files: dict[str, dict[str, str]] = {}
    controllers: list[str] = []
    speeds: dict[str, float] = {}


def saved_summary(source: object) -> Path | None:
    """The summary.json that the source names, itself or by its folder, if it names one."""
    if not isinstance(source, str | os.PathLike):
        return None
    path = Path(source).expanduser()
    if is_summary(path):
        return path
    if (path / SUMMARY_JSON).is_file():
        return path / SUMMARY_JSON
    if path.is_dir() and not any(is_builtin(str(source), kind) for kind in ("scenario", "vehicle")):
        raise InputError(f"{source}: this folder has no {SUMMARY_JSON}, so it holds no results to compare")
    return None


def read_design(name: str, path: Path) -> Design:
    data = read_summary(path)
    if child(data, "format") != SUMMARY_FORMAT:
        raise InputError(f"{path}: is not a summary.json that roadrig wrote")
    if (command := child(data, "command")) not in tuple(_TABLE_COLUMNS):
        raise InputError(
            f"{path}: is from `roadrig {command}`. Only runs, modes and scorecards can be compared"
        )
    try:
        summary = _Summary.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg'].lower()}") from None
    return Design(
        name,
        summary.command,
        summary.verdict,
        summary.reasons,
        summary.measures,
        summary.input,
        summary.assumed,
        {file: known["sha256"] for file, known in summary.files.items() if "sha256" in known},
        _settings(summary.version, summary.controllers, summary.speeds),
        _read_table(path.with_name(RESULTS_CSV), summary.command)
        if path.name == SUMMARY_JSON
        else pd.DataFrame(),
    )


def design_of(name: str, result: Result) -> Design:
    command: Command
    described: Described
    match result:
        case RunResult():
            command, described, settings = (
                "run",
                result.run.scenario,
                _settings(__version__, result.controllers, {}),
            )
        case ModesResult():
            study = result.study
            command, described, settings = (
                "modes",
                study.vehicle,
                _settings(__version__, study.controllers, vars(study.range)),
            )
        case AssessResult():
            command, described, settings = (
                "assess",
                result.vehicle,
                _settings(__version__, result.controllers, {}),
            )
        case _:
            raise InputError(
                f"{name}: is a {type(result).__name__}. Only runs, modes and scorecards can be compared"
            )
    digests = {str(file): file_digest(file) for file in described.files if file.is_file()}
    return Design(
        name,
        command,
        result.verdict,
        result.reasons,
        result.measures,
        described.input,
        result.assumed,
        digests,
        settings,
        result.table,
    )


def work_through(source: Source, command: Command, overrides: Overrides | None, progress: Progress) -> Result:
    """A run that fails midway is a result like any other."""
    if command == "modes":
        return modes(source, overrides, progress=progress)
    if command == "assess":
        return assess(source, overrides, progress=progress)
    try:
        return run(source, overrides, progress=progress)
    except RunFailed as failure:
        return RunResult(failure.run, failure=str(failure))


def _settings(version: str, controllers: Any, speeds: Mapping[str, float]) -> dict[str, str]:
    options = {"lowest": "--from", "highest": "--to", "at": "--at"}
    return {
        "roadrig's version": version,
        "controllers": ", ".join(controllers) or "none",
        **{option: quantity(speeds[key], "km/h") for key, option in options.items() if key in speeds},
    }


def _read_table(path: Path, command: Command) -> pd.DataFrame:
    if not path.is_file():
        return pd.DataFrame()
    needed = _TABLE_COLUMNS[command]
    wanted = PLOTTED_COLUMNS if command == "run" else needed
    try:
        table = pd.read_csv(
            path,
            usecols=lambda name: name.rpartition(".")[2] in wanted,
            dtype=float if command == "run" else needed,
        )
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read as the results of `roadrig {command}`: {error}") from None
    if missing := [name for name in needed if name not in table]:
        raise InputError(f"{path}: has no column {missing[0]}, so `roadrig {command}` did not write it")
    return table
