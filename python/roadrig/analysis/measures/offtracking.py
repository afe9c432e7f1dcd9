"""How far a following point runs from the path of a leading one. Positions are complex: x + iy."""

import numpy as np

from roadrig.analysis.signals import STANDSTILL

_COARSE_PLACES = 24
_HALVINGS = 8
_TANGENT_BASE = 0.05
_ROCKING = 0.25  # m
"""A vehicle rocks this far on its tyres as it stops or starts, which makes no path."""


def offset_from_path(
    leader: np.ndarray, follower: np.ndarray, speed: np.ndarray, approach: float | None
) -> np.ndarray:
    """The follower's distance to the right of the leader's path at each time, or NaN where it has none.

    Only the stretch that the leader has just covered counts (in reverse, is about to cover), so an earlier
    lap hides nothing. `approach` is the heading of a straight path before the first sample, if there was one.
    """
    offset = np.full(len(leader), np.nan)
    # In the tightest steady turn, the nearest place is pi/2 separations back along the path.
    reach = 2 * float(np.abs(leader - follower).max(initial=1.0))
    moving = np.flatnonzero(np.abs(speed) > STANDSTILL)
    starts = [0, *moving[1:][np.diff(speed[moving] > 0)]]
    for start, stop in zip(starts, [*starts[1:], len(leader)], strict=True):
        leg = np.arange(start, stop)
        if speed[leg].min(initial=0.0) < -STANDSTILL:
            leg = leg[::-1]
        path = leader[leg]
        if approach is not None and leg[0] == 0:
            path = np.concatenate([[path[0] - reach * np.exp(1j * approach)], path])
        offset[leg] = _offset_on_leg(path, follower[leg], reach)
    return offset


def _offset_on_leg(path: np.ndarray, follower: np.ndarray, reach: float) -> np.ndarray:
    """The path's last samples are at the same times as the follower's."""
    distance = np.concatenate([[0.0], np.cumsum(np.abs(np.diff(path)))])
    latest = distance[-len(follower) :]

    def gap(at: np.ndarray) -> np.ndarray:
        return follower - np.interp(at, distance, path)

    nearest, least = latest.copy(), np.full(len(follower), np.inf)

    def try_out(*candidates: np.ndarray) -> None:
        for candidate in candidates:
            at = np.minimum(np.maximum(candidate, 0.0), latest)
            size = np.abs(gap(at))
            np.copyto(nearest, at, where=size < least)
            np.minimum(size, least, out=least)

    step = reach / _COARSE_PLACES
    for index in range(_COARSE_PLACES + 1):
        try_out(latest - index * step)
    for _ in range(_HALVINGS):
        step /= 2
        try_out(nearest - step, nearest + step)
    heading = np.angle(gap(nearest - _TANGENT_BASE) - gap(nearest + _TANGENT_BASE))
    relative = gap(nearest) * np.exp(-1j * heading)
    try_out(nearest + relative.real)
    return np.where(nearest > _ROCKING, np.copysign(least, relative.imag), np.nan)
