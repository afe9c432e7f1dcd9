"""A combination's bodies, axles and wheels in motion, and the road that it drove on."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from roadrig.analysis.measures.histories import axle_names, offtracking, track_of, track_of_point
from roadrig.description.manoeuvres.centre_line import arc
from roadrig.description.manoeuvres.schedule import integral
from roadrig.description.scenario import Scenario
from roadrig.description.vehicle import Axle, Combination, Unit
from roadrig.report.plots import ALERT, INK, colour
from roadrig.report.replay.bodywork import TYRE_WIDTH_PER_RADIUS, bodywork
from roadrig.report.replay.road import (
    LANE_WIDTH,
    LEVEL,
    RUN_OUT,
    Road,
    Surface,
    stations,
    straight_road,
    surface_under,
    with_run_outs,
)
from roadrig.report.replay.scene import Readout
from roadrig.report.replay.solids import FRAME, Contact, Node, Puppet, Solid, rod, wheel
from roadrig.report.replay.tanks import liquid_nodes
from roadrig.simulation.time_series import TimeSeries

NOTABLE_SLIDE = 0.3
"""How far the speed over the ground may exceed the forward speed before both are shown, in m/s."""

_SIDES = {"left": -1, "right": 1}
_WIDEST_STRAIGHT = 3.5 * LANE_WIDTH
_READING_ERROR = 0.02  # m, in a height that is read back from a tyre's load
_CRAWL = 1.0  # m/s
_MOST_OFFTRACKING = 12.0  # m


def combination_puppet(vehicle: Combination, table: TimeSeries) -> Puppet:
    nodes, contacts, names = list[Node](), list[Contact](), axle_names(vehicle.units)
    trails = {names[0]: INK, names[-1]: ALERT}
    for index, unit in enumerate(vehicle.units):
        body = _body(unit, bodywork(vehicle, index, colour(index)), table)
        nodes += [body, *_liquids(unit, body, table)]
        for axle, name in zip(unit.axles, axle_names([unit]), strict=True):
            place, roll = [table[f"{name}.{key}"] for key in "xyz"], table[f"{name}.roll"]
            nodes.append(beam := Node(name, _beam(axle), place, (roll, 0.0, body.angles[2])))
            steer, body_roll = _steer(vehicle, axle, name, table), np.asarray(body.angles[0]) - roll
            for side, sign in _SIDES.items():
                angles = (_camber(axle, sign, body_roll), 0.0, steer)
                hub = Node(f"{name}.{side} hub", [], (0.0, sign * axle.track / 2, 0.0), angles, beam)
                contacts.append(_contact(axle, hub, f"{name}.{side}", sign, table, trails.get(name, "")))
                nodes += [hub, contacts[-1].wheel]
    corners, tops = [], []
    for unit in vehicle.units:
        outline, roll = unit.outline, table[f"{unit.name}.roll"]
        lean = 1j * outline.height * np.sin(roll) * np.exp(1j * table[f"{unit.name}.yaw"])
        for end, across in product((outline.front, outline.rear), (-0.5, 0.5)):
            foot = track_of_point(table, unit, end, across * outline.width)
            corners += [foot, foot + lean]
        tops.append(np.max(outline.height * np.cos(roll) + outline.width * np.abs(np.sin(roll))))
    return Puppet(
        nodes,
        np.array(corners),
        max(tops),
        _heading(vehicle, table),
        contacts,
        {unit.name: colour(index) for index, unit in enumerate(vehicle.units)},
    )


def combination_readouts(vehicle: Combination, table: TimeSeries) -> list[Readout]:
    last = vehicle.units[-1].name
    speeds = {"Speed over the ground": "ground_speed", "Forward speed": "speed"}
    return [
        Readout("Distance", integral(table["time"], np.abs(table["ground_speed"])), "m", 1),
        *(
            Readout(label, table[column], "km/h", 1)
            for label, column in (speeds if slides(table) else {"Speed": "speed"}).items()
        ),
        Readout("Steer", table["steer"], "deg", 2),
        Readout(f"Lateral acceleration of {last}", table[f"{last}.ay"], "g", 2),
        Readout(f"Roll of {last}", table[f"{last}.roll"], "deg", 2),
        *([Readout("Articulation", table[f"{last}.articulation"], "deg", 1)] if vehicle.units[1:] else []),
    ]


def slides(table: TimeSeries) -> bool:
    return bool((np.abs(table["ground_speed"]) - np.abs(table["speed"])).max() > NOTABLE_SLIDE)


def combination_road(vehicle: Combination, scenario: Scenario, table: TimeSeries) -> Road:
    """The manoeuvre's own road if it has one, straight lanes if they will do, and else the line driven."""
    plan, axles, surface = scenario.plan, axle_names(vehicle.units), _surface(vehicle, table)
    if not scenario.road.is_uneven and not scenario.road.bank and np.abs(surface.z).max() < _READING_ERROR:
        surface = LEVEL
    driven = track_of(table, axles[0])
    planned = plan.path if plan.road_follows_path else None
    if plan.curvature:
        half_lap = min(RUN_OUT, np.pi / abs(plan.curvature))
        planned = arc(1 / plan.curvature, -half_lap, stations(driven)[-1] + half_lap)
    if planned:
        line = with_run_outs(planned.x + 1j * planned.y, *planned.heading[[0, -1]])
    elif np.abs(driven.imag).max() < _WIDEST_STRAIGHT or not plan.steers:
        places = np.concatenate([driven, track_of(table, axles[-1])])
        return straight_road(
            places.real + 1j * places.imag.clip(-_WIDEST_STRAIGHT, _WIDEST_STRAIGHT), surface
        )
    else:
        covered = stations(driven)
        near_start, near_end = np.interp([1.0, covered[-1] - 1.0], covered, driven)
        line = with_run_outs(driven, *np.angle([near_start - driven[0], driven[-1] - near_end]))
    aside = np.nan_to_num(offtracking(table.at(np.s_[:: len(table) // 500 + 1]), vehicle)) * plan.direction
    left, right = np.clip([aside.min(), aside.max()], [-_MOST_OFFTRACKING, 0], [0, _MOST_OFFTRACKING])
    return Road(line, surface, (left - 0.7 * LANE_WIDTH, right + 0.7 * LANE_WIDTH), [0.0])


def _heading(vehicle: Combination, table: TimeSeries) -> np.ndarray:
    """Where the camera looks: along the vehicle or, so that a spin shows as one, along its course."""
    time, moving = table["time"], np.abs(table["ground_speed"]) > _CRAWL
    yaw = np.mean([table[f"{unit.name}.yaw"] for unit in vehicle.units], axis=0)
    if not (slides(table) and moving.any()):
        return np.asarray(yaw)
    place = np.mean([track_of(table, unit.name) for unit in vehicle.units], axis=0)
    course = np.unwrap(np.angle(np.gradient(place)[moving]))
    course += np.pi * np.round((yaw[moving][0] - course[0]) / np.pi)
    return np.asarray(np.interp(time, time[moving], course))


def _body(unit: Unit, solids: list[Solid], table: TimeSeries) -> Node:
    """With its lifted axles. The results place a body by the CM of all of it that does not slosh."""
    placed = [(solid, np.zeros(3)) for solid in solids]
    for axle in unit.lifted_axles:
        centre = np.array([-axle.behind, 0.0, -axle.centre_height])
        placed += [(solid, centre) for solid in _beam(axle)]
        placed += [
            (solid, np.add(centre, (0, sign * axle.track / 2, 0)))
            for sign in (-1, 1)
            for solid in _tyres(axle)
        ]
    origin = unit.rigid.cm.body
    x, y, z, *angles = (table[f"{unit.name}.{key}"] for key in ("x", "y", "z", "roll", "pitch", "yaw"))
    return Node(
        unit.name,
        [replace(solid, rings=solid.rings + at - origin) for solid, at in placed],
        (x, y, z),
        angles,
    )


def _liquids(unit: Unit, body: Node, table: TimeSeries) -> Iterator[Node]:
    for number, load in enumerate(unit.loads, 1):
        if load.liquid and load.mass:
            name = f"{unit.name}.tank{number}"
            forward, right = (
                table[f"{name}.shift_{way}"] if load.sloshes else 0.0 for way in ("forward", "right")
            )
            yield from liquid_nodes(load, load.liquid, body, unit.rigid.cm.body, forward, right)


def _beam(axle: Axle) -> list[Solid]:
    """Independent wheels get a stub each."""
    half, radius = axle.track / 2, 0.13 * axle.tyre.radius
    spans = [(-half, half)] if axle.suspension == "beam" else [(-half, -0.45 * half), (0.45 * half, half)]
    return [rod((0, left, 0), (0, right, 0), radius, FRAME) for left, right in spans]


def _camber(axle: Axle, side: int, body_roll: np.ndarray) -> np.ndarray | float:
    """How far a wheel leans to the right of its axle. An independent one leans with the body."""
    if axle.suspension == "beam":
        return 0.0
    return body_roll * (1 + axle.camber_gain * axle.track / 2) + side * axle.camber


def _tyre_width(axle: Axle) -> float:
    return min(TYRE_WIDTH_PER_RADIUS * axle.tyre.radius, 0.88 * (axle.dual_spacing or np.inf))


def _tyres(axle: Axle) -> list[Solid]:
    centres = (-axle.dual_spacing / 2, axle.dual_spacing / 2)[: axle.tyres_per_side]
    return [solid for centre in centres for solid in wheel(axle.tyre.radius, _tyre_width(axle), centre)]


def _steer(vehicle: Combination, axle: Axle, name: str, table: TimeSeries) -> np.ndarray | float:
    if axle.steering:
        return table[f"{name}.steer"]
    if not axle.steered:
        return 0.0
    leader = vehicle.units[0]
    pivot, first = leader.pivot(), next(each for each in leader.axles if each.steered)
    return np.arctan((pivot - axle.behind) / (pivot - first.behind) * np.tan(table["steer"]))


def _contact(axle: Axle, hub: Node, name: str, side: int, table: TimeSeries, trail: str) -> Contact:
    turn = integral(table["time"], table[f"{name}.spin"])
    outboard = side * ((axle.dual_spacing + _tyre_width(axle)) / 2 + 0.35 * axle.tyre.radius)
    forces = [table[f"{name}.{force}"] for force in ("fx", "fy", "load")]
    node = Node(name, _tyres(axle), angles=(0.0, -turn, 0.0), parent=hub)
    return Contact(node, axle.tyre.radius, outboard, forces, trail)


def _surface(vehicle: Combination, table: TimeSeries) -> Surface:
    """The road as the first axle met it. Under a lifted wheel it is bridged from where that wheel touched."""
    unit = vehicle.units[0]
    axle, name = unit.axles[0], axle_names([unit])[0]
    loads = np.array([table[f"{name}.{side}.load"] for side in _SIDES])
    rise = np.outer([-0.5, 0.5], axle.track * np.sin(table[f"{name}.roll"]))
    pressed = loads / (axle.tyres_per_side * axle.tyre.vertical_stiffness)
    upright = np.cos(table[f"{name}.roll"])
    sides = table[f"{name}.z"] + rise + (axle.tyre.radius - pressed) * upright
    rows, (left, right) = np.arange(len(table)), loads > 0

    def bridged(values: np.ndarray, known: np.ndarray) -> np.ndarray:
        return np.interp(rows, rows[known], values[known]) if known.any() else np.zeros(len(rows))

    half_fall = bridged(sides[1] - sides[0], left & right) / 2
    middle = bridged(np.where(left, sides[0] + half_fall, sides[1] - half_fall), left | right)
    yaw = table[f"{unit.name}.yaw"]
    return surface_under(track_of(table, name), yaw, axle.track, middle + np.outer([-1, 1], half_fall))
