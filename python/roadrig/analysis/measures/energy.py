"""A motorcycle's energy account over a run, and the range that follows from it."""

import numpy as np

from roadrig.analysis.signals import Measures
from roadrig.description.manoeuvres.plan import CyclePart
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.simulation.results import Run

USES = ("drag", "rolling", "brakes", "engine_braking", "slip", "dampers", "climbing", "kinetic")
"""What the chain's work goes into, unless it is regenerated."""

_JOULES_PER_METRE = 3.6  # in one Wh/km
_LEAST_DISTANCE = 1.0  # m


def energy_measures(run: Run, vehicle: Motorcycle) -> Measures:
    """None of them has a value unless the machine got somewhere and stayed upright."""
    parts = ridden_parts(run)
    accounts = [account(run, vehicle, part) for part in parts]
    weights = [
        part.weight / max(each["distance"], _LEAST_DISTANCE)
        for part, each in zip(parts, accounts, strict=True)
    ]
    per_metre = {
        name: float(np.dot(weights, [each[name] for each in accounts]))
        for name in accounts[0]
        if name != "distance"
    }
    flows = [per_metre["drive"], *(-per_metre[name] for name in ("regenerated", *USES))]
    supplied, consumption = sum(flow for flow in flows if flow > 0), per_metre["consumption"]
    measures: Measures = {f"{name}_wh_per_km": value / _JOULES_PER_METRE for name, value in per_metre.items()}
    measures["energy_imbalance"] = float(sum(flows) / supplied) if supplied > 0.01 else None
    measures["range"] = vehicle.engine.stored_energy / consumption if consumption > 1e-3 else None
    if vehicle.engine.fuel_energy:
        measures["fuel_l_per_100km"] = litres_per_100_km(consumption, vehicle.engine.fuel_energy)
    stayed = min(each["distance"] for each in accounts) < _LEAST_DISTANCE
    return dict.fromkeys(measures) if stayed or any(event.ends_run for event in run.events) else measures


def litres_per_100_km(joules_per_metre: float, fuel_energy: float) -> float:
    return joules_per_metre / fuel_energy * 1e3 * 100e3


def ridden_parts(run: Run) -> tuple[CyclePart, ...]:
    """The parts of a test cycle that was ridden to its end, or else the whole run as one."""
    whole = CyclePart("The whole run", 0.0, float(run.samples["time"][-1]), 1.0)
    return (whole,) if run.cut_short else run.scenario.plan.cycle_parts or (whole,)


def account(run: Run, vehicle: Motorcycle, part: CyclePart) -> dict[str, float]:
    """The `distance` of that part, and its joules by term."""
    samples = run.samples

    def at_the_ends(column: str) -> np.ndarray:
        return np.interp([part.start, part.end], samples["time"], samples[column])

    totals = {
        name.removeprefix("energy."): at_the_ends(name)
        for name in samples.names
        if name.startswith("energy.")
    }
    # This comes from the speeds and not from a power, so that the account's closing is a check on the run.
    masses = {"speed": vehicle.total_mass} | {
        f"{end}.spin": wheel.inertia for end, wheel in vehicle.wheels.items()
    }
    totals["kinetic"] = np.sum([mass * at_the_ends(name) ** 2 / 2 for name, mass in masses.items()], axis=0)
    totals["distance"] = at_the_ends("x")
    return {name: float(last - first) for name, (first, last) in totals.items()}
