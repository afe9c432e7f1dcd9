"""Reads the input back from a summary.json, so that a run can be repeated, also after it has moved."""

import json
import logging
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from roadrig.api.formats import SUMMARY_FORMAT
from roadrig.cache import file_digest
from roadrig.description.catalogue import in_this_installation
from roadrig.description.documents import child, plain
from roadrig.description.paths import path_entries
from roadrig.description.schema import Refusal
from roadrig.errors import InputError
from roadrig.filesystem import EARLIER, way_to

MAX_SUMMARY_SIZE = 20_000_000

_log = logging.getLogger(__name__)


def is_summary(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and Path(source).suffix.lower() == ".json"


def saved_files(files: Iterable[Path], folder: Path) -> dict[str, dict[str, str]]:
    """The `files` of a summary in that folder: how to find and recognise each file of its input."""
    return {
        str(file): {"relative": way_to(file, folder), "sha256": file_digest(file)}
        for file in files
        if file.is_file()
    }


def read_summary(path: Path) -> Any:
    try:
        if path.stat().st_size > MAX_SUMMARY_SIZE:
            raise InputError(f"{path}: is larger than the limit of {MAX_SUMMARY_SIZE // 10**6} MB")
        return json.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: is not valid JSON: {error}") from None


def saved_input(path: Path, with_controllers: bool) -> dict[str, Any]:
    """The scenario of a saved run, as plain data, with its files where they are now."""
    summary = read_summary(path)
    match summary:
        case {"format": version} if version != SUMMARY_FORMAT:
            raise InputError(f"{path}: has format {version!r}, and this roadrig reads {SUMMARY_FORMAT}")
        case {"command": "run", "controllers": [_, *_]} if not with_controllers:
            raise InputError(
                f"{path}: this run had Python controllers, which a summary cannot hold. "
                "Repeat it from Python, and pass them again."
            )
        case {"command": "run", "input": dict(saved)}:
            try:
                scenario: dict[str, Any] = plain(saved)
            except Refusal as refusal:
                raise InputError(
                    f"{path}: input.{'.'.join(map(str, refusal.key))}: {refusal.cause}"
                ) from None
            for key, table in path_entries(scenario):
                name = table[key[-1]]
                table[key[-1]] = str(_find(name, child(summary.get("files"), name), path.resolve().parent))
            return scenario
    raise InputError(f"{path}: is not the summary.json of a `roadrig run`. Scenario files are TOML.")


def _find(name: str, saved: Any, folder: Path) -> Path | str:
    """Find a file of the saved run: the first unchanged copy, or else the first copy at all."""
    relative, digest = child(saved, "relative"), child(saved, "sha256")
    # Results that made way for newer ones were written two folders up.
    starts = [folder, folder.parents[1]] if folder.parent.name == EARLIER else [folder]
    moved = [start / relative for start in starts] if isinstance(relative, str) else []
    beside = folder / name.replace("\\", "/").rpartition("/")[2]
    places = [place for place in (*moved, Path(name), in_this_installation(name), beside) if place]
    found = list(filter(os.path.isfile, places))
    if not found:
        return name
    if unchanged := next((file for file in found if digest in (None, file_digest(file))), None):
        return unchanged
    _log.warning("%s has changed since the run was saved, so the results may differ.", found[0].resolve())
    return found[0]
