"""The bodies' FMUs for this machine, built when they are out of date.

Every run passes through here, so what only a build needs is imported only then.
"""

import functools
import os
import platform
import shutil
import sys
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path

from roadrig.cache import cache_folder, revision
from roadrig.errors import InputError
from roadrig.progress import Progress, silent
from roadrig.toolchain.archive import pack, read_stamp, unpack
from roadrig.toolchain.build_cache import exclusive, files_under, fingerprint, in_parallel
from roadrig.toolchain.library import BODIES, LIBRARY, PREBUILT, ROOT, needed_files


def body_fmu(name: str, progress: Progress = silent) -> Path:
    """The FMU of one of `BODIES` for this machine, built first if it is out of date.

    If the environment variable `ROADRIG_FMUS` names a folder, the FMU there is used as it is.
    """
    return body_fmus([name], progress)[name]


def body_fmus(names: Sequence[str] = BODIES, progress: Progress = silent) -> dict[str, Path]:
    """The FMUs of several bodies, which are built side by side."""
    for name in names:
        if name not in BODIES:
            raise InputError(f"there is no body named {name!r}: the bodies are {', '.join(BODIES)}")
    if folder := os.environ.get("ROADRIG_FMUS"):
        return {name: _given_fmu(Path(folder), name) for name in names}
    plans = {name: _plan(name) for name in names}
    stale = [name for name, (fmu, stamp) in plans.items() if read_stamp(fmu) != stamp]

    def update(name: str, report: Progress) -> None:
        fmu, stamp = plans[name]
        make = _from_wheel if PREBUILT.exists() else _from_source
        update_fmu(fmu, stamp, lambda: make(fmu, stamp, report), report)

    in_parallel(update, stale, progress)
    return {name: fmu for name, (fmu, _) in plans.items()}


def update_fmu(fmu: Path, stamp: str, make: Callable[[], None], progress: Progress) -> None:
    """Call `make` unless the FMU has that stamp, perhaps from another process that was building it."""
    with exclusive(cache_folder("locks") / f"fmu-{fingerprint([], str(fmu.resolve()))}.lock", progress):
        if read_stamp(fmu) != stamp:
            fmu.parent.mkdir(parents=True, exist_ok=True)
            make()


def stamp_of(modelica_files: Sequence[Path], *extras: str) -> str:
    """What an FMU depends on: its Modelica source, this package, and the kind of machine."""
    recipe = [file for file in files_under(Path(__file__).parent) if not file.is_relative_to(PREBUILT)]
    files = [*modelica_files, *recipe, ROOT / "LICENSE"]
    return fingerprint(files, sys.platform, platform.machine(), *extras)


def _plan(name: str) -> tuple[Path, str]:
    """Where the body's FMU belongs, and the stamp that it has when up to date."""
    if PREBUILT.exists():
        stamp = fingerprint([], str(read_stamp(PREBUILT / f"{name}.zip")), sys.platform, platform.machine())
        return cache_folder("fmus") / stamp / f"{name}.fmu", stamp
    sources = [f"{folder}{os.sep}{file}" for folder, _, files in os.walk(LIBRARY) for file in files]
    return ROOT / "fmus" / f"{name}.fmu", _body_stamp(name, revision(sources))


@functools.lru_cache(maxsize=2 * len(BODIES))
def _body_stamp(name: str, _revision: Hashable) -> str:
    return stamp_of(needed_files(LIBRARY, {name}))


def _given_fmu(folder: Path, name: str) -> Path:
    fmu = folder.absolute() / f"{name}.fmu"
    if not fmu.is_file():
        raise InputError(f"ROADRIG_FMUS names {folder}, which holds no {fmu.name}")
    return fmu


def _from_source(fmu: Path, stamp: str, progress: Progress) -> None:
    from roadrig.toolchain.assembly import assemble, cached_translation, scratch_folder
    from roadrig.toolchain.openmodelica import ModelicaError, translate

    name = fmu.stem
    with scratch_folder() as scratch:
        # The compiler sees a copy of only the files that the stamp covers.
        copy = scratch / LIBRARY.name
        for file in needed_files(LIBRARY, {name}):
            (copy / file.relative_to(LIBRARY)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy / file.relative_to(LIBRARY))
        files = files_under(copy)

        def translate_into(folder: Path) -> None:
            try:
                translate(f"{LIBRARY.name}.{name}", [copy / "package.mo"], folder, progress)
            except ModelicaError as error:
                raise ModelicaError(str(error).replace(str(copy.resolve()), str(LIBRARY))) from None

        assemble(cached_translation(name, files, translate_into, progress), files, fmu, stamp, progress)


def _from_wheel(fmu: Path, stamp: str, progress: Progress) -> None:
    from roadrig.toolchain.assembly import add_binary, scratch_folder
    from roadrig.toolchain.documentation import write_page
    from roadrig.toolchain.platforms import host_platform

    with scratch_folder() as tree:
        unpack(PREBUILT / f"{fmu.stem}.zip", tree)
        add_binary(tree, fmu.stem, host_platform(), progress)
        write_page(tree, [host_platform()])
        pack(tree, fmu, stamp)
