"""The built-in vehicles, scenarios and tyres, and how their names are told from the user's own files."""

import functools
import os
import re
import tomllib
from pathlib import Path
from typing import Any, Literal

from roadrig.errors import InputError

Kind = Literal["vehicle", "scenario", "limits", "tyre"]

BUILTIN_FOLDER = Path(__file__).resolve().parent / "builtin"
BUILTIN_PREFIX = "builtin:"
MAX_FILE_SIZE = 1_000_000

# tomllib takes quadratic time over the parts of one dotted key.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+[\w"'-]++[ \t]*+){100}""")
_IN_ANY_INSTALLATION = re.compile(r"[/\\]roadrig[/\\]description[/\\]builtin[/\\](\w+)[/\\]([\w.-]+)$")
# A file with one of these keys is of another kind, and only happens to share the name.
_FOREIGN_KEYS = {"vehicle": {"vehicle", "manoeuvre"}, "scenario": {"units", "body", "kind"}}


@functools.cache
def builtin_files(kind: Kind) -> dict[str, Path]:
    """The files by name. The first line of a vehicle or a scenario says what it is."""
    pattern = "*.tir" if kind == "tyre" else "*.toml"
    return {path.stem: path for path in sorted((BUILTIN_FOLDER / f"{kind}s").glob(pattern))}


def builtin_tyres() -> dict[str, Path]:
    return builtin_files("tyre")


def worked_examples() -> dict[str, Path]:
    """Scenarios that run only once they are copied out and their Modelica model is built."""
    return {path.stem: path for path in sorted((BUILTIN_FOLDER / "worked").glob("*.toml"))}


def is_builtin(source: object, kind: Kind) -> bool:
    return isinstance(source, str) and source.removeprefix(BUILTIN_PREFIX) in builtin_files(kind)


def find_builtin(name: str, kind: Kind, folder: Path) -> Path | None:
    """The built-in of that name, if any. Raises `InputError` if the name also fits a different file there."""
    builtin = builtin_files(kind).get(name.removeprefix(BUILTIN_PREFIX))
    if builtin and not name.startswith(BUILTIN_PREFIX) and (own := edited_copy(builtin, kind, folder)):
        raise InputError(
            f"{name}: is a built-in {kind}, but {own} is here too, and it or a file that it names differs. "
            f"Write {own.name if own.suffix else f'./{name}'} for yours, "
            f"or {BUILTIN_PREFIX}{name} for the built-in"
        )
    return builtin


def edited_copy(builtin: Path, kind: Kind, folder: Path) -> Path | None:
    """A file of that kind in the folder, which has the built-in's name and describes something else."""
    for own in (folder / builtin.name, folder / builtin.stem):
        if own.is_file() and not _same_meaning(own, builtin):
            data = _parsed(own) or {}
            is_unrelated = not own.suffix and not data and builtin.suffix == ".toml"
            if not is_unrelated and not _FOREIGN_KEYS.get(kind, set()) & set(data):
                return own
    return None


def in_this_installation(path: str) -> Path | None:
    """The built-in file that a path into the package stands for, wherever the package was then."""
    place = _IN_ANY_INSTALLATION.search(path)
    return BUILTIN_FOLDER / place[1] / place[2] if place else None


def _same_meaning(own: Path, builtin: Path) -> bool:
    """Layout and a TOML file's comments do not count, and the files that it names do."""
    if builtin.suffix != ".toml":
        return _content(own).split() == _content(builtin).split()

    def same(mine: Any, theirs: Any, key: str = "") -> bool:
        if isinstance(mine, dict) and isinstance(theirs, dict):
            return mine.keys() == theirs.keys() and all(same(mine[key], theirs[key], key) for key in mine)
        if isinstance(mine, list) and isinstance(theirs, list):
            return len(mine) == len(theirs) and all(map(same, mine, theirs))
        if key in ("vehicle", "file", "profile") and isinstance(mine, str) and isinstance(theirs, str):
            return mine == theirs or _same_meaning(_named(mine, own.parent), _named(theirs, builtin.parent))
        return bool(mine == theirs)

    return same(_parsed(own), _parsed(builtin))


def _named(name: str, folder: Path) -> Path:
    builtins = builtin_files("vehicle") | builtin_files("tyre")
    return builtins.get(name.removeprefix(BUILTIN_PREFIX), folder / name)


def _content(path: Path) -> bytes:
    """The bytes of a file, or none if it cannot be read or is larger than any built-in."""
    readable = os.path.isfile(path) and os.access(path, os.R_OK)  # noqa: PTH113  (a name may be too long)
    return path.read_bytes() if readable and path.stat().st_size <= MAX_FILE_SIZE else b""


def _parsed(path: Path) -> dict[str, Any] | None:
    try:
        return parse_toml(_content(path).decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return None


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError, or RecursionError for what is nested too deep."""
    if _ENDLESS_KEY.search(text):
        raise RecursionError
    return tomllib.loads(text)
