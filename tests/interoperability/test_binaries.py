import re
import subprocess
import sys
from pathlib import Path

import lief
import numpy as np
import pytest

from roadrig.errors import InputError
from roadrig.fmi.export import Export, write_fmus
from roadrig.fmi.fmu import Fmu
from roadrig.fmi.importer import fmpy
from roadrig.toolchain.archive import unpack
from roadrig.toolchain.conda import Environment
from roadrig.toolchain.library import BODIES
from roadrig.toolchain.platforms import PLATFORMS, host_platform
from tests.whole.bare_importer import check_drive

lief.disable_leak_warning()

SYSTEM_LIBRARIES = {
    "linux": r"lib(c|m|dl|pthread)\.so\.\d|ld-linux.*",
    "windows": r"(?i)kernel32\.dll|ntdll\.dll|api-ms-win-crt-.*\.dll",
    "macos": r"/usr/lib/libSystem\.B\.dylib",
}
PROCESSORS = {"x86_64": "X86_64", "aarch64": "ARM64", "arm64": "ARM64"}
TARGETS = {
    "linux-x86_64": "x86_64-linux-gnu.2.17",
    "linux-aarch64": "aarch64-linux-gnu.2.17",
    "windows-x86_64": "x86_64-windows-gnu",
}
NO_SUCH_LIBRARY = 2
SYSTEM_ROOTS = {"x86_64": "sysroot_linux-64=2.17", "aarch64": "sysroot_linux-aarch64=2.17"}


def exported(body, platform, folder, start_values=None):
    """The FMU, its unpacked folder and its binary."""
    fmu, tree = folder / f"{body}.fmu", folder / f"{body} é"
    write_fmus([Export(fmu, body, start_values or {}, body)], [platform])
    unpack(fmu, tree)
    (library,) = tree.glob(f"binaries/{PLATFORMS[platform].folder}/*")
    return fmu, tree, library


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("body", BODIES)
def test_a_binary_exports_the_whole_interface_and_needs_only_system_libraries(body, platform, tmp_path):
    _, tree, library = exported(body, platform, tmp_path)
    system, processor = platform.split("-")
    binary = lief.parse(library)

    standard = (tree / "sources/fmi2FunctionTypes.h").read_text()
    interface = set(re.findall(r"\b(fmi2\w+)TYPE\b", standard))
    assert len(interface) == 44
    assert {function.name.lstrip("_") for function in binary.exported_functions} >= interface

    assert binary.abstract.header.architecture.name == PROCESSORS[processor]
    needed = [
        getattr(each, "name", each)
        for each in binary.libraries
        if getattr(getattr(each, "command", None), "name", "") != "ID_DYLIB"
    ]
    assert needed
    assert [name for name in needed if not re.fullmatch(SYSTEM_LIBRARIES[system], name)] == []
    if system == "linux":
        versions = re.findall(rb"GLIBC_2\.(\d+)", library.read_bytes())
        assert max(map(int, versions)) <= 17
    if platform == "macos-arm64":
        assert binary.has_code_signature, "Apple's processors load no unsigned code"


@pytest.mark.skipif(sys.platform != "linux", reason="the emulators run on Linux")
@pytest.mark.parametrize("platform", TARGETS)
def test_binaries_compute_what_this_machines_do(platform, tmp_path, request):
    """Linux binaries run natively or emulated, where they meet glibc 2.17. Windows ones run under Wine."""
    system, processor = platform.split("-")
    if system == "windows":
        launcher = request.getfixturevalue("wine")
    elif platform == host_platform():
        launcher = []
    else:
        launcher = Environment("glibc", (SYSTEM_ROOTS[processor],), processor=processor).launcher()

    for body, mass, start_values in [
        ("TrailerBody3Axle", "m", {"m": 4321.0, "xbdot_o[1]": 20.0, "p_o[1]": 1.0, "p_o[2]": 0.5}),
        ("MotorcycleBody", "FrmMass", {"FrmMass": 123.0, "CpRrVx0": 30.0}),
    ]:
        native, tree, _ = exported(body, host_platform(), tmp_path, start_values)
        description = fmpy.read_model_description(native)
        references = {variable.name: str(variable.valueReference) for variable in description.modelVariables}
        outputs = [variable.name for variable in description.modelVariables if variable.causality == "output"]
        result = fmpy.simulate_fmu(native, fmi_type="CoSimulation", stop_time=0.5, output_interval=0.5)

        (tmp_path / platform).mkdir(exist_ok=True)
        _, tree, library = exported(body, platform, tmp_path / platform, start_values)
        importer = tmp_path / "free_fall.exe"
        if not importer.exists():
            compiler = [sys.executable, "-m", "ziglang", "cc", "-target", TARGETS[platform], "-O2", "-s"]
            source = Path(__file__).with_name("free_fall.c")
            subprocess.run([*compiler, f"-I{tree}/sources", source, "-o", importer], check=True)
            # With no output kept, since the services that Wine starts would hold a pipe open.
            probe = subprocess.run([*launcher, importer, "absent"], stdout=subprocess.DEVNULL, timeout=300)
            if system == "windows" and probe.returncode != NO_SUCH_LIBRARY:
                pytest.skip("Wine does not start on this machine")
        resources = (tree / "resources").as_uri()
        if system == "windows":
            resources = resources.replace(tmp_path.as_uri(), "file:///T:")
        arguments = [f"./{library.name}", description.guid, resources, *map(references.get, [mass, *outputs])]
        printed = subprocess.check_output([*launcher, importer, *arguments], cwd=library.parent, timeout=300)

        expected = [result[name][-1] for name in outputs]
        np.testing.assert_allclose(np.array(printed.split(), dtype=float), expected, rtol=1e-9, atol=1e-7)

    # The whole vehicle is driven here too, since Wine takes long to start.
    check_drive(platform, tmp_path, launcher)


@pytest.mark.parametrize(
    ("platforms", "processors"),
    [
        (["linux-aarch64"], {"aarch64-linux": "ARM64", "linux64": "ARM64"}),
        (["linux-aarch64", "linux-x86_64"], {"aarch64-linux": "ARM64", "linux64": "X86_64"}),
        (["macos-arm64"], {"aarch64-darwin": "ARM64", "darwin64": "ARM64"}),
        (["macos-x86_64", "macos-arm64"], {"aarch64-darwin": "ARM64", "darwin64": "X86_64"}),
    ],
)
def test_an_arm_binary_is_in_its_own_folder_and_in_fmpys_if_that_is_free(platforms, processors, tmp_path):
    write_fmus([Export(tmp_path / "bike.fmu", "MotorcycleBody", {}, "bike")], platforms)
    unpack(tmp_path / "bike.fmu", tmp_path)
    libraries = tmp_path.glob("binaries/*/MotorcycleBody_bike.*")
    binaries = {library.parent.name: lief.parse(library) for library in libraries}
    assert {name: each.abstract.header.architecture.name for name, each in binaries.items()} == processors


@pytest.mark.skipif(sys.platform != "linux", reason="uses the Linux binaries")
def test_loading_a_binary_for_the_other_processor_names_both(tmp_path):
    (other,) = {"linux-x86_64", "linux-aarch64"} - {host_platform()}
    fmu, _, _ = exported("TrailerBody1Axle", other, tmp_path)
    with pytest.raises(InputError) as error:
        Fmu(fmu).instantiate("trailer")
    assert all(word in str(error.value) for word in (fmu.name, "x86_64", "aarch64"))
