"""The step and the length of a run."""

import math
from fractions import Fraction

import numpy as np

from roadrig.cosim.master import Timing
from roadrig.cosim.ode import BEFORE_START, Ode
from roadrig.cosim.stability import FOR_DAMPERS, FOR_ROADS, THIRD_ORDER, false_growth
from roadrig.description.scenario import MAX_RESULT_ROWS, Scenario
from roadrig.description.surroundings import Road
from roadrig.errors import InputError, SimulationError
from roadrig.simulation.assembly import STABILITY_MARGIN, Assembly

SAMPLE_INTERVAL = 0.01
"""Measures are taken from samples this far apart, whatever `output_interval` is."""
MAX_STEPS = 2_000_000_000
MAX_RESULT_VALUES = 500_000_000
_ROUGH_ROAD_DIVISOR, _HARSH_ROAD_DIVISOR, _HUMP_DIVISOR = 1.8, 3, 6
"""Roughness shakes the links' own modes, which the usual step keeps stable but does not resolve.

A bump, a profile or the worst roughness may also lift a wheel, and a hump across the road a whole axle.
"""
_LEAST_HARSH_CLASS = "E"
_MOST_ROAD_PER_STEP, _LEAST_SPEED = 0.053, 25.0
"""In tyre radii, and m/s. A smaller tyre passes on more of the quick shaking, and more still at speed."""
_SHARE_WITHOUT_TWIST = 0.8
"""This halves the error too, where stiff dampers rule the twist out."""
_TWIST_MARGIN = 1.6
"""A body that integrates twisted ramps of force can chatter at 0.7 of the step that the modes allow."""


def plan_timing(
    scenario: Scenario, assembly: Assembly, column_count: int, held_inputs: bool = False
) -> Timing:
    """A step that divides the output interval and every sample time."""
    rig, duration = assembly.rig, scenario.plan.duration
    periods = [scenario.output_interval, *(block.sample_time or 0.0 for block in rig.blocks)]
    periods += [external.sample_time or 0.0 for external in rig.externals]
    fractions = [Fraction(period).limit_denominator(10**7) for period in periods]
    denominator = math.lcm(*(fraction.denominator for fraction in fractions))
    common = math.gcd(*(int(fraction * denominator) for fraction in fractions)) / denominator
    largest = scenario.step or _default_step(scenario, assembly, held_inputs)
    if common < largest / 50 and common < min(period for period in periods if period):
        raise InputError(
            f"{scenario.source}: output_interval and the sample times share no step above {common:.3g} s. "
            "Make them multiples of one another."
        )
    step = common / math.ceil(common / largest - 1e-9)
    bend = _bend(scenario, assembly, step)
    if step > STABILITY_MARGIN * assembly.stretch * assembly.step:
        _refuse_if_unstable(assembly, step, bend)
    rows = math.ceil(duration / scenario.output_interval - 1e-9)
    if duration / step > MAX_STEPS:
        raise InputError(
            f"{scenario.source}: duration: {duration:g} s in steps of {step:g} s "
            f"is past the limit of {MAX_STEPS:,} steps"
        )
    if rows * column_count > MAX_RESULT_VALUES:
        raise InputError(
            f"{scenario.source}: {duration:g} s would give {rows:,} rows of {column_count} columns, "
            f"past the limit of {MAX_RESULT_VALUES:,} values. Raise output_interval."
        )
    duration = scenario.duration or math.ceil(duration / SAMPLE_INTERVAL - 1e-9) * SAMPLE_INTERVAL
    steps_per_row = round(scenario.output_interval / step)
    sample_interval = SAMPLE_INTERVAL * math.ceil(duration / SAMPLE_INTERVAL / MAX_RESULT_ROWS)
    steps_per_sample = max(1, round(sample_interval / step))
    # Each jump of a held input makes the fastest modes ring. Only a step beyond the default can feed them.
    jumps = held_inputs or any(period > 1.5 * step for period in periods[1:])
    twists = scenario.road.is_uneven and bend == THIRD_ORDER and _can_twist(assembly, step)
    return Timing(
        step,
        duration,
        steps_per_row,
        0 if steps_per_sample == steps_per_row else steps_per_sample,
        watches_chatter=not jumps or step > assembly.step,
        bend=bend,
        twist=FOR_ROADS if twists else 0.0,
    )


def _default_step(scenario: Scenario, assembly: Assembly, held_inputs: bool) -> float:
    road = scenario.road
    if road.is_uneven:
        radius = min(wheel.wheels.tyre.radius for wheel in assembly.vehicle.wheels)
        speed = max(float(np.abs(scenario.plan.speed.values).max()), _LEAST_SPEED)
        step = min(assembly.step / _divisor_for(road), _MOST_ROAD_PER_STEP * radius / speed)
        return step if _can_twist(assembly, step) else _SHARE_WITHOUT_TWIST * step
    # What a controller will ask for is unknown, so its run does not count as gentle.
    controlled = held_inputs or assembly.rig.overrides or assembly.rig.externals
    return assembly.step * (1.0 if controlled else assembly.stretch)


def _divisor_for(road: Road) -> float:
    if road.bump and road.bump.side == "both":
        return _HUMP_DIVISOR
    if road.bump or road.measured or (road.roughness and road.roughness.road_class >= _LEAST_HARSH_CLASS):
        return _HARSH_ROAD_DIVISOR
    return _ROUGH_ROAD_DIVISOR


def _can_twist(assembly: Assembly, step: float) -> bool:
    return bool(false_growth(assembly.fast_modes, _TWIST_MARGIN * step, THIRD_ORDER, FOR_ROADS).max() <= 0)


def _bend(scenario: Scenario, assembly: Assembly, step: float) -> float:
    """It follows from the step, so that a run which states its default step is the same run."""
    share = step / assembly.step - 1e-9
    if scenario.road.is_uneven and share <= 1 / _ROUGH_ROAD_DIVISOR:
        return THIRD_ORDER
    if assembly.reserve > 1:
        # A step that is short for the sake of accuracy can afford a bend, which is less stable.
        return min(max((assembly.reserve / share - 1) / 2, 0.0), THIRD_ORDER)
    return FOR_DAMPERS if share > 1 and assembly.stretch > 1 else 0.0


def _refuse_if_unstable(assembly: Assembly, step: float, bend: float) -> None:
    """A run that blows up at once can end in a false rollover before the master's own watch has seen it."""
    with Ode(assembly.rig) as ode:
        slopes = ode.slopes(BEFORE_START, ode.states_at(assembly.start))
    eigenvalues, shapes = np.linalg.eig(slopes)
    growth = false_growth(eigenvalues, step / STABILITY_MARGIN, bend)
    if growth.max() > 0:
        state = ode.state_names[np.abs(shapes[:, growth.argmax()]).argmax()]
        component = ode.wiring.signal(state).owner
        raise SimulationError(
            f"The run diverges from t = 0 s: '{component}' moves faster than a step "
            f"of {step:g} s can follow. Leave `step` out, or make it {assembly.step:.3g} s or less."
        )
