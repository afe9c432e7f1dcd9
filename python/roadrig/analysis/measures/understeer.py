"""The steer that a run's turning takes: its handling diagram, and the understeer gradient."""

import math
from typing import NamedTuple

import numpy as np

from roadrig.analysis.measures.histories import combination_of
from roadrig.constants import GRAVITY
from roadrig.description.manoeuvres.schedule import integral
from roadrig.simulation.results import Run

ACCELERATIONS_G = (0.05, 0.15)
"""The gradient is the rise in steer between these, less what the tighter curve needs at a crawl."""
_LEAST_STEER_SHARE = 0.25
"""With less of a crawl's steer than this, the turn lags too far behind the steer to give the gradient."""


class Handling(NamedTuple):
    """While the lateral acceleration rises, mirrored so that the turn is to the right."""

    rows: np.ndarray
    """The rows of the run's samples."""
    acceleration: np.ndarray
    """Speed times yaw rate, in m/s2."""
    extra_steer: np.ndarray
    """The steer beyond that of the same curvature at a crawl, in rad."""


def handling(run: Run) -> Handling:
    vehicle, samples = combination_of(run), run.samples
    side = math.copysign(1.0, run.scenario.plan.cornering_goal or 1.0)
    speed, yaw_rate = samples["speed"], side * samples[f"{vehicle.units[0].name}.yaw_rate"]
    acceleration = np.nan_to_num(speed * yaw_rate)
    rows = np.flatnonzero(acceleration >= np.maximum.accumulate(acceleration))
    rows = rows[(samples["time"][rows] >= run.scenario.plan.start) & (speed[rows] > 0)]
    at_a_crawl = np.arctan(vehicle.abilities.geometry[0].equivalent_wheelbase * yaw_rate[rows] / speed[rows])
    return Handling(rows, acceleration[rows], side * samples["steer"][rows] - at_a_crawl)


def runs_away(run: Run) -> bool:
    """Whether a rising steer tightens the turn as it does near the critical speed, or above it."""
    diagram, aims = handling(run), GRAVITY * np.array(ACCELERATIONS_G)
    if diagram.acceleration.max(initial=0.0) < aims[1]:
        return False
    steer = np.abs(run.samples.change("steer"))[diagram.rows]
    rise, extra = (
        np.diff(np.interp(aims, diagram.acceleration, each))[0] for each in (steer, diagram.extra_steer)
    )
    return bool(rise < _LEAST_STEER_SHARE * (rise - extra))


def steer_share(run: Run) -> float:
    """The steer that the run's turning took, over what it takes at a crawl. It is 0 at the critical speed.

    Headings are compared, not yaw rates, so that the slow motion counts and the quick lags do not.
    """
    vehicle, samples = combination_of(run), run.samples
    time, speed = samples["time"], samples["speed"]
    steer, yaw_rate = (samples[name] for name in ("steer", f"{vehicle.units[0].name}.yaw_rate"))
    steered = integral(time, (steer - steer[0]) * speed / vehicle.abilities.wheelbase)
    turned = integral(time, yaw_rate - yaw_rate[0])
    return float(steered @ turned / (turned @ turned)) if turned.any() else 0.0


def understeer_gradient(run: Run) -> float | None:
    """The gradient in deg/g, or None if the run does not get as far, or its turn is not steady."""
    diagram, (low, high) = handling(run), ACCELERATIONS_G
    if diagram.acceleration.max(initial=0.0) < high * GRAVITY or runs_away(run):
        return None
    steers = np.interp(ACCELERATIONS_G, diagram.acceleration / GRAVITY, diagram.extra_steer)
    return math.degrees(steers[1] - steers[0]) / (high - low)
