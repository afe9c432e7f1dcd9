"""A wheel built by pip from a git URL, installed where there is no checkout and no compiler."""

import importlib.metadata
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from roadrig.description.catalogue import builtin_files
from roadrig.toolchain.library import BODIES, ROOT
from roadrig.toolchain.platforms import PLATFORMS


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def repository_of_the_working_tree(folder):
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split(
        "\0"
    ):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    identity = ["-c", "user.name=roadrig", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy the working tree"]):
        run("git", *arguments, cwd=folder)
    return f"git+{folder.as_uri()}"


def link_dependencies(requirements, site_packages, extras=("",)):
    """Give a new environment this one's copies of those packages and what they require, and no others."""
    for requirement in map(Requirement, requirements or []):
        if requirement.marker is None or any(requirement.marker.evaluate({"extra": each}) for each in extras):
            package = importlib.metadata.distribution(requirement.name)
            tops = {file.parts[0] for file in package.files} - {"..", "__pycache__"}
            new = [top for top in tops if not (site_packages / top).exists()]
            for top in new:
                (site_packages / top).symlink_to(package.locate_file(top))
            if new:
                link_dependencies(package.requires, site_packages, ("", *requirement.extras))


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_the_installed_wheel_runs_and_exports_with_no_compiler(tmp_path):
    pip = [sys.executable, "-m", "pip"]
    run(
        *pip,
        "wheel",
        "--no-deps",
        "--no-cache-dir",
        "-w",
        tmp_path,
        repository_of_the_working_tree(tmp_path / "git"),
    )
    shutil.rmtree(tmp_path / "git")
    (wheel,) = tmp_path.glob("roadrig-*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = Counter(Path(name).name for name in archive.namelist())
    for body in BODIES:
        assert sum(names[body + suffix] for suffix in (".so", ".dll", ".dylib")) == len(PLATFORMS)
    assert names["LICENSE"] and names["CREDITS.md"]

    venv.create(tmp_path / "environment", symlinks=True)
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "environment"})
    (metadata,) = (path for path in zipfile.Path(wheel).iterdir() if path.name.endswith(".dist-info"))
    link_dependencies(importlib.metadata.PathDistribution(metadata).requires, Path(paths["purelib"]))
    for compiler in ("numba", "llvmlite"):  # Only a user's own @model may need them.
        Path(paths["purelib"], compiler).unlink()
    assert not {"ziglang", "rattler"} & {path.name for path in Path(paths["purelib"]).iterdir()}
    run(*pip, "--python", Path(paths["scripts"], "python"), "install", "--no-index", wheel)

    cache, work = tmp_path / "cache", tmp_path / "work"
    work.mkdir()
    alone = {"cwd": work, "env": {"PATH": paths["scripts"], "HOME": str(work), "ROADRIG_CACHE": str(cache)}}
    scenarios = builtin_files("scenario")
    assert {"lane-change", "caravan-sway", "roundabout", "bike-braking", "bike-wmtc"} <= set(scenarios)
    for scenario in scenarios:
        run("roadrig", "run", scenario, "--set", "duration=0.5", "-o", scenario, **alone)
        assert (work / scenario / "report.html").exists()
    run(
        "roadrig",
        "export",
        "motorcycle",
        "--platform=windows-x86_64",
        "--platform=macos-x86_64",
        "-o",
        "bike",
        **alone,
    )
    with zipfile.ZipFile(next((work / "bike").glob("*.fmu"))) as archive:
        assert {name for name in archive.namelist() if name.startswith("binaries/")} == {
            "binaries/win64/MotorcycleBody_motorcycle.dll",
            "binaries/darwin64/MotorcycleBody_motorcycle.dylib",
        }
    run("roadrig", "build", **alone)
    assert len(list((work / "fmus").iterdir())) == len(BODIES)
    run("roadrig", "export", "tractor-semitrailer", "--whole", "-o", "truck", **alone)
    assert not (cache / "tools").exists()

    shutil.rmtree(Path(paths["purelib"], "roadrig"))
    shutil.rmtree(cache)
    assert "rolls over" in run("python", ROOT / "examples/drive_with_fmpy.py", "truck/vehicle.fmu", **alone)
