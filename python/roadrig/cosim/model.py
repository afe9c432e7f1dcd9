"""A model: a Python function that gives outputs and state derivatives, called by address."""

import ctypes
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, get_type_hints

from roadrig.cosim.records import Record
from roadrig.cosim.table import table_at

if TYPE_CHECKING:
    from roadrig.cosim.twins import Twins

# Compiled code swallows exceptions and returns 0, so 0 has to mean failure.
FAILED, RUNNING, STOP = 0, 1, 2

_Callback = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_double, *[ctypes.c_void_p] * 5)
MODELS_PACKAGE = "roadrig.models"
"""The native library holds every compiled model in this package."""


class Model:
    """Wraps `function(t, p, x, u, y, dx) -> status`, whose annotations name its records.

    From time, parameters, states and inputs, the function sets every output in `y` and every state's
    derivative in `dx`, and returns `RUNNING`, or `STOP` to end the run. It keeps nothing between calls.
    """

    def __init__(self, function: Callable[..., int], compile: bool) -> None:
        self.function = function
        self.error: BaseException | None = None
        """What an uncompiled function last raised."""
        self.twins: dict[int, Twins] = {}
        """The machine code that `Twins` has been asked for, by how many blocks it runs at once."""
        self._compile = compile
        records = [hint for hint in get_type_hints(function).values() if issubclass(hint, Record)]
        if len(records) != 5:
            raise TypeError(f"{function.__name__} must annotate p, x, u, y and dx with their records")
        self.parameters, self.states, self.inputs, self.outputs, _ = self._records = records

    @property
    def arguments(self) -> list[type]:
        return [float, *self._records]

    @property
    def in_library(self) -> bool:
        function = self.function
        is_built_in = function.__module__.startswith(f"{MODELS_PACKAGE}.")
        return self._compile and is_built_in and function.__qualname__ == function.__name__

    @functools.cached_property
    def address(self) -> int:
        """The address of the machine code. A model that the library lacks is compiled on first use."""
        from roadrig.cosim.native.library import address_of

        if not self._compile:
            return ctypes.cast(self._callback, ctypes.c_void_p).value or 0
        return (self.in_library and address_of(self.function)) or int(self._machine_code.address)

    @functools.cached_property
    def _machine_code(self) -> Any:
        from roadrig.cosim.native.numba_types import compile_model

        return compile_model(self.function, self._records)

    @functools.cached_property
    def _callback(self) -> Any:
        return _Callback(self._call_uncompiled)

    def _call_uncompiled(self, time: float, *addresses: int) -> int:
        try:
            views = [
                record(table_at(address, record.slot_count))
                for record, address in zip(self._records, addresses, strict=True)
            ]
            return self.function(time, *views) or RUNNING
        except BaseException as error:  # ctypes would print it and go on; the master raises it instead
            self.error = error
            return FAILED


def model(function: Callable[..., int]) -> Model:
    """Declare a model that Numba compiles. It may call `math` and functions marked `@compiled`."""
    return Model(function, compile=True)


def python_model(function: Callable[..., int]) -> Model:
    """Declare a model that stays ordinary Python, free to use any library."""
    return Model(function, compile=False)
