"""Hitches, suspensions and roads, each against the effect that it must have."""

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from roadrig import load_vehicle
from tests.vehicles import G, plain_truck, run

MOMENTS = [f"trailer.hitch.m{axis}" for axis in "xyz"]


def steady_turn(vehicle, overrides=None, speed=15, radius=120, outputs=None):
    return run(
        vehicle, overrides, kind="brake", speed=speed, radius=radius, start=9, duration=0.01, outputs=outputs
    ).table.iloc[0]


def test_a_ball_passes_no_moment_but_its_stabilisers():
    outputs = [name.replace("trailer", "caravan") for name in MOMENTS]
    free, damped = (
        run(
            "car-caravan",
            {"units.caravan.front_hitch.friction_torque": torque},
            kind="pulse-steer",
            speed=28,
            outputs=outputs,
        ).table
        for torque in (0, 300)
    )
    assert not free[outputs].to_numpy().any()
    assert damped[outputs].abs().max().tolist() == pytest.approx([0, 0, 300])
    late = free.time > 8
    assert np.ptp(damped["caravan.yaw_rate"][late]) < 0.2 * np.ptp(free["caravan.yaw_rate"][late])


def test_a_fifth_wheel_locks_roll_when_straight_and_pitch_when_folded():
    row = steady_turn(plain_truck(), outputs=MOMENTS)
    assert row["trailer.roll"] == pytest.approx(row["tractor.roll"], rel=0.03)
    row = steady_turn(plain_truck(), {"units.trailer.cm.right": 0.2}, speed=2, radius=9, outputs=MOMENTS)
    # The moment lies along the tractor's x axis, and none of it is about the kingpin.
    assert row["trailer.articulation"] > 1
    assert np.arctan(row[MOMENTS[1]] / row[MOMENTS[0]]) == pytest.approx(
        row["trailer.articulation"], abs=0.01
    )
    assert row[MOMENTS[2]] == 0


@pytest.mark.parametrize("lash", [0.0, 0.002])
def test_a_fifth_wheel_twists_by_its_stiffness_and_lash(lash):
    hitch = {"units.trailer.front_hitch.roll_stiffness": 2e6, "units.trailer.front_hitch.roll_lash": lash}
    hitch["units.trailer.front_hitch.plate_width"] = 0
    row = steady_turn(plain_truck(), hitch, radius=300, outputs=[*MOMENTS, "trailer.hitch.towing_right.z"])
    twist = row["trailer.hitch.towing_right.z"]
    assert twist == pytest.approx(row["tractor.roll"] - row["trailer.roll"], rel=0.05)
    assert row[MOMENTS[0]] == pytest.approx(2e6 * (twist - lash / 2), rel=0.01)


def test_a_turntable_holds_the_dolly_level_and_a_hinged_drawbar_carries_no_weight():
    table = run("truck-dog", kind="brake", deceleration=4, duration=5).table
    assert (
        np.abs(table["dolly.pitch"] - table["trailer.pitch"]).max()
        < 0.1 * table["trailer.pitch"].abs().max() + 0.002
    )
    assert table["dolly.hitch.fz"].abs().max() < 0.05 * table["dolly.hitch.fx"].abs().max()


def test_duals_resist_turning_by_their_scrub():
    outputs = ["trailer.axle1.left.mz", "trailer.axle1.left.turn_rate", "trailer.axle1.left.forward_speed"]
    duals = {"units.trailer.axles.1.tyres_per_side": 2, "units.trailer.axles.1.dual_spacing": 0.34}
    row = steady_turn(
        plain_truck(longitudinal_coefficient=12, rolling_resistance=0),
        duals,
        speed=2,
        radius=40,
        outputs=outputs,
    )
    moment, turn_rate, speed = row[outputs]
    assert moment == pytest.approx(
        -12 * row["trailer.axle1.left.load"] * 0.17**2 * turn_rate / speed, rel=0.02
    )


def test_roll_steer_adds_the_understeer_that_it_states():
    plain, rolling = (
        steady_turn(plain_truck(), {"units.tractor.axles.2.roll_steer": each}, outputs=["tractor.axle2.roll"])
        for each in (0, 0.2)
    )
    suspension_roll = rolling["tractor.axle2.roll"] - rolling["tractor.roll"]
    assert rolling.steer - plain.steer == pytest.approx(0.2 * suspension_roll, rel=0.05)


def trailer_on(axle, payload):
    overrides = {f"units.trailer.axles.1.{key}": value for key, value in axle.items()}
    load = {"name": "cargo", "mass": payload, "cm": {"behind": 0, "height": 1.5}}
    overrides |= {"units.trailer.loads": [load], "tyres.plain.vertical_stiffness": 2e7}
    return run(plain_truck(), overrides, kind="straight", speed=0, duration=0.01).table.iloc[0]


def test_bump_stops_take_over_from_the_springs():
    springs = {"spring_rate": 4e5}
    soft, stopped = (
        trailer_on(axle, 8000) for axle in (springs, springs | {"bump_travel": 0.03, "stop_rate": 4e6})
    )
    per_side = 4000 * G
    expected = per_side / 4e5 - (per_side + 4e6 * 0.03) / 4.4e6
    assert (soft["trailer.pitch"] - stopped["trailer.pitch"]) * 7.7 == pytest.approx(expected, rel=0.02)


def test_spring_lash_opens_only_when_a_spring_unloads():
    axle = {
        "units.trailer.axles.1.roll_stiffness": 0,
        "units.trailer.axles.1.spring_track": 0.8,
        "units.trailer.axles.1.spring_rate": 3e6,
    }
    soft_tractor = {f"units.tractor.axles.{n}.roll_stiffness": 0 for n in (1, 2)}
    inner_spring = "trailer.axle1.right_force.z"
    gentle, gentle_with_lash, hard, hard_with_lash = (
        steady_turn(
            plain_truck(),
            axle | soft_tractor | {"units.trailer.axles.1.spring_lash": lash},
            radius=radius,
            outputs=[inner_spring],
        )
        for radius in (400, 90)
        for lash in (0, 0.01)
    )
    assert gentle_with_lash["trailer.roll"] == pytest.approx(gentle["trailer.roll"], rel=1e-6)
    assert hard[inner_spring] > 100  # in tension
    assert hard_with_lash[inner_spring] == pytest.approx(0, abs=1)
    assert hard_with_lash["trailer.roll"] < hard["trailer.roll"] < 0


def test_each_axle_meets_a_bump_in_turn_on_the_stated_side():
    bump = {"distance": 10, "height": 0.05, "length": 4, "side": "left"}
    outputs = [
        f"{axle}.{signal}"
        for axle in ("tractor.axle1", "trailer.axle1")
        for signal in ("left.surface.z", "right.surface.z", "roll")
    ]
    table = run(plain_truck(), kind="straight", speed=1, road={"bump": bump}, outputs=outputs).table
    for axle in ("tractor.axle1", "trailer.axle1"):
        top = table.loc[table[f"{axle}.left.surface.z"].idxmin()]
        assert (top[f"{axle}.x"], top[f"{axle}.left.surface.z"]) == pytest.approx((12, -0.05), rel=0.01)
        assert top[f"{axle}.roll"] > 0.01
        assert not table[f"{axle}.right.surface.z"].any()


def test_a_measured_profile_lifts_the_vehicle(tmp_path):
    (tmp_path / "road.csv").write_text("distance,height\n0,0\n10,0\n30,0.5\n80,0.5\n")
    table = run(plain_truck(), kind="straight", speed=5, road={"profile": str(tmp_path / "road.csv")}).table
    assert table["trailer.z"].iloc[-1] - table["trailer.z"][0] == pytest.approx(-0.5, abs=1e-3)


def test_a_rough_road_repeats_with_its_seed_and_shakes_twice_as_much_for_each_class():
    def shaking(road_class, seed):
        road = {"roughness": {"class": road_class, "seed": seed}}
        return run("car-caravan", kind="straight", speed=20, road=road).table["car.axle1.left.load"].std()

    assert shaking("A", 1) == shaking("A", 1) != shaking("A", 2)
    assert shaking("B", 1) / shaking("A", 1) == pytest.approx(2, rel=0.02)


def test_a_gust_from_the_right_pushes_to_the_left_when_it_comes():
    gust = {"speed": 15, "direction": "90 deg", "start": 2, "duration": 1}
    table = run("car-caravan", kind="straight", wind={"gust": gust}).table
    assert table["caravan.ay"][table.time < 2].abs().max() < 1e-6
    assert table["caravan.ay"][table.time.between(2, 2.3)].mean() < -0.1


def box_trailer(mass, car_mass=1400):
    tyre = {"radius": 0.3, "cornering_coefficient": 10}
    car = {"name": "car", "sprung_mass": car_mass, "cm": {"behind": 1.1, "height": 0.55}}
    car["axles"] = [{"behind": place, "track": 1.55, "tyre": "small"} for place in (0, 2.7)]
    car["rear_hitch"] = {"behind": 3.6, "height": 0.45}
    trailer = {"name": "trailer", "sprung_mass": mass, "cm": {"behind": -0.2, "height": 0.6}}
    trailer["axles"] = [{"behind": 0, "track": 1.4, "tyre": "small"}]
    trailer["front_hitch"] = {"kind": "ball", "behind": -2.2, "height": 0.45}
    return {"tyres": {"small": tyre}, "units": [car, trailer]}


def assert_sound_at_the_default_step(vehicle, overrides=None):
    default = run(vehicle, overrides, kind="sine-steer", speed=18, amplitude=0.01, duration=4)
    fine = run(
        vehicle, overrides, kind="sine-steer", speed=18, amplitude=0.01, duration=4, step=default.step / 4
    )
    columns = default.table.filter(regex=r"\.(yaw_rate|ay)$").columns
    assert ((default.table - fine.table)[columns].abs().max() < 0.005 * fine.table[columns].abs().max()).all()
    stop = run(vehicle, overrides, kind="brake", speed=8, deceleration=3, duration=10).table
    assert stop.filter(regex=r"\.ax$").iloc[-50:].abs().max().max() < 0.2


def test_a_dolly_whose_axles_outweigh_its_body():
    assert_sound_at_the_default_step(
        "a-double", {"units.dolly.sprung_mass": 400, "units.dolly.inertia": [120, 300, 350]}
    )


def test_a_trailer_of_300_kg():
    assert_sound_at_the_default_step(box_trailer(260))


@settings(max_examples=4, phases=[Phase.generate])
@given(
    mass=st.floats(100, 1500),
    relaxation=st.floats(0, 1),
    axle_mass=st.floats(15, 150),
    wheel=st.floats(0.2, 3),
)
def test_any_light_trailer_runs_at_the_default_step(mass, relaxation, axle_mass, wheel):
    axle = {"units.trailer.axles.1.unsprung_mass": axle_mass, "units.trailer.axles.1.wheel_inertia": wheel}
    assert_sound_at_the_default_step(box_trailer(mass), axle | {"tyres.small.relaxation_length": relaxation})


def test_axles_of_almost_no_mass_still_settle_and_run():
    weightless = {
        f"units.{axle}.unsprung_mass": 1 for axle in ("car.axles.1", "car.axles.2", "trailer.axles.1")
    }
    table = run(box_trailer(2000), weightless, kind="straight", speed=15, duration=0.5).table
    assert np.ptp(table.speed) < 1e-6


@pytest.mark.parametrize("spacing", [0, 0.34])
def test_duals_share_their_load_however_close_they_are(spacing):
    duals = {"units.trailer.axles.1.tyres_per_side": 2, "units.trailer.axles.1.dual_spacing": spacing}
    axle = (vehicle := load_vehicle(plain_truck(), duals)).units[1].axles[0]
    row = run(vehicle.input, kind="straight", speed=0, duration=0.01).table.iloc[0]
    squashed = axle.tyre.radius + row["trailer.axle1.z"]
    assert row["trailer.axle1.left.load"] == pytest.approx(
        2 * axle.tyre.vertical_stiffness * squashed, rel=1e-6
    )
