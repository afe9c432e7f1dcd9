"""Puts the FMU of a packaged rig together. With a wheel's binaries, nothing is compiled."""

import hashlib
import shutil
import uuid
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from roadrig.cosim.as_fmu.description import model_description
from roadrig.cosim.as_fmu.interface import PackagedRig
from roadrig.cosim.as_fmu.rig_file import rig_file
from roadrig.cosim.native.library import library_file
from roadrig.errors import InputError
from roadrig.progress import Progress, silent
from roadrig.toolchain.archive import pack, unpack
from roadrig.toolchain.assembly import binary_of, scratch_folder
from roadrig.toolchain.build_cache import in_parallel
from roadrig.toolchain.documentation import add_documentation
from roadrig.toolchain.library import LIBRARY, needed_files
from roadrig.toolchain.platforms import PLATFORMS, fmi2_folders


def write_fmu(
    packaged: PackagedRig,
    file: Path,
    version: int,
    platforms: Sequence[str],
    page: bytes,
    progress: Progress = silent,
) -> None:
    """The model identifier is the file's name. `page` is the HTML of its documentation."""
    for block in packaged.rig.blocks:
        if block.sample_time or not block.model.in_library:
            raise InputError(
                f"'{block.name}' is not one of roadrig's own models, so it cannot go into an FMU"
            )
    digest = hashlib.sha256(rig_file(packaged, "") + model_description(packaged, file.stem, "", version))
    guid = f"{{{uuid.UUID(digest.hexdigest()[:32])}}}"
    bodies = {block.fmu.path.stem: block.fmu.path for block in packaged.rig.fmus}
    with scratch_folder() as tree, scratch_folder() as unpacked:
        for name, fmu in bodies.items():
            unpack(fmu, unpacked / name)

        def add_body(job: tuple[str, str], report: Progress) -> None:
            binary = binary_of(unpacked / job[0], *job, report)
            _copy(binary, tree / "resources" / job[1] / binary.name)

        in_parallel(add_body, list(product(bodies, platforms)), progress)
        for platform in platforms:
            for folder in _binary_folders(platform, platforms, version):
                name = file.stem + PLATFORMS[platform].suffix
                _copy(library_file(platform, progress), tree / "binaries" / folder / name)
        progress(f"Writing {file.name}", None)
        (tree / "resources" / "rig.bin").write_bytes(rig_file(packaged, guid))
        (tree / "modelDescription.xml").write_bytes(model_description(packaged, file.stem, guid, version))
        add_documentation(tree, needed_files(LIBRARY, set(bodies)))
        (tree / "documentation" / "index.html").write_bytes(page)
        pack(tree, file)


def _binary_folders(platform: str, platforms: Sequence[str], version: int) -> list[str]:
    if version == 2:
        return fmi2_folders(platform, platforms)
    # FMPy loads from `aarch64-linux`, but first asks for a Linux binary in an older folder.
    needs_copy = platform == "linux-aarch64" and "linux-x86_64" not in platforms
    return [PLATFORMS[platform].tuple, *["linux64"] * needs_copy]


def _copy(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, destination)
