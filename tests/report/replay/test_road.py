import numpy as np
import pytest

import roadrig
from roadrig.report.replay.combination import combination_road
from roadrig.report.replay.scene import packed


def sections_of(scenario):
    run = roadrig.run(scenario).run
    return combination_road(run.scenario.vehicle, run.scenario, run.rows).sections()


def test_the_road_has_the_scenarios_grade_bank_and_bump():
    bump = {"distance": 12, "height": 0.06, "length": 3, "side": "left"}
    road = sections_of(
        {
            "vehicle": "car-caravan",
            "manoeuvre": {"kind": "straight", "speed": 6},
            "duration": 5,
            "road": {"grade": 0.08, "bank": 0.04, "bump": bump},
        }
    )
    near = (road["x"] > 0) & (road["x"] < 28)
    x, heights = road["x"][near], -(road["z"] + road["left"])[near]
    assert road["bank"][near][0] == pytest.approx(0.04, abs=0.003)
    assert np.polyfit(x, heights, 1)[0] == pytest.approx(0.08, abs=0.002)
    relief = heights - 0.08 * x
    assert relief.max() - relief[0] == pytest.approx(0.06, abs=0.012)
    assert x[relief.argmax()] == pytest.approx(13.5, abs=0.4)


def test_a_level_road_stays_level_under_a_rollover_and_follows_the_turn():
    road = sections_of(
        {"vehicle": "tractor-semitrailer", "manoeuvre": {"kind": "turn", "radius": 15, "speed": 12}}
    )
    assert np.abs([road["z"], road["left"], road["right"], road["bank"]]).max() < 0.004
    bend = (road["x"] > 1) & (road["y"] < 14)
    assert np.hypot(road["x"], road["y"] - 15)[bend] == pytest.approx(15, abs=0.01)


def test_packing_loses_only_the_resolution():
    values = np.cumsum(np.random.default_rng(0).normal(size=5000)) + 1e5
    history = packed(values, 1e-3)
    assert np.cumsum(np.cumsum(history["bends"])) * history["step"] == pytest.approx(values, abs=5.1e-4)
