"""A motorcycle with every default resolved, in SI units."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from roadrig.description.manoeuvres.abilities import Abilities
from roadrig.description.manoeuvres.manoeuvre import TOP_SPEED
from roadrig.description.motorcycle.engine import USUAL_ROLLING_RESISTANCE, Engine, road_load
from roadrig.description.motorcycle.pose import Pose
from roadrig.description.origin import Described
from roadrig.description.vehicle import Tyre

if TYPE_CHECKING:
    from roadrig.description.motorcycle.file import BodyTable

_FAR = 10.0  # m or rad, beyond any travel


@dataclass(frozen=True)
class Strut:
    """A spring and its damper, in m along the fork or in rad about the pivot.

    Compression counts from the stated pose.
    """

    rate: float
    preload: float
    damping: float
    rebound_ratio: float = 1.0
    progression: float = 0.0  # how much the rate has risen at the bump stop, as a share of itself
    bump_travel: float = _FAR
    rebound_travel: float = _FAR
    stop_rate: float = 0.0

    @property
    def has_stops(self) -> bool:
        return self.stop_rate > 0

    @property
    def curve(self) -> tuple[np.ndarray, np.ndarray]:
        """Compressions, and the spring's force at each. It is straight between them."""
        bump, rebound = self.bump_travel, self.rebound_travel
        squares = np.linspace(0.0, 1.0, 33) ** 2  # crowded at the stated pose, to keep its rate there
        compressions = np.unique([-rebound - _FAR, -rebound, *(bump * squares), bump + _FAR])
        within = np.clip(compressions, 0.0, bump)
        rising = self.progression * within * (compressions - within / 2) / bump
        beyond = compressions - np.clip(compressions, -rebound, bump)
        return compressions, self.preload + self.rate * (compressions + rising) + self.stop_rate * beyond


@dataclass(frozen=True)
class Wheel:
    tyre: Tyre
    inertia: float
    unsprung_mass: float
    strut: Strut
    max_brake_torque: float | None


@dataclass(frozen=True)
class Brakes:
    front_share: float | None  # None follows the loads that the demand would bring
    lag: float
    abs: bool
    stoppie_control: bool


@dataclass(frozen=True)
class Chain:
    front_sprocket: tuple[float, ...]  # from the pivot, along the frame's i and k
    front_radius: float
    rear_radius: float


@dataclass(frozen=True)
class Load:
    name: str
    mass: float
    place: complex  # from the pivot, along the frame's i and k


@dataclass(frozen=True, kw_only=True)
class Motorcycle(Described):
    kind: ClassVar[str] = "motorcycle"

    body: "BodyTable"  # only `Tair` and `Pabs` may be None, which leaves them to the scenario
    loads: tuple[Load, ...]  # they are part of the body's frame
    front: Wheel
    rear: Wheel
    brakes: Brakes
    chain: Chain
    engine: Engine
    rest: Pose  # standing on a level road, with the rear axle at x = 0
    initial_rates: dict[str, float]  # as stated, for export; those of `body` are 0

    @property
    def wheels(self) -> dict[str, Wheel]:
        return {"front": self.front, "rear": self.rear}

    @property
    def levers(self) -> dict[str, float]:
        """The travel at each wheel for a unit of its strut's compression."""
        return {"front": 1.0, "rear": self.body.ArmRrLen}

    def sag(self, end: str) -> float | None:
        """How far that wheel is from full extension at rest. Without stops there is no such figure."""
        strut, compression = (
            self.wheels[end].strut,
            dict(zip(self.wheels, self.rest.compressions, strict=True))[end],
        )
        return float(self.levers[end] * (strut.rebound_travel + compression)) if strut.has_stops else None

    @property
    def total_mass(self) -> float:
        return self.rest.mass

    @property
    def abilities(self) -> Abilities:
        return Abilities(
            length=self.rest.wheelbase,
            power_per_mass=self.engine.max_power / self.total_mass,
            most_acceleration=self.engine.max_wheel_torque / self.rear.tyre.radius / self.total_mass,
            reverses=False,
            top_speed=self.top_speed,
            displacement=self.engine.displacement,
        )

    @cached_property
    def top_speed(self) -> float:
        """An estimate for a level road in still air, which leaves out the tyre's slip."""
        speeds = np.arange(0.1, TOP_SPEED, 0.1)
        radius = self.rear.tyre.radius
        reached = speeds[self.engine.best_wheel_torque(speeds / radius) / radius > self.road_load(speeds)]
        return min(float(reached.max(initial=0.0)), self.engine.speed_limit)

    def road_load(self, speed: Any) -> Any:
        """Roughly the force that holds that speed on a level road in still air."""
        stated = self.rear.tyre.rolling_resistance
        rolling = USUAL_ROLLING_RESISTANCE if stated is None else stated
        return road_load(speed, self.total_mass, self.body.Af * self.body.Cd, rolling)
