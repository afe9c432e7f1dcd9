"""Rearward amplification and transient offtracking, in the lane change of SAE J2179."""

from dataclasses import dataclass

import numpy as np

from roadrig.analysis.assess.controls import NO_CONTROLS, Controls
from roadrig.analysis.assess.driving import Approach, first_axle, side_acceleration, sway_growth, upset
from roadrig.analysis.assess.procedure import Incomplete, Procedure, ProcedureResult, Reading
from roadrig.analysis.assess.relevance import ROAD_TEST_BLIND_TO
from roadrig.analysis.assess.sides import SIDE_NAMES, both_ways
from roadrig.analysis.assess.vehicle_classes import without_dollies
from roadrig.analysis.assess.wording import axle_label
from roadrig.analysis.measures.histories import axle_names, load_transfer
from roadrig.analysis.signals import peak
from roadrig.analysis.verdict import Finding
from roadrig.constants import GRAVITY
from roadrig.description.manoeuvres import LaneChange
from roadrig.description.vehicle import Combination, Unit
from roadrig.progress import Progress
from roadrig.simulation.results import Run
from roadrig.simulation.time_series import TimeSeries

SPEED, OFFSET, LENGTH = 88 / 3.6, 1.46, 61.0
_PATH_TOLERANCE = 0.15
_HIGH_LOAD_TRANSFER = 0.8
_RUN_OUT = 8.0
"""The seconds after the last axle leaves the course. Sway that is greatest in the last 3 is growing."""


@dataclass(frozen=True)
class LaneChangeEvidence:
    run: Run
    side: int


def _perform(vehicle: Combination, progress: Progress, controls: Controls = NO_CONTROLS) -> ProcedureResult:
    approach = Approach(vehicle, progress, controls)
    duration = round(1 + (LENGTH + vehicle.length) / SPEED + _RUN_OUT, 1)

    def to(side: int) -> ProcedureResult:
        manoeuvre = LaneChange(speed=SPEED, offset=side * OFFSET, length=LENGTH, start=1.0)
        return read_lane_change(approach.drive(manoeuvre, duration), vehicle, side)

    return both_ways(vehicle, controls, to)


def read_lane_change(run: Run, vehicle: Combination, side: int) -> ProcedureResult:
    table, evidence = run.rows, LaneChangeEvidence(run, side)
    time, steer_axle = table["time"], first_axle(vehicle)
    if ending := upset(run):
        raise Incomplete(f"{ending} in the lane change, after {time[-1]:.1f} s.", evidence)
    along = np.clip(table[f"{steer_axle}.x"] / LENGTH, 0, 1)
    path = side * OFFSET * (along - np.sin(2 * np.pi * along) / (2 * np.pi))
    error = float(np.abs(table[f"{steer_axle}.y"] - path).max())
    if error > _PATH_TOLERANCE:
        raise Incomplete(
            f"The vehicle cannot hold the path: its first axle strays by {error:.2f} m.", evidence
        )
    rear = np.abs(last_group_acceleration(table, vehicle))
    if rear[time > time[-1] - 3].max() > 0.95 * rear.max() or sway_growth(run, vehicle):
        raise Incomplete("The sway does not die away after the lane change.", evidence)

    amplitude = float(np.abs(side_acceleration(table, steer_axle)).max())
    overshoot = float((side * table[f"{axle_names(vehicle.units)[-1]}.y"]).max()) - OFFSET
    transfer = peak(*(load_transfer(table, axle_names(group)) for group in vehicle.roll_groups))
    lifts = (event.where.rpartition(".")[0] for event in run.events if event.kind == "wheel_lift")
    lifted = next(lifts, None)
    readings = {
        "rearward_amplification": Reading(float(rear.max()) / amplitude),
        "transient_offtracking": Reading(overshoot),
        "load_transfer_ratio": Reading(transfer, f"A wheel of {axle_label(lifted)} lifts." if lifted else ""),
    }
    method = (
        f"{LANE_CHANGE.aim} Run to the {SIDE_NAMES[side]} for {time[-1]:.1f} s: the first axle kept within "
        f"{1000 * error:.0f} mm of the path, and its acceleration peaked at {amplitude / GRAVITY:.3f} g."
    )
    return ProcedureResult(readings, method, evidence, hazards=_hazards(transfer or 0.0, lifted))


def _hazards(transfer: float, lifted: str | None) -> tuple[Finding, ...]:
    tipping = transfer > _HIGH_LOAD_TRANSFER
    if lifted:
        reason = f"A wheel of {axle_label(lifted)} lifts in the lane change"
        return (Finding("wheel_lift", "bad" if tipping else "caution", reason),)
    reason = f"The load transfer ratio reaches {transfer:.2f} in the lane change"
    return (Finding("high_load_transfer", "caution", reason),) * tipping


def amplified_units(vehicle: Combination) -> list[Unit]:
    """The last roll-coupled group without dollies and the prime mover, as PBS clause C12.3(c) has it."""
    trailers = without_dollies(vehicle)[1:] or vehicle.units
    return [unit for unit in vehicle.roll_groups[-1] if unit in trailers]


def last_group_acceleration(table: TimeSeries, vehicle: Combination) -> np.ndarray:
    """The mean over the bodies and liquids of the `amplified_units`, weighted by overturning moment."""
    masses = {}
    for unit in amplified_units(vehicle):
        masses[f"{unit.name}.ay"] = unit.rigid
        liquids = ((number, load) for number, load in enumerate(unit.loads, 1) if load.sloshes)
        masses |= {f"{unit.name}.tank{number}.ay": load.frozen for number, load in liquids}
    weights = [each.mass * max(each.cm.height, 1e-3) for each in masses.values()]
    return np.average(table.columns(masses), axis=1, weights=weights)


LANE_CHANGE = Procedure(
    "Lane change",
    ("rearward_amplification", "transient_offtracking", "load_transfer_ratio"),
    _perform,
    "At 88 km/h, a driver takes the first axle's centre 1.46 m across in 61 m, which is one sine of 0.15 g "
    "at 0.4 Hz. Rearward amplification is the peak of sum(m h ay) / sum(m h) over the sprung masses of the "
    "last roll-coupled group, without dollies and the prime mover, over the first axle's peak. "
    "Transient offtracking is the last axle's overshoot of the exit line.",
    ROAD_TEST_BLIND_TO,
    driven=True,
    at_worst_fill=True,
)
