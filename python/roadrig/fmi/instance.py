"""One running instance of an FMU, with its variables reached by name."""

import contextlib
import copy
import ctypes
import functools
import math
import numbers
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from roadrig.errors import InputError, SimulationError
from roadrig.fmi.importer import FMICallException, fmi2
from roadrig.fmi.log import Log
from roadrig.fmi.variables import Array, Bus, Names, Variable

_MOST_EVENT_ITERATIONS = 1000
_DoStep = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_double, ctypes.c_int)


@dataclass(frozen=True)
class _HeldState:
    """A saved state that stays in the FMU's memory."""

    instance: "Instance"
    pointer: Any


class Instance:
    """Made by `Fmu.instantiate`. Set parameters, initialise, then set inputs, step and get."""

    version = 2
    boolean: Any = ctypes.c_int
    """The C type of a Boolean in that version of FMI."""

    def __init__(
        self,
        name: str,
        path: Path,
        library: Any,
        names: Names,
        state_count: int,
        *,
        serialises: bool,
        logging: bool,
    ) -> None:
        self.name = name
        self.time = 0.0
        self._label = name if name == path.stem else f"{name} ({path.name})"
        self._names = names
        self._state_count = state_count
        self._serialises = serialises
        self._initialised = False
        self._log = Log(names)
        self._calls = copy.copy(library)
        self._calls.instanceName = name
        try:
            self._instantiate(logging)
        except Exception:  # FMPy raises a plain Exception.
            raise InputError(f"{path}: the FMU refused to make an instance: {self._log.cause()}") from None
        self._free = weakref.finalize(self, _free, self._calls, self._log, self.version)
        # At exit the logger may be gone, and so may the interpreter inside an FMU that is written in Python.
        self._free.atexit = False

    def _instantiate(self, logging: bool) -> None:
        self._calls.instantiate(callbacks=self._log.callbacks, loggingOn=logging)

    @property
    def component(self) -> int:
        """The `fmi2Component`, for compiled code. It is valid until the instance is closed or dropped."""
        return self._open().component

    @property
    def closed(self) -> bool:
        return not self._free.alive

    @property
    def messages(self) -> list[str]:
        """The latest things that the FMU logged."""
        return [text for _, text in self._log.entries]

    @property
    def cause(self) -> str:
        """What the FMU logged about its failure."""
        return self._log.cause()

    def take_warnings(self) -> list[str]:
        """What the FMU has logged as a warning, or as worse, since this was last called."""
        warnings, self._log.warnings = self._log.warnings, []
        return warnings

    def start_logging(self, categories: list[str]) -> None:
        """Switch on those log categories, or all if none is named. An FMU that refuses can still run."""
        with contextlib.suppress(FMICallException):
            self._open().setDebugLogging(True, categories)

    def address(self, function: str) -> int:
        """The address of an FMI function such as `fmi2DoStep`."""
        return ctypes.cast(getattr(self._calls.dll, function), ctypes.c_void_p).value or 0

    def stepper(self) -> Callable[[float, float, bool], int]:
        """The bare `fmi2DoStep` of this instance, which returns its status."""
        return functools.partial(_DoStep(self.address("fmi2DoStep")), self.component)

    def whole_values(self, variable: Variable) -> list[Any]:
        """What to fill a buffer with before the variable is written into it: one place, for a scalar."""
        return [0]

    def set(self, values: Mapping[str, ArrayLike]) -> None:
        """Set scalars and whole arrays. If any name or value is wrong, none is set."""
        batches: dict[str, list[tuple[Variable, Any]]] = {}
        for name, value in values.items():
            array = self._names.array(name)
            if array is None:
                raise self._unknown(name)
            if not self._initialised and array.takes_any_real and _are_finite_reals(value, array.shape):
                reals = value.ravel().tolist() if isinstance(value, np.ndarray) else [value]
                batches.setdefault("Real", []).extend(zip(array.elements, reals, strict=True))
                continue
            for variable, number in zip(array.elements, self._elements(name, array, value), strict=True):
                self._check_settable(variable)
                batches.setdefault(variable.accessor, []).append((variable, self._typed(variable, number)))
        with self._failing_as(InputError, "refused a value"):
            for accessor, batch in batches.items():
                self._write(accessor, batch)

    def get(self, name: str) -> Any:
        """A scalar, a whole array, or a `Bus` of everything under that name."""
        if array := self._names.array(name):
            return self._read(array)
        members = self._names.bus(name)
        if not members:
            raise self._unknown(name)
        bus = Bus()
        for member, array in members.items():
            *branches, leaf = member.split(".")
            level = bus
            for branch in branches:
                level = level.setdefault(branch, Bus())
            level[leaf] = self._read(array)
        return bus

    def reals(self, names: Sequence[str]) -> list[float]:
        """Those scalars, in one call."""
        with self._failing_as(SimulationError, f"cannot give its values at {self.time:g} s"):
            return self._fetch([self._names.variables[name] for name in names]) if names else []

    def initialise(
        self,
        start_time: float = 0.0,
        tolerance: float | None = None,
        inputs: Mapping[str, ArrayLike] | None = None,
    ) -> None:
        """Leave the instance ready to step or, for model exchange, in continuous-time mode."""
        calls = self._open()
        with self._failing_as(InputError, "cannot start"):
            self._enter_initialisation(start_time, tolerance)
            self.set(inputs or {})
            calls.exitInitializationMode()
            self.time = start_time
            self._initialised = True
            if isinstance(calls, fmi2.FMU2Model):
                if all(calls.newDiscreteStates()[0] for _ in range(_MOST_EVENT_ITERATIONS)):
                    raise SimulationError(f"{self._label} cannot start: its events never settle.")
                calls.enterContinuousTimeMode()

    def _enter_initialisation(self, start_time: float, tolerance: float | None) -> None:
        self._calls.setupExperiment(tolerance=tolerance, startTime=start_time)
        self._calls.enterInitializationMode()

    def step(self, dt: float) -> None:
        """Advance a co-simulation instance by `dt` seconds."""
        if not 0 < dt < math.inf:
            raise InputError(f"{self._label}: a step must be a positive number of seconds, not {dt}.")
        with self._failing_as(SimulationError, f"failed in the step from {self.time:g} s"):
            self._open().doStep(self.time, dt)
        self.time += dt

    def derivatives(self, states: ArrayLike) -> NDArray[np.float64]:
        """Model exchange: move to these states, ordered as `Fmu.state_names`, and give their rates."""
        vector = ctypes.c_double * self._state_count
        rates = vector()
        with self._failing_as(SimulationError, "cannot give its derivatives"):
            self._open().setContinuousStates(
                vector(*np.reshape(states, self._state_count)), self._state_count
            )
            self._calls.getDerivatives(rates, self._state_count)
        return np.array(rates)

    def termination_time(self) -> float | None:
        """After `fmi2Discard`, the time at which the FMU ended the simulation, or None if its step failed."""
        with contextlib.suppress(FMICallException):
            if self._calls.getBooleanStatus(fmi2.fmi2Terminated):
                with contextlib.suppress(FMICallException):
                    return float(self._calls.getRealStatus(fmi2.fmi2LastSuccessfulTime))
                return math.nan
        return None

    def save_state(self, portable: bool = True) -> object:
        """The present state, for `restore_state`. A `portable` one suits other instances, if the FMU can."""
        with self._failing_as(SimulationError, "cannot save its state"):
            state = self._open().getFMUstate()
            if not (portable and self._serialises):
                held = _HeldState(self, state)
                weakref.finalize(held, self._free_state, state).atexit = False
                return held
            serialised = self._calls.serializeFMUstate(state)
            self._free_state(state)
        return serialised

    def restore_state(self, state: object) -> None:
        """Go back to a saved state, also after `fmi2Error`. The caller keeps `time`."""
        with self._failing_as(SimulationError, "cannot restore its state"):
            if isinstance(state, _HeldState):
                assert state.instance is self
                self._open().setFMUstate(state.pointer)
            else:
                pointer = self._open().deSerializeFMUstate(state)
                self._calls.setFMUstate(pointer)
                self._free_state(pointer)
        self._log.worst_status = fmi2.fmi2OK

    def go_back_to_new(self, state: object) -> None:
        """Restore a state that was saved before anything was set."""
        self.restore_state(state)
        self.time, self._initialised = 0.0, False
        self._log.entries.clear()
        self._log.warnings.clear()

    @property
    def is_sound(self) -> bool:
        return not self.closed and self._log.worst_status < fmi2.fmi2Discard

    def _free_state(self, pointer: Any) -> None:
        if not self.closed and self._log.worst_status != fmi2.fmi2Fatal:
            with contextlib.suppress(FMICallException):
                self._calls.freeFMUstate(pointer)

    def note_status(self, status: int) -> None:
        """Note the status of a call made by address: after a failure, FMI 2.0 forbids `fmi2Terminate`."""
        self._log.worst_status = max(self._log.worst_status, status)

    def close(self) -> None:
        """End the run and free the instance. Closing again does nothing."""
        if not self.closed and self._initialised and self._log.worst_status < fmi2.fmi2Error:
            with contextlib.suppress(FMICallException):
                self._calls.terminate()
        self._free()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self) -> Any:
        if self.closed:
            raise SimulationError(f"{self._label} is closed.")
        if self._log.worst_status == fmi2.fmi2Fatal:
            raise SimulationError(f"{self._label} has failed for good: {self.cause}")
        return self._calls

    @contextlib.contextmanager
    def _failing_as(self, kind: type[Exception], what: str) -> Iterator[None]:
        try:
            yield
        except FMICallException as failure:
            self.note_status(failure.status)
            raise kind(f"{self._label} {what}: {self.cause}") from None

    def _unknown(self, name: str) -> InputError:
        if self._names.bus(name):
            return InputError(f"{self._label}: {name} is a bus, which cannot be set as a whole.")
        return InputError(f"{self._label} has no variable {name!r}.{self._names.suggestion(name)}")

    def _elements(self, name: str, array: Array, value: ArrayLike) -> list[Any]:
        given = np.array(value, dtype=object)
        if given.shape != array.shape:
            raise InputError(
                f"{self._label}: {name} takes {_shape_text(array.shape)}, not {_shape_text(given.shape)}."
            )
        return given.ravel().tolist()

    def _check_settable(self, variable: Variable) -> None:
        if variable.causality == "input" or (variable.causality, variable.variability) == (
            "parameter",
            "tunable",
        ):
            return
        if variable.start is None or variable.variability == "constant":
            raise InputError(f"{self._label}: {variable.name} is computed by the FMU and cannot be set.")
        if self._initialised:
            raise InputError(
                f"{self._label}: {variable.name} is fixed once the run has started. "
                "Give it with the parameters, when the FMU is opened."
            )

    def _typed(self, variable: Variable, value: Any) -> float | int | bool | str:
        if variable.items:
            try:
                return variable.item(value)
            except ValueError as error:
                raise InputError(f"{self._label}: {variable.name} {error}.") from None
        truth = isinstance(value, bool | np.bool_)
        number = isinstance(value, numbers.Real) and not truth and math.isfinite(value)
        least, most = variable.capacity
        if variable.type == "Real" and number and least <= value <= most:
            return float(value)
        if (
            variable.type in ("Integer", "Enumeration")
            and number
            and value == int(value)
            and least <= value <= most
        ):
            return int(value)
        if variable.type == "Boolean" and (truth or (number and value in (0, 1))):
            return bool(value)
        if variable.type == "String" and isinstance(value, str):
            return value
        wanted = {"Real": "a finite number", "Boolean": "true or false", "String": "text"}
        raise InputError(
            f"{self._label}: {variable.name} must be {wanted.get(variable.type, 'a whole number')}, "
            f"not {value!r}."
        )

    def _read(self, array: Array) -> Any:
        with self._failing_as(SimulationError, f"cannot give {array.elements[0].name} at {self.time:g} s"):
            values = self._fetch(array.elements)
        return np.reshape(values, array.shape) if array.shape else values[0]

    def _write(self, accessor: str, values: Sequence[tuple[Variable, Any]]) -> None:
        by_reference = {variable.reference: value for variable, value in values}
        getattr(self._open(), f"set{accessor}")(list(by_reference), list(by_reference.values()))

    def _fetch(self, variables: Sequence[Variable]) -> list[Any]:
        accessor = variables[0].accessor
        values = getattr(self._open(), f"get{accessor}")([each.reference for each in variables])
        if accessor == "String":
            return [(value or b"").decode(errors="replace") for value in values]
        return [bool(value) for value in values] if accessor == "Boolean" else list(values)


def _free(calls: Any, log: Log, version: int) -> None:
    # After a fatal status, FMI allows no further call.
    if log.worst_status != fmi2.fmi2Fatal:
        getattr(calls, f"fmi{version}FreeInstance")(calls.component)


def _are_finite_reals(value: ArrayLike, shape: tuple[int, ...]) -> bool:
    if isinstance(value, float):
        return not shape and math.isfinite(value)
    is_real = isinstance(value, np.ndarray) and (value.dtype, value.shape) == (float, shape)
    return is_real and bool(np.isfinite(value).all())


def _shape_text(shape: tuple[int, ...]) -> str:
    return f"{' x '.join(map(str, shape))} values" if shape else "one value"
