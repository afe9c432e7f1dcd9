"""The files that a vehicle or a scenario names."""

import os
import pickle
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from roadrig.description.catalogue import builtin_tyres, find_builtin, in_this_installation
from roadrig.description.schema import Key, Refusal
from roadrig.errors import InputError
from roadrig.hints import suggest

_PATH_KEYS = ("file", "profile")


def path_entries(data: Any, key: Key = ()) -> Iterator[tuple[Key, dict[Any, Any]]]:
    """The key of each path, and the table that holds it."""
    if isinstance(data, list):
        for index, item in enumerate(data):
            if isinstance(item, (list, dict)):
                yield from path_entries(item, (*key, index))
    elif isinstance(data, dict):
        for name, item in data.items():
            if name in _PATH_KEYS and isinstance(item, str):
                yield (*key, name), data
            elif isinstance(item, (list, dict)) and key[:1] != ("fmus",):  # an FMU's variables have any name
                yield from path_entries(item, (*key, name))


def anchor_paths(data: dict[str, Any], folder: Path) -> None:
    """Make the relative paths absolute, in place. A tyre's `file` may be a built-in tyre's name."""
    for key, table in path_entries(data):
        name = table[key[-1]]
        try:
            path = ("tyres" in key and find_builtin(name, "tyre", folder)) or folder / name
        except InputError as error:
            raise Refusal(key, str(error)) from None
        if not os.path.lexists(path):
            path = in_this_installation(name) or path
        table[key[-1]] = os.path.realpath(path)


def own_file(source: object) -> Path | None:
    """The user's file that an argument names. None for a built-in name, and for data."""
    is_file = isinstance(source, str | os.PathLike) and os.path.isfile(source)  # noqa: PTH113
    return Path(os.path.realpath(str(source))) if is_file else None


def existing_files(data: dict[str, Any]) -> tuple[Path, ...]:
    files = []
    for key, table in path_entries(data):
        if not os.path.isfile(table[key[-1]]):  # noqa: PTH113  (Path.is_file raises on a name that is too long)
            missing = Path(table[key[-1]])
            is_name = "tyres" in key and missing.suffix in ("", ".")
            hint = f", and no built-in tyre of that name. {suggest(missing.name, builtin_tyres())}"
            raise Refusal(key, f"there is no file {missing}{hint if is_name else ''}")
        files.append(Path(table[key[-1]]))
    return tuple(dict.fromkeys(files))


def copied(data: dict[str, Any]) -> dict[str, Any]:
    """Ten times as quick as `copy.deepcopy`, which counts in a sweep."""
    return pickle.loads(pickle.dumps(data))


def relocated(data: dict[str, Any], places: Mapping[Path, Path]) -> dict[str, Any]:
    """A copy of an `input` whose files are at new places, as on another machine."""
    moved = copied(data)
    for key, table in path_entries(moved):
        table[key[-1]] = str(places[Path(table[key[-1]])])
    return moved
