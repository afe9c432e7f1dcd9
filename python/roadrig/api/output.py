"""The one way that a command writes its folder.

Files appear whole or not at all. A command replaces only its own earlier results of the same input. Those of
another input move to `earlier/`, and any other file that is in the way is a reason to refuse.
"""

import hashlib
import logging
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

from filelock import FileLock

from roadrig.api.output_record import Written, read_record, write_record
from roadrig.cache import cache_folder, file_digest
from roadrig.description.catalogue import BUILTIN_FOLDER, BUILTIN_PREFIX
from roadrig.description.origin import Described
from roadrig.description.paths import own_file
from roadrig.errors import InputError
from roadrig.filesystem import EARLIER, way_to

RESULTS_CSV, SUMMARY_JSON, REPORT_HTML = RESULT_FILES = ("results.csv", "summary.json", "report.html")

_STAGING = ".roadrig-staging"

_log = logging.getLogger(__name__)


def default_folder(name: str, command: str, source: object) -> Path:
    """`results/NAME`, or a variant if another command, or a file other than `source`, has results there."""
    file = own_file(source)

    def is_free(folder: Path) -> bool:
        record = read_record(folder)
        if command not in record:
            return not record
        return file is None or record[command].source_file in (None, file)

    name = name.removeprefix(BUILTIN_PREFIX)
    usual = Path("results", _safe_name(name))
    if is_free(usual):
        return usual
    return _first_that(is_free, usual.with_name(_safe_name(f"{file.parent.name}-{name}" if file else name)))


class OutputFolder:
    """A folder that can take a command's results. Make it before the work starts: that is when it refuses.

    `options` is whatever decides the results beside the vehicle or the scenario, as plain data. `inputs`
    are further files that the work reads, which its results must not displace.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        command: str,
        described: Described | None = None,
        *,
        options: object = None,
        names: Iterable[str] = RESULT_FILES,
        inputs: Iterable[Path] = (),
    ) -> None:
        described = described or Described(name="")
        self.path, self._command = Path(path).expanduser(), command
        self._request = _request(described, options, self.path)
        with self._lock(), self._explaining_errors():
            nearest = next(folder for folder in (self.path, *self.path.parents) if os.path.lexists(folder))
            tempfile.TemporaryFile(dir=nearest).close()
            record = read_record(self.path)
            self._refuse_to_replace(names, record)
        own = {(self.path / name).resolve() for name in record.get(command, Written()).digests}
        for file in (*described.files, *inputs):
            if file.resolve() in own:
                raise InputError(
                    f"{file} is an input, and new results in its folder would replace it. "
                    "Name another output folder (-o)."
                )

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Give an empty folder to write files in. If the block ends well, they are put in place."""
        staging = self.path / _STAGING
        with self._lock(), self._explaining_errors():
            shutil.rmtree(staging, ignore_errors=True)
            staging.mkdir(parents=True)
            try:
                yield staging
                self._publish(staging)
            finally:
                shutil.rmtree(staging, ignore_errors=True)

    def _publish(self, staging: Path) -> None:
        new = replace(self._request, digests={file.name: file_digest(file) for file in staging.iterdir()})
        record = read_record(self.path)
        self._refuse_to_replace(new.digests, record)
        if (old := record.get(self._command)) and not old.has_input_of(new):
            self._set_aside(old)
            record = read_record(self.path)
        _put(staging, self.path, record, self._command, new)

    def _set_aside(self, old: Written) -> None:
        def can_take(folder: Path) -> bool:
            there = read_record(folder).get(self._command, Written())
            in_the_way = (
                name not in there.digests and os.path.lexists(folder / name) for name in old.digests
            )
            return not os.path.lexists(folder) or (there.has_input_of(old) and not any(in_the_way))

        folder = _first_that(can_take, self.path / EARLIER / _safe_name(old.label))
        folder.mkdir(parents=True, exist_ok=True)
        _put(self.path, folder, read_record(folder), self._command, old)
        _log.info("The earlier results here had another input. They are now in %s", folder)

    def _refuse_to_replace(self, names: Iterable[str], record: dict[str, Written]) -> None:
        writers = {name: command for command, written in record.items() for name in written.digests}
        for name in names:
            if os.path.lexists(self.path / name) and writers.get(name) != self._command:
                cause = (
                    f"`roadrig {writers[name]}` wrote it"
                    if name in writers
                    else "roadrig did not write it, or it has been changed since"
                )
                raise InputError(
                    f"{self.path / name} is in the way: {cause}. Move it, or name another output folder (-o)."
                )

    def _lock(self) -> FileLock:
        key = hashlib.sha256(os.fsencode(os.path.realpath(self.path))).hexdigest()
        # A few locks serve all folders, so that they do not pile up in the cache.
        return FileLock(cache_folder("locks") / f"output-{key[:2]}.lock")

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"cannot write to the folder {self.path}: {error.strerror or error}") from error


def _request(described: Described, options: object, folder: Path) -> Written:
    def digest(*data: object) -> str:
        return hashlib.sha256(ascii(data).encode()).hexdigest()[:20]

    file = described.source_file
    is_builtin = file is not None and file.is_relative_to(BUILTIN_FOLDER)
    changes = [f"{key.rpartition('.')[2]}-{value}" for key, value in described.overrides.items()]
    # An override may name a file from the working folder.
    overrides = described.overrides and (sorted(described.overrides.items()), way_to(Path.cwd(), folder))
    return Written(
        label=_safe_name("-".join([file.stem if file else described.name, *changes])),
        source_file=None if is_builtin else file,
        arguments=digest(file.name, is_builtin, overrides, options) if file else "",
        content=digest(described.input, options),
    )


def _put(source: Path, folder: Path, record: dict[str, Written], command: str, written: Written) -> None:
    """Move the files into the folder, in place of those that the command has in its `record`."""
    # In this order, an interruption leaves files of one run only, and all of them on record.
    for name in record.get(command, Written()).digests:
        (folder / name).unlink()
    write_record(folder, record | {command: written})
    for name in written.digests:
        (source / name).replace(folder / name)


def _first_that(fits: Callable[[Path], bool], folder: Path) -> Path:
    """The folder, or else the same with the lowest number that fits."""
    names = (folder.with_name(f"{folder.name}-{number}") if number > 1 else folder for number in count(1))
    return next(filter(fits, names))


def _safe_name(name: str) -> str:
    return re.sub(r"[^\w.-]+", "-", name)[:80].strip(".-") or "unnamed"
