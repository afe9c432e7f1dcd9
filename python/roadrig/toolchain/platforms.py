"""The systems and processors that binaries can be built for."""

import platform as machine
import sys
from collections.abc import Iterable
from dataclasses import dataclass

from roadrig.errors import ToolchainError


@dataclass(frozen=True)
class Platform:
    folder: str
    """The folder under binaries/ in an FMI 2.0 FMU (section 2.3 of 2.0.5)."""
    tuple: str
    """The folder in an FMI 3.0 FMU."""
    system_folder: str
    """The folder in which FMPy looks for an FMI 2.0 binary, whatever the processor."""
    suffix: str
    target: str
    """The target as zig names it, with the oldest system that the binary runs on."""


PLATFORMS = {
    "linux-x86_64": Platform("linux64", "x86_64-linux", "linux64", ".so", "x86_64-linux-gnu.2.17"),
    "linux-aarch64": Platform("aarch64-linux", "aarch64-linux", "linux64", ".so", "aarch64-linux-gnu.2.17"),
    "windows-x86_64": Platform("win64", "x86_64-windows", "win64", ".dll", "x86_64-windows-gnu"),
    "macos-x86_64": Platform("darwin64", "x86_64-darwin", "darwin64", ".dylib", "x86_64-macos.11.0"),
    "macos-arm64": Platform("aarch64-darwin", "aarch64-darwin", "darwin64", ".dylib", "aarch64-macos.11.0"),
}


def host_platform() -> str:
    """This machine's name among `PLATFORMS`."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    arm = "arm64" if system == "macos" else "aarch64"
    processor = machine.machine().lower()
    name = f"{system}-{ {'amd64': 'x86_64', 'arm64': arm, 'aarch64': arm}.get(processor, processor) }"
    if name not in PLATFORMS:
        raise ToolchainError(f"This machine is {name}. FMUs can be built for {', '.join(PLATFORMS)}.")
    return name


def fmi2_folders(platform: str, among: Iterable[str] = ()) -> list[str]:
    """Where that platform's binary belongs in an FMI 2.0 FMU that holds those platforms.

    An Arm binary is copied to where FMPy looks for it, unless the x86 binary that belongs there is present.
    """
    target = PLATFORMS[platform]
    taken = {PLATFORMS[name].folder for name in (platform, *among)}
    return [target.folder] if target.system_folder in taken else [target.folder, target.system_folder]
