"""The steps from OpenModelica's output to a finished FMU. The slow ones are cached by their inputs."""

import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from roadrig.cache import cache_folder
from roadrig.progress import Progress
from roadrig.toolchain import binary, platforms
from roadrig.toolchain.archive import pack
from roadrig.toolchain.build_cache import files_under, fingerprint, made_once
from roadrig.toolchain.documentation import add_documentation, write_page
from roadrig.toolchain.library import PREBUILT
from roadrig.toolchain.model_description import model_identifier, read_description, write_description
from roadrig.toolchain.prefixes import PREFIX_FILES, prefixed_names, write_prefixes
from roadrig.toolchain.sources import add_layer


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="roadrig-") as folder:
        yield Path(folder)


def cached_translation(
    name: str, files: Sequence[Path], translate: Callable[[Path], None], progress: Progress, *extras: str
) -> Path:
    """The source FMU that `translate` makes of those Modelica files, unpacked."""
    key = fingerprint([*files, Path(__file__).with_name("openmodelica.py")], *extras)
    return made_once(cache_folder("translated") / f"{name}-{key}", translate, progress)


def assemble(
    translation: Path, modelica_files: Sequence[Path], fmu: Path, stamp: str, progress: Progress
) -> None:
    """Write the FMU for this machine: the generated code with our layer, documentation and a binary."""
    with scratch_folder() as tree:
        shutil.copytree(translation, tree, dirs_exist_ok=True)
        add_layer(tree)
        add_documentation(tree, modelica_files)
        host = platforms.host_platform()
        write_page(tree, [host])
        add_binary(tree, fmu.stem, host, progress)
        names = binary_of(tree, fmu.stem, host, progress).with_name(binary.EXTERNAL_NAMES)
        write_prefixes(tree / "sources", fmu.stem, names.read_text(encoding="utf-8").split())
        pack(tree, fmu, stamp)


def add_binary(tree: Path, name: str, platform: str, progress: Progress, among: Sequence[str] = ()) -> None:
    """Put the binary for one of its platforms into an unpacked FMU whose model identifier is `name`."""
    library = binary_of(tree, name, platform, progress)
    for folder in platforms.fmi2_folders(platform, among):
        (tree / "binaries" / folder).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(library, tree / "binaries" / folder / library.name)


def change_identifier(tree: Path, identifier: str) -> None:
    """Give an unpacked FMU, which has its binaries, another model identifier. Nothing is compiled."""
    description = read_description(tree)
    for library in list(tree.glob(f"binaries/*/{model_identifier(description)}.*")):
        library.rename(library.with_stem(identifier))
    for interface in description.iterfind("*[@modelIdentifier]"):
        interface.set("modelIdentifier", identifier)
    write_description(tree, description)
    write_prefixes(tree / "sources", identifier, prefixed_names(tree / "sources"))


def binary_of(tree: Path, name: str, platform: str, progress: Progress) -> Path:
    """The shared library that an unpacked FMU's sources compile to: the wheel's, or one from the cache."""
    file_name = name + platforms.PLATFORMS[platform].suffix
    sources = [file for file in files_under(tree / "sources") if not any(map(file.match, PREFIX_FILES))]
    key = f"{platform}-{fingerprint(sources)}"
    if (PREBUILT / key / file_name).exists():
        return PREBUILT / key / file_name

    def compile_into(folder: Path) -> None:
        progress(f"Compiling {name} for {platform}", None)
        binary.compile_binary(tree, platform, folder / file_name)

    folder = cache_folder(f"binaries/{fingerprint([Path(binary.__file__)])}") / key
    return made_once(folder, compile_into, progress) / file_name
