"""An FMU's variables, and the arrays and buses that their names form."""

import math
import numbers
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from roadrig.hints import suggest

_ELEMENT = re.compile(r"(.+)\[(\d+(?:, ?\d+)*)\]")
_LARGEST_FLOAT32 = 3.4028234663852886e38
_CAPACITIES: dict[str, tuple[float, float]] = {
    "Integer": (-(2**31), 2**31 - 1),
    "Float32": (-_LARGEST_FLOAT32, _LARGEST_FLOAT32),
    **{f"Int{bits}": (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) for bits in (8, 16, 32, 64)},
    **{f"UInt{bits}": (0, 2**bits - 1) for bits in (8, 16, 32, 64)},
}


@dataclass(frozen=True, slots=True)
class Variable:
    """One scalar of the model description. Aliases share a reference and have the same sign."""

    name: str
    reference: int
    type: str
    """`Real`, `Integer`, `Boolean`, `String` or `Enumeration`."""
    causality: str
    variability: str
    unit: str | None
    start: float | int | bool | str | None
    description: str
    minimum: float = -math.inf
    maximum: float = math.inf
    relative: bool = False
    """It is a difference, such as of two temperatures, so a unit's offset does not apply."""
    items: Mapping[str, int] = field(default_factory=dict)
    """An enumeration's values, by name."""
    accessor: str = "Real"
    """The ending of the FMI functions that get and set it, such as `Integer` or `Float32`."""
    place: int = 0
    """Its place in an array of FMI 3.0, whose elements share a reference."""
    array_starts: tuple[Any, ...] = field(default=(None,), repr=False)
    """The start values of that whole array."""

    @property
    def capacity(self) -> tuple[float, float]:
        """The least and the greatest number that its type holds."""
        return _CAPACITIES.get(self.accessor, (-math.inf, math.inf))

    def item(self, given: object) -> int:
        """The value of the enumeration's item with that name or number. Raises ValueError."""
        if isinstance(given, str) and given in self.items:
            return self.items[given]
        if isinstance(given, numbers.Real) and not isinstance(given, bool) and given in self.items.values():
            return round(float(given))
        choices = ", ".join(f"{name!r} ({value})" for name, value in self.items.items())
        raise ValueError(f"must be one of {choices:.500}, not {given!r:.80}")


@dataclass(frozen=True, slots=True)
class BaseUnit:
    """An FMU's definition of a unit: times `factor`, plus `offset`, a value is in the SI unit `name`."""

    name: str
    factor: float
    offset: float


@dataclass(frozen=True)
class Array:
    """The variables behind one name, row by row. A scalar has the shape `()`."""

    shape: tuple[int, ...]
    elements: tuple[Variable, ...]

    @cached_property
    def takes_any_real(self) -> bool:
        """Whether any finite numbers can be set before the start, so that no element needs a check."""
        return all(
            each.accessor == "Real" and each.start is not None and each.variability != "constant"
            for each in self.elements
        )


class Bus(dict[str, Any]):
    """Nested signals, read as `bus["Cg"]` or `bus.Cg`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"The bus has no signal {name!r}; it has {', '.join(self)}.") from None

    def __dir__(self) -> list[str]:
        return list(self)


class Names:
    """Finds the variables that a name stands for."""

    def __init__(self, variables: dict[str, Variable], version: int = 2) -> None:
        self.variables = variables
        self._version = version
        self._scalars: dict[str, Array] = {}

    def array(self, name: str) -> Array | None:
        """The scalar or the whole array of that name."""
        if name in self.variables and name not in self._scalars:
            self._scalars[name] = Array((), (self.variables[name],))
        return self._scalars.get(name) or self.arrays.get(name)

    def bus(self, name: str) -> dict[str, Array]:
        """The scalars and whole arrays under `name.`, by the rest of their names."""
        prefix = f"{name}."
        return {
            key.removeprefix(prefix): array for key, array in self._whole.items() if key.startswith(prefix)
        }

    def suggestion(self, name: str) -> str:
        """A sentence that offers the nearest names."""
        buses = {key[: dot.start()] for key in self._whole for dot in re.finditer(r"\.", key)}
        return f" {suggest(name, [*sorted(buses), *self._whole], 3)}"

    @cached_property
    def by_reference(self) -> dict[str, str]:
        """The names, as a log message refers to them: `r12` in FMI 2.0, `12` in 3.0. The first alias wins."""
        if self._version == 3:
            return {
                str(each.reference): each.name.rpartition("[")[0] if len(each.array_starts) > 1 else each.name
                for each in reversed(self.variables.values())
            }
        return {
            f"{each.type[0].lower().replace('e', 'i')}{each.reference}": each.name
            for each in reversed(self.variables.values())
        }

    @cached_property
    def arrays(self) -> dict[str, Array]:
        """The whole arrays, by name."""
        indexed: dict[str, dict[tuple[int, ...], Variable]] = defaultdict(dict)
        for name, variable in self.variables.items():
            if element := _ELEMENT.fullmatch(name):
                indexed[element[1]][tuple(map(int, element[2].split(",")))] = variable
        arrays = {}
        for name, elements in indexed.items():
            # Tools differ on whether the first index is 0 or 1.
            shape = tuple(max(axis) - min(axis) + 1 for axis in zip(*elements, strict=False))
            if math.prod(shape) == len(elements) and len({each.type for each in elements.values()}) == 1:
                arrays[name] = Array(shape, tuple(elements[index] for index in sorted(elements)))
        return arrays

    @cached_property
    def _whole(self) -> dict[str, Array]:
        in_arrays = {element.name for array in self.arrays.values() for element in array.elements}
        scalars = {name: Array((), (each,)) for name, each in self.variables.items() if name not in in_arrays}
        return scalars | self.arrays
