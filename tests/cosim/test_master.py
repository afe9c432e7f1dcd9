"""The master on rigs that are no vehicles."""

import math
from types import SimpleNamespace
from typing import Annotated

import numpy as np
import pytest

from roadrig.cosim.master import Master, Timing
from roadrig.cosim.model import RUNNING, STOP, model, python_model
from roadrig.cosim.records import DISCRETE, Nothing, Record
from roadrig.cosim.rig import Block, FmuBlock, OperatingPoint, Rig
from roadrig.cosim.stability import FOR_DAMPERS, FOR_ROADS, THIRD_ORDER
from roadrig.cosim.wiring import Wiring
from roadrig.errors import InputError
from roadrig.fmi.fmu import Fmu
from roadrig.toolchain.build import body_fmu


class Spring(Record):
    stiffness: float


class Stretch(Record):
    stretch: Annotated[float, "m"]


class Pull(Record):
    pull: Annotated[float, "N"]


def spring(t: float, p: Spring, x: Nothing, u: Stretch, y: Pull, dx: Nothing) -> int:
    y.pull = -p.stiffness * u.stretch
    return RUNNING


compiled_spring = model(spring)


def body_on_a_spring(law=compiled_spring, stiffness=2000 * 25.0, source="body.Xe[1]"):
    """2000 kg at 5 rad/s, released from 0.1 m."""
    parameters = {"g": 0, "Af": 0, "Xe_o": [0.1, 0, 0]}
    body = FmuBlock("body", Fmu(body_fmu("TrailerBody1Axle")), parameters, {"FExt[1]": "spring.pull"})
    block = Block("spring", law, "spring", {"stiffness": stiffness}, {"stretch": source})
    return Rig([block], [body], watched={"body.Vb[1]": "body"})


def record(rig, step, duration, signals=("body.Xe[1]",), steps_per_row=1, **weights):
    with Master(rig, Timing(step, duration, steps_per_row, **weights), signals, OperatingPoint()) as master:
        master.advance(master.timing.last_step)
        return SimpleNamespace(rows=master.rows(), failure=master.failure, stopped_by=master.stopped_by)


def test_is_second_order_against_the_closed_form():
    errors = []
    for step in (0.008, 0.004, 0.002):
        time, position = record(body_on_a_spring(), step, 4).rows.T
        errors.append(np.abs(position - 0.1 * np.cos(5 * time)).max())
    assert np.log2(np.divide(errors[:-1], errors[1:])) == pytest.approx(2, abs=0.1)


class Swing(Record):
    stretch: Annotated[float, "m"]
    rate: float


@python_model
def shaken(t: float, p: Nothing, x: Swing, u: Nothing, y: Pull, dx: Swing) -> int:
    """An oscillator that starts smoothly, and pulls with its stretch."""
    dx.stretch, dx.rate = x.rate, 100 * (math.sin(3 * t) ** 3 - x.stretch) - 4 * x.rate
    y.pull = 2000 * x.stretch
    return RUNNING


@pytest.mark.parametrize(("bend", "order"), [(FOR_DAMPERS, 2), (THIRD_ORDER, 3)])
def test_the_bend_sets_the_order_of_states_motion_and_accelerations(bend, order):
    rig = body_on_a_spring()
    rig.blocks[:] = [Block("spring", shaken, "spring")]
    signals = ["spring.stretch", "body.Vb[1]", "body.Info.BdyFrm.Cg.Acc.xddot"]
    runs = [record(rig, 0.01 / count, 1, signals, count, bend=bend).rows[:, 1:] for count in (1, 2, 4)]
    coarse, fine = np.abs(np.diff(runs, axis=0)).max(axis=1)
    assert np.log2(coarse / fine) == pytest.approx(order, abs=0.15)


def test_a_twist_takes_its_share_of_three_eighths_off_the_error():
    rig = body_on_a_spring()
    rig.blocks[:] = [Block("spring", shaken, "spring")]
    signals = ["spring.stretch", "body.Vb[1]"]
    fine = record(rig, 0.0005, 1, signals, 20, bend=THIRD_ORDER).rows[:, 1:]
    plain, twisted = (
        np.abs(record(rig, 0.005, 1, signals, 2, bend=THIRD_ORDER, twist=twist).rows[:, 1:] - fine).max(
            axis=0
        )
        for twist in (0, FOR_ROADS)
    )
    assert twisted / plain == pytest.approx(1 - FOR_ROADS / (3 / 8), abs=0.05)


def test_a_model_gives_the_same_compiled_or_not():
    compiled, plain = (
        record(body_on_a_spring(law), 0.01, 1).rows for law in (compiled_spring, python_model(spring))
    )
    np.testing.assert_allclose(compiled, plain, rtol=1e-12, atol=1e-15)


def test_rigs_that_are_wired_alike_share_only_their_layout():
    soft, stiff = (Wiring(body_on_a_spring(stiffness=stiffness)) for stiffness in (1.0, 2.0))
    assert soft.layout is stiff.layout
    assert [wiring.values[wiring.blocks[0].parameters] for wiring in (soft, stiff)] == [1, 2]
    soft.signal("body.Xe[3]")
    assert soft.port_count - 1 == stiff.port_count == Wiring(body_on_a_spring()).port_count
    assert Wiring(body_on_a_spring(source="body.Xe[2]")).layout is not soft.layout


def test_rows_come_at_their_interval_and_at_the_end():
    rows = record(body_on_a_spring(), 0.01, 0.25, ["body.Info.BdyFrm.Cg.Acc.xddot", "body.Xe[1]"], 10).rows
    assert rows[:, 0] == pytest.approx([0, 0.1, 0.2, 0.25])
    assert rows[1:, 1] == pytest.approx(-25 * rows[1:, 2], rel=0.01)


def test_a_coupling_that_invents_energy_is_named():
    recording = record(body_on_a_spring(stiffness=2000 * 75.0**2), 0.01, 10)
    assert "the couplings of 'body' invent energy" in str(recording.failure)
    assert 0 < len(recording.rows) < 300


def test_a_nan_stops_the_run_with_the_time_and_the_component():
    def broken(t: float, p: Spring, x: Nothing, u: Stretch, y: Pull, dx: Nothing) -> int:
        y.pull = math.nan if t > 0.495 else 0.0
        return RUNNING

    recording = record(body_on_a_spring(python_model(broken)), 0.01, 1)
    assert "at t = 0.5 s: 'spring'" in str(recording.failure)
    assert np.isfinite(recording.rows).all()


def test_an_exception_in_a_python_model_reaches_the_user():
    def raising(t: float, p: Spring, x: Nothing, u: Stretch, y: Pull, dx: Nothing) -> int:
        raise ValueError("no such gear")

    assert "no such gear" in str(record(body_on_a_spring(python_model(raising)), 0.01, 1).failure)


def test_discrete_states_update_once_a_step_and_a_model_can_stop_the_run():
    class Count(Record):
        steps: Annotated[float, DISCRETE]

    @python_model
    def counter(t: float, p: Nothing, x: Count, u: Nothing, y: Nothing, dx: Count) -> int:
        dx.steps = x.steps + 1
        return STOP if x.steps == 7 else RUNNING

    recording = record(Rig([Block("counter", counter, "")]), 0.1, 5, ["steps"])
    assert recording.stopped_by == "counter"
    assert recording.rows[:, 1].tolist() == list(range(8))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("body.Xe[4]", r"input 'spring.stretch' of 'spring' is not connected.*Did you mean 'body.Xe\[\d\]'"),
        ("body.Vb[1]", r"is in m, but .* m/s"),
    ],
)
def test_wiring_faults_show_before_the_first_step(source, message):
    with pytest.raises(InputError, match=message):
        Master(body_on_a_spring(source=source), Timing(0.01, 1), [], OperatingPoint())


def test_an_algebraic_loop_is_named():
    class Value(Record):
        value: float

    class Given(Record):
        given: float

    @python_model
    def echo(t: float, p: Nothing, x: Nothing, u: Given, y: Value, dx: Nothing) -> int:
        y.value = u.given
        return RUNNING

    rig = Rig([Block(name, echo, name, inputs={"given": f"{other}.value"}) for name, other in ("ab", "ba")])
    with pytest.raises(InputError, match="each other's outputs"):
        Master(rig, Timing(0.01, 1), [], OperatingPoint())
