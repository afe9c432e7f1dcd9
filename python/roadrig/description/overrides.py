"""Changes one value of a document by its dotted path, as `--set` does."""

import tomllib
from pathlib import Path
from typing import Any

from roadrig.description.documents import MAX_NESTING, Document, child, plain
from roadrig.description.paths import anchor_paths, path_entries
from roadrig.description.schema import Key, Refusal
from roadrig.hints import suggest

_TEXT_KEYS = {
    "name",
    "file",
    "profile",
    "tyre",
    "group",
    "from",
    "unit",
    "sheet",
}  # where 2024 is a word, not a number
_MAX_LENGTH = 10_000


def read_value(value: Any, last_part: str) -> Any:
    """Text is read as a TOML value if it is one, so that neither `2.1` nor `88 km/h` needs quotes."""
    if not isinstance(value, str) or len(value) > _MAX_LENGTH:
        return value
    try:
        (parsed,) = tomllib.loads(f"value = {value}").values()
    except (ValueError, RecursionError):
        return value
    return value if last_part in _TEXT_KEYS and not isinstance(parsed, str) else parsed


def override(document: Document, path: str, value: Any) -> None:
    """None, or empty text, removes the key. A path in the value is relative to the working folder."""
    parts = path.split(".")
    with document.blamed():
        if not all(parts) or len(parts) > MAX_NESTING:
            raise Refusal((path,), "is not a key to override; write one such as manoeuvre.speed")
        key: Key = ()
        container: Any = document.data
        while True:
            try:
                part, parts = _step(container, parts)
            except ValueError as error:
                document.overridden.append(key)
                raise Refusal((*key, ".".join(parts)), str(error)) from None
            key = (*key, part)
            if not parts:
                break
            if child(container, part) is None:
                container[part] = {}
            container = container[part]
        document.overridden.append(key)
        if value is not None and not (isinstance(value, str) and not value):
            container[part] = plain(read_value(value, str(part)), key)
        elif child(container, part) is not None:
            del container[part]
        if any(path_entries({part: child(container, part)})):
            anchor_paths(document.data, Path.cwd())


def look_up(data: dict[str, Any], path: str) -> tuple[Key, Any]:
    """The key that a dotted path names, and its value, or None if the data lack it."""
    key: Key = ()
    parts, value = path.split("."), data
    while parts:
        try:
            part, parts = _step(value, parts)
        except ValueError:
            return (*key, *parts), None
        key, value = (*key, part), child(value, part)
    return key, value


def _step(container: Any, parts: list[str]) -> tuple[str | int, list[str]]:
    """The next level's key or index, and the rest of the path."""
    if isinstance(container, dict):
        for count in range(len(parts), 1, -1):  # a name such as 315/80R22.5 has dots of its own
            if (name := ".".join(parts[:count])) in container:
                return name, parts[count:]
        return parts[0], parts[1:]
    if not isinstance(container, list):
        raise ValueError("there is a single value above this key, not a table; override that as a whole")
    names = [name if isinstance(name := child(item, "name"), str) else "" for item in container]
    numbers = [str(number) for number in range(1, len(container) + 1)]
    for labels in (numbers, names):
        if parts[0] in labels:
            return labels.index(parts[0]), parts[1:]
    raise ValueError(
        f"the list has no item {parts[0]!r}. {suggest(parts[0], [*filter(None, names), *numbers])}"
    )
