"""Teaches Numba to compute with several numbers at once, in the vector registers of any 64-bit processor.

A model's own source is compiled once more with a lane for each block: see `cosim.twins`.
A comparison gives one truth value. If the lanes disagree on it, the function fails at once.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_cast, lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import lower_builtin, models, register_model

from roadrig.cosim.native.numba_types import VECTOR, VectorType
from roadrig.cosim.twins import worst

_NUMBER, _INDEX = ir.DoubleType(), ir.IntType(32)


class LanesType(types.Type):
    def __init__(self, count: int) -> None:
        self.register = ir.VectorType(_NUMBER, count)
        super().__init__(name=f"Lanes{count}")

    def unify(self, context: Any, other: Any) -> Any:
        return self if isinstance(other, types.Number) else None


class RecordsType(types.Type):
    """Several records, whose numbers are lanes. The `shared` fields are those of the first."""

    def __init__(self, record: Any, count: int, shared: tuple[str, ...] = ()) -> None:
        self.record, self.count, self.shared = record, count, shared
        super().__init__(name=f"Lanes{count}Of{record.mangling_args[0]}{'_'.join(shared)}")

    def field_type(self, name: str) -> Any:
        field = self.record.typeof(name)
        if name in self.shared:
            return field
        lanes = LanesType(self.count)
        return {types.float64: lanes, VECTOR: VectorType(lanes)}.get(field) or RecordsType(field, self.count)


register_model(LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.register))


@register_model(RecordsType)
class _RecordsModel(models.StructModel):
    def __init__(self, manager: Any, kind: RecordsType) -> None:
        super().__init__(manager, kind, [(f"lane{lane}", kind.record) for lane in range(kind.count)])


def _joined(builder: Any, numbers: list[Any]) -> Any:
    lanes = ir.VectorType(_NUMBER, len(numbers))(ir.Undefined)
    for lane, number in enumerate(numbers):
        lanes = builder.insert_element(lanes, number, _INDEX(lane))
    return lanes


def _split(builder: Any, lanes: Any) -> list[Any]:
    return [builder.extract_element(lanes, _INDEX(lane)) for lane in range(lanes.type.count)]


@lower_cast(types.Number, LanesType)
def _repeated(context: Any, builder: Any, kind: Any, lanes: LanesType, value: Any) -> Any:
    return _joined(builder, lanes.register.count * [context.cast(builder, value, kind, types.float64)])


@infer_getattr
class _Fields(AttributeTemplate):
    key = RecordsType

    def generic_resolve(self, kind: RecordsType, name: str) -> Any:
        return kind.field_type(name)


@lower_getattr_generic(RecordsType)
def _read(context: Any, builder: Any, kind: RecordsType, records: Any, name: str) -> Any:
    read = context.get_getattr(kind.record, name)
    fields = [
        read(context, builder, kind.record, each, name) for each in cgutils.unpack_tuple(builder, records)
    ]
    if name in kind.shared:
        return fields[0]
    if kind.record.typeof(name) == VECTOR:
        components = zip(*(cgutils.unpack_tuple(builder, each) for each in fields), strict=True)
        fields = [_joined(builder, list(each)) for each in components]
    is_number = kind.record.typeof(name) == types.float64
    return _joined(builder, fields) if is_number else cgutils.make_anonymous_struct(builder, fields)


@lower_setattr_generic(RecordsType)
def _write(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (kind, given), (records, value) = signature.args, arguments
    value = context.cast(builder, value, given, kind.field_type(name))
    components = cgutils.unpack_tuple(builder, value) if isinstance(given, VectorType) else [value]
    for index, lanes in enumerate(components):
        offset = kind.record.offset(name) + 8 * index
        for number, record in zip(
            _split(builder, lanes), cgutils.unpack_tuple(builder, records), strict=True
        ):
            builder.store(number, cgutils.get_record_member(builder, record, offset, _NUMBER))


def _define(function: Any, generate: Callable[..., Any], result: Any = None) -> None:
    """Where one of its arguments has lanes, all get them, and `generate` writes the code."""

    @infer_global(function)
    class Typing(AbstractTemplate):
        def generic(self, arguments: Any, keywords: Any) -> Any:
            lanes = self.context.unify_types(*arguments)
            return (result or lanes)(*[lanes] * len(arguments)) if isinstance(lanes, LanesType) else None

    for count in range(1, 5):
        lower_builtin(function, *[LanesType] * count)(
            lambda context, builder, _, values: generate(context, builder, *values)
        )


def _instruction(name: str) -> Callable[..., Any]:
    return lambda context, builder, *values: getattr(builder, name)(*values)


def _call_intrinsic(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    name = f"llvm.{name}.v{values[0].type.count}f64"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _intrinsic(name: str) -> Callable[..., Any]:
    return lambda context, builder, *values: _call_intrinsic(builder, name, values[0].type, *values)


def _extreme(beats: str) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, best: Any, *others: Any) -> Any:
        for other in others:
            best = builder.select(builder.fcmp_ordered(beats, other, best), other, best)
        return best

    return generate


def _give_up_if(context: Any, builder: Any, disagree: Any) -> None:
    with builder.if_then(disagree, likely=False):
        context.call_conv.return_exc(builder)


def _agreed(context: Any, builder: Any, lanes: Any) -> Any:
    first, *others = _split(builder, lanes)
    for other in others:
        _give_up_if(context, builder, builder.icmp_signed("!=", first, other))
    return first


def _comparison(relation: str) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, left: Any, right: Any = None) -> Any:
        compare = builder.fcmp_unordered if relation == "!=" else builder.fcmp_ordered
        return _agreed(context, builder, compare(relation, left, left.type(0.0) if right is None else right))

    return generate


def _whole_number(context: Any, builder: Any, lanes: Any) -> Any:
    return _agreed(context, builder, builder.fptosi(lanes, ir.VectorType(ir.IntType(64), lanes.type.count)))


def _largest(context: Any, builder: Any, lanes: Any) -> Any:
    return _call_intrinsic(builder, "vector.reduce.fmax", _NUMBER, lanes)


for name, instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _define(getattr(operator, name), _instruction(instruction))
    _define(getattr(operator, f"i{name}"), _instruction(instruction))
for name, relation in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
    _define(getattr(operator, name), _comparison(relation), types.boolean)
for name in ("sqrt", "copysign", "exp", "sin", "cos", "asin"):
    _define(getattr(math, name), _intrinsic(name))
_define(operator.neg, _instruction("fneg"))
_define(operator.pow, _intrinsic("pow"))
_define(abs, _intrinsic("fabs"))
_define(min, _extreme("<"))
_define(max, _extreme(">"))
_define(worst, _largest, types.float64)
_define(bool, _comparison("!="), types.boolean)
_define(int, _whole_number, types.int64)
