"""The native library: what it holds, and when its functions are compiled again."""

import ast
import importlib
import subprocess
import sys
from pathlib import Path

import pytest

import roadrig
from roadrig.cosim.native import contents
from roadrig.cosim.native.library import address_of
from roadrig.models import elements, wheel

PACKAGE = Path(roadrig.__file__).parent


def digests():
    for function in (contents.contents, contents._examined):
        function.cache_clear()
    return {item.function.__name__: digest for digest, item in contents.contents().items()}


@pytest.fixture
def stale_after():
    """Makes a change, and gives the names of the functions that would be compiled again."""
    address_of(wheel.wheel.function)
    before = digests()
    with pytest.MonkeyPatch.context() as patch:

        def change(*arguments):
            patch.setattr(*arguments)
            return {name for name, digest in digests().items() if digest != before[name]}

        yield change
    assert digests() == before


def test_it_holds_every_model_of_the_package():
    declared = [
        (".".join(("roadrig", *file.relative_to(PACKAGE).with_suffix("").parts)), node.name)
        for file in PACKAGE.rglob("*.py")
        if "@model\n" in (source := file.read_text())
        for node in ast.walk(ast.parse(source))
        if "model" in map(ast.unparse, getattr(node, "decorator_list", ()))
    ]
    assert len(declared) > 30
    for module, name in declared:
        assert address_of(getattr(importlib.import_module(module), name).function), (module, name)


def test_a_run_with_a_python_controller_imports_no_compiler():
    script = """
import sys, roadrig
from roadrig.sweeps import pickling
outputs = {"push": {"to": "caravan.FExt[2]", "mode": "add"}}
push = roadrig.Controller("push", lambda time, inputs: {"push": 1.0}, outputs=outputs, sample_time=0.01)
roadrig.run("caravan-sway", {"duration": 0.1}, controllers=[push])
assert not {"numba", "llvmlite"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_changed_constant_compiles_only_the_models_that_read_it(stale_after):
    assert stale_after(wheel, "SLIP_CONTROL_RATE", 81.0) == {"wheel", "wheel_by_2"}


def test_a_changed_function_in_another_file_compiles_its_callers(stale_after):
    stale = stale_after(
        elements.dry_friction, "__code__", (lambda link, most, twist, rate: (0.0, 0.0)).__code__
    )
    assert "wheel" in stale and "advance" not in stale


def test_a_changed_record_compiles_the_models_that_nest_it(stale_after):
    assert "wheel" in stale_after(elements.Link, "layout", dict(reversed(elements.Link.layout.items())))
