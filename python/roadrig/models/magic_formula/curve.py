"""The Magic Formula's curve, and the trigonometry that most of a run's time goes into.

The polynomials inline, unlike the C library's functions. They interpolate at Chebyshev nodes that include
the end of the interval, so the pieces join without a jump.
"""

import math
from typing import NamedTuple

from roadrig.cosim.compiling import compiled
from roadrig.cosim.twins import worst
from roadrig.models.magic_formula.records import Linear, Quadratic
from roadrig.models.quantities import clamp

# With a shape of 2 or more, the sine would go on to reverse a sliding tyre's force.
LARGEST_PHASE = 0.95 * math.pi


class Curve(NamedTuple):
    """Force against slip, at one load and camber."""

    stiffness: float  # B C D
    shape: float  # C
    peak: float  # D, positive
    curvature: float  # E is curvature - asymmetry at positive slip, and their sum at negative slip
    asymmetry: float
    slip_shift: float
    force_shift: float


class Wave(NamedTuple):
    """A point on the formula's wave, whose phase is C atan(B x - E (B x - atan(B x)))."""

    slip: float  # B x
    shape: float  # C
    curvature: float  # E


@compiled
def wave_at(curve: Curve, slip: float) -> Wave:
    shifted = slip + curve.slip_shift
    curvature = min(curve.curvature - math.copysign(1.0, shifted) * curve.asymmetry, 1.0)
    return Wave(shifted * (curve.stiffness / (curve.shape * curve.peak)), curve.shape, curvature)


@compiled
def phase(wave: Wave) -> float:
    return wave.shape * atan(_bent(wave))


@compiled
def phases(a: Wave, b: Wave, c: Wave, d: Wave) -> tuple[float, float, float, float]:
    """The `phase` of each, stage by stage: the processor then works on all four while it waits for one."""
    if worst(max(abs(a.slip), abs(b.slip), abs(c.slip), abs(d.slip))) <= 1.0:
        bent = _bent_up_to_1(a), _bent_up_to_1(b), _bent_up_to_1(c), _bent_up_to_1(d)
    else:
        bent = _bent(a), _bent(b), _bent(c), _bent(d)
    if worst(max(abs(bent[0]), abs(bent[1]), abs(bent[2]), abs(bent[3]))) <= 1.0:
        turns = _atan_up_to_1(bent[0]), _atan_up_to_1(bent[1]), _atan_up_to_1(bent[2]), _atan_up_to_1(bent[3])
    else:
        turns = atan(bent[0]), atan(bent[1]), atan(bent[2]), atan(bent[3])
    return a.shape * turns[0], b.shape * turns[1], c.shape * turns[2], d.shape * turns[3]


@compiled
def _bent_up_to_1(wave: Wave) -> float:
    return (1.0 - wave.curvature) * wave.slip + wave.curvature * _atan_up_to_1(wave.slip)


@compiled
def _bent(wave: Wave) -> float:
    return (1.0 - wave.curvature) * wave.slip + wave.curvature * atan(wave.slip)


@compiled
def curve_force(curve: Curve, phase: float, largest_phase: float) -> float:
    """`largest_phase` limits the sine's argument, and so how far the force falls past its peak."""
    if worst(abs(phase)) <= 0.5 * math.pi:
        return curve.peak * _sin_up_to_peak(phase) + curve.force_shift
    return curve.peak * sin(clamp(phase, -largest_phase, largest_phase)) + curve.force_shift


@compiled
def linear(line: Linear, change: float) -> float:
    return line.nominal + line.slope * change


@compiled
def is_zero(line: Linear) -> bool:
    return line.nominal == 0.0 and line.slope == 0.0


@compiled
def quadratic(parabola: Quadratic, change: float) -> float:
    return parabola.nominal + (parabola.slope + parabola.bend * change) * change


@compiled
def atan(x: float) -> float:
    """Within 1e-9."""
    size = abs(x)
    if worst(size) <= 1.0:
        return _atan_up_to_1(x)
    # Angles on either side of 45 degrees mirror one another.
    from_diagonal = 0.25 * math.pi - _atan_up_to_1(min(size, 1.0 / size))
    return math.copysign(0.25 * math.pi + math.copysign(from_diagonal, size - 1.0), x)


@compiled
def _atan_up_to_1(r: float) -> float:
    r2 = r * r
    r4 = r2 * r2
    r8 = r4 * r4
    # Summed in pairs, which the processor works on at once.
    low = -0.3333333289786441 + 0.19999920788946043 * r2
    low += (-0.14283265466968487 + 0.11080859532638389 * r2) * r4
    high = -0.08894486994983171 + 0.06925758268480403 * r2
    high += (-0.04718326584135598 + 0.024567492337888776 * r2) * r4
    top = -0.0082271877400307 + 0.0012865923384582352 * r2
    return r + r * r2 * (low + (high + top * r8) * r8)


@compiled
def sin(x: float) -> float:
    """Within 1e-10, up to 3 pi / 2 either way."""
    return _sin_up_to_peak(max(min(x, math.pi - x), -math.pi - x))


@compiled
def _sin_up_to_peak(r: float) -> float:
    r2 = r * r
    r4 = r2 * r2
    low = -0.16666666661112164 + 0.008333332410093923 * r2
    high = -0.00019841013938116416 + 2.7531756690459116e-06 * r2 - 2.3984844416614382e-08 * r4
    return r + r * r2 * (low + high * r4)


@compiled
def cos(x: float) -> float:
    """Within 1e-10, up to 2 pi either way."""
    return sin(0.5 * math.pi - abs(x))


@compiled
def cos_atan(x: float) -> float:
    return 1.0 / math.sqrt(1.0 + x * x)
