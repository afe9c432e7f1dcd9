"""Loads vehicles and scenarios from a path, a built-in name or plain data."""

import functools
import json
import logging
import os
import pkgutil
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from roadrig.cache import revision
from roadrig.description.catalogue import BUILTIN_FOLDER, Kind, edited_copy
from roadrig.description.documents import Document, Source, dotted, open_document
from roadrig.description.origin import Assumption, Described
from roadrig.description.overrides import override, read_value
from roadrig.description.paths import existing_files, own_file
from roadrig.description.scenario import Scenario, Vehicle
from roadrig.description.scenario_file import ScenarioFile, resolve_scenario
from roadrig.description.schema import Assumptions, Refusal
from roadrig.description.vehicle import Combination
from roadrig.errors import InputError
from roadrig.hints import suggest

Overrides = Mapping[str, Any]
_Loaded = TypeVar("_Loaded", bound=Described)

_log = logging.getLogger(__name__)

# By a vehicle file's `kind`, and imported when needed. Each takes the data, notes what it assumes, and
# raises `Refusal`.
_RESOLVERS = {
    "combination": "roadrig.description.combination.resolve:resolve_combination",
    "motorcycle": "roadrig.description.motorcycle.defaults:resolve_motorcycle",
}


def load_vehicle(source: Source, overrides: Overrides | None = None) -> Vehicle:
    """Read and check a vehicle, or raise `InputError`.

    `overrides` maps dotted paths, such as `units.trailer.cm.height`, to values or to `--set` text.
    A leading `vehicle.` is allowed. None, or empty text, removes a key.
    """
    changes = dict(overrides or {})
    document = _open(read_value(changes.pop("vehicle"), "") if "vehicle" in changes else source, "vehicle")
    for path, value in changes.items():
        override(document, path.removeprefix("vehicle."), value)
    vehicle = _resolve_vehicle(document)
    return replace(vehicle, source_file=own_file(source) or document.file, overrides=dict(overrides or {}))


def load_scenario(source: Source, overrides: Overrides | None = None) -> Scenario:
    """Read and check a scenario with its vehicle, or raise `InputError`.

    `overrides` is as for `load_vehicle`, with the vehicle's keys under `vehicle.`.
    """
    document = _open(source, "scenario")
    if "units" in document.data or "body" in document.data:
        raise InputError(f"{document.source}: is a vehicle, and a scenario is needed here")
    changes = dict(overrides or {})
    vehicle_changes = {path: changes.pop(path) for path in list(changes) if path.startswith("vehicle.")}
    for path, value in changes.items():
        override(document, path, value)
    vehicle_document = _open_vehicle_of(document)
    for path, value in vehicle_changes.items():
        override(vehicle_document, path.removeprefix("vehicle."), value)
    vehicle = _resolve_vehicle(vehicle_document)
    document.data["vehicle"] = vehicle.input
    scenario = _resolve(document, lambda data, assumed: resolve_scenario(data, vehicle, assumed))
    if (log := scenario.plan.log) and log.steer_at == "road-wheels":
        scenario = replace(scenario, vehicle=_with_rigid_steering(scenario.vehicle))
    of_vehicle = tuple(replace(item, key=f"vehicle.{item.key}") for item in scenario.vehicle.assumed)
    return replace(scenario, assumed=of_vehicle + scenario.assumed, overrides=dict(overrides or {}))


def _with_rigid_steering(vehicle: Vehicle) -> Vehicle:
    """An angle that was measured at the wheels includes what they yield, so they must not yield again."""
    if not isinstance(vehicle, Combination):
        return vehicle
    first, *towed = vehicle.units
    axles = tuple(replace(axle, steer_compliance=0.0) if axle.steered else axle for axle in first.axles)
    assumed = tuple(item for item in vehicle.assumed if not item.key.endswith(".steer_compliance"))
    return replace(vehicle, units=(replace(first, axles=axles), *towed), assumed=assumed)


def _open(source: Any, kind: Kind, folder: Path | None = None) -> Document:
    if not isinstance(source, str | os.PathLike | Mapping):
        raise InputError(f"a {kind} must be a built-in name, a path or a table")
    return open_document(source, kind, folder or Path.cwd())


def _open_vehicle_of(scenario: Document) -> Document:
    source = scenario.data.get("vehicle")
    overridden = ("vehicle",) in scenario.overridden
    with scenario.blamed():
        if source is None:
            ScenarioFile.check_keys(scenario.data)
            raise Refusal(("vehicle",), "is required")
        if isinstance(source, dict):
            text = "" if overridden else scenario.text
            return Document(scenario.source, source, scenario.folder, text, prefix="vehicle.")
        try:
            vehicle = _open(source, "vehicle", None if overridden else scenario.folder)
        except InputError as error:
            raise Refusal(("vehicle",), str(error)) from None
    if not overridden:
        note_unused_copy(scenario, vehicle)
    return vehicle


def note_unused_copy(scenario: Document, vehicle: Document) -> None:
    """A built-in scenario always takes the built-in vehicle, which may surprise one who has edited a copy."""
    is_builtin = scenario.folder.is_relative_to(BUILTIN_FOLDER)
    if is_builtin and vehicle.file and (own := edited_copy(vehicle.file, "vehicle", Path())):
        _log.warning(
            "%s runs the built-in %s, not your %s. For yours, add --set vehicle=./%s",
            *(scenario.source, vehicle.source, own, own),
        )


def _resolve_vehicle(document: Document) -> Vehicle:
    kind = document.data.get("kind", "combination")
    with document.blamed():
        if "manoeuvre" in document.data:
            raise Refusal(("manoeuvre",), "belongs in a scenario, and a vehicle is needed here")
        if not isinstance(kind, str) or kind not in _RESOLVERS:
            raise Refusal(("kind",), f"there is no such kind of vehicle. {suggest(kind, _RESOLVERS)}")
    return _resolve(document, functools.partial(_resolve_once, kind))


def _resolve_once(kind: str, data: dict[str, Any], assumed: Assumptions) -> Vehicle:
    """The cases of a sweep or a search often have one vehicle."""
    text = json.dumps(data)
    if '"attachments"' in text:  # what a user's own class does may have changed
        return pkgutil.resolve_name(_RESOLVERS[kind])(data, assumed)
    vehicle, noted = _resolved(kind, text, revision(existing_files(data)))
    assumed.values |= noted.values
    return vehicle


@functools.lru_cache(maxsize=4)
def _resolved(kind: str, text: str, _revision: Hashable) -> tuple[Vehicle, Assumptions]:
    assumed = Assumptions()
    return pkgutil.resolve_name(_RESOLVERS[kind])(json.loads(text), assumed), assumed


def _resolve(document: Document, resolver: Callable[[dict[str, Any], Assumptions], _Loaded]) -> _Loaded:
    data, assumed = document.data, Assumptions()
    data.setdefault("name", Path(document.source).stem)
    with document.blamed():
        files = existing_files(data)
        loaded = resolver(data, assumed)
    return replace(
        loaded,
        source=document.source,
        assumed=tuple(
            Assumption(dotted(key, data), value, unit) for key, (value, unit) in assumed.in_file_order()
        ),
        input=data,
        files=files,
        source_file=document.file,
    )
