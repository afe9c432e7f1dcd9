"""Fits values of a vehicle to logged drives."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from roadrig.analysis.fitting.keys import FreeKey
from roadrig.analysis.signals import Measures
from roadrig.analysis.verdict import Verdict
from roadrig.api.formats import write_csv, write_summary
from roadrig.api.output import REPORT_HTML, RESULT_FILES, RESULTS_CSV, SUMMARY_JSON, OutputFolder
from roadrig.api.result import Result
from roadrig.description.catalogue import BUILTIN_FOLDER
from roadrig.description.documents import Source
from roadrig.description.loading import Overrides, load_scenario
from roadrig.description.origin import Assumption
from roadrig.description.rewriting import scenario_text, vehicle_text
from roadrig.description.scenario import Scenario
from roadrig.errors import InputError
from roadrig.filesystem import way_to
from roadrig.progress import Progress, silent
from roadrig.sweeps.values import Span, read_values
from roadrig.units import to_si

if TYPE_CHECKING:
    from roadrig.analysis.fitting.fit import Estimate, Fit

FITTED_TOML = "fitted.toml"
MAX_KEYS = 50
MAX_LOGS = 100

Bounds = str | Sequence[float | str]


@dataclass(frozen=True, repr=False)
class FitResult(Result):
    """What `fit` gives back. All values are SI."""

    fit: "Fit"

    @property
    def fitted(self) -> "dict[str, Estimate]":
        """Each key's `value`, with the `low` and `high` of its 95 % interval."""
        return self.fit.estimates

    @property
    def vehicle(self) -> dict[str, Any]:
        """The fitted vehicle as data, which any function takes in place of a file."""
        return self.fit.scenarios[0].vehicle.input

    @property
    def interrupted(self) -> bool:
        return self.fit.status == "interrupted"

    @cached_property
    def measures(self) -> Measures:
        return self.fit.measures

    @cached_property
    def judgement(self) -> Verdict:
        return self.fit.judgement

    @property
    def assumed(self) -> tuple[Assumption, ...]:
        return self.fit.scenarios[0].assumed

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each time in each log: every channel as logged, and the model before and after."""
        parts = [
            pd.DataFrame(
                {
                    "log": drive + 1.0,
                    "time": after.time,
                    "held_out": held_out.astype(float),
                    f"{after.name}.logged": after.logged,
                    f"{after.name}.before": before.model,
                    f"{after.name}.after": after.model,
                }
            )
            for drive, before, after, held_out in self.fit.comparisons
        ]
        return pd.concat(parts).groupby(["log", "time"], as_index=False).first()

    def save(self, folder: str | os.PathLike[str], progress: Progress = silent) -> Path:
        """Write fitted.toml, a scenario for each log and the usual three files. Returns the report's path."""
        from roadrig.report.fit.page import fit_page

        given = [drive.scenario for drive in self.fit.drives]
        output = _output_folder(folder, given, self.fit.keys, self.fit.hold_out)
        copies = _tyre_copies(given[0])
        places = {file: way_to(file, output.path) for each in given for file in each.files} | copies
        files = {FITTED_TOML: vehicle_text(given[0], self.vehicle, copies)}
        page = fit_page(self.fit, self.judgement)
        for name, old, new in zip(_scenario_names(given), given, self.fit.scenarios, strict=True):
            vehicle = FITTED_TOML if new.vehicle.input == self.vehicle else new.vehicle.input
            files[name] = scenario_text(old, new.input | {"vehicle": vehicle}, places)
        with output.writing() as staging:
            write_csv(staging / RESULTS_CSV, self.table, progress)
            write_summary(staging / SUMMARY_JSON, "fit", self._summary())
            (staging / REPORT_HTML).write_bytes(page)
            for name, text in files.items():
                (staging / name).write_text(text, encoding="utf-8", errors="replace")
            for file, name in copies.items():
                shutil.copyfile(file, staging / name)
        return output.path / REPORT_HTML

    def _summary(self) -> dict[str, Any]:
        fit = self.fit
        return {
            "status": fit.status,
            **self._common_summary(),
            "fitted": {name: estimate._asdict() for name, estimate in self.fitted.items()},
            "confounded": [[fit.keys[index].name for index in group] for group in fit.uncertainty.confounded],
            "correlations": fit.uncertainty.correlations,
            "segments": [
                {"log": each.drive + 1, "start": each.start, "end": each.end} for each in fit.segments
            ],
            "hold_out": fit.hold_out,
            "input": [drive.scenario.input for drive in fit.drives],
        }


def fit(
    scenarios: Source | Sequence[Source],
    free: Mapping[str, Bounds],
    overrides: Overrides | None = None,
    output: str | os.PathLike[str] | None = None,
    *,
    hold_out: float = 0.2,
    workers: int | None = None,
    progress: Progress = silent,
) -> FitResult:
    """Fit keys to the logs that one or more scenarios replay.

    `free` maps dotted paths, as for `overrides`, to bounds: `"LOW:HIGH"` or a pair, in SI or with units.
    `hold_out` is the share at the end of each log that only tests the result. Ctrl-C ends the search and
    gives the best so far, with `interrupted` set. Files are written only if `output` names a folder.
    """
    sources = [scenarios] if isinstance(scenarios, str | os.PathLike | Mapping) else list(scenarios)
    if not 1 <= len(sources) <= MAX_LOGS or not isinstance(free, Mapping) or not 1 <= len(free) <= MAX_KEYS:
        raise InputError(
            f"a fit takes 1 to {MAX_LOGS} scenarios, and 1 to {MAX_KEYS} free keys with their bounds"
        )
    if not 0 <= hold_out <= 0.95:
        raise InputError(f"--hold-out is a share of each log, from 0 to 0.95, not {hold_out}")
    if workers is not None and not 1 <= workers <= 1024:
        raise InputError(f"--workers must be from 1 to 1024, not {workers}")
    keys = [_free_key(name, bounds) for name, bounds in free.items()]
    given = [load_scenario(source, overrides) for source in sources]
    # Imported this late so that bad input is refused without waiting for the compiler's libraries.
    from roadrig.analysis.fitting.fit import drive_of, first_guesses, fit_drives
    from roadrig.api.assumed import with_tyre_assumptions

    given = [with_tyre_assumptions(scenario) for scenario in given]
    keys = [key.starting_from(given[0]) for key in keys]
    guesses = first_guesses(given[0], keys)
    drives = [
        drive_of(scenario, load_scenario(source, {**(overrides or {}), **guesses}), hold_out)
        for source, scenario in zip(sources, given, strict=True)
    ]
    if output is not None:
        _output_folder(output, given, keys, hold_out)
    result = FitResult(fit_drives(drives, keys, guesses, workers, progress))
    if output is not None:
        result.save(output, progress)
    return result


def _free_key(name: str, bounds: Bounds) -> FreeKey:
    try:
        is_pair = isinstance(bounds, list | tuple)
        span = read_values(":".join(map(str, bounds)) if is_pair else str(bounds))
    except ValueError as error:
        raise InputError(f"--free {name}: {error}") from None
    if not isinstance(span, Span) or span.low >= span.high:
        raise InputError(
            f"--free {name}: give its bounds as LOW:HIGH, with LOW below HIGH, not {bounds!r:.80}"
        )
    if name in ("manoeuvre.start", "manoeuvre.end", "duration"):
        raise InputError(f"--free {name}: chooses what is compared, so it cannot be fitted")
    return FreeKey(name, to_si(span.low, span.unit), to_si(span.high, span.unit), span.unit)


def _scenario_names(given: Sequence[Scenario]) -> list[str]:
    return (
        ["replay-fitted.toml"]
        if len(given) == 1
        else [f"replay-fitted-{n + 1}.toml" for n in range(len(given))]
    )


def _tyre_copies(scenario: Scenario) -> dict[Path, str]:
    """Names for copies of the vehicle's own tyre files, with which the fitted one loads wherever it goes."""
    own = [file for file in scenario.vehicle.files if not file.is_relative_to(BUILTIN_FOLDER)]
    return {
        file: f"fitted-{number}-{re.sub(r'^fitted-[0-9]+-', '', file.name)}"
        for number, file in enumerate(own, 1)
    }


def _output_folder(
    folder: str | os.PathLike[str], given: Sequence[Scenario], keys: Sequence[FreeKey], hold_out: float
) -> OutputFolder:
    files = [
        file for each in given for file in (*each.files, each.source_file, each.vehicle.source_file) if file
    ]
    options = [[(key.name, key.low, key.high) for key in keys], hold_out, [each.input for each in given[1:]]]
    names = [*RESULT_FILES, FITTED_TOML, *_scenario_names(given), *_tyre_copies(given[0]).values()]
    return OutputFolder(folder, "fit", given[0], options=options, names=names, inputs=files)
