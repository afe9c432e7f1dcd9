"""The driver's feet, or the rider's hands: what keeps any vehicle to the planned speed."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from roadrig.constants import GRAVITY
from roadrig.cosim.rig import Block, Feed
from roadrig.description.manoeuvres.plan import NOTHING
from roadrig.models.driver import brake_switch, speed_driver
from roadrig.models.limits import goal
from roadrig.models.quantities import NEVER
from roadrig.simulation.parts.part import Part, Setting
from roadrig.simulation.parts.placement import Placement
from roadrig.simulation.parts.wheel import Wheel

SPEED_CHANGE = "speed_change"
"""The discrete state that adds to the planned speed, so that one rig serves for any speed."""
GOAL_TIME = "reached_time"
"""The discrete state for when the plan's `goal` was reached."""
LINGER = "linger"
"""The discrete state for how long the run goes on after that."""

_LONG_AGO, _FOR_EVER = -1e3, 1e9  # s
_GOAL_MARGIN = 0.02  # m/s


class SpeedControl(Part, ABC):
    def __init__(self, mass: float, wheels: Sequence[Wheel], pedal_torques: Sequence[str]) -> None:
        self.mass = mass + sum(wheel.wheels.rolling_mass for wheel in wheels)
        """The mass includes the wheels' inertia."""
        self._wheels, self._pedal_torques = wheels, pedal_torques

    @abstractmethod
    def limits(self, setting: Setting) -> dict[str, Any]:
        """The driver's `most_force`, `most_power` and `uses_brakes`, and any `lag`."""

    def blocks(self, setting: Setting) -> Iterator[Block]:
        plan = setting.plan
        parameters = (
            {"lag": 0.0}
            | self.limits(setting)
            | {
                "target": plan.speed,
                "target_rate": plan.acceleration or NOTHING,
                "braking": plan.braking or NOTHING,
                "sets_off": plan.start if plan.pedals == "power" else math.inf,
                "drives_until": plan.coasts_from,
                "mass": self.mass,
            }
        )
        yield Block(
            "speed control", speed_driver, "", parameters, {} if plan.timetable else {"head_start": 0.0}
        )

        torques: dict[str, Feed] = {
            "torque": [f"{wheel.name}.brake_demand" for wheel in self._wheels],
            "pedal_torque": self._pedal_torques,
        }
        switch = {"deceleration_per_torque": 1 / (self.mass * self._wheels[0].wheels.rolling_radius)}
        yield Block("brake switch", brake_switch, "", switch, torques, {"paused_until": _LONG_AGO})

        if plan.goal is not None and plan.goal != plan.initial_speed:
            direction = math.copysign(1.0, plan.goal - plan.initial_speed)
            aim = {"value": plan.goal - _GOAL_MARGIN * direction, "direction": direction, "after": plan.start}
            yield Block("goal", goal, "", aim, start={GOAL_TIME: NEVER, LINGER: _FOR_EVER})

    def guess(self, placement: Placement) -> dict[str, float]:
        return {"resistance": GRAVITY * math.sin(math.atan(placement.grade))}

    def columns(self) -> list[str]:
        return ["speed"]
