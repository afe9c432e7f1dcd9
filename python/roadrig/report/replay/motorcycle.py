"""A motorcycle's frame, fork, arm and wheels in motion, and the road that it rode on."""

from itertools import pairwise

import numpy as np

from roadrig.description.manoeuvres.schedule import integral
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.motorcycle.pose import Pose, turned
from roadrig.report.plots import colour
from roadrig.report.replay import solids
from roadrig.report.replay.road import Road, straight_road, surface_under
from roadrig.report.replay.scene import Readout
from roadrig.report.replay.solids import (
    CARGO,
    FRAME,
    RUBBER,
    STEEL,
    Contact,
    Node,
    Puppet,
    Solid,
    capsule,
    rod,
)
from roadrig.simulation.time_series import TimeSeries

_FORK_SPACING, _ARM_SPACING = 0.1, 0.13  # m, to each side
_LEAST_PASSENGER = 35.0  # kg; a load this heavy over the seat is drawn as a person
_LUGGAGE_DENSITY = 450.0  # kg/m3
_TYRE_WIDTHS = {"front": 0.12, "rear": 0.17}


def motorcycle_puppet(vehicle: Motorcycle, table: TimeSeries) -> Puppet:
    x, z, arm, frame, fork = (table[key] for key in ("x", "z", "ThetaArmR", "ThetaFrm", "fork_length"))
    pose = Pose(vehicle.body, x + 1j * (z - vehicle.rear.tyre.radius), arm, frame, fork)

    def node(name: str, parts: list[Solid], origin: np.ndarray, pitch: np.ndarray) -> Node:
        return Node(name, parts, (origin.real, 0.0, origin.imag), (0.0, pitch, 0.0))

    contacts = []
    for (end, wheel), axle in zip(vehicle.wheels.items(), (pose.front_axle, pose.rear_axle), strict=True):
        turn = integral(table["time"], table[f"{end}.spin"])
        moving = node(end, _wheel(wheel.tyre.radius, _TYRE_WIDTHS[end]), axle, -turn)
        forces = (table[f"{end}.fx"], 0.0, table[f"{end}.load"])
        contacts.append(Contact(moving, wheel.tyre.radius, 0.3, forces))
    nodes = [
        node("frame", _frame(vehicle), pose.pivot, pose.pitch),
        node("lower fork", _pair(0, -0.4j, _FORK_SPACING, 0.022, STEEL), pose.front_axle, pose.pitch),
        node("rear arm", _pair(0, vehicle.body.ArmRrLen, _ARM_SPACING, 0.032, STEEL), pose.rear_axle, arm),
        *(each.wheel for each in contacts),
    ]
    ends = [pose.rear_axle.real - 0.6, pose.front_axle.real + 0.6, pose.on_frame(-1.1j).real]
    top = -min(np.min(each.imag + table["rear.road_height"]) for each in (pose.front_axle, pose.rear_axle))
    footprint = np.array([end + side for end in ends for side in (-0.4j, 0.4j)])
    return Puppet(nodes, footprint, max(1.8, top + 0.9), np.zeros(len(table)), contacts)


def motorcycle_readouts(vehicle: Motorcycle, table: TimeSeries) -> list[Readout]:
    return [
        Readout("Distance", table.change("x"), "m", 1),
        Readout("Speed", table["speed"], "km/h", 1),
        Readout("Pitch from the start", table.change("pitch"), "deg", 1),
        Readout("Fork dive", -table.change("fork_length"), "mm", 0),
        *(Readout(f"{end.capitalize()} load", table[f"{end}.load"], "kN", 2) for end in vehicle.wheels),
        *([Readout("Grade", np.tan(table["incline"]), "%", 1)] if table["incline"].any() else []),
    ]


def motorcycle_road(vehicle: Motorcycle, table: TimeSeries) -> Road:
    """As the front wheel met it. The motorcycle's axes follow the grade, so the road is level in them."""
    pose = Pose(vehicle.body, *(table[key] for key in ("x", "ThetaArmR", "ThetaFrm", "fork_length")))
    place, z = pose.front_axle.real + 0j, -table["front.road_height"]
    return straight_road(place, surface_under(place, np.zeros(len(z)), 1.0, np.array([z, z])))


def _point(place: complex, right: float = 0.0) -> np.ndarray:
    return np.array([place.real, right, place.imag])


def _pair(start: complex, end: complex, spacing: float, radius: float, shade: str) -> list[Solid]:
    return [capsule(_point(start, side), _point(end, side), radius, shade) for side in (-spacing, spacing)]


def _wheel(radius: float, width: float) -> list[Solid]:
    """The tyre is a ring of short pieces, so that the spokes show."""
    tube = min(width / 2, 0.2 * radius)
    ring = (radius - tube) * np.exp(2j * np.pi * np.arange(21) / 20)
    spokes = (radius - tube) * np.exp(2j * np.pi * np.arange(5) / 5)
    piece = [(-0.12, tube), (1.12, tube)]
    return [
        *(solids.turned(_point(a), _point(b), piece, RUBBER, 10) for a, b in pairwise(ring)),
        *(rod(_point(0), _point(spoke), 0.014, STEEL, 6) for spoke in spokes),
        rod((0, -0.05, 0), (0, 0.05, 0), 0.3 * radius, STEEL, 16),
    ]


def _frame(vehicle: Motorcycle) -> list[Solid]:
    """In the frame's axes, from the pivot. The bodywork and the rider are sketches round the real points."""
    body, rest = vehicle.body, vehicle.rest
    ahead = complex(1 / turned(rest.pitch))
    up, crown = -1j * ahead, complex(body.FrmLen + body.FrkOfs, 0)
    top = crown + 1j * min(rest.fork_length - vehicle.front.tyre.radius - 0.4, 0.0)
    rider = complex(*body.RdrCmPxz)
    seat = ((rider / ahead).real - 0.16) * ahead + min(max((rider / up).real - 0.2, 0.3), 0.5) * up

    def piece(start: complex, end: complex, radius: float, shade: str) -> Solid:
        return capsule(_point(start), _point(end), radius, shade)

    parts = [
        *_pair(top, crown + 1j * (rest.fork_length - 0.26), _FORK_SPACING, 0.03, colour(0)),
        *_pair(0j, top - 0.08 * ahead - 0.1 * up, 0.11, 0.03, colour(0)),
        *_pair(0j, seat - 0.25 * ahead - 0.04 * up, 0.1, 0.018, colour(0)),
        rod(_point(top - 0.04j, -0.33), _point(top - 0.04j, 0.33), 0.016, RUBBER),
        piece(0.14 * ahead + 0.02 * up, 0.4 * body.FrmLen * ahead + 0.08 * up, 0.17, FRAME),
        piece(seat + 0.26 * ahead, top - 0.24 * ahead - 0.07 * up, 0.135, colour(0)),
        piece(seat + 0.1 * ahead - 0.05 * up, seat - 0.45 * ahead + 0.03 * up, 0.085, RUBBER),
        piece(top + 0.08 * ahead - 0.1 * up, top + 0.11 * ahead - 0.1 * up, 0.085, STEEL),
    ]
    if body.RdrMass:
        hip = seat + 0.12 * up
        parts += _person(hip, hip + 0.24 * ahead + 0.38 * up, top - 0.06j, -0.02 * ahead, ahead, colour(1))
    for load in vehicle.loads:
        if load.mass >= _LEAST_PASSENGER and ((load.place - seat) / up).real > 0.1:
            hip = seat + ((load.place - seat) / ahead).real * ahead - 0.06 * ahead + 0.2 * up
            hand, foot = hip + 0.36 * ahead + 0.1 * up, hip + 0.12 * ahead - 0.55 * up
            parts += _person(hip, hip + 0.1 * ahead + 0.44 * up, hand, foot, ahead, colour(3))
        elif load.mass:
            parts.append(rod(_point(seat - 0.04 * up), _point(load.place - 0.1 * up), 0.015, FRAME))
            side = min(max((load.mass / _LUGGAGE_DENSITY) ** (1 / 3), 0.15), 0.5)
            parts.append(
                rod(_point(load.place, -0.7 * side), _point(load.place, 0.7 * side), side / 2, CARGO, 16)
            )
    return parts


def _person(
    hip: complex, shoulder: complex, hand: complex, foot: complex, ahead: complex, shade: str
) -> list[Solid]:
    up = -1j * ahead
    knee, elbow = hip + 0.36 * ahead - 0.16 * up, (shoulder + hand) / 2 - 0.07 * up
    head = shoulder + 0.07 * ahead + 0.23 * up
    limbs = [
        ((hip, 0.1), (knee, 0.2), 0.075, shade),
        ((knee, 0.2), (foot, 0.2), 0.055, shade),
        ((foot, 0.2), (foot + 0.14 * ahead - 0.03 * up, 0.2), 0.048, RUBBER),
        ((shoulder, 0.17), (elbow, 0.27), 0.052, shade),
        ((elbow, 0.27), (hand, 0.29), 0.042, shade),
    ]
    return [
        capsule(_point(hip), _point(shoulder - 0.04 * up), 0.15, shade),
        capsule(_point(head), _point(head + 0.02 * ahead), 0.125, STEEL),
        capsule(_point(head + 0.06 * ahead, -0.03), _point(head + 0.06 * ahead, 0.03), 0.09, RUBBER),
        *(
            capsule(_point(start, side * near), _point(end, side * far), radius, fill)
            for (start, near), (end, far), radius, fill in limbs
            for side in (-1, 1)
        ),
    ]
