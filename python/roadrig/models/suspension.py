"""What joins a beam axle to its body: two springs, and stiff links at the roll centre. All in body axes."""

import math

from roadrig.cosim.compiling import compiled
from roadrig.cosim.model import RUNNING, model
from roadrig.cosim.records import Nothing, Record
from roadrig.cosim.twins import Twins
from roadrig.cosim.vector import Vector, cross, dot
from roadrig.models.body import BodyMotion, seen_from, to_body
from roadrig.models.elements import Link, link_force
from roadrig.models.quantities import Direction, Metres, Newtons, Position


class Geometry(Record):
    roll_centre: Position
    """In the stated pose, from the body's CM."""
    roll_centre_drop: Metres
    """Below the axle's centre."""
    rest_roll: float
    """The axle's roll in the stated pose, where a lopsided vehicle presses one side's tyres harder."""
    spring_track: Metres


class Springs(Record):
    rate: float
    """Per side. In a load-sharing group, the rate of all the group's springs in series."""
    damping: float
    lash: Metres
    bump_travel: Metres
    rebound_travel: Metres
    stop_rate: float
    left_preload: Newtons
    right_preload: Newtons


class Suspension(Record):
    geometry: Geometry
    springs: Springs
    roll_stiffness: float
    roll_steer: float
    """Yaw of the axle for its roll, both relative to the body."""
    along: Link
    across: Link
    yaw: Link


class Compressions(Record):
    left: Metres
    right: Metres


@compiled
def roll_centre_arm(geometry: Geometry, axis: Vector) -> Vector:
    """From the axle's centre. The axle pitches with the body, so this is square to the body's x axis."""
    return (geometry.roll_centre_drop / math.sqrt(1.0 - axis.x * axis.x)) * Vector(0.0, -axis.z, axis.y)


@compiled
def relative_motion(
    geometry: Geometry, body: BodyMotion, position: Vector, velocity: Vector, axis: Vector, turning: Vector
) -> tuple[Vector, Vector, Vector, Vector, Vector]:
    """From the axle's motion in earth axes to what the body sees.

    That is its centre, the arm to its roll centre, the velocity there, its axis, and the rate of that axis.
    """
    axis = to_body(body.axes, axis)
    turning = to_body(body.axes, turning) - body.rates_body
    turning -= dot(turning, axis) * axis
    arm = roll_centre_arm(geometry, axis)
    centre, velocity = seen_from(body, position, velocity)
    return centre, arm, velocity + cross(turning, arm), axis, cross(turning, axis)


@compiled
def compressions(geometry: Geometry, roll_centre: Vector, axis: Vector) -> tuple[float, float]:
    bounce = geometry.roll_centre.z - roll_centre.z
    roll = 0.5 * geometry.spring_track * (axis.z - geometry.rest_roll)
    return bounce + roll, bounce - roll


@compiled
def _spring_force(p: Springs, preload: float, compression: float, others: float, rate: float) -> float:
    elastic = preload + p.rate * (compression + others)
    elastic = max(elastic, min(0.0, elastic + p.rate * p.lash))
    beyond = max(0.0, compression - p.bump_travel) + min(0.0, compression + p.rebound_travel)
    return elastic + p.stop_rate * beyond + p.damping * rate


@compiled
def link_loads(
    p: Suspension, roll_centre: Vector, velocity: Vector, axis: Vector, axis_rate: Vector
) -> tuple[float, float, Vector]:
    """On the axle at its roll centre: the links' forces along and across, and their and the bar's moment."""
    stretch = roll_centre - p.geometry.roll_centre
    roll = axis.z - p.geometry.rest_roll
    twist = link_force(p.yaw, -axis.x - p.roll_steer * roll, -axis_rate.x - p.roll_steer * axis_rate.z)
    moment = Vector(p.roll_steer * twist - p.roll_stiffness * roll, 0.0, -twist)
    return -link_force(p.along, stretch.x, velocity.x), -link_force(p.across, stretch.y, velocity.y), moment


@compiled
def spring_forces(
    p: Suspension,
    roll_centre: Vector,
    velocity: Vector,
    axis: Vector,
    axis_rate: Vector,
    others: Compressions,
) -> tuple[float, float]:
    """Left and right, pushing the axle and the body apart."""
    left, right = compressions(p.geometry, roll_centre, axis)
    rolling = 0.5 * p.geometry.spring_track * axis_rate.z
    springs = p.springs
    return (
        _spring_force(springs, springs.left_preload, left, others.left, rolling - velocity.z),
        _spring_force(springs, springs.right_preload, right, others.right, -rolling - velocity.z),
    )


class TravelInputs(Record):
    body: BodyMotion
    position: Position
    axis: Direction


class TravelOutputs(Record):
    compression: Compressions


@model
def spring_travel(t: float, p: Geometry, x: Nothing, u: TravelInputs, y: TravelOutputs, dx: Nothing) -> int:
    """The other axles of a load-sharing group read this travel, and so does levelling."""
    axis = to_body(u.body.axes, u.axis)
    roll_centre = to_body(u.body.axes, u.position - u.body.position) + roll_centre_arm(p, axis)
    y.compression.left, y.compression.right = compressions(p, roll_centre, axis)
    return RUNNING


spring_travel_twins = Twins(spring_travel)
