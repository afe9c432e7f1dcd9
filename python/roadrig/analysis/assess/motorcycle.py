"""A motorcycle's best braking, acceleration and speed, and what limits each."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from roadrig.analysis.assess.controls import NO_CONTROLS, Controls
from roadrig.analysis.assess.procedure import Incomplete, Procedure, ProcedureResult, Reading
from roadrig.analysis.measures.run import run_measures
from roadrig.analysis.signals import time_of_reaching
from roadrig.description.manoeuvres import TOP_SPEED, Accelerate, Brake, Manoeuvre
from roadrig.description.motorcycle.engine import LIMITER_BAND
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.errors import InputError
from roadrig.progress import Progress
from roadrig.simulation.results import Run, RunFailed
from roadrig.simulation.trial import trial
from roadrig.simulation.vehicles import vehicle_rig

SPEED = 100 / 3.6
_SLOWER_SPEEDS = (50 / 3.6, 25 / 3.6)
_START, _BUILD_UP = 0.2, 0.3
_DEMAND = 30.0
_LONGEST_LAUNCH = 40.0
_AVERAGING = 0.5
_RUN_UP = 40.0  # s, several times what the speed takes to settle


@dataclass(frozen=True)
class Effort:
    run: Run
    usage: dict[str, np.ndarray]
    """How much of each thing that can limit the motorcycle is in use at each time, where 1 is all."""


def _ride(
    vehicle: Motorcycle,
    manoeuvre: Manoeuvre,
    progress: Progress,
    controls: Controls,
    duration: float | None = None,
) -> Run:
    outputs = ("stoppie_force", "wheelie_force", "engine.full_torque", "engine.engagement")
    scenario = replace(trial(vehicle, manoeuvre, duration), outputs=outputs)
    try:
        run = controls.simulate(scenario, progress)
    except RunFailed as failure:
        raise Incomplete(f"The simulation failed. {failure}") from None
    for event in run.events:
        if event.ends_run:
            raise Incomplete(f"{event.message}.", Effort(run, {}))
    return run


def _grip_in_use(run: Run, end: str) -> np.ndarray:
    """The slip as a share of that at the tyre's peak force."""
    peak_slip = {each.name: each.wheels for each in vehicle_rig(run.scenario).wheels}[end].peak_slips(1.0)[0]
    return np.minimum(np.abs(run.rows[f"{end}.slip"]) / peak_slip, 1.0)


def _lift_in_use(run: Run, lifting_force: str) -> np.ndarray:
    pushing = np.abs(run.rows["front.fx"] + run.rows["rear.fx"])
    return pushing / np.maximum(run.rows[lifting_force], 1e-9)


def what_limits(time: np.ndarray, speed: np.ndarray, usage: dict[str, np.ndarray]) -> str:
    """The limit that is most in use, and where another takes over for a twentieth of the time or more."""
    names, leading = list(usage), np.argmax(list(usage.values()), axis=0)
    kept = np.flatnonzero(np.bincount(leading, minlength=len(names)) >= 0.05 * len(time))
    in_order = sorted(kept, key=lambda index: float(np.median(time[leading == index])))
    text, passed = f"Limited by {names[in_order[0]]}", 0
    for before, index in pairwise(in_order):
        passed += int(np.sum(leading == before))
        text += f", then from about {5 * round(3.6 * speed[passed] / 5)} km/h by {names[index]}"
    return f"{text}."


def _limits_of(effort: Effort, slowest: float, fastest: float) -> str:
    time, speed = effort.run.rows["time"], effort.run.rows["speed"]
    rows = (time > _START + _BUILD_UP) & (speed > slowest) & (speed < fastest)
    if not rows.any():
        return ""
    return what_limits(time[rows], speed[rows], {name: used[rows] for name, used in effort.usage.items()})


def _stop_from(speed: float, vehicle: Motorcycle, progress: Progress, controls: Controls) -> Run:
    """The better of sharing by load and of leaning on the rear brake, which makes up for a weak front one."""
    manoeuvre, runs = Brake(speed=speed, deceleration=_DEMAND, start=_START), []
    for share in (None, 0.5) if vehicle.front.max_brake_torque is not None else (None,):
        brakes = replace(vehicle.brakes, abs=True, stoppie_control=True, front_share=share)
        runs.append(_ride(replace(vehicle, brakes=brakes), manoeuvre, progress, controls))
    return min(runs, key=lambda run: run.rows["x"][-1])


def _braking(vehicle: Motorcycle, progress: Progress, controls: Controls = NO_CONTROLS) -> ProcedureResult:
    for speed in (SPEED, *_SLOWER_SPEEDS):
        try:
            run = _stop_from(speed, vehicle, progress, NO_CONTROLS)
            break
        except InputError:  # it cannot hold that speed
            continue
    else:
        raise Incomplete(f"The motorcycle cannot hold even {3.6 * speed:.0f} km/h.")
    if controls:  # only now, so that a fault in their wiring is not laid on the motorcycle
        run = _stop_from(speed, vehicle, progress, controls)
    measures = run_measures(run)
    run = replace(run, rows=run.rows.at(run.rows["time"] <= _START + (measures["stopping_time"] or np.inf)))
    usage = {
        "the rear wheel lifting": _lift_in_use(run, "stoppie_force"),
        "the front tyre's grip": _grip_in_use(run, "front"),
    }
    if vehicle.front.max_brake_torque is not None:
        torque = run.rows["front.brake_torque"]
        usage["the front brake"] = torque / max(vehicle.front.max_brake_torque, 1e-9) + (not torque.any())
    effort = Effort(run, usage)
    if measures["stopping_distance"] is None:
        raise Incomplete("The brakes do not stop the motorcycle.", effort)
    distance = Reading(measures["stopping_distance"])
    if speed != SPEED:
        distance = Reading(
            None, f"It cannot hold 100 km/h. From {3.6 * speed:.0f} km/h it takes {distance.value:.1f} m."
        )
    readings = {
        "best_deceleration": Reading(
            measures["mean_deceleration"], _limits_of(effort, 0.1 * speed, 0.8 * speed)
        ),
        "stopping_distance": distance,
        "fork_dive": Reading(measures["fork_dive"]),
    }
    return ProcedureResult(readings, f"{BRAKING.aim} Run from {3.6 * speed:.0f} km/h.", effort)


def _aided(vehicle: Motorcycle) -> Motorcycle:
    return replace(vehicle, engine=replace(vehicle.engine, traction_control=True, wheelie_control=True))


def _drive_in_use(run: Run, vehicle: Motorcycle) -> dict[str, np.ndarray]:
    """A change of gear counts as the engine's limit."""
    table, engine = run.rows, vehicle.engine
    available = table["engine.full_torque"] * table["engine.engagement"]
    usage = {
        "the front wheel lifting": _lift_in_use(run, "wheelie_force"),
        "the rear tyre's grip": _grip_in_use(run, "rear"),
        "the engine": (table["rear.drive_torque"] + 1e-6) / (available + 1e-6),
    }
    if engine.speed_limit < np.inf:
        usage["the speed limiter"] = table["speed"] / engine.speed_limit
    return usage


def _acceleration(
    vehicle: Motorcycle, progress: Progress, controls: Controls = NO_CONTROLS
) -> ProcedureResult:
    # The target is above the test's speed, so that the rider does not ease off before it.
    aided, manoeuvre = _aided(vehicle), Accelerate(target=1.05 * SPEED, start=_START)
    try:
        run = _ride(aided, manoeuvre, progress, NO_CONTROLS)
    except InputError:
        raise Incomplete("The motorcycle cannot stand still.") from None
    if controls:
        run = _ride(aided, manoeuvre, progress, controls)
    time, speed = run.rows["time"], run.rows["speed"]
    reached = time_of_reaching(time, speed, SPEED, _START)
    run = replace(run, rows=run.rows.at(time <= (reached or _LONGEST_LAUNCH) + 0.01))
    effort = Effort(run, _drive_in_use(run, vehicle))
    best = float((np.interp(time + _AVERAGING, time, speed) - speed).max()) / _AVERAGING
    readings = {
        "best_acceleration": Reading(best, _limits_of(effort, 0.1 * speed.max(), SPEED)),
        "time_to_100": Reading(reached - _START)
        if reached
        else Reading(None, f"It reaches only {3.6 * speed.max():.0f} km/h, even after {time[-1]:.0f} s."),
    }
    return ProcedureResult(readings, ACCELERATION.aim, effort)


def _top_speed(vehicle: Motorcycle, progress: Progress, controls: Controls = NO_CONTROLS) -> ProcedureResult:
    aided = _aided(vehicle)
    for share in (0.9, 0.6, 0.0):
        manoeuvre = Accelerate(speed=share * vehicle.top_speed, target=TOP_SPEED, start=_START)
        try:
            run = _ride(aided, manoeuvre, progress, NO_CONTROLS, _RUN_UP)
            break
        except InputError:  # it cannot hold that speed
            continue
    else:
        raise Incomplete("The motorcycle cannot stand still.")
    if controls:
        run = _ride(aided, manoeuvre, progress, controls, _RUN_UP)
    usage, last = _drive_in_use(run, vehicle), run.rows.row(-1)
    limit = max(usage, key=lambda name: usage[name][-1])
    if limit == "the engine":
        on_limiter = last["engine.speed"] > (1 - LIMITER_BAND) * vehicle.engine.rev_limit
        limit = "the rev limit" if on_limiter else "the engine's power"
    reading = Reading(float(last["speed"]), f"Limited by {limit}.")
    return ProcedureResult({"top_speed": reading}, FLAT_OUT.aim, Effort(run, {}))


_BLIND_TO = frozenset({"kind", "tank", "battery", "fuel_energy", "efficiency", "regeneration", "idle_speed"})
_OVERRULED = frozenset({"abs", "stoppie_control", "front_share", "traction_control", "wheelie_control"})

BRAKING = Procedure(
    "Best braking",
    ("best_deceleration", "stopping_distance", "fork_dive"),
    _braking,
    "The rider brakes to a stop as hard as ideal anti-lock brakes allow, easing off to keep the rear wheel "
    "down, whatever aids the motorcycle has. The deceleration is the mean over the distance from 80 % to 10 "
    "% of the speed. The stopping distance includes the brakes' build-up, and no reaction time.",
    _BLIND_TO | _OVERRULED | {"engine", "chain"},
    driven=True,
)
ACCELERATION = Procedure(
    "Best acceleration",
    ("best_acceleration", "time_to_100"),
    _acceleration,
    "From rest, the rider uses all the torque and power that ideal traction control allows, easing off to "
    "keep the front wheel down, whatever aids the motorcycle has. Each change of gear is made at the best "
    "speed. The acceleration is the greatest mean over 0.5 s.",
    _BLIND_TO | _OVERRULED | {"brakes"},
    driven=True,
)
FLAT_OUT = Procedure(
    "Top speed",
    ("top_speed",),
    _top_speed,
    f"From near its top speed, it is ridden flat out for {_RUN_UP:.0f} s on a level road in still air.",
    _BLIND_TO | _OVERRULED | {"brakes", "wheels", "suspension"},
    driven=True,
)
MOTORCYCLE_TESTS = (BRAKING, ACCELERATION, FLAT_OUT)
