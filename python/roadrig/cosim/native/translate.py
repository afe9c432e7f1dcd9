"""A program that writes `DIGEST.ll` in a folder for each function of the library that has none there.

Each file is LLVM's IR for any 64-bit processor, and defines one C function, `roadrig_DIGEST`.
It relies on Numba's internals, which is why a build holds Numba to one minor version.
"""

import os
import re
import sys
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.core.errors import NumbaError
from numba.np.arrayobj import populate_array

from roadrig.cosim.compiling import ArrayOf, EntryPoint, PointerTo, annotations
from roadrig.cosim.model import FAILED, Model
from roadrig.cosim.native.contents import contents, name_of
from roadrig.cosim.native.numba_lanes import RecordsType
from roadrig.cosim.native.numba_types import OPTIONS, record_type, register_compiled_functions
from roadrig.cosim.records import Record
from roadrig.cosim.twins import SideBySide

_WORD, _STATUS = ir.IntType(64), ir.IntType(32)


def translate(item: Model | EntryPoint, symbol: str) -> str:
    """The IR of one function, with all that it calls."""
    dispatcher = numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True, **OPTIONS)
    function = dispatcher(item.function)
    signature = tuple(map(_numba_type, item.arguments))
    function.compile(signature)
    result = function.overloads[signature]
    module = binding.parse_assembly(str(_c_function(result, symbol)))
    module.link_in(binding.parse_assembly(result.library.get_llvm_str()))
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
    text = str(module).replace(f"define i32 @{symbol}(", f"define hidden i32 @{symbol}(")
    return re.sub(r"(?m)^target .*\n", "", text)


def _numba_type(kind: Any) -> Any:
    if isinstance(kind, ArrayOf):
        return types.Array(numba.from_dtype(kind.dtype), kind.dimensions, "C")
    if isinstance(kind, PointerTo):
        return types.CPointer(numba.from_dtype(kind.dtype))
    if isinstance(kind, SideBySide):
        return RecordsType(record_type(kind.record), kind.count, kind.shared)
    if issubclass(kind, Record):
        return record_type(kind)
    if issubclass(kind, tuple):
        return types.BaseTuple.from_types(list(map(_numba_type, annotations(kind).values())), kind)
    return {float: types.float64, int: types.int64}[kind]


def _c_function(result: Any, symbol: str) -> ir.Module:
    """Calls what Numba compiled. Numba's own wrapper would need Python to report an exception."""
    context, inner = result.target_context, result.fndesc
    module = context.create_module(symbol)
    callee_type = context.call_conv.get_function_type(inner.restype, inner.argtypes)
    callee = ir.Function(module, callee_type, inner.llvm_func_name)
    gives_tuple = isinstance(inner.restype, types.BaseTuple)
    several = [each for each in inner.argtypes if isinstance(each, RecordsType)]
    given = [each for each in inner.argtypes if each not in several]
    given += [each.record for each in several] * max((each.count for each in several), default=0)
    c_types = [
        _WORD.as_pointer() if isinstance(each, types.BaseNamedTuple) else context.get_value_type(each)
        for each in given
    ]
    outer = ir.Function(
        module, ir.FunctionType(_STATUS, c_types + gives_tuple * [_WORD.as_pointer()]), symbol
    )
    builder, arguments = ir.IRBuilder(outer.append_basic_block()), []
    for each, value in zip(given, outer.args, strict=False):
        if isinstance(each, types.Record):
            value.add_attribute("noalias")  # no two records overlap, so a model may read ahead of its writes
        is_packed = isinstance(each, types.BaseNamedTuple)
        arguments.append(_unpacked(context, builder, each, value) if is_packed else value)
    if several:
        time, *records = arguments
        by_kind = (records[first :: len(several)] for first in range(len(several)))
        arguments = [time, *(cgutils.make_anonymous_struct(builder, each) for each in by_kind)]
    status, value = context.call_conv.call_function(builder, callee, inner.restype, inner.argtypes, arguments)
    if gives_tuple:
        for index, each in enumerate(inner.restype):
            part = context.cast(builder, builder.extract_value(value, index), each, types.int64)
            builder.store(part, builder.gep(outer.args[-1], [_WORD(index)]))
        builder.ret(_STATUS(0))
    else:
        value = context.cast(builder, value, inner.restype, types.int32)
        builder.ret(builder.select(status.is_error, _STATUS(FAILED), value))
    return module


def _unpacked(context: Any, builder: ir.IRBuilder, tuple_type: Any, words: Any) -> Any:
    """The named tuple that `Packed` wrote there."""
    indices = iter(range(sys.maxsize))

    def next_word() -> Any:
        return builder.load(builder.gep(words, [_WORD(next(indices))]))

    def next_field(field_type: Any) -> Any:
        if not isinstance(field_type, types.Array):
            return builder.bitcast(next_word(), context.get_value_type(field_type))
        array = context.make_array(field_type)(context, builder)
        data = builder.inttoptr(next_word(), array.data.type)
        shape = [next_word() for _ in range(field_type.ndim)]
        strides = [_WORD(context.get_abi_sizeof(context.get_data_type(field_type.dtype)))]
        for length in reversed(shape[1:]):
            strides.insert(0, builder.mul(strides[0], length))
        populate_array(array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None)
        return array._getvalue()

    return context.make_tuple(builder, tuple_type, list(map(next_field, tuple_type)))


def main(folder: Path) -> None:
    missing = {digest: item for digest, item in contents().items() if not (folder / f"{digest}.ll").exists()}
    register_compiled_functions()
    for digest, item in missing.items():
        draft = folder / f"{digest}.partial-{os.getpid()}"
        try:
            draft.write_text(translate(item, f"roadrig_{digest}"), encoding="utf-8")
        except NumbaError as error:
            sys.exit(f"{name_of(item.function)}: {error}")
        draft.replace(folder / f"{digest}.ll")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
