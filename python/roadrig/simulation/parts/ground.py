"""The road under each axle of a combination, and each axle's place along the manoeuvre's line."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from roadrig.cosim.rig import Block, Feed
from roadrig.cosim.vector import Vector, normalised
from roadrig.description.manoeuvres.centre_line import arc
from roadrig.description.manoeuvres.plan import Plan
from roadrig.description.scenario import Scenario
from roadrig.description.vehicle import Combination
from roadrig.models.path import path_place
from roadrig.models.road import odometer, road
from roadrig.models.sources import kept
from roadrig.simulation.parts.names import SIDES, axle_name, axle_names
from roadrig.simulation.parts.part import Part, Setting
from roadrig.simulation.parts.placement import Placement
from roadrig.simulation.parts.surface import FLAT_TRACK, LEAD_IN, starting_grade, wheel_tracks

TILT = "road.tilt.value"
"""The share of a bend's grade and bank that is in force. It is 1 but in the search for equilibrium."""


class Ground(Part):
    def __init__(self, scenario: Scenario, vehicle: Combination) -> None:
        self._vehicle, self._plan, front = vehicle, scenario.plan, vehicle.units[0].axles[0]
        self._slopes = {"grade": starting_grade(scenario), "bank": scenario.road.bank}
        self._axles = [name for unit in vehicle.units for name in axle_names(unit)]
        self._tracks = wheel_tracks(scenario, self._plan, front.track, front.tyre.radius)
        plan, route = self._plan, self._plan.route
        self.guided_axle = self._axles[-1 if plan.guidance else 0]
        """The axle that the driver steers along the path."""
        slopes = any(self._slopes.values()) or (route and (route.height.any() or route.bank.any()))
        self.follows_bend = bool(slopes and (plan.road_follows_path or plan.curvature))
        self._placed = self._axles if self.follows_bend else [self.guided_axle] if plan.path else []
        is_tight = route and self.follows_bend and np.abs(route.curvature).max() * vehicle.length > 0.6
        self.axles_inside = self._axles[1:] if is_tight else []
        """The axles that may come near the centre of a bend on a slope."""

        grade = self._slopes["grade"] + (route.grade[0] if route else 0.0)
        bank = self._slopes["bank"] + (route.bank[0] if route else 0.0)
        self.grade, self.bank = grade * plan.pose.stations_per_metre, bank * self._facing
        """The slopes at the start, as the vehicle faces."""
        self.height = grade * plan.pose.station - bank * plan.pose.offset
        """The road's height under the first axle at the start."""

    @property
    def _facing(self) -> float:
        return math.copysign(1.0, self._plan.pose.stations_per_metre)

    @property
    def footing(self) -> dict[str, Feed]:
        """Each axle's contact inputs, where the road is one plane and so needs no blocks."""
        if self._tracks or self.follows_bend:
            return {}
        plane: dict[str, Feed] = {"surface": 0.0, "normal": normalised(Vector(self.grade, -self.bank, 1.0))}
        return {f"{side}.{port}": value for side in SIDES for port, value in plane.items()}

    def blocks(self, setting: Setting) -> Iterator[Block]:
        plan, vehicle, first = self._plan, self._vehicle, self._axles[0]
        if self._placed:
            line = plan.path or arc(1 / plan.curvature, -2 * vehicle.length, 2 * vehicle.length + plan.reach)
            yield from (Block(f"{name} place", path_place, name, line._asdict()) for name in self._placed)
        if self.footing:
            return
        yield Block("odometer", odometer, "", inputs={"velocity": f"{first}.velocity", "yaw": f"{first}.yaw"})
        if self.follows_bend:
            yield Block("road tilt", kept, TILT.removesuffix(".value"), start={"value": 1.0})
        # In reverse the last axle leads, and it too must start on level road.
        axle_span = vehicle.units[-1].axles[-1].behind - vehicle.first_axle_positions[-1]
        lead_in = LEAD_IN - (axle_span if plan.direction < 0 else 0.0)
        parameters = self._slopes | {"relief": _relief(plan), "lead_in": lead_in, "direction": plan.direction}
        parameters |= self._tracks or dict.fromkeys(SIDES, FLAT_TRACK)
        for name in self._axles:
            inputs = {"first_axle": f"{first}.position", "distance": "distance"} | self._on_slopes(name)
            yield Block(f"{name} road", road, name, parameters, inputs)

    def _on_slopes(self, axle: str) -> dict[str, Feed]:
        """A bend's slopes follow its line, and others the earth's axes. A slope of 0 needs no signal."""
        if self.follows_bend:
            return {"tilt": TILT}
        return {
            "station": f"{axle}.x" if self._slopes["grade"] else 0.0,
            "offset": f"{axle}.y" if self._slopes["bank"] else 0.0,
            "tangent": Vector(1.0, 0.0, 0.0),
            "stretch": 1.0,
            "tilt": 1.0,
        }

    def guess(self, placement: Placement) -> dict[str, float]:
        """Abreast of each axle's centre: seen from elsewhere, the anchor is slightly off a curved line."""
        guesses = {}
        for unit in self._vehicle.units:
            frame = placement.frames[unit.name]
            for index, axle in enumerate(unit.axles):
                if (name := axle_name(unit, index)) in self._placed:
                    centre = frame.place(-np.array([axle.behind, 0, axle.centre_height]))
                    guesses[f"{name}.near_station"] = self._plan.pose.station + self._facing * centre[0]
        return guesses

    def columns(self) -> list[str]:
        return list(self.aliases())

    def aliases(self) -> dict[str, str]:
        aliases = {"path_offset": f"{self.guided_axle}.offset"} if "path_error" in self._plan.measures else {}
        return aliases | ({"station": f"{self.guided_axle}.station"} if self._plan.route else {})


def _relief(plan: Plan) -> dict[str, Any]:
    if (route := plan.route) is None:
        return {"first_station": 0.0, "spacing": 1.0} | dict.fromkeys(
            ("heights", "grades", "banks", "twists"), (0.0,)
        )
    return {
        "first_station": route.line.first_station,
        "spacing": route.line.spacing,
        "heights": route.height,
        "grades": route.grade,
        "banks": route.bank,
        "twists": np.gradient(route.bank, route.line.spacing),
    }
