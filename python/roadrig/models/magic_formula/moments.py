"""The Magic Formula's aligning and overturning moments, in the property file's own axes and side."""

import math

from roadrig.cosim.compiling import compiled
from roadrig.models.magic_formula.curve import Curve, Wave, atan, cos, cos_atan, is_zero, linear, quadratic
from roadrig.models.magic_formula.records import MagicFormula
from roadrig.models.quantities import clamp


@compiled
def trail_wave(
    p: MagicFormula,
    change: float,
    side_slip: float,
    equivalent_slip: float,
    lean: float,
    friction_scale: float,
) -> Wave:
    """`equivalent_slip` is the side slip that would give the longitudinal slip's force on linear curves."""
    q = p.trail
    angle = side_slip + linear(q.shift, change) + linear(q.camber_shift, change) * lean
    stiffness = quadratic(q.stiffness, change) / friction_scale
    stiffness *= 1.0 + q.stiffness_camber * lean + q.stiffness_camber_size * abs(lean)
    curvature = quadratic(q.curvature, change)
    if q.asymmetry != 0.0 or q.asymmetry_camber != 0.0:
        asymmetry = q.asymmetry + q.asymmetry_camber * lean
        curvature *= 1.0 + asymmetry * (2.0 / math.pi) * atan(stiffness * q.shape * angle)
    return Wave(stiffness * _combined_angle(angle, equivalent_slip), q.shape, min(curvature, 1.0))


@compiled
def aligning_moment(
    p: MagicFormula,
    across: Curve,
    load: float,
    change: float,
    side_slip: float,
    equivalent_slip: float,
    lean: float,
    friction_scale: float,
    trail_phase: float,
    side_force: float,
) -> float:
    """The moment of the trail and the residual moment, rolling forwards."""
    q = p.trail
    peak = min(load, p.load_limit) * linear(q.peak, change)
    peak *= 1.0 + (q.peak_camber + q.peak_camber_squared * lean) * lean
    moment = -peak * cos(min(abs(trail_phase), 1.5 * math.pi)) * side_force

    r = p.residual
    if not (is_zero(r.peak) and is_zero(r.peak_camber) and is_zero(r.peak_camber_squared)):
        camber_arm = linear(r.peak_camber, change) + linear(r.peak_camber_squared, change) * abs(lean)
        arm = linear(r.peak, change) + camber_arm * lean
        angle = side_slip + across.slip_shift + across.force_shift / across.stiffness
        stiffness = r.stiffness / friction_scale + r.stiffness_lateral * across.stiffness / across.peak
        moment += load * friction_scale * arm * cos_atan(stiffness * _combined_angle(angle, equivalent_slip))
    return moment * cos_atan(side_slip)


@compiled
def overturning_moment(
    p: MagicFormula, load: float, side_force: float, camber: float, rolling: float
) -> float:
    """Mx; 0 where the file has no coefficients for it. `rolling` fades the constant part."""
    q = p.overturning
    load = max(load, 0.0)
    camber = clamp(camber, -p.camber_limit, p.camber_limit)
    arm = (
        rolling * q.offset - (q.camber + q.camber_squared * abs(camber)) * camber + q.side_force * side_force
    )
    if q.wave != 0.0:
        phase = q.wave_camber * camber + q.wave_force_shape * atan(q.wave_force * side_force)
        arm += q.wave * math.cos(q.wave_load_shape * atan((q.wave_load * load) ** 2)) * math.sin(phase)
    if q.loaded_camber != 0.0:
        arm += q.loaded_camber * atan(q.loaded_camber_load * load) * camber
    arm = clamp(arm, -q.largest_arm, q.largest_arm)
    return load * arm + side_force * (q.force_arm + q.force_arm_camber * abs(camber))


@compiled
def _combined_angle(angle: float, equivalent_slip: float) -> float:
    # The published form takes the tangent of what is already a tangent, and so has poles at large slip
    # angles. Its series agrees over any fitted range and has none.
    square = angle * angle
    tangent = angle * (1.0 + square * (1.0 / 3.0 + square * (2.0 / 15.0)))
    return atan(math.sqrt(tangent * tangent + equivalent_slip * equivalent_slip))
