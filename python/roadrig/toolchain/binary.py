"""Compiles an unpacked FMU's sources to a shared library, for any platform, with zig's C compiler."""

import importlib.metadata
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from roadrig.cache import cache_folder
from roadrig.errors import ToolchainError
from roadrig.progress import silent
from roadrig.toolchain.build_cache import fingerprint, made_once
from roadrig.toolchain.model_description import read_description, source_files
from roadrig.toolchain.platforms import PLATFORMS
from roadrig.toolchain.prefixes import FUNCTIONS_UNIT, PREFIX_FILES
from roadrig.toolchain.sources import EQUATIONS_UNIT, LAYER_UNIT, LIBRARY_UNITS, SETUP_UNIT, included_files

EXTERNAL_NAMES = "external_names.txt"
"""The file beside a compiled library that lists the names which its objects define for the linker."""

_FLAGS = (
    *("-I.", "-w", "-g0", "-fPIC", "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections"),
    *("-fno-sanitize=undefined", "-fno-stack-protector", "-fno-math-errno", "-DROADRIG_HIDES_NAMES"),
    "-fno-global-isel",  # three times as slow on the long functions that set the variables up
)
# Only the equations and the layer run at every step. Optimising the rest would triple the time of a build.
_OPTIMISED = (EQUATIONS_UNIT, LAYER_UNIT)
_ARCHIVE_HEAD = 68  # bytes: the archive's mark, and the header of its first member


def compile_binary(folder: Path, platform: str, output: Path) -> None:
    """Write the library of the FMU in `folder`, which has our layer, to `output`, with `EXTERNAL_NAMES`."""
    sources, target = folder / "sources", PLATFORMS[platform].target
    description = read_description(folder)
    own = [EQUATIONS_UNIT, SETUP_UNIT]
    libraries = [unit for unit in source_files(description) if unit.startswith(LIBRARY_UNITS)]
    others = [unit for unit in source_files(description) if unit not in (*own, *libraries, FUNCTIONS_UNIT)]
    runtime = [LAYER_UNIT, *others]
    with tempfile.TemporaryDirectory(prefix="roadrig-") as name:
        scratch = Path(name)
        _compile(sources, own, target, scratch)
        objects = [
            *sorted(scratch.glob("*.o")),
            *_shared_objects(sources, runtime, target, _features(sources)),
            *_shared_objects(sources, libraries, target, []),
        ]
        _link(target, objects, scratch / output.name)
        shutil.copyfile(scratch / output.name, output)
        names = _external_names(target, objects, scratch)
        output.with_name(EXTERNAL_NAMES).write_text("\n".join(names), encoding="utf-8")


def _external_names(target: str, objects: list[Path], scratch: Path) -> list[str]:
    """An archive starts with an index: a count, as many offsets, and the names that its objects define."""
    _run_zig(["ar", "rcs", "--format=gnu", "objects.a", *map(str, objects)], scratch, "The archiver failed")
    index = (scratch / "objects.a").read_bytes()[_ARCHIVE_HEAD:]
    count = int.from_bytes(index[:4], "big")
    names = (name.decode() for name in index[4 + 4 * count :].split(b"\0", count)[:count])
    return sorted({name[1:] if "macos" in target else name for name in names if name.isidentifier()})


def _link(target: str, objects: list[Path], library: Path) -> None:
    flags = ["-shared", "-s", "-O2", "-lm"]
    if "macos" in target:
        flags += ["-Wl,-dead_strip", f"-Wl,-install_name,{library.name}"]
    else:
        flags += ["-Wl,--gc-sections"] + (["-Wl,-z,defs"] if "linux" in target else [])
    run_compiler(target, [*flags, *map(str, objects), "-o", library.name], library.parent)


def run_compiler(target: str, arguments: list[str], folder: Path) -> None:
    _run_zig(["cc", "-target", target, *arguments], folder, f"The C compiler failed for {target}")


def _run_zig(arguments: list[str], folder: Path, failure: str) -> None:
    _compiler_version()
    command = [sys.executable, "-m", "ziglang", *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        raise ToolchainError(f"{failure}:\n{result.stderr.strip()[:4000]}")


def _compile(sources: Path, units: list[str], target: str, destination: Path) -> None:
    for unit in units:
        level = "-O2" if unit in _OPTIMISED else "-O0"
        output = destination.absolute() / f"{Path(unit).stem}.o"
        run_compiler(target, [*_FLAGS, level, "-c", unit, "-o", str(output)], sources)


def _shared_objects(sources: Path, units: list[str], target: str, features: list[str]) -> list[Path]:
    """These objects are compiled once for all models that have the same such units and features."""
    files = [sources / unit for unit in units]
    included = [name for file in files for name in included_files(file.read_text(encoding="utf-8"))]
    files += [sources / name for name in included if (sources / name).exists()]
    files += [*sorted(sources.glob("roadrig/*")), *_runtime_headers(sources), Path(__file__)]
    files = [file for file in files if not any(map(file.match, PREFIX_FILES))]
    key = fingerprint(files, target, _compiler_version(), *features)
    folder = made_once(
        cache_folder("objects") / key, lambda draft: _compile(sources, units, target, draft), silent
    )
    return sorted(folder.glob("*.o"))


def _runtime_headers(sources: Path) -> list[Path]:
    top = ("simulation_data.h", "openmodelica*.h")
    return sorted(file for pattern in (*top, "*/**/*.h") for file in sources.glob(pattern))


def _features(sources: Path) -> list[str]:
    """The parts of the runtime that the model turns on, such as nonlinear solvers."""
    return re.findall(
        r"#define (\w+) [1-9]", (sources / "omc_simulation_settings.h").read_text(encoding="utf-8")
    )


def _compiler_version() -> str:
    try:
        return importlib.metadata.version("ziglang")
    except importlib.metadata.PackageNotFoundError:
        raise ToolchainError("Compiling needs the C compiler: pip install 'roadrig[build]'") from None
