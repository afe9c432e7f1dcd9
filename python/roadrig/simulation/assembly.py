"""A scenario as a wired rig in equilibrium."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from roadrig.cosim.ode import BEFORE_START, Numbers, Ode
from roadrig.cosim.rig import OperatingPoint, Rig
from roadrig.cosim.stability import FOR_DAMPERS, eigenvalues_of, false_growth
from roadrig.description.scenario import Scenario
from roadrig.progress import Progress, silent
from roadrig.simulation.equilibrium.start import starting_states
from roadrig.simulation.parts.links import SMALLEST_STEP, round_step
from roadrig.simulation.parts.wind import QUICKEST_RISE
from roadrig.simulation.results import Event
from roadrig.simulation.vehicles import VehicleRig, vehicle_rig

STABILITY_MARGIN = 1.15
"""The default step could be this much longer before a mode of the rig at its start would grow."""
_GENTLE_RISE = 0.12
"""The links' `gentle_step` resolves a steer or a gust that takes this many seconds to reach its peak."""
_GENTLER_RISE = 0.2
"""Likewise with the bend `FOR_DAMPERS`."""


@dataclass(frozen=True)
class Assembly:
    """External components add to the vehicle's own `rig`, `columns` and `events`."""

    vehicle: VehicleRig
    rig: Rig
    start: OperatingPoint
    step: float
    """The largest that suits the rig."""
    columns: list[str]
    events: Callable[[Mapping[str, float]], list[Event]]
    """What has happened, from the discrete states."""
    steady_values: Mapping[str, float]
    """The starting value of each signal that can be driven."""
    fast_modes: NDArray[np.inexact]
    """The eigenvalues that could limit the step."""
    stretch: float = 1.0
    """How much longer the step may be in a gentle run with no controller."""
    reserve: float = 1.0
    """How much longer it could be, if only stability counted."""

    def rewired(self, scenario: Scenario) -> "Assembly":
        """Reuse this equilibrium for a scenario that starts as this one does."""
        vehicle = vehicle_rig(scenario)
        return replace(self, vehicle=vehicle, rig=vehicle.rig)


def assemble(scenario: Scenario, progress: Progress = silent) -> Assembly:
    vehicle = vehicle_rig(scenario, progress)
    progress("Loading the models, or compiling them if they are new", None)
    with Ode(vehicle.rig) as ode:
        progress("Settling the vehicle", None)
        states = starting_states(ode, vehicle)
        modes = _fast_modes(vehicle, ode, states)
        step, stretched, usual = _stable_steps(vehicle, modes)
        start = ode.point(states, BEFORE_START)
        # Other parts' loads on an input are not its own value.
        steady = {
            name: 0.0 if name in vehicle.rig.loads else ode.wiring.value(name) for name in vehicle.drivable
        }
    stretch, reserve = stretched / step, usual / step
    return Assembly(
        vehicle, vehicle.rig, start, step, vehicle.columns, vehicle.events, steady, modes, stretch, reserve
    )


def _fast_modes(vehicle: VehicleRig, ode: Ode, states: Numbers) -> NDArray[np.inexact]:
    """They are local, so looking at one neighbourhood at a time keeps the cost linear in the rig's size."""
    slopes, pairs, found = ode.slopes(BEFORE_START, states), vehicle.gather(lambda part: part.mirrored()), []
    for near in vehicle.neighbourhoods(ode.state_names):
        place = {ode.state_names[state]: number for number, state in enumerate(near)}
        mirrored = [(place[left], place[right]) for left, right in pairs if {left, right} <= place.keys()]
        found.append(eigenvalues_of(slopes[near][:, near], np.array(mirrored, np.intp).reshape(-1, 2)))
    eigenvalues = np.concatenate(found)
    return eigenvalues[eigenvalues.imag >= 0]


def _stable_steps(vehicle: VehicleRig, eigenvalues: NDArray[np.inexact]) -> tuple[float, float, float]:
    """The run's step, that step stretched, and the vehicle's usual one: all stable for those modes."""
    links = vehicle.links

    def stable(step: float, least: float, bend: float) -> float:
        while step > least and false_growth(eigenvalues, STABILITY_MARGIN * step, bend).max() > 0:
            step = round_step(0.9 * step)
        return step

    usual, scenario = stable(links.usual_step, SMALLEST_STEP, 0.0), vehicle.scenario
    divisor = max(vehicle.step_divisor(controlled=True), _divisor_for(scenario, _GENTLE_RISE))
    step = min(usual, links.gentle_step / divisor)
    if max(vehicle.step_divisor(controlled=False), _divisor_for(scenario, _GENTLER_RISE)) > 1:
        return step, step, usual
    if links.gentle_step > links.usual_step:
        return step, max(step, stable(links.gentle_step, step, FOR_DAMPERS)), usual
    return step, usual, usual


def _divisor_for(scenario: Scenario, gentle_rise: float) -> int:
    """The error after a corner in a demand grows with its steepness, and with the square of the step."""
    plan, rise_times = scenario.plan, [gentle_rise]
    if plan.steer and plan.steer.values.any() and not plan.log:
        changes = np.abs(np.diff(plan.steer.values)) / np.abs(plan.steer.values).max()
        rise_times += list(np.diff(plan.steer.times)[changes > 0] / changes[changes > 0])
    if plan.sine and plan.sine.amplitude:
        rise_times.append(1 / (2 * math.pi * plan.sine.frequency))
    if gust := scenario.wind.gust:
        rise_times.append(gust.ramp)
    for_steering = math.ceil(math.sqrt(gentle_rise / max(min(rise_times), QUICKEST_RISE)))
    # Wheels that lock or come to rest shake the links' own modes, and traction control does so even more.
    return max(for_steering, 3 if plan.pedals == "power" else 1 if plan.goal is None else 2)
