"""Vehicles and scenarios as plain data, with the way back from a key to its file and line."""

import functools
import os
import re
import reprlib
import tomllib
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from roadrig.description.catalogue import (
    BUILTIN_PREFIX,
    MAX_FILE_SIZE,
    Kind,
    builtin_files,
    find_builtin,
    is_builtin,
    parse_toml,
    worked_examples,
)
from roadrig.description.paths import anchor_paths
from roadrig.description.schema import Key, Refusal
from roadrig.errors import InputError
from roadrig.hints import suggest

MAX_NESTING = 16

Source = str | os.PathLike[str] | Mapping[str, Any]

_BARE_UNIT = re.compile(r"= *-?[\d.]+ *[A-Za-z%°]")
_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")
_STATEMENT = re.compile(r"^[ \t]*+(?:\[+[ \t]*+[^\W\d]|[^=\n#{\[]++=)", re.MULTILINE)

_parse_once = functools.lru_cache(maxsize=8)(parse_toml)
"""Its results are shared, so a document takes a copy."""


@dataclass
class Document:
    source: str  # as the user named it
    data: dict[str, Any]
    folder: Path  # that its paths are relative to
    text: str = ""
    prefix: str = ""  # of its keys in messages, where it is a table within another file
    overridden: list[Key] = field(default_factory=list)
    file: Path | None = None

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turns a `Refusal` into an `InputError` that names this file, the line and the key."""
        try:
            yield
        except Refusal as refusal:
            key = dotted(refusal.key, self.data)
            raise InputError(f"{self._place(refusal.key)}: {self.prefix}{key}: {refusal.cause}") from None

    def _place(self, key: Key) -> str:
        if any(key[: len(changed)] == changed[: len(key)] for changed in self.overridden):
            return f"{self.source}, as overridden"
        line = _line_of((*self.prefix.split(".")[:-1], *key), self.text)
        return f"{self.source}, line {line}" if line else self.source


def open_document(source: Source, kind: Kind, folder: Path) -> Document:
    """Read a built-in name, a path from `folder`, or data. The paths in it are made absolute."""
    if isinstance(source, Mapping):
        document = Document(kind.capitalize(), {}, folder)
        data = source
    else:
        name = os.fspath(source)
        path = _find(name, kind, folder)
        label = (
            name.removeprefix(BUILTIN_PREFIX) if is_builtin(name, kind) or folder == Path.cwd() else str(path)
        )
        try:
            text = path.read_text(encoding="utf-8-sig")
            data = _parse_once(text)
        except UnicodeDecodeError:
            raise InputError(f"{label}: is not UTF-8 text; save it as UTF-8") from None
        except RecursionError:
            raise InputError(f"{label}: is nested more than {MAX_NESTING} deep") from None
        except ValueError as error:
            raise InputError(f"{label}: is not valid TOML: {_with_its_line(error, text)}") from None
        except OSError as error:
            raise InputError(f"{label}: cannot be read: {error.strerror}") from None
        document = Document(label, {}, path.parent, text, file=path.resolve())
    with document.blamed():
        document.data = plain(data)
        if kind != "limits":
            anchor_paths(document.data, document.folder)
    return document


def _with_its_line(error: ValueError, text: str) -> str:
    place = re.search(r"at line (\d+), column \d+\)$", str(error))
    if place is None:
        return str(error)
    line = text.split("\n")[int(place[1]) - 1].strip()[:120]
    hint = '. A value with a unit needs quotes, as in "88 km/h"' if _BARE_UNIT.search(line) else ""
    return f"{error}: {line!r}{hint}"


def _find(name: str, kind: Kind, folder: Path) -> Path:
    if builtin := find_builtin(name, kind, folder):
        return builtin
    path = folder / name
    if not os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises on a name that is too long)
        other: Kind = "scenario" if kind == "vehicle" else "vehicle"
        hint = (
            f"That is a built-in {other}." if is_builtin(name, other) else suggest(name, builtin_files(kind))
        )
        if name in worked_examples():
            hint = f"Copy that example with `roadrig examples {name}`; its first lines say how to run it."
        raise InputError(f"{name}: there is no such file, and no built-in {kind} of that name. {hint}")
    if path.stat().st_size > MAX_FILE_SIZE:
        raise InputError(f"{name}: is larger than the limit of {MAX_FILE_SIZE // 10**6} MB for a {kind} file")
    return path


def plain(value: Any, key: Key = ()) -> Any:
    """A copy made only of what both TOML and JSON hold. A key whose value is None is left out."""
    if len(key) > MAX_NESTING:
        raise Refusal(key[:1], f"is nested more than {MAX_NESTING} deep")
    if type(value) in (float, bool):
        return value
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(name): plain(item, (*key, str(name))) for name, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [plain(item, (*key, index)) for index, item in enumerate(value)]
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if isinstance(value, str) and _NOT_TEXT.search(value):
        raise Refusal(key, f"{reprlib.repr(value)} is not valid text")
    if isinstance(value, int) and value.bit_length() > 63:
        raise Refusal(key, "is too large a number")
    if not isinstance(value, str | int | float):
        raise Refusal(key, f"must be a number, text, a list or a table, not {reprlib.repr(value)}")
    return value


def child(data: Any, part: str | int) -> Any:
    """One level down, or None."""
    if isinstance(data, list) and isinstance(part, int):
        return data[part] if part < len(data) else None
    return data.get(part) if isinstance(data, dict) else None


def dotted(key: Key, data: Any) -> str:
    """A key as `--set` takes it: list items by name where that is plain and unique, or by number from 1."""
    parts = []
    for part in key:
        label = str(part)[:100]
        if isinstance(part, int):
            name = child(child(data, part), "name")
            usable = isinstance(name, str) and re.fullmatch(r"[^\W\d][\w -]{0,39}", name)
            unique = usable and [child(item, "name") for item in data].count(name) == 1
            label = name if unique else str(part + 1)
        parts.append(label)
        data = child(data, part)
    return ".".join(parts)


def _line_of(key: Key, text: str) -> int | None:
    """tomllib keeps no positions, so find the first statement by which the text holds the key.

    For a key that is missing, that is the table which lacks it.
    """
    starts = [statement.start() for statement in _STATEMENT.finditer(text)]

    def depth(end: int) -> int:
        data = tomllib.loads(text[:end])
        return sum((data := child(data, part)) is not None for part in key)

    try:
        whole = depth(len(text))
        found = bisect_left([*starts[1:], len(text)], whole, key=depth)
    except tomllib.TOMLDecodeError:  # what looked like a statement was within a string
        return None
    return text.count("\n", 0, starts[found]) + 1 if whole and starts else None
