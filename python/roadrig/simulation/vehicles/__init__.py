"""Each kind of vehicle as a list of parts. A run imports only its own kind's."""

from typing import assert_never

from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.scenario import Scenario
from roadrig.description.vehicle import Combination
from roadrig.progress import Progress, silent
from roadrig.simulation.parts.part import Purpose
from roadrig.simulation.vehicles.vehicle_rig import VehicleRig

__all__ = ["VehicleRig", "vehicle_rig"]


def vehicle_rig(scenario: Scenario, progress: Progress = silent, purpose: Purpose = "run") -> VehicleRig:
    match vehicle := scenario.vehicle:
        case Combination():
            from roadrig.simulation.vehicles.combination import CombinationRig

            return CombinationRig(scenario, vehicle, progress, purpose)
        case Motorcycle():
            from roadrig.simulation.vehicles.motorcycle import MotorcycleRig

            return MotorcycleRig(scenario, vehicle, progress, purpose)
        case _:
            assert_never(vehicle)
