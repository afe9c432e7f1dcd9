"""Bytes counted by the C library, and Valgrind, in an importer written in C."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from roadrig.toolchain.binary import run_compiler
from roadrig.toolchain.platforms import PLATFORMS, host_platform
from roadrig.toolchain.start_values import write_start_values
from tests.toolchain.layer.driver import TRAILER, description_of, library_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="counts bytes with glibc's mallinfo")

PORTS = {
    TRAILER: ("MExt[1]", "Info.BdyFrm.Geom.Ang.Beta"),
    "MotorcycleBody": ("FExt[1]", "PCpF[1]"),
    "Hybrid": ("u", "root"),
}
SLACK = 16_000
"""Bytes. glibc counts as allocated the freed blocks that it keeps at hand."""


@pytest.fixture(scope="module")
def importer(unpacked, tmp_path_factory):
    folder = tmp_path_factory.mktemp("importer")
    source = Path(__file__).with_name("importer.c")
    arguments = ["-O1", "-s", f"-I{unpacked(TRAILER)}/sources", str(source), "-o", "importer"]
    run_compiler(PLATFORMS[host_platform()].target, arguments, folder)
    return folder / "importer"


def arguments_for(folder, name, instances, steps):
    description = description_of(folder)
    references = {variable.name: variable.valueReference for variable in description.modelVariables}
    ports = [references[port] for port in PORTS[name]]
    fmu = [library_of(folder), description.guid, (folder / "resources").as_uri()]
    return [str(each) for each in (*fmu, *ports, instances, steps)]


@pytest.mark.parametrize(
    ("name", "instances", "steps"),
    [(TRAILER, 5000, 2_000_000), ("MotorcycleBody", 5000, 2_000_000), ("Hybrid", 1100, 50_000)],
)
def test_memory_stays_flat(importer, unpacked, name, instances, steps, tmp_path):
    folder = shutil.copytree(unpacked(name), tmp_path / name)
    if name == TRAILER:
        # In air, a body that falls for half an hour tumbles chaotically, and may diverge.
        write_start_values(folder, {"Af": 0.0})
    printed = subprocess.check_output([importer, *arguments_for(folder, name, instances, steps)])
    after_instances, after_steps = map(int, printed.split())
    assert after_instances < SLACK
    assert after_steps < SLACK


@pytest.mark.skipif(not shutil.which("valgrind"), reason="Valgrind is not installed")
@pytest.mark.parametrize("name", [TRAILER, "Hybrid"])
def test_valgrind_finds_nothing(importer, unpacked, name, tmp_path):
    folder = shutil.copytree(unpacked(name), tmp_path / name)
    write_start_values(folder, {PORTS[name][0]: 0.5})
    options = [
        "--quiet",
        "--error-exitcode=9",
        "--leak-check=full",
        "--errors-for-leak-kinds=definite,indirect",
    ]
    command = ["valgrind", *options, importer, *arguments_for(folder, name, 0, 100)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
