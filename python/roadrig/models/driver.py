"""A driver who follows a speed."""

from typing import Annotated

from roadrig.constants import PEDAL_TIME
from roadrig.cosim.compiling import compiled
from roadrig.cosim.model import RUNNING, model
from roadrig.cosim.records import DISCRETE, Nothing, Record
from roadrig.models.quantities import Acceleration, Newtons, Seconds, Speed, Torque, clamp
from roadrig.models.sources import Schedule, scheduled

SPEED_BANDWIDTH = 1.5
PARKING_DEMAND = 5.0
"""How hard, in m/s2, a driver who wants to stand still presses the brake."""
NOTICED_BRAKING = 0.05  # m/s2
"""A controller that brakes harder than this suspends the speed control."""
PAUSE = 0.5
"""The seconds after such braking before the driver drives again, and over which the drive then returns."""


class SpeedDriver(Record):
    target: Schedule
    target_rate: Schedule
    braking: Schedule
    """An open-loop demand. While it lasts, the driver does not drive."""
    sets_off: Seconds
    """When the target or its rate jumps, and the feet move over `PEDAL_TIME`."""
    drives_until: Seconds
    mass: float
    """The mass includes the wheels' inertia."""
    most_force: Newtons
    most_power: float
    uses_brakes: float
    """1 to slow down with the brakes, 0 with the driven axles."""
    lag: Seconds
    """How long the drive force takes to follow, or 0 where an engine's model has its own."""


class SpeedTrim(Record):
    resistance: Acceleration
    """What the driver has learnt that it takes to hold the speed."""
    speed_change: Annotated[Speed, DISCRETE]
    """Adds to the target."""
    throttle_force: Newtons
    engine_force: Newtons


class SpeedInput(Record):
    head_start: Seconds
    """How far the vehicle is ahead of its timetable."""
    speed: Speed
    paused_until: Seconds


class Pedals(Record):
    drive_force: Newtons
    brake: Acceleration
    pedal: Acceleration
    """The same as `brake`, before a controller changes that."""


@compiled
def _pedals(
    p: SpeedDriver, x: SpeedTrim, u: SpeedInput, t: float, clock: float
) -> tuple[float, float, float]:
    """For the target at that `clock`: the drive force, the pedal, and the rate of the learnt resistance."""
    target, slope = scheduled(p.target, clock) + x.speed_change, scheduled(p.target_rate, clock)
    force, pedal = 0.0, scheduled(p.braking, t)
    if t >= p.drives_until:
        return force, pedal, 0.0
    if target == 0.0 and slope == 0.0:
        return force, max(pedal, PARKING_DEMAND), 0.0
    error = target - u.speed
    demand = slope + 2.0 * SPEED_BANDWIDTH * error + x.resistance
    driving = clamp(1.0 - pedal / 0.1, 0.0, 1.0)
    if p.uses_brakes and demand * (target if target != 0.0 else slope) < 0.0:
        pedal += driving * min(abs(demand), 10.0)
        saturated = abs(demand) > 10.0
    else:
        driving *= clamp((t - u.paused_until) / PAUSE, 0.0, 1.0)
        limit = min(p.most_force, p.most_power / max(abs(u.speed), 0.1))
        force = driving * clamp(p.mass * demand, -limit, limit)
        saturated = abs(p.mass * demand) > limit and demand * error > 0.0
    return force, pedal, 0.0 if saturated else driving * SPEED_BANDWIDTH**2 * error


@model
def speed_driver(t: float, p: SpeedDriver, x: SpeedTrim, u: SpeedInput, y: Pedals, dx: SpeedTrim) -> int:
    dx.speed_change, clock = x.speed_change, t + u.head_start
    if abs(clock - p.sets_off) < 0.5 * PEDAL_TIME:
        done = (clock - p.sets_off) / PEDAL_TIME + 0.5
        before = _pedals(p, x, u, t, p.sets_off - 0.5 * PEDAL_TIME)
        after = _pedals(p, x, u, t, p.sets_off + 0.5 * PEDAL_TIME)
        y.drive_force = before[0] + done * (after[0] - before[0])
        y.pedal, dx.resistance = before[1] + done * (after[1] - before[1]), after[2]
    else:
        y.drive_force, y.pedal, dx.resistance = _pedals(p, x, u, t, clock)
    y.brake, dx.throttle_force, dx.engine_force = y.pedal, 0.0, 0.0
    if p.lag:
        # Two lags in a row leave no corner in the force, which would ring the stiff links.
        dx.throttle_force = 2.0 * (y.drive_force - x.throttle_force) / p.lag
        dx.engine_force = 2.0 * (x.throttle_force - x.engine_force) / p.lag
        y.drive_force = x.engine_force
    return RUNNING


class BrakeSwitch(Record):
    deceleration_per_torque: float


class Pause(Record):
    paused_until: Annotated[Seconds, DISCRETE]


class Braking(Record):
    """What the vehicle gets, beside what its driver asks for."""

    brake: Acceleration
    pedal: Acceleration
    torque: Torque
    pedal_torque: Torque


@model
def brake_switch(t: float, p: BrakeSwitch, x: Pause, u: Braking, y: Nothing, dx: Pause) -> int:
    """Suspends the speed control while anything brakes more than the driver does, as on a cruise control."""
    added = u.brake - u.pedal + p.deceleration_per_torque * (u.torque - u.pedal_torque)
    dx.paused_until = t + PAUSE if added > NOTICED_BRAKING else x.paused_until
    return RUNNING
