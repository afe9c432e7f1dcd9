"""Modes against speed, and the critical speed."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, assert_never

import pandas as pd

from roadrig.analysis.modes.study import USUAL_SPEEDS, SpeedRange, Study, study_modes
from roadrig.analysis.signals import Measures
from roadrig.analysis.verdict import Verdict
from roadrig.api.assumed import with_tyre_assumptions
from roadrig.api.formats import write_csv, write_summary
from roadrig.api.linearise import running_speed
from roadrig.api.output import REPORT_HTML, RESULT_FILES, RESULTS_CSV, SUMMARY_JSON, OutputFolder
from roadrig.api.result import Result
from roadrig.description.documents import Source
from roadrig.description.external import Controller
from roadrig.description.loading import Overrides, load_vehicle
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.origin import Assumption
from roadrig.description.scenario import Vehicle
from roadrig.description.vehicle import Combination
from roadrig.errors import InputError
from roadrig.progress import Progress, silent
from roadrig.report.modes.page import modes_page
from roadrig.report.modes.summary import banner, notes
from roadrig.report.modes.words import shape_in_words
from roadrig.report.units import use_units

ROAD_RESPONSE_CSV = "road_response.csv"

_UNITS = {
    "speed": "m/s",
    "frequency": "Hz",
    "damping_ratio": "1",
    "natural_frequency": "Hz",
    "real_part": "1/s",
}


@dataclass(frozen=True, repr=False)
class ModesResult(Result):
    """What `modes` gives back. Speeds are in m/s and frequencies in Hz."""

    study: Study

    @property
    def measures(self) -> Measures:
        return self.study.measures

    @property
    def judgement(self) -> Verdict:
        return self.study.verdict

    @property
    def critical_speed(self) -> float | None:
        """None if there is none in the range, and 0 if the vehicle is unstable even at a crawl."""
        return self.measures["critical_speed"]

    @property
    def table(self) -> pd.DataFrame:
        """The rows and columns of results.csv: one row for each mode at each speed."""
        rows = [
            (
                speed,
                mode.name,
                root.frequency,
                root.damping_ratio,
                root.natural_frequency,
                root.eigenvalue.real,
            )
            for mode in self.study.modes
            for speed, root in mode.roots.items()
        ]
        speed, *figures = _UNITS
        return pd.DataFrame(sorted(rows, key=lambda row: row[0]), columns=[speed, "mode", *figures])

    @property
    def road_response(self) -> pd.DataFrame | None:
        """For a motorcycle, the rows of road_response.csv: amplitudes for a metre of the road's."""
        return self.study.road_response

    @property
    def assumed(self) -> tuple[Assumption, ...]:
        """The physical values that the input left out."""
        return self.study.vehicle.assumed

    def save(self, folder: str | os.PathLike[str], progress: Progress = silent) -> Path:
        """Write results.csv, summary.json and report.html, and return the report's path."""
        output = OutputFolder(
            folder, "modes", self.study.vehicle, options=[self.study.range, *self.study.controllers]
        )
        progress("Writing the report", None)
        with output.writing() as staging:
            write_csv(staging / RESULTS_CSV, self.table)
            if self.road_response is not None:
                write_csv(staging / ROAD_RESPONSE_CSV, self.road_response)
            write_summary(staging / SUMMARY_JSON, "modes", self._summary())
            (staging / REPORT_HTML).write_bytes(modes_page(self.study))
        return output.path / REPORT_HTML

    def _summary(self) -> dict[str, Any]:
        study = self.study
        with use_units("si"):
            found = banner(study)
        instability = None
        if study.critical:
            mode, root = study.critical
            instability = {
                "kind": study.instability,
                "mode": mode.name,
                "frequency": root.frequency,
                "shape": shape_in_words(root, study),
            }
        return {
            **self._common_summary(),
            "instability": instability,
            "notes": [found.headline, *filter(None, [found.detail]), *notes(study)],
            "speeds": study.range,
            "highest_examined": study.highest_examined,
            "controllers": study.controllers,
            "input": study.vehicle.input,
            "units": _UNITS,
        }


def modes(
    vehicle: Source,
    overrides: Overrides | None = None,
    output: str | os.PathLike[str] | None = None,
    *,
    lowest: float | str | None = None,
    highest: float | str | None = None,
    at: float | str | None = None,
    controllers: Sequence[Controller] = (),
    progress: Progress = silent,
) -> ModesResult:
    """Linearise a vehicle about straight running, from the `lowest` speed to the `highest`.

    The modes are named and listed `at` one speed. Each is in m/s, or text such as "90 km/h"; left out, they
    are 10, 200 and 80 km/h. `controllers` are models, which close their loops. Files are written only if
    `output` names a folder.
    """
    loaded, speeds = (
        with_tyre_assumptions(load_vehicle(vehicle, overrides)),
        _speed_range(lowest, highest, at),
    )
    if output is not None:
        OutputFolder(output, "modes", loaded, names=_files(loaded))
    study = study_modes(loaded, speeds, progress, controllers)
    result = ModesResult(study)
    if output is not None:
        result.save(output, progress)
    return result


def _files(vehicle: Vehicle) -> tuple[str, ...]:
    match vehicle:
        case Combination():
            return RESULT_FILES
        case Motorcycle():
            return (*RESULT_FILES, ROAD_RESPONSE_CSV)
        case _:
            assert_never(vehicle)


def _speed_range(
    lowest: float | str | None, highest: float | str | None, at: float | str | None
) -> SpeedRange:
    """An end that is left out gives way to the speeds that are given."""
    low, high, listed = (
        None if given is None else running_speed(given, f"the {name}")
        for name, given in (("lowest speed", lowest), ("highest speed", highest), ("speed to list", at))
    )
    low = low or min(USUAL_SPEEDS.lowest, listed or USUAL_SPEEDS.lowest)
    high = high or max(USUAL_SPEEDS.highest, listed or 0.0)
    if low >= high:
        raise InputError(f"the lowest speed, {low:g} m/s, must be below the highest, {high:g} m/s")
    if listed and not low <= listed <= high:
        raise InputError(f"the speed to list, {listed:g} m/s, must be between {low:g} and {high:g} m/s")
    return SpeedRange(low, high, listed or min(max(USUAL_SPEEDS.at, low), high))
