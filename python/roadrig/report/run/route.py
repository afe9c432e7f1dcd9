"""The section of a run's report that goes by distance along a surveyed path."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from roadrig.analysis.measures.histories import axle_names, combination_of, load_transfer
from roadrig.analysis.measures.route import Envelope, asked_speed, envelope, worst_load_transfer
from roadrig.analysis.verdict import HIGH_LOAD_TRANSFER
from roadrig.report.blocks import Block, Paragraph, Plot, Section, Table, Tone
from roadrig.report.drawings.canvas import Point, Shape, scale_plot
from roadrig.report.histories import event_marks
from roadrig.report.plots import ALERT, INK, MUTED, Line, Mark, colour, line_plot
from roadrig.report.units import number, quantity, scale
from roadrig.simulation.results import Run

if TYPE_CHECKING:
    from roadrig.description.manoeuvres.route import Route

_SWEPT = "#d5dee7"
_MOST_POINTS = 4000
_WORST_PLACES = 5
_NOTABLE_RATIO = 0.1
_LEAST_SPAN = {"m": 0.1, "km/h": 2.0, "%": 0.5, "1/km": 0.5, "g": 0.01}


def route_section(run: Run, title: str = "Along the path") -> Section:
    if (route := run.scenario.plan.route) is None:
        return Section(title, [])
    swept, worst = envelope(run, route), _worst_places(run)
    blocks: list[Block] = [Paragraph(_origin(route)), _map(run, route, swept, worst)]
    blocks += [_worst_table(run, route, worst)] if worst else []
    return Section(title, [*blocks, *_by_station(run, route, swept)])


def _origin(route: "Route") -> str:
    survey = route.survey
    axes = "x is north and y is east, from its first point" if survey.is_map else "y points to the right of x"
    strays = f" Stray points left out: {route.stray_count}." * bool(route.stray_count)
    return (
        f"{survey.path.name} has {len(survey.lines):,} points over {quantity(route.length, 'm', 0)}, "
        f"smoothed for an accuracy of {quantity(route.noise, 'mm', 0)}. In the results, {axes}.{strays}"
    )


def _worst_places(run: Run) -> list[int]:
    """The sample of the worst load transfer in each of the worst bends, the worst first."""
    ratios = worst_load_transfer(run)
    rows: list[int] = []
    while len(rows) < _WORST_PLACES and ratios.max() > _NOTABLE_RATIO:
        rows.append(row := int(ratios.argmax()))
        # A bend reaches as far as the ratio stays above a half of its peak, and then falls.
        for side in (ratios[row + 1 :], ratios[row::-1]):
            ends = (side[:-1] < side[:1] / 2) & (np.diff(side) >= 0)
            side[: ends.argmax() if ends.any() else None] = 0.0
    return rows


def _worst_table(run: Run, route: "Route", rows: Sequence[int]) -> Table:
    ratios, samples = worst_load_transfer(run), run.samples
    stations, curvature = samples["station"], np.abs(route.curvature)
    length, cells = combination_of(run).length, []
    for row in rows:
        under = (route.stations <= stations[row]) & (route.stations >= stations[row] - length)
        radius = 1 / max(curvature[under].max(initial=0.0), 1e-9)
        cells.append(
            (
                number(stations[row], "m", 0),
                str(route.line_near(stations[row])),
                number(ratios[row], "", 2),
                number(samples["speed"][row], "km/h", 1),
                number(radius, "m", 0) if radius < 1e4 else "",
            )
        )
    header = (
        "Station, m",
        "Line of the file",
        "Load transfer ratio",
        "Speed, km/h",
        "Radius under the vehicle, m",
    )
    tones: list[Tone] = ["warning" if ratios[row] > HIGH_LOAD_TRANSFER else "" for row in rows]
    return Table(header, cells, right=range(5), tones=tones, title="Where the load transfer is worst")


def _map(run: Run, route: "Route", swept: Envelope, worst: Sequence[int]) -> Plot:
    """The swept area from above, with north up for a map, and otherwise with x to the right."""
    line, survey = route.line, route.survey

    def drawn(places: np.ndarray) -> np.ndarray:
        return np.column_stack([places.imag, places.real] if survey.is_map else [places.real, places.imag])

    def beside(stations: np.ndarray, offsets: np.ndarray | float = 0.0) -> np.ndarray:
        x, y, heading = (np.interp(stations, route.stations, each) for each in (line.x, line.y, line.heading))
        return drawn(x + 1j * y + 1j * offsets * np.exp(1j * heading))

    stations, left, right = (values[:: len(values) // _MOST_POINTS + 1] for values in swept)
    edge = np.vstack([beside(stations, left), beside(stations, right)[::-1]])
    shapes = [Shape(edge, MUTED, _SWEPT, 0.5, name="swept area", in_legend=True)] if len(stations) else []
    centre = beside(np.linspace(0.0, route.length, _MOST_POINTS))
    shapes.append(Shape(centre, INK, dashed=True, name="path", in_legend=True))
    points = [Point(centre[0, 0], centre[0, 1], "circle", "white", "start", label="start")]
    ratios = worst_load_transfer(run)
    for row in worst:
        station = run.samples["station"][row]
        note, label = f"at {quantity(station, 'm', 0)}", number(ratios[row], "", 2)
        across, up = beside(np.array([station]))[0]
        points.append(Point(across, up, "diamond", ALERT, "worst load transfer", note, label))
    labels = ("East, m", "North, m") if survey.is_map else ("x, m", "y (right), m")
    return scale_plot("Swept area", *labels, shapes, points, y_up=survey.is_map)


def _by_station(run: Run, route: "Route", swept: Envelope) -> list[Plot]:
    vehicle, samples = combination_of(run), run.samples
    station, on_path = samples["station"], (route.stations >= 0) & (route.stations <= route.length)
    marks = [replace(each, at=np.interp(each.at, samples["time"], station)) for each in event_marks(run)]

    def plot(
        title: str, unit: str, lines: Sequence[Line], caption: str = "", limits: Sequence[Mark] = ()
    ) -> Plot:
        shown = [replace(line, y=np.asarray(line.y) * scale(unit)) for line in lines]
        least = _LEAST_SPAN.get(unit, 0.01)
        return line_plot(
            title,
            "Station, m",
            unit,
            shown,
            x_marks=marks,
            y_marks=limits,
            caption=caption,
            link="station",
            least_span=least,
        )

    def of_road(name: str, values: np.ndarray, shade: str = INK) -> Line:
        return Line(name, route.stations[on_path], values[on_path], shade)

    transfer = [
        Line(
            " + ".join(unit.name for unit in group),
            station,
            load_transfer(samples, axle_names(group)),
            colour(vehicle.units.index(group[-1])),
        )
        for group in vehicle.roll_groups
    ]
    axle = "last" if run.scenario.plan.guidance else "first"
    limits = [
        Mark(side * HIGH_LOAD_TRANSFER, "caution")
        for side in (-1, 1)
        if max(np.nan_to_num(side * np.asarray(line.y)).max() for line in transfer) > HIGH_LOAD_TRANSFER / 2
    ]
    edges = [Line("right edge", swept.stations, swept.right), Line("left edge", swept.stations, swept.left)]
    speeds = [
        Line("driven", station, samples["speed"], INK),
        Line("asked for", station, asked_speed(run), MUTED, "dot"),
    ]
    plots = [
        plot(
            "Load transfer ratio",
            "(left - right) / (left + right)",
            transfer,
            f"At the {axle} axle's station.",
            limits,
        ),
        plot("Swept area, right of the path", "m", edges),
        plot("Curvature, to the right", "1/km", [of_road("", 1e3 * route.curvature)]),
        plot("Speed", "km/h", speeds),
        plot(
            f"{axle.capitalize()} axle, right of the path",
            "m",
            [Line("", station, samples["path_offset"], INK)],
        ),
    ]
    if route.height.any() or route.bank.any():
        slopes = [
            of_road("grade", route.grade, colour(0)),
            of_road("bank, right side down", route.bank, colour(1)),
        ]
        plots.append(plot("Slopes in the file", "%", slopes))
    return plots
