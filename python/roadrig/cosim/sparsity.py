"""Jacobians by differences, with one nudge for all the columns that share no row (Curtis, Powell, Reid)."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Pattern = NDArray[np.bool_]

_NUDGE = 1e-7


@dataclass(frozen=True)
class Sparsity:
    """Where a Jacobian may be other than 0. Columns of one colour share no row."""

    pattern: Pattern
    colours: NDArray[np.intp]

    @classmethod
    def of(cls, pattern: Pattern) -> Self:
        return cls(pattern, np.array(_colours(np.packbits(pattern, axis=0).T.tobytes(), pattern.shape[1])))

    def of_columns(self, chosen: NDArray[Any]) -> "Sparsity":
        return Sparsity(self.pattern[:, chosen], np.unique(self.colours[chosen], return_inverse=True)[1])


def jacobian(
    function: Callable[[Numbers], Numbers], at: Numbers, sparsity: Sparsity | None = None
) -> Numbers:
    """By central differences, with the same small nudge for every entry: stiff links allow no larger one.

    With a `sparsity`, the function is given all its points at once, as the columns of a matrix.
    """
    widths = (at + _NUDGE) - (at - _NUDGE)
    if sparsity is None:
        nudges = _NUDGE * np.eye(len(at))
        return np.column_stack([function(at + nudge) - function(at - nudge) for nudge in nudges]) / widths
    count, entries = sparsity.colours.max() + 1, np.arange(len(at))
    points = at[:, None].repeat(2 * count, axis=1)
    points[entries, sparsity.colours] += _NUDGE
    points[entries, sparsity.colours + count] -= _NUDGE
    results = function(points)
    changes = (results[:, :count] - results[:, count:]).take(sparsity.colours, axis=1)
    return np.where(sparsity.pattern, changes / widths, 0.0)


@functools.lru_cache(maxsize=16)
def _colours(columns: bytes, count: int) -> list[int]:
    """Each column, given as a bit for each row, takes the first colour that has none of its rows."""
    taken, colours, size = [0] * count, [], len(columns) // count
    for first in range(0, len(columns), size):
        rows = int.from_bytes(columns[first : first + size])
        colours.append(next(colour for colour, others in enumerate(taken) if not rows & others))
        taken[colours[-1]] |= rows
    return colours
