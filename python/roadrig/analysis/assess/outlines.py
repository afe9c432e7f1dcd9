"""Where the outlines go in a turn. Places are x + iy, mirrored so that the turn is to the right."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from roadrig.analysis.assess.sides import RIGHT
from roadrig.analysis.assess.vehicle_classes import semitrailers, without_dollies
from roadrig.analysis.measures.histories import track_of
from roadrig.analysis.measures.offtracking import offset_from_path
from roadrig.description.vehicle import Axle, Combination, Unit
from roadrig.simulation.time_series import TimeSeries

_WIDTH_PER_RADIUS = 0.58
"""The width of a tyre that has no file to give it, over its radius."""


@dataclass(frozen=True)
class Gap:
    """A measured distance, and the two places that it lies between."""

    size: float
    ends: tuple[complex, complex]


def sidewall_offset(axle: Axle) -> float:
    """The distance from the axle's centre to the outside of its tyres."""
    tyre = axle.tyre
    width = (tyre.properties and tyre.properties.width) or _WIDTH_PER_RADIUS * tyre.radius
    return (axle.track + axle.dual_spacing + width) / 2


class Outlines:
    """Points are taken from each unit's first axle, so that roll does not move them."""

    def __init__(self, table: TimeSeries, vehicle: Combination, side: int) -> None:
        self._vehicle, self._units = vehicle, vehicle.units
        self._mirror = np.array if side == RIGHT else np.conj
        self._axles = {u.name: self._mirror(track_of(table, f"{u.name}.axle1")) for u in vehicle.units}
        self._yaws = {u.name: side * table[f"{u.name}.yaw"] for u in vehicle.units}

    def place(self, unit: Unit, behind: float | np.ndarray, inward: float) -> np.ndarray:
        return self._axles[unit.name] + (1j * inward - behind) * np.exp(1j * self._yaws[unit.name])

    def outer_corners(self, unit: Unit) -> tuple[np.ndarray, np.ndarray]:
        """The paths of the front and the rear corner on the outside of the turn."""
        outline = unit.outline
        return self.place(unit, outline.front, -outline.width / 2), self.place(
            unit, outline.rear, -outline.width / 2
        )

    def pivot(self, unit: Unit) -> np.ndarray:
        """How far behind the first axle the unit moves straight ahead. Its side is innermost there."""
        yaw = self._yaws[unit.name]
        sideways, turning = (np.gradient(self._axles[unit.name]) * np.exp(-1j * yaw)).imag, np.gradient(yaw)
        return np.divide(sideways, turning, out=np.zeros_like(yaw), where=np.abs(turning) > 1e-9)

    def swept_path(self) -> Gap:
        """The greatest distance from a unit's inner side to the path of an outer corner."""
        gaps = []
        for index, unit in enumerate(self._units):
            outline = unit.outline
            inner = self.place(
                unit, np.clip(self.pivot(unit), outline.front, outline.rear), outline.width / 2
            )
            gaps += [
                self._widest(self.outer_corners(ahead)[0], inner, 1) for ahead in self._units[: index + 1]
            ]
            # A rear corner passes later than the inner side does, which is ahead of it in reversed time.
            gaps.append(self._widest(self.outer_corners(unit)[1][::-1], inner[::-1], -1))
        return max(gaps, key=lambda gap: gap.size)

    def frontal_swing(self) -> Gap:
        """How far the first unit's outer front corner runs outside the outer steer tyre's sidewall."""
        first = self._units[0]
        corner, tyre = self.outer_corners(first)[0], self.place(first, 0.0, -sidewall_offset(first.axles[0]))
        return self._widest(corner, tyre, 1) if first.outline.front < 0 else self._widest(tyre, corner, -1)

    def trailer_swings(self, exit_starts: float) -> tuple[Gap, Gap]:
        """PBS's maximum of difference and difference of maxima, for the worst semitrailer.

        Both compare its outer front corner's path with that of the unit ahead, dollies aside, across the exit
        of a right-angle turn. The exit runs along y, from `exit_starts`.
        """
        differences, maxima = [], []
        for ahead, unit in pairwise(without_dollies(self._vehicle)):
            if unit not in semitrailers(self._vehicle):
                continue
            leader, follower = self.outer_corners(ahead)[0], self.outer_corners(unit)[0]
            on_exit = follower[follower.imag >= exit_starts]
            rising = leader[leader.imag.argmin() :]
            beside = np.interp(on_exit.imag, rising.imag, rising.real) + 1j * on_exit.imag
            row = (on_exit - beside).real.argmax()
            differences.append(self._gap((on_exit - beside)[row].real, on_exit[row], beside[row]))
            outermost, reach = follower[follower.real.argmax()], leader.real.max()
            maxima.append(self._gap(outermost.real - reach, outermost, complex(reach, outermost.imag)))
        return max(differences, key=lambda gap: gap.size), max(maxima, key=lambda gap: gap.size)

    def tail_swing(self) -> Gap:
        """How far a rear corner swings out of the line on which the vehicle's outermost side approached."""
        line = min(self.outer_corners(unit)[1][0].imag for unit in self._units)
        corners = np.concatenate([self.outer_corners(unit)[1] for unit in self._units])
        outermost = corners[corners.imag.argmin()]
        return self._gap(line - outermost.imag, outermost, complex(outermost.real, line))

    def nearest_to(self, centre: complex) -> Gap:
        """The closest that any outline comes to a point; 0 if one passes over it."""
        places = []
        for unit in self._units:
            outline = unit.outline
            seen = (centre - self._axles[unit.name]) * np.exp(-1j * self._yaws[unit.name])
            inward = np.clip(seen.imag, -outline.width / 2, outline.width / 2)
            places.append(self.place(unit, np.clip(-seen.real, outline.front, outline.rear), inward))
        nearest = min(
            (track[np.abs(track - centre).argmin()] for track in places), key=lambda p: abs(p - centre)
        )
        return self._gap(abs(nearest - centre), centre, nearest)

    def furthest_from(self, centre: complex) -> float:
        """The greatest radius of any corner, from a quarter of the way round until the circle is closed."""
        corners = np.array([corner for unit in self._units for corner in self.outer_corners(unit)]) - centre
        angles = np.unwrap(np.angle(corners * 1j))
        counts = (angles > np.pi / 2) & (angles[0] < 2 * np.pi)
        return float(np.abs(corners[counts]).max(initial=0.0))

    def _widest(self, leader: np.ndarray, follower: np.ndarray, sign: int) -> Gap:
        offsets = np.nan_to_num(
            sign * offset_from_path(leader, follower, np.ones(len(leader)), None), nan=-np.inf
        )
        row = offsets.argmax()
        return self._gap(offsets[row], follower[row], leader[np.abs(leader - follower[row]).argmin()])

    def _gap(self, size: float, one: complex, other: complex) -> Gap:
        return Gap(float(size), (complex(self._mirror(one)), complex(self._mirror(other))))
