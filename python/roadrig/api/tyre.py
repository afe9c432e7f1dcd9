"""Plot a tyre's curves, or evaluate it at given points."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from roadrig.analysis.tyre_curves import TyreRig
from roadrig.api.formats import write_csv, write_summary
from roadrig.api.output import REPORT_HTML, RESULTS_CSV, SUMMARY_JSON, OutputFolder, default_folder
from roadrig.description.origin import Described
from roadrig.description.tyres.points import read_points
from roadrig.description.tyres.tir import find_tyre_file, read_tir
from roadrig.progress import Progress, silent
from roadrig.report.notebook import in_a_frame
from roadrig.report.tyre import tyre_page
from roadrig.simulation.tyres.coefficients import file_assumptions


@dataclass(frozen=True)
class TyreResults:
    table: pd.DataFrame
    """Fz, kappa, alpha, gamma, Vx and Fx, Fy, Mz: the given points, or else those of the curves."""
    measures: dict[str, float]
    """The main figures, at the nominal load."""
    notes: list[str]
    """What the file leaves to roadrig, and how many of the given points lie outside its fit."""
    folder: Path
    _page: str = field(default="", repr=False)

    def _repr_html_(self) -> str:
        """A notebook shows the report."""
        return in_a_frame(self._page, f"The results are in {self.folder}")


def tyre(
    file: str | os.PathLike[str],
    *,
    points: str | os.PathLike[str] | None = None,
    output: str | os.PathLike[str] | None = None,
    progress: Progress = silent,
) -> TyreResults:
    """Evaluate a .tir file or a built-in tyre in steady state, in the file's own axes and side.

    `points` is a CSV file with the columns Fz, kappa, alpha, gamma and Vx.
    """
    properties = read_tir(find_tyre_file(os.fspath(file)))
    asked = None if points is None else pd.DataFrame(read_points(Path(points)))
    path, point_files = properties.path.resolve(), () if points is None else (Path(points).resolve(),)
    folder = OutputFolder(
        output or default_folder(f"{properties.path.stem}-tyre", "tyre", file),
        "tyre",
        Described(name=path.stem, input={"file": path}, files=point_files, source_file=path),
        options=point_files,
    )
    rig = TyreRig(properties)
    measures, curves, assumed = rig.measures(), rig.curves(), file_assumptions(properties)
    notes = [f"Assumed {a.key.replace('_', ' ')}: {a.value} {a.unit}".rstrip() for a in assumed]
    evaluated = None if asked is None else rig.evaluate(asked, progress)
    if asked is not None and (outside := rig.count_outside_fit(asked)):
        notes.append(
            f"Points outside the range that the file was fitted over: {outside:,} of {len(asked):,}."
        )
    table = curves.table if evaluated is None else evaluated
    given = {"file": properties, "points": points}
    with folder.writing() as staging:
        write_csv(staging / RESULTS_CSV, table, silent if asked is None else progress)
        write_summary(
            staging / SUMMARY_JSON, "tyre", {"measures": measures, "assumed": assumed, "input": given}
        )
        page = tyre_page(properties, measures, curves, notes, evaluated)
        (staging / REPORT_HTML).write_bytes(page)
    return TyreResults(table, measures, notes, folder.path, page.decode())
