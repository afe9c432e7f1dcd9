"""The understeer gradient, from two speeds on one circle."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from roadrig.analysis.assess.controls import NO_CONTROLS, Controls
from roadrig.analysis.assess.driving import Approach, upset
from roadrig.analysis.assess.procedure import Incomplete, Procedure, ProcedureResult, Reading
from roadrig.analysis.assess.relevance import INERTIA_KEYS, ROAD_TEST_BLIND_TO
from roadrig.analysis.assess.sides import SIDE_NAMES, both_ways
from roadrig.analysis.measures.understeer import ACCELERATIONS_G
from roadrig.analysis.verdict import oversteer
from roadrig.constants import GRAVITY
from roadrig.description.manoeuvres import Turn
from roadrig.description.vehicle import Combination
from roadrig.progress import Progress

RADIUS = 100.0
_HARDER_G = (0.225, 0.3)
_SETTLING, _AVERAGING = 6.0, 2.0
_TOLERANCE = 0.1
"""The share by which the lateral acceleration may miss its aim while the steer is read."""


def _perform(
    vehicle: Combination, progress: Progress, controls: Controls = NO_CONTROLS, harder: bool = False
) -> ProcedureResult:
    first, wheelbase = vehicle.units[0], vehicle.abilities.wheelbase

    def steady(aim: float, side: int) -> tuple[float, float]:
        """The steer in degrees beyond what the curvature needs, and the lateral acceleration in g."""
        speed = math.sqrt(aim * GRAVITY * RADIUS)
        manoeuvre = Turn(speed=speed, radius=RADIUS, angle=side * 2 * math.pi, start=0.2)
        duration = round(vehicle.length / speed + _SETTLING + _AVERAGING, 1)
        run = Approach(vehicle, progress, controls).drive(manoeuvre, duration)
        if ending := upset(run):
            raise Incomplete(f"{ending} on a radius of {RADIUS:.0f} m, at {aim} g.")
        late = run.rows.at(run.rows["time"] >= duration - _AVERAGING)
        yaw_rate = side * late[f"{first.name}.yaw_rate"]
        reached = yaw_rate * late["speed"] / GRAVITY
        if np.abs(reached / aim - 1).max() > _TOLERANCE:
            raise Incomplete(f"The vehicle cannot hold a steady {aim} g on a radius of {RADIUS:.0f} m.")
        extra = side * late["steer"] - wheelbase * yaw_rate / late["speed"]
        return math.degrees(extra.mean()), float(reached.mean())

    def least(points: list[tuple[float, float]], side: int) -> Reading:
        try:
            steer, acceleration = np.diff([*points, *(steady(aim, side) for aim in _HARDER_G)], axis=0).T
        except Incomplete as stop:
            return Reading(None, str(stop))
        step, aims = int(np.argmin(steer / acceleration)), (*ACCELERATIONS_G, *_HARDER_G)
        note = f"It understeers least from {aims[step]} to {aims[step + 1]} g."
        return Reading(float(steer[step] / acceleration[step]), note)

    def to(side: int) -> ProcedureResult:
        points = [steady(aim, side) for aim in ACCELERATIONS_G]
        steer, acceleration = np.diff(points, axis=0)[0]
        gradient = float(steer / acceleration)
        note = "The vehicle oversteers: it needs less steer as it goes faster." * (gradient < 0)
        readings = {"understeer_deg_per_g": Reading(gradient, note)}
        if harder:
            readings["least_understeer_deg_per_g"] = least(points, side)
        method = f"{(TOWING_UNDERSTEER if harder else UNDERSTEER).aim} Run to the {SIDE_NAMES[side]}."
        return ProcedureResult(readings, method, hazards=oversteer(gradient, wheelbase))

    return both_ways(vehicle, controls, to)


UNDERSTEER = Procedure(
    "Steady circle",
    ("understeer_deg_per_g",),
    _perform,
    "A driver holds the first axle on a radius of 100 m, at the speeds that give 0.05 g and 0.15 g. The "
    "understeer gradient is the rise in road-wheel steer over the rise in lateral acceleration.",
    ROAD_TEST_BLIND_TO | INERTIA_KEYS,
    driven=True,
)
TOWING_UNDERSTEER = replace(
    UNDERSTEER,
    measures=(*UNDERSTEER.measures, "least_understeer_deg_per_g"),
    perform=partial(_perform, harder=True),
    aim=f"{UNDERSTEER.aim} The driver goes on to 0.225 g and 0.3 g, and the least of the three gradients is "
    "the understeer up to 0.3 g.",
)
