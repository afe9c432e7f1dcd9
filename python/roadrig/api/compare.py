"""Runs, modes or scorecards side by side."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, cast, get_args

import pandas as pd

from roadrig.analysis.signals import Measures
from roadrig.analysis.verdict import Finding, Verdict
from roadrig.api.compare_sources import design_of, read_design, saved_summary, work_through
from roadrig.api.formats import write_csv, write_summary
from roadrig.api.output import REPORT_HTML, RESULTS_CSV, SUMMARY_JSON, OutputFolder
from roadrig.api.result import Result
from roadrig.description.catalogue import is_builtin
from roadrig.description.documents import Source
from roadrig.description.loading import Overrides
from roadrig.description.origin import Assumption, Described
from roadrig.errors import InputError
from roadrig.progress import Progress, silent
from roadrig.report.compare.designs import Command, Design, Difference, differences
from roadrig.report.compare.page import compare_page
from roadrig.report.compare.summary import measure_names

MOST_DESIGNS = 8


@dataclass(frozen=True, repr=False)
class CompareResult(Result):
    """What `compare` gives back. Its verdict is that of its worst design."""

    designs: Sequence[Design]

    @cached_property
    def differences(self) -> list[Difference]:
        return differences(self.designs)

    @property
    def inputs(self) -> pd.DataFrame:
        """The inputs that differ, by key, as each design has them."""
        rows = {each.key: each.texts for each in self.differences}
        return pd.DataFrame.from_dict(rows, orient="index", columns=[each.name for each in self.designs])

    @property
    def table(self) -> pd.DataFrame:
        """The rows of results.csv: each measure of each design, and its change from the first design's."""
        first = self.designs[0].measures
        rows = [
            (name, each.name, each.measures.get(name), first.get(name))
            for name in measure_names(self.designs)
            for each in self.designs
        ]
        table = pd.DataFrame(rows, columns=["measure", "name", "value", "change"])
        table = table.astype({"value": float, "change": float})
        return table.assign(change=table["value"] - table["change"])

    @property
    def measures(self) -> Measures:
        """Each change from the first design, as `NAME.MEASURE`."""
        later = self.table[self.table["name"] != self.designs[0].name].to_dict("records")
        return {
            f"{row['name']}.{row['measure']}": None if pd.isna(row["change"]) else row["change"]
            for row in later
        }

    @property
    def assumed(self) -> tuple[Assumption, ...]:
        """The physical values that the first design's input left out."""
        return tuple(self.designs[0].assumed)

    @property
    def judgement(self) -> Verdict:
        return Verdict.of(
            Finding(
                each.verdict or "no_verdict",
                "bad" if each.verdict == "bad" else "caution",
                f"{each.name}: {'; '.join(each.reasons) or 'no verdict was recorded'}",
            )
            for each in self.designs
            if each.verdict != "good"
        )

    def save(self, folder: str | os.PathLike[str], progress: Progress = silent) -> Path:
        """Write results.csv, summary.json and report.html, and return the report's path."""
        inputs = {each.name: [each.input, each.settings] for each in self.designs}
        output = OutputFolder(folder, "compare", Described(name="-".join(inputs), input=inputs))
        progress("Writing the report", None)
        with output.writing() as staging:
            write_csv(staging / RESULTS_CSV, self.table)
            write_summary(staging / SUMMARY_JSON, "compare", self._summary())
            page = compare_page(self.designs, self.differences)
            (staging / REPORT_HTML).write_bytes(page)
        return output.path / REPORT_HTML

    def _summary(self) -> dict[str, Any]:
        keys = ("name", "verdict", "reasons", "measures")
        return self._common_summary() | {
            "over": self.designs[0].command,
            "designs": [{key: getattr(each, key) for key in keys} for each in self.designs],
            "differences": {each.key: each.texts for each in self.differences},
        }


def compare(
    *sources: Source | Result,
    names: Sequence[str] = (),
    overrides: Overrides | None = None,
    output: str | os.PathLike[str] | None = None,
    over: str | None = None,
    progress: Progress = silent,
) -> CompareResult:
    """Set two to eight runs, modes or scorecards side by side. Changes are from the first.

    Each source is a result, a folder of results, or a scenario, which is then run with the `overrides`. With
    `over="modes"` or `"assess"`, or beside such results, a vehicle takes the scenario's place. Files are
    written only if `output` names a folder.
    """
    if len(sources) == 1 and isinstance(sources[0], list | tuple):
        sources = tuple(sources[0])
    if not 2 <= len(sources) <= MOST_DESIGNS:
        raise InputError(
            f"compare takes 2 to {MOST_DESIGNS} results or scenarios, and was given {len(sources)}"
        )
    if names and not len(sources) == len(names) == len(set(names)):
        raise InputError(f"give {len(sources)} different names, one for each that is compared")
    named = dict(zip(names or default_names(sources), sources, strict=True))
    designs = {name: design for name, source in named.items() if (design := _finished(name, source))}
    command = _command(over, list(designs.values()))
    if overrides and len(designs) == len(named):
        raise InputError("--set changes only scenarios and vehicles, and all of these are finished results")
    if output is not None:
        OutputFolder(output, "compare")
    for name, source in named.items():
        if name not in designs:
            assert not isinstance(source, Result)
            if command == "run" and isinstance(source, str) and is_builtin(source, "vehicle"):
                raise InputError(
                    f"{source} is a vehicle: add --over modes or --over assess, or name a scenario"
                )
            result = work_through(source, command, overrides, partial(_named, progress, name))
            designs[name] = design_of(name, result)
    comparison = CompareResult([designs[name] for name in named])
    if output is not None:
        comparison.save(output, progress)
    return comparison


def default_names(sources: Sequence[object]) -> list[str]:
    """Each folder's or file's name, with its parent's or a number where two are alike, or else a letter."""
    paths = [Path(source).absolute() if isinstance(source, str | os.PathLike) else None for source in sources]
    paths = [path and (path.parent if path.name == SUMMARY_JSON else path) for path in paths]
    names = [
        path.name.removesuffix(".toml").removesuffix(".json") if path else "ABCDEFGH"[index % MOST_DESIGNS]
        for index, path in enumerate(paths)
    ]
    if len(set(names)) < len(names) == len(set(paths)) and all(paths):
        names = [f"{path.parent.name}/{name}" for path, name in zip(paths, names, strict=True) if path]
    counts = Counter(names)
    return [f"{name} ({index})" if counts[name] > 1 else name for index, name in enumerate(names, 1)]


def _named(progress: Progress, name: str, task: str, done: float | None) -> None:
    progress(f"{name}: {task}", done)


def _finished(name: str, source: object) -> Design | None:
    if isinstance(source, Result):
        return design_of(name, source)
    if not isinstance(source, str | os.PathLike | Mapping):
        raise InputError(f"{name}: is a {type(source).__name__}, not a result, a folder or a scenario")
    path = saved_summary(source)
    return read_design(name, path) if path else None


def _command(over: str | None, designs: Sequence[Design]) -> Command:
    command = over or (designs[0].command if designs else "run")
    if command not in get_args(Command):
        raise InputError(f"--over must be run, modes or assess, not {over!r}")
    if other := next((each for each in designs if each.command != command), None):
        beside = f"--over is {over}" if over else f"{designs[0].name} is from `roadrig {command}`"
        raise InputError(
            f"{other.name} is from `roadrig {other.command}`, but {beside}. Compare results of one kind"
        )
    return cast(Command, command)
