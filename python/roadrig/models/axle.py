"""A beam axle with its own motion, between the road's forces and its body's hardpoints."""

import math

from roadrig.constants import GRAVITY
from roadrig.cosim.compiling import compiled
from roadrig.cosim.model import RUNNING, model
from roadrig.cosim.records import Nothing, Record
from roadrig.cosim.twins import Twins
from roadrig.cosim.vector import Vector, cross, dot
from roadrig.models.body import BodyMotion, Carrying, to_earth
from roadrig.models.contact import BeamStates
from roadrig.models.quantities import (
    AngularRate,
    AngularVelocity,
    Direction,
    Force,
    Metres,
    Moment,
    Newtons,
    Position,
    Torque,
)
from roadrig.models.suspension import Compressions, Suspension, link_loads, relative_motion, spring_forces


class AxleParameters(Record):
    mass: float
    inertia: float
    wheel_inertia: float
    suspension: Suspension
    left_hardpoint: Position
    right_hardpoint: Position
    """Where the body takes this axle's loads, from its CM."""


class WheelLoads(Record):
    heading: Direction
    spin_axis: Direction
    down: Direction
    arm: Position
    fx: Newtons
    fy: Newtons
    mx: Torque
    mz: Torque
    rolling_moment: Torque
    load: Newtons
    spin: AngularRate
    net_torque: Torque


class Jacking(Record):
    """What the linkages of independent wheels add to each spring's force."""

    left: Newtons
    right: Newtons


class AxleInputs(Record):
    body: BodyMotion
    axis: Direction
    angular_velocity: AngularVelocity
    left: WheelLoads
    right: WheelLoads
    others: Compressions
    """Summed over the other axles of its group, with what levelling has pumped in."""
    jacking: Jacking


class AxleOutputs(Record):
    """On the body, in its axes."""

    left_force: Force
    right_force: Force
    hardpoint_moment: Moment
    """At each of the two hardpoints."""


@compiled
def road_force(wheel: WheelLoads) -> Vector:
    return wheel.fx * wheel.heading + wheel.fy * cross(wheel.down, wheel.heading) - wheel.load * wheel.down


@compiled
def _wheel_loads(p: AxleParameters, wheel: WheelLoads, angular_velocity: Vector) -> tuple[Vector, Vector]:
    """The road's force, and its moment about the axle's centre less what changes the wheel's spin."""
    force = road_force(wheel)
    moment = cross(wheel.arm, force) + wheel.mx * wheel.heading + wheel.mz * wheel.down
    # A wheel rolling forward spins about minus its axis.
    moment += (wheel.rolling_moment + wheel.net_torque) * wheel.spin_axis
    return force, moment + (p.wheel_inertia * wheel.spin) * cross(angular_velocity, wheel.spin_axis)


@compiled
def _accelerate(
    p: AxleParameters, x: BeamStates, dx: BeamStates, axis: Vector, force: Vector, moment: Vector
) -> None:
    """Lagrange's equations for a slender beam, under a moment square to it."""
    dx.position, dx.yaw, dx.roll = x.velocity, x.yaw_rate, x.roll_rate
    dx.velocity = (1.0 / p.mass) * force + Vector(0.0, 0.0, GRAVITY)
    sin_roll, cos_roll = axis.z, math.sqrt(1.0 - axis.z * axis.z)
    roll_moment = (moment.x * axis.y - moment.y * axis.x) / cos_roll
    dx.roll_rate = roll_moment / p.inertia - x.yaw_rate**2 * sin_roll * cos_roll
    dx.yaw_rate = (moment.z / (p.inertia * cos_roll) + 2.0 * x.yaw_rate * x.roll_rate * sin_roll) / cos_roll


@model
def beam_axle(
    t: float, p: AxleParameters, x: BeamStates, u: AxleInputs, y: AxleOutputs, dx: BeamStates
) -> int:
    axes = u.body.axes
    centre, arm, velocity, axis, axis_rate = relative_motion(
        p.suspension.geometry, u.body, x.position, x.velocity, u.axis, u.angular_velocity
    )
    roll_centre = centre + arm

    fx, fy, link_moment = link_loads(p.suspension, roll_centre, velocity, axis, axis_rate)
    left, right = spring_forces(p.suspension, roll_centre, velocity, axis, axis_rate, u.others)
    left, right = left + u.jacking.left, right + u.jacking.right
    held_force = Vector(fx, fy, left + right)
    held_moment = link_moment + cross(arm, held_force)
    held_moment += cross((0.5 * p.suspension.geometry.spring_track) * axis, Vector(0.0, 0.0, right - left))

    left_force, left_moment = _wheel_loads(p, u.left, u.angular_velocity)
    right_force, right_moment = _wheel_loads(p, u.right, u.angular_velocity)
    moment = left_moment + right_moment + to_earth(axes, held_moment)
    wind_up = dot(moment, u.axis)  # the beam cannot turn about itself, so the body takes this
    force = left_force + right_force + to_earth(axes, held_force)
    _accelerate(p, x, dx, u.axis, force, moment - wind_up * u.axis)

    y.left_force, y.right_force = Vector(-0.5 * fx, -0.5 * fy, -left), Vector(-0.5 * fx, -0.5 * fy, -right)
    on_body = wind_up * axis - held_moment - cross(centre, held_force)
    carried = cross(p.left_hardpoint, y.left_force) + cross(p.right_hardpoint, y.right_force)
    y.hardpoint_moment = 0.5 * (on_body - carried)
    return RUNNING


beam_axle_twins = Twins(beam_axle)


class Stowage(Record):
    centre: Position
    """From the body's CM."""


class RoadLoad(Record):
    load: Newtons


class Stowed(Record):
    x: Metres
    y: Metres
    left: RoadLoad
    right: RoadLoad


@model
def lifted_axle(t: float, p: Stowage, x: Nothing, u: Carrying, y: Stowed, dx: Nothing) -> int:
    """Its mass is part of the body's, so this only reports it."""
    place = u.body.position + to_earth(u.body.axes, p.centre)
    y.x, y.y = place.x, place.y
    y.left.load = y.right.load = 0.0
    return RUNNING
