"""The co-simulation master: second order, one evaluation of each model a step, no rollback."""

import math
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np

from roadrig.cosim import kernel
from roadrig.cosim.compiling import Packed
from roadrig.cosim.failures import explain
from roadrig.cosim.linking import link
from roadrig.cosim.recorder import History, Numbers, Recorder
from roadrig.cosim.rig import FmuBlock, OperatingPoint, Rig, join
from roadrig.cosim.wiring import Wiring
from roadrig.errors import SimulationError
from roadrig.fmi.fmu import Instance
from roadrig.fmi.spares import borrowed
from roadrig.progress import Progress, silent

_SECONDS_BETWEEN_RETURNS = 0.05
_FIRST_BATCH = 64


@dataclass(frozen=True)
class Timing:
    step: float
    duration: float
    """How long the run is expected to last."""
    steps_per_row: int = 1
    steps_per_sample: int = 0
    """Samples are a second record, of some of the signals. A count of 0 records nothing."""
    watches_chatter: bool = True
    """Whether lasting chatter counts as a failure. It must not where held inputs keep causing it."""
    bend: float = 0.0
    """The weight of second differences in the extrapolation of forces and rates, which is of second order
    with any weight. At 5/12 it is of third order but less stable; below 0 it follows stiffer dampers.
    """
    twist: float = 0.0
    """The weight of third differences, beside a bend of 5/12. At 3/8 it would give fourth order."""

    @property
    def last_step(self) -> int:
        return max(1, math.ceil(self.duration / self.step - 1e-6))


@dataclass(frozen=True)
class MasterState:
    count: int
    arrays: list[Any]
    fmus: list[object]
    histories: list[History | None]
    stopped_by: str | None


class Master(ExitStack):
    """A rig with its FMUs instantiated, which rests at the start of a step. Use it in a `with` block."""

    def __init__(
        self,
        rig: Rig,
        timing: Timing,
        recorded: Sequence[str],
        start: OperatingPoint,
        sampled: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self.timing, self.count = timing, 0
        self.stopped_by: str | None = None
        self.failure: SimulationError | None = None
        self.wiring = wiring = Wiring(rig, recorded)
        previous = np.zeros_like(wiring.values)
        for name, slot in wiring.continuous.items():
            wiring.values[slot] = start.states.get(name, wiring.values[slot])
            previous[slot + wiring.state_count] = timing.step * start.second_derivatives.get(name, 0.0)
        discrete = np.array(list(wiring.discrete.values()), np.uint64)
        wiring.values[discrete + np.uint64(wiring.state_count)] = wiring.values[discrete]
        with ExitStack() as opened:
            self.instances = {block.name: _start_fmu(block, start, opened) for block in rig.fmus}
            self._link()
            self.push(opened.pop_all())
        for name, instance in self.instances.items():
            outputs = wiring.fmus[name].outputs
            wiring.values[outputs.first :][: len(outputs.names)] = instance.reals(outputs.names)
        watches = np.zeros(len(wiring.watched), kernel.WATCH)
        # From 0, the first step would look like a blow that the couplings missed.
        watches["slot"], watches["velocity"] = wiring.watched, wiring.values[wiring.watched]
        self.stepping = kernel.Stepping(
            step=float(timing.step),
            previous=previous,
            changes=np.zeros_like(previous),
            second_differences=np.zeros_like(previous),
            bend=float(timing.bend),
            twist=float(timing.twist),
            state_count=wiring.state_count,
            discrete=discrete - np.uint64(1),
            watches=watches,
            most_rough_steps=kernel.MOST_ROUGH_STEPS if timing.watches_chatter else 2**62,
        )
        slots = {name: slot for slot, name in enumerate(recorded, wiring.row)}
        self._rows = Recorder(list(slots.values()), timing.steps_per_row, timing.last_step)
        self._samples = Recorder([slots[name] for name in sampled], timing.steps_per_sample, timing.last_step)
        self._packed_stepping = Packed(self.stepping)
        self._stale = kernel.STALE_OUTPUTS

    @property
    def time(self) -> float:
        return self.count * self.timing.step

    @property
    def ended(self) -> bool:
        return self.stopped_by is not None or self.failure is not None

    def advance(self, steps: int, progress: Progress = silent) -> None:
        """Take that many steps, unless a model stops the run or it fails."""
        if steps <= _FIRST_BATCH:
            return self._advance_to(self.count + steps)
        first, batch = self.count, _FIRST_BATCH
        # Python sees Ctrl-C only between batches.
        while self.count < first + steps and not self.ended:
            began = time.perf_counter()
            self._advance_to(min(self.count + batch, first + steps))
            if time.perf_counter() - began < _SECONDS_BETWEEN_RETURNS / 2:
                batch *= 2
            progress("Simulating", (self.count - first) / steps)

    def present_values(self) -> Numbers:
        """The wiring's values, with every signal brought up to date."""
        if self._stale and not self.ended:
            self._advance_to(self.count)
        return self.wiring.values

    def slots_of(self, name: str) -> list[int]:
        """The slots whose sum is that signal. An FMU's variable is read from the first time it is named."""
        ports = self.wiring.port_count
        slots = self.wiring.slots_of(name)
        if self.wiring.port_count > ports:
            self._link()
            self._stale = kernel.STALE_OUTPUTS
            if self.ended:
                owner, variable = self.wiring.fmu_variable_at(slots[0])
                self.wiring.values[slots[0]] = self.instances[owner].get(variable)
        return slots

    def hold(self, slot: int, value: float) -> None:
        """Give a discrete state a new value, which counts from the present step on."""
        self.wiring.values[slot] = value
        self._stale = self._stale or kernel.STALE_MODELS

    def rows(self) -> Numbers:
        """The time and the recorded signals, up to the present unless that is where the run failed."""
        return self._recorded(self._rows)

    def samples(self) -> Numbers:
        return self._recorded(self._samples)

    def discrete_states(self) -> dict[str, float]:
        """The values that they take in the present step, so that what happens in it counts."""
        values, offset = self.present_values(), self.wiring.state_count
        return {name: float(values[slot + offset]) for name, slot in self.wiring.discrete.items()}

    def save_state(self) -> MasterState:
        self.present_values()
        return MasterState(
            self.count,
            [array.copy() for array in self.changing_arrays()],
            [instance.save_state() for instance in self.instances.values()],
            [self._rows.seal(), self._samples.seal()],
            self.stopped_by,
        )

    def restore_state(self, state: MasterState) -> None:
        """Also after a failure: FMI 2.0 lets an FMU that gave `fmi2Error` go back to a saved state."""
        for instance, saved in zip(self.instances.values(), state.fmus, strict=True):
            instance.restore_state(saved)
        for array, saved in zip(self.changing_arrays(), state.arrays, strict=True):
            array[:] = saved
        for recorder, history in zip((self._rows, self._samples), state.histories, strict=True):
            recorder.go_back(history)
        self.count, self.stopped_by, self.failure = state.count, state.stopped_by, None
        self._stale = kernel.STALE_MODELS

    def changing_arrays(self) -> list[Any]:
        past = self.stepping
        return [self.wiring.values, past.previous, past.changes, past.second_differences, past.watches]

    def _link(self) -> None:
        externals = {block.name: block.fmu for block in self.wiring.rig.externals}
        self.program = link(self.wiring, {**self.instances, **externals}, "co-simulation", self.timing.step)
        self._packed_program = Packed(self.program)

    def _recorded(self, recorder: Recorder) -> Numbers:
        values = self.present_values()
        return recorder.rows(self.time, None if self.failure else values)

    def _advance_to(self, end: int) -> None:
        while True:
            outcome, self.count, which = kernel.advance(
                self._packed_program.address,
                self._packed_stepping.address,
                self._rows.packed.address,
                self._samples.packed.address,
                self.count,
                end,
                self._stale,
                0.0,
                1.0,
            )
            self._stale = kernel.FRESH
            if outcome != kernel.SHEET_FULL:
                break
            (self._rows, self._samples)[which].seal()
        if outcome == kernel.STOPPED:
            self.stopped_by = self.wiring.blocks[which].block.name
        elif outcome != kernel.GOING:
            self.failure = SimulationError(f"The run was interrupted at t = {self.time:.6g} s")
            self.failure = explain(outcome, which, self.time, self.wiring, self.instances)


def _start_fmu(block: FmuBlock, start: OperatingPoint, opened: ExitStack) -> Instance:
    instance = opened.enter_context(borrowed(block.fmu, block.name, "co-simulation"))
    instance.set(block.parameters)
    inputs = {name: name for name, variable in block.fmu.variables.items() if variable.causality == "input"}
    for names, values in ((block.initial_parameters, start.states), (inputs, start.inputs)):
        given = {variable: join(block.name, signal) for signal, variable in names.items()}
        instance.set({variable: values[signal] for variable, signal in given.items() if signal in values})
    instance.initialise()
    return instance
