"""The designs' histories, or their modes against speed, drawn over each other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from roadrig.analysis.measures.histories import load_transfer
from roadrig.analysis.modes.tracks import NON_OSCILLATING
from roadrig.report.blocks import Plot
from roadrig.report.compare.designs import Design
from roadrig.report.compare.summary import relative_change
from roadrig.report.histories import LEAST_SPAN
from roadrig.report.labels import measure_labels
from roadrig.report.plots import MUTED, Line, Mark, axis, colour, line_plot, literal
from roadrig.report.units import scale
from roadrig.simulation.time_series import TimeSeries

PLOTTED_COLUMNS = frozenset(
    [
        "time",
        "steer",
        "speed",
        "ground_speed",
        "x",
        "y",
        "ax",
        "az",
        "ay",
        "ay_sensor",
        "yaw_rate",
        "roll",
        "pitch",
        "articulation",
        "load",
        "fork_length",
    ]
)
"""The last parts of the names of the columns of a run that are read."""

_DASHES = ("solid", "dash", "dot", "dashdot")
_MOST_MODES = 4
_LEAST_CHANGE = 0.5  # %

_Key = tuple[str, str]


def history_plots(designs: Sequence[Design]) -> list[Plot]:
    """Units are matched by their place in the combination, so that different vehicles compare."""
    histories = [dict(_histories(each.table)) if len(each.table) else {} for each in designs]
    plots = []
    for title, unit in dict.fromkeys(key for each in histories for key in each):
        lines = [
            _line(design, index, design.table["time"], own[title, unit] * scale(unit))
            for index, (design, own) in enumerate(zip(designs, histories, strict=True))
            if (title, unit) in own
        ]
        label = unit or "(left - right) / (left + right)"
        plots.append(
            line_plot(title, "Time, s", label, lines, link="time", least_span=LEAST_SPAN.get(unit, 0.01))
        )
    return plots


def path_plots(designs: Sequence[Design]) -> list[Plot]:
    plots = []
    for title, end in (("First axle", 0), ("Last axle", -1)):
        lines = []
        for index, design in enumerate(designs):
            if axles := _axles(design.table):
                rows = design.table.iloc[:: len(design.table) // 2000 + 1]
                lines.append(_line(design, index, rows[f"{axles[end]}.x"], rows[f"{axles[end]}.y"]))
        if not lines:
            return []
        length, width = (max(np.ptp(np.asarray(getattr(line, key))) for line in lines) for key in "xy")
        slender = width < length / 8
        plot = line_plot(title + ", stretched sideways" * int(slender), "x, m", "y (right), m", lines)
        plot.figure["layout"]["yaxis"] |= {"autorange": "reversed"} | (
            {} if slender else {"scaleanchor": "x"}
        )
        plot.figure["layout"]["hovermode"] = "closest"
        plots.append(plot if slender else replace(plot, height=420))
    return plots


def mode_plots(designs: Sequence[Design]) -> list[Plot]:
    """The modes that come nearest to being unstable in any design, matched by name."""
    tables = [each.table[each.table["mode"] != NON_OSCILLATING] for each in designs if len(each.table)]
    if not tables:
        return []
    least = pd.concat(tables).groupby("mode")["damping_ratio"].min().nsmallest(_MOST_MODES)
    plots = []
    for mode in least.index:
        for column, label in (("damping_ratio", "Damping ratio"), ("frequency", "Frequency, Hz")):
            lines = [
                _line(design, index, rows["speed"] * scale("km/h"), rows[column])
                for index, design in enumerate(designs)
                if len(design.table) and len(rows := design.table[design.table["mode"] == mode])
            ]
            title, zero = f"{mode}: {label.partition(',')[0].lower()}", [Mark(0.0, colour=MUTED)]
            plots.append(line_plot(title, "Speed, km/h", label, lines, y_marks=zero, link="speed"))
    return plots


def change_plots(designs: Sequence[Design], names: Sequence[str]) -> list[Plot]:
    """A bar for each change of a measure that is large enough to see."""
    first, labels = designs[0], measure_labels(designs[0].command, names)
    changes = {
        labels[name].text: shares
        for name in names
        for shares in [[relative_change(first, each, name) for each in designs[1:]]]
        if any(abs(share or 0) >= _LEAST_CHANGE for share in shares)
    }
    if len(changes) < 2:
        return []
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": literal(design.name),
            "y": list(changes),
            "x": [shares[index] for shares in changes.values()],
            "marker": {"color": colour(index + 1)},
            "hovertemplate": "%{y}: %{x:+.1f} %",
        }
        for index, design in enumerate(designs[1:])
    ]
    layout = {
        "xaxis": axis("Change, %"),
        "yaxis": {"autorange": "reversed"},
        "showlegend": True,
        "hovermode": "closest",
    }
    height = 90 + len(changes) * (12 + 10 * len(bars))
    return [Plot(f"Changes from {first.name}", {"data": bars, "layout": layout}, wide=True, height=height)]


def _line(design: Design, index: int, x: pd.Series, y: pd.Series) -> Line:
    """The dashes let a line show where it lies on another."""
    return Line(design.name, x, y, colour(index), _DASHES[index % len(_DASHES)])


def _starts_of(table: pd.DataFrame, ending: str) -> list[str]:
    return [name.removesuffix(ending) for name in table.columns if name.endswith(ending)]


def _axles(table: pd.DataFrame) -> list[str]:
    """The axles that are on the road."""
    return [
        name for name in _starts_of(table, ".left.load") if len(table) and table[f"{name}.left.load"].any()
    ]


def _histories(table: pd.DataFrame) -> Iterator[tuple[_Key, pd.Series]]:
    """Each history that the table has, by its title and unit."""
    sources = [("Speed", "km/h", "ground_speed" if "ground_speed" in table else "speed")]
    if units := _starts_of(table, ".ay_sensor"):
        sources.append(("Steer at the road wheels", "deg", "steer"))
        sources += [
            (f"{title} of the {end} unit", unit, f"{name}.{column}")
            for title, unit, column in (
                ("Lateral acceleration", "g", "ay"),
                ("Yaw rate", "deg/s", "yaw_rate"),
                ("Roll", "deg", "roll"),
            )
            for end, name in (("first", units[0]), ("last", units[-1]))[: len(units)]
        ]
        sources.append(("Articulation at the last hitch", "deg", f"{units[-1]}.articulation"))
        sources.append(("Longitudinal acceleration", "g", f"{units[0]}.ax"))
    sources += [("Longitudinal acceleration", "g", "ax"), ("Vertical acceleration, downward", "g", "az")]
    sources += [(f"{end.capitalize()} wheel load", "kN", f"{end}.load") for end in ("front", "rear")]
    yield from (((title, unit), table[column]) for title, unit, column in sources if column in table)
    if axles := [name for name in _axles(table) if units and name.startswith(f"{units[-1]}.")]:
        loads = TimeSeries.of({name: table[name] for name in table.columns if name.endswith(".load")})
        yield ("Load transfer ratio of the last unit", ""), pd.Series(load_transfer(loads, axles))
    if "fork_length" in table:
        yield ("Fork dive", "mm"), table["fork_length"].iloc[0] - table["fork_length"]
        yield ("Pitch from the start, nose up", "deg"), table["pitch"] - table["pitch"].iloc[0]
