"""Unpacking an FMU into the cache, once for each content."""

import lzma
import shutil
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from roadrig.cache import cache_folder, file_digest
from roadrig.errors import InputError
from roadrig.progress import silent

MOST_UNPACKED_BYTES = 4 * 2**30
MOST_DESCRIPTION_BYTES = 256 * 2**20
MOST_FILES = 200_000
DESCRIPTION = "modelDescription.xml"

# zipfile raises RuntimeError for encryption and for an unknown compression.
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def unpack(path: Path, copy: int = 0) -> Path:
    """The folder that holds the FMU's files. Each `copy` is a separate folder."""
    try:
        digest = file_digest(path)[:24]
    except OSError as error:
        raise InputError(f"{path}: cannot read the FMU: {error.strerror}.") from None
    folder = cache_folder("unpacked") / f"{digest}-{copy}"
    if folder.exists():
        return folder

    # Imported late, because its file lock is slow to import and most runs find the folder.
    from roadrig.toolchain.build_cache import made_once

    try:
        with zipfile.ZipFile(path) as archive:
            _check_listing(path, archive.infolist())
            return made_once(folder, lambda draft: _extract(archive, draft), silent)
    except _DAMAGE as error:
        raise InputError(f"{path}: the file is corrupt or is not an FMU: {error}.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot unpack the FMU: {error}.") from None


def _check_listing(path: Path, members: list[zipfile.ZipInfo]) -> None:
    if len(members) > MOST_FILES:
        raise InputError(f"{path}: the FMU holds {len(members)} files; the limit is {MOST_FILES}.")
    # zipfile never yields more than a member's declared size.
    size = sum(member.file_size for member in members)
    if size > MOST_UNPACKED_BYTES:
        raise InputError(
            f"{path}: the FMU unpacks to {size / 2**30:.1f} GiB; "
            f"the limit is {MOST_UNPACKED_BYTES / 2**30:g} GiB."
        )
    for member in members:
        name = _member_path(member)
        if name.anchor or ".." in name.parts or any(PureWindowsPath(part).drive for part in name.parts):
            raise InputError(f"{path}: the FMU holds a path that leaves its folder: {member.filename!r}.")
    sizes = [member.file_size for member in members if _member_path(member).parts == (DESCRIPTION,)]
    if not sizes:
        raise InputError(f"{path}: this is not an FMU: it has no {DESCRIPTION} at its top level.")
    if max(sizes) > MOST_DESCRIPTION_BYTES:
        raise InputError(
            f"{path}: {DESCRIPTION} is over the limit of {MOST_DESCRIPTION_BYTES / 2**20:g} MiB."
        )


def _member_path(member: zipfile.ZipInfo) -> PureWindowsPath:
    """Read by the rules of Windows on every system: they know both separators, and drives."""
    return PureWindowsPath(member.filename)


def _extract(archive: zipfile.ZipFile, folder: Path) -> None:
    for member in archive.infolist():
        parts = _member_path(member).parts
        if member.filename.endswith(("/", "\\")) or parts[:1] == ("sources",):
            continue
        target = folder.joinpath(*parts)
        target.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(member) as source, target.open("wb") as destination:
            shutil.copyfileobj(source, destination)
        if (member.external_attr >> 16) & 0o100:  # Some FMUs start a program from their resources.
            target.chmod(0o755)
