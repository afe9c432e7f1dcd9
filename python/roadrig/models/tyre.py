"""One side's tyre, or pair of duals: slip that builds up over a distance, and the forces it gives.

The slips are states, so nothing divides by speed: at standstill the tyre is a damped spring that holds on
a slope, and it works the same in reverse. Wheel axes are SAE: x forward, y right, z into the road.
"""

import math
from typing import Annotated

from roadrig.cosim.compiling import compiled
from roadrig.cosim.model import RUNNING, model
from roadrig.cosim.records import Record, Role
from roadrig.cosim.twins import Twins
from roadrig.models.magic_formula import forces
from roadrig.models.magic_formula.moments import overturning_moment
from roadrig.models.magic_formula.records import MagicFormula
from roadrig.models.quantities import (
    AngularRate,
    FirstTime,
    Metres,
    Newtons,
    Radians,
    Ratio,
    Speed,
    Torque,
    clamp,
    first_time,
)

ROLLING_SPEED = 0.5
"""Below this, what only a rolling tyre has (resistance, offsets, camber force) fades out."""
SHUFFLE_SPEED = 5.0
"""Below this, rolling no longer damps the carcass's sideways spring, so its own damping fades in."""
UNWINDING_SPEED = 2.0
"""Below this, a sliding tyre's slip falls to the holding slip, so that it does not spring back far."""


class Carcass(Record):
    """One direction of slip."""

    holding_slip: Ratio
    """The most that a standing tyre holds as an elastic deflection."""
    linkage_compliance: float
    """The axle's link gives this many m/N. It is in series with the tyres, whose relaxation allows for it."""
    most_stiffness: float
    most_damping: float
    """What the default step can follow, for the mass that the tyres act on."""


class TyreParameters(Record):
    formula: MagicFormula
    mirror: float
    """1 on the side that the property file describes, -1 on the other."""
    count: float
    dual_spacing: Metres
    radius: Metres
    rolling_radius: Metres
    friction_scale: Ratio
    quickest_lag: float
    """The shortest time constant that the default step can follow."""
    along: Carcass
    across: Carcass


class TyreStates(Record):
    slip: Ratio
    side_slip: Ratio
    """The tangent of the slip angle, positive when sliding to the right."""
    scrub: Annotated[Ratio, Role.RATE]
    """How much more the right tyre of a pair slips than their mean."""
    left_fit_time: FirstTime


class TyreInputs(Record):
    load: Newtons
    load_shift: Newtons
    """How much more the right tyre of a pair carries than half the load."""
    forward_speed: Speed
    side_speed: Speed
    turn_rate: AngularRate
    camber: Radians
    spin: AngularRate


class TyreOutputs(Record):
    fx: Newtons
    fy: Newtons
    mx: Torque
    mz: Torque
    rolling_moment: Torque
    """Against forward rolling."""


@compiled
def _relaxation(
    carcass: Carcass, stiffness: float, length: float, rate: float, quickest_lag: float, damping_share: float
) -> tuple[float, float]:
    """The length that the slip state relaxes over, and the time per length by which the force leads it.

    A length too short for the step is stretched, and the lead takes the surplus lag out again.
    """
    length -= stiffness * carcass.linkage_compliance
    stretched = max(length, stiffness / carcass.most_stiffness, rate * quickest_lag, 1e-3)
    most_lead = carcass.most_damping / (stiffness + 1.0)
    lead = (1.0 - length / stretched) / (rate + 1e-9) + damping_share * min(most_lead, 0.05 / stretched)
    return stretched, min(lead, most_lead, max(1.0, 1.0 - length / stretched) / (rate + 1e-9))


@compiled
def _decay_rate(p: TyreParameters, strain: float, speed: float, sliding_x: float, sliding_y: float) -> float:
    """The speed at which the contact patch is renewed: by rolling or, near standstill, by sliding."""
    if speed > UNWINDING_SPEED:
        return speed
    sliding = math.sqrt((sliding_x / p.along.holding_slip) ** 2 + (sliding_y / p.across.holding_slip) ** 2)
    return max(speed, clamp((strain - 0.7) / 0.3, 0.0, 1.0) * sliding / (1.0 + sliding / UNWINDING_SPEED))


@model
def tyre(t: float, p: TyreParameters, x: TyreStates, u: TyreInputs, y: TyreOutputs, dx: TyreStates) -> int:
    speed, rolling_speed = abs(u.forward_speed), u.spin * p.rolling_radius
    sliding = rolling_speed - u.forward_speed
    strain = math.sqrt((x.slip / p.along.holding_slip) ** 2 + (x.side_slip / p.across.holding_slip) ** 2)
    rate = _decay_rate(p, strain, speed, sliding, u.side_speed)
    mean_load = u.load / p.count
    stiffness_x, stiffness_y = forces.slip_stiffnesses(p.formula, mean_load)
    length_x, length_y = forces.relaxation_lengths(p.formula, mean_load)
    # The carcass deflects with the force, not the slip, so both fall as the force levels off.
    secant = 1.0 / math.sqrt(1.0 + 2.0 * strain * strain)
    stiffness_x, stiffness_y = secant * p.count * stiffness_x, secant * p.count * stiffness_y
    length_x, lead_x = _relaxation(p.along, stiffness_x, secant * length_x, rate, p.quickest_lag, 1.0)
    shuffle = max(0.0, 1.0 - speed / SHUFFLE_SPEED)
    length_y, lead_y = _relaxation(p.across, stiffness_y, secant * length_y, rate, p.quickest_lag, shuffle)

    excess_x = sliding - rate * x.slip
    excess_y = u.side_speed - rate * x.side_slip
    excess_scrub = 0.5 * p.dual_spacing * u.turn_rate - rate * x.scrub
    dx.slip, dx.side_slip, dx.scrub = excess_x / length_x, excess_y / length_y, excess_scrub / length_x
    slip, side_slip = x.slip + lead_x * excess_x, x.side_slip + lead_y * excess_y
    scrub = x.scrub + lead_x * excess_scrub

    # Less friction moves the formula's curves to smaller slips. This keeps a locked wheel at the same place
    # on them, so that sliding friction scales exactly as the peak does.
    sliding_share = min(1.0, slip * slip + side_slip * side_slip)
    kept = p.friction_scale / (p.friction_scale + (1.0 - p.friction_scale) * sliding_share)
    # The formula's axes are ISO, with y to the left and z up.
    tan_slip_angle, camber = -p.mirror * side_slip, p.mirror * u.camber
    rolling, direction = min(1.0, speed / ROLLING_SPEED), math.copysign(1.0, u.forward_speed)
    fx = fy = mx = mz = beyond_fit = 0.0
    for index in range(int(p.count)):
        side = 2.0 * index + 1.0 - p.count
        load, own_slip = mean_load + side * u.load_shift, slip + side * scrub
        own_fx, own_fy, own_mz = forces.steady_forces(
            p.formula,
            load,
            kept * own_slip,
            kept * tan_slip_angle,
            camber,
            direction,
            p.friction_scale,
            rolling,
        )
        arm = 0.5 * side * p.dual_spacing
        fx += own_fx
        fy -= p.mirror * own_fy
        mx += p.mirror * overturning_moment(p.formula, load, own_fy, camber, rolling) - arm * load
        mz -= p.mirror * own_mz + arm * own_fx
        beyond_fit = max(beyond_fit, forces.beyond_fit(p.formula, load, own_slip, tan_slip_angle, camber))

    y.fx, y.fy, y.mx, y.mz = fx, fy, mx, mz
    resistance = forces.rolling_resistance(p.formula, mean_load, speed) * u.load * p.radius
    y.rolling_moment = resistance * clamp(rolling_speed / ROLLING_SPEED, -1.0, 1.0)
    # Once it has left its fit, a tyre no longer branches away from its twins here.
    dx.left_fit_time = first_time(x.left_fit_time, t, min(beyond_fit, -x.left_fit_time) > 0.0)
    return RUNNING


tyre_twins = Twins(tyre, 2, shared=("formula", "count"))
tyre_quadruplets = Twins(tyre, 4, shared=("formula", "count"))
