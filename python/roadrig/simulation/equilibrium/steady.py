"""Steady motion, in which the whole vehicle stands, or moves as one rigid body along a line or a helix."""

from collections.abc import Callable

import numpy as np

from roadrig.cosim.equilibrium import Newton, continue_to
from roadrig.cosim.ode import BEFORE_START, Numbers, Ode
from roadrig.cosim.records import Role
from roadrig.cosim.sparsity import Pattern, Sparsity
from roadrig.simulation.parts.speed_control import SPEED_CHANGE
from roadrig.simulation.parts.steering import TRIM
from roadrig.simulation.vehicles.vehicle_rig import VehicleRig

_FORCE_SIZE = 1e5  # N or N m
CRAWL = 1.5  # m/s
_FIRST_TILT = 1e-4
"""So little that no wheel leaves the road, even far back on an empty train. It gives the solutions' trend."""
_RATES = (Role.VELOCITY, Role.BODY_VELOCITY, Role.RATE, Role.SPIN)


class SteadyMotion:
    """Finds it for any parts, from the roles of their states.

    The unknowns are the rig's states, and last the curvature of the anchor's path or, standing, the share of
    their capacity that the service brakes use, as if they had brought the vehicle to rest.
    """

    def __init__(self, ode: Ode, vehicle: VehicleRig, speed: float) -> None:
        self._ode, self._vehicle, self._tilt = ode, vehicle, 1.0
        self._set_speed(speed)
        self._positions = ode.with_role(Role.POSITION).reshape(-1, 3)
        self._velocities = ode.with_role(Role.VELOCITY).reshape(-1, 3)
        self._headings, self._distances = ode.with_role(Role.HEADING), ode.with_role(Role.DISTANCE)
        self._anchor = [ode.index[name] for name in vehicle.anchor]
        self._ahead = np.array([np.cos(vehicle.plan.pose.heading), np.sin(vehicle.plan.pose.heading)])
        self._ignored = ode.with_role(Role.TOTAL)
        self._braked = [wheel.name for wheel in vehicle.wheels if wheel.has_service_brake]
        sums = vehicle.gather(lambda part: part.conditions())
        self._holding = 0 if speed else len(self._braked)
        if self._holding:
            sums += [[f"{wheel}.brake_{each}"] for each in ("torque", "capacity") for wheel in self._braked]
        terms = [[slot for signal in signals for slot in ode.wiring.slots_of(signal)] for signals in sums]
        self._slots = np.array([slot for slots in terms for slot in slots], np.uint64)
        self._sums = np.eye(len(terms)).repeat([len(slots) for slots in terms], axis=1)
        self._sparsity = Sparsity.of(self._pattern())

        forces = [ode.wiring.signal(name).unit in ("N", "N.m") for name in ode.wiring.continuous]
        self._sizes = np.ones(len(ode.start) + 1)
        self._sizes[np.flatnonzero(forces)] = _FORCE_SIZE
        self._free = np.ones(len(ode.start) + 1, dtype=bool)
        self._free[[*self._anchor, *ode.with_role(Role.TOTAL, Role.HELD)]] = False
        self._free[-1] = not speed
        if not speed:
            parked = [ode.index[name] for name in vehicle.gather(lambda part: part.parked())]
            self._free[[*parked, *ode.with_role(*_RATES)]] = False

    def straight(self, steer_trim: float = 0.0, lined_up_as: Numbers | None = None) -> Numbers | None:
        """A standing vehicle could hold any pose, so it may take its line and trim from another motion."""
        guess = self._first_guess()
        if lined_up_as is not None:
            line = [*self._positions[:, :2].ravel(), *self._headings, self._ode.index[TRIM]]
            guess[line] = lined_up_as[line]
        if steer_trim:
            guess[self._ode.index[TRIM]] = steer_trim
        found = self.near(guess)
        return self._by_homotopy(guess) if found is None else found

    def near(self, guess: Numbers) -> Numbers | None:
        """The steady motion at the guess's own curvature."""
        return self._sound(self._newton(self._free).solve(self._residual, guess))

    def curved(self, start: Numbers, curvature: float) -> tuple[float, Numbers]:
        """From a steady motion towards that curvature: the share of the way that exists, and its end."""
        return self._towards(start, -1, curvature, self._free)

    def steered(self, start: Numbers) -> tuple[float, Numbers]:
        """Likewise towards no trim on the steer, at whatever curvature that gives."""
        free, trim = self._free.copy(), self._ode.index[TRIM]
        free[-1], free[trim] = True, False
        return self._towards(start, trim, 0.0, free)

    def on_sloping_curve(self, curvature: float) -> Numbers | None:
        """A bend with a grade or a bank has no straight running to search from.

        So the vehicle first crawls round it on the level. The slope then grows with the lateral acceleration,
        since either alone may be more than the vehicle can take. A steered axle that locks on the way can
        end that search, and then it starts again at the full speed.
        """
        speed = self._speed
        for first_speed in dict.fromkeys([float(np.clip(speed, -CRAWL, CRAWL)), speed]):
            if (found := self._from_the_level(curvature, first_speed, speed)) is not None:
                return found
        return None

    def _from_the_level(self, curvature: float, crawl: float, speed: float) -> Numbers | None:
        free, ignored = self._free, self._ignored

        def slope_by(share: float, guess: Numbers | None = None) -> None:
            assert self._vehicle.tilt
            self._tilt = share
            self._ode.hold(self._vehicle.tilt, share)
            self._set_speed(np.copysign(np.sqrt(crawl**2 + share * (speed**2 - crawl**2)), speed))
            if guess is not None:
                guess[self._ode.with_role(*_RATES)] *= self._speed / self._speed_of(guess)

        slope_by(0.0)
        # Until the vehicle is on the bend's line, its places along that line mean nothing.
        self._free, self._ignored = free.copy(), np.append(ignored, self._distances)
        self._free[self._distances] = False
        straight = self.straight()
        curved = None if straight is None else self.curved(straight, curvature)
        self._free, self._ignored = free, ignored
        if curved is None or curved[0] < 1 or (level := self.near(curved[1])) is None:
            return None
        slope_by(_FIRST_TILT, guess := level.copy())
        if (tilted := self.near(guess)) is None:
            return None
        share, found = self._continued(level, slope_by, free, 1 / 32, (tilted - level) / _FIRST_TILT)
        return found if share == 1 else None

    def _set_speed(self, speed: float) -> None:
        self._speed = speed
        self._ode.hold(SPEED_CHANGE, speed - self._vehicle.plan.initial_speed)

    def _speed_of(self, unknowns: Numbers) -> float:
        self._ode(BEFORE_START, unknowns[:-1])
        return self._ode.wiring.value("speed")

    def _first_guess(self) -> Numbers:
        ode = self._ode
        states = self._vehicle.first_guess(ode, self._speed, level=not self._tilt)
        ode(BEFORE_START, states)
        for wheel in self._braked:
            states[ode.index[f"{wheel}.brake_capacity"]] = ode.wiring.value(f"{wheel}.brake_demand")
        return np.append(states, 0.0)

    def _by_homotopy(self, guess: Numbers) -> Numbers | None:
        """Homotopy continuation from a rough guess, where one leap from it lands beyond the tyres' peak."""
        imbalance = self._residual(guess)

        def solve_at(share: float, start: Numbers) -> Numbers | None:
            left = (1 - share) * imbalance
            return self._newton(self._free).solve(lambda at: (self._residual(at).T - left).T, start)

        share, unknowns = continue_to(solve_at, guess)
        return self._sound(unknowns) if share == 1 else None

    def _towards(self, start: Numbers, index: int, value: float, free: np.ndarray) -> tuple[float, Numbers]:
        def change_by(share: float, guess: Numbers) -> None:
            guess[index] = start[index] + share * (value - start[index])

        return self._continued(start, change_by, free)

    def _continued(
        self,
        start: Numbers,
        change_by: Callable[[float, Numbers], None],
        free: np.ndarray,
        stride: float = 0.25,
        trend: Numbers | float = 0.0,
    ) -> tuple[float, Numbers]:
        """What is continued is the departure from a known `trend` of the solutions."""

        def solve_at(share: float, departure: Numbers) -> Numbers | None:
            change_by(share, guess := departure + share * trend)
            found = self._sound(self._newton(free).solve(self._residual, guess))
            return None if found is None else found - share * trend

        share, departure = continue_to(solve_at, start, stride)
        return share, departure + share * trend

    def _sound(self, unknowns: Numbers | None) -> Numbers | None:
        """Newton's method also finds a vehicle on one side's wheels, upside down, or short of its speed."""
        if unknowns is None or abs(self._speed_of(unknowns) - self._speed) > 0.01:
            return None
        return unknowns if self._vehicle.is_upright(self._ode.wiring.value) else None

    def _newton(self, free: np.ndarray) -> Newton:
        return Newton(free, self._sizes, sparsity=self._sparsity)

    def _residual(self, unknowns: Numbers) -> Numbers:
        """At one point, or at each column of a matrix. `_pattern` must show whatever it depends on."""
        states, last = unknowns[:-1], unknowns[-1]
        read = self._ode.rates_and_values(BEFORE_START, states, self._slots)
        residual, conditions = read[: len(states)], self._sums @ read[len(states) :]
        if self._speed:
            advance = self._ahead[: len(self._anchor)] @ residual[self._anchor]
            if (turning := last * advance).any():
                for vectors, centre in ((self._positions, states[self._anchor]), (self._velocities, (0, 0))):
                    x, y, _ = vectors.T
                    residual[x] += turning * (states[y] - centre[1])
                    residual[y] -= turning * (states[x] - centre[0])
            direction = np.array([*self._ahead, -self._tilt * self._vehicle.grade])
            residual[self._positions] -= np.multiply.outer(direction, advance)
            residual[self._headings] -= turning
            residual[self._distances] -= advance * self._vehicle.plan.pose.stations_per_metre
        if self._holding:
            conditions, capacities = conditions[: -self._holding], conditions[-self._holding :]
            conditions[-self._holding :] -= last * capacities
        residual[self._ignored] = 0.0
        return np.concatenate([residual, conditions])

    def _pattern(self) -> Pattern:
        """For each entry of the residual, the unknowns that can change it."""
        rates, signals = np.split(self._ode.pattern(self._slots), [len(self._ode.start)])
        conditions = np.asarray(self._sums @ signals > 0)
        vectors = np.concatenate([self._positions, self._velocities])[:, :2]
        rates[vectors, vectors[:, ::-1]] = True
        advancing = np.logical_or.reduce(rates[self._anchor])
        advancing[self._anchor] = True
        rates[np.concatenate([vectors, self._positions, self._headings, self._distances], axis=None)] |= (
            advancing
        )
        if self._holding:
            conditions, capacities = conditions[: -self._holding], conditions[-self._holding :]
            conditions[-self._holding :] |= capacities
        return np.pad(np.vstack([rates, conditions]), ((0, 0), (0, 1)), constant_values=True)
