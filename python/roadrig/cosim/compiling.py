"""Marks the Python functions that become machine code. Nothing here imports the compiler."""

import ctypes
import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, get_args, get_type_hints

import numpy as np
from numpy.typing import DTypeLike, NDArray

Function = TypeVar("Function", bound=Callable[..., Any])

unregistered: list[Callable[..., Any]] = []
"""The functions marked `@compiled` that Numba has not been told of yet."""


def compiled(function: Function) -> Function:
    """Let compiled models call this function. Called from Python, it stays plain Python."""
    unregistered.append(function)
    return function


def call(address: int, arguments: tuple[Any, ...]) -> int:
    """Call the C function at that address, which returns an int. Pointers travel as 64-bit integers."""
    raise NotImplementedError("only compiled code can call by address")


@dataclass(frozen=True)
class ArrayOf:
    """Marks an array in a named tuple that an entry point takes."""

    dtype: DTypeLike
    dimensions: int = 1


@dataclass(frozen=True)
class PointerTo:
    """Marks an entry point's argument as a C array, which has no length."""

    dtype: DTypeLike


Reals = Annotated[NDArray[np.float64], ArrayOf(np.float64)]
Slots = Annotated[NDArray[np.uint64], ArrayOf(np.uint64)]


@functools.cache
def annotations(owner: Any) -> dict[str, Any]:
    """Those of a function or a named tuple, with each `ArrayOf` or `PointerTo` in place of its type."""
    return {
        name: getattr(hint, "__metadata__", [hint])[0]
        for name, hint in get_type_hints(owner, include_extras=True).items()
    }


class Packed:
    """A named tuple as machine code reads it: 8 bytes for each number, and an array's address and shape."""

    def __init__(self, fields: Any) -> None:
        self.fields = fields
        self.arrays: dict[int, NDArray[Any]] = {}
        """By the index of the word that holds the array's address."""
        words: list[Any] = []
        for value, kind in zip(fields, annotations(fields.__class__).values(), strict=True):
            if isinstance(kind, ArrayOf):
                assert (value.dtype, value.ndim, value.flags.c_contiguous) == (
                    kind.dtype,
                    kind.dimensions,
                    True,
                )
                self.arrays[len(words)] = value
                words += [value.ctypes.data, *value.shape]
            else:
                words.append(np.float64(value).view(np.int64) if kind is float else value)
        self.words = np.array(words, np.int64)
        self.address: int = self.words.ctypes.data
        """What an entry point takes."""


class EntryPoint:
    """A function of the native library that takes numbers, pointers and `Packed` named tuples.

    In C it returns an `int`. If the Python function returns a tuple of integers, C passes one more
    pointer, to as many 64-bit integers.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        *self.arguments, result = annotations(function).values()
        self.result_count = len(get_args(result))
        self._results = ctypes.c_int64 * self.result_count

    @functools.cached_property
    def address(self) -> int:
        from roadrig.cosim.native.library import address_of

        return address_of(self.function)

    def __call__(self, *arguments: Any) -> Any:
        """Run one that returns a tuple. The interpreter is released meanwhile."""
        results = self._results()
        self._machine_code(*arguments, results)
        return results[:]

    @functools.cached_property
    def _machine_code(self) -> Any:
        numbers: dict[Any, Any] = {float: ctypes.c_double, int: ctypes.c_int64}
        arguments = [numbers.get(kind, ctypes.c_void_p) for kind in self.arguments]
        return ctypes.CFUNCTYPE(ctypes.c_int32, *arguments, ctypes.c_void_p)(self.address)
