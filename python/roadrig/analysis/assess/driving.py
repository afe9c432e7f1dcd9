"""Driving a combination through a test, and what ends a test early."""

from dataclasses import replace

import numpy as np

from roadrig.analysis.assess.controls import NO_CONTROLS, Controls
from roadrig.analysis.assess.procedure import Incomplete
from roadrig.analysis.measures.histories import axle_names
from roadrig.analysis.measures.sway import sway_damping
from roadrig.description.manoeuvres import Manoeuvre
from roadrig.description.scenario import Scenario
from roadrig.description.surroundings import Road
from roadrig.description.vehicle import Combination
from roadrig.errors import InputError
from roadrig.progress import Progress
from roadrig.simulation.assembly import Assembly, assemble
from roadrig.simulation.results import Run, RunFailed
from roadrig.simulation.time_series import TimeSeries
from roadrig.simulation.trial import trial

FAINT = 0.05
"""The share of its greatest below which a response has died away."""
_UPSETS = {"rollover": "rolls over", "jackknife": "jackknifes", "spin": "spins"}


class Approach:
    """A combination running straight at one speed. Settling it costs more than a run, so runs share it."""

    def __init__(
        self,
        vehicle: Combination,
        progress: Progress,
        controls: Controls = NO_CONTROLS,
        road: Road | None = None,
        outputs: tuple[str, ...] = (),
    ) -> None:
        self._vehicle, self._progress, self._controls = vehicle, progress, controls
        self._road, self._outputs = road or Road(), outputs
        self._settled: Assembly | None = None

    def drive(self, manoeuvre: Manoeuvre, duration: float | None, controlled: bool = True) -> Run:
        """All manoeuvres must have the kind, speed and start of the first."""
        scenario = replace(trial(self._vehicle, manoeuvre, duration), road=self._road, outputs=self._outputs)
        # Settled without the controllers first, so that a fault in their wiring is not laid on the vehicle.
        assembly = self._assembled(scenario)
        controls = self._controls if controlled else NO_CONTROLS
        if controls and scenario.plan.goal is None:
            controls = controls.holding(scenario.plan.initial_speed, self._vehicle.total_mass)
        # A rough road's own step is finer, for peak forces. The tests read only where bodies go, so
        # they take it only if the couplings chatter at the usual one.
        for step in (assembly.step, None) if self._road.is_uneven else (None,):
            try:
                run = controls.simulate(replace(scenario, step=step), self._progress, assembly)
                break
            except RunFailed as error:
                failure = f"The simulation failed. {error}"
        else:
            raise Incomplete(failure)
        end = run.rows["time"][-1]
        early = end < scenario.plan.duration - scenario.output_interval and (duration or run.cut_short)
        if early and not upset(run):
            raise Incomplete(f"A controller ended the run after {end:.2f} s.")
        return run

    def _assembled(self, scenario: Scenario) -> Assembly:
        if self._settled is not None:
            return self._settled.rewired(scenario)
        try:
            self._settled = assemble(scenario, self._progress)
        except InputError:
            speed = 3.6 * scenario.plan.initial_speed
            state = f"run straight at {speed:.0f} km/h" if speed else "stand upright"
            raise Incomplete(f"The vehicle cannot {state}.") from None
        return self._settled


def upset(run: Run) -> str | None:
    """The rollover, jackknife or spin in a run, as the start of a sentence."""
    for event in sorted(run.events, key=lambda event: not event.ends_run):
        if event.kind in _UPSETS:
            return f"The unit '{event.where}' {_UPSETS[event.kind]}"
    return None


def sway_growth(run: Run, vehicle: Combination) -> float | None:
    """The negative damping ratio of any cycle in which a trailer's sway grew.

    Sway that stays below 5 % of its greatest does not count: a controller's dead band lets it stir there.
    """
    if len(vehicle.units) == 1:
        return None
    angles = run.samples.columns([f"{unit.name}.articulation" for unit in vehicle.units[1:]])
    sizes = np.abs(angles - angles[0]).max(axis=1)
    last = np.flatnonzero(sizes >= FAINT * sizes.max())[-1]
    ratio = sway_damping(replace(run, samples=run.samples.at(np.s_[: last + 1])))
    return ratio if ratio is not None and ratio < 0 else None


def first_axle(vehicle: Combination) -> str:
    return axle_names(vehicle.units)[0]


def side_acceleration(table: TimeSeries, axle: str) -> np.ndarray:
    """The axle's acceleration across the line of approach, from its path."""
    time, y = table["time"], table[f"{axle}.y"]
    return np.pad(np.diff(y, 2) / np.diff(time)[1:] ** 2, 1, mode="edge")
