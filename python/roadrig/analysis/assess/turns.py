"""The slow turns: the right angle of the PBS scheme, and the EU turning circle."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from roadrig.analysis.assess.controls import NO_CONTROLS, Controls
from roadrig.analysis.assess.driving import Approach, first_axle, upset
from roadrig.analysis.assess.outlines import Gap, Outlines, sidewall_offset
from roadrig.analysis.assess.procedure import Incomplete, Procedure, ProcedureResult, Reading
from roadrig.analysis.assess.relevance import BRAKE_KEYS, INERTIA_KEYS, SUSPENSION_KEYS
from roadrig.analysis.assess.sides import RIGHT, SIDE_NAMES, both_ways
from roadrig.analysis.assess.vehicle_classes import semitrailers
from roadrig.analysis.measures.histories import axle_names, track_of
from roadrig.description.manoeuvres import Turn
from roadrig.description.vehicle import Combination, Unit
from roadrig.progress import Progress
from roadrig.simulation.results import Run
from roadrig.simulation.time_series import TimeSeries

SPEED, RADIUS = 5 / 3.6, 12.5
TRAILER_SWINGS = ("frontal_swing_mod", "frontal_swing_dom")
_INNER_RADIUS, _FITTING_RADIUS = 5.3, 2.04
_START = 1.0
_PEAK_FRICTION = 0.8
_PATH_TOLERANCE = 0.1
_RADIUS_TOLERANCE = 0.02
_ROWS_APART = 5
"""The geometry is read from every so many rows of the run, which is 7 cm of travel."""


@dataclass(frozen=True)
class TurnEvidence:
    run: Run
    centre: complex
    gaps: dict[str, Gap] = field(default_factory=dict)
    """Where each measure was taken."""


class _Turning:
    """Turns in which a point ahead of the first axle's centre, and outward of it, settles on the radius."""

    def __init__(
        self, vehicle: Combination, progress: Progress, controls: Controls, ahead: float, outward: float
    ) -> None:
        self._vehicle = vehicle
        self._approach = Approach(vehicle, progress, controls)
        self._ahead, self._outward = ahead, outward

    def radius(self, wheelbase: float) -> float:
        """The radius on which the first axle's centre must run."""
        reach = wheelbase + self._ahead
        if reach**2 + self._outward**2 >= RADIUS**2:
            raise Incomplete(f"The first unit is too long to turn within {RADIUS} m.")
        return math.hypot(math.sqrt(RADIUS**2 - reach**2) - self._outward, wheelbase)

    def measured_wheelbase(self, side: int) -> float:
        """The scrub of further axles lengthens it, so a short trial finds where the first unit pivots."""
        first = self._vehicle.units[0]
        guess = first.pivot()
        radius = self.radius(guess)
        manoeuvre = Turn(speed=SPEED, radius=radius, angle=side * 2 * math.pi, start=_START)
        run = self._approach.drive(manoeuvre, round(_START + 2.5 * guess / SPEED, 1))
        pivot = float(Outlines(run.rows.at(np.s_[-3:]), self._vehicle, side).pivot(first)[1])
        return float(np.clip(pivot, 0.8 * guess, 1.25 * guess))

    def turn(self, radius: float, angle: float, run_out: float) -> tuple[Outlines, TurnEvidence, str]:
        """Drive the turn. The last value is a sentence on how it went."""
        side = int(math.copysign(1, angle))
        duration = round(_START + (radius * abs(angle) + run_out) / SPEED, 1)
        run = self._approach.drive(Turn(speed=SPEED, radius=radius, angle=angle, start=_START), duration)
        run = replace(run, rows=run.rows.at(np.s_[::_ROWS_APART]))
        evidence = TurnEvidence(run, 1j * side * radius)
        axle = track_of(run.rows, first_axle(self._vehicle))
        errors, turned = _off_course(axle if side == RIGHT else axle.conj(), radius, abs(angle))
        lock = np.abs(run.rows["steer"])
        if errors.max() > _PATH_TOLERANCE:
            row = int(np.argmax(errors > _PATH_TOLERANCE))
            cause = "the tyres cannot hold the first axle on the path"
            if lock[: row + 1].max() > 0.999 * self._vehicle.max_steer:
                cause = f"it needs more than its max_steer of {math.degrees(self._vehicle.max_steer):.3g} deg"
            if upset(run) is None or row < len(errors) - 20:
                raise Incomplete(f"The vehicle cannot steer the turn: {cause}.", evidence)
        if ending := upset(run):
            when = f"after {math.degrees(turned[-1]):.0f} deg of" if turned[-1] < abs(angle) else "on leaving"
            raise Incomplete(f"{ending} {when} the turn.", evidence)
        if turned[-1] < abs(angle) or np.abs(np.diff(axle)).sum() < 0.9 * SPEED * duration:
            raise Incomplete("The vehicle stalls in the turn: its driven tyres lack the grip.", evidence)
        told = (
            f"Run to the {SIDE_NAMES[side]} with the first axle's centre on a radius of {radius:.2f} m, "
            f"held within {1000 * errors.max():.0f} mm by up to {math.degrees(lock.max()):.1f} deg of steer."
        )
        return Outlines(run.rows, self._vehicle, side), evidence, told


def deemed_to_comply(vehicle: Combination) -> str:
    """Why Regulation 1230/2012 deems a tractor's one semitrailer to fit the turning circle, if it does."""
    if len(vehicle.units) != 2 or not semitrailers(vehicle):
        return ""
    trailer = vehicle.units[1]
    assert trailer.front_hitch
    kingpin, fixed = trailer.front_hitch.position.behind, [a.behind for a in trailer.axles if a.is_fixed]
    if not fixed:
        return ""
    wheelbase = float(np.mean(fixed)) - kingpin
    squared = (RADIUS - _FITTING_RADIUS) ** 2 - (_INNER_RADIUS + trailer.outline.width / 2) ** 2
    # The rule takes for granted that the trailer's front keeps within its legal radius of the kingpin.
    if wheelbase**2 > squared or kingpin - trailer.outline.front > _FITTING_RADIUS:
        return ""
    return (
        f"The semitrailer is deemed to comply by its wheelbase of {wheelbase:.2f} m, "
        f"where {math.sqrt(squared):.2f} m is allowed."
    )


def _off_course(track: np.ndarray, radius: float, angle: float) -> tuple[np.ndarray, np.ndarray]:
    """The distance from a right turn between two straights, and how far round it each place is."""
    from_centre = (track - 1j * radius) * 1j
    turned = np.clip(np.unwrap(np.angle(from_centre)), 0.0, angle)
    return np.abs((from_centre * np.exp(-1j * turned)).real - radius), turned


def friction_demand(table: TimeSeries, unit: Unit) -> np.ndarray:
    """The steer tyres' horizontal forces, over what a friction of 0.8 lets their loads carry."""
    steered = [name for axle, name in zip(unit.axles, axle_names([unit]), strict=True) if axle.steered]
    fx, fy, load = (
        table.columns([f"{axle}.{side}.{force}" for axle in steered for side in ("left", "right")])
        for force in ("fx", "fy", "load")
    )
    return np.asarray(np.hypot(fx, fy).sum(axis=1) / np.maximum(_PEAK_FRICTION * load.sum(axis=1), 1.0))


def _right_angle(
    vehicle: Combination, progress: Progress, controls: Controls = NO_CONTROLS
) -> ProcedureResult:
    first = vehicle.units[0]
    turning = _Turning(vehicle, progress, controls, 0.0, sidewall_offset(first.axles[0]))
    radius = turning.radius(first.pivot())

    def to(side: int) -> ProcedureResult:
        outlines, evidence, told = turning.turn(radius, side * math.pi / 2, vehicle.length + 5.0)
        gaps = {
            "swept_path": outlines.swept_path(),
            "tail_swing": outlines.tail_swing(),
            "frontal_swing": outlines.frontal_swing(),
        }
        if semitrailers(vehicle):
            gaps |= dict(zip(TRAILER_SWINGS, outlines.trailer_swings(radius), strict=True))
        readings = {name: Reading(gap.size) for name, gap in gaps.items()}
        readings["steer_friction_demand"] = Reading(float(friction_demand(evidence.run.rows, first).max()))
        return ProcedureResult(readings, f"{RIGHT_ANGLE.aim} {told}", replace(evidence, gaps=gaps))

    return both_ways(vehicle, controls, to)


def _full_circle(
    vehicle: Combination, progress: Progress, controls: Controls = NO_CONTROLS
) -> ProcedureResult:
    outline = vehicle.units[0].outline
    turning = _Turning(vehicle, progress, controls, -outline.front, outline.width / 2)

    def to(side: int) -> ProcedureResult:
        radius = turning.radius(turning.measured_wheelbase(side))
        for _ in range(4):
            outlines, evidence, told = turning.turn(radius, side * 2 * math.pi, vehicle.length / 2)
            outer = outlines.furthest_from(1j * radius)
            if abs(outer - RADIUS) < _RADIUS_TOLERANCE:
                gap, name = outlines.nearest_to(1j * radius), TURNING_CIRCLE.measures[0]
                note = "" if gap.size > 0.01 else "A trailer passes over the centre."
                method = f"{TURNING_CIRCLE.aim} {told} The outermost corner ran at {outer:.2f} m."
                reading = Reading(gap.size, note, deemed=deemed_to_comply(vehicle))
                return ProcedureResult({name: reading}, method, replace(evidence, gaps={name: gap}))
            radius = max(radius - (outer - RADIUS), 1.0)
        raise Incomplete(f"No circle keeps the vehicle's corners within {RADIUS} m.", evidence)

    return both_ways(vehicle, controls, to)


_BLIND_TO = BRAKE_KEYS | INERTIA_KEYS | SUSPENSION_KEYS | {"aero", "height"}

RIGHT_ANGLE = Procedure(
    "Right-angle turn",
    ("swept_path", "tail_swing", "frontal_swing", *TRAILER_SWINGS, "steer_friction_demand"),
    _right_angle,
    "At 5 km/h, the first axle follows a 90 degree arc between two straights, on which the outer steer "
    "tyre's sidewall settles at a radius of 12.5 m. The swept path is the greatest width that the outlines "
    "cover. Tail swing is how far a rear corner leaves the line of the vehicle's side on the approach. "
    "Frontal swing is how far the first unit's front corner runs outside the path of that sidewall. A "
    "semitrailer's front corner is compared with that of the unit ahead, across the exit: MoD is the most "
    "that it runs further out at one place, and DoM is its greatest swing less the other's. Friction demand "
    "is the greatest sum of the steer tyres' horizontal forces, over 0.8 times the sum of their loads.",
    _BLIND_TO,
    driven=True,
    walking_pace=True,
)
TURNING_CIRCLE = Procedure(
    "Turning circle",
    ("turning_circle_inner_radius",),
    _full_circle,
    "At 5 km/h, from a straight, the first axle goes once round a circle that takes the outermost corner to "
    "a radius of 12.50 m, and then straight on. The inner radius is the closest that an outline comes to "
    "the centre.",
    _BLIND_TO,
    driven=True,
    walking_pace=True,
)
