"""How large a step the master can take on a linear system."""

import numpy as np
from numpy.typing import NDArray

THIRD_ORDER = 5 / 12
"""The `bend` that makes the master of third order. It is then stable up to 0.54 of its usual step."""
FOR_ROADS = 0.2
"""The `twist` that halves the error of that bend. The master is then stable up to 0.38 of its usual step."""
FOR_DAMPERS = -0.25
"""The `bend` at which the master follows the stiffest dampers: twice as stiff, with 1.6 times the error."""
_HARMLESS_GROWTH = 0.01  # 1/s
_ROUNDING = 1e-6
"""Of a slope by differences, as a share of the steepest in its row."""


def false_growth(
    eigenvalues: NDArray[np.inexact], step: float, bend: float = 0.0, twist: float = 0.0
) -> NDArray[np.float64]:
    """For each mode, how much more than it should a step of the master lets it grow."""
    scaled = step * eigenvalues.astype(complex)
    weights = np.array([1.5 + bend + twist, -0.5 - 2 * bend - 3 * twist, bend + 3 * twist, -twist])
    weights = np.trim_zeros(weights, "b")
    # Each matrix takes a mode's last few values one step on.
    steps = np.tile(np.eye(len(weights), k=-1, dtype=complex), (len(scaled), 1, 1))
    steps[:, 0] = np.outer(scaled, weights)
    steps[:, 0, 0] += 1
    growth = np.abs(np.linalg.eigvals(steps)).max(axis=1)
    return np.asarray(growth - np.exp(np.maximum(1.1 * scaled.real, 0.0) + _HARMLESS_GROWTH * step))


def eigenvalues_of(slopes: NDArray[np.float64], mirrored: NDArray[np.intp]) -> NDArray[np.inexact]:
    """Each row of `mirrored` is two states that are each other's mirror images.

    In symmetric motion their sums and their differences lie in two separate systems, which are quicker.
    """
    (left, right), turned = mirrored.T, slopes.copy()
    for view in (turned, turned.T):
        view[left], view[right] = 0.5**0.5 * (view[left] + view[right]), 0.5**0.5 * (view[left] - view[right])
    sizes = np.abs(turned)
    coupled = sizes > _ROUNDING * sizes.max(axis=1, keepdims=True)
    coupled |= coupled.T
    reached = np.zeros(len(slopes), bool)
    reached[left[:1]] = True
    while (further := coupled[reached].any(axis=0) & ~reached).any():
        reached |= further
    return np.concatenate([np.linalg.eigvals(turned[each][:, each]) for each in (reached, ~reached)])
