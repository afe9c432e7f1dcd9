"""A combination's run from above: its path with the area that it swept."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np

from roadrig.analysis.measures.histories import axle_names, track_of, track_of_point
from roadrig.description.vehicle import Combination, Unit
from roadrig.report.blocks import Plot
from roadrig.report.drawings.canvas import Point, Shape, scale_plot
from roadrig.report.drawings.combination import overall_length, plan_body
from roadrig.report.plots import ALERT, INK, Line, Mark, colour, line_plot
from roadrig.simulation.time_series import TimeSeries

_SWEPT = "#e3e9ef"
_PATH_SPACING = 0.4
_MOST_PATH_POINTS = 3000
_EVENT_SYMBOLS = ("x", "triangle-up", "diamond", "square", "circle", "triangle-down")
_LONGEST_SWEPT_PATH = 1500.0
"""On a path longer than this many metres, the area is thinner than a line."""
_MOST_POSES = 8
_ROWS_PER_OUTLINE = 5


def path_plot(
    table: TimeSeries,
    vehicle: Combination,
    *,
    title: str = "From above, to scale",
    guides: Sequence[Shape] = (),
    marks: Sequence[Mark] = (),
) -> Plot:
    """The axles' paths and the swept area, with the vehicle at a few times. `marks` are at times."""
    distance, time = _distance(table, vehicle), table["time"]
    count = int(np.clip(distance[-1] / (1.25 * overall_length(vehicle)) + 1, 2, _MOST_POSES))
    rows = _spaced_rows(distance, int(np.clip(distance[-1] / _PATH_SPACING, 200, _MOST_PATH_POINTS)))
    tracks = _end_tracks(table.at(rows), vehicle)
    shapes = _swept_area(table.at(rows), vehicle) if distance[-1] <= _LONGEST_SWEPT_PATH else []
    shapes += [
        Shape(_points(track), shade, name=name, in_legend=True) for name, (track, shade) in tracks.items()
    ]
    shapes, points = [*shapes, *guides], []
    first = track_of(table, axle_names(vehicle.units)[0])
    clearance = 0.016 * max(np.ptp(first.real) + overall_length(vehicle), 2.5 * np.ptp(first.imag))
    for row in _spaced_rows(distance, count):
        for index, unit in enumerate(vehicle.units):
            x, y, yaw = (table[f"{unit.name}.{key}"].item(row) for key in ("axle1.x", "axle1.y", "yaw"))
            shapes += [shape.placed(x, y, yaw) for shape in plan_body(unit, colour(index))]
        lead = vehicle.units[0]
        beside = track_of_point(table.at([row]), lead, 0, -lead.outline.width / 2 - clearance)[0]
        points.append(Point(beside.real, beside.imag, label=f"{time[row]:.1f} s", label_at="middle center"))
    # Events often come close together, so the legend names them.
    for mark, symbol in zip(marks, cycle(_EVENT_SYMBOLS)):
        place, note = np.interp(mark.at, time, first), f"{mark.label} at {mark.at:.2f} s"
        points.append(Point(place.real, place.imag, symbol, mark.colour, note, note))
    plot = scale_plot(title, "x, m", "y (right), m", shapes, points)
    for trace in plot.figure["data"]:
        if trace["name"] in tracks:
            trace |= {"meta": "timed", "customdata": time[rows].round(2)}
    return plot


def stretched_path_plot(table: TimeSeries, vehicle: Combination) -> list[Plot]:
    """The paths with y stretched, if they are too slender to read to scale."""
    tracks = _end_tracks(table, vehicle)
    first = tracks["first axle"][0]
    length, width = np.ptp(first.real), np.ptp(first.imag)
    if not 0.01 < width < length / 8:
        return []
    lines = [Line(name, track.real, track.imag, shade) for name, (track, shade) in tracks.items()]
    plot = line_plot("From above, stretched sideways", "x, m", "y (right), m", lines, wide=True)
    plot.figure["layout"]["yaxis"]["autorange"] = "reversed"
    return [replace(plot, height=260)]


def _distance(table: TimeSeries, vehicle: Combination) -> np.ndarray:
    first = track_of(table, axle_names(vehicle.units)[0])
    return np.cumsum(np.abs(np.diff(first, prepend=first[0])))


def _spaced_rows(distance: np.ndarray, count: int) -> np.ndarray:
    return np.unique(np.searchsorted(distance, np.linspace(0, distance[-1], count)))


def _end_tracks(table: TimeSeries, vehicle: Combination) -> dict[str, tuple[np.ndarray, str]]:
    axles = axle_names(vehicle.units)
    return {"first axle": (track_of(table, axles[0]), INK), "last axle": (track_of(table, axles[-1]), ALERT)}


def _swept_area(table: TimeSeries, vehicle: Combination) -> list[Shape]:
    sparse = table.at([*range(0, len(table), len(table) // 400 + 1), -1])
    areas = [
        Shape(_points(edge), _SWEPT, _SWEPT, name="swept area")
        for unit in vehicle.units
        for edge in _swept(sparse, unit)
    ]
    return [replace(areas[0], in_legend=True), *areas[1:]]


def _swept(table: TimeSeries, unit: Unit) -> list[np.ndarray]:
    """Polygons that together cover what the outline passes over.

    The outer edge is traced by a corner, and the inner one by the side, level with the unit's fixed axles.
    """
    front, rear, half = unit.outline.front, unit.outline.rear, unit.outline.width / 2
    pivot = unit.pivot()
    stations = [
        *np.linspace(front, rear, int((rear - front) / unit.outline.width) + 2),
        np.clip(pivot, front, rear),
    ]
    sides = [
        (track_of_point(table, unit, station, -half), track_of_point(table, unit, station, half))
        for station in stations
    ]
    corners = np.array([*sides[0], *sides[-2][::-1]])
    # A strip that doubles back cancels itself, which leaves a hole. The outlines all wind one way, so one
    # polygon that goes round each of them, and returns the way it came, fills whatever any of them covers.
    corners = corners[:, [*range(0, len(table), _ROWS_PER_OUTLINE), -1]]
    outlines = np.concatenate([corners[[0, 1, 2, 3, 0]].T.ravel(), corners[0, ::-1]])
    return [*(np.concatenate([left, right[::-1]]) for left, right in sides), outlines]


def _points(track: np.ndarray) -> np.ndarray:
    return np.column_stack([track.real, track.imag])
