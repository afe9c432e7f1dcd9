"""Runs made of chosen signals, for testing what reads a run without simulating one."""

import numpy as np

from roadrig.analysis.measures.histories import axle_names
from roadrig.description.loading import load_scenario
from roadrig.simulation.results import Run
from roadrig.simulation.time_series import TimeSeries

TIME = np.linspace(0, 10, 1001)
SPEED = 20.0

_OF_A_UNIT = {"m": "x y z", "rad": "roll pitch yaw", "rad/s": "yaw_rate", "m/s2": "ax ay ay_sensor"}
_OF_A_HITCH = {"rad": "articulation", "N": "hitch.fx hitch.fy hitch.fz"}
_OF_A_WHEEL = {"N": "load fx fy", "rad/s": "spin", "1": "slip", "N.m": "brake_torque"}


def scenario_of(vehicle="tractor-semitrailer", manoeuvre=None, overrides=None):
    return load_scenario({"vehicle": vehicle, "manoeuvre": manoeuvre or {"kind": "sine-steer"}}, overrides)


def synthetic_run(scenario, signals=None, events=(), cut_short=False):
    """Straight running along x with 10 kN on every wheel, apart from `signals`."""
    units = {"time": "s", "steer": "rad", "speed": "m/s", "ground_speed": "m/s", "path_offset": "m"}
    values = {"time": TIME, "speed": SPEED}

    def declare(owner, names):
        units.update({f"{owner}.{name}": unit for unit, text in names.items() for name in text.split()})

    for unit, start in zip(scenario.vehicle.units, scenario.vehicle.first_axle_positions, strict=True):
        declare(unit.name, _OF_A_UNIT)
        values[f"{unit.name}.x"] = SPEED * TIME + start - unit.loaded_cm.behind
        values[f"{unit.name}.z"] = -unit.loaded_cm.height
        declare(unit.name, _OF_A_HITCH if unit.front_hitch else {})
        for axle, name in zip(unit.axles, axle_names([unit]), strict=True):
            declare(name, {"m": "x y z", "rad": "roll"})
            values[f"{name}.z"] = -axle.centre_height
            values[f"{name}.x"] = SPEED * TIME + start - axle.behind
            for side in ("left", "right"):
                declare(f"{name}.{side}", _OF_A_WHEEL)
                values[f"{name}.{side}.load"] = 1e4
    assert set(signals or {}) <= set(units)
    columns = dict.fromkeys(units, 0.0) | values | (signals or {})
    if "ground_speed" not in (signals or {}):
        columns["ground_speed"] = np.abs(columns["speed"])
    table = TimeSeries.of(columns)
    return Run(scenario, table, units, list(events), step=0.001, samples=table, cut_short=cut_short)
