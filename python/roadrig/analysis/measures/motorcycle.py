"""The measures of one run of a motorcycle."""

import numpy as np

from roadrig.analysis.measures.energy import energy_measures
from roadrig.analysis.measures.ride import ride_measures, suspension_measures
from roadrig.analysis.signals import Measures, peak, stopping, time_of_reaching
from roadrig.description.manoeuvres.schedule import integral
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.simulation.results import Run


def motorcycle_measures(run: Run) -> Measures:
    vehicle, plan, table = run.scenario.vehicle, run.scenario.plan, run.samples
    assert isinstance(vehicle, Motorcycle)
    time, speed = table["time"], table["speed"]
    measures: Measures = {
        "stopping_distance": None,
        **suspension_measures(run, vehicle),
        "load_transfer": peak((table.change("front.load") - table.change("rear.load")) / 2),
        **{f"{end}_lift": max(0.0, float(table[f"{end}.clearance"].max())) for end in vehicle.wheels},
        "distance": float(integral(time, np.abs(speed))[-1]),
    }
    if run.scenario.road.is_uneven:
        measures |= ride_measures(run, vehicle)
    if "stopping" in plan.measures:
        stop = stopping(time, speed, plan.start)
        stop["mean_deceleration"] = mean_deceleration(time, speed, plan.start)
        measures |= dict.fromkeys(stop) if any(event.ends_run for event in run.events) else stop
    if "energy" in plan.measures:
        measures |= energy_measures(run, vehicle)
    return measures


def mean_deceleration(time: np.ndarray, speed: np.ndarray, start: float) -> float | None:
    """The mean from 80 % to 10 % of the speed at `start`, which leaves out the brakes' build-up."""
    fast, slow = np.interp(start, time, speed) * np.array([0.8, 0.1])
    times = [time_of_reaching(time, -speed, -level, start) for level in (fast, slow)]
    if times[0] is None or times[1] is None or slow <= 0.01:
        return None
    first, last = np.interp([times[0], times[1]], time, integral(time, speed))
    return float((fast**2 - slow**2) / (2 * (last - first))) if last > first else None
