"""What the road and the hitches carry when a combination stands on a level road.

Each unit gives three equations: vertical force, pitch and roll. Where these and the load-sharing groups leave
the share open, measured figures settle it, and then least elastic energy. A massless hinged drawbar passes
force only along its own line, and free wheels resist no such force, so at rest it carries nothing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import numpy as np

from roadrig.constants import GRAVITY
from roadrig.cosim.blas import one_blas_thread
from roadrig.description.combination.file import HitchTable, UnitTable
from roadrig.description.schema import Key, Refusal
from roadrig.description.vehicle import HitchLoads, Load, SideLoads

TOLERANCE = 0.02  # of a measured figure against statics

_CARRIED_BY = {
    "ball": ("vertical",),
    "fifth-wheel": ("vertical", "roll_moment"),
    "turntable": ("vertical", "pitch_moment", "roll_moment"),
    "hinged-drawbar": (),
}

AxleIndex = tuple[int, int]  # the unit's and the axle's
_Loads = TypeVar("_Loads", SideLoads, HitchLoads)


def _carried_by(hitch: HitchTable) -> tuple[str, ...]:
    return _CARRIED_BY["turntable" if hitch.holds_pitch else hitch.kind]


@dataclass(frozen=True)
class Rates:
    """A whole axle's stiffness between body and road."""

    bounce: float
    roll: float


@dataclass(frozen=True)
class SprungMass:
    mass: float
    behind: float


@dataclass(frozen=True)
class Stance:
    axles: dict[AxleIndex, SideLoads]
    hitches: dict[int, HitchLoads]  # by the towed unit

    def __add__(self, other: "Stance") -> "Stance":
        def add(one: _Loads, more: _Loads) -> _Loads:
            return type(one)(*(a + b for a, b in zip(vars(one).values(), vars(more).values(), strict=True)))

        return Stance(
            {index: add(loads, other.axles[index]) for index, loads in self.axles.items()},
            {index: add(loads, other.hitches[index]) for index, loads in self.hitches.items()},
        )


@dataclass(frozen=True)
class _Measurement:
    key: Key
    row: np.ndarray
    value: float
    scale: float


class Statics:
    """The linear equations of one combination.

    The unknowns are each axle's road force and roll moment, what each hitch carries, and each unit's sprung
    weight with its moment about the first axle, so that a weighbridge ticket can stand in for those two.
    """

    def __init__(self, units: Sequence[UnitTable], unsprung_masses: Mapping[AxleIndex, float]) -> None:
        self._units = units
        self._unsprung = unsprung_masses
        names: list[tuple[str, int | AxleIndex]] = [
            (name, (index, number))
            for index, unit in enumerate(units)
            for number in unit.on_road
            for name in ("force", "moment")
        ]
        for index, unit in enumerate(units):
            if unit.front_hitch:
                names += [(name, index) for name in _carried_by(unit.front_hitch)]
        supports = len(names)
        names += [(name, index) for index in range(len(units)) for name in ("weight", "weight_moment")]
        self._columns = {name: column for column, name in enumerate(names)}

        balance = [row for index in range(len(units)) for row in self._balance(index)]
        equations = np.array(balance + self._sharing())
        self._refuse_mechanism(equations[:, :supports])
        own_weight = np.zeros(len(equations))
        for (index, number), mass in unsprung_masses.items():
            own_weight[3 * index : 3 * index + 2] += (
                mass * GRAVITY * np.array([1, units[index].axles[number].behind])
            )
        stated_rows, stated = self._stated_masses()
        self._measurements = self._measured()
        unladen, free = _solve(np.vstack([equations, *stated_rows]), np.append(own_weight, stated))
        self._unladen, self._open = self._fit_measurements(unladen, free)
        self.sprung = [self._sprung_mass(index) for index in range(len(units))]
        self._check_measurements()
        self._supports = equations[:, :supports]

    def unladen(self, rates: Mapping[AxleIndex, Rates], settled: Mapping[AxleIndex, Rates]) -> Stance:
        """The stated pose, with every unit level. Measured figures include what `added_by_heights` gives."""
        relaxed = sum(mass * GRAVITY * self._row("force", axle) for axle, mass in self._unsprung.items())
        level = self._unladen - np.pad(self._misfit(settled), (0, 2 * len(self._units)))
        return self._stance(self._least_energy(level - relaxed, self._open, rates) + relaxed)

    def added_by_heights(self, rates: Mapping[AxleIndex, Rates]) -> Stance:
        """What is added to the stated pose by lifting or lowering each hitch to the one ahead."""
        return self._stance(self._misfit(rates))

    def added_by_bars(self, index: int, moment: float, rates: Mapping[AxleIndex, Rates]) -> Stance:
        """What a moment across that unit's hitch adds, which raises its nose and lowers the one ahead."""
        moments = np.zeros(len(self._supports))
        moments[[3 * index + 1, 3 * index - 2]] = moment, -moment
        return self._stance(self._least_energy(*_solve(self._supports, moments), rates))

    def first_axle_loss(self, rates: Mapping[AxleIndex, Rates]) -> float:
        """What the first axle loses for each newton on the first unit's rear hitch."""
        equations, weights = self._supports.copy(), np.zeros(len(self._supports))
        # The stated force takes the place of the towed unit's balance in pitch.
        equations[4], weights[4] = self._row("vertical", 1)[: equations.shape[1]], 1.0
        return -float(self._least_energy(*_solve(equations, weights), rates)[self._columns["force", (0, 0)]])

    def added_by(self, loads: Sequence[tuple[int, Load]], rates: Mapping[AxleIndex, Rates]) -> Stance:
        """What these loads, each with the index of its unit, add to the stated pose."""
        weights = np.zeros(len(self._supports))
        for index, load in loads:
            weights[3 * index : 3 * index + 3] += (
                load.mass * GRAVITY * np.array([1, load.cm.behind, -load.cm.right])
            )
        return self._stance(self._least_energy(*_solve(self._supports, weights), rates))

    def _row(self, name: str, owner: int | AxleIndex) -> np.ndarray:
        """Picks out one unknown; all zeros for what a hitch or a lifted axle cannot carry."""
        row = np.zeros(len(self._columns))
        if (name, owner) in self._columns:
            row[self._columns[name, owner]] = 1
        return row

    def _balance(self, index: int) -> list[np.ndarray]:
        """A unit's upward force, nose-down moment and right-side-down moment."""
        unit = self._units[index]
        force = -self._row("weight", index)
        pitch = -self._row("weight_moment", index)
        roll = unit.cm.right * self._row("weight", index)
        for number, axle in enumerate(unit.axles):
            force += self._row("force", (index, number))
            pitch += axle.behind * self._row("force", (index, number))
            roll += self._row("moment", (index, number))
        for point, towed, sign in ((unit.front_hitch, index, 1), (unit.rear_hitch, index + 1, -1)):
            if point:
                vertical = self._row("vertical", towed)
                force += sign * vertical
                pitch += sign * (point.behind * vertical - self._row("pitch_moment", towed))
                roll += sign * (self._row("roll_moment", towed) - point.right * vertical)
        return [force, pitch, roll]

    def _sharing(self) -> list[np.ndarray]:
        rows = []
        for index, unit in enumerate(self._units):
            firsts: dict[str, int] = {}
            for number in unit.on_road:
                first = firsts.setdefault(unit.axle_groups[number], number)
                if first != number:
                    rows.append(self._row("force", (index, number)) - self._row("force", (index, first)))
                    rows.append(
                        self._row("moment", (index, number)) / unit.axles[number].track
                        - self._row("moment", (index, first)) / unit.axles[first].track
                    )
        return rows

    def _refuse_mechanism(self, supports: np.ndarray) -> None:
        _, motions = _solve(supports.T, np.zeros(supports.shape[1]))
        if motions.size:
            pitching = np.abs(motions[1 : 3 * len(self._units) : 3]).max(axis=1)
            raise Refusal(
                ("units", int(np.flatnonzero(pitching >= 1e-3 * pitching.max())[0]), "axles"),
                "nothing holds this unit in pitch, so it cannot stand. It needs two supports, one behind the "
                "other: axles in different groups, a hitch that carries weight, or a turntable. "
                "A hinged drawbar carries none",
            )

    def _stated_masses(self) -> tuple[list[np.ndarray], list[float]]:
        rows, values = [], []
        for index, unit in enumerate(self._units):
            if unit.sprung_mass is not None:
                rows.append(self._row("weight", index))
                values.append(unit.sprung_mass * GRAVITY)
            if unit.cm.behind is not None:
                rows.append(self._row("weight_moment", index) - unit.cm.behind * self._row("weight", index))
                values.append(0.0)
        return rows, values

    def _measured(self) -> list[_Measurement]:
        figures: list[tuple[Key, np.ndarray, float]] = []
        for index, unit in enumerate(self._units):
            key = ("units", index)
            forces = np.array([self._row("force", (index, number)) for number in range(len(unit.axles))])
            for group, weight in unit.weighed.items():
                members = [name == group for name in unit.axle_groups]
                figures.append(((*key, "weighed", group), forces[members].sum(axis=0), weight))
            for number, axle in enumerate(unit.axles):
                if axle.static_load is not None:
                    figures.append(((*key, "axles", number, "static_load"), forces[number], axle.static_load))
            if unit.front_hitch and unit.front_hitch.static_load is not None:
                nose_weight = unit.front_hitch.static_load
                figures.append(
                    ((*key, "front_hitch", "static_load"), self._row("vertical", index), nose_weight)
                )
        # A nose weight may be near 0, where a share of the figure itself is no fair tolerance.
        return [_Measurement(key, row, value, max(abs(value), 10 * GRAVITY)) for key, row, value in figures]

    def _fit_measurements(self, solution: np.ndarray, free: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if not self._measurements or not free.size:
            return solution, free
        rows = np.array([figure.row for figure in self._measurements])
        misfit = np.array([figure.value for figure in self._measurements]) - rows @ solution
        # The rank is judged before weighting, so that a figure's size has no say in it.
        _, sizes, directions = np.linalg.svd(rows @ free)
        rank = int(np.sum(sizes > 1e-9))
        settled, still_free = free @ directions[:rank].T, free @ directions[rank:].T
        scales = np.array([figure.scale for figure in self._measurements])
        step = np.linalg.lstsq(rows @ settled / scales[:, None], misfit / scales)[0]
        return solution + settled @ step, still_free

    def _check_measurements(self) -> None:
        def error(figure: _Measurement) -> float:
            return float(abs(figure.row @ self._unladen - figure.value) / figure.scale)

        worst = max(self._measurements, key=error, default=None)
        if worst and error(worst) > TOLERANCE:
            raise Refusal(
                worst.key,
                f"is {describe_force(worst.value)}, but the masses, positions and other figures give "
                f"{describe_force(worst.row @ self._unladen)}: more than {TOLERANCE:.0%} apart. "
                "Weighed figures describe the coupled vehicle without its loads",
            )

    def _sprung_mass(self, index: int) -> SprungMass:
        unit, key = self._units[index], ("units", index, "weighed")
        if unit.sprung_mass is not None and unit.cm.behind is not None:
            return SprungMass(unit.sprung_mass, unit.cm.behind)
        rows = np.array([self._row("weight", index), self._row("weight_moment", index)])
        if np.abs(rows @ self._open).max(initial=0) > 1e-7:
            raise Refusal(
                key,
                "does not settle this unit's mass and CM. Weigh every group, and give each hitch's load as "
                "front_hitch.static_load; or give both `weighed` and sprung_mass for the unit across it",
            )
        weight, moment = (rows @ self._unladen).tolist()
        if weight <= 0 or abs(moment) > 100 * weight:
            raise Refusal(
                key,
                f"leaves {weight / GRAVITY:.0f} kg for the body, without its axles and what it tows. "
                "Check the figures and unsprung_mass; a bare number here is in newtons",
            )
        return SprungMass(weight / GRAVITY, moment / weight)

    def _misfit(self, rates: Mapping[AxleIndex, Rates]) -> np.ndarray:
        """Supports that hold each other in balance, and whose give makes up for the hitches' heights."""
        count = self._supports.shape[1]
        lifts = np.zeros(count)
        for index, (ahead, unit) in enumerate(pairwise(self._units), 1):
            assert ahead.rear_hitch and unit.front_hitch
            lifts += (ahead.rear_hitch.height - unit.front_hitch.height) * self._row("vertical", index)[
                :count
            ]
        if not lifts.any():
            return lifts
        _, free = _solve(self._supports, np.zeros(len(self._supports)))
        flexibility = free.T @ (self._compliances(count, rates)[:, None] * free)
        return np.asarray(free @ np.linalg.lstsq(flexibility, free.T @ lifts)[0])

    def _least_energy(
        self, forces: np.ndarray, free: np.ndarray, rates: Mapping[AxleIndex, Rates]
    ) -> np.ndarray:
        root = np.sqrt(self._compliances(len(forces), rates))
        return forces - free @ np.linalg.lstsq(root[:, None] * free, root * forces)[0]

    def _compliances(self, count: int, rates: Mapping[AxleIndex, Rates]) -> np.ndarray:
        compliance = np.zeros(count)
        for axle, rate in rates.items():
            if ("force", axle) in self._columns:
                compliance[self._columns["force", axle]] = 1 / rate.bounce
                compliance[self._columns["moment", axle]] = 1 / rate.roll
        for index, unit in enumerate(self._units):
            if unit.front_hitch and unit.front_hitch.roll_stiffness:
                compliance[self._columns["roll_moment", index]] = 1 / unit.front_hitch.roll_stiffness
        return compliance

    def _stance(self, solution: np.ndarray) -> Stance:
        def value(name: str, owner: int | AxleIndex) -> float:
            column = self._columns.get((name, owner))
            # Rounding leaves a symmetric vehicle exactly symmetric.
            return 0.0 if column is None else round(float(solution[column]), 7) + 0.0

        axles = {}
        for index, number in self._unsprung:
            half = value("force", (index, number)) / 2
            shift = value("moment", (index, number)) / self._units[index].axles[number].track
            axles[index, number] = SideLoads(half + shift, half - shift)
        hitches = {
            index: HitchLoads(*(value(name, index) for name in _CARRIED_BY["turntable"]))
            for index in range(1, len(self._units))
        }
        return Stance(axles, hitches)


def describe_force(force: float) -> str:
    return f"{force:.0f} N ({force / GRAVITY:.0f} kg)"


def _solve(matrix: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One solution, and as columns the directions in which it is free."""
    with one_blas_thread():
        left, sizes, right = np.linalg.svd(matrix)
    rank = int(np.sum(sizes > 1e-10 * sizes[0]))
    return right[:rank].T @ (left[:, :rank].T @ values / sizes[:rank]), right[rank:].T
