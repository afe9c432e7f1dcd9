"""The page of `roadrig tyre`."""

import math
from collections.abc import Mapping, Sequence

import pandas as pd

from roadrig.analysis.tyre_curves import TyreCurves
from roadrig.description.tyres.tir import TyreFile
from roadrig.report.blocks import Block, KeyFigure, KeyFigures, Paragraph, Plot, Section, Table
from roadrig.report.page import render_page
from roadrig.report.plots import Line, Mark, line_plot
from roadrig.report.units import number, quantity, scale

# The label and the unit of each column, and of each fitted range.
_AXES = {
    "kappa": ("Slip", "%"),
    "alpha": ("Slip angle", "deg"),
    "Fz": ("Load", "kN"),
    "Fx": ("Fx", "kN"),
    "Fy": ("Fy", "kN"),
    "Mz": ("Mz", "N m"),
}
_RANGES = {
    "load": _AXES["Fz"],
    "slip": _AXES["kappa"],
    "slip_angle": _AXES["alpha"],
    "camber": ("Camber", "deg"),
}
# The measure, its label, unit and decimals, and what it means.
_FIGURES = (
    ("nominal_load", "Nominal load", "kN", 2, "at which these figures hold"),
    ("cornering_stiffness", "Cornering stiffness", "kN/deg", 3, "side force over a small slip angle"),
    ("cornering_stiffness", "Cornering stiffness", "kN/rad", 1, "the same, for each radian"),
    ("cornering_coefficient", "Cornering coefficient", "per rad", 2, "cornering stiffness over the load"),
    ("lateral_friction", "Peak lateral friction", "", 2, "greatest side force over the load"),
    ("longitudinal_friction", "Peak longitudinal friction", "", 2, "mean of braking and traction"),
    ("sliding_friction", "Locked-wheel friction", "", 2, "braking force over the load"),
    ("relaxation_length", "Lateral relaxation length", "m", 2, "rolled until the side force reaches 63 %"),
    ("rolling_resistance", "Rolling resistance", "N/kN", 1, "at 72 km/h"),
    ("effective_radius", "Effective rolling radius", "m", 3, "speed over spin, rolling freely"),
)
_POINTS_SHOWN = 100
_FIT_CAPTION = "Dotted lines bound the range that the file was fitted over."


def key_figures(measures: Mapping[str, float]) -> list[KeyFigure]:
    return [
        KeyFigure(label, number(measures[name], unit, decimals), unit, note)
        for name, label, unit, decimals, note in _FIGURES
    ]


def tyre_page(
    file: TyreFile,
    measures: Mapping[str, float],
    curves: TyreCurves,
    notes: Sequence[str],
    points: pd.DataFrame | None,
) -> bytes:
    version = file.version if file.version == "PAC2002" else f"Magic Formula {file.version}"
    return render_page(
        file.path.name,
        f"{version}, {file.side} side. Steady state, in the file's own axes: x forward, y left, z up.",
        [
            Section("At the nominal load", [KeyFigures(key_figures(measures)), *map(Paragraph, notes)]),
            Section("Points", [] if points is None else _points(points)),
            Section("Pure slip", _pure_slip(file, curves)),
            Section("Combined slip", _combined_slip(curves)),
            Section("Against load", _against_load(file, curves.against_load)),
            Section("The file", [_file_table(file)]),
        ],
    )


def _plot(
    title: str, curves: Mapping[str, pd.DataFrame], x: str, y: str, limits: Sequence[float] = ()
) -> Plot:
    (x_label, x_scale), (y_label, y_scale) = _axis(x), _axis(y)
    lines = [Line(name, curve[x] * x_scale, curve[y] * y_scale) for name, curve in curves.items()]
    marks = _fit_marks(limits, next(iter(curves.values()))[x], x_scale)
    return line_plot(title, x_label, y_label, lines, x_marks=marks, caption=_FIT_CAPTION if marks else "")


def _axis(column: str) -> tuple[str, float]:
    """The column's label, and the factor from SI to that label's unit."""
    name, unit = _AXES[column]
    return f"{name}, {unit}", scale(unit)


def _fit_marks(limits: Sequence[float], shown: pd.Series, factor: float) -> list[Mark]:
    return [Mark(limit * factor) for limit in limits if shown.min() < limit < shown.max()]


def _by_load(curves: Mapping[float, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    return {quantity(load, "kN", 2): curve for load, curve in curves.items()}


def _by_angle(name: str, curves: Mapping[float, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    return {f"{name} {angle * scale('deg'):.3g} deg": curve for angle, curve in curves.items()}


def _pure_slip(file: TyreFile, curves: TyreCurves) -> list[Block]:
    lateral, angles = _by_load(curves.lateral), file.ranges["slip_angle"]
    return [
        _plot("Longitudinal force", _by_load(curves.longitudinal), "kappa", "Fx", file.ranges["slip"]),
        _plot("Side force", lateral, "alpha", "Fy", angles),
        _plot("Aligning moment", lateral, "alpha", "Mz", angles),
        _plot(
            "Side force with camber, at the nominal load",
            _by_angle("camber", curves.cambered),
            "alpha",
            "Fy",
            angles,
        ),
    ]


def _combined_slip(curves: TyreCurves) -> list[Block]:
    combined = _by_angle("slip angle", curves.combined)
    return [
        _plot("Side force under braking and traction", combined, "kappa", "Fy"),
        _plot("Side force against longitudinal force", combined, "Fx", "Fy"),
    ]


def _against_load(file: TyreFile, table: pd.DataFrame) -> list[Block]:
    label, factor = _axis("Fz")
    marks = _fit_marks(file.ranges["load"], table["Fz"], factor)

    def plot(title: str, unit: str, lateral: str, longitudinal: str) -> Plot:
        columns = {"lateral": lateral, "longitudinal": longitudinal}
        lines = [Line(name, table["Fz"] * factor, table[column]) for name, column in columns.items()]
        return line_plot(title, label, unit, lines, x_marks=marks, caption=_FIT_CAPTION if marks else "")

    stiffness = Line("", table["Fz"] * factor, table["cornering_stiffness"] * scale("kN/deg"))
    caption = _FIT_CAPTION if marks else ""
    return [
        line_plot(
            "Cornering stiffness", label, "Stiffness, kN/deg", [stiffness], x_marks=marks, caption=caption
        ),
        plot(
            "Slip stiffness over load",
            "Per rad, or per unit slip",
            "cornering_coefficient",
            "longitudinal_coefficient",
        ),
        plot("Relaxation length", "Length, m", "relaxation_length", "longitudinal_relaxation_length"),
    ]


def _points(points: pd.DataFrame) -> list[Block]:
    header = ["Fz, N", "kappa", "alpha, rad", "gamma, rad", "Vx, m/s", "Fx, N", "Fy, N", "Mz, N m"]
    rows = [[f"{value:.6g}" for value in row] for row in points.head(_POINTS_SHOWN).to_numpy()]
    title = (
        f"The first {len(rows)} of {len(points):,} points in results.csv" if len(rows) < len(points) else ""
    )
    return [Table(header, rows, right=range(len(header)), title=title)]


def _file_table(file: TyreFile) -> Table:
    stated = {
        "Unloaded radius": (file.radius, "m"),
        "Width": (file.width, "m"),
        "Pressure": (file.pressure, "bar"),
        "Vertical stiffness": (file.vertical_stiffness, "kN/m"),
        "Vertical damping": (file.vertical_damping, "N s/m"),
    }
    rows = [
        [name, "not stated" if value is None else quantity(value, unit)]
        for name, (value, unit) in stated.items()
    ]
    for key, (name, unit) in _RANGES.items():
        low, high = (limit * scale(unit) for limit in file.ranges[key])
        known = math.isfinite(low) or math.isfinite(high)
        rows.append(
            [
                f"{name}, as fitted",
                f"{low:.3g} to {high:.3g} {unit}" if known else "not stated",
            ]
        )
    return Table(["Property", "Value"], rows)
