"""Simulates one manoeuvre."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roadrig.analysis.measures.run import run_measures, void_measures
from roadrig.analysis.signals import Measures
from roadrig.analysis.verdict import Verdict, judge_run
from roadrig.api.formats import write_numbers, write_summary
from roadrig.api.output import REPORT_HTML, RESULTS_CSV, SUMMARY_JSON, OutputFolder
from roadrig.api.result import Result
from roadrig.api.saved_run import is_summary, saved_files, saved_input
from roadrig.description.documents import Source
from roadrig.description.loading import Overrides, load_scenario
from roadrig.description.origin import Assumption
from roadrig.description.scenario import Scenario
from roadrig.errors import InputError
from roadrig.progress import Progress, silent
from roadrig.report.run.peaks import Peak, peaks
from roadrig.simulation.results import Event, Run, RunFailed

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class RunResult(Result):
    """What `run` gives back. All values are SI, in SAE axes."""

    run: Run
    controllers: Sequence[str] = ()
    """The names of the Python controllers that took part."""
    failure: str | None = None
    """Why the run stopped midway, if it did."""

    @cached_property
    def measures(self) -> Measures:
        return run_measures(self.run) if self.failure is None else void_measures(self.run)

    @cached_property
    def judgement(self) -> Verdict:
        return judge_run(self.run, self.measures, self.failure, controlled=bool(self.controllers))

    @cached_property
    def peaks(self) -> dict[str, Peak]:
        """For each measure that is a peak, the `part`, `time` and `distance` at which it occurs."""
        return peaks(self.run, self.measures)

    @property
    def table(self) -> "pd.DataFrame":
        """The rows and columns of results.csv."""
        return self.run.table

    @property
    def events(self) -> list[Event]:
        return self.run.events

    @property
    def assumed(self) -> tuple[Assumption, ...]:
        """The physical values that the input left out."""
        return self.run.scenario.assumed

    def save(self, folder: str | os.PathLike[str], progress: Progress = silent) -> Path:
        """Write results.csv, summary.json and report.html, and return the report's path."""
        return self._save(
            OutputFolder(folder, "run", self.run.scenario, options=list(self.controllers)), progress
        )

    def _save(self, output: OutputFolder, progress: Progress) -> Path:
        from roadrig.report.run.page import run_page

        with output.writing() as staging:
            write_numbers(staging / RESULTS_CSV, self.run.rows.names, self.run.rows.values, progress)
            write_summary(staging / SUMMARY_JSON, "run", self._summary(output.path))
            progress("Writing the report", None)
            page = run_page(self.run, self.measures, self.judgement, self.peaks)
            (staging / REPORT_HTML).write_bytes(page)
        return output.path / REPORT_HTML

    def _summary(self, folder: Path) -> dict[str, Any]:
        return {
            "status": "done" if self.failure is None else "failed",
            "failure": self.failure,
            **self._common_summary(),
            "peaks": {name: peak._asdict() for name, peak in self.peaks.items()},
            "events": self.events,
            "step": self.run.step,
            "controllers": self.controllers,
            "input": self.run.scenario.input,
            "files": saved_files(self.run.scenario.files, folder),
            "units": self.run.units,
        }


def scenario_to_run(source: Source, overrides: Overrides | None, with_controllers: bool) -> Scenario:
    """As `load_scenario`, which does not take an earlier run's summary.json."""
    if not is_summary(source):
        return load_scenario(source, overrides)
    saved = saved_input(Path(str(source)), with_controllers=with_controllers)
    try:
        return load_scenario(saved, overrides)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def run(
    scenario: Source,
    overrides: Overrides | None = None,
    output: str | os.PathLike[str] | None = None,
    controllers: Sequence[Any] = (),
    progress: Progress = silent,
) -> RunResult:
    """Simulate a scenario: a built-in name, a TOML file, the same as a dict, or an earlier summary.json.

    `overrides` maps dotted paths to values, as in `{"manoeuvre.speed": "90 km/h"}`. Files are written only if
    `output` names a folder. A run that stops midway saves what it has there, and raises `RunFailed`.
    """
    loaded = scenario_to_run(scenario, overrides, with_controllers=bool(controllers))
    names = [getattr(controller, "name", type(controller).__name__) for controller in controllers]
    folder = None if output is None else OutputFolder(output, "run", loaded, options=names)
    # Imported this late so that bad input is refused without waiting for the models and FMPy.
    from roadrig.api.assumed import with_tyre_assumptions
    from roadrig.simulation.stepper import simulate

    try:
        finished = simulate(with_tyre_assumptions(loaded), progress=progress, controllers=controllers)
    except RunFailed as failure:
        if folder is None:
            raise
        partial = RunResult(failure.run, names, str(failure))
        report = partial._save(folder, progress)
        raise RunFailed(f"{failure}\nThe results so far are in {report.parent}", failure.run) from None
    result = RunResult(finished, names)
    if folder is not None:
        result._save(folder, progress)
    return result
