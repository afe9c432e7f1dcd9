"""Several blocks at once give what they give one by one."""

import ctypes
import itertools

import numpy as np
import pytest

from roadrig.cosim.master import Master
from roadrig.cosim.model import FAILED, RUNNING
from roadrig.cosim.program import AT_ONCE
from roadrig.description.loading import load_scenario
from roadrig.simulation.assembly import assemble
from roadrig.simulation.timing import plan_timing
from tests.plausible import plausible

SPLIT = {"friction_scale": {"left": 0.4, "right": 1.0}}
RUNS = [
    ("tractor-semitrailer", {"kind": "step-steer", "speed": 20, "amplitude": 0.15, "start": 0}, {}),
    ("car-caravan", {"kind": "brake", "speed": 6, "deceleration": 9, "radius": 30, "start": 0}, {}),
    (plausible("pickup", 1), {"kind": "accelerate", "speed": 0, "target": 5, "start": 0}, {}),
    ("tractor-semitrailer", {"kind": "brake", "speed": 10, "start": 0}, SPLIT),
]


def master_of(vehicle, manoeuvre, road):
    scenario = load_scenario({"vehicle": vehicle, "manoeuvre": manoeuvre, "road": road, "duration": 1.5})
    assembly = assemble(scenario)
    return Master(assembly.rig, plan_timing(scenario, assembly, 1), assembly.columns, assembly.start)


def run_at_once(master, index, count):
    """The status of that many calls from that one on."""
    calls = master.program.calls[index : index + count]
    records = calls[["parameters", "states", "inputs", "outputs", "derivatives"]].tolist()
    kind = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_double, *[ctypes.c_void_p] * 5 * count)
    return kind(int(calls[AT_ONCE[count]][0]))(master.time, *itertools.chain(*records))


@pytest.mark.parametrize(("vehicle", "manoeuvre", "road"), RUNS)
def test_a_run_is_the_same_with_twins_and_without(vehicle, manoeuvre, road):
    rows = []
    for with_twins in (True, False):
        with master_of(vehicle, manoeuvre, road) as master:
            master.program.calls["twins"] *= with_twins
            master.advance(master.timing.last_step)
            rows.append(master.rows())
    assert (np.abs(rows[0] - rows[1]) <= 1e-7 * (1e-3 + np.abs(rows[1]).max(axis=0))).all()


def test_each_axles_tyres_run_at_once_until_they_branch_apart():
    with master_of("tractor-semitrailer", {"kind": "sine-steer", "start": 0}, {}) as master:
        master.advance(200)
        blocks, twins = master.wiring.blocks, np.flatnonzero(master.program.calls["twins"])
        tyres = [index for index in twins if blocks[index].block.name.endswith("tyre")]
        assert [run_at_once(master, index, 2) for index in tyres] == [RUNNING] * 6
        fours = np.flatnonzero(master.program.calls["quadruplets"]).tolist()
        assert [run_at_once(master, index, 4) for index in fours] == [RUNNING] * 2
        placed = blocks[fours[0] + 3]
        placed.block.model.inputs(master.wiring.values, placed.inputs).load = 0.0
        assert run_at_once(master, fours[0], 4) == run_at_once(master, fours[0] + 2, 2) == FAILED
        assert run_at_once(master, fours[0], 2) == RUNNING


@pytest.mark.parametrize("vehicle", ["tractor-semitrailer", "car-caravan"])
def test_in_a_turn_no_twins_give_up(vehicle):
    turn = {"kind": "step-steer", "speed": 15, "amplitude": 0.05, "start": 0}
    with master_of(vehicle, turn, {}) as master:
        master.advance(600)
        twins = np.flatnonzero(master.program.calls["twins"])
        models = {master.wiring.blocks[index].block.model.function.__name__ for index in twins}
        assert models >= {"tyre", "wheel", "axle_contact", "beam_axle"}
        assert {run_at_once(master, index, 2) for index in twins} == {RUNNING}
