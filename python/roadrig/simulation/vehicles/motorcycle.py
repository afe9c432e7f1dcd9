"""A motorcycle, which moves in its own plane."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from roadrig.cosim.ode import BEFORE_START, Numbers, Ode
from roadrig.cosim.records import Role
from roadrig.cosim.sparsity import jacobian
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.motorcycle.pose import Pose
from roadrig.description.scenario import Scenario
from roadrig.progress import Progress
from roadrig.simulation.parts.motorcycle.balance import Balance
from roadrig.simulation.parts.motorcycle.body import BODY, MotorcycleBody
from roadrig.simulation.parts.motorcycle.chain import Chain
from roadrig.simulation.parts.motorcycle.energy import EnergyAccount
from roadrig.simulation.parts.motorcycle.engine import Powertrain
from roadrig.simulation.parts.motorcycle.ground import MotorcycleGround
from roadrig.simulation.parts.motorcycle.rider import Rider
from roadrig.simulation.parts.motorcycle.suspension import Suspension
from roadrig.simulation.parts.motorcycle.wheel import MotorcycleWheel
from roadrig.simulation.parts.part import Purpose, Terms
from roadrig.simulation.parts.placement import Placement
from roadrig.simulation.parts.surface import starting_grade
from roadrig.simulation.parts.wind import Wind
from roadrig.simulation.vehicles.vehicle_rig import VehicleRig

_JOINTS = {"armRate": "ThetaArmR", "frameRate": "ThetaFrm", "forkRate": "forkLength"}
_SETTLING_STEPS = 400


class MotorcycleRig(VehicleRig):
    drive = ("drive_torque", "rear.drive_demand")
    keys_to_check = "its brakes, engine.max_power, its gears and any engine.speed_limit"
    anchor = (f"{BODY}.PCpR[1]",)
    usual_inputs = tuple(f"{end}.road_{name}" for end in ("front", "rear") for name in ("height", "slope"))
    usual_outputs = ("az", "pitch", "fork_length", "ThetaFrm", "front.load", "rear.load")

    def __init__(self, scenario: Scenario, vehicle: Motorcycle, progress: Progress, purpose: Purpose) -> None:
        self.vehicle = vehicle
        self.obstacle = (
            "it lacks the power or the grip, or lifts a wheel. "
            f"On the level its top speed is about {3.6 * vehicle.top_speed:.0f} km/h"
        )
        loads = zip(vehicle.wheels, vehicle.rest.loads, strict=True)
        self.wheels = wheels = [MotorcycleWheel(vehicle, end, load) for end, load in loads]
        parts = [
            Rider(vehicle, wheels),
            MotorcycleBody(vehicle),
            MotorcycleGround(vehicle),
            *wheels,
            Suspension(vehicle),
            Powertrain(vehicle),
            Chain(vehicle),
            EnergyAccount(vehicle.engine, wheels),
            Balance(vehicle, wheels),
            Wind(scenario.wind, [BODY]),
        ]
        super().__init__(scenario, parts, progress, purpose)

    def placement(self, speed: float, level: bool) -> Placement:
        return Placement(speed, starting_grade(self.scenario))

    def first_guess(self, ode: Ode, speed: float, level: bool = False) -> Numbers:
        """Brakes and slip controls settle first, since Newton's method cannot see round their corners."""
        states = super().first_guess(ode, speed, level)
        settling = np.array([name in ode.wiring.continuous for name in ode.state_names])
        settling[ode.with_role(Role.TOTAL)] = False
        for _ in range(_SETTLING_STEPS):
            states += 0.5 * self.links.step * settling * ode(BEFORE_START, states)
        return states

    def is_upright(self, value: Callable[[str], float]) -> bool:
        return all(value(f"{wheel.name}.load") > 0 for wheel in self.wheels)

    def step_divisor(self, controlled: bool) -> int:
        plan = self.plan
        if self.scenario.road.is_uneven:
            return 2  # the run's timing divides it further
        if plan.braking and plan.coasts_from < math.inf and self._may_stoppie(plan.braking.values.max()):
            return 8
        cruises = plan.pedals == "hold" and not controlled
        return 1 if (cruises or plan.pedals == "follow") and not plan.braking else 2

    def joint_momentum(self, steady: Mapping[str, float]) -> Terms:
        def first_moment(joints: Numbers) -> Numbers:
            return np.array([self.vehicle.total_mass * Pose(self.vehicle.body, 0j, *joints).centre().real])

        (momenta,) = jacobian(
            first_moment, np.array([steady[f"{BODY}.{joint}"] for joint in _JOINTS.values()])
        )
        return {f"{BODY}.{rate}": momentum for rate, momentum in zip(_JOINTS, momenta, strict=True)}

    def _may_stoppie(self, deceleration: float) -> bool:
        """Soft springs pitch and overshoot, so the rear can lift at 60 % of what lifts a rigid machine's."""
        rest = self.vehicle.rest
        rigid_limit = self.vehicle.body.g * (rest.front_axle - rest.centre()).real / -rest.centre().imag
        return not self.vehicle.brakes.stoppie_control and deceleration > 0.55 * rigid_limit
