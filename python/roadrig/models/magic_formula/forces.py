"""The Magic Formula tyre in steady state, in the property file's own ISO axes and side.

The equations are Pacejka's, as published for MF 6.1 and as MF 5.2 has them for older files, without
turn slip. Far outside the fit, limits keep every force's sign and size sensible.
"""

import math

from roadrig.cosim.compiling import compiled
from roadrig.cosim.twins import worst
from roadrig.models.magic_formula.curve import (
    LARGEST_PHASE,
    Curve,
    Wave,
    atan,
    cos,
    cos_atan,
    curve_force,
    is_zero,
    linear,
    phase,
    phases,
    quadratic,
    sin,
    wave_at,
)
from roadrig.models.magic_formula.moments import aligning_moment, trail_wave
from roadrig.models.magic_formula.records import Interval, MagicFormula, Relaxation, Weighting
from roadrig.models.quantities import clamp

# No fitted polynomial may take friction or stiffness below this share of its nominal value.
_FLOOR = 0.1
_NO_GRIP = 1e-9  # N
# No rig measures combined slip beyond these, and fitted weights can leave a sliding tyre with no force or
# too much. By twice these values, the friction ellipse has taken over.
_LARGEST_FITTED_SLIP, _LARGEST_FITTED_SIDE_SLIP = 1.5, 0.6


@compiled
def steady_forces(
    p: MagicFormula,
    load: float,
    slip: float,
    tan_slip_angle: float,
    camber: float,
    direction: float,
    friction_scale: float,
    rolling: float,
) -> tuple[float, float, float]:
    """Fx, Fy and Mz. `tan_slip_angle` is Vsy / |Vx|, and `direction` is the sign of Vx.

    `rolling` goes from 0 at standstill to 1. It fades whatever only a rolling tyre has: the shifts,
    the camber force and the moments.
    """
    if min(load, friction_scale) < _NO_GRIP:
        return 0.0, 0.0, 0.0
    change = _load_change(p, load)
    camber = clamp(camber, -p.camber_limit, p.camber_limit)
    lean = sin(camber)
    side_slip = p.slip_angle_sign * tan_slip_angle
    along = _longitudinal_curve(p, load, change, camber, friction_scale, rolling)
    across = _lateral_curve(p, load, change, lean, friction_scale, rolling)

    equivalent = slip * (along.stiffness / across.stiffness)
    trail = trail_wave(p, change, side_slip, equivalent, lean, friction_scale)

    beyond = max(abs(slip) / _LARGEST_FITTED_SLIP, abs(side_slip) / _LARGEST_FITTED_SIDE_SLIP) - 1.0
    ellipse = clamp(beyond, p.friction_ellipse, 1.0)
    fx = fy = trailed = 0.0
    if worst(-ellipse) > -1.0:
        # From MF 6.1, the trail carries only the force that slip causes.
        upright = _lateral_curve(p, load, change, 0.0, friction_scale, rolling) if p.version_6 else across
        share_x, share_y = _weights(p, slip, side_slip, change, lean)
        phase_x, phase_y, upright_phase, trail_phase = phases(
            wave_at(along, slip), wave_at(across, side_slip), wave_at(upright, side_slip), trail
        )
        fx = share_x * curve_force(along, phase_x, LARGEST_PHASE)
        fy = share_y * curve_force(across, phase_y, LARGEST_PHASE)
        trailed = share_y * curve_force(upright, upright_phase, LARGEST_PHASE)
        fy += rolling * across.peak * _induced_side_force(p, slip, side_slip, change, lean)
    else:
        trail_phase = phase(trail)
    if worst(ellipse) > 0.0:
        largest_phase = LARGEST_PHASE + clamp(beyond, 0.0, 1.0) * (p.sliding_phase - LARGEST_PHASE)
        ellipse_x, ellipse_y = _friction_ellipse(along, across, slip, side_slip, largest_phase)
        fx += ellipse * (ellipse_x - fx)
        fy += ellipse * (ellipse_y - fy)
        trailed += ellipse * (ellipse_y - trailed)

    moment = aligning_moment(
        p, across, load, change, side_slip, equivalent, lean, friction_scale, trail_phase, trailed
    )
    arm = p.arm.offset + p.arm.side_force * fy + linear(p.arm.camber, change) * camber
    return fx, fy, direction * rolling * moment + arm * fx


@compiled
def slip_stiffnesses(p: MagicFormula, load: float) -> tuple[float, float]:
    """Longitudinal and lateral, upright; neither is negative."""
    load = max(load, 0.0)
    return _slip_stiffness(p, load, _load_change(p, load)), _cornering_stiffness(p, load, 0.0)


@compiled
def relaxation_lengths(p: MagicFormula, load: float) -> tuple[float, float]:
    """Longitudinal and lateral. They stay positive in the air."""
    along, across = p.longitudinal_relaxation, p.lateral_relaxation
    load = clamp(load, 0.0, p.load_limit)
    change = _load_change(p, load)
    longitudinal = lateral = 0.0
    if along.compliance != 0.0:
        longitudinal = _carcass_length(along, _slip_stiffness(p, load, change), change)
    elif along.fitted.nominal != 0.0:
        longitudinal = load * linear(along.fitted, change) * math.exp(-along.fitted_load * change)
    if across.compliance != 0.0:
        lateral = _carcass_length(across, _cornering_stiffness(p, load, 0.0), change)
    elif across.fitted.nominal != 0.0:
        lateral = across.fitted.nominal * _sin_twice_atan(load, across.fitted_load)
    return max(longitudinal, along.least), max(lateral, across.least)


@compiled
def rolling_resistance(p: MagicFormula, load: float, speed: float) -> float:
    """The coefficient: the resisting moment over load and unloaded radius."""
    q = p.resistance
    coefficient = q.constant + q.speed * abs(speed) + q.speed_fourth * (speed * speed) ** 2
    if q.load_exponent != 0.0:
        coefficient *= max(_load_change(p, load) + 1.0, _FLOOR) ** q.load_exponent
    return max(coefficient, 0.0)


@compiled
def effective_radius(p: MagicFormula, load: float) -> float:
    """Forward speed over spin, when rolling freely."""
    q = p.radius
    relative_load = _load_change(p, max(load, 0.0)) + 1.0
    return max(q.free - q.drop * atan(q.knee * relative_load) - q.slope * relative_load, 0.5 * q.free)


@compiled
def within_fit(p: MagicFormula, load: float, slip: float, tan_slip_angle: float, camber: float) -> bool:
    """Whether the point lies in the ranges that the file states. A tyre in the air does."""
    return beyond_fit(p, load, slip, tan_slip_angle, camber) <= 0.0


@compiled
def beyond_fit(p: MagicFormula, load: float, slip: float, tan_slip_angle: float, camber: float) -> float:
    """Positive unless the point is `within_fit`."""
    q = p.fitted
    excess = max(_excess(q.load, load), _excess(q.slip, slip), _excess(q.camber, camber))
    return min(load, max(excess, _excess(q.tan_slip_angle, p.slip_angle_sign * tan_slip_angle)))


@compiled
def _excess(fitted: Interval, value: float) -> float:
    return max(fitted.low - value, value - fitted.high)


@compiled
def _load_change(p: MagicFormula, load: float) -> float:
    return min(load, p.load_limit) / p.nominal_load - 1.0


@compiled
def _sin_twice_atan(rise: float, run: float) -> float:
    return 2.0 * rise * run / (rise * rise + run * run)


@compiled
def _carcass_length(q: Relaxation, stiffness: float, change: float) -> float:
    return stiffness * q.compliance / max(quadratic(q.carcass, change), 0.5)


@compiled
def _slip_stiffness(p: MagicFormula, load: float, change: float) -> float:
    q = p.longitudinal
    stiffness = load * max(linear(q.stiffness, change), _FLOOR * q.stiffness.nominal)
    return stiffness if q.stiffness_exponent == 0.0 else stiffness * math.exp(q.stiffness_exponent * change)


@compiled
def _cornering_stiffness(p: MagicFormula, load: float, lean: float) -> float:
    q = p.lateral
    held_load = min(load, p.load_limit)
    peak_load = q.stiffness_peak_load * max(1.0 + q.stiffness_peak_load_camber * lean * lean, _FLOOR)
    if q.stiffness_shape == 2.0:
        share = _sin_twice_atan(held_load, peak_load)
    else:
        share = sin(min(q.stiffness_shape * atan(held_load / peak_load), math.pi - _FLOOR))
    upright = q.stiffness_fixed + q.stiffness_per_load * load + q.stiffness_peak * share
    return upright * max(1.0 - q.stiffness_camber * abs(lean), _FLOOR)


@compiled
def _longitudinal_curve(
    p: MagicFormula, load: float, change: float, camber: float, friction_scale: float, rolling: float
) -> Curve:
    q = p.longitudinal
    grip = load * friction_scale
    friction = max(linear(q.friction, change), _FLOOR * q.friction.nominal)
    curvature = quadratic(q.curvature, change)
    return Curve(
        stiffness=_slip_stiffness(p, load, change),
        shape=q.shape,
        peak=grip * friction * max(1.0 - q.friction_camber * camber * camber, _FLOOR),
        curvature=curvature,
        asymmetry=curvature * q.asymmetry,
        slip_shift=rolling * linear(q.slip_shift, change),
        force_shift=rolling * grip * linear(q.force_shift, change),
    )


@compiled
def _lateral_curve(
    p: MagicFormula, load: float, change: float, lean: float, friction_scale: float, rolling: float
) -> Curve:
    q = p.lateral
    grip = load * friction_scale
    friction = max(linear(q.friction, change), _FLOOR * q.friction.nominal)
    curvature = linear(q.curvature, change)
    stiffness = q.stiffness_sign * _cornering_stiffness(p, load, lean)
    camber_shift = linear(q.camber_force_shift, change)
    slip_per_lean = q.camber_slip_shift
    if p.version_6:
        slip_per_lean = (load * linear(q.camber_stiffness, change) - grip * camber_shift) / stiffness
    return Curve(
        stiffness=stiffness,
        shape=q.shape,
        peak=grip * friction * max(1.0 - q.friction_camber * lean * lean, _FLOOR),
        curvature=curvature * (1.0 + q.curvature_camber * lean * lean),
        asymmetry=curvature * (q.asymmetry + q.asymmetry_camber * lean),
        slip_shift=rolling * (linear(q.slip_shift, change) + slip_per_lean * lean),
        force_shift=rolling * grip * (linear(q.force_shift, change) + camber_shift * lean),
    )


@compiled
def _weights(
    p: MagicFormula, slip: float, side_slip: float, change: float, lean: float
) -> tuple[float, float]:
    """The shares of the longitudinal and the lateral force that are left under combined slip."""
    if _is_plain(p.longitudinal_weighting) and _is_plain(p.lateral_weighting):
        along_share = _plain_share(p.longitudinal_weighting, slip, side_slip, lean)
        return along_share, _plain_share(p.lateral_weighting, side_slip, slip, lean)
    along, pure_along = _hill_waves(p.longitudinal_weighting, slip, side_slip, change, lean)
    across, pure_across = _hill_waves(p.lateral_weighting, side_slip, slip, change, lean)
    x, pure_x, y, pure_y = phases(along, pure_along, across, pure_across)
    return _hill(x) / max(_hill(pure_x), _FLOOR), _hill(y) / max(_hill(pure_y), _FLOOR)


@compiled
def _is_plain(q: Weighting) -> bool:
    return q.shape == 1.0 and is_zero(q.curvature) and is_zero(q.shift)


@compiled
def _plain_share(q: Weighting, own_slip: float, other_slip: float, lean: float) -> float:
    """The hill's two cosines of arctangents under one root."""
    own = 1.0 + (q.stiffness_own_slip * (own_slip - q.own_slip_shift)) ** 2
    return math.sqrt(own / (own + ((q.stiffness + q.stiffness_camber * lean * lean) * other_slip) ** 2))


@compiled
def _hill_waves(
    q: Weighting, own_slip: float, other_slip: float, change: float, lean: float
) -> tuple[Wave, Wave]:
    """With the other slip, and without it."""
    stiffness = q.stiffness + q.stiffness_camber * lean * lean
    stiffness *= cos_atan(q.stiffness_own_slip * (own_slip - q.own_slip_shift))
    curvature, shift = min(linear(q.curvature, change), 1.0), linear(q.shift, change)
    return Wave(stiffness * (other_slip + shift), q.shape, curvature), Wave(
        stiffness * shift, q.shape, curvature
    )


@compiled
def _hill(phase: float) -> float:
    # With a shape above 1 the formula would go on to reverse the force.
    return cos(min(abs(phase), 0.5 * math.pi))


@compiled
def _induced_side_force(p: MagicFormula, slip: float, side_slip: float, change: float, lean: float) -> float:
    """As a share of the peak side force."""
    q = p.induced
    if q.stiffness == 0.0:
        return 0.0
    peak = (linear(q.peak, change) + q.peak_camber * lean) * cos_atan(q.peak_slip_angle * side_slip)
    return peak * sin(clamp(q.shape * atan(q.stiffness * slip), -1.5 * math.pi, 1.5 * math.pi))


@compiled
def _friction_ellipse(
    along: Curve, across: Curve, slip: float, side_slip: float, largest_phase: float
) -> tuple[float, float]:
    """Both curves are read at the same total slip, relative to their peaks, and share its direction.

    Under slip in one direction alone, this gives the file's own curves.
    """
    steepness = along.stiffness / along.peak
    ratio = abs(across.stiffness) / across.peak / steepness
    total = math.sqrt(slip * slip + (ratio * side_slip) ** 2)
    rolling_x, rolling_y, slipping_x, slipping_y = phases(
        wave_at(along, 0.0),
        wave_at(across, 0.0),
        wave_at(along, math.copysign(total, slip)),
        wave_at(across, math.copysign(total / ratio, side_slip)),
    )
    free_x, free_y = (
        curve_force(along, rolling_x, largest_phase),
        curve_force(across, rolling_y, largest_phase),
    )
    if total < 1e-100:
        return free_x, free_y
    fx = curve_force(along, slipping_x, largest_phase) - free_x
    fy = curve_force(across, slipping_y, largest_phase) - free_y
    # Well past the peak, the force turns to oppose the sliding velocity itself.
    sliding = (0.25 * steepness * total) ** 2
    sideways = side_slip * (ratio + sliding) / (1.0 + sliding)
    size = math.sqrt(slip * slip + sideways * sideways)
    return free_x + fx * abs(slip) / size, free_y + fy * abs(sideways) / size
