"""Teaches Numba vectors, tables, records and calls by address. Imported only where something is compiled."""

import functools
import hashlib
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import NumbaError
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_cast,
    make_attribute_wrapper,
    models,
    overload,
    register_jitable,
    register_model,
    type_callable,
)

from roadrig.cosim import compiling
from roadrig.cosim.records import Record
from roadrig.cosim.table import Table
from roadrig.cosim.twins import worst
from roadrig.cosim.vector import Vector
from roadrig.errors import ToolchainError

# Division by zero gives a NaN, which the master reports; nothing is allocated, so nothing is counted.
OPTIONS = {"error_model": "numpy", "fastmath": {"contract", "arcp", "nsz"}, "_nrt": False}
_INLINED = {"forceinline": True, **OPTIONS}
_inlined_overload = functools.partial(overload, jit_options=_INLINED, strict=False)


def register_compiled_functions() -> None:
    """Let Numba call the functions that have been marked `@compiled` so far."""
    while compiling.unregistered:
        register_jitable(**_INLINED)(compiling.unregistered.pop())


def compile_model(function: Callable[..., int], records: Sequence[Any]) -> Any:
    """Machine code for a model that the library lacks, to call by its `address`."""
    register_compiled_functions()
    try:
        return numba.cfunc(numba.int32(numba.float64, *map(record_type, records)), **OPTIONS)(function)
    except NumbaError as error:
        raise ToolchainError(
            f"Numba cannot compile it; `@python_model` needs no compiling.\n{error}"
        ) from None


class VectorType(types.Type):
    """Its components are numbers, or in twins their lanes."""

    def __init__(self, component: Any = types.float64) -> None:
        self.component = component
        super().__init__(name=f"VectorOf{component}")

    def unify(self, context: Any, other: Any) -> Any:
        return self if other == VECTOR else None


class TableType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Table")


class RecordType(types.Record):
    """Numba's record, freed from NumPy's dtypes so that it can hold vectors and tables."""

    @property
    def dtype(self) -> np.dtype[np.void]:
        return np.dtype((np.void, self.size))

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return "Record" + hashlib.sha256(self.name.encode()).hexdigest()[:12], ()


VECTOR, TABLE = VectorType(), TableType()
register_model(RecordType)(models.RecordModel)


def _lay_out(numba_class: type, names: Sequence[str], kinds: Callable[[Any], list[Any]]) -> None:
    @register_model(numba_class)
    class Layout(models.StructModel):
        def __init__(self, manager: Any, numba_type: Any) -> None:
            super().__init__(manager, numba_type, list(zip(names, kinds(numba_type), strict=True)))

    for name in names:
        make_attribute_wrapper(numba_class, name, name)


_lay_out(VectorType, "xyz", lambda vector: 3 * [vector.component])
_lay_out(TableType, ("values", "length"), lambda _: [types.CPointer(types.float64), types.int64])


@functools.cache
def record_type(record: type[Record]) -> types.Record:
    simple = {float: types.float64, Vector: VECTOR, Table: TABLE}
    fields = [
        (name, {"type": simple.get(field.kind) or record_type(field.kind), "offset": 8 * field.offset})
        for name, field in record.layout.items()
    ]
    return RecordType(fields, 8 * record.slot_count, aligned=True)


@type_callable(Vector)
def _type_constructor(context: Any) -> Callable[..., VectorType]:
    return lambda x, y, z: VectorType(context.unify_types(types.float64, x, y, z))


@lower_builtin(Vector, types.Any, types.Any, types.Any)
def _construct(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    component = signature.return_type.component
    parts = zip(arguments, signature.args, strict=True)
    return cgutils.make_anonymous_struct(builder, [context.cast(builder, *each, component) for each in parts])


@lower_cast(VectorType, VectorType)
def _widen(context: Any, builder: Any, given: VectorType, wanted: VectorType, vector: Any) -> Any:
    return _construct(context, builder, wanted(*3 * [given.component]), cgutils.unpack_tuple(builder, vector))


@_inlined_overload(operator.add)
@_inlined_overload(operator.iadd)
def _add(a: Any, b: Any) -> Any:
    return Vector.__add__ if isinstance(a, VectorType) and isinstance(b, VectorType) else None


@_inlined_overload(operator.sub)
@_inlined_overload(operator.isub)
def _subtract(a: Any, b: Any) -> Any:
    return Vector.__sub__ if isinstance(a, VectorType) and isinstance(b, VectorType) else None


@_inlined_overload(operator.neg)
def _negate(a: Any) -> Any:
    return Vector.__neg__ if isinstance(a, VectorType) else None


@_inlined_overload(operator.mul)
def _scale(a: Any, b: Any) -> Any:
    if isinstance(b, VectorType) and not isinstance(a, VectorType):
        return lambda a, b: Vector(a * b.x, a * b.y, a * b.z)
    return None


@_inlined_overload(len)
def _length(table: Any) -> Any:
    return (lambda table: table.length) if table == TABLE else None


@_inlined_overload(operator.getitem)
def _item(table: Any, index: Any) -> Any:
    return (lambda table, index: table.values[index]) if table == TABLE else None


@_inlined_overload(worst)
def _worst(number: Any) -> Any:
    return worst if isinstance(number, types.Number) else None


@intrinsic
def call_address(context: Any, address: Any, arguments: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        unpacked = cgutils.unpack_tuple(builder, values[1])
        function_type = ir.FunctionType(ir.IntType(32), [value.type for value in unpacked])
        return builder.call(builder.inttoptr(values[0], function_type.as_pointer()), unpacked)

    return types.int32(address, arguments), generate


@_inlined_overload(compiling.call)
def _call(address: Any, arguments: Any) -> Any:
    return lambda address, arguments: call_address(address, arguments)
