"""The whole command on a logged drive of one hour at 100 Hz, against one of six minutes."""

import math
import tempfile
from pathlib import Path

from scripts.benchmarks.command import ROADRIG, growth, least_costs

RATE = 100
ROUNDS = 2


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        commands = [
            (*ROADRIG, "run", write_scenario(Path(scratch), minutes), "--output", f"{scratch}/{minutes}")
            for minutes in (6, 60)
        ]
        short, long = least_costs(commands, ROUNDS)
        with Path(scratch, "60", "results.csv").open("rb") as results:
            if sum(1 for _ in results) < 3600 * RATE:
                raise RuntimeError("the run ended before its trace did")
    return growth(short, long, "six minutes", "one hour")


def write_scenario(folder: Path, minutes: int) -> Path:
    with (folder / f"{minutes}.csv").open("w", encoding="utf-8") as trace:
        trace.write("time,steer [deg],speed [km/h]\n")
        for row in range(60 * minutes * RATE + 1):
            time = row / RATE
            steer = 0.6 * math.sin(0.11 * time) + 0.3 * math.sin(1.3 * time)
            trace.write(f"{time:.2f},{steer:.4f},{65 + 15 * math.sin(0.02 * time):.2f}\n")
    scenario = folder / f"{minutes}.toml"
    scenario.write_text(
        f'vehicle = "tractor-semitrailer"\n[manoeuvre]\nkind = "replay"\nfile = "{minutes}.csv"\n',
        encoding="utf-8",
    )
    return scenario
