"""The hidden record in an output folder: which command wrote each file, and from what input.

It holds a digest of each file, which tells roadrig's files from a user's own or edited ones.
"""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from roadrig.cache import file_digest
from roadrig.filesystem import way_to

_RECORD = ".roadrig-files.json"


@dataclass(frozen=True)
class Written:
    """What one command last wrote in a folder."""

    label: str = "results"  # names the folder that the files move to when they make way
    source_file: Path | None = None  # the user's own file that the command was given
    arguments: str = ""  # a digest of all else that it was given; empty if the input was data
    content: str = ""  # a digest of the input as it was loaded; empty if that is not known
    digests: dict[str, str] = field(default_factory=dict)  # by file name

    def has_input_of(self, other: "Written") -> bool:
        """The same command line counts as the same input, even if its file has been edited in between."""
        same_command_line = (self.source_file, self.arguments) == (other.source_file, other.arguments)
        return bool(self.arguments and same_command_line) or bool(self.content == other.content != "")


def read_record(folder: Path) -> dict[str, Written]:
    """Each command's files that are still exactly as it wrote them."""
    try:
        entries = dict(json.loads((folder / _RECORD).read_bytes()))
        if all(isinstance(entry, str) for entry in entries.values()):
            entries = _from_digests_alone(folder, entries)
        record = TypeAdapter(dict[str, Written]).validate_python(entries)
        files = {file.name: file for file in folder.iterdir() if file.is_file() and not file.is_symlink()}
    except (OSError, ValueError, TypeError):
        return {}
    intact = {}
    for command, written in record.items():
        digests = {
            name: digest
            for name, digest in written.digests.items()
            if name in files and file_digest(files[name]) == digest
        }
        if digests:
            source_file = written.source_file and Path(os.path.realpath(folder / written.source_file))
            intact[command] = replace(written, source_file=source_file, digests=digests)
    return intact


def write_record(folder: Path, record: dict[str, Written]) -> None:
    entries = {
        command: asdict(written)
        | {"source_file": written.source_file and way_to(written.source_file, folder)}
        for command, written in record.items()
    }
    draft = folder / f"{_RECORD}.new"
    draft.write_text(json.dumps(entries, indent=1), encoding="utf-8")
    draft.replace(folder / _RECORD)


def _from_digests_alone(folder: Path, digests: dict[str, str]) -> dict[str, Any]:
    """The first release recorded no command. Its summary names one, and only `export` wrote no summary."""
    command = "export"
    if "summary.json" in digests:
        command = "run"
        with suppress(FileNotFoundError):
            command = dict(json.loads((folder / "summary.json").read_bytes())).get("command", command)
    return {command: {"digests": digests}}
