"""The measures of one run of a combination."""

import numpy as np

from roadrig.analysis.measures.histories import (
    axle_names,
    combination_of,
    lane_deviation,
    load_transfer,
    offtracking,
)
from roadrig.analysis.measures.route import route_measures
from roadrig.analysis.measures.sway import sway_damping
from roadrig.analysis.measures.understeer import understeer_gradient
from roadrig.analysis.signals import Measures, peak, stopping
from roadrig.description.manoeuvres.schedule import integral
from roadrig.simulation.results import Run

_NOISE = 1e-5
"""A peak below this, in SI units, is no response to take a ratio of."""
_CRAWL = 0.2  # m/s


def combination_measures(run: Run) -> Measures:
    vehicle, plan, samples = combination_of(run), run.scenario.plan, run.samples
    time, whole = samples["time"], not run.cut_short
    steered = plan.steers and whole
    amplifies = steered and not plan.guidance
    spun = any(event.kind == "spin" for event in run.events)
    measures = {
        "ay_amplification": amplification(run, "ay") if amplifies else None,
        "yaw_rate_amplification": amplification(run, "yaw_rate") if amplifies else None,
        "load_transfer_ratio": peak(*(load_transfer(samples, axle_names(g)) for g in vehicle.roll_groups)),
        "offtracking": peak(offtracking(samples, vehicle)) if steered and not spun else None,
        "lane_deviation": None if plan.steers else peak(lane_deviation(samples, vehicle, bool(plan.path))),
        "peak_ay": peak_of(run, "ay"),
        "peak_roll": peak_of(run, "roll"),
        "peak_articulation": peak_of(run, "articulation", slice(1, None)),
        "sway_damping": sway_damping(run),
        "distance": float(integral(time, np.abs(samples["ground_speed"]))[-1]),
    }
    if "path_error" in plan.measures:
        measures["path_error"] = peak(samples["path_offset"]) if whole else None
    if plan.route:
        measures |= route_measures(run, plan.route)
    if "understeer" in plan.measures:
        measures["understeer_deg_per_g"] = understeer_gradient(run)
    if "stopping" in plan.measures:
        measures |= stopping(time, _onward_speed(run), plan.start)
    return measures


def peak_of(run: Run, quantity: str, units: slice = slice(None)) -> float | None:
    return peak(*(run.samples[f"{unit.name}.{quantity}"] for unit in combination_of(run).units[units]))


def amplification(run: Run, quantity: str) -> float | None:
    """The last unit's peak over the first's."""
    if len(combination_of(run).units) < 2:
        return None
    first, last = peak_of(run, quantity, slice(1)), peak_of(run, quantity, slice(-1, None))
    return last / first if first and first > _NOISE and last is not None else None


def _onward_speed(run: Run) -> np.ndarray:
    """The forward speed passes zero in a spin, which is no stop. At a crawl, its sign marks the stop."""
    forward, over_ground = run.samples["speed"], np.abs(run.samples["ground_speed"])
    return np.where(over_ground > _CRAWL, np.copysign(over_ground, forward[0]), forward)
