"""Time histories that follow from a combination's results table."""

from collections.abc import Sequence

import numpy as np

from roadrig.analysis.measures.offtracking import offset_from_path
from roadrig.description.vehicle import Combination, Unit
from roadrig.simulation.results import Run
from roadrig.simulation.time_series import TimeSeries

_STRAIGHT_CURVATURE = 1e-4  # 1/m
"""On this curve, a vehicle 25 m long is 3 cm from the tangent."""


def combination_of(run: Run) -> Combination:
    vehicle = run.scenario.vehicle
    assert isinstance(vehicle, Combination)
    return vehicle


def axle_names(units: Sequence[Unit]) -> list[str]:
    """How each axle's columns begin, front to rear."""
    return [f"{unit.name}.axle{axle.number}" for unit in units for axle in unit.axles]


def track_of(table: TimeSeries, name: str) -> np.ndarray:
    """The places of an axle or a unit on the road, as x + iy."""
    return table[f"{name}.x"] + 1j * table[f"{name}.y"]


def track_of_point(table: TimeSeries, unit: Unit, behind: float, right: float) -> np.ndarray:
    """The places of a point on the unit. They are taken from the axle, so that roll does not move them."""
    turn = np.exp(1j * table[f"{unit.name}.yaw"])
    return track_of(table, f"{unit.name}.axle1") + complex(-behind, right) * turn


def lane_deviation(table: TimeSeries, vehicle: Combination, driven: bool = False) -> np.ndarray:
    """How far to the right of its starting line each moment's most displaced corner of any outline is.

    If a driver keeps the lane, that line is where the corner would be with no wind or bank.
    """
    offsets = np.array(
        [
            (corner := track_of_point(table, unit, behind, right).imag) - (right if driven else corner[0])
            for unit in vehicle.units
            for behind in (unit.outline.front, unit.outline.rear)
            for right in (-unit.outline.width / 2, unit.outline.width / 2)
        ]
    )
    return np.asarray(offsets[np.abs(offsets).argmax(axis=0), np.arange(len(table))])


def load_transfer(table: TimeSeries, axles: Sequence[str]) -> np.ndarray:
    """Left minus right wheel loads over their sum; NaN while these axles are all in the air."""
    left, right = (
        np.sum([table[f"{axle}.{side}.load"] for axle in axles], axis=0) for side in ("left", "right")
    )
    return (left - right) / np.where(left + right > 0, left + right, np.nan)


def offtracking(table: TimeSeries, vehicle: Combination) -> np.ndarray:
    """The last axle's distance to the right of the first axle's path."""
    axles, leader = axle_names(vehicle.units), vehicle.units[0].name
    speed = table["speed"]
    came_straight = abs(table[f"{leader}.yaw_rate"][0]) <= _STRAIGHT_CURVATURE * max(abs(speed[0]), 1)
    approach = table[f"{leader}.yaw"][0] if came_straight else None
    return offset_from_path(track_of(table, axles[0]), track_of(table, axles[-1]), speed, approach)
