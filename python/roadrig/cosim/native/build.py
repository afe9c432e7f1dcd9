"""Builds the library in a checkout. Each function is translated and compiled again only when it changes."""

import os
import subprocess
import sys
from pathlib import Path

from roadrig.cache import cache_folder
from roadrig.cosim.native.contents import contents, name_of
from roadrig.errors import ToolchainError
from roadrig.progress import Progress
from roadrig.toolchain.binary import run_compiler
from roadrig.toolchain.build_cache import exclusive, files_under, fingerprint, made_once
from roadrig.toolchain.platforms import PLATFORMS

_FLAGS = (
    *("-shared", "-s", "-O2", "-g0", "-lm", "-fPIC", "-fvisibility=hidden"),
    *("-fno-sanitize=undefined", "-fno-stack-protector", "-Wno-override-module"),
)
_SYSTEM_FLAGS = {
    "linux": ["-Wl,-z,defs", "-ldl"],
    "macos": ["-Wl,-install_name,roadrig.dylib"],
    "windows": [],
}
# Zig does the optimising, for the platform that it is given and not for this machine's processor.
_PLAIN_TRANSLATION = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
_FMI_SOURCES = Path(__file__).parents[1] / "as_fmu" / "c"
_SHARED_SOURCE = Path(__file__).parents[2] / "toolchain" / "layer" / "described_starts.c"
_FUNCTION_TABLE = """\
#include <string.h>
{declarations}
void *find_function(const char *name) {{
{cases}
  return 0;
}}
"""


def built_library(platform: str, progress: Progress) -> Path:
    """The library for that platform, from the cache if it is there."""
    target = PLATFORMS[platform]
    file_name = f"roadrig{target.suffix}"

    def build(folder: Path) -> None:
        progress(f"Compiling the models for {platform}", None)
        (folder / "functions.c").write_text(_function_table(), encoding="utf-8")
        sources = [*map(str, _translations(progress)), "functions.c", str(_FMI_SOURCES / "fmu.c")]
        flags = [*_FLAGS, *_SYSTEM_FLAGS[platform.partition("-")[0]], f"-I{_SHARED_SOURCE.parent}"]
        flags += [f'-DPLATFORM="{platform}"', f'-DLIBRARY_SUFFIX="{target.suffix}"']
        run_compiler(target.target, [*flags, *sources, "-o", file_name], folder)

    key = fingerprint(
        [Path(__file__), _SHARED_SOURCE, *files_under(_FMI_SOURCES)], target.target, *contents()
    )
    return made_once(cache_folder("models") / f"{platform}-{key}", build, progress) / file_name


def _translations(progress: Progress) -> list[Path]:
    """Numba runs in a process of its own, so that its settings there and here leave each other alone."""
    folder = cache_folder("models/functions")
    files = [folder / f"{digest}.ll" for digest in contents()]
    with exclusive(cache_folder("locks") / "translating.lock", progress):
        if not all(map(Path.exists, files)):
            environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
            environment |= _PLAIN_TRANSLATION | {"PYTHONPATH": os.pathsep.join(sys.path)}
            command = [sys.executable, "-P", "-m", "roadrig.cosim.native.translate", str(folder)]
            result = subprocess.run(
                command, env=environment, capture_output=True, text=True, errors="replace"
            )
            if result.returncode or not all(map(Path.exists, files)):
                cause = result.stderr.strip()[-6000:] or "One has changed since this program began."
                raise ToolchainError(f"The models could not be compiled. {cause}")
    return files


def _function_table() -> str:
    names = {f"roadrig_{digest}": name_of(item.function) for digest, item in contents().items()}
    return _FUNCTION_TABLE.format(
        declarations="\n".join(f"int {symbol}();" for symbol in names),
        cases="\n".join(f'  if (!strcmp(name, "{name}")) return {symbol};' for symbol, name in names.items()),
    )
