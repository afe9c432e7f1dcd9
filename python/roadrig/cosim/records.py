"""Named values laid out in a flat array of numbers, so that a model reads `p.stiffness`, never `p[7]`."""

import enum
import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from roadrig.cosim.table import Table, table_at
from roadrig.cosim.vector import Vector


class Role(enum.Enum):
    """What a state is, marked beside its unit as in `Annotated[float, "rad/s", Role.RATE]`.

    Equilibrium, the linear models and the rollover test know a state by its role alone. One with no role,
    such as a deflection, is constant in steady motion.
    """

    POSITION = enum.auto()
    """A vector in earth axes that moves with the vehicle."""
    VELOCITY = enum.auto()
    """The velocity of a mass, as a vector in earth axes."""
    BODY_VELOCITY = enum.auto()
    """The velocity of a body's mass, in that body's axes."""
    HEADING = enum.auto()
    """An angle about the vertical, from the earth's x axis."""
    RATE = enum.auto()
    """Any other state that is 0 whenever the vehicle stands."""
    SPIN = enum.auto()
    """A rate that is in proportion to the vehicle's speed."""
    DISTANCE = enum.auto()
    """A place along the road, which grows at the vehicle's speed."""
    TOTAL = enum.auto()
    """A running total, which starts at its given value and is never steady."""
    HELD = enum.auto()
    """A state that could rest at any value, as friction does, and so starts at its given one."""
    BRAKING = enum.auto()
    """A state of a brake, which is at a corner of its law while the brake is off."""
    DISCRETE = enum.auto()
    """A state whose entry in `dx` is its next value."""


DISCRETE = Role.DISCRETE


@dataclass(frozen=True)
class Field:
    """One named value of a record. As a descriptor, it gives uncompiled code the same view."""

    kind: Any
    offset: int
    unit: str | None
    role: Role | None

    @property
    def size(self) -> int:
        return {float: 1, Table: 2, Vector: 3}.get(self.kind) or self.kind.slot_count

    def __get__(self, record: "Record", owner: type | None = None) -> Any:
        values, start = record._values, record._start + self.offset
        if self.kind is float:
            return values[start]
        if self.kind is Vector:
            return Vector(values[start], values[start + 1], values[start + 2])
        if self.kind is Table:
            return table_at(*values[start : start + 2].cast("B").cast("q"))
        return self.kind(values, start)

    def __set__(self, record: "Record", value: Any) -> None:
        values, start = record._values, record._start + self.offset
        if self.kind is Vector:
            values[start], values[start + 1], values[start + 2] = value
        elif self.kind is Table:
            address_and_length = values[start : start + 2].cast("B").cast("q")
            address_and_length[0], address_and_length[1] = value.ctypes.data, len(value)
        else:
            values[start] = value


class Record:
    """Declare fields as annotations: `float`, `Vector`, `Table` or another record.

    `Annotated[float, "N"]` gives a field its unit, which wiring checks.
    """

    layout: ClassVar[dict[str, Field]] = {}
    slot_count: ClassVar[int] = 0
    table_offsets: ClassVar[list[int]] = []
    """The slots that hold the address of a table."""

    def __init_subclass__(cls) -> None:
        cls.layout, cls.slot_count, cls.table_offsets = {}, 0, []
        for name, hint in get_type_hints(cls, include_extras=True).items():
            if get_origin(hint) is ClassVar:
                continue
            kind, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
            unit = next((mark for mark in marks if isinstance(mark, str)), None)
            role = next((mark for mark in marks if isinstance(mark, Role)), None)
            field = Field(Table if kind == Table else kind, cls.slot_count, unit, role)
            cls.layout[name] = field
            cls.slot_count += field.size
            inner = [0] if field.kind is Table else getattr(field.kind, "table_offsets", [])
            cls.table_offsets += [field.offset + offset for offset in inner]
            setattr(cls, name, field)

    def __init__(self, values: Any, start: int = 0) -> None:
        self._values: Any = memoryview(values)
        self._start = start
        self._tables: list[Table] = []

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """A record on memory of its own, to call a model's functions from Python."""
        record = cls(np.zeros(cls.slot_count))
        record._tables = fill(record, given)
        return record


class Nothing(Record):
    """The empty record, for a model without parameters, states, inputs or outputs."""


def fill(record: Record, given: Any) -> list[Table]:
    """Set every field from nested mappings, named tuples or records. Keep the returned tables alive."""
    return write(type(record), given, np.asarray(record._values), record._start)


def write(record: type[Record], given: Any, values: NDArray[np.float64], start: int) -> list[Table]:
    """Like `fill`, for a record of that type at that place in an array."""
    numbers: list[float] = []
    tables: dict[int, Table] = {}
    _flatten(record, given, numbers, tables)
    values[start : start + record.slot_count] = numbers
    for offset, table in tables.items():
        values.view(np.int64)[start + offset : start + offset + 2] = table.ctypes.data, len(table)
    return list(tables.values())


def _flatten(record: type[Record], given: Any, numbers: list[float], tables: dict[int, Table]) -> None:
    if type(given) is record and not record.table_offsets:
        numbers += given._values[given._start : given._start + record.slot_count].tolist()
        return
    given = given._asdict() if isinstance(given, tuple) else given  # type: ignore[attr-defined]
    if given.keys() != record.layout.keys():
        missing, unknown = record.layout.keys() - given.keys(), given.keys() - record.layout.keys()
        raise KeyError(f"{record.__name__}: missing {sorted(missing)}, unknown {sorted(unknown)}")
    for name, field in record.layout.items():
        if (kind := field.kind) is float:
            numbers.append(float(given[name]))
        elif kind is Vector:
            x, y, z = map(float, given[name])
            numbers += x, y, z
        elif kind is Table:
            tables[len(numbers)] = np.ascontiguousarray(given[name], dtype=np.float64)
            numbers += 0.0, 0.0
        else:
            _flatten(kind, given[name], numbers, tables)


@functools.cache
def scalars(record: type[Record]) -> dict[str, Field]:
    """Every number in a record by its dotted name, in the order of memory."""

    def walk(record: type[Record], prefix: str, start: int) -> Iterator[tuple[str, Field]]:
        for name, field in record.layout.items():
            offset = start + field.offset
            if field.kind is float:
                yield prefix + name, Field(float, offset, field.unit, field.role)
            elif field.kind is Vector:
                for index, axis in enumerate("xyz"):
                    yield f"{prefix}{name}.{axis}", Field(float, offset + index, field.unit, field.role)
            elif field.kind is not Table:
                yield from walk(field.kind, f"{prefix}{name}.", offset)

    return dict(walk(record, "", 0))
