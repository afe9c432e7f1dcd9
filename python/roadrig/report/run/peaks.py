"""When and where each peak among a run's measures occurs."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, assert_never

import numpy as np
from numpy.typing import ArrayLike

from roadrig.analysis.measures.histories import axle_names, lane_deviation, load_transfer, offtracking
from roadrig.analysis.measures.ride import during_the_manoeuvre, travel_histories
from roadrig.analysis.measures.route import speed_errors
from roadrig.analysis.signals import Measures
from roadrig.description.manoeuvres.schedule import integral
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.vehicle import Combination
from roadrig.report.units import quantity
from roadrig.simulation.results import Run

# For each measure, the histories that it may be the peak of, by the part that each belongs to.
_Sources = dict[str, Callable[[], Mapping[str, ArrayLike]]]

_NOISE = 1e-5


class Peak(NamedTuple):
    part: str
    time: float
    distance: float

    @property
    def text(self) -> str:
        covered = (
            quantity(self.distance, "km", 2) if self.distance > 2000 else quantity(self.distance, "m", 0)
        )
        return f"{self.part} at {self.time:.2f} s, after {covered}".strip()


def peaks(run: Run, measures: Measures) -> dict[str, Peak]:
    """Each is found by its value, so that the place and the figure cannot disagree."""
    samples, found = run.samples, {}
    time = samples["time"]
    speed, sources = _speed_and_sources(run)
    distance = integral(time, np.abs(speed))
    for name, histories in sources.items():
        if (value := measures.get(name)) is None or value < _NOISE:
            continue
        misses = {part: np.abs(np.abs(np.asarray(each)) - value) for part, each in histories().items()}
        part = min(misses, key=lambda part: np.nanmin(misses[part]))
        if misses[part][row := int(np.nanargmin(misses[part]))] < 1e-6 * value:
            found[name] = Peak(part, round(float(time[row]), 6), float(distance[row]))
    return found


def _speed_and_sources(run: Run) -> tuple[np.ndarray, _Sources]:
    samples = run.samples
    common: _Sources = {"speed_error": lambda: {"": speed_errors(run)}}
    match vehicle := run.scenario.vehicle:
        case Combination():
            return samples["ground_speed"], common | _of_combination(run, vehicle)
        case Motorcycle():
            return samples["speed"], common | _of_motorcycle(run, vehicle)
        case _:
            assert_never(vehicle)


def _of_combination(run: Run, vehicle: Combination) -> _Sources:
    samples, units = run.samples, vehicle.units

    def of_units(column: str, first: int = 0) -> dict[str, ArrayLike]:
        return {unit.name: samples[f"{unit.name}.{column}"] for unit in units[first:]}

    return {
        "peak_ay": lambda: of_units("ay"),
        "peak_roll": lambda: of_units("roll"),
        "peak_articulation": lambda: of_units("articulation", 1),
        "load_transfer_ratio": lambda: {
            " + ".join(unit.name for unit in group): load_transfer(samples, axle_names(group))
            for group in vehicle.roll_groups
        },
        "offtracking": lambda: {"": offtracking(samples, vehicle)},
        "lane_deviation": lambda: {"": lane_deviation(samples, vehicle)},
        "path_error": lambda: {"": samples["path_offset"]},
    }


def _of_motorcycle(run: Run, vehicle: Motorcycle) -> _Sources:
    samples, change = run.samples, run.samples.change
    counts = during_the_manoeuvre(run)
    fork, rear = -change("fork_length") * counts, change("ThetaFrm") * vehicle.body.ArmRrLen * counts
    used, beyond = travel_histories(samples, vehicle)
    return {
        "front_travel_used": lambda: {"": used["front"]},
        "rear_travel_used": lambda: {"": used["rear"]},
        "bottoming": lambda: beyond,
        "fork_dive": lambda: {"": fork.clip(min=0)},
        "fork_rise": lambda: {"": fork.clip(max=0)},
        "rear_squat": lambda: {"": rear.clip(min=0)},
        "rear_rise": lambda: {"": rear.clip(max=0)},
        "front_lift": lambda: {"": samples["front.clearance"].clip(min=0)},
        "rear_lift": lambda: {"": samples["rear.clearance"].clip(min=0)},
        "load_transfer": lambda: {"": (change("front.load") - change("rear.load")) / 2},
    }
