"""The one judge of a run, and the form that every command's verdict takes."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self, assert_never

import numpy as np
from numpy.typing import ArrayLike

from roadrig.analysis.logs.faults import log_faults
from roadrig.analysis.measures.histories import combination_of
from roadrig.analysis.measures.route import speed_errors, worst_load_transfer
from roadrig.analysis.measures.sway import amplified_swing
from roadrig.analysis.measures.understeer import handling, runs_away, steer_share
from roadrig.analysis.signals import Measures
from roadrig.constants import GRAVITY
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.vehicle import Combination
from roadrig.simulation.results import Event, Run

Level = Literal["good", "caution", "bad"]

LOW_DAMPING = 0.05
HIGH_LOAD_TRANSFER = 0.8
_PATH_TOLERANCE = 0.3  # m
_SPEED_TOLERANCE = 2 / 3.6  # m/s
_LANE_WIDTH = 3.5  # m
_LARGE_SWING, _LARGE_GAIN = math.radians(20), 4.0
_LIVELY_SWING, _LIVELY_GAIN = math.radians(0.3), 2.5
_OPEN_ROAD_SPEED = 10.0  # m/s
_FASTEST = 160 / 3.6  # m/s
_LITTLE_STEER = 0.5  # of what the same turning takes at a crawl
_HARMLESS = ("fmu_ended",)


class Finding(NamedTuple):
    """One thing that keeps a verdict from being good."""

    kind: str
    """A stable name to count by, such as `wheel_lift` or `growing_sway`."""
    level: Literal["caution", "bad"]
    reason: str


@dataclass(frozen=True)
class Verdict:
    level: Level = "good"
    reasons: tuple[str, ...] = ()
    """The worst comes first. A good verdict has none."""
    kinds: tuple[str, ...] = ()
    """The kind of each reason."""
    levels: tuple[Level, ...] = ()
    """The level of each reason."""

    @classmethod
    def of(cls, findings: Iterable[Finding]) -> Self:
        """The worst finding sets the level."""
        ranked = sorted(findings, key=lambda finding: finding.level != "bad")
        return cls(
            ranked[0].level if ranked else "good",
            tuple(finding.reason for finding in ranked),
            tuple(finding.kind for finding in ranked),
            tuple(finding.level for finding in ranked),
        )


def judge_run(run: Run, measures: Measures, failure: str | None = None, controlled: bool = False) -> Verdict:
    """`failure` is the message of a run that stopped midway. `controlled` says that Python code took part."""
    if failure is not None:
        return Verdict.of([Finding("failed", "bad", f"The simulation failed: {failure}")])
    findings = [*_from_events(run, measures), *_from_measures(run, measures)]
    findings += [Finding(*fault) for fault in log_faults(run)]
    match vehicle := run.scenario.vehicle:
        case Combination():
            findings += _from_lane(vehicle, measures)
            findings += _from_oversteer(run, measures)
            findings += _from_swings(run, measures, controlled or bool(run.scenario.fmus))
        case Motorcycle():
            pass
        case _:
            assert_never(vehicle)
    if run.cut_short and not any(event.ends_run and event.kind not in _HARMLESS for event in run.events):
        reason = "The run ends before the manoeuvre does, so its peaks are only those so far"
        findings.append(Finding("cut_short", "caution", reason))
    return Verdict.of(findings)


def slow_sway(damping: float) -> Finding:
    return Finding("slow_sway", "caution", f"Sway is slow to die away, with a damping ratio of {damping:.3f}")


def oversteer(gradient: float, wheelbase: float) -> tuple[Finding, ...]:
    """An oversteering vehicle diverges at the speed where a steady turn needs no steer at all."""
    critical = math.sqrt(GRAVITY * wheelbase / math.radians(-gradient)) if gradient < 0 else math.inf
    if critical > _FASTEST:
        return ()
    reason = f"Oversteer of {-gradient:.2f} deg/g makes it unstable above about {3.6 * critical:.0f} km/h"
    return (Finding("oversteer", "caution", reason),)


def _from_events(run: Run, measures: Measures) -> Iterator[Finding]:
    """One finding for each kind of event, at its first occurrence."""
    tipping = (measures.get("load_transfer_ratio") or 0) > HIGH_LOAD_TRANSFER
    first: dict[str, Event] = {}
    for event in sorted(run.events, key=lambda event: not event.ends_run):
        if event.kind not in _HARMLESS:
            first.setdefault(event.kind, event)
    for kind, event in first.items():
        bad = event.ends_run or kind == "spin" or (kind == "wheel_lift" and tipping)
        when = f"{event.time:.2f} s"
        if route := run.scenario.plan.route:
            when += f", {route.place_of(np.interp(event.time, run.samples['time'], run.samples['station']))}"
        yield Finding(kind, "bad" if bad else "caution", f"{event.message} (at {when})")


def _at_peak(run: Run, history: Callable[[Run], ArrayLike]) -> str:
    """Where on a surveyed path that history is greatest, as the end of a sentence."""
    if (route := run.scenario.plan.route) is None:
        return ""
    return f" (at {route.place_of(run.samples['station'][np.abs(history(run)).argmax()])})"


def _from_measures(run: Run, measures: Measures) -> Iterator[Finding]:
    if (damping := measures.get("sway_damping")) is not None and damping < LOW_DAMPING:
        if damping < 0:
            yield Finding("growing_sway", "bad", f"Sway grows, with a damping ratio of {damping:.3f}")
        else:
            yield slow_sway(damping)
    if (ratio := measures.get("load_transfer_ratio") or 0) > HIGH_LOAD_TRANSFER:
        reason = f"The load transfer ratio reaches {ratio:.2f}{_at_peak(run, worst_load_transfer)}"
        yield Finding("high_load_transfer", "caution", reason)
    if (error := measures.get("path_error") or 0) > _PATH_TOLERANCE:
        axle = "last" if run.scenario.plan.guidance else "first"
        place = _at_peak(run, lambda run: run.samples["path_offset"])
        yield Finding("path_error", "caution", f"The {axle} axle leaves its path by {error:.2f} m{place}")
    if (error := measures.get("speed_error") or 0) > _SPEED_TOLERANCE:
        place = _at_peak(run, speed_errors)
        reason = f"The speed is {error * 3.6:.1f} km/h from what was asked for{place}"
        yield Finding("speed_error", "caution", reason)
    if measures.get("time_to_target", 0) is None:
        yield Finding("target_not_reached", "caution", "The target speed is not reached")
    if (goal := run.scenario.plan.cornering_goal) and not run.cut_short:
        reached = handling(run).acceleration.max(initial=0.0)
        if reached < 0.99 * abs(goal):
            reason = (
                f"The lateral acceleration gets to {reached / GRAVITY:.2f} g of {abs(goal) / GRAVITY:.2f} g"
            )
            yield Finding("target_not_reached", "caution", reason)


def _from_lane(vehicle: Combination, measures: Measures) -> Iterator[Finding]:
    room = max((_LANE_WIDTH - max(unit.outline.width for unit in vehicle.units)) / 2, _PATH_TOLERANCE)
    if (deviation := measures.get("lane_deviation") or 0) > room:
        reason = f"The vehicle moves {deviation:.2f} m sideways, out of a lane {_LANE_WIDTH} m wide"
        yield Finding("lane_deviation", "caution", reason)


def _from_oversteer(run: Run, measures: Measures) -> Iterator[Finding]:
    if (gradient := measures.get("understeer_deg_per_g")) is not None:
        yield from oversteer(gradient, combination_of(run).abilities.wheelbase)
    elif "understeer_deg_per_g" in measures and runs_away(run):
        reason = "The vehicle oversteers too much to hold a steady turn. A lower speed gives the gradient"
        yield Finding("oversteer", "caution", reason)


def _from_swings(run: Run, measures: Measures, controlled: bool) -> Iterator[Finding]:
    """The signs of instability in a run whose sway was not seen to grow."""
    if (damping := measures.get("sway_damping")) is not None and damping < 0:
        return
    if (swing := amplified_swing(run, _LARGE_GAIN)) > _LARGE_SWING:
        reason = f"A trailer swings through {math.degrees(swing):.0f} deg, far more than the steering asks"
        yield Finding("large_sway", "caution", reason)
    if not run.cut_short and _is_unsettled(run, damping):
        yield Finding("unsettled", "caution", "The run ends before the motion has died away")
    speed = float(run.samples["speed"].max())
    unread = damping is None and not controlled and speed > _OPEN_ROAD_SPEED
    if unread and _may_hide_sway(run, measures) and _is_unstable(combination_of(run), speed):
        reason = f"With the steering held, the vehicle is unstable at {speed * 3.6:.0f} km/h"
        yield Finding("unstable", "caution", reason)


def _may_hide_sway(run: Run, measures: Measures) -> bool:
    """Whether to ask the linear model, which costs half as much as a short run.

    A driver who follows a path damps sway, a busy steer or road masks it, and nothing starts it in a run
    that is perfectly straight. A vehicle that diverges does not sway at all, but turns with little steer.
    """
    plan = run.scenario.plan
    if plan.route or plan.cornering_goal or (plan.path and not plan.steers):
        return True
    articulation = measures.get("peak_articulation")
    if articulation is None or articulation < _LIVELY_SWING or steer_share(run) < _LITTLE_STEER:
        return True
    return amplified_swing(run, _LIVELY_GAIN) > _LIVELY_SWING


def _is_unstable(vehicle: Combination, speed: float) -> bool:
    from roadrig.analysis.modes.at_speed import is_unstable

    return is_unstable(vehicle, speed)


def _is_unsettled(run: Run, damping: float | None) -> bool:
    """Whether a brief steer has left a unit turning at the end, as a divergence or too short a run does."""
    plan, samples = run.scenario.plan, run.samples
    if not plan.steers or plan.sine is None or (damping is not None and damping < LOW_DAMPING):
        return False
    rates = samples.columns([f"{unit.name}.yaw_rate" for unit in combination_of(run).units])
    rates = np.abs(rates - rates[0])
    last_second = rates[samples["time"] > samples["time"][-1] - 1]
    return bool((last_second.max(axis=0) > 0.5 * rates.max(axis=0)).any())
