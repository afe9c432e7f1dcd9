"""A run along a surveyed path, by station: the ground that it swept, and where things happened."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from roadrig.analysis.measures.histories import axle_names, combination_of, load_transfer, track_of_point
from roadrig.analysis.signals import Measures
from roadrig.simulation.results import Run

if TYPE_CHECKING:
    from roadrig.description.manoeuvres.route import Route

_POSE_SPACING, _MOST_POSES = 0.1, 100_000  # m; a longer path has its poses further apart
_POINT_SPACING = 2.5  # m along a side
_PROJECTIONS = 5


class Envelope(NamedTuple):
    """The furthest that any outline reached on each side of the path. Offsets are positive to the right."""

    stations: np.ndarray
    left: np.ndarray
    right: np.ndarray


def route_measures(run: Run, route: "Route") -> Measures:
    swept, ratios = envelope(run, route), worst_load_transfer(run)
    widths = swept.right - swept.left
    # A strip on the inside of a bend is shorter than the centre line beside it.
    shortening = (
        1 - np.interp(swept.stations, route.stations, route.curvature) * (swept.left + swept.right) / 2
    )
    whole = not run.cut_short and len(widths) > 1
    return {
        "swept_width": float(widths.max()) if whole else None,
        "swept_area": float(np.trapezoid(widths * shortening, swept.stations)) if whole else None,
        "load_transfer_station": float(run.samples["station"][ratios.argmax()]),
    }


def worst_load_transfer(run: Run) -> np.ndarray:
    """At each sample, the size of the worst roll group's ratio."""
    groups = combination_of(run).roll_groups
    ratios = [load_transfer(run.samples, axle_names(group)) for group in groups]
    return np.asarray(np.abs(np.nan_to_num(ratios)).max(axis=0))


def asked_speed(run: Run, late: float = 0.0) -> np.ndarray:
    """What the manoeuvre asked for at each sample, or if it goes by time, that many seconds before."""
    plan = run.scenario.plan
    if plan.timetable:
        return np.asarray(np.interp(run.samples["station"], plan.timetable.stations, plan.timetable.asked))
    return plan.speed.at(run.samples["time"] - late)


def speed_errors(run: Run) -> np.ndarray:
    """How much too fast each sample is. A test cycle may be ridden up to a second early or late."""
    speed, delays = run.samples["speed"], np.linspace(-1, 1, 21)
    wanted = [asked_speed(run, late) for late in (delays if run.scenario.plan.cycle_parts else [0.0])]
    return np.asarray(speed - np.clip(speed, np.min(wanted, axis=0), np.max(wanted, axis=0)))


def envelope(run: Run, route: "Route") -> Envelope:
    """What the outlines swept, from the path's start to the furthest station that was reached."""
    vehicle, reverses = combination_of(run), run.scenario.plan.direction < 0
    reached = np.maximum.accumulate(np.nan_to_num(run.samples["station"])).clip(0.0, route.length)
    marks = np.linspace(0.0, reached[-1], int(min(reached[-1] / _POSE_SPACING, _MOST_POSES)) + 1)
    poses = run.samples.at(np.unique(np.searchsorted(reached, marks)))
    stations = np.linspace(0.0, reached[-1], len(poses) // 3 + 1)
    width = max(reached[-1] / max(len(stations) - 1, 1), _POSE_SPACING)
    left, right = np.full(len(stations), np.inf), np.full(len(stations), -np.inf)

    last_axle = vehicle.units[-1].axles[-1].behind - vehicle.first_axle_positions[-1]
    curvature = route.curvature
    for unit, position in zip(vehicle.units, vehicle.first_axle_positions, strict=True):
        outline = unit.outline
        behinds = np.linspace(
            outline.front, outline.rear, int((outline.rear - outline.front) / _POINT_SPACING) + 2
        )
        for side in (-outline.width / 2, outline.width / 2):
            guess = poses["station"] + (outline.front - position - last_axle * reverses) * (2 * reverses - 1)
            for behind in behinds:
                guess, offset = _beside(route, curvature, track_of_point(poses, unit, behind, side), guess)
                bins = np.rint(guess / width).astype(int)
                on_path = (bins >= 0) & (bins < len(stations))
                np.minimum.at(left, bins[on_path], offset[on_path])
                np.maximum.at(right, bins[on_path], offset[on_path])
    passed = right > left
    return Envelope(stations[passed], left[passed], right[passed])


def _beside(
    route: "Route", curvature: np.ndarray, places: np.ndarray, near: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The station and the offset of each place, on the stretch of the path that is near that station."""
    line = route.line
    for _ in range(_PROJECTIONS):
        node = np.rint((near - line.first_station) / line.spacing).clip(0, len(line.x) - 1).astype(int)
        seen = (places - line.x[node] - 1j * line.y[node]) * (
            line.cos_heading[node] - 1j * line.sin_heading[node]
        )
        near = (
            line.first_station
            + node * line.spacing
            + seen.real / np.maximum(1 - curvature[node] * seen.imag, 0.4)
        )
    return near, seen.imag
