from dataclasses import replace

import numpy as np
import pytest

import roadrig
from roadrig.analysis.measures.run import run_measures
from roadrig.analysis.verdict import judge_run
from roadrig.simulation.results import Event
from tests.synthetic import scenario_of, synthetic_run

LIFT = Event("wheel_lift", 2, "trailer.axle1.left", "trailer.axle1.left lifts off the road")
TAIL_HEAVY = {"vehicle.units.caravan.loads.payload.cm.behind": 0.7}


@pytest.mark.parametrize(
    ("measures", "events", "level", "kinds"),
    [
        ({"sway_damping": 0.2, "load_transfer_ratio": 0.7, "lane_deviation": 0.2}, [], "good", ()),
        ({"sway_damping": 0.02}, [], "caution", ("slow_sway",)),
        ({"lane_deviation": 0.8}, [], "caution", ("lane_deviation",)),
        ({"time_to_target": None}, [], "caution", ("target_not_reached",)),
        ({"sway_damping": -0.02}, [LIFT, LIFT], "bad", ("growing_sway", "wheel_lift")),
        ({"load_transfer_ratio": 0.3}, [LIFT], "caution", ("wheel_lift",)),
        ({"load_transfer_ratio": 0.9}, [LIFT], "bad", ("wheel_lift", "high_load_transfer")),
        ({}, [Event("spin", 3, "tractor", "spins")], "bad", ("spin",)),
        ({}, [LIFT, Event("rollover", 3, "trailer", "", ends_run=True)], "bad", ("rollover", "wheel_lift")),
        ({}, [Event("fmu_ended", 3, "controller", "", ends_run=True)], "good", ()),
    ],
)
def test_the_worst_reason_sets_the_level_and_comes_first(measures, events, level, kinds):
    verdict = judge_run(synthetic_run(scenario_of(), events=events), measures)
    assert (verdict.level, verdict.kinds, len(verdict.reasons)) == (level, kinds, len(kinds))


def test_a_lane_change_that_is_cut_short_has_no_amplification_and_is_not_good():
    result = roadrig.run("lane-change", {"duration": 2.5})
    assert result.measures["ay_amplification"] is None
    assert (result.verdict, result.judgement.kinds) == ("caution", ("cut_short",))


def shortened(run, duration):
    return replace(run, samples=run.samples.at(run.samples["time"] <= duration))


def test_sway_that_grows_until_the_vehicle_slows_is_negative_at_any_duration():
    settings = {"manoeuvre.speed": "115 km/h", "road.friction_scale": 0.45, "duration": 30}
    result = roadrig.run("caravan-sway", TAIL_HEAVY | settings)
    assert (result.verdict, "growing_sway" in result.judgement.kinds) == ("bad", True)
    for duration in np.arange(3.5, 30, 0.5):
        assert run_measures(shortened(result.run, duration))["sway_damping"] < 0


def test_a_wave_on_its_way_down_a_stable_road_train_is_no_growth_at_any_duration():
    run = roadrig.run({"vehicle": "a-double", "manoeuvre": {"kind": "pulse-steer", "speed": 27}}).run
    for duration in np.arange(2.5, 13, 0.25):
        assert (run_measures(shortened(run, duration))["sway_damping"] or 0) >= 0
    short = shortened(run, 4)
    assert judge_run(short, run_measures(short)).kinds == ("unsettled",)


@pytest.mark.parametrize("disturbance", ["step", "gust", "log", "lane change", "none"])
def test_an_unstable_caravan_is_never_good_and_a_stable_one_raises_no_alarm(disturbance, tmp_path):
    time = np.arange(0, 14, 0.05)
    steer = 0.005 * np.exp(-(((time - 2) / 0.3) ** 2)) + np.random.default_rng(1).normal(0, 2e-4, len(time))
    np.savetxt(tmp_path / "log.csv", np.c_[time, steer], delimiter=",", header="time,steer", comments="")
    scenario = {
        "step": {"manoeuvre": {"kind": "step-steer", "amplitude": "0.3 deg"}},
        "gust": {"manoeuvre": {"kind": "straight"}, "wind": {"gust": {"speed": 5}}},
        "log": {"manoeuvre": {"kind": "replay", "file": str(tmp_path / "log.csv")}},
        "lane change": {"manoeuvre": {"kind": "lane-change", "offset": 0.4}},
        "none": {"manoeuvre": {"kind": "straight"}},
    }[disturbance] | {"vehicle": "car-caravan"}
    fast = roadrig.run(scenario, TAIL_HEAVY | {"manoeuvre.speed": "118 km/h"})
    hidden = disturbance in ("lane change", "none")
    assert ("unstable" if hidden else "growing_sway") in fast.judgement.kinds
    slow = roadrig.run(scenario, {"manoeuvre.speed": "75 km/h"})
    assert set(slow.judgement.kinds) <= {"lane_deviation"}


def test_modes_names_a_tyre_that_is_loaded_beyond_its_file():
    result = roadrig.modes("car-caravan", {"units.caravan.loads.payload.mass": 2600}, highest="40 km/h")
    assert (result.verdict, result.judgement.kinds) == ("caution", ("tyre_range",))
    assert result.reasons[0].startswith("caravan.axle1.")
