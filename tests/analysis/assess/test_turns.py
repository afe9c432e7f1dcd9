import numpy as np
import pytest

from roadrig.analysis.assess.outlines import Outlines
from roadrig.analysis.assess.procedure import Incomplete
from roadrig.analysis.assess.turns import RIGHT_ANGLE, TURNING_CIRCLE, deemed_to_comply
from roadrig.description.loading import load_vehicle
from roadrig.progress import silent
from roadrig.simulation.time_series import TimeSeries
from tests.vehicles import G, plain_truck, planar_tyre, planar_unit, run

WHEELBASE, HITCH, TRAILER, HALF = 3.7, 3.2, 7.7, 1.25
SIDEWALL = 1.0 + 0.29 * 0.52
OUTLINES = {
    "units.tractor.outline": {"front": -1.4, "rear": 4.5, "width": 2 * HALF},
    "units.trailer.outline": {"front": -8.3, "rear": 4.3, "width": 2 * HALF},
}


def truck(changes=None):
    return load_vehicle(plain_truck(), OUTLINES | (changes or {}))


def rolling_without_slip(radius, angle, side=1, step=0.005):
    """A table of the truck on a straight, an arc and a straight, with each axle dragged after its hitch."""
    heading = np.clip(np.arange(-2, radius * angle + 25, step) / radius, 0, angle)
    fronts = -2 + step * np.cumsum(np.exp(1j * heading))
    rear, rows = fronts[0] - WHEELBASE, []
    last = fronts[0] - HITCH - TRAILER
    for front in fronts:
        ahead = (front - rear) / abs(front - rear)
        rear, kingpin = front - WHEELBASE * ahead, front - HITCH * ahead
        behind = (kingpin - last) / abs(kingpin - last)
        last = kingpin - TRAILER * behind
        rows.append((front, ahead, last, behind))
    front, ahead, last, behind = np.array(rows[::10]).T
    columns = {}
    for name, place, direction in (("tractor", front, ahead), ("trailer", last, behind)):
        columns |= {f"{name}.axle1.x": place.real, f"{name}.axle1.y": side * place.imag}
        columns[f"{name}.yaw"] = side * np.unwrap(np.angle(direction))
    return TimeSeries.of(columns)


def steady_radii(radius):
    """Of the tractor's rear axle and of the trailer's."""
    rear = np.sqrt(radius**2 - WHEELBASE**2)
    return rear, np.sqrt(rear**2 + (WHEELBASE - HITCH) ** 2 - TRAILER**2)


@pytest.mark.parametrize("side", [1, -1])
def test_the_measures_of_a_long_turn_are_those_of_circles(side):
    outlines = Outlines(rolling_without_slip(14.0, 3 * np.pi, side), truck(), side)
    rear, trailer = steady_radii(14.0)
    corner = np.hypot(rear + HALF, WHEELBASE + 1.4)
    assert outlines.swept_path().size == pytest.approx(corner - (trailer - HALF), abs=0.005)
    assert outlines.nearest_to(14j).size == pytest.approx(trailer - HALF, abs=0.005)
    assert outlines.furthest_from(14j) == pytest.approx(corner, abs=0.005)
    frontal = corner - np.hypot(rear + SIDEWALL, WHEELBASE)
    assert outlines.frontal_swing().size == pytest.approx(frontal, abs=0.005)


def test_a_long_tail_sets_the_outer_edge_of_the_swept_path():
    outlines = Outlines(rolling_without_slip(14.0, 3 * np.pi), truck({"units.trailer.outline.rear": 11.0}), 1)
    trailer = steady_radii(14.0)[1]
    assert outlines.swept_path().size == pytest.approx(
        np.hypot(trailer + HALF, 11) - (trailer - HALF), abs=0.01
    )


def test_tail_swing_of_a_trailer_that_pivots_at_once_is_its_corner_radius_less_its_side_radius():
    angle = np.linspace(0, 1, 2001)
    table = {"trailer.yaw": angle, "tractor.yaw": angle}
    for name in ("tractor", "trailer"):
        table[f"{name}.axle1.x"], table[f"{name}.axle1.y"] = 10 * np.sin(angle), 10 * (1 - np.cos(angle))
    swing = Outlines(TimeSeries.of(table), truck({"units.trailer.outline.rear": 6.0}), 1).tail_swing().size
    assert swing == pytest.approx(np.hypot(10 + HALF, 6.0) - (10 + HALF), abs=1e-4)


def test_steady_offtracking_agrees_with_geometry():
    table = run(plain_truck(), kind="turn", speed="3 km/h", radius=14, angle="450 deg", duration=125).table
    radius = np.hypot(table["trailer.axle1.x"].iloc[-1], table["trailer.axle1.y"].iloc[-1] - 14)
    assert radius == pytest.approx(steady_radii(14.0)[1], abs=0.03)


def test_the_right_angle_agrees_with_rolling_without_slip():
    radius = np.hypot(np.sqrt(12.5**2 - WHEELBASE**2) - SIDEWALL, WHEELBASE)
    ideal = Outlines(rolling_without_slip(radius, np.pi / 2), truck(), 1)
    gaps = [ideal.swept_path(), ideal.tail_swing(), ideal.frontal_swing(), *ideal.trailer_swings(radius)]
    values = [reading.value for reading in RIGHT_ANGLE.perform(truck(), silent).readings.values()][:-1]
    assert values == pytest.approx([gap.size for gap in gaps], abs=0.04)


@pytest.mark.parametrize("side", [1, -1])
def test_mod_and_dom_of_corners_that_follow_known_curves(side):
    """Each corner bulges out of the exit by a parabola, the trailer's further and later."""
    station = np.linspace(0, 30, 3001)
    corners = {
        "tractor": (0.5 - 0.01 * (station - 12) ** 2, 1.4),
        "trailer": (0.7 - 0.02 * (station - 15) ** 2, 8.3),
    }
    table = {}
    for name, (outward, overhang) in corners.items():
        table[f"{name}.axle1.x"], table[f"{name}.axle1.y"] = outward - HALF, side * (station - overhang)
        table[f"{name}.yaw"] = side * np.pi / 2
    mod, dom = Outlines(TimeSeries.of(table), truck(), side).trailer_swings(10.0)
    # The difference is greatest where the slopes agree, at 18 m.
    assert (mod.size, dom.size) == pytest.approx((0.52 - 0.14, 0.7 - 0.5), abs=1e-4)


@pytest.mark.parametrize(
    ("kingpin", "front", "width", "deemed"),
    [(8.13, 9.7, 2.55, True), (8.14, 9.7, 2.55, False), (8.13, 9.7, 2.6, False), (7.7, 9.9, 2.55, False)],
)
def test_a_semitrailer_of_legal_shape_is_deemed_to_comply_up_to_8135_mm(kingpin, front, width, deemed):
    trailer = {"front_hitch.behind": -kingpin, "outline.front": -front, "outline.width": width}
    vehicle = truck({f"units.trailer.{key}": value for key, value in trailer.items()})
    assert bool(deemed_to_comply(vehicle)) == deemed


@pytest.mark.parametrize("name", ["b-double", "truck-dog", "car-caravan"])
def test_nothing_but_a_single_semitrailer_is_deemed_to_comply(name):
    assert not deemed_to_comply(load_vehicle(name))


def test_the_turning_circle_agrees_with_rolling_without_slip():
    radius = np.hypot(np.sqrt(12.5**2 - (WHEELBASE + 1.4) ** 2) - HALF, WHEELBASE)
    ideal = Outlines(rolling_without_slip(radius, 2 * np.pi), truck(), 1).nearest_to(1j * radius).size
    found = TURNING_CIRCLE.perform(truck(), silent).readings["turning_circle_inner_radius"]
    assert found.value == pytest.approx(ideal, abs=0.07)


def test_the_circle_shrinks_to_keep_a_trailer_corner_inside():
    outcome = TURNING_CIRCLE.perform(truck({"units.trailer.outline.front": -11.0}), silent)
    table, centre = outcome.evidence.run.table, outcome.evidence.centre
    axle = table["trailer.axle1.x"] + 1j * table["trailer.axle1.y"]
    corner = axle + (11.0 - 1j * HALF) * np.exp(1j * table["trailer.yaw"])
    on_circle = table["tractor.yaw"].between(np.pi, 1.8 * np.pi)
    assert np.abs(corner - centre)[on_circle].max() == pytest.approx(12.5, abs=0.05)


@pytest.mark.parametrize("procedure", [RIGHT_ANGLE, TURNING_CIRCLE], ids=lambda each: each.title)
def test_too_little_steer_leaves_a_turn_incomplete(procedure):
    with pytest.raises(Incomplete, match="more than its max_steer of 15 deg"):
        procedure.perform(truck({"units.tractor.max_steer": "15 deg"}), silent)


def test_the_steer_tyres_overcome_the_scrub_of_a_tandem():
    mass, wheelbase, half_spread, stiffness = 12_000, 3.0, 0.65, 150e3
    axles = [(0, "steer"), (wheelbase - half_spread, "drive"), (wheelbase + half_spread, "drive")]
    unit = planar_unit("truck", mass, 30_000, 1.5, axles, 600, "plain")
    tyre = planar_tyre(0.0, 4e6, cornering_stiffness=stiffness, friction=5)
    result = RIGHT_ANGLE.perform(load_vehicle({"tyres": {"plain": tyre}, "units": [unit]}), silent)
    # The tandem's two axles slip in opposite ways, and the steer axle balances their couple.
    radius, front_mass = 11.1, mass * (1 - 1.5 / wheelbase)
    couple = 2 * (2 * stiffness) * half_spread**2 / radius
    force = (couple / wheelbase + front_mass * (5 / 3.6) ** 2 / radius) * np.hypot(1, wheelbase / radius)
    assert result.readings["steer_friction_demand"].value == pytest.approx(
        force / (0.8 * front_mass * G), rel=0.05
    )
