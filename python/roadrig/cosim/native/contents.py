"""Finds the functions that the library holds, and gives each a digest of all that its code depends on."""

import functools
import hashlib
import importlib
import importlib.metadata
import pkgutil
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from roadrig.cosim.compiling import EntryPoint, annotations
from roadrig.cosim.model import MODELS_PACKAGE, Model
from roadrig.cosim.records import Record
from roadrig.toolchain.build_cache import fingerprint

_MASTER_MODULES = ("roadrig.cosim.kernel", "roadrig.cosim.callback")
_TRANSLATOR = ("native/numba_types.py", "native/numba_lanes.py", "native/translate.py", "vector.py")


def name_of(function: Callable[..., Any]) -> str:
    """What the library calls that function."""
    return f"{function.__module__}.{function.__qualname__}"


@functools.cache
def contents() -> dict[str, Model | EntryPoint]:
    """The master's entry points and every compiled model of the models' package, each by its digest."""
    folders = importlib.import_module(MODELS_PACKAGE).__path__
    modules = [found.name for found in pkgutil.walk_packages(folders, f"{MODELS_PACKAGE}.")]
    sources = [Path(__file__).parents[1] / name for name in _TRANSLATOR]
    translator = fingerprint(sources, importlib.metadata.version("numba"))
    return {
        _hashed(translator, _function_digest(item.function), _described(item.arguments)): item
        for module in (*_MASTER_MODULES, *modules)
        for item in vars(importlib.import_module(module)).values()
        if isinstance(item, EntryPoint) or (isinstance(item, Model) and item.in_library)
    }


def _hashed(*parts: Any) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def _function_digest(function: Any) -> str:
    """Covers the functions that it calls, and those that they call."""
    reached = [function]
    for each in reached:
        reached += [callee for callee in _examined(each)[1] if callee not in reached]
    return _hashed([_examined(each)[0] for each in reached])


@functools.cache
def _examined(function: Any) -> tuple[str, list[FunctionType]]:
    """A digest of its own code and constants, and the functions that it may call.

    Numba freezes each global that a function names, so a change to any of them makes its code stale.
    """
    names = sorted(set(_names_in(function.__code__)))
    named = [cell.cell_contents for cell in function.__closure__ or ()]
    named += [function.__globals__.get(name) for name in names]
    for value in named:
        if isinstance(value, ModuleType) and value.__name__.startswith("roadrig."):
            named += [vars(value).get(name) for name in names]
    parts = (function.__code__, function.__defaults__, list(annotations(function).values()), named)
    callees = [each for each in named if isinstance(each, FunctionType)]
    own = [each for each in callees if each.__module__.startswith("roadrig.")]
    return _hashed(name_of(function), _described(parts)), own


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _described(value: Any) -> Any:
    """The value as plain data, which reads the same in every process and wherever its source lies."""
    match value:
        case ModuleType():
            return value.__name__
        case FunctionType():
            return name_of(value)
        case CodeType():
            return value.co_code, value.co_names, value.co_varnames, _described(value.co_consts)
        case type() if issubclass(value, Record):
            return _record_digest(value)
        case type() if issubclass(value, tuple):
            return _described(list(annotations(value).items()))
        case tuple() | list():
            return getattr(value, "_fields", ()), list(map(_described, value))
        case set() | frozenset():
            return sorted(map(repr, value))
        case np.ndarray():
            return value.dtype, value.shape, value.tobytes()
        case _:
            return re.sub(r" at 0x\w+", "", repr(value))


def _record_digest(record: type[Record]) -> str:
    return _hashed([(name, _described(field.kind)) for name, field in record.layout.items()])
