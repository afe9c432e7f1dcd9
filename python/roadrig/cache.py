"""Where roadrig keeps what it can make again."""

import functools
import hashlib
import os
import time
from collections.abc import Hashable, Iterable
from pathlib import Path

import platformdirs

_COARSEST_FILE_CLOCK = 2.5  # s


def cache_folder(name: str) -> Path:
    """A folder of that name in the user's cache, or under `ROADRIG_CACHE` if that is set."""
    root = os.environ.get("ROADRIG_CACHE") or platformdirs.user_cache_dir("roadrig")
    folder = Path(root).absolute() / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def revision(files: Iterable[str | Path]) -> Hashable:
    """A key for what is worked out from those files, which differs once any of them has changed.

    A file that changed a moment ago may change again in the same tick of its clock, so it has no lasting key.
    """
    try:
        stats = {file: os.stat(file) for file in files}  # noqa: PTH116
    except OSError:
        return object()
    changed = max((max(each.st_mtime, each.st_ctime) for each in stats.values()), default=0.0)
    if time.time() - changed < _COARSEST_FILE_CLOCK:
        return object()
    return tuple(
        (file, each.st_dev, each.st_ino, each.st_size, each.st_mtime_ns, each.st_ctime_ns)
        for file, each in stats.items()
    )


def file_digest(file: Path) -> str:
    """The SHA-256 of its content, which is read again only if it may have changed."""
    return _digest(file, revision([file]))


@functools.lru_cache(maxsize=64)
def _digest(file: Path, _revision: Hashable) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
