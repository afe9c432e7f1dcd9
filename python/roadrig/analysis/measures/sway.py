"""Whether the trailers' sway grows or dies away, in any manoeuvre.

A cycle of an articulation angle is three swings. Growth counts only in a cycle that nothing is driving, or
by as much as it exceeds what the steer and the road could have put in.
"""

import math
from collections.abc import Iterator

import numpy as np

from roadrig.analysis.measures.histories import combination_of
from roadrig.analysis.measures.swings import SMALLEST_SWING, Swings, swings_of
from roadrig.analysis.signals import decay
from roadrig.description.manoeuvres.plan import Span
from roadrig.description.manoeuvres.schedule import integral
from roadrig.description.surroundings import Road
from roadrig.simulation.results import Run

_SLOWEST = 5.0  # m/s
"""A slower vehicle rocks on its tyres, or follows its steering."""
_SWING_TIMES = (0.2, 4.0)  # s, so 0.125 to 2.5 Hz
_RESPONSE_TIME = 0.3  # s, for the tyres and the roll to answer a change
_GROWTH_PER_STEER = 10.0
"""At resonance a cycle adds pi times the steady gain, about 2 to 3, of the steer's own swing."""
_GROWTH_ON_CLASS_A = math.radians(0.25)
"""The most that a rough road adds in a cycle. It doubles with each class, as the road's height does."""
_LEAST_GROWTH = 1.004  # in a cycle, which is a damping ratio of -0.0006
_NOTABLE = math.radians(0.5)
_NOTABLE_SHARE = 0.25
"""Two modes that beat make a small swing grow for a moment, in the wake of much larger ones."""
_FAINT_SHARE = 0.15
"""A stir below this share of the greatest swing, as in a controller's dead band, is no sway."""
_WAKE = 8  # swings
_PERSISTENT = 4  # cycles, each half a period after the last


def sway_damping(run: Run) -> float | None:
    """The fastest growth in any cycle if there is one, and otherwise the least damping of any trailer."""
    growth, decays = [], []
    for angle in _articulations(run):
        swings = swings_of(angle)
        growth += _growing_cycles(run, swings)
        decays.append(_decay(run, angle, swings))
    ratios = growth or [ratio for ratio in decays if ratio is not None]
    least = min(ratios, default=None)
    return None if run.cut_short and least is not None and least >= 0 else least


def amplified_swing(run: Run, gain: float) -> float:
    """The greatest swing that is over `gain` times the steer's, in it and the swing before. 0 if none is."""
    greatest = 0.0
    for swings in map(swings_of, _articulations(run)):
        sizes, steer = swings.sizes[1:], swings.range_of(run.samples["steer"], 2)
        greatest = sizes[_is_sway(run, swings)[1:] & (sizes > gain * steer)].max(initial=greatest)
    return float(greatest)


def _articulations(run: Run) -> list[np.ndarray]:
    return [run.samples[f"{unit.name}.articulation"] for unit in combination_of(run).units[1:]]


def _growing_cycles(run: Run, swings: Swings) -> list[float]:
    """The damping ratios of the cycles that grow. Small ones count only if the growth persists."""
    sizes = swings.sizes
    driven = np.full(len(sizes[2:]), _growth_from(run.scenario.road))
    if run.scenario.plan.steers_at_will:
        driven += _GROWTH_PER_STEER * swings.range_of(run.samples["steer"], 3)
    grows = _free_cycles(run, swings) & (sizes[2:] > _LEAST_GROWTH * sizes[:-2] + driven)
    ratios: list[float] = []
    for first, stop in np.flatnonzero(np.diff(grows, prepend=False, append=False)).reshape(-1, 2):
        earlier = sizes[max(first - _WAKE, 0) : stop].max()
        persists = stop - first >= _PERSISTENT and sizes[stop + 1] > _faint(swings)
        if persists or sizes[stop + 1] > max(_NOTABLE, _NOTABLE_SHARE * earlier):
            ratios += swings.damping_ratios()[first:stop].tolist()
    return ratios


def _faint(swings: Swings) -> float:
    return min(_NOTABLE, _FAINT_SHARE * float(swings.sizes.max(initial=0.0)))


def _growth_from(road: Road) -> float:
    """A measured profile counts as a road of class C."""
    road_class = road.roughness.road_class if road.roughness else "C" if road.profile else None
    return _GROWTH_ON_CLASS_A * 2.0 ** (ord(road_class) - ord("A")) if road_class else 0.0


def _decay(run: Run, angle: np.ndarray, swings: Swings) -> float | None:
    """The damping ratio by the standard rule after a brief steer, or else from cycles with no steering."""
    plan = run.scenario.plan
    if plan.steers and plan.sine:
        return _decay_after(run, angle - angle[0], swings, plan.sine.end)
    if _growth_from(run.scenario.road):
        return None
    sizes, steer = swings.sizes[2:], swings.range_of(run.samples["steer"], 3)
    readable = _free_cycles(run, swings) & (sizes > _NOTABLE / 5) & (steer < 0.01 * sizes)
    ratios = swings.damping_ratios()[readable]
    return max(float(np.median(ratios)), 0.0) if len(ratios) > 1 else None


def _decay_after(run: Run, response: np.ndarray, swings: Swings, release: float) -> float | None:
    time = run.samples["time"]
    free, sizes = time >= release, swings.sizes
    # A faint stir that goes on for ever would make the ratio fall with the run's duration.
    stays_faint = np.maximum.accumulate(sizes[::-1])[::-1] < _faint(swings)
    if (steady := np.flatnonzero(stays_faint[:-2] & (sizes[2:] > 0.99 * sizes[:-2]))).size:
        free[swings.rows[steady[0] + 2] :] = False
    if not free.any() or np.ptp(response) < SMALLEST_SWING:
        return None
    ratio = decay(time[free], response[free], release)
    if ratio is None or ratio >= 0:
        return ratio
    # The first peaks also rise while the wave is on its way to the last trailer, which is no growth.
    peaks = np.abs(response[swings.rows[time[swings.rows] >= _reaches_the_rear(run, release)]])
    return ratio if len(peaks) > 1 and peaks[1:].max() > peaks[0] else None


def _reaches_the_rear(run: Run, time: float) -> float:
    """When the last unit has answered a change at that time."""
    speed = abs(float(np.interp(time, run.samples["time"], run.samples["speed"])))
    return time + combination_of(run).length / max(speed, _SLOWEST) + _RESPONSE_TIME


def _is_sway(run: Run, swings: Swings) -> np.ndarray:
    """Whether each swing has the pace of a sway, and begins at speed."""
    lasts = np.diff(run.samples["time"][swings.rows])
    speeds = run.samples["speed"][swings.rows[:-1]]
    return np.asarray((lasts > _SWING_TIMES[0]) & (lasts < _SWING_TIMES[1]) & (speeds > _SLOWEST))


def _free_cycles(run: Run, swings: Swings) -> np.ndarray:
    """Whether each cycle is clear of every disturbance, until that has reached the last unit."""
    turns, free = run.samples["time"][swings.rows], _is_sway(run, swings)
    for start, end in _disturbances(run):
        free &= (turns[1:] <= start) | (turns[:-1] >= _reaches_the_rear(run, end))
    return np.asarray(free[:-2] & free[1:-1] & free[2:])


def _disturbances(run: Run) -> Iterator[Span]:
    yield 0.0, 0.0  # a run may start out of equilibrium
    yield from run.scenario.plan.changes
    if gust := run.scenario.wind.gust:
        yield gust.start, gust.start + gust.ramp
        yield gust.start + gust.duration - gust.ramp, gust.start + gust.duration
    if bump := run.scenario.road.bump:
        time = run.samples["time"]
        covered = integral(time, np.abs(run.samples["speed"]))
        start, end = np.interp([bump.distance, bump.distance + bump.length], covered, time)
        yield start, end
