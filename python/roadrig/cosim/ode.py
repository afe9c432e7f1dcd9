"""A rig as one ODE, through model exchange: for equilibrium, linear modes and reference runs."""

import functools
from collections.abc import Sequence
from contextlib import ExitStack

import numpy as np
from numpy.typing import NDArray

from roadrig.cosim import kernel
from roadrig.cosim.blas import one_blas_thread
from roadrig.cosim.compiling import Packed, Slots
from roadrig.cosim.failures import explain
from roadrig.cosim.linking import link
from roadrig.cosim.records import Role
from roadrig.cosim.rig import OperatingPoint, Rig, join
from roadrig.cosim.slots import PlacedFmu
from roadrig.cosim.sparsity import Pattern, Sparsity, jacobian
from roadrig.cosim.wiring import Wiring
from roadrig.fmi.instance import Instance
from roadrig.fmi.spares import borrowed

Numbers = NDArray[np.float64]

BEFORE_START = -1.0
"""A time at which nothing has begun, for the search for equilibrium."""
_INSTANT = 1e-5  # s
_MOST_PASSES = 50
_NO_SLOTS: Slots = np.zeros(0, np.uint64)


class Ode(ExitStack):
    """Discrete states, sampled blocks and external components stay as they are. Use it in a `with` block."""

    def __init__(self, rig: Rig, outputs: Sequence[str] = ()) -> None:
        super().__init__()
        self.wiring = wiring = Wiring(rig, outputs)
        self.output_names = list(outputs)
        self.output_slots = np.arange(wiring.row, wiring.row + len(outputs), dtype=np.uint64)
        self.state_names = list(wiring.continuous)
        start = wiring.values[list(wiring.continuous.values())].tolist()
        self._instances = {}
        with ExitStack() as opened:
            opened.enter_context(one_blas_thread())
            for block in rig.fmus:
                instance = opened.enter_context(borrowed(block.fmu, block.name, "model-exchange"))
                instance.set(block.parameters)
                instance.initialise()
                self._instances[block.name] = instance
                self.state_names += [join(block.name, state) for state in block.fmu.state_names]
                start += instance.reals(block.fmu.state_names)
            self._program = Packed(link(wiring, self._instances, "model-exchange", step=None))
            self._feeds_back = any(
                _feeds_through(wiring.fmus[name], instance) for name, instance in self._instances.items()
            )
            self.push(opened.pop_all())
        self.start: Numbers = np.array(start)
        slots, size = np.array(list(wiring.continuous.values()), np.uint64), len(start)
        fmu_states, fmu_rates = np.zeros((2, size - len(slots)))
        self._places = Packed(
            kernel.Evaluation(slots, slots + np.uint64(wiring.state_count), fmu_states, fmu_rates)
        )
        self._one_point = Packed(kernel.Points(np.zeros((size, 1)), np.zeros((size, 1)), _NO_SLOTS))
        self.index = {name: index for index, name in enumerate(self.state_names)}

    def with_role(self, *roles: Role) -> NDArray[np.intp]:
        """The indices of those states, the FMUs' first. A vector's components follow one another."""
        return np.array([index for index, role in self._roles if role in roles], np.intp)

    @functools.cached_property
    def _roles(self) -> list[tuple[int, Role]]:
        declared = {
            join(block.name, state): role
            for block in self.wiring.rig.fmus
            for state, role in block.roles.items()
        }
        roles = (declared | self.wiring.roles).items()
        return [(self.index[name], role) for name, role in roles if role and name in self.index]

    def hold(self, name: str, value: float) -> None:
        """Give a discrete state that value."""
        self.wiring.values[self.wiring.discrete[name]] = value

    def __call__(self, time: float, states: Numbers) -> Numbers:
        """The states' derivatives. Afterwards `outputs` and `wiring.value` give the signals there."""
        self._one_point.fields.states[:, 0] = states
        rates = self._evaluate(time, self._one_point)[:, 0].copy()
        # An FMU is read before its inputs are set, so an acceleration is that of the evaluation before.
        for _ in range(_MOST_PASSES * self._feeds_back):
            before, rates = rates, self._evaluate(time, self._one_point)[:, 0].copy()
            if np.array_equal(before, rates):
                break
        return rates

    def rates_and_values(self, time: float, states: Numbers, slots: Slots = _NO_SLOTS) -> Numbers:
        """The derivatives, followed by the values in those slots. The states may be a matrix's columns."""
        if states.ndim == 1:
            return np.concatenate([self(time, states), self.wiring.values[slots]])
        if self._feeds_back:
            return np.column_stack([self.rates_and_values(time, point, slots) for point in states.T])
        results = np.empty((len(states) + len(slots), states.shape[1]))
        return self._evaluate(time, Packed(kernel.Points(np.ascontiguousarray(states), results, slots)))

    def pattern(self, slots: Slots = _NO_SLOTS) -> Pattern:
        """For each row of `rates_and_values`, the states that can change it."""
        if self._feeds_back:
            return np.ones((len(self.start) + len(slots), len(self.start)), bool)
        of_slots, of_rates = self.wiring.layout.dependence
        rows, size = [*of_rates, *(of_slots[slot] for slot in slots)], len(of_rates)
        packed = np.frombuffer(b"".join(row.to_bytes(size // 8 + 1, "little") for row in rows), np.uint8)
        return np.unpackbits(packed.reshape(len(rows), -1), 1, size, "little").view(bool)

    @property
    def outputs(self) -> Numbers:
        return self.wiring.values[self.output_slots]

    def slopes(self, time: float, states: Numbers) -> Numbers:
        """The Jacobian of the states' derivatives."""
        return jacobian(lambda at: self.rates_and_values(time, at), states, Sparsity.of(self.pattern()))

    def states_at(self, point: OperatingPoint) -> Numbers:
        return np.array([point.states.get(name, self.start[index]) for name, index in self.index.items()])

    def point(self, states: Numbers, time: float = 0.0) -> OperatingPoint:
        nudge = _INSTANT * self(time, states)
        changes = (self(time, states + nudge) - self(time, states - nudge)) / (2 * _INSTANT)
        self(time, states)
        inputs = {
            join(name, port): float(self.wiring.values[slot])
            for name in self._instances
            for slot, port in enumerate(
                self.wiring.fmus[name].inputs.names, self.wiring.fmus[name].inputs.first
            )
        }
        return OperatingPoint(
            states=dict(zip(self.state_names, states.tolist(), strict=True)),
            inputs=inputs,
            second_derivatives=dict(zip(self.state_names, changes.tolist(), strict=True)),
        )

    def _evaluate(self, time: float, points: Packed) -> Numbers:
        outcome, which = kernel.evaluate(self._program.address, self._places.address, time, points.address)
        if outcome != kernel.GOING:
            raise explain(outcome, which, time, self.wiring, self._instances)
        return points.fields.results


def _feeds_through(placed: PlacedFmu, instance: Instance) -> bool:
    """Whether a variable that the rig reads from that FMU answers its inputs at once."""
    motion = {*placed.block.fmu.state_names, *placed.block.aliases.values()}
    if not (names := [name for name in placed.outputs.names if name not in motion]):
        return False
    before = instance.reals(names)
    instance.set({name: float(number) for number, name in enumerate(placed.inputs.names, 1)})
    return before != instance.reals(names)
