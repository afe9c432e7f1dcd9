"""A run's columns against time, for any vehicle."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from roadrig.report.blocks import Plot, Section
from roadrig.report.plots import ALERT, MUTED, Line, Mark, colour, line_plot
from roadrig.report.units import scale
from roadrig.simulation.results import Run

# Less than this is flat to an engineer, by the unit shown.
LEAST_SPAN = {"km/h": 2.0, "deg": 0.05, "deg/s": 0.05, "g": 0.005, "kN": 0.1, "m": 0.02, "mm": 1.0, "%": 0.5}


def history(
    run: Run, title: str, unit: str, lines: Sequence[Line], *, limits: Sequence[Mark] = (), caption: str = ""
) -> Plot:
    """Lines of SI values against time, shown in `unit`, with the run's events marked."""
    return line_plot(
        title,
        "Time, s",
        unit,
        [replace(line, y=np.asarray(line.y) * scale(unit)) for line in lines],
        x_marks=event_marks(run),
        y_marks=[replace(limit, at=limit.at * scale(unit)) for limit in limits],
        caption=caption,
        link="time",
        least_span=LEAST_SPAN.get(unit, 0.01),
    )


def columns(run: Run, names: Mapping[str, str], first_colour: int = 0) -> list[Line]:
    """A line for each column, by its label."""
    return [
        Line(label, run.rows["time"], run.rows[column], colour(first_colour + index))
        for index, (label, column) in enumerate(names.items())
    ]


def event_marks(run: Run) -> list[Mark]:
    """The first event of each kind."""
    first = {event.kind: event for event in reversed(run.events)}
    return [
        Mark(event.time, kind.replace("_", " "), ALERT if event.ends_run else MUTED)
        for kind, event in sorted(first.items(), key=lambda item: item[1].time)
    ]


def requested_section(run: Run) -> Section:
    """The columns that the scenario's `outputs` asked for."""
    plots = [history(run, name, run.units[name], columns(run, {"": name})) for name in run.scenario.outputs]
    return Section("Further outputs", plots)
