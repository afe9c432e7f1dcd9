"""What a run gives back."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from roadrig.errors import SimulationError
from roadrig.simulation.time_series import TimeSeries

if TYPE_CHECKING:
    import pandas as pd

    from roadrig.description.scenario import Scenario


@dataclass(frozen=True)
class Event:
    """Something that happened in a run, at its first occurrence."""

    kind: str
    """`wheel_lift`, `wheel_lock`, `tyre_range`, `rollover`, `jackknife`, `spin`, and the motorcycle's own."""
    time: float
    where: str
    """The unit or the wheel, as its columns begin: `trailer` or `trailer.axle1.left`."""
    message: str
    ends_run: bool = False


@dataclass(frozen=True)
class Run:
    scenario: "Scenario"
    rows: TimeSeries
    """One row for each output time, `time` first, in SI units and SAE axes."""
    units: dict[str, str]
    """Each column's unit, spelt as FMI does: `m/s2`, `N.m`, `1`."""
    events: list[Event]
    """In order of time."""
    step: float
    samples: TimeSeries
    """The columns that measures read, every 10 ms whatever `output_interval` is, and at the end."""
    cut_short: bool
    """Whether the run ended before its manoeuvre did."""

    @cached_property
    def table(self) -> "pd.DataFrame":
        """The rows, for users."""
        return self.rows.to_frame()


class RunFailed(SimulationError):
    """A run stopped midway. `run` holds the results so far."""

    def __init__(self, message: str, run: Run) -> None:
        super().__init__(message)
        self.run = run

    def __reduce__(self) -> tuple[type, tuple[str, Run]]:
        return RunFailed, (str(self), self.run)
