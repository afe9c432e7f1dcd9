"""The highest safe speed of a scenario, such as a path or a crosswind."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from roadrig.analysis.safe_speed import SpeedSearch, Trial, judged, search
from roadrig.analysis.signals import Measures
from roadrig.analysis.verdict import Finding, Verdict
from roadrig.api.formats import write_csv, write_summary
from roadrig.api.linearise import running_speed
from roadrig.api.output import REPORT_HTML, RESULTS_CSV, SUMMARY_JSON, OutputFolder
from roadrig.api.result import Result
from roadrig.api.run import scenario_to_run
from roadrig.description.documents import Source
from roadrig.description.loading import Overrides
from roadrig.description.origin import Assumption
from roadrig.description.scenario import Scenario
from roadrig.errors import InputError, SimulationError
from roadrig.progress import Progress, silent
from roadrig.simulation.results import Run

COMMAND = "safe-speed"

_LOWEST, _HIGHEST, _FIRST = 5 / 3.6, 160 / 3.6, 50 / 3.6
_SPEED = "manoeuvre.speed"


@dataclass(frozen=True, repr=False)
class SafeSpeedResult(Result):
    """What `safe_speed` gives back. Speeds are in m/s."""

    search: SpeedSearch
    controllers: Sequence[str] = ()

    @property
    def measures(self) -> Measures:
        return self.search.measures

    @property
    def judgement(self) -> Verdict:
        return self.search.verdict

    @property
    def speed(self) -> float | None:
        """The highest speed whose run is good. None if there is none."""
        return self.measures["safe_speed"]

    @property
    def limited_by(self) -> list[str]:
        """What is wrong at the next speed up. Empty if the highest speed that was searched is safe."""
        return list(self.search.unsafe.verdict.reasons) if self.search.unsafe else []

    @property
    def table(self) -> pd.DataFrame:
        """The rows and columns of results.csv: one row for each run, the slowest first."""
        rows = [
            {"speed": each.speed, "verdict": each.verdict.level, "reasons": "; ".join(each.verdict.reasons)}
            | each.measures
            for each in self.search.trials
        ]
        return pd.DataFrame(rows)

    @property
    def assumed(self) -> tuple[Assumption, ...]:
        return self.search.scenario.assumed

    def save(self, folder: str | os.PathLike[str], progress: Progress = silent) -> Path:
        """Write results.csv, summary.json and report.html, and return the report's path."""
        from roadrig.report.safe_speed import safe_speed_page

        found = self.search
        speeds = {"lowest": found.lowest, "highest": found.highest}
        output = OutputFolder(folder, COMMAND, found.scenario, options=[speeds, *self.controllers])
        summary = {
            **self._common_summary(),
            "limited_by": self.limited_by,
            "limited_by_kinds": found.unsafe.verdict.kinds if found.unsafe else [],
            "speeds": speeds,
            "controllers": self.controllers,
            "input": found.scenario.input,
        }
        progress("Writing the report", None)
        with output.writing() as staging:
            write_csv(staging / RESULTS_CSV, self.table)
            write_summary(staging / SUMMARY_JSON, COMMAND, summary)
            (staging / REPORT_HTML).write_bytes(safe_speed_page(found))
        return output.path / REPORT_HTML


def safe_speed(
    scenario: Source,
    overrides: Overrides | None = None,
    output: str | os.PathLike[str] | None = None,
    *,
    lowest: float | str | None = None,
    highest: float | str | None = None,
    controllers: Sequence[Any] = (),
    progress: Progress = silent,
) -> SafeSpeedResult:
    """Find the highest `manoeuvre.speed` at which the scenario's verdict is good, to within 0.5 km/h.

    `lowest` and `highest` are in m/s, or text such as "90 km/h"; left out, they are 5 and 160 km/h. The other
    arguments are those of `run`.
    """
    low, high = _speed_range(lowest, highest)
    loaded, own_speed = _scenario_to_search(scenario, dict(overrides or {}), bool(controllers))
    if output is not None:
        OutputFolder(output, COMMAND, loaded)
    # Imported this late so that bad input is refused without waiting for the compiler's libraries.
    from roadrig.api.assumed import with_tyre_assumptions
    from roadrig.simulation.equilibrium.start import NoSteadyStart
    from roadrig.simulation.stepper import simulate

    def attempt(speed: float) -> tuple[Trial, Run | None]:
        task = f"Trying {speed * 3.6:.4g} km/h"
        try:
            run = simulate(_at_speed(loaded, speed), lambda _, done: progress(task, done or 0.0), controllers)
        except NoSteadyStart:
            reason = (
                "The vehicle slides, tips or folds in the curve, on the slope or in the wind of the start"
            )
            return Trial(speed, Verdict.of([Finding("no_steady_start", "bad", reason)]), {}), None
        except SimulationError as failure:
            raise SimulationError(f"At {speed * 3.6:.4g} km/h: {failure}") from None
        return judged(speed, run, bool(controllers))

    trials, limiting = search(attempt, min(max(own_speed or _FIRST, low), high), low, high)
    found = SpeedSearch(with_tyre_assumptions(loaded), own_speed, low, high, trials, limiting)
    result = SafeSpeedResult(found, [getattr(each, "name", type(each).__name__) for each in controllers])
    if output is not None:
        result.save(output, progress)
    return result


def _speed_range(lowest: float | str | None, highest: float | str | None) -> tuple[float, float]:
    low = _LOWEST if lowest is None else running_speed(lowest, "the lowest speed")
    high = _HIGHEST if highest is None else running_speed(highest, "the highest speed")
    if low >= high:
        raise InputError(f"the lowest speed, {low:.4g} m/s, must be below the highest, {high:.4g} m/s")
    return low, high


def _scenario_to_search(
    source: Source, overrides: dict[str, Any], controlled: bool
) -> tuple[Scenario, float | None]:
    """The scenario with what the search sets, and the speed that it states itself."""
    try:
        loaded = scenario_to_run(source, overrides, controlled)
    except InputError as error:
        if f"{_SPEED}: is required" not in str(error):
            raise
        loaded, own_speed = scenario_to_run(source, overrides | {_SPEED: _FIRST}, controlled), None
    else:
        own_speed = loaded.plan.initial_speed if "speed" in loaded.manoeuvre.model_fields_set else None
    if loaded.plan.direction < 0:
        raise InputError(f"{loaded.source}: {_SPEED}: the highest safe speed is searched for forwards only")
    manoeuvre = loaded.manoeuvre
    keys = {
        key: value for key, value in manoeuvre.for_safe_speed.items() if key not in manoeuvre.model_fields_set
    }
    if keys or not own_speed:
        changes = {f"manoeuvre.{key}": value for key, value in keys.items()} | {_SPEED: own_speed or _FIRST}
        loaded = scenario_to_run(source, overrides | changes, controlled)
    return replace(loaded, overrides=overrides), own_speed


def _at_speed(scenario: Scenario, speed: float) -> Scenario:
    """A stated duration may lengthen a run, but a slow one is not cut short by it."""
    manoeuvre = scenario.manoeuvre.model_copy(update={"speed": speed})
    trial = replace(scenario, manoeuvre=manoeuvre, duration=None)
    return (
        replace(trial, duration=scenario.duration)
        if (scenario.duration or 0) > trial.plan.duration
        else trial
    )
