"""The road's surface under an axle: a slope along and across its centre line, and two tracks' profiles."""

import math
from typing import Annotated

from roadrig.cosim.compiling import compiled
from roadrig.cosim.model import RUNNING, model
from roadrig.cosim.records import Nothing, Record, Role
from roadrig.cosim.table import Table, interpolate
from roadrig.cosim.vector import Vector, normalised
from roadrig.models.angles import sin_cos
from roadrig.models.quantities import Direction, Metres, Position, Radians, Ratio, Velocity


class Track(Record):
    """Heights are positive up, at equal distances travelled."""

    spacing: Metres
    heights: Table
    slopes: Table
    mirrored: float
    """1 if the track goes on beyond its end as its own mirror image, and so for ever."""


@compiled
def track_at(track: Track, distance: float) -> tuple[float, float]:
    """The height and the slope."""
    index, last, sign = distance / track.spacing, len(track.heights) - 1.0, 1.0
    if track.mirrored and index > last:
        folded = index % (2.0 * last) - last
        index, sign = last - abs(folded), -math.copysign(1.0, folded)
    return interpolate(track.heights, index)[0], sign * interpolate(track.slopes, index)[0]


class Odometer(Record):
    distance: Annotated[Metres, Role.TOTAL]


class Travel(Record):
    velocity: Velocity
    yaw: Radians


@model
def odometer(t: float, p: Nothing, x: Odometer, u: Travel, y: Nothing, dx: Odometer) -> int:
    """Measured level, as a map does, and backwards in reverse."""
    sin_yaw, cos_yaw = sin_cos(u.yaw)
    ahead = u.velocity.x * cos_yaw + u.velocity.y * sin_yaw
    dx.distance = math.copysign(math.sqrt(u.velocity.x**2 + u.velocity.y**2), ahead)
    return RUNNING


class Relief(Record):
    """The centre line's height and the bank, and their changes for each metre, at equal stations."""

    first_station: Metres
    spacing: Metres
    heights: Table
    grades: Table
    banks: Table
    twists: Table


class Road(Record):
    grade: Ratio
    bank: Ratio
    relief: Relief
    """It adds to the grade and the bank, unless it has only one station."""
    lead_in: Metres
    """The tracks' distance at the first axle's start."""
    direction: float
    """-1 lays the tracks out behind a vehicle that reverses."""
    left: Track
    right: Track


class RoadPlace(Record):
    position: Position
    yaw: Radians
    station: Metres
    offset: Metres
    tangent: Direction
    stretch: Ratio
    first_axle: Position
    distance: Metres
    tilt: Ratio
    """The share of the grade and the bank that is in force."""


class Surface(Record):
    surface: Position
    normal: Direction


class Surfaces(Record):
    left: Surface
    right: Surface


@compiled
def _slope(p: Road, u: RoadPlace) -> tuple[float, Vector]:
    """The smooth road's height, and its rise for each metre along x and y."""
    relief, height, grade, bank = p.relief, p.grade * u.station, p.grade, p.bank
    if len(relief.heights) > 1:
        index = (u.station - relief.first_station) / relief.spacing
        height += interpolate(relief.heights, index)[0]
        grade += interpolate(relief.grades, index)[0] - interpolate(relief.twists, index)[0] * u.offset
        bank += interpolate(relief.banks, index)[0]
    height -= bank * u.offset
    rise = (grade * u.stretch) * u.tangent + bank * Vector(u.tangent.y, -u.tangent.x, 0.0)
    return u.tilt * height, u.tilt * rise


@compiled
def _surface(profile: tuple[float, float], ahead: Vector, smooth: Vector, rise: Vector, out: Surface) -> None:
    height, slope = profile
    out.surface = Vector(smooth.x, smooth.y, smooth.z - height)
    out.normal = normalised(Vector(rise.x + slope * ahead.x, rise.y + slope * ahead.y, 1.0))


@model
def road(t: float, p: Road, x: Nothing, u: RoadPlace, y: Surfaces, dx: Nothing) -> int:
    """The tracks follow the vehicle wherever it steers: each axle meets what the first one met."""
    behind = math.sqrt((u.position.x - u.first_axle.x) ** 2 + (u.position.y - u.first_axle.y) ** 2)
    distance = p.lead_in + p.direction * (u.distance - behind)
    # Reading both tracks first lets the wait for memory overlap the rest.
    left, right = track_at(p.left, distance), track_at(p.right, distance)
    sin_yaw, cos_yaw = sin_cos(u.yaw)
    ahead = p.direction * Vector(cos_yaw, sin_yaw, 0.0)
    height, rise = _slope(p, u)
    smooth = Vector(u.position.x, u.position.y, -height)
    _surface(left, ahead, smooth, rise, y.left)
    _surface(right, ahead, smooth, rise, y.right)
    return RUNNING
