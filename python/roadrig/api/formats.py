"""How results.csv and summary.json are written."""

import csv
import json
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import numpy as np
from pydantic_core import to_json

from roadrig.progress import Progress, silent
from roadrig.version import __version__

if TYPE_CHECKING:
    import pandas as pd

SUMMARY_FORMAT = 1
DIGITS = 10
"""Significant digits in a CSV file: a hundredth of a millimetre at 80 km."""

_VALUES_IN_A_BLOCK = 100_000


def write_csv(path: Path, table: "pd.DataFrame", progress: Progress = silent) -> None:
    """Write one header row and the values. A missing value is an empty cell."""
    if all(dtype.kind == "f" for dtype in table.dtypes):
        return write_numbers(path, table.columns, table.to_numpy(dtype=float), progress)
    with _with_header(path, table.columns) as file:
        table.map(_as_text).to_csv(
            file, header=False, index=False, float_format=f"%.{DIGITS}g", lineterminator="\n"
        )


def write_numbers(path: Path, names: Iterable[str], values: np.ndarray, progress: Progress = silent) -> None:
    """Like `write_csv`, for a matrix."""
    with _with_header(path, names) as file:
        rows = max(1, _VALUES_IN_A_BLOCK // values.shape[1])
        for start in range(0, len(values), rows):
            progress("Writing the results", start / len(values))
            file.write(_lines(values[start : start + rows]))


def write_summary(path: Path, command: str, contents: Mapping[str, Any]) -> None:
    """Write `contents` (`measures`, `events`, `assumed`, `input` and any more) under the format's header."""
    summary = {"format": SUMMARY_FORMAT, "version": __version__, "command": command, "status": "done"}
    text = json.dumps(
        _plain({**summary, "measures": {}, "events": [], "assumed": [], **contents}),
        indent=2,
        ensure_ascii=False,
        allow_nan=False,
    )
    path.write_text(text + "\n", encoding="utf-8", errors="replace")


@contextmanager
def _with_header(path: Path, names: Iterable[str]) -> Iterator[TextIO]:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerow(map(_as_text, names))
        yield file


def _lines(values: np.ndarray) -> str:
    # A JSON encoder prints floats several times as fast as pandas or NumPy. It prints the shortest exact
    # form, so they are rounded first. Powers of ten are exact up to 1e22.
    with np.errstate(divide="ignore", invalid="ignore"):
        decimals = DIGITS - 1 - np.floor(np.log10(np.abs(values)))
        scale = 10.0 ** np.clip(decimals, 0, 22)
    rounded = np.rint(values * scale) / scale + 0.0
    text = to_json(rounded.tolist(), inf_nan_mode="null").decode()
    return text[2:-2].replace("],[", "\n").replace("null", "") + "\n"


def _as_text(cell: Any) -> Any:
    """Keep a spreadsheet from reading text as a formula."""
    if not isinstance(cell, str):
        return cell
    line = " ".join(cell.splitlines())
    return f"'{line}" if line.lstrip().startswith(("=", "+", "-", "@")) else line


def _plain(value: Any) -> Any:
    """The value in JSON's own types, with null for a number that is not finite."""
    if is_dataclass(value) and not isinstance(value, type):
        return _plain(asdict(value))
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value
