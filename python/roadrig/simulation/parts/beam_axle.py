"""A beam axle on its springs, between its wheels and its unit's body."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from roadrig.constants import GRAVITY
from roadrig.cosim.rig import Block, Feed
from roadrig.description.vehicle import Axle, SelfSteering
from roadrig.models.axle import beam_axle
from roadrig.models.contact import axle_contact
from roadrig.models.controls import steer_compliance
from roadrig.models.quantities import NEVER
from roadrig.models.sources import held
from roadrig.models.suspension import spring_travel
from roadrig.simulation.parts.body import Body
from roadrig.simulation.parts.ground import Ground
from roadrig.simulation.parts.links import Links, Mass, StiffLink, X, Y, Z, push, twist
from roadrig.simulation.parts.names import SIDES, axle_name
from roadrig.simulation.parts.part import Drivable, LinearInput, Motion, Part, Setting
from roadrig.simulation.parts.placement import Placement
from roadrig.simulation.parts.wheel import Wheel, WheelSet

_NO_STOP = 1e3  # m
_LINKAGE_LAG = 0.015  # s


class BeamAxle(Part):
    def __init__(self, body: Body, index: int, ground: Ground) -> None:
        self._body, self._index, self._ground = body, index, ground
        self.unit, self.axle = unit, axle = body.unit, body.unit.axles[index]
        self.name, self.label = axle_name(unit, index), f"{unit.name} axle {axle.number}"
        self._group = [axle_name(unit, other) for other in unit.groups[axle.group]]
        self._levelled = any(unit.axles[other].levelling for other in unit.groups[axle.group])
        self.wheel_set = WheelSet(
            axle.tyre, axle.laden.total / 2, axle.wheel_inertia, axle.tyres_per_side, axle.dual_spacing
        )
        self.wheels = [
            Wheel(
                name=f"{self.name}.{side}",
                wheels=self.wheel_set,
                side=side,
                carrier=self.name,
                carrier_label=self.label,
                carrier_mass=0.5 / (1 / axle.unsprung_mass + axle.tyre.radius**2 / axle.inertia),
                pitch_rate=f"{unit.name}.pitch_rate",
                brake_lag=unit.brakes.lag,
                has_abs=unit.brakes.abs,
                has_service_brake=unit.brakes.kind == "service",
            )
            for side in SIDES
        ]

    def blocks(self, setting: Setting) -> Iterator[Block]:
        name, body = self.name, self.unit.name
        others = [other for other in self._group if other != name]
        level = [f"{self._group[0]}.levelling.value"] * self._levelled
        if self._levels_the_group:
            yield Block(f"{name} levelling", held, f"{name}.levelling")
        if level or others:
            yield Block(f"{name} travel", spring_travel, name, self._geometry(), {"body": body})
        inputs: dict[str, Feed] = {"body": body, "jacking": self._jacking}
        for side in SIDES:
            inputs[f"others.{side}"] = [f"{other}.compression.{side}" for other in others] + level
        yield Block(name, beam_axle, name, self._parameters(setting.links), inputs)
        yield self._contact_block()
        if self.axle.steer_compliance:
            yield self._compliance_block(setting.links.step)

    def loads(self) -> Iterator[tuple[str, str]]:
        for side in SIDES:
            force, moment = f"{self.name}.{side}_force", f"{self.name}.hardpoint_moment"
            yield from self._body.at_hardpoint(self.axle, side, force, moment)

    def guess(self, placement: Placement) -> dict[str, ArrayLike]:
        frame = placement.frames[self.unit.name]
        right, to_road = frame.axes[:, 1], frame.pitch * (self.unit.axles_middle - self.axle.behind) * Z
        # With the tyres' loads right from the start, Newton's method needs only one set of slopes.
        tyres = 2 * self.axle.tyres_per_side * self.axle.tyre.vertical_stiffness
        sinks = (self.axle.laden.total - self.axle.static.total) / tyres * Z  # plumb, to keep its place
        return {
            f"{self.name}.position": frame.place(self._centre + to_road) + sinks,
            f"{self.name}.velocity": placement.velocity(self.unit.name),
            f"{self.name}.yaw": math.atan2(-right[0], right[1]),
            f"{self.name}.roll": math.asin(right[2]) + self._rest_roll,
        }

    def conditions(self) -> Iterator[list[str]]:
        if self._levels_the_group:
            yield [f"{axle}.compression.{side}" for axle in self._group for side in SIDES]

    def parked(self) -> list[str]:
        return [] if self._index else [f"{self.name}.yaw"]

    def masses(self) -> Iterator[Mass]:
        yield Mass(self.name, self.axle.unsprung_mass, self.axle.inertia * np.eye(3))

    def links(self) -> Iterator[StiffLink]:
        name, body, drop = self.name, self.unit.name, self._drop * Z
        hub = self._centre - self._body.centre
        along = {body: push(hub, X), name: push(0 * drop, X)}
        across = {body: push(hub + drop, Y), name: push(drop, Y)}
        yield StiffLink(name, "along", along, force={f"{name}.left_force.x": 2.0})
        yield StiffLink(
            name, "across", across, load=self.axle.laden.total, force={f"{name}.left_force.y": 2.0}
        )
        turned = {f"{name}.yaw": 1.0, f"{body}.yaw": -1.0}
        yield StiffLink(name, "yaw", {body: twist(Z), name: twist(Z)}, stretch=turned)

    def step_limits(self) -> dict[str, float]:
        axle, axles = self.axle, self.unit.axles
        hop, tramp = self._rates(
            [each.spring_rate + each.stop_rate for each in axles], axle.tyre.vertical_stiffness
        )
        tramp += max(axle.roll_stiffness, 0.0) * (1 / axle.inertia + len(axles) / self._body.inertia[0, 0])
        return {self.name: 0.4 / math.sqrt(max(hop, tramp))}

    def damper_limits(self) -> dict[str, float]:
        bounce, roll = self._rates(
            [each.damping for each in self.unit.axles], self.axle.tyre.vertical_damping
        )
        # In roll, a standing tyre's sideways damping comes on top. An axle may also have no damping at all.
        return {self.name: 1 / max(bounce / 0.8, roll / 0.65, 1.0)}

    def mirrored(self) -> Iterator[tuple[str, str]]:
        left, right = self.wheels
        return zip(left.states(), right.states(), strict=True)

    def energy(self) -> Iterator[Motion]:
        name, body, mass, inertia = self.name, self.unit.name, self.axle.unsprung_mass, self.axle.inertia
        yield Motion(body, "surge", mass, {f"{name}.position.x": 1.0}, rate=f"{name}.velocity.x")
        yield Motion(body, "sway", mass, {f"{name}.position.y": 1.0})
        yield Motion(body, "sway", inertia, {f"{name}.yaw": 1.0})
        yield Motion(self.label, "hop", mass, {f"{name}.position.z": 1.0})
        yield Motion(self.label, "tramp", inertia, {f"{name}.roll": 1.0})

    def columns(self) -> list[str]:
        return [*self.aliases(), f"{self.name}.roll"]

    def sampled(self) -> list[str]:
        return [f"{self.name}.{axis}" for axis in "xy"]

    def aliases(self) -> dict[str, str]:
        return {f"{self.name}.{axis}": f"{self.name}.position.{axis}" for axis in "xyz"}

    def drivable(self) -> list[Drivable]:
        return [Drivable(f"{wheel.name}.steer") for wheel in self.wheels]

    def linear_inputs(self) -> dict[str, LinearInput]:
        inputs = {}
        for wheel in self.wheels:
            inputs[f"{wheel.name}.road_height"] = LinearInput(f"{wheel.name}.surface.z", sign=-1.0)
            inputs[f"{wheel.name}.road_slope"] = LinearInput(f"{wheel.name}.normal.x")
        return inputs

    def watched(self) -> dict[str, str]:
        return {f"{self.name}.{rate}": self.name for rate in ("velocity.z", "roll_rate", "yaw_rate")}

    @property
    def _levels_the_group(self) -> bool:
        return self._levelled and self.name == self._group[0]

    @property
    def _centre(self) -> np.ndarray:
        return np.array([-self.axle.behind, 0.0, -self.axle.centre_height])

    @property
    def _drop(self) -> float:
        """How far the roll centre is below the axle's centre."""
        return self.axle.centre_height - self.axle.roll_centre_height

    @property
    def _jacking(self) -> Feed:
        return 0.0

    @property
    def _carriers(self) -> dict[str, Feed]:
        """How the wheels move against the beam."""
        swing: dict[str, Feed] = {f"{side}_carrier.offset_rate": self._castor_swing for side in SIDES}
        return {f"{side}_carrier": 0.0 for side in SIDES} | swing

    @property
    def _castor_swing(self) -> list[str]:
        return [f"{self.name}.patch_speed"] * isinstance(self.axle.steering, SelfSteering)

    @property
    def _rest_roll(self) -> float:
        """The axle's roll in the stated pose, from the tyres' unequal loads."""
        axle = self.axle
        stiffness = (
            axle.tyres_per_side * axle.tyre.vertical_stiffness * (axle.track**2 + axle.dual_spacing**2)
        )
        return (axle.static.right - axle.static.left) * axle.track / stiffness

    @property
    def _understeer_sign(self) -> float:
        """Understeer turns an axle ahead of the turning centre out of the bend, and one behind into it."""
        ahead = self.unit.front_hitch is None and self.axle.behind < self.unit.loaded_cm.behind
        return -1.0 if ahead else 1.0

    def _rates(self, per_side: list[float], tyre: float) -> tuple[float, float]:
        """Each axle's springs or dampers and this one's tyres, over what they move in bounce and in roll."""
        unit, axle, inertia = self.unit, self.axle, self._body.inertia
        pairs: list[tuple[Axle, float]] = list(zip(unit.axles, per_side, strict=True))
        arms = [other.behind + self._body.centre[0] for other in unit.axles]
        bounce = 2 * np.dot(per_side, 1 / self._body.mass + np.square(arms) / inertia[1, 1])
        roll = sum(each * other.spring_track**2 / 2 for other, each in pairs) / inertia[0, 0]
        own, tyre = per_side[self._index], tyre * axle.tyres_per_side
        bounce += 2 * (own + tyre) / axle.unsprung_mass
        return bounce, roll + (own * axle.spring_track**2 + tyre * axle.track**2) / (2 * axle.inertia)

    def _contact_block(self) -> Block:
        axle = self.axle
        parameters = {
            "track": axle.track,
            "radius": axle.tyre.radius,
            "tyre": {"stiffness": axle.tyre.vertical_stiffness, "damping": axle.tyre.vertical_damping},
            "tyres_per_side": axle.tyres_per_side,
            "dual_spacing": axle.dual_spacing,
        }
        inputs = self._ground.footing | self._carriers
        inputs |= {f"{side}.steer": 0.0 for side in SIDES} if axle.is_fixed else {}
        inputs |= {} if axle.steer_compliance else {"compliance_steer": 0.0}
        start = {f"{side}.lift_time": NEVER for side in SIDES}
        return Block(f"{self.name} contact", axle_contact, self.name, parameters, inputs, start)

    def _compliance_block(self, step: float) -> Block:
        compliance = self.axle.steer_compliance
        loop_gain = compliance * self.axle.laden.total * self.wheel_set.coefficients[1]
        parameters = {
            "angle_per_force": self._understeer_sign * compliance,
            "lag": max(_LINKAGE_LAG, 4 * step * (1 + loop_gain)),
        }
        inputs: dict[str, Feed] = {"side_force": [f"{wheel.name}.fy" for wheel in self.wheels]}
        return Block(f"{self.name} compliance", steer_compliance, self.name, parameters, inputs)

    def _geometry(self) -> dict[str, Any]:
        roll, centre = self._rest_roll, self._centre - self._body.centre
        return {
            "roll_centre": centre + self._drop * np.array([0.0, -math.sin(roll), math.cos(roll)]),
            "roll_centre_drop": self._drop,
            "rest_roll": math.sin(roll),
            "spring_track": self.axle.spring_track,
        }

    def _parameters(self, links: Links) -> dict[str, Any]:
        unit, axle = self.unit, self.axle
        preload = (axle.static.total - axle.unsprung_mass * GRAVITY) / 2
        lopsided = (axle.static.right - axle.static.left) * axle.track / (2 * axle.spring_track)
        springs = {
            "rate": 1 / sum(1 / unit.axles[other].spring_rate for other in unit.groups[axle.group]),
            "damping": axle.damping,
            "lash": axle.spring_lash * len(self._group),
            "bump_travel": _NO_STOP if axle.bump_travel is None else axle.bump_travel,
            "rebound_travel": _NO_STOP if axle.rebound_travel is None else axle.rebound_travel,
            "stop_rate": axle.stop_rate,
            "left_preload": preload - lopsided,
            "right_preload": preload + lopsided,
        }
        suspension = {
            "geometry": self._geometry(),
            "springs": springs,
            "roll_stiffness": axle.roll_stiffness,
            "roll_steer": self._understeer_sign * axle.roll_steer,
            **{direction: links.link(self.name, direction) for direction in ("along", "across", "yaw")},
        }
        return {
            "mass": axle.unsprung_mass,
            "inertia": axle.inertia,
            "wheel_inertia": axle.wheel_inertia,
            "suspension": suspension,
            **{f"{side}_hardpoint": self._body.hardpoint(axle, side) for side in SIDES},
        }
