"""The standard tests, as a scorecard."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from roadrig.analysis.assess.assessment import Assessment
from roadrig.analysis.assess.limits import applying_to, load_limits
from roadrig.analysis.assess.measures import MEASURES
from roadrig.api.formats import write_csv, write_summary
from roadrig.api.output import REPORT_HTML, RESULTS_CSV, SUMMARY_JSON, OutputFolder
from roadrig.api.result import Result
from roadrig.description.catalogue import is_builtin
from roadrig.description.documents import Source, open_document
from roadrig.description.external import Controller, FmuTable
from roadrig.description.loading import Overrides, load_scenario, load_vehicle
from roadrig.description.origin import Assumption
from roadrig.description.scenario import Vehicle
from roadrig.progress import Progress, silent

_COLUMNS = [
    "measure",
    "value",
    "unit",
    "scheme",
    "bound",
    "limit",
    "level",
    "margin",
    "status",
    "note",
    "load_case",
]


@dataclass(frozen=True, repr=False)
class AssessResult(Assessment, Result):
    """What `assess` gives back."""

    fmus: Sequence[FmuTable] = ()

    @property
    def table(self) -> pd.DataFrame:
        """The scorecard, as in results.csv."""
        rows = [asdict(each) | {"unit": MEASURES[each.measure].stored_in} for each in self.scores]
        return pd.DataFrame(rows, columns=_COLUMNS).astype(
            dict.fromkeys(("value", "limit", "level", "margin"), float)
        )

    @property
    def assumed(self) -> tuple[Assumption, ...]:
        return self.vehicle.assumed

    def save(self, folder: str | os.PathLike[str], progress: Progress = silent) -> Path:
        """Write results.csv, summary.json and report.html, and return the report's path."""
        from roadrig.report.assess.page import assess_page

        output = OutputFolder(
            folder,
            "assess",
            self.vehicle,
            options=(self.limits, self.controllers, self.fmus, list(self.cases)),
        )
        progress("Writing the report", None)
        with output.writing() as staging:
            write_csv(staging / RESULTS_CSV, self.table)
            write_summary(staging / SUMMARY_JSON, "assess", self._summary())
            (staging / REPORT_HTML).write_bytes(assess_page(self))
        return output.path / REPORT_HTML

    def _summary(self) -> dict[str, Any]:
        tests = [
            {
                "title": procedure.title,
                "load_case": case,
                "measures": procedure.measures,
                "completed": result.failure is None,
                "failure": result.failure,
                "method": result.method,
                "controllers": self.controllers if procedure.driven else [],
                "rests_on": [item.key for item in procedure.rests_on(self.assumed)],
                **result.details,
            }
            for case, results in self.cases.items()
            for procedure, result in results.items()
        ]
        return self._common_summary() | {
            "load_cases": self.load_cases,
            "schemes": self.standings,
            "scorecard": self.scores,
            "tests": tests,
            "limits": self.limits,
            "controllers": self.controllers,
            "fmus": [table.model_dump(mode="json") for table in self.fmus],
            "input": self.vehicle.input,
        }


def assess(
    vehicle: Source,
    overrides: Overrides | None = None,
    output: str | os.PathLike[str] | None = None,
    limits: Source | None = None,
    progress: Progress = silent,
    *,
    controllers: Sequence[Controller] = (),
    fmus: Sequence[Mapping[str, Any]] = (),
    threads: int | None = None,
    laden_only: bool = False,
) -> AssessResult:
    """Take a vehicle through the standard tests: a built-in name, a TOML file, or the same as a dict.

    A scenario in its place gives its vehicle and its `[[fmus]]`. They, the tables in `fmus` and copies of the
    `controllers` take part in each test in which the vehicle is driven.

    `limits` is a file or a dict that replaces the built-in limits. Files are written only if `output` names a
    folder. A test that the vehicle cannot complete is a result: its measures are None, with the reason.
    `threads` caps how many tests run at once; by default there is one for each core.

    A combination is tested laden and unladen, and a tanker also at its worst fill; the worst value counts.
    `laden_only` tests it only with the loads that its file gives.
    """
    loaded, tables, source = _load(vehicle, overrides or {}, fmus)
    applying = applying_to(loaded, load_limits(limits))
    if output is not None:
        OutputFolder(output, "assess", loaded)
    # Imported this late so that bad input is refused without waiting for the compiler's libraries.
    from roadrig.analysis.assess.controls import Controls
    from roadrig.analysis.assess.run import run_tests
    from roadrig.api.assumed import with_tyre_assumptions

    controls = Controls(tables, tuple(controllers), source)
    wanted = {name for limit in applying for name in (limit.measure, limit.times) if name}
    tests = run_tests(loaded, progress, wanted, controls, threads, laden_only)
    result = AssessResult(with_tyre_assumptions(loaded), tests, applying, controls.names, tables)
    if output is not None:
        result.save(output, progress)
    return result


def _load(
    source: Source, overrides: Overrides, fmus: Sequence[Mapping[str, Any]]
) -> tuple[Vehicle, tuple[FmuTable, ...], str]:
    """The vehicle, the FMUs that join it, and the name of what holds their tables."""
    data = _scenario_data(source)
    if data is None and not fmus:
        return load_vehicle(source, overrides), (), ""
    changes: dict[str, Any] = {"fmus": [*(data or {}).get("fmus", ()), *fmus]} if fmus else {}
    for key, value in overrides.items():
        changes[key if key.partition(".")[0] in ("vehicle", "fmus") else f"vehicle.{key}"] = value
    scenario = load_scenario(
        source if data else {"vehicle": source, "manoeuvre": {"kind": "straight"}}, changes
    )
    vehicle = replace(
        scenario.vehicle,
        files=scenario.files,
        source_file=scenario.source_file or scenario.vehicle.source_file,
        overrides=dict(overrides),
    )
    return vehicle, scenario.fmus, scenario.source


def _scenario_data(source: Source) -> dict[str, Any] | None:
    """The source's data if it is a scenario, and None if it is anything else."""
    if not isinstance(source, str | os.PathLike | Mapping):
        return None
    named = isinstance(source, str) and is_builtin(source, "scenario")
    data = open_document(source, "scenario" if named else "vehicle", Path.cwd()).data
    return data if "vehicle" in data else None
