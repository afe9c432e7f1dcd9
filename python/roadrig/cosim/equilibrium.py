"""Newton's method for a rig's steady state."""

import contextlib
import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from roadrig.cosim.least_squares import DampedInverse
from roadrig.cosim.sparsity import Numbers, Sparsity, jacobian
from roadrig.errors import SimulationError

_TOLERANCE = 1e-9
_FINE_TOLERANCE = 1e-11
"""What a learning iteration aims for: the tolerance itself leaves a millinewton in a stiff tyre."""
_ROUNDING = 1e-13
_SETTLED = 1e-4
"""The most for the last change: beside stiff links, a small residual alone can hide a large error."""
_DAMPING_RANGE = (1e-10, 2e-7)
"""A direction in which the scaled equations change less than the damping is left open."""
_LARGEST_UNKNOWN = 1e7
_MOST_STALLS = 3
_NUDGE = 1e-8
_SHORTEST_STRIDE, _LONGEST_STRIDE = 1 / 300, 0.25

_Inverse = Numbers | DampedInverse


class Newton:
    """Changes the free entries of a guess until a residual vanishes. It keeps its slopes while they serve.

    Equations may repeat, and unknowns may be left open, as the twist of a parked tyre is: those then
    move as little as they can. `sizes` brings unknowns such as forces to the order of 1.
    """

    def __init__(
        self,
        free: NDArray[np.bool_],
        sizes: Numbers | float = 1.0,
        most_jacobians: int = 15,
        regular: bool = False,
        learns: bool = False,
        sparsity: Sparsity | None = None,
    ) -> None:
        """A `regular` problem has one equation for each unknown and leaves none open, and so is quicker.

        If it `learns`, Broyden's method corrects the slopes, which suits a long series of near problems.
        With the `sparsity` of its slopes, a residual must also take many points, as the columns of a matrix.
        """
        self._free, self._scales = free, np.broadcast_to(sizes, free.shape)[free]
        self._most_jacobians, self._regular, self._learns = most_jacobians, regular, regular or learns
        self._sparsity = sparsity and sparsity.of_columns(free)
        self._inverse: tuple[Numbers, _Inverse] | None = None

    def solve(self, residual: Callable[[Numbers], Numbers], guess: Numbers) -> Numbers | None:
        """The solution, or None if the iteration does not reach one."""

        def reduced(unknowns: Numbers) -> Numbers:
            return residual(whole(unknowns))

        def whole(unknowns: Numbers) -> Numbers:
            points = guess.copy() if unknowns.ndim == 1 else guess[:, None].repeat(unknowns.shape[1], axis=1)
            points[self._free] = (unknowns.T * self._scales).T
            return points

        unknowns = guess[self._free] / self._scales
        aim = _TOLERANCE if self._regular else _FINE_TOLERANCE
        iterate = functools.partial(_iterate_by_broyden, aim=aim) if self._learns else _iterate
        kept, self._inverse = self._inverse, None
        with contextlib.suppress(SimulationError, np.linalg.LinAlgError):  # a trial went too far
            for _ in range(self._most_jacobians + bool(kept)):
                if not np.abs(unknowns).max() < _LARGEST_UNKNOWN:
                    break
                weights, inverse = kept or self._inverted(reduced, unknowns)
                found, settled = iterate(lambda at: weights * reduced(at), inverse, unknowns)  # noqa: B023
                if settled:
                    self._inverse = weights, inverse
                    return whole(found)
                # Slopes from another place may have led anywhere.
                unknowns, kept = unknowns if kept else found, None
        return None

    def _inverted(self, residual: Callable[[Numbers], Numbers], at: Numbers) -> tuple[Numbers, _Inverse]:
        """The equations' weights, and the damped least-squares inverse of their weighted slopes."""
        slopes = (
            _one_sided_jacobian(residual, at) if self._regular else jacobian(residual, at, self._sparsity)
        )
        if not np.isfinite(slopes).all():
            raise np.linalg.LinAlgError
        # Scaled, each equation's residual is about the change of state that would clear it.
        weights = 1.0 / np.maximum(np.linalg.norm(slopes, axis=1), 1e-3)
        slopes *= weights[:, None]
        if self._regular:
            return weights, np.asarray(np.linalg.inv(slopes), float)
        damping = np.clip(1e-4 * np.abs(weights * residual(at)).max(), *_DAMPING_RANGE)
        inverse = DampedInverse(slopes, damping)
        return weights, inverse @ np.eye(len(weights)) if self._learns else inverse


def _one_sided_jacobian(residual: Callable[[Numbers], Numbers], at: Numbers) -> Numbers:
    """This costs half as much as `jacobian`, and Broyden's method corrects its larger error."""
    here = residual(at)
    return np.column_stack([(residual(nudged) - here) / _NUDGE for nudged in at + _NUDGE * np.eye(len(at))])


def _iterate(
    residual: Callable[[Numbers], Numbers], inverse: _Inverse, unknowns: Numbers
) -> tuple[Numbers, bool]:
    """Goes on with the same slopes while they pay. Gives where that ends, and whether it is a solution."""
    error, previous, moved, left = residual(unknowns), np.inf, np.inf, np.inf
    while (size := float(np.abs(error).max())) < 0.3 * previous and (size > _ROUNDING or moved > _SETTLED):
        change = inverse @ error
        error = residual(unknowns - change)
        if previous == np.inf or np.abs(error).max() < size:
            unknowns, moved, left = unknowns - change, np.abs(change).max(), np.abs(error).max()
        previous = size
    return unknowns, bool(left < _TOLERANCE and moved < _SETTLED)


def _iterate_by_broyden(
    residual: Callable[[Numbers], Numbers], inverse: _Inverse, unknowns: Numbers, aim: float
) -> tuple[Numbers, bool]:
    """Like `_iterate`, but each step also corrects `inverse` in place, so that it serves for longer."""
    assert isinstance(inverse, np.ndarray)
    error, best, least, stalls = residual(unknowns), unknowns, np.inf, 0
    solution = None
    while stalls < _MOST_STALLS:
        change = -inverse @ error
        unknowns, before, error = unknowns + change, error, residual(unknowns + change)
        size = float(np.abs(error).max())
        if size < _TOLERANCE and np.abs(change).max() < _SETTLED:
            solution = unknowns if solution is None or size < least else solution
            if size < aim:
                break
        foreseen = inverse @ (error - before)
        if not (size < 10 * least and change @ foreseen):
            break
        stalls = 0 if size < 0.7 * least else stalls + 1
        if size < least:
            best, least = unknowns, size
        inverse += np.outer((change - foreseen) / (change @ foreseen), change @ inverse)
    return (best, False) if solution is None else (solution, True)


def continue_to(
    solve_at: Callable[[float, Numbers], Numbers | None], start: Numbers, stride: float = _LONGEST_STRIDE
) -> tuple[float, Numbers]:
    """Numerical continuation from share 0 of a change to 1. Gives the share reached, and its solution."""
    reached, longest, trend = 0.0, _LONGEST_STRIDE, np.zeros_like(start)
    while reached < 1.0 and stride > _SHORTEST_STRIDE:
        share = min(1.0, reached + stride)
        found = solve_at(share, start + (share - reached) * trend)
        if found is None:
            longest = stride = stride / 2
        else:
            reached, start, trend = share, found, (found - start) / (share - reached)
            stride = min(2 * stride, longest)
    return reached, start
