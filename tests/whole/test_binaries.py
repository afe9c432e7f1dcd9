"""The FMU's binaries for each platform. interoperability/test_binaries.py runs those of other machines."""

import re
import shutil
import sys

import lief
import pytest

from roadrig.cosim.native.library import library_file
from roadrig.toolchain.platforms import PLATFORMS, host_platform
from tests.interoperability.test_binaries import SYSTEM_LIBRARIES
from tests.whole.bare_importer import HEADERS, check_drive

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="importer.c counts memory as glibc does")


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_library_exports_both_interfaces_and_needs_only_system_libraries(platform):
    binary = lief.parse(library_file(platform))
    two, three = ((HEADERS / f"fmi{version}FunctionTypes.h").read_text() for version in (2, 3))
    two = re.sub(r"(?s)Functions for FMI2 for Model Exchange.*?for Co-Simulation", "", two)
    needed = set(re.findall(r"\b(fmi\d\w+)TYPE\b", two + three))
    assert len(needed) == 34 + 75
    exported = {function.name.lstrip("_") for function in binary.exported_functions}
    assert {name for name in exported if name.startswith(("fmi", "roadrig"))} == needed | {"roadrig_function"}
    for library in binary.libraries:
        name = getattr(library, "name", library)
        assert name == "roadrig.dylib" or re.fullmatch(SYSTEM_LIBRARIES[platform.split("-")[0]], name)


@on_linux
@pytest.mark.parametrize("job", ["threads", "many"])
def test_threads_give_the_same_bits_and_1000_instances_add_no_memory(job, tmp_path):
    check_drive(host_platform(), tmp_path, job=job)


@pytest.mark.skipif(not shutil.which("valgrind"), reason="needs Valgrind")
def test_valgrind_finds_nothing(tmp_path):
    valgrind = ["valgrind", "-q", "--error-exitcode=9", "--leak-check=full"]
    check_drive(host_platform(), tmp_path, valgrind)
