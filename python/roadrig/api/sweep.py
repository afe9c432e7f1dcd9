"""Runs many cases in parallel, and gathers one row for each."""

import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any

import pandas as pd

from roadrig.analysis.assess.limits import load_limits
from roadrig.analysis.signals import Measures
from roadrig.analysis.verdict import Verdict
from roadrig.api.formats import write_csv, write_summary
from roadrig.api.output import REPORT_HTML, RESULTS_CSV, SUMMARY_JSON, OutputFolder
from roadrig.api.result import Result
from roadrig.description.documents import Source, open_document
from roadrig.description.loading import Overrides
from roadrig.description.origin import Assumption
from roadrig.errors import InputError, SimulationError
from roadrig.progress import Progress, silent
from roadrig.report.sweep.summary import Sweep, VariedKey
from roadrig.sweeps.case_result import DONE, INVALID, CaseResult
from roadrig.sweeps.cases import Cases
from roadrig.sweeps.design import Vary, plan
from roadrig.sweeps.dispatch import Execution, run_cases
from roadrig.sweeps.job import Job
from roadrig.sweeps.journal import open_journal
from roadrig.units import to_si


@dataclass(frozen=True, repr=False)
class SweepResult(Result):
    """What `sweep` gives back. Its verdict is that of its worst case."""

    sweep: Sweep
    controllers: Sequence[str] = ()
    """The names of the Python controllers that took part."""
    limits: Mapping[str, Any] | None = None
    """The limits that replaced the built-in ones."""
    laden_only: bool = False
    resumed: int = 0
    """How many rows were saved already, and were not run again."""
    earlier: tuple[Path, ...] = ()
    """The saved rows of other sweeps in the output folder, which had other inputs."""

    @property
    def table(self) -> pd.DataFrame:
        """The rows of results.csv, in SI: one for each case, with its `verdict` and `reasons`."""
        return self.sweep.table

    @property
    def measures(self) -> Measures:
        """How many cases have each verdict. Each case's own measures are in `table`."""
        return {f"{level}_cases": count for level, count in self.sweep.verdict_counts.items()}

    @property
    def assumed(self) -> tuple[Assumption, ...]:
        """The physical values that the input of the first valid case left out."""
        return self.sweep.example.assumed

    @property
    def judgement(self) -> Verdict:
        return self.sweep.judgement

    def save(self, folder: str | os.PathLike[str], progress: Progress = silent) -> Path:
        """Write results.csv, summary.json and report.html, and return the report's path."""
        from roadrig.report.sweep.page import sweep_page

        progress("Writing the report", None)
        varied = [(key.name, key.labels) for key in self.sweep.keys]
        options = (self.sweep.over, varied, self.sweep.seed, self.controllers, self.limits, self.laden_only)
        output = OutputFolder(folder, "sweep", self.sweep.example, options=options)
        with output.writing() as staging:
            write_csv(staging / RESULTS_CSV, self.table)
            write_summary(staging / SUMMARY_JSON, "sweep", self._summary())
            (staging / REPORT_HTML).write_bytes(sweep_page(self.sweep))
        return output.path / REPORT_HTML

    def _summary(self) -> dict[str, Any]:
        sweep = self.sweep
        values = self.table[[key.name for key in sweep.keys]].to_dict("records")
        return {
            **self._common_summary(),
            "status": "done" if DONE in sweep.counts else "failed",
            "over": sweep.over,
            "vary": {key.name: key.labels for key in sweep.keys},
            "sampling": "grid" if sweep.seed is None else "latin-hypercube",
            "seed": sweep.seed,
            "runs": sweep.counts,
            "controllers": self.controllers,
            "limits": self.limits,
            "laden_only": self.laden_only,
            "input": sweep.example.input,
            "cases": [
                {
                    "values": varied,
                    "status": status,
                    "verdict": verdict.level,
                    "reasons": verdict.reasons,
                    "reason_kinds": verdict.kinds,
                }
                for varied, status, verdict in zip(values, self.table["status"], sweep.verdicts, strict=True)
            ],
        }


def sweep(
    source: Source,
    vary: Vary,
    overrides: Overrides | None = None,
    output: str | os.PathLike[str] | None = None,
    *,
    over: str = "run",
    controllers: Sequence[Any] = (),
    fmus: Sequence[Mapping[str, Any]] = (),
    limits: Source | None = None,
    laden_only: bool = False,
    samples: int | None = None,
    seed: int = 0,
    scheduler: str | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    progress: Progress = silent,
) -> SweepResult:
    """Run a scenario, or with `over` a vehicle's "modes" or "assess", for many values of some keys.

    `vary` maps dotted paths to a list of values, or to text such as "60 km/h:100 km/h:5". Every combination
    is run, unless `samples` asks for a Latin hypercube, in which "LOW:HIGH" is a continuous range. The cases
    run on the Dask `scheduler` at that address, or else in `workers` processes here, by default one for each
    core. Each may take `timeout` seconds.

    Each case starts from a fresh copy of the `controllers`. The tables in `fmus` join the scenario's own.
    `limits` replaces the built-in limits of "assess", and `laden_only` leaves out its other load cases.

    If `output` names a folder, rows are saved there as they arrive, and the same call resumes. A case that
    goes wrong is a row with its reason. An error is raised only if every case does.
    """
    execution = Execution(scheduler, workers, timeout)
    if over == "modes" and fmus:
        raise InputError("FMUs take part in a sweep over run or assess: over modes, a controller is a @model")
    if over != "assess" and limits is not None:
        raise InputError("--limits is for a sweep with --over assess")
    if over != "assess" and laden_only:
        raise InputError("--laden-only is for a sweep with --over assess")
    cases = Cases(source, over, overrides or {}, plan(vary, samples, seed), fmus)
    if limits is not None:
        load_limits(limits)
    limits_data = None if limits is None else open_document(limits, "limits", Path.cwd()).data
    if output is not None:
        OutputFolder(output, "sweep", cases.example)
    # Imported this late so that bad input is refused without waiting for the models and FMPy.
    from roadrig.api.sweep_case import CaseEvaluator

    job = Job(cases, CaseEvaluator(over, tuple(controllers), limits_data, laden_only), progress)
    names, runs = [controller.name for controller in controllers], range(len(cases.design))
    if output is None:
        results = dict(run_cases(job, runs, execution, progress))
        return _unless_all_wrong(SweepResult(_gather(cases, results), names, limits_data, laden_only), None)

    folder = OutputFolder(output, "sweep", inputs=job.places).path
    with open_journal(folder, job.fingerprint) as journal:
        results = dict(journal.saved)
        if journal.others and not results:
            progress(
                f"The inputs or the code are new, so all cases run. Old rows stay in {journal.path.parent}",
                None,
            )
        with closing(run_cases(job, [run for run in runs if run not in results], execution, progress)) as new:
            for run, row in new:
                journal.add(run, cases.design.case(run), row)
                results[run] = row
        result = SweepResult(
            _gather(cases, results), names, limits_data, laden_only, len(journal.saved), tuple(journal.others)
        )
        result.save(folder, progress)
    return _unless_all_wrong(result, folder)


def _gather(cases: Cases, results: Mapping[int, CaseResult]) -> Sweep:
    from roadrig.api.assumed import with_tyre_assumptions

    design = cases.design
    rows = [results[run] for run in range(len(design))]
    measures = list(dict.fromkeys(name for row in rows for name in row.measures))
    columns = {
        **{key: [v.label if v.si is None else v.si for v in design.column(key)] for key in design.values},
        "status": [row.status for row in rows],
        "verdict": [row.verdict.level for row in rows],
        **{name: pd.Series([row.measures.get(name) for row in rows], dtype=float) for name in measures},
        **({"events": [row.events for row in rows]} if cases.over == "run" else {}),
        "reason": [row.reason for row in rows],
        "reasons": ["; ".join(row.verdict.reasons) for row in rows],
    }
    valid = [row.status != INVALID for row in rows]
    keys = [_varied_key(cases, index, valid) for index in range(len(design.values))]
    example, verdicts = with_tyre_assumptions(cases.example), [row.verdict for row in rows]
    return Sweep(cases.over, example, keys, design.seed, measures, pd.DataFrame(columns), verdicts)


def _varied_key(cases: Cases, index: int, valid: list[bool]) -> VariedKey:
    """Numbers are shown in the first unit that the user wrote and that fits the key, or else in SI."""
    design = cases.design
    name, values = list(design.values.items())[index]
    labels, picks = [value.label for value in values], design.picks[:, index]
    in_si = [value.si for value in values if value.si is not None]
    if len(in_si) < len(values):
        return VariedKey(name, "", labels, None, picks)
    unit = next((value.unit for value in compress(design.column(name), valid) if value.unit), "")
    zero, one = to_si(0.0, unit), to_si(1.0, unit)
    numbers = [(number - zero) / (one - zero) for number in in_si]
    return VariedKey(name, unit or cases.si_unit(name), labels, numbers, picks)


def _unless_all_wrong(result: SweepResult, folder: Path | None) -> SweepResult:
    if DONE in result.sweep.counts:
        return result
    first = result.table.iloc[0]
    error = InputError if set(result.sweep.counts) == {INVALID} else SimulationError
    where = "" if folder is None else f"\nEach case's reason is in {folder / RESULTS_CSV}"
    raise error(f"no case gave a result. The first ({first['status']}): {first['reason']}{where}")
