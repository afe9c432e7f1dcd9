"""What a wheel carries so that it needs no compiler: each body's FMU, and its binary for every platform."""

import shutil
from itertools import product
from pathlib import Path

from roadrig.progress import Progress, silent
from roadrig.toolchain.archive import pack, unpack
from roadrig.toolchain.assembly import binary_of, scratch_folder
from roadrig.toolchain.build import body_fmus
from roadrig.toolchain.build_cache import fingerprint, in_parallel
from roadrig.toolchain.library import LIBRARY, ROOT
from roadrig.toolchain.platforms import PLATFORMS


def prebuild(folder: Path, progress: Progress = silent) -> None:
    """Fill the folder that an installed roadrig knows as `PREBUILT`."""
    shutil.copytree(LIBRARY, folder / LIBRARY.relative_to(ROOT))
    shutil.copy(ROOT / "LICENSE", folder)
    fmus = body_fmus(progress=progress)
    with scratch_folder() as trees:
        for name, fmu in fmus.items():
            unpack(fmu, trees / name)
            shutil.rmtree(trees / name / "binaries")
            pack(trees / name, folder / f"{name}.zip", fingerprint([fmu]))

        def add(job: tuple[str, str], report: Progress) -> None:
            library = binary_of(trees / job[0], *job, report)
            shutil.copytree(library.parent, folder / library.parent.name)

        in_parallel(add, list(product(fmus, PLATFORMS)), progress)
