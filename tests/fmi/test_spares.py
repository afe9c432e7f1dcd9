"""An instance that has been used before is as good as a new one."""

import pytest

import roadrig
from roadrig.errors import SimulationError
from roadrig.fmi.fmu import Fmu
from roadrig.fmi.spares import borrowed
from roadrig.toolchain.build import body_fmu


@pytest.fixture
def body():
    return Fmu(body_fmu("TrailerBody2Axle"))


def thrown(instance, parameters):
    instance.set(parameters)
    instance.initialise()
    instance.step(0.3)
    return instance.reals(["Xe[1]", "Xe[3]", "pqr[2]", "FExt[1]", "m"])


def test_nothing_of_the_last_use_remains(body):
    with body.instantiate("trailer") as new:
        expected = thrown(new, {"xbdot_o": [20, 0, 0]})
    with borrowed(body, "trailer", "co-simulation") as first:
        thrown(first, {"m": 700.0, "FExt": [500, 0, 0], "Cd": 2.0, "p_o": [1, 2, 3]})
    with borrowed(body, "trailer", "co-simulation") as second:
        assert second is first
        assert thrown(second, {"xbdot_o": [20, 0, 0]}) == expected


def test_one_in_use_is_not_lent_again(body):
    with (
        borrowed(body, "dolly", "co-simulation") as first,
        borrowed(body, "dolly", "co-simulation") as second,
    ):
        assert first.component != second.component


def test_one_that_has_failed_is_freed(body):
    with borrowed(body, "failing", "co-simulation") as instance:
        instance.initialise()
        instance.set({"AirTemp": 20.0})
        with pytest.raises(SimulationError, match="kelvin"):
            instance.step(0.01)
    assert instance.closed


def test_a_run_does_not_depend_on_the_runs_before_it():
    short = {"duration": 2}
    first = roadrig.run("caravan-sway", short).table
    roadrig.run("crosswind", short | {"vehicle.units.caravan.sprung_mass": 900})
    assert roadrig.run("caravan-sway", short).table.equals(first)
