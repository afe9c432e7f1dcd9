"""The sources of exported FMUs, compiled as an importer would."""

import ctypes
import shutil

import pytest

from roadrig.fmi.export import Export, write_fmus
from roadrig.toolchain.archive import unpack
from roadrig.toolchain.binary import run_compiler
from roadrig.toolchain.platforms import PLATFORMS, host_platform
from tests.toolchain.layer.driver import description_of, library_of, logging_to

MASSES = {"red bike": 200.0, "red-bike": 300.0}
TARGET = PLATFORMS[host_platform()].target


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """Two exports of one body, each with an object for each listed file, compiled with no definitions."""
    root = tmp_path_factory.mktemp("sources")
    exports = [
        Export(root / f"{name}.fmu", "MotorcycleBody", {"FrmMass": MASSES[name]}, name) for name in MASSES
    ]
    write_fmus(exports, [host_platform()])
    for name in MASSES:
        unpack(root / f"{name}.fmu", root / name)
        (configuration, *_) = description_of(root / name).buildConfigurations
        for number, file in enumerate(configuration.sourceFileSets[0].sourceFiles):
            compile_in(root / name, "-c", file, "-o", f"{number}.o")
    return root


def compile_in(folder, *arguments):
    flags = ["-I.", "-w", "-g0", "-fPIC", "-fno-sanitize=undefined"]
    run_compiler(TARGET, [*flags, *map(str, arguments)], folder / "sources")


def test_two_units_of_one_body_link_into_one_program(compiled):
    objects = [str(file) for file in compiled.glob("*/sources/*.o")]
    run_compiler(TARGET, ["-shared", "-O2", "-s", *objects, "-o", "both.so"], compiled)
    program = ctypes.CDLL(compiled / "both.so")
    assert not hasattr(program, "fmi2Instantiate")
    for name, mass in MASSES.items():
        description, callbacks = description_of(compiled / name), logging_to([])
        prefix = description.coSimulation.modelIdentifier
        instantiate = program[f"{prefix}_fmi2Instantiate"]
        instantiate.restype = ctypes.c_void_p
        strings = description.guid.encode(), (compiled / name / "resources").as_uri().encode()
        instance = ctypes.c_void_p(instantiate(b"bike", 1, *strings, ctypes.byref(callbacks), 0, 0))
        (total,) = (each.valueReference for each in description.modelVariables if each.name == "totalMass")
        value = ctypes.c_double()
        arguments = ctypes.byref(ctypes.c_uint(total)), ctypes.c_size_t(1), ctypes.byref(value)
        assert program[f"{prefix}_fmi2GetReal"](instance, *arguments) == 0
        assert value.value == pytest.approx(mass + 132)
        program[f"{prefix}_fmi2FreeInstance"](instance)


@pytest.mark.parametrize(
    "layer", [["-DFMI2_OVERRIDE_FUNCTION_PREFIX", "roadrig/fmi_functions.c"], ["roadrig/layer.c"]], ids=str
)
def test_a_shared_library_from_the_sources_has_plain_names_and_the_same_results(
    make, compiled, layer, tmp_path
):
    original = compiled / "red bike"
    folder = shutil.copytree(original, tmp_path / "rebuilt")
    library = library_of(folder)
    library.unlink()
    compile_in(folder, "-shared", "-s", *layer, "0.o", "2.o", "3.o", "-o", library)
    expected = make(original).start_moving().step(0.5).outputs()
    assert make(folder).start_moving().step(0.5).outputs() == pytest.approx(expected, rel=1e-9, abs=1e-6)
