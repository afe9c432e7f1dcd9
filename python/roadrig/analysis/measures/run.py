"""The measures of one run, in SI units. A measure is None where the run does not give one."""

from dataclasses import replace
from typing import assert_never

import numpy as np

from roadrig.analysis.logs.matches import log_measures
from roadrig.analysis.measures.combination import combination_measures
from roadrig.analysis.measures.motorcycle import motorcycle_measures
from roadrig.analysis.measures.route import speed_errors
from roadrig.analysis.signals import Measures, peak, time_of_reaching
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.vehicle import Combination
from roadrig.simulation.results import Run
from roadrig.simulation.time_series import TimeSeries

_NEAR_TARGET = 0.995
"""A driver eases off towards a speed, and may never quite pass it."""


def run_measures(run: Run) -> Measures:
    time, speed = run.samples["time"], run.samples["speed"]
    match vehicle := run.scenario.vehicle:
        case Combination():
            measures = combination_measures(run)
        case Motorcycle():
            measures = motorcycle_measures(run)
        case _:
            assert_never(vehicle)
    plan = run.scenario.plan
    if "time_to_target" in plan.measures and plan.goal:
        reached = time_of_reaching(
            time, speed * np.sign(plan.goal), _NEAR_TARGET * abs(plan.goal), plan.start
        )
        measures["time_to_target"] = None if reached is None else reached - plan.start
    if "speed_error" in plan.measures:
        measures["speed_error"] = peak(speed_errors(run))
    return measures | log_measures(run)


def void_measures(run: Run) -> Measures:
    """The names of a failed run's measures. It gets no values, since they could look right and be wrong."""
    first_row = TimeSeries(run.rows.names, np.nan_to_num(run.rows.values[:1]))
    start = replace(run, rows=first_row, samples=first_row)
    return dict.fromkeys(run_measures(start)) if len(start.samples) else {}
