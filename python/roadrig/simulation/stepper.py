"""Steps a scenario, for as long as its caller likes or to the scenario's own end."""

import math
import numbers
import threading
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from roadrig.cosim.master import Master, MasterState
from roadrig.cosim.ode import Numbers
from roadrig.cosim.rig import Block, Override
from roadrig.description.external import Controller
from roadrig.description.scenario import Scenario
from roadrig.errors import InputError, SimulationError
from roadrig.models.quantities import NEVER
from roadrig.models.sources import kept
from roadrig.progress import Progress, silent
from roadrig.simulation.assembly import Assembly, assemble
from roadrig.simulation.drivable import check_drivable
from roadrig.simulation.parts.speed_control import GOAL_TIME, LINGER
from roadrig.simulation.results import Event, Run, RunFailed
from roadrig.simulation.time_series import TimeSeries
from roadrig.simulation.timing import plan_timing

if TYPE_CHECKING:
    from roadrig.simulation.external.coupling import ExternalComponents

_AFTER_THE_GOAL = 2.0
"""Seconds for which a run with no stated duration goes on once it has stopped or reached its speed."""


@dataclass(frozen=True)
class SavedState:
    """A moment of one simulation, which can go back to it any number of times."""

    time: float
    owner: object = field(repr=False)
    asked_time: float = field(repr=False)
    master: MasterState = field(repr=False)
    external: Any = field(repr=False)


class Stepper(ExitStack):
    """Starts in the scenario's equilibrium. Use it in a `with` block, or `close` it."""

    def __init__(
        self,
        scenario: Scenario,
        *,
        inputs: Sequence[str] = (),
        controllers: Sequence[Controller] = (),
        record: bool = True,
        progress: Progress = silent,
        settled: Assembly | None = None,
    ) -> None:
        """`settled` is this scenario's assembly, if the caller has one."""
        super().__init__()
        self.inputs, self._records = tuple(dict.fromkeys(inputs)), record
        self._external: ExternalComponents | None = None
        with ExitStack() as opened:
            if scenario.fmus or controllers:
                from roadrig.simulation.external import coupling

                self._external = opened.enter_context(coupling.ExternalComponents(scenario, controllers))
            assembly = settled or assemble(scenario, progress)
            if self._external is not None:
                scenario, assembly = self._external.join(assembly, progress)
            self._scenario, self._assembly = scenario, _with_inputs(assembly, self.inputs)
            self._columns = list(dict.fromkeys([*assembly.columns, *scenario.outputs, *self.inputs]))
            self._sampled = assembly.vehicle.gather(lambda part: part.sampled())
            self._open_master: Master | None = opened.enter_context(self._make_master())
            self._start = self._master.save_state()
            self.push(opened.pop_all())
        self._input_slots = {name: self._master.wiring.discrete[_held(name)] for name in self.inputs}
        self._slots: dict[str, list[int]] = {}
        self._asked_time = 0.0
        # The compiled loop runs without the interpreter's lock, on memory that closing frees.
        self._busy = threading.RLock()
        self._identity = object()

    def __exit__(self, *exception: Any) -> bool:
        with self._busy:
            self._open_master = None
            return bool(super().__exit__(*exception))

    @property
    def time(self) -> float:
        """In seconds from the start."""
        return round(self._master.time, 12)

    @property
    def ended(self) -> bool:
        """Whether something has ended the run: a rollover, a jackknife, a controller or a failure."""
        return self._master.ended

    @property
    def events(self) -> list[Event]:
        """What has happened so far, in order of time."""
        return sorted(self._assembly.events(self._master.discrete_states()), key=lambda event: event.time)

    def step(self, seconds: float, progress: Progress = silent) -> None:
        """Advance with the inputs held, to the internal step nearest to the sum of all such calls."""
        if not (_is_number(seconds) and seconds > 0):
            raise InputError(f"a step must be a positive number of seconds, not {seconds!r:.80}")
        with self._busy:
            master = self._open_master or self._master
            if master.ended:
                raise SimulationError(
                    f"The run ended at t = {self.time:g} s ({self._ending()}), so it cannot step. "
                    "Call reset() or restore_state()."
                )
            self._asked_time += seconds
            master.advance(max(0, round(self._asked_time / master.timing.step) - master.count), progress)
            if master.failure:
                self._raise_failure()

    @overload
    def get(self, signals: str) -> float: ...
    @overload
    def get(self, signals: list[str] | tuple[str, ...]) -> Numbers: ...
    def get(self, signals: str | Sequence[str]) -> float | Numbers:
        """The present value of a signal, or an array of several."""
        if not isinstance(signals, str):
            return np.array([self.get(name) for name in signals])
        master, slots = self._open_master or self._master, self._slots.get(signals)
        if slots is None:
            if signals == "time":
                return self.time
            slots = self._slots[signals] = master.slots_of(signals)
        values = master.present_values()
        return values.item(slots[0]) if len(slots) == 1 else float(values[slots].sum())

    def set(self, values: Mapping[str, float]) -> None:
        """Give inputs new SI values, which they keep until they are set again. All are set, or none."""
        master, slots = self._master, self._input_slots
        for name, value in values.items():
            if name not in slots:
                check_drivable(name, self._assembly.vehicle)
                raise InputError(f"{name!r} is not among this simulation's inputs: name it in `inputs`")
            if not _is_number(value):
                raise InputError(f"{name!r} must be a finite number, not {value!r:.80}")
        for name, value in values.items():
            master.hold(slots[name], value)

    def save_state(self) -> SavedState:
        """The present moment with its inputs and its rows so far, for `restore_state`."""
        with self._busy:
            self._master.present_values()
            self._raise_failure()
            master = self._master.save_state()
            external = None if self._external is None else self._external.save_state()
            return SavedState(self.time, self._identity, self._asked_time, master, external)

    def restore_state(self, state: SavedState) -> None:
        if not isinstance(state, SavedState) or state.owner is not self._identity:
            raise InputError("restore_state takes what this simulation's own save_state gave")
        with self._busy:
            self._master.restore_state(state.master)
            if self._external is not None:
                self._external.restore_state(state.external)
            self._asked_time = state.asked_time

    def reset(self) -> None:
        """Go back to the start."""
        with self._busy:
            self._master.restore_state(self._start)
            if self._external is not None:
                self._external.reset()
            self._asked_time = 0.0

    def _finish(self, progress: Progress = silent) -> Run:
        """Step to the scenario's own end, and close. Raises `RunFailed`, with the results so far."""
        master = self._master
        if LINGER in master.wiring.discrete and not self._scenario.duration:
            master.hold(master.wiring.discrete[LINGER], _AFTER_THE_GOAL)
        try:
            if not master.ended:
                self.step(master.timing.last_step * master.timing.step - self._asked_time, progress)
            return self._recorded(copy=False)
        finally:
            self.close()

    def _recorded(self, copy: bool = True) -> Run:
        """The run so far. With nothing recorded, its table has only the present row."""
        master, plan = self._master, self._assembly.vehicle.plan
        names, events = ["time", *self._columns], self.events
        rows = samples = TimeSeries(names, np.array(master.rows(), copy=copy or None))
        if master.timing.steps_per_sample:
            samples = TimeSeries(["time", *self._sampled], np.array(master.samples(), copy=copy or None))
        reached_goal = master.discrete_states().get(GOAL_TIME, NEVER) != NEVER
        finished = reached_goal or master.time > plan.finish - master.timing.step
        return Run(
            scenario=self._scenario,
            rows=rows,
            units=dict(zip(names, ["s", *master.wiring.row_units], strict=True)),
            events=events,
            step=master.timing.step,
            samples=samples,
            cut_short=not finished or any(event.ends_run for event in events),
        )

    @property
    def _master(self) -> Master:
        if self._open_master is None:
            raise SimulationError("The simulation is closed.")
        return self._open_master

    def _make_master(self) -> Master:
        scenario, assembly = self._scenario, self._assembly
        timing = plan_timing(scenario, assembly, len(self._columns), held_inputs=bool(self.inputs))
        if not self._records:
            timing = replace(timing, steps_per_row=0, steps_per_sample=0)
        try:
            return Master(assembly.rig, timing, self._columns, assembly.start, self._sampled)
        except InputError as error:
            raise InputError(f"{scenario.source}: {error}") from None

    def _raise_failure(self) -> None:
        if failure := self._master.failure:
            raise RunFailed(str(failure), self._recorded()) from failure.__cause__

    def _ending(self) -> str:
        causes = [event.kind.replace("_", " ") for event in self.events if event.ends_run]
        return "it failed" if self._master.failure else ", ".join(causes) or f"by '{self._master.stopped_by}'"


def simulate(
    scenario: Scenario,
    progress: Progress = silent,
    controllers: Sequence[Controller] = (),
    settled: Assembly | None = None,
) -> Run:
    """The whole scenario. Raises `RunFailed`, with the results so far, if the run goes wrong midway."""
    return Stepper(scenario, controllers=controllers, progress=progress, settled=settled)._finish(progress)


def _is_number(value: Any) -> bool:
    return (type(value) is float or isinstance(value, numbers.Real)) and math.isfinite(value)


def _held(name: str) -> str:
    return f"input:{name}.value"


def _with_inputs(assembly: Assembly, inputs: Sequence[str]) -> Assembly:
    """Each input replaces its signal. What controllers add comes on top."""
    rig = assembly.rig
    for name in inputs:
        check_drivable(name, assembly.vehicle)
        for other in rig.overrides:
            if (other.target, other.mode) == (name, "replace"):
                raise InputError(f"inputs: {name!r} is replaced already, by {other.source!r}")
    holders = [
        Block(f"input {name}", kept, f"input:{name}", start={"value": assembly.steady_values[name]})
        for name in inputs
    ]
    overrides = [Override(name, _held(name), "replace") for name in inputs]
    return replace(
        assembly, rig=replace(rig, blocks=rig.blocks + holders, overrides=overrides + rig.overrides)
    )
