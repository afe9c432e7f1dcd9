"""A run that starts in a curve with a grade and a bank."""

import numpy as np
import pytest

import roadrig
from roadrig import InputError
from tests.plausible import plausible
from tests.vehicles import plain_truck, run


@pytest.mark.parametrize(
    ("vehicle", "speed", "radius", "grade", "bank", "duration"),
    [
        ("b-double", 3, 15, 0.06, 0.05, 0.5),
        (plausible("b-double", 3), 3.9, 31, -0.027, 0.001, 0.1),
        ("truck-dog", 8, -45, 0.08, 0.03, 0.5),
        ("car-caravan", -2, 20, 0.1, -0.06, 0.2),
    ],
    ids=range(4),
)
def test_it_starts_steady_and_climbs_at_the_grade(vehicle, speed, radius, grade, bank, duration):
    road = {"grade": grade, "bank": bank}
    table = run(vehicle, kind="brake", speed=speed, radius=radius, road=road, duration=duration).table
    assert table.filter(regex=r"\.(roll|pitch|yaw_rate|articulation)$").agg(np.ptp).max() < 2e-5
    turned, rise = (
        table.filter(regex=rf"\.{name}$").iloc[[0, -1], -1].diff().iloc[-1] for name in ("yaw", "z")
    )
    assert -rise == pytest.approx(grade * radius * turned, rel=1e-3)


def test_a_bank_carries_a_truck_round_a_curve_that_would_roll_it_over_on_the_level():
    curve = {"kind": "brake", "speed": 20, "radius": 60, "duration": 0.1}
    with pytest.raises(InputError, match=r"manoeuvre\.radius"):
        run(plain_truck(), **curve)
    table = run(plain_truck(), road={"bank": 0.6}, **curve).table
    assert abs(table["trailer.ay_sensor"].iloc[-1]) < 1.0


def test_a_long_empty_train_starts_on_a_steep_curve():
    """Its tyres are pressed by less than the road falls under them in any but the least first step."""
    empty = {f"units.trailer{number}.loads": [] for number in (1, 2)}
    keys = {"speed": 7, "radius": 60, "road": {"grade": 0.1, "bank": 0.04}, "start": 5, "duration": 0.2}
    table = run("a-double", empty, kind="brake", **keys).table
    assert table["trailer2.axle3.left.load"].min() > 0
    assert np.ptp(table["trailer2.ay"]) < 1e-3


@pytest.mark.parametrize("speed", ["30 km/h", "30.5 km/h", "31 km/h"])
@pytest.mark.parametrize("road", [{"grade": 0.06}, {"bank": 0.04}])
def test_a_curve_starts_just_above_the_speed_at_which_a_steered_axle_locks(speed, road):
    manoeuvre = {"kind": "brake", "speed": speed, "radius": -60, "start": 5}
    table = roadrig.run({"vehicle": "tanker", "manoeuvre": manoeuvre, "road": road, "duration": 0.5}).table
    assert np.allclose(table["tractor.yaw_rate"], -table["speed"] / 60, rtol=0.02)


@pytest.mark.parametrize("vehicle", ["car-caravan", "tractor-semitrailer"])
def test_moving_off_on_a_bank_holds_the_course_as_a_rolling_start_does(vehicle):
    def drift(speed):
        manoeuvre = {"kind": "accelerate", "speed": speed, "target": 8, "acceleration": 0.5}
        result = roadrig.run({"vehicle": vehicle, "manoeuvre": manoeuvre, "road": {"bank": 0.025}})
        return result.measures["lane_deviation"]

    assert drift(0) == pytest.approx(drift(1), abs=0.05)
