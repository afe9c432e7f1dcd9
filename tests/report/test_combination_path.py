import numpy as np
import pytest

from roadrig.report.drawings.path import path_plot
from tests.synthetic import TIME, scenario_of, synthetic_run


def test_the_swept_area_of_a_steady_turn_lies_between_the_radii_that_geometry_gives():
    scenario = scenario_of("car-caravan")
    car, caravan = scenario.vehicle.units
    signals, angle = {}, 0.5 * TIME
    for unit, pivot, radius in ((car, car.axles[-1], 10.0), (caravan, caravan.axles[0], 9.0)):
        signals[f"{unit.name}.yaw"] = angle
        for index, axle in enumerate(unit.axles):
            place = (pivot.behind - axle.behind - 1j * radius) * np.exp(1j * angle)
            signals |= {
                f"{unit.name}.axle{index + 1}.x": place.real,
                f"{unit.name}.axle{index + 1}.y": place.imag,
            }
    plot = path_plot(synthetic_run(scenario, signals).rows, scenario.vehicle)
    radii = np.concatenate(
        [np.hypot(trace["x"], trace["y"]) for trace in plot.figure["data"] if trace["name"] == "swept area"]
    )
    front_corner = np.hypot(10 + car.outline.width / 2, car.axles[-1].behind - car.outline.front)
    assert (radii.min(), radii.max()) == pytest.approx(
        (9 - caravan.outline.width / 2, front_corner), abs=2e-3
    )


def test_a_trailer_that_pivots_on_the_spot_sweeps_a_disc_with_no_holes():
    scenario = scenario_of("car-caravan")
    signals = {"caravan.yaw": 0.35 * TIME, "caravan.axle1.x": 0 * TIME, "caravan.axle1.y": 50 + 0 * TIME}
    plot = path_plot(synthetic_run(scenario, signals).rows, scenario.vehicle)
    places = 50j + np.outer(np.linspace(0.1, 2.8, 10), np.exp(1j * np.arange(0, 6.28, 0.1))).ravel()
    filled = np.zeros(len(places), dtype=bool)
    for trace in plot.figure["data"]:
        if trace["name"] == "swept area":
            bearings = np.unwrap(np.angle(trace["x"] + 1j * trace["y"] - places[:, None]))
            filled |= np.abs(bearings[:, -1] - bearings[:, 0]) > np.pi  # browsers fill where it winds round
    assert filled.all()
