"""Stability under braking: the hardest stop that locks no wheel and keeps the lane."""

from dataclasses import dataclass, replace

import numpy as np

from roadrig.analysis.assess.controls import NO_CONTROLS, Controls
from roadrig.analysis.assess.driving import Approach, upset
from roadrig.analysis.assess.procedure import Incomplete, Procedure, ProcedureResult, Reading
from roadrig.analysis.assess.wording import axle_label
from roadrig.analysis.measures.histories import lane_deviation
from roadrig.constants import GRAVITY
from roadrig.description.manoeuvres import Brake
from roadrig.description.manoeuvres.abilities import Abilities
from roadrig.description.manoeuvres.centre_line import straight_line
from roadrig.description.manoeuvres.plan import Plan
from roadrig.description.vehicle import Combination
from roadrig.progress import Progress
from roadrig.simulation.results import Run

SPEED, START = 60 / 3.6, 0.2
_FULL_PEDAL = 1.2 * GRAVITY
_HALVINGS = 7
_LANE_ROOM = 0.5
"""The metres that a truck has on each side in a lane 3.5 m wide."""


@dataclass(frozen=True)
class Stop:
    run: Run
    demand: float
    fault: str | None
    """What makes it unstable, as the start of a sentence."""

    @property
    def deceleration(self) -> float:
        """The mean over the distance, from the moment when the pedal is pressed."""
        braking = self.run.rows.at(self.run.rows["time"] >= START)
        speed = braking["speed"]
        return float((speed[0] ** 2 - speed[-1] ** 2) / (2 * np.trapezoid(speed, braking["time"])))


class _BrakingInLane(Brake):
    def plan(self, vehicle: Abilities) -> Plan:
        return replace(super().plan(vehicle), path=straight_line())


def _fault(run: Run, vehicle: Combination) -> str | None:
    for event in run.events:
        if event.kind == "wheel_lock":
            return f"A wheel of {axle_label(event.where.rpartition('.')[0])} locks"
    strays = np.abs(lane_deviation(run.rows, vehicle)).max() > _LANE_ROOM
    return upset(run) or ("It leaves its lane" if strays else None)


def _perform(vehicle: Combination, progress: Progress, controls: Controls = NO_CONTROLS) -> ProcedureResult:
    approach = Approach(vehicle, progress, controls)

    def stop(demand: float) -> Stop:
        run = approach.drive(_BrakingInLane(speed=SPEED, deceleration=demand, start=START), None)
        return Stop(run, demand, _fault(run, vehicle))

    harder = stop(_FULL_PEDAL)
    stable = None if harder.fault else harder
    for _ in range(_HALVINGS if harder.fault else 0):
        middle = stop((harder.demand + (stable.demand if stable else 0.0)) / 2)
        stable, harder = (stable, middle) if middle.fault else (middle, harder)
    if stable is None:
        raise Incomplete(f"{harder.fault} even in the gentlest stop.", harder)

    note = f"{harder.fault} in a harder stop." if harder.fault else "It is stable with the pedal right down."
    if harder.fault and any(item.key.endswith(".brake_share") for item in vehicle.assumed):
        note += " Brakes with no stated share are taken to sense their load."
    reading = Reading(stable.deceleration, note)
    return ProcedureResult({"stable_deceleration": reading}, STABLE_BRAKING.aim, stable)


STABLE_BRAKING = Procedure(
    "Stability under braking",
    ("stable_deceleration",),
    _perform,
    "From 60 km/h, a driver who steers straight makes the hardest stop in which no wheel locks and no corner "
    "moves 0.5 m sideways. The measure is the mean deceleration over the distance, with the brakes' lag.",
    frozenset({"drivetrain", "max_power", "max_steer", "outline", "aero"}),
    driven=True,
)
