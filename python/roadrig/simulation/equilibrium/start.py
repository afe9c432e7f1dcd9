"""The steady motion that a scenario starts in, or the reason why there is none."""

from roadrig.cosim.ode import Numbers, Ode
from roadrig.errors import InputError
from roadrig.simulation.equilibrium.steady import CRAWL, SteadyMotion
from roadrig.simulation.parts.steering import TRIM
from roadrig.simulation.vehicles.vehicle_rig import VehicleRig


class NoSteadyStart(InputError):
    """The vehicle cannot hold the motion that its scenario starts in."""


def starting_states(ode: Ode, vehicle: VehicleRig) -> Numbers:
    plan, source = vehicle.plan, vehicle.scenario.source
    rolling = _moving_off(ode, vehicle)
    speed, motion = plan.initial_speed, SteadyMotion(ode, vehicle, plan.initial_speed)
    if plan.curvature and vehicle.tilt:
        if (unknowns := motion.on_sloping_curve(plan.curvature)) is None:
            raise NoSteadyStart(
                f"{source}: manoeuvre.{plan.curve_key}: at {speed:g} m/s on this grade and bank, the vehicle "
                "slides, rolls over, folds or lacks the traction in the curve in which it starts"
            )
        return unknowns[:-1]

    first_steer = (
        float(plan.steer.values[0]) if plan.steer and not plan.trimmed and TRIM in ode.index else None
    )
    if (unknowns := motion.straight(-(first_steer or 0.0), rolling)) is None:
        state = f"run straight at {speed:g} m/s" if speed else "stand still"
        cause = vehicle.obstacle if speed else "it tips or slides"
        raise NoSteadyStart(
            f"{source}: the vehicle cannot {state} on this road and in this wind: {cause}. Check "
            f"manoeuvre.speed, road.grade, road.friction_scale, wind, {vehicle.keys_to_check}."
        )
    if plan.curvature:
        share, unknowns = motion.curved(unknowns, plan.curvature)
        if share < 1:
            raise NoSteadyStart(
                f"{source}: manoeuvre.{plan.curve_key}: at {speed:g} m/s the vehicle slides, rolls over or "
                f"folds in curves tighter than about {1 / abs(plan.curvature) / max(share, 1e-3):.3g} m, "
                f"and it starts in one of {1 / abs(plan.curvature):.3g} m"
            )
    elif first_steer is not None:
        share, unknowns = motion.steered(unknowns)
        if share < 1:
            raise NoSteadyStart(f"{source}: manoeuvre.file: the vehicle cannot hold the first row's steer")
    return unknowns[:-1]


def _moving_off(ode: Ode, vehicle: VehicleRig) -> Numbers | None:
    """How a vehicle that starts from rest must point and steer to hold its course, as on a bank."""
    plan = vehicle.plan
    if (
        plan.initial_speed
        or not plan.speed.values.any()
        or not plan.trimmed
        or plan.path
        or TRIM not in ode.index
    ):
        return None
    return SteadyMotion(ode, vehicle, plan.direction * CRAWL).straight()
