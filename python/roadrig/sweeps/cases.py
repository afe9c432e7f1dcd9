"""Each run's input as plain data. The scenario and its vehicles are read only once."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from roadrig.description.catalogue import Kind, is_builtin
from roadrig.description.documents import Document, Source, open_document, plain
from roadrig.description.loading import Overrides, load_scenario, load_vehicle, note_unused_copy
from roadrig.description.overrides import override, read_value
from roadrig.description.paths import anchor_paths, copied
from roadrig.description.scenario import Scenario, Vehicle
from roadrig.errors import InputError
from roadrig.sweeps.design import Design

ANALYSES = ("run", "modes", "assess")
MOST_PROBES = 500


class Cases:
    def __init__(
        self, source: Source, over: str, overrides: Overrides, design: Design, fmus: Sequence[Any] = ()
    ) -> None:
        """`fmus` are tables that join those of the scenario."""
        if over not in ANALYSES:
            raise InputError(f"--over {over}: choose from {', '.join(ANALYSES)}")
        self.over, self.design = over, design
        self._source, self._overrides = source, overrides
        self._vehicles: dict[str, dict[str, Any] | str] = {}
        named = isinstance(source, str) and is_builtin(source, "vehicle")
        expected = over != "run" and not (isinstance(source, str) and is_builtin(source, "scenario"))
        self._document = _read(source, "vehicle" if named or expected else "scenario", Path.cwd())
        self._is_vehicle = not {"vehicle", "manoeuvre"} & set(self._document.data) and (
            over != "run" or bool({"units", "body", "kind"} & set(self._document.data))
        )
        if self._is_vehicle and over == "run":
            raise InputError(
                f"{self._document.source}: is a vehicle. Give a scenario, or add --over modes or assess"
            )
        self._tables = ("vehicle", "fmus") if over == "assess" else ("vehicle",)
        """The parts of a scenario that modes or the standard tests read."""
        for key in design.values:
            if over != "run" and not self._is_vehicle and key.partition(".")[0] not in self._tables:
                prefixes = " or ".join(f"'{table}.'" for table in self._tables)
                raise InputError(f"--vary {key}: {over} does not read it. The key must begin with {prefixes}")
        data = self._document.data
        self._base: dict[str, Any] = dict(data)
        if self._is_vehicle:
            self._base = {"vehicle": data}
        if fmus:
            with self._document.blamed():
                self._base["fmus"] = [*self._base.get("fmus", ()), *plain(list(fmus), ("fmus",))]
            anchor_paths(self._base, Path.cwd())
        self.first_valid, example = self._find_valid()
        self.example = replace(example, source_file=self._document.file, overrides=dict(overrides))
        """The input of the run `first_valid`, loaded."""

    def data(self, run: int, more: Overrides | None = None) -> dict[str, Any]:
        """The part of a scenario's data that the case reads, with the vehicle inline. Raises `InputError`."""
        data = self._overridden(run, more).data
        if self.over == "run":
            return data
        return {"manoeuvre": {"kind": "straight"}} | {
            name: data[name] for name in self._tables if name in data
        }

    def si_unit(self, key: str) -> str:
        """The unit in which a bare number for that key is read, which the refusal of a wrong unit names."""
        try:
            self._load(self.data(self.first_valid, {key: "1 K^9"}))
        except InputError as error:
            if named := re.search(r"cannot be converted to ([^,]+)$", str(error).partition("\n")[0]):
                return named[1]
        return ""

    def _load(self, data: dict[str, Any]) -> Scenario | Vehicle:
        if self.over == "run":
            return load_scenario(data)
        if "fmus" in data:
            load_scenario(data)
        return load_vehicle(data["vehicle"])

    def _find_valid(self) -> tuple[int, Scenario | Vehicle]:
        """Raises `InputError` if all cases are wrong, or `MOST_PROBES` from all over the sweep are."""
        count = len(self.design)
        others = 1 + np.random.default_rng(0).permutation(count - 1)[: MOST_PROBES - 1]
        refusals = []
        for run in (0, *others.tolist()):
            try:
                loaded = self._load(self.data(run))
            except InputError as error:
                refusals.append(error)
            else:
                self._refuse_hidden_keys(run)
                return run, loaded
        tried = "No case is valid" if count <= MOST_PROBES else f"None of {MOST_PROBES} cases tried is valid"
        raise InputError(f"{self._in_its_file(refusals[0])}\n{tried}, so nothing was run.")

    def _in_its_file(self, refusal: InputError) -> InputError:
        """The first case's fault with its file and line, which plain data has lost."""
        load = load_vehicle if self._is_vehicle else load_scenario
        try:
            load(self._source, {**self._overrides, **self.design.case(0)})
        except InputError as error:
            return error
        return refusal

    def _refuse_hidden_keys(self, run: int) -> None:
        """A key that a later one overwrites would fill its column with values that no run took."""
        varied = [key for key in self.design.values if key != "vehicle"]
        places = self._overridden(run).overridden[-len(varied) :] if varied else []
        for first, (key, place) in enumerate(zip(varied, places, strict=True), start=1):
            for later_key, later in zip(varied[first:], places[first:], strict=True):
                if place[: len(later)] == later:
                    raise InputError(
                        f"--vary {key}: would have no effect, since {later_key} sets the same value"
                    )

    def _overridden(self, run: int, more: Overrides | None = None) -> Document:
        case = {**self.design.case(run), **(more or {})}
        changes = {key: value for key, value in self._overrides.items() if key not in case} | case
        base = self._document
        data = copied(self._base)
        if "vehicle" in changes:
            data["vehicle"] = self._vehicle(read_value(changes.pop("vehicle"), ""), Path.cwd())
        elif not self._is_vehicle:
            data["vehicle"] = self._vehicle(data.get("vehicle"), base.folder)
        document = Document(base.source, data, base.folder)
        for key, value in changes.items():
            is_bare = self._is_vehicle and key.partition(".")[0] not in self._tables
            override(document, f"vehicle.{key}" if is_bare else key, value)
        return document

    def _vehicle(self, source: Any, folder: Path) -> dict[str, Any]:
        if not isinstance(source, str | Path | Mapping):
            raise InputError("vehicle: must be a built-in name, a path or a table")
        if (key := repr((source, folder))) not in self._vehicles:
            try:
                document = _read(source, "vehicle", folder)
                self._vehicles[key] = document.data
                if folder == self._document.folder:
                    note_unused_copy(self._document, document)
            except InputError as error:
                self._vehicles[key] = str(error)
        if isinstance(vehicle := self._vehicles[key], str):
            raise InputError(vehicle)
        return copied(vehicle)


def _read(source: Source, kind: Kind, folder: Path) -> Document:
    document = open_document(source, kind, folder)
    document.data.setdefault("name", Path(document.source).stem)
    return document
