"""Each logged result beside the model's, at the log's own times."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from roadrig.analysis.logs.sensors import DERIVED, reading
from roadrig.analysis.signals import Measures
from roadrig.description.tables.channels import OF_ANY_UNIT, ColumnMapping, result_unit
from roadrig.description.tables.headings import column_key
from roadrig.description.vehicle import Combination, Unit
from roadrig.simulation.results import Run
from roadrig.simulation.time_series import Numbers

POOR, VERY_POOR = 0.2, 0.5
"""Errors as shares of the signal's size."""

# A signal below these, in SI, is all but nothing, and an error is judged against them instead.
_LEAST_SIZE = {"rad/s": 0.01, "rad": 0.004, "m/s2": 0.3, "m/s": 0.3, "m": 0.02, "N": 200.0, "N.m": 50.0}
_ALIGNING_TIME = 0.5  # s
_ALIGNING_DISTANCE = 20.0  # m


@dataclass(frozen=True, eq=False)
class Match:
    name: str
    """The result's column."""
    key: str
    """Its name in `manoeuvre.columns`."""
    unit: str
    mapping: ColumnMapping
    time: Numbers
    logged: Numbers
    model: Numbers
    """NaN where the run did not get that far."""

    @property
    def drifts(self) -> bool:
        """Whether it sums up all earlier errors, from an origin that the logger chose."""
        return self.name.rpartition(".")[2] in ("x", "y", "z", "yaw")

    @property
    def rms_error(self) -> float | None:
        errors = (self.model - self.logged)[np.isfinite(self.model)]
        return float(np.sqrt(np.mean(errors**2))) if errors.size else None

    @property
    def size(self) -> float:
        """How much the logged signal moves or, if it is steady, half of its level."""
        return max(self.logged.std(), abs(self.logged.mean()) / 2, _LEAST_SIZE.get(self.unit, 1e-3))

    @property
    def misfit(self) -> float:
        """The error that is not the sensor's white noise, as a share of the signal's size."""
        errors = (self.model - self.logged)[np.isfinite(self.model)]
        if not errors.size:
            return 0.0
        is_dense = errors.size > 30 and np.median(np.diff(self.time)) < 0.21
        noise = np.mean(np.diff(errors, 2) ** 2) / 6 if is_dense else 0.0
        return float(np.sqrt(max(np.mean(errors**2) - noise, 0.0)) / self.size)

    def where(self, rows: np.ndarray | slice) -> Self:
        return replace(self, time=self.time[rows], logged=self.logged[rows], model=self.model[rows])


def log_matches(run: Run) -> list[Match]:
    """One for each channel of the run's log that is a result of its vehicle."""
    if (log := run.scenario.plan.log) is None:
        return []
    vehicle = run.scenario.vehicle
    units = {unit.name: unit for unit in vehicle.units} if isinstance(vehicle, Combination) else {}
    names = [*run.rows.names, *(f"{unit}.{name}" for unit in units for name in DERIVED)]
    results = {column_key(name): name for name in names}
    for bare in OF_ANY_UNIT:
        first = next((key for key in results if key.partition(".")[2] == bare), None)
        if first and first not in log.measured:
            results.setdefault(bare, results[first])
    matches = {}
    for key, (time, logged, mapping) in log.measured.items():
        if (name := results.get(key)) is None:
            continue
        model = _modelled(run, name, units.get(name.partition(".")[0]), mapping, time)
        unit = run.units.get(name) or result_unit(name)
        matches[key] = Match(name, key, unit, mapping, time, logged, model)
    for key in matches:
        if key.endswith(".x") and (across := f"{key[:-1]}y") in matches:
            matches[key], matches[across] = _turned(matches[key], matches[across])
    return [_shifted(match) if match.drifts else match for match in matches.values()]


def log_measures(run: Run) -> Measures:
    return {f"rms_error.{match.name}": match.rms_error for match in log_matches(run)}


def _shifted(match: Match) -> Match:
    early = (match.time <= match.time[0] + _ALIGNING_TIME) & np.isfinite(match.model)
    shift = np.mean((match.model - match.logged)[early]) if early.any() else 0.0
    return replace(match, logged=match.logged + shift)


def _turned(x: Match, y: Match) -> tuple[Match, Match]:
    """A logged track, turned to set off as the model's does, since a logger's axes may point anywhere."""

    def track(values: str, time: Numbers) -> np.ndarray:
        along, across = (np.interp(time, each.time, getattr(each, values)) for each in (x, y))
        return np.asarray(along + 1j * across)

    time = x.time[(x.time >= y.time[0]) & (x.time <= y.time[-1])]
    time = time[np.isfinite(track("model", time))]
    logged, model = track("logged", time), track("model", time)
    travelled = np.cumsum(np.abs(np.diff(model)))
    if not travelled.size or travelled[-1] < 1.0:
        return x, y
    early = slice(2 + int(np.searchsorted(travelled, _ALIGNING_DISTANCE)))
    logged, model = logged - logged[early].mean(), model - model[early].mean()
    turn = np.exp(1j * np.angle(np.vdot(logged[early], model[early])))
    # Noise leaves the first heading in doubt, and within that doubt the whole track settles it.
    doubt = np.linalg.norm((turn * logged - model)[early]) / np.linalg.norm(model[early])
    turn *= np.exp(1j * np.clip(np.angle(np.vdot(turn * logged, model)), -doubt, doubt))
    return (
        replace(x, logged=(turn * track("logged", x.time)).real),
        replace(y, logged=(turn * track("logged", y.time)).imag),
    )


def _modelled(run: Run, name: str, unit: Unit | None, mapping: ColumnMapping, at: Numbers) -> Numbers:
    is_derived = unit is not None and (name not in run.rows or mapping.at is not None)
    table = run.samples if is_derived or name in run.samples else run.rows
    if not (finite := np.isfinite(table["speed"])).all():
        table = table.at(finite)
    if len(table) < 2:
        return np.full(len(at), np.nan)
    time = table["time"]
    values = reading(table, unit, name.partition(".")[2], mapping.at) if unit and is_derived else table[name]
    return np.where(at <= time[-1] + 1e-6, np.interp(at, time, values), np.nan)
