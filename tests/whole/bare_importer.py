"""Drives a whole FMU in importer.c, on any platform, and compares that with FMPy on this one."""

import functools
import shutil
import subprocess
from pathlib import Path

import numpy as np

from roadrig.fmi.importer import fmpy
from roadrig.toolchain.binary import run_compiler
from roadrig.toolchain.platforms import PLATFORMS, host_platform
from tests.whole.importing import BARE_VAN, Vehicle, export, unpacked

HEADERS = Path(fmpy.__file__).with_name("c-code")


@functools.cache
def van_on_a_rough_road(platform):
    """Its rig has tables, and its body gets other parameters in a wind."""
    road = {"bump": {"distance": 2}}
    return export({"vehicle": BARE_VAN, "manoeuvre": {"kind": "straight"}, "road": road}, platform)


def check_drive(platform, folder, launcher=(), job="once"):
    """importer.c must find what FMPy finds on this machine."""
    with Vehicle(van_on_a_rough_road(host_platform())) as instance:
        steps = instance.drive([0.025] * 20, lambda time: {"steer": 0.04 * time, "wind.y": 20 * time})
    references = [instance.variables[name].valueReference for name in ("steer", "wind.y", steps.columns[0])]

    fmu = van_on_a_rough_road(platform)
    tree = shutil.copytree(unpacked(fmu), folder / unpacked(fmu).name)
    source = Path(__file__).with_name("importer.c")
    run_compiler(
        PLATFORMS[platform].target, ["-O1", "-w", f"-I{HEADERS}", source, "-o", "importer.exe"], folder
    )
    resources = (tree / "resources").as_uri()
    if "windows" in platform:
        resources = resources.replace(folder.as_uri(), "file:///T:")
    library = next(tree.glob("binaries/*/*"))
    guid = fmpy.read_model_description(fmu, validate=False).guid
    arguments = [f"./{library.name}", guid, resources, *references, len(steps.columns), job]
    # Into a file, since the services that Wine starts would hold a pipe open.
    with (folder / "printed").open("w") as printed:
        command = [*launcher, folder / "importer.exe", *map(str, arguments)]
        subprocess.run(command, cwd=library.parent, stdout=printed, timeout=600, check=True)
    np.testing.assert_allclose(np.loadtxt(folder / "printed"), steps.iloc[-1], rtol=1e-6, atol=1e-6)
