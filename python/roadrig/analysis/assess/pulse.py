"""Yaw damping after a pulse of steer."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from roadrig.analysis.assess.controls import NO_CONTROLS, Controls
from roadrig.analysis.assess.driving import FAINT, Approach, first_axle, side_acceleration, sway_growth, upset
from roadrig.analysis.assess.procedure import Incomplete, Procedure, ProcedureResult, Reading
from roadrig.analysis.assess.relevance import ROAD_TEST_BLIND_TO
from roadrig.analysis.assess.sides import SIDE_NAMES, both_ways
from roadrig.analysis.signals import decay, settling
from roadrig.analysis.verdict import LOW_DAMPING, Finding
from roadrig.constants import GRAVITY
from roadrig.description.manoeuvres import PulseSteer
from roadrig.description.vehicle import Combination
from roadrig.progress import Progress
from roadrig.simulation.results import Run

SPEED = 100 / 3.6
START, WIDTH = 0.2, 0.5
RELEASE = START + WIDTH
NO_OSCILLATION = 1.0
"""The damping ratio given to a response that never swings back by 5 %."""
STRENGTH = 0.2 * GRAVITY
_SPIN = math.radians(45)
_RUN_OUT = 12.0
_DOUBTFUL = 0.3
"""Above this, no doubt about a damping ratio matters."""
_APART = 1.25
"""The factor by which two readings of a damping ratio must differ to disagree."""


@dataclass(frozen=True)
class Pulse:
    run: Run
    amplitude: float
    strength: float
    """The first axle's greatest lateral acceleration during the pulse."""

    def response(self, column: str) -> np.ndarray:
        return self.run.rows.change(column)

    def damping(self, column: str) -> float:
        ratio = decay(self.run.rows["time"], self._about_rest(column), RELEASE)
        return NO_OSCILLATION if ratio is None else ratio

    def smooth_damping(self, column: str) -> float:
        """The same, without the jump that comes when a peak crosses the 5 % at which peaks stop counting."""
        ratio = settling(self._about_rest(column))
        return self.damping(column) if ratio is None else ratio

    def least_damping(self, vehicle: Combination, columns: Iterable[str]) -> tuple[float, str | None]:
        """The least damping ratio and its column, which is None for growth that the peaks' mean hides."""
        ratio, column = min((self.damping(column), column) for column in columns)
        # Sway that grows until the tyres saturate, and then shrinks as the speed falls, reads as damped.
        if ratio >= 0 and (growth := sway_growth(self.run, vehicle)):
            return growth, None
        return ratio, column

    def _about_rest(self, column: str) -> np.ndarray:
        """A stabiliser that sticks leaves the vehicle in a slight bend, which is then the datum."""
        response = self.response(column)
        late, faint = response[-len(response) // 4 :], FAINT * np.abs(response).max()
        return response - late.mean() if np.ptp(late) < faint < abs(late.mean()) * 2 else response

    def unstable(self, vehicle: Combination) -> bool:
        return upset(self.run) is not None or self.veers(vehicle)

    def veers(self, vehicle: Combination) -> bool:
        """Whether the first unit spins, or turns ever harder one way when it should have straightened."""
        name, time = vehicle.units[0].name, self.run.rows["time"]
        if np.abs(self.response(f"{name}.yaw")).max() > _SPIN:
            return True
        rate = self.response(f"{name}.yaw_rate")
        late, forced = rate[time >= time[-1] - 6] * np.sign(rate[-1]), np.abs(rate[time <= RELEASE]).max()
        growing = late.min() > 0.05 * forced and late[-1] > 1.1 * late[0] and late[-1] > 0.99 * late.max()
        return bool(growing or late.min() > forced)


def steer_pulse(approach: Approach, vehicle: Combination, speed: float, strength: float, side: int) -> Pulse:
    """Short trials find the amplitude that gives that lateral acceleration at the first axle."""

    def pulse(amplitude: float, duration: float, controlled: bool) -> Pulse:
        manoeuvre = PulseSteer(speed=speed, amplitude=amplitude, width=WIDTH, start=START)
        run = approach.drive(manoeuvre, duration, controlled)
        during = run.rows.at(run.rows["time"] <= RELEASE)
        if len(during) < 3:
            raise Incomplete(f"{upset(run)} before the pulse.")
        return Pulse(run, amplitude, float((side * side_acceleration(during, first_axle(vehicle))).max()))

    # Controllers are slow to start, so the trials go without them unless they change the strength.
    amplitude, controlled = side * math.radians(1), False
    for _ in range(8):
        share = pulse(amplitude, RELEASE, controlled).strength / strength
        amplitude = side * min(abs(amplitude) / max(share, 0.05), vehicle.max_steer)
        if abs(share - 1) < 0.05:
            whole = pulse(amplitude, round(RELEASE + vehicle.length / speed + _RUN_OUT, 1), True)
            if controlled or abs(whole.strength / strength - 1) < 0.05:
                return whole
            controlled = True
    raise Incomplete(
        f"No pulse gives {strength / GRAVITY:.1f} g at {3.6 * speed:.0f} km/h, for lack of grip or steer."
    )


def watched_signals(vehicle: Combination) -> dict[str, str]:
    """The signals whose damping counts, by column, in words."""
    signals = {f"{unit.name}.articulation": f"articulation of {unit.name}" for unit in vehicle.units[1:]}
    return signals | {f"{unit.name}.yaw_rate": f"yaw rate of {unit.name}" for unit in vehicle.units}


def read_pulse(pulse: Pulse, vehicle: Combination) -> ProcedureResult:
    if ending := upset(pulse.run):
        raise Incomplete(f"{ending} in the sway that follows the pulse at 100 km/h.", pulse)
    if pulse.veers(vehicle):
        raise Incomplete("The vehicle veers off after the pulse: it is unstable at 100 km/h.", pulse)
    signals = watched_signals(vehicle)
    yaw = _reading(pulse, vehicle, signals)
    readings = {"yaw_damping": yaw}
    if articulations := {
        column: words for column, words in signals.items() if column.endswith("articulation")
    }:
        readings["sway_damping"] = _reading(pulse, vehicle, articulations)
    method = (
        f"{YAW_DAMPING.aim} Run with {abs(math.degrees(pulse.amplitude)):.2f} deg to the "
        f"{SIDE_NAMES[int(np.sign(pulse.amplitude))]}, which gave {pulse.strength / GRAVITY:.3f} g, and "
        f"followed for {pulse.run.rows['time'][-1] - RELEASE:.1f} s."
    )
    return ProcedureResult(readings, method, pulse, hazards=_hazards(yaw))


def _reading(pulse: Pulse, vehicle: Combination, signals: dict[str, str]) -> Reading:
    ratio, column = pulse.least_damping(vehicle, signals)
    smooth = min(map(pulse.smooth_damping, signals)) if ratio > 0 else None
    if column is None:
        note = "The sway grows before it shrinks, so this is the ratio of its fastest growth."
    elif ratio == NO_OSCILLATION:
        note = "Nothing oscillates, which counts as 1."
    else:
        note = "The sway grows." * (ratio < 0) + f" Least damped: {signals[column]}." * (len(signals) > 1)
        if smooth is not None and ratio < _DOUBTFUL and not 1 / _APART < smooth / ratio < _APART:
            note += " So few peaks count that the figure is rough: see roadrig modes."
    if (slowest := pulse.run.rows["speed"].min()) < 0.95 * pulse.run.rows["speed"][0]:
        note += f" The speed falls to {3.6 * slowest:.0f} km/h meanwhile."
    return Reading(ratio, note.strip(), alternative=smooth)


def _hazards(reading: Reading) -> tuple[Finding, ...]:
    ratio = reading.value or 0.0
    size = f"at 100 km/h, with a damping ratio of {ratio:.3f}"
    if ratio < 0:
        return (Finding("growing_sway", "bad", f"Sway grows {size}"),)
    slow = ratio < LOW_DAMPING and (reading.alternative or ratio) < _APART * LOW_DAMPING
    return (Finding("slow_sway", "caution", f"Sway dies away slowly {size}"),) * slow


def _perform(vehicle: Combination, progress: Progress, controls: Controls = NO_CONTROLS) -> ProcedureResult:
    approach = Approach(vehicle, progress, controls)
    return both_ways(
        vehicle,
        controls,
        lambda side: read_pulse(steer_pulse(approach, vehicle, SPEED, STRENGTH, side), vehicle),
    )


YAW_DAMPING = Procedure(
    "Steer pulse",
    ("yaw_damping", "sway_damping"),
    _perform,
    "At 100 km/h, a half sine of steer lasting 0.5 s gives 0.2 g at the first axle, and the steer is then "
    "held straight. Yaw damping is the least damping ratio of the articulation angles and yaw rates, each "
    "from its greatest peak after the pulse to its last above 5 %. Sway damping is that of the articulation "
    "angles alone.",
    ROAD_TEST_BLIND_TO,
    driven=True,
    at_worst_fill=True,
)
