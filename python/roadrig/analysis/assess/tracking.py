"""Tracking on a straight path: the width of road that a vehicle takes on a rough, cambered highway."""

from dataclasses import dataclass

import numpy as np

from roadrig.analysis.assess.controls import NO_CONTROLS, Controls
from roadrig.analysis.assess.driving import Approach, first_axle, upset
from roadrig.analysis.assess.procedure import Incomplete, Procedure, ProcedureResult, Reading
from roadrig.analysis.assess.relevance import BRAKE_KEYS
from roadrig.analysis.assess.sides import SIDE_NAMES, both_ways
from roadrig.analysis.assess.vehicle_classes import without_dollies
from roadrig.description.manoeuvres import Straight
from roadrig.description.surroundings import Road
from roadrig.description.vehicle import Combination, Unit
from roadrig.progress import Progress
from roadrig.simulation.time_series import TimeSeries

SPEED, CROSSFALL = 90 / 3.6, 0.04
_LEAD_IN, _LENGTH = 100.0, 1000.0
_ROUGHNESS = {"class": "B", "seed": 0}
_PERCENTILE = 99


@dataclass(frozen=True)
class TrackingEvidence:
    stations: np.ndarray
    widths: np.ndarray
    percentile: float


def swept_widths(table: TimeSeries, vehicle: Combination, stations: np.ndarray) -> np.ndarray:
    """At each place along the road, the width that the bodies' corners cover, seen from above."""
    across = [
        np.interp(stations, track.real, track.imag)
        for unit in without_dollies(vehicle)
        for track in _corner_tracks(table, unit)
    ]
    return np.asarray(np.ptp(across, axis=0))


def _corner_tracks(table: TimeSeries, unit: Unit) -> list[np.ndarray]:
    """The paths of the outline's eight corners, as x + iy."""
    x, y, roll, yaw = (table[f"{unit.name}.{name}"] for name in ("x", "y", "roll", "yaw"))
    cm, outline = unit.rigid.cm, unit.outline
    sideways = [
        (side * outline.width / 2 - cm.right) * np.cos(roll) + (height - cm.height) * np.sin(roll)
        for side in (-1, 1)
        for height in (0.0, outline.height)
    ]
    return [
        x + 1j * y + (cm.behind - behind + 1j * right) * np.exp(1j * yaw)
        for behind in (outline.front, outline.rear)
        for right in sideways
    ]


def _perform(vehicle: Combination, progress: Progress, controls: Controls = NO_CONTROLS) -> ProcedureResult:
    duration = round((_LEAD_IN + _LENGTH + vehicle.length) / SPEED + 0.5, 1)
    stations = np.arange(0.0, _LENGTH)

    def to(side: int) -> ProcedureResult:
        road = Road.model_validate({"bank": side * CROSSFALL, "roughness": _ROUGHNESS})
        run = Approach(vehicle, progress, controls, road).drive(
            Straight(speed=SPEED, keep_lane=True), duration
        )
        if ending := upset(run):
            raise Incomplete(f"{ending} on a straight, rough road at 90 km/h.")
        widths = swept_widths(run.rows, vehicle, _LEAD_IN + stations)
        evidence = TrackingEvidence(stations, widths, float(np.percentile(widths, _PERCENTILE)))
        error = np.abs(run.rows[f"{first_axle(vehicle)}.y"]).max()
        method = (
            f"{TRACKING.aim} Run with the {SIDE_NAMES[side]} side lower: the first axle kept within "
            f"{1000 * error:.0f} mm of the line."
        )
        return ProcedureResult({"tracking_width": Reading(evidence.percentile)}, method, evidence)

    return both_ways(vehicle, controls, to)


TRACKING = Procedure(
    "Straight path",
    ("tracking_width",),
    _perform,
    "At 90 km/h, a driver keeps the first axle on a straight line for 1000 m, on a road of ISO 8608 class B "
    "with a crossfall of 4 %. The measure is the 99th percentile of the width that the outlines cover, seen "
    "from above, with their lean and without dollies.",
    BRAKE_KEYS | {"max_steer"},
    driven=True,
    laden_only=True,
)
