"""Trigonometry that is quick for small angles, where a short series is exact to rounding."""

import math

from roadrig.cosim.compiling import compiled
from roadrig.cosim.twins import worst


@compiled
def sin_cos(angle: float) -> tuple[float, float]:
    if worst(abs(angle)) > 0.25:
        return math.sin(angle), math.cos(angle)
    a2 = angle * angle
    a4 = a2 * a2
    sine = -1 / 6 + a2 / 120 + a4 * (-1 / 5040 + a2 / 362880 - a4 / 39916800)
    cosine = -1 / 2 + a2 / 24 + a4 * (-1 / 720 + a2 / 40320 + a4 * (-1 / 3628800 + a2 / 479001600))
    return angle + angle * a2 * sine, 1.0 + a2 * cosine


@compiled
def asin(sine: float) -> float:
    if worst(abs(sine)) > 0.06:
        return math.asin(sine)
    s2 = sine * sine
    s4 = s2 * s2
    return sine + sine * s2 * (1 / 6 + 3 / 40 * s2 + s4 * (15 / 336 + 35 / 1152 * s2 + 63 / 2816 * s4))
