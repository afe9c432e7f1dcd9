"""The default step against a quarter of it, on random plausible vehicles."""

import dataclasses

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from roadrig import Controller
from roadrig.description.loading import load_scenario
from roadrig.simulation.assembly import assemble
from roadrig.simulation.stepper import simulate
from roadrig.simulation.vehicles import vehicle_rig
from tests.plausible import KINDS, plausible, vehicles

MANOEUVRES = [
    {"kind": "accelerate", "speed": 0, "target": 4},
    {"kind": "accelerate", "speed": 8, "target": 9, "acceleration": 0.8},
    {"kind": "brake", "speed": 7, "deceleration": 7, "radius": 120},
    {"kind": "step-steer", "speed": 10, "ramp": 0},
    {"kind": "pulse-steer", "speed": 20, "width": 0.1},
    {"kind": "sine-steer", "speed": 15, "frequency": 1},
]
# The share of its peak that each may be off by, and the least peak that is a response at all.
BOUNDS = {"yaw_rate": (0.005, 1e-3), "roll": (0.005, 1e-3), "ay": (0.005, 0.05), "ax": (0.03, 0.1)}
WIND = {"speed": 7, "direction": -0.7}


def errors_of(vehicle, manoeuvre, friction, **road):
    start = {} if manoeuvre["kind"] == "straight" else {"start": 0.2}
    surroundings = {"road": {"friction_scale": friction, **road}, "wind": WIND, "duration": 2.5}
    scenario = load_scenario({"vehicle": vehicle, "manoeuvre": manoeuvre | start, **surroundings})
    settled = assemble(scenario)
    default = simulate(scenario, settled=settled)
    fine = simulate(dataclasses.replace(scenario, step=default.step / 4), settled=settled)
    errors = {}
    for signal, (_, least_peak) in BOUNDS.items():
        ours, better = (run.table.filter(regex=rf"\.{signal}$") for run in (default, fine))
        # A quarter of the step still has a sixteenth of the error.
        errors[signal] = (
            16 / 15 * ((ours - better).abs() / np.maximum(better.abs().max(), least_peak)).max().max()
        )
    return errors


@settings(max_examples=14)
@given(vehicles(*KINDS), st.sampled_from(MANOEUVRES), st.sampled_from([0.6, 1]))
@example(plausible("pickup", 2), MANOEUVRES[3], 1)
@example(plausible("pickup", 10), {"kind": "brake", "speed": 12, "deceleration": 9}, 1)
@example(plausible("semitrailer", 62), MANOEUVRES[0], 1)
@example(plausible("car-trailer", 75), MANOEUVRES[2], 0.6)
def test_the_default_step_keeps_its_stated_accuracy(vehicle, manoeuvre, friction):
    for signal, error in errors_of(vehicle, manoeuvre, friction).items():
        assert error < BOUNDS[signal][0], signal


def test_opening_the_throttle_of_a_b_double_in_the_wet_is_resolved_to_half_a_percent():
    manoeuvre = {"kind": "accelerate", "speed": 5, "target": 12}
    assert max(errors_of(plausible("b-double", 7), manoeuvre, 0.6).values()) < 0.005


@pytest.mark.parametrize(
    "road",
    [{"roughness": {"class": "C"}}, {"bump": {"height": 0.05, "length": 0.6, "distance": 8, "side": "left"}}],
)
@pytest.mark.parametrize(
    ("vehicle", "speed"), [("tractor-semitrailer", 24), ("car-caravan", 28), (plausible("van", 3), 15)]
)
def test_an_uneven_road_is_resolved_as_well_as_a_smooth_one(vehicle, speed, road):
    for signal, error in errors_of(vehicle, {"kind": "straight", "speed": speed}, 1, **road).items():
        assert error < BOUNDS[signal][0], signal


@pytest.mark.parametrize(("kind", "seed"), [("semitrailer", 4), ("semitrailer", 18), ("b-double", 1)])
def test_the_shaking_of_a_tractor_is_resolved_on_a_rough_road(kind, seed):
    manoeuvre, roughness = {"kind": "straight", "speed": 24}, {"class": "C"}
    assert errors_of(plausible(kind, seed), manoeuvre, 1, roughness=roughness)["ay"] < 0.005


@pytest.mark.parametrize("vehicle", ["a-double", "truck-dog"])
def test_a_light_dolly_does_not_chatter_on_a_rough_road(vehicle):
    errors = errors_of(vehicle, {"kind": "straight", "speed": 16}, 1, roughness={"class": "C"})
    assert errors["ay"] < 0.005


def test_an_axle_that_flies_off_a_hump_is_resolved():
    manoeuvre, bump = {"kind": "straight", "speed": 20}, {"height": 0.052, "length": 1.5, "distance": 8}
    for signal, error in errors_of(plausible("car", 914), manoeuvre, 1, bump=bump).items():
        assert error < BOUNDS[signal][0], signal


def test_wheels_that_hop_on_a_very_poor_road_are_resolved():
    manoeuvre, roughness = {"kind": "straight", "speed": 14.4}, {"class": "E", "seed": 3}
    assert errors_of(plausible("pickup", 75362), manoeuvre, 1, roughness=roughness)["ay"] < 0.005


def with_dampers(vehicle, damping):
    for unit in vehicle["units"]:
        for axle in unit["axles"]:
            axle["damping"] = damping
    return vehicle


STIFFLY_DAMPED = [("semitrailer", 130e3), ("b-double", 200e3), ("rigid-truck", 400e3), ("car-trailer", 30e3)]


@pytest.mark.parametrize(("kind", "damping"), STIFFLY_DAMPED)
def test_a_gentle_run_steps_over_stiff_dampers_and_stays_accurate(kind, damping):
    vehicle = with_dampers(plausible(kind, 1), damping)
    manoeuvre = {"kind": "sine-steer", "speed": 20, "frequency": 0.5}
    scenario = load_scenario({"vehicle": vehicle, "manoeuvre": manoeuvre, "duration": 1.5})
    settled = assemble(scenario)
    run = simulate(scenario, settled=settled)
    assert run.step > 1.4 * settled.vehicle.links.usual_step
    assert simulate(dataclasses.replace(scenario, step=run.step), settled=settled).table.equals(run.table)
    for signal, error in errors_of(vehicle, manoeuvre, 1).items():
        assert error < BOUNDS[signal][0], signal


@pytest.mark.parametrize(("kind", "damping"), [("semitrailer", 60e3), *STIFFLY_DAMPED])
def test_stiff_dampers_stay_accurate_on_a_rough_road(kind, damping):
    vehicle, manoeuvre = with_dampers(plausible(kind, 4), damping), {"kind": "straight", "speed": 24}
    for signal, error in errors_of(vehicle, manoeuvre, 1, roughness={"class": "C"}).items():
        assert error < BOUNDS[signal][0], signal


def test_a_run_with_a_python_controller_does_not_count_as_gentle():
    vehicle = with_dampers(plausible("semitrailer", 1), 130e3)
    scenario = load_scenario(
        {"vehicle": vehicle, "manoeuvre": {"kind": "straight", "speed": 20}, "duration": 0.1}
    )
    settled = assemble(scenario)
    outputs = {"extra": {"to": "steer", "mode": "add"}}
    controller = Controller("idle", lambda time, sensed: {"extra": 0.0}, outputs=outputs, sample_time=0.01)
    controlled = simulate(scenario, controllers=[controller], settled=settled)
    assert controlled.step <= settled.vehicle.links.usual_step < simulate(scenario, settled=settled).step


@pytest.mark.parametrize("manoeuvre", [*MANOEUVRES[1:4], {"kind": "step-steer", "speed": 20, "ramp": 0.2}])
@pytest.mark.parametrize(("kind", "damping"), [STIFFLY_DAMPED[0], STIFFLY_DAMPED[3]])
def test_any_other_run_with_stiff_dampers_stays_accurate(kind, damping, manoeuvre):
    vehicle = with_dampers(plausible(kind, 2), damping)
    links = vehicle_rig(load_scenario({"vehicle": vehicle, "manoeuvre": manoeuvre})).links
    assert links.usual_step < links.gentle_step
    for signal, error in errors_of(vehicle, manoeuvre, 1).items():
        assert error < BOUNDS[signal][0], signal
