"""A body's FMU for other simulators: with given start values, and binaries for chosen platforms."""

import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from roadrig.errors import InputError
from roadrig.progress import Progress, silent
from roadrig.toolchain.archive import pack, unpack
from roadrig.toolchain.assembly import add_binary, change_identifier, scratch_folder
from roadrig.toolchain.build import body_fmus
from roadrig.toolchain.build_cache import in_parallel
from roadrig.toolchain.documentation import write_page
from roadrig.toolchain.platforms import PLATFORMS, host_platform
from roadrig.toolchain.start_values import write_start_values

COMMONEST_PLATFORMS = ("linux-x86_64", "windows-x86_64", "macos-arm64")


@dataclass(frozen=True)
class Export:
    """One FMU to write. `subject` heads its documentation."""

    file: Path
    body: str
    start_values: Mapping[str, float]
    subject: str

    @property
    def identifier(self) -> str:
        """The model identifier: a C name of the body and the file, so that no two units share one."""
        if self.file.stem == self.body:
            return self.body
        # Coding each other character, where dropping it would be shorter, keeps `a-b` apart from `a_b`.
        return re.sub(
            r"\W", lambda other: f"_{ord(other[0]):x}_", f"{self.body}_{self.file.stem}", flags=re.A
        )


def choose_platforms(asked: Iterable[str] = ()) -> list[str]:
    """Those platforms, checked. By default this machine's, and the commonest of each other system."""
    names = [name.strip().lower() for name in asked]
    if not names:
        by_system = {PLATFORMS[name].system_folder: name for name in (*COMMONEST_PLATFORMS, host_platform())}
        return list(by_system.values())
    for name in names:
        if name not in PLATFORMS:
            raise InputError(f"--platform {name}: unknown. The platforms are {', '.join(PLATFORMS)}.")
    return list(dict.fromkeys(names))


def write_fmus(exports: Sequence[Export], platforms: Sequence[str], progress: Progress = silent) -> None:
    """Write each FMU with a binary for each of the platforms."""
    fmus = body_fmus(sorted({export.body for export in exports}), progress)
    with scratch_folder() as trees:
        for body, fmu in fmus.items():
            unpack(fmu, trees / body)
            shutil.rmtree(trees / body / "binaries")
        jobs = list(product(fmus, platforms))
        in_parallel(lambda job, report: add_binary(trees / job[0], *job, report, platforms), jobs, progress)
        for export in exports:
            progress(f"Writing {export.file.name}", None)
            with scratch_folder() as tree:
                shutil.copytree(trees / export.body, tree, dirs_exist_ok=True)
                write_start_values(tree, export.start_values)
                change_identifier(tree, export.identifier)
                write_page(tree, platforms, export.subject)
                pack(tree, export.file)
