"""The whole command on a surveyed road of 100 km, against one of 10 km."""

import json
import tempfile
from pathlib import Path

import numpy as np

from scripts.benchmarks.command import ROADRIG, growth, least_costs

SPACING, NOISE = 2.0, 0.01  # m


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        commands = [
            (*ROADRIG, "run", write_scenario(Path(scratch), length), "--output", f"{scratch}/{length}")
            for length in (10, 100)
        ]
        short, long = least_costs(commands, 1)
        if json.loads(Path(scratch, "100", "summary.json").read_bytes())["measures"]["distance"] < 99e3:
            raise RuntimeError("the run ended before its path did")
    return growth(short, long, "10 km", "100 km")


def write_scenario(folder: Path, kilometres: int) -> Path:
    stations = np.arange(0.0, 1000 * kilometres, SPACING)
    places = SPACING * np.cumsum(np.exp(1j * (0.6 * np.sin(stations / 170) + 0.2 * np.sin(stations / 53))))
    rows = np.column_stack([places.real, places.imag, 20 * np.sin(stations / 800)])
    rows += np.random.default_rng(0).normal(0, NOISE, rows.shape)
    np.savetxt(folder / f"{kilometres}.csv", rows, "%.3f", ",", header="north,east,height", comments="")
    scenario = folder / f"{kilometres}.toml"
    scenario.write_text(
        f'vehicle = "tractor-semitrailer"\n[manoeuvre]\nkind = "path"\n'
        f'file = "{kilometres}.csv"\nspeed = 17\n',
        encoding="utf-8",
    )
    return scenario
