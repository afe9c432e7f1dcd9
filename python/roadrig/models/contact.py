"""Where an axle's wheels meet the road: their loads, and how their contact patches move."""

import math
from typing import Annotated

from roadrig.cosim.compiling import compiled
from roadrig.cosim.model import RUNNING, model
from roadrig.cosim.records import Record, Role
from roadrig.cosim.twins import Twins, worst
from roadrig.cosim.vector import Vector, cross, dot
from roadrig.models.angles import asin, sin_cos
from roadrig.models.elements import Link
from roadrig.models.quantities import (
    AngularRate,
    AngularVelocity,
    Direction,
    FirstTime,
    Metres,
    Newtons,
    Position,
    Radians,
    Speed,
    Velocity,
    first_time,
)


class BeamStates(Record):
    """An axle is a slender beam, free in space. Positions and velocities are in earth axes."""

    position: Annotated[Position, Role.POSITION]
    velocity: Annotated[Velocity, Role.VELOCITY]
    yaw: Annotated[Radians, Role.HEADING]
    roll: Radians
    yaw_rate: Annotated[AngularRate, Role.RATE]
    roll_rate: Annotated[AngularRate, Role.RATE]


class ContactParameters(Record):
    track: Metres
    radius: Metres
    tyre: Link
    """The vertical spring of one tyre."""
    tyres_per_side: float
    dual_spacing: Metres


class Lift(Record):
    lift_time: FirstTime


class ContactStates(Record):
    left: Lift
    right: Lift


class Footing(Record):
    surface: Position
    normal: Direction
    """A point of the road's tangent plane under the wheel, and its normal into the road."""
    steer: Radians


class Carrier(Record):
    """How a wheel has moved against the beam, to the right. On a rigid axle, all of it is 0."""

    camber: Radians
    camber_rate: AngularRate
    offset: Metres
    offset_rate: Speed


class Carriers(Record):
    left_carrier: Carrier
    right_carrier: Carrier


class ContactInputs(BeamStates, Carriers):
    left: Footing
    right: Footing
    compliance_steer: Radians


class Patch(Record):
    load: Newtons
    load_shift: Newtons
    forward_speed: Speed
    side_speed: Speed
    turn_rate: AngularRate
    camber: Radians
    """Positive with the top of the wheel to the right."""
    heading: Direction
    spin_axis: Direction
    down: Direction
    arm: Position
    """From the axle's centre to the patch."""


class ContactOutputs(Record):
    axis: Direction
    """Along the beam, to the right."""
    angular_velocity: AngularVelocity
    left: Patch
    right: Patch


@compiled
def tyre_load(spring: Link, deflection: float, rate: float) -> float:
    """A tyre only pushes, and its damping grows from nothing as it touches down."""
    elastic = spring.stiffness * deflection
    return max(0.0, elastic + min(spring.damping * rate, elastic))


@compiled
def beam_motion(yaw: float, roll: float, yaw_rate: float, roll_rate: float) -> tuple[Vector, Vector]:
    """Its axis and its angular velocity."""
    (sin_yaw, cos_yaw), (sin_roll, cos_roll) = sin_cos(yaw), sin_cos(roll)
    axis = Vector(-sin_yaw * cos_roll, cos_yaw * cos_roll, sin_roll)
    return axis, Vector(roll_rate * cos_yaw, roll_rate * sin_yaw, yaw_rate)


@compiled
def _touch(
    p: ContactParameters,
    u: ContactInputs,
    y: ContactOutputs,
    road: Footing,
    carrier: Carrier,
    out: Patch,
    side: float,
) -> None:
    normal, across = road.normal, cross(y.axis, road.normal)
    secant = 1.0 / math.sqrt(dot(across, across))
    heading, spin_axis = secant * across, y.axis
    steer, leaning = road.steer + u.compliance_steer, carrier.camber_rate * heading
    leans, steers = worst(abs(carrier.camber)) != 0.0, worst(abs(steer)) != 0.0
    if leans:
        sine, cosine = sin_cos(carrier.camber)
        spin_axis = cosine * y.axis + sine * cross(heading, y.axis)
    if steers:
        # The kingpins lean with the carrier, so steering a rolled axle changes the camber.
        sine, cosine = sin_cos(steer)
        spin_axis = cosine * spin_axis - sine * heading
    if leans or steers:
        across = cross(spin_axis, normal)
        secant = 1.0 / math.sqrt(dot(across, across))
        heading = secant * across
    lean = dot(spin_axis, normal)

    hub = (0.5 * side * p.track + carrier.offset) * y.axis
    loaded_radius = dot(road.surface - u.position - hub, normal) * secant
    arm = hub + (loaded_radius * secant) * (normal - lean * spin_axis)
    velocity = u.velocity + cross(y.angular_velocity, arm)
    velocity += carrier.offset_rate * y.axis + cross(leaning, arm - hub)
    deflection, sinking = p.radius - loaded_radius, dot(velocity, normal)
    tilt = 0.5 * p.dual_spacing * lean * secant
    left, right = tyre_load(p.tyre, deflection - tilt, sinking), tyre_load(p.tyre, deflection + tilt, sinking)
    out.load, out.load_shift = 0.5 * p.tyres_per_side * (left + right), 0.5 * (right - left)

    out.forward_speed = dot(u.velocity + cross(y.angular_velocity, hub), heading)
    out.side_speed = dot(velocity, cross(normal, heading))
    out.turn_rate, out.camber = dot(y.angular_velocity, normal), asin(lean)
    out.heading, out.spin_axis, out.down, out.arm = heading, spin_axis, normal, arm


@model
def axle_contact(
    t: float, p: ContactParameters, x: ContactStates, u: ContactInputs, y: ContactOutputs, dx: ContactStates
) -> int:
    y.axis, y.angular_velocity = beam_motion(u.yaw, u.roll, u.yaw_rate, u.roll_rate)
    _touch(p, u, y, u.left, u.left_carrier, y.left, -1.0)
    _touch(p, u, y, u.right, u.right_carrier, y.right, 1.0)
    dx.left.lift_time = first_time(x.left.lift_time, t, y.left.load == 0.0)
    dx.right.lift_time = first_time(x.right.lift_time, t, y.right.load == 0.0)
    return RUNNING


axle_contact_twins = Twins(axle_contact)
