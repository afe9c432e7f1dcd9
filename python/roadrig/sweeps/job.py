"""All that a worker needs beside roadrig itself, and the fingerprint of what decides the results."""

import functools
import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from roadrig.description.documents import child
from roadrig.description.paths import path_entries, relocated
from roadrig.errors import InputError
from roadrig.progress import Progress
from roadrig.sweeps.case_process import BODIES_FOLDER, EVALUATOR_FILE, Evaluator
from roadrig.sweeps.cases import Cases
from roadrig.sweeps.pickling import pickle_with_digest
from roadrig.toolchain.build import body_fmus
from roadrig.toolchain.build_cache import fingerprint
from roadrig.toolchain.platforms import host_platform

MAX_FILE_BYTES = 1_000_000_000

_LAYERS_THAT_ONLY_SHOW = ("cli", "report")


class Job:
    def __init__(self, cases: Cases, evaluator: Evaluator, progress: Progress) -> None:
        self.cases = cases
        self.places: dict[Path, Path] = {}
        """Each file that a case names, and its place in the job's folder: `DIGEST-NAME`, on any system."""
        pickled, evaluator_digest = pickle_with_digest(evaluator)
        self._files = {EVALUATOR_FILE: pickled}
        """Each file's content by its place. It is read once, so an edit during the sweep reaches no run."""
        design = cases.design
        digest = hashlib.sha256(design.picks.astype("<i8").tobytes())
        given = {key: [value.given for value in values] for key, values in design.values.items()}
        digest.update(json.dumps([given, evaluator_digest, code_fingerprint()]).encode())
        bodies: set[str] = set()
        for run in design.unlike_runs():
            try:
                data = cases.data(run)
            except InputError as error:
                digest.update(ascii(error).encode())
                continue
            named = [Path(table[key[-1]]) for key, table in path_entries(data)]
            for file in filter(os.path.isfile, named):
                self._add_file(file)
            bodies |= body_names(data["vehicle"])
            places = {file: self.places.get(file, file) for file in named}
            digest.update(json.dumps(relocated(data, places)).encode())
        fmus = list(body_fmus(sorted(bodies), progress).values())
        self._bodies = {host_platform(): {fmu.name: fmu.read_bytes() for fmu in fmus}}
        self.fingerprint = fingerprint(fmus, digest.hexdigest())

    def case(self, run: int) -> bytes:
        """The run's data as JSON, with its paths relative to the job's folder. Raises `InputError`."""
        data = self.cases.data(run)
        try:
            return json.dumps(relocated(data, self.places)).encode()
        except KeyError as error:
            raise InputError(f"there is no file {error.args[0]}") from None

    def files_for(self, platform: str, progress: Progress) -> dict[str, bytes]:
        """All files by their places, with the body FMUs built for that platform."""
        if platform not in self._bodies:
            self._bodies[platform] = _built_for(platform, self._bodies[host_platform()], progress)
        return self._files | {f"{BODIES_FOLDER}/{name}": fmu for name, fmu in self._bodies[platform].items()}

    def _add_file(self, file: Path) -> None:
        """A place holds the digest of the content, so the data that names it changes when the file does."""
        if file in self.places:
            return
        try:
            if file.stat().st_size + sum(map(len, self._files.values())) > MAX_FILE_BYTES:
                raise InputError(
                    f"{file}: takes the sweep's files past the limit of {MAX_FILE_BYTES / 1e9:g} GB"
                )
            content = file.read_bytes()
        except OSError as error:
            raise InputError(f"{file}: cannot be read: {error.strerror}") from None
        self.places[file] = Path(f"{hashlib.sha256(content).hexdigest()[:20]}-{file.name[-50:]}")
        self._files[self.places[file].name] = content


def body_names(vehicle: dict[str, Any]) -> set[str]:
    """The bodies that unchecked data needs: whether a case is valid may depend on its numbers."""
    if vehicle.get("kind") == "motorcycle":
        return {"MotorcycleBody"}
    units = vehicle["units"] if isinstance(vehicle.get("units"), list) else []
    listed = [axles for unit in units if isinstance(axles := child(unit, "axles"), list)]
    on_road = [sum(not child(axle, "lifted") for axle in axles) for axles in listed]
    return {f"TrailerBody{min(count, 3)}Axle" for count in on_road if count}


@functools.cache
def code_fingerprint() -> str:
    """The version is not enough: it stays the same while a checkout is edited."""
    package = Path(__file__).parents[1]
    sources = sorted(package.rglob("*.py"))
    return fingerprint(
        file for file in sources if file.relative_to(package).parts[0] not in _LAYERS_THAT_ONLY_SHOW
    )


def _built_for(platform: str, fmu_names: Iterable[str], progress: Progress) -> dict[str, bytes]:
    from roadrig.fmi.export import Export, write_fmus
    from roadrig.toolchain.assembly import scratch_folder

    with scratch_folder() as folder:
        exports = [Export(folder / name, Path(name).stem, {}, Path(name).stem) for name in fmu_names]
        write_fmus(exports, [platform], progress)
        return {export.file.name: export.file.read_bytes() for export in exports}
