"""What a whole command costs. Import nothing heavy with it: a child's peak memory starts at its parent's."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROADRIG = (sys.executable, str(Path(__file__).parents[1] / "roadrig"))
_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024  # in the unit of ru_maxrss


class Cost(NamedTuple):
    seconds: float
    """By the clock."""
    megabytes: float
    """At the peak."""


def cost_of(*command: str | Path) -> Cost:
    # Without its bytecode, Python would compile roadrig at every start, which no user waits for.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    began = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=environment
    ) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{printed}")
    return Cost(time.perf_counter() - began, usage.ru_maxrss / _MEGABYTE)


def least_costs(commands: list[tuple[str | Path, ...]], rounds: int) -> list[Cost]:
    """The commands take turns, so that a busy spell slows them all."""
    costs = [[cost_of(*command) for command in commands] for _ in range(rounds)]
    return [Cost(*map(min, zip(*own, strict=True))) for own in zip(*costs, strict=True)]


def growth(short: Cost, long: Cost, short_name: str, long_name: str) -> dict[str, float]:
    """Both jobs' costs and their ratios, by name."""
    return {
        f"{short_name}, s": short.seconds,
        f"{long_name}, s": long.seconds,
        f"time, {long_name} over {short_name}": long.seconds / short.seconds,
        f"{short_name}, MB": short.megabytes,
        f"{long_name}, MB": long.megabytes,
        f"memory, {long_name} over {short_name}": long.megabytes / short.megabytes,
    }
