"""Startability, gradeability and acceleration of the laden vehicle."""

import math
from dataclasses import dataclass

import numpy as np

from roadrig.analysis.assess.driving import Approach
from roadrig.analysis.assess.procedure import Procedure, ProcedureResult, Reading
from roadrig.analysis.assess.relevance import BRAKE_KEYS, SUSPENSION_KEYS
from roadrig.analysis.assess.traction import Haul
from roadrig.analysis.measures.histories import axle_names
from roadrig.constants import GRAVITY
from roadrig.description.combination.aerodynamics import in_wind
from roadrig.description.drivetrain import Drivetrain
from roadrig.description.manoeuvres import Straight
from roadrig.description.surroundings import Road
from roadrig.description.vehicle import Combination
from roadrig.progress import Progress

GRADE, DISTANCE = 0.01, 100.0
_CRAWL = 2.0  # m/s
_TRIAL_GRADE = 0.15
_AIR_DENSITY = 1.204


@dataclass(frozen=True)
class PerformanceEvidence:
    haul: Haul
    drivetrain: Drivetrain


def haul_of(vehicle: Combination, progress: Progress) -> Haul:
    """Reads the driven axles' load and the resistance from the vehicle as it crawls up a slope."""
    axles = [axle for unit in vehicle.units for axle in unit.axles]
    driven = {name: axle for axle, name in zip(axles, axle_names(vehicle.units), strict=True) if axle.driven}
    wheels = [f"{name}.{side}" for name in driven for side in ("left", "right")]
    road = Road.model_validate({"grade": _TRIAL_GRADE, "friction_scale": 10})
    approach = Approach(vehicle, progress, road=road, outputs=("drive_force",))
    row = approach.drive(Straight(speed=_CRAWL), 0.01).rows.row(0)
    secant, weight = math.hypot(1, _TRIAL_GRADE), vehicle.total_mass * GRAVITY
    load, shifted = (
        sum(axle.laden.total for axle in driven.values()),
        sum(row[f"{wheel}.load"] for wheel in wheels),
    )
    spins = [abs(row[f"{wheel}.spin"]) / (1 + abs(row[f"{wheel}.slip"])) for wheel in wheels]
    return Haul(
        mass=vehicle.total_mass,
        wheel_mass=sum(2 * axle.wheel_inertia / axle.tyre.radius**2 for axle in axles),
        radius=_CRAWL / float(np.mean(spins)),
        rolling_resistance=float(row["drive_force"] - _drag(vehicle) * _CRAWL**2) * secant / weight
        - _TRIAL_GRADE,
        drag=_drag(in_wind(vehicle)),
        driven_load=load,
        load_shift=float(shifted * secant - load) / _TRIAL_GRADE,
        power=vehicle.max_power,
    )


def _drag(vehicle: Combination) -> float:
    return _AIR_DENSITY / 2 * sum(unit.aero.Af * unit.aero.Cd for unit in vehicle.units)


def _steepest(haul: Haul, drivetrain: Drivetrain, torque: float, doing: str, cause: str) -> Reading:
    grade, cause = min(
        (haul.grade_by_torque(drivetrain, torque), cause), (haul.grade_by_grip(), "the driven tyres' grip")
    )
    return Reading(grade, f"{doing} is limited by {cause}.")


def _perform(vehicle: Combination, progress: Progress) -> ProcedureResult:
    first = vehicle.units[0]
    drivetrain = first.drivetrain
    gears_key, power_key = (f"units.{first.name}.{key}" for key in ("drivetrain", "max_power"))
    has_power = all(item.key != power_key for item in vehicle.assumed)
    readings = {
        "startability": Reading.lacking(gears_key),
        "gradeability": Reading.lacking(gears_key),
        "speed_on_grade": Reading.lacking(power_key),
        "acceleration_time": Reading.lacking(*[gears_key] * (not drivetrain), *[power_key] * (not has_power)),
    }
    if not (drivetrain or has_power):
        return ProcedureResult(readings, PERFORMANCE.aim)
    haul = haul_of(vehicle, progress)
    if has_power:
        notes = (
            "With no drivetrain stated, the gearing is taken to suit." * (not drivetrain),
            "The drag is that of a typical box." * (not all(unit.aero.is_stated for unit in vehicle.units)),
        )
        readings["speed_on_grade"] = Reading(haul.speed_on(GRADE, drivetrain), " ".join(filter(None, notes)))
    if drivetrain is None:
        return ProcedureResult(readings, PERFORMANCE.aim)
    readings["startability"] = _steepest(haul, drivetrain, drivetrain.clutch_torque, "Starting", "the clutch")
    readings["gradeability"] = _steepest(haul, drivetrain, drivetrain.max_torque, "Climbing", "the engine")
    if has_power:
        time = haul.time_over(DISTANCE, drivetrain)
        readings["acceleration_time"] = (
            Reading(time) if time < math.inf else Reading(None, "It cannot move off.")
        )
    method = (
        f"{PERFORMANCE.aim} The rolling resistance is {100 * haul.rolling_resistance:.2f} % of the weight."
    )
    return ProcedureResult(readings, method, PerformanceEvidence(haul, drivetrain))


PERFORMANCE = Procedure(
    "Grades and acceleration",
    ("startability", "gradeability", "speed_on_grade", "acceleration_time"),
    _perform,
    "These follow from a balance of forces on the laden vehicle, with a grip of 0.8 and the load that a "
    "slope shifts onto the driven axles. Startability is the steepest grade that the lowest gear holds at "
    "the clutch's torque, and gradeability at the engine's greatest. The time over 100 m is from rest on the "
    "level, with 1 s for the clutch and the best choice of gears.",
    (BRAKE_KEYS - {"drivetrain"}) | SUSPENSION_KEYS | {"max_steer", "size", "damping", "vertical_damping"},
    laden_only=True,
)
