"""A combination with every default resolved, in SI units.

Positions describe the *stated pose*: coupled, at rest on a level road, without the loads.
Body axes are SAE: x forward, y right, z down.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

import numpy as np

from roadrig.description.attachments import Attachment
from roadrig.description.drivetrain import Drivetrain
from roadrig.description.manoeuvres.abilities import Abilities
from roadrig.description.origin import Described
from roadrig.description.ratings import Ratings
from roadrig.description.tank import Liquid, Tank

if TYPE_CHECKING:
    from roadrig.description.tyres.tir import TyreFile

Tensor = tuple[tuple[float, ...], ...]  # 3x3, in body axes, about the part's own centre of mass
HitchKind = Literal["ball", "fifth-wheel", "turntable", "hinged-drawbar"]
BrakeKind = Literal["service", "overrun", "none"]
SuspensionKind = Literal["beam", "independent", "torsion"]

_LIFT = 0.2  # of a lifted axle, over its tyres' radius


@dataclass(frozen=True)
class Point:
    """A place on a unit: behind its first axle, right of its centreline and above the road."""

    behind: float
    right: float
    height: float

    @property
    def body(self) -> np.ndarray:
        """The same in body axes, from the road under the centre of the first axle."""
        return np.array([-self.behind, self.right, -self.height])


class RigidMass(NamedTuple):
    mass: float
    cm: Point
    inertia: np.ndarray
    """About its CM, in body axes."""

    @classmethod
    def of(cls, parts: Iterable["RigidMass"]) -> "RigidMass":
        """Those parts, fixed together."""
        parts = list(parts)
        mass = sum(part.mass for part in parts)
        centre = sum((part.mass * part.cm.body for part in parts), np.zeros(3)) / mass
        tensor = np.zeros((3, 3))
        for part in parts:
            arm = part.cm.body - centre
            tensor += part.inertia + part.mass * (arm @ arm * np.eye(3) - np.outer(arm, arm))
        x, y, z = centre.tolist()
        return cls(mass, Point(-x, y, -z), tensor)


@dataclass(frozen=True)
class Tyre:
    """One tyre. With `properties`, the optional values are overrides and None leaves the file's.

    Without, only the pressures and either the cornering coefficient or the cornering stiffness are None.
    """

    name: str
    radius: float  # unloaded
    vertical_stiffness: float
    vertical_damping: float
    cornering_coefficient: float | None  # stiffness over load, per rad, at the nominal load
    load_sensitivity: float | None  # the coefficient's relative fall over the load's relative rise
    nominal_load: float | None
    cornering_stiffness: float | None  # N/rad at any load
    longitudinal_coefficient: float | None  # slip stiffness over load
    friction: float | None  # peak
    sliding_friction: float | None
    relaxation_length: float | None  # may be 0
    rolling_resistance: float | None
    pressure: float | None
    nominal_pressure: (
        float | None
    )  # without a file: where the other values hold, but for the vertical stiffness
    file: Path | None
    properties: "TyreFile | None"


@dataclass(frozen=True)
class SideLoads:
    """The road's upward force on each side of an axle, duals summed."""

    left: float
    right: float

    @property
    def total(self) -> float:
        return self.left + self.right


@dataclass(frozen=True)
class SelfSteering:
    """Wheels that trail their kingpins. Stiffness, damping and moments are the whole axle's, about those."""

    trail: float
    inertia: float
    stiffness: float
    damping: float
    preload: float
    friction: float
    max_angle: float
    lock_above: float | None  # it also locks in reverse


@dataclass(frozen=True)
class CommandSteering:
    """Wheels that turn against the unit's articulation or, on the first unit, against the driver's steer."""

    ratio: float
    max_angle: float
    lock_above: float | None


@dataclass(frozen=True)
class Axle:
    """Two wheel sets, centred on the unit's centreline, with their mass at the height of their centres."""

    number: int  # its place in the file, from 1
    behind: float
    track: float  # between the centres of the two wheel sets
    tyre: Tyre
    tyres_per_side: int  # 1 or 2
    dual_spacing: float  # 0 for singles
    steered: bool  # by the driver
    steering: SelfSteering | CommandSteering | None
    driven: bool
    lifted: bool
    suspension: SuspensionKind
    rated_load: float  # what the assumed springs, dampers and bar are sized for
    unsprung_mass: float  # the whole axle with its wheels
    inertia: float  # roll and yaw, wheels included
    wheel_inertia: float  # spin, for one side
    spring_rate: float  # per side
    damping: float  # per side
    spring_track: float
    roll_stiffness: float  # beyond the springs; may be negative
    roll_centre_height: float
    camber: float  # of independent wheels in the stated pose, positive with their tops outward
    camber_gain: float  # for each metre of bump
    roll_steer: float  # rad of axle steer per rad of suspension roll; positive is understeer
    steer_compliance: float  # rad that the wheels yield per N of the whole axle's side force
    bump_travel: float | None  # from the stated pose to the stop; None has no stop
    rebound_travel: float | None
    stop_rate: float  # per side; 0 where there are no stops
    spring_lash: float  # free play where the spring's force passes zero
    levelling: bool
    group: str  # a unit's axles of one group share road load equally, each side apart
    # Service brakes: of the combination's braking, summing to 1 over all such axles.
    # Overrun brakes: of this unit's braking, summing to 1 over the unit. No brakes: 0.
    brake_share: float
    max_brake_torque: float | None  # for one side
    static: SideLoads  # in the stated pose, exactly in equilibrium
    laden: SideLoads  # an estimate with the loads on

    @property
    def centre_height(self) -> float:
        """The height of the wheel centres in the stated pose."""
        stiffness = 2 * self.tyres_per_side * self.tyre.vertical_stiffness
        return self.tyre.radius * (1 + _LIFT * self.lifted) - self.static.total / stiffness

    @property
    def is_fixed(self) -> bool:
        """Whether it is on the road, and nothing steers it."""
        return not (self.steered or self.steering or self.lifted)


@dataclass(frozen=True)
class HitchLoads:
    """What a hitch exerts on the towed unit at rest, about the hitch point."""

    vertical: float  # upward: the nose weight
    pitch_moment: float  # nose up
    roll_moment: float  # right side down


@dataclass(frozen=True)
class WeightDistribution:
    """Spring bars across a ball. They are tensioned after the loads go on."""

    moment: float
    restoration: float | None  # None where the trailer takes no load off the first axle
    relief: float  # the part of the nose weight that they pass to the trailer's own axles
    deflection: float  # the angle through which they are bent
    friction: float  # the torque that resists yaw, over their moment


@dataclass(frozen=True)
class Hitch:
    """The coupling at the front of a towed unit."""

    kind: HitchKind
    position: Point  # the ball, kingpin or drawbar eye, with the unit level
    hinge: Point | None  # of a hinged drawbar
    roll_stiffness: float | None  # of a fifth wheel; None locks roll
    roll_lash: float  # of a fifth wheel: the whole free play in roll
    plate_width: float  # of a fifth wheel with lash: it stays seated until it tips about an edge
    holds_pitch: bool  # a turntable does, and a fifth wheel that is locked
    friction_torque: float  # of a ball's stabiliser, in yaw
    weight_distribution: WeightDistribution | None
    static: HitchLoads  # in the stated pose
    laden: HitchLoads  # an estimate with the loads on


@dataclass(frozen=True)
class Load:
    """A liquid's CM and inertia are those that it would have if it froze in a level tank."""

    name: str
    mass: float  # may be 0
    cm: Point
    inertia: Tensor
    size: tuple[float, ...] | None  # length, width and height of a solid, unless it was given by its inertia
    liquid: Liquid | None

    @property
    def tank(self) -> Tank | None:
        return self.liquid.tank if self.liquid else None

    @property
    def fill(self) -> float | None:
        return self.liquid.fill if self.liquid else None

    @property
    def sloshes(self) -> bool:
        return self.liquid is not None and self.liquid.sloshes

    @property
    def frozen(self) -> RigidMass:
        return RigidMass(self.mass, self.cm, np.array(self.inertia))

    @property
    def rigid(self) -> RigidMass:
        """What moves with the body. Of a liquid that sloshes, that is only some of its section's inertia."""
        if not (self.liquid and self.sloshes):
            return self.frozen
        _, across, upward = self.mass * self.liquid.fill * np.array(self.liquid.spread)
        return RigidMass(0.0, self.cm, np.diag([across + upward, upward, across]))

    @property
    def tipping_height(self) -> float:
        """The height of a solid that would tip as easily."""
        return self.cm.height + (self.liquid.free_surface_rise if self.liquid else 0.0)


@dataclass(frozen=True)
class Outline:
    """A box round the body. `front` and `rear` are distances behind the first axle."""

    front: float
    rear: float
    width: float
    height: float  # of its top


@dataclass(frozen=True)
class Aero:
    """Air coefficients under the body's own names. Those not given are 0; the tables have 2 to 40 rows."""

    Af: float
    Cd: float
    Cl: float
    Cpm: float
    beta_w: tuple[float, ...]
    Cs: tuple[float, ...]
    Cym: tuple[float, ...]
    Crm: tuple[float, ...]
    reference: Point  # where the forces act, and the moments are taken
    length: float  # of the moment coefficients
    is_stated: bool  # whether the unit has an `aero` table
    has_side_force: bool  # whether `Cs` was given, or assumed for a wind


@dataclass(frozen=True)
class Brakes:
    """Overrun brakes give a force of `gain * (push on the ball - threshold)`; the others have both at 0."""

    kind: BrakeKind
    lag: float  # first-order time constant; may be 0
    abs: bool
    gain: float
    threshold: float


@dataclass(frozen=True)
class Unit:
    """One rigid body on its axles."""

    name: str  # letters, digits, spaces, `_` and `-`, starting with a letter
    sprung_mass: float  # without axles and loads
    cm: Point
    inertia: Tensor
    outline: Outline
    axles: tuple[Axle, ...]  # those on the road, front to rear
    lifted_axles: tuple[Axle, ...]
    loads: tuple[Load, ...]
    front_hitch: Hitch | None  # None on the first unit only
    rear_hitch: Point | None  # may be None on the last unit only
    aero: Aero
    brakes: Brakes
    attachments: tuple[Attachment, ...]
    drivetrain: Drivetrain | None
    ratings: Ratings

    @property
    def loaded_mass(self) -> float:
        """All that the springs carry: the sprung mass, its loads and any lifted axles."""
        return self.chassis.mass + sum(load.mass for load in self.loads)

    @property
    def total_mass(self) -> float:
        """The loaded mass with the axles."""
        return self.loaded_mass + sum(axle.unsprung_mass for axle in self.axles)

    @property
    def loaded_cm(self) -> Point:
        return self._loaded.cm

    @property
    def loaded_inertia(self) -> np.ndarray:
        """The tensor of the loaded mass about the loaded CM, in body axes."""
        return self._loaded.inertia

    @cached_property
    def chassis(self) -> RigidMass:
        """The sprung mass with any lifted axles."""
        own = RigidMass(self.sprung_mass, self.cm, np.array(self.inertia))
        lifted = [
            RigidMass(
                axle.unsprung_mass,
                Point(axle.behind, 0.0, axle.centre_height),
                axle.inertia * np.diag([1, 0, 1]),
            )
            for axle in self.lifted_axles
        ]
        return RigidMass.of([own, *lifted]) if lifted else own

    @cached_property
    def _loaded(self) -> RigidMass:
        return RigidMass.of([self.chassis, *(load.frozen for load in self.loads)])

    @cached_property
    def rigid(self) -> RigidMass:
        """The body that is simulated: the loaded mass without the liquids that slosh."""
        return RigidMass.of([self.chassis, *(load.rigid for load in self.loads)])

    @property
    def tipping_height(self) -> float:
        """The loaded CM's height, raised by what the free surfaces of liquids are worth."""
        rises = sum(load.mass * (load.tipping_height - load.cm.height) for load in self.loads)
        return self.loaded_cm.height + rises / self.loaded_mass

    @property
    def axles_middle(self) -> float:
        return sum(axle.behind for axle in self.axles) / len(self.axles)

    def pivot(self, reversing: bool = False) -> float:
        """How far behind the first axle the unit has no side slip, in a gentle turn at a crawl."""
        places = [
            axle.behind
            for axle in self.axles
            if axle.is_fixed or (reversing and isinstance(axle.steering, SelfSteering))
        ]
        places += [
            self.commanded_pivot(axle) for axle in self.axles if isinstance(axle.steering, CommandSteering)
        ]
        return float(np.mean(places))

    def commanded_pivot(self, axle: Axle) -> float:
        """Where a fixed axle would track as that command-steered one does."""
        assert isinstance(axle.steering, CommandSteering)
        lead = self.front_hitch.position.behind if self.front_hitch else 0.0
        return lead + (axle.behind - lead) / (1 + axle.steering.ratio)

    @cached_property
    def groups(self) -> dict[str, tuple[int, ...]]:
        """Each load-sharing group's indices in `axles`."""
        names = [axle.group for axle in self.axles]
        return {name: tuple(i for i, other in enumerate(names) if other == name) for name in names}


@dataclass(frozen=True, kw_only=True)
class Combination(Described):
    """Units in towing order."""

    kind: ClassVar[str] = "combination"

    units: tuple[Unit, ...]
    max_power: float  # at the driven wheels
    max_steer: float  # mean road-wheel angle

    @property
    def total_mass(self) -> float:
        return sum(unit.total_mass for unit in self.units)

    @cached_property
    def abilities(self) -> Abilities:
        from roadrig.description.combination.kinematics import geometry_of  # it imports this module

        return Abilities(
            length=self.length,
            power_per_mass=self.max_power / self.total_mass,
            max_steer=self.max_steer,
            wheelbase=self.units[0].pivot(),
            geometry=geometry_of(self.units, reversing=False),
            reversing_geometry=geometry_of(self.units, reversing=True),
        )

    @property
    def first_axle_positions(self) -> list[float]:
        """How far each unit's first axle is ahead of the leading unit's, in a straight line."""
        positions = [0.0]
        for ahead, unit in zip(self.units, self.units[1:], strict=False):
            assert ahead.rear_hitch and unit.front_hitch
            positions.append(positions[-1] - ahead.rear_hitch.behind + unit.front_hitch.position.behind)
        return positions

    @property
    def pitches(self) -> list[float]:
        """How far each unit is turned nose up about the middle of its axles, to meet the hitch ahead."""
        pitches = [0.0]
        for ahead, unit in zip(self.units, self.units[1:], strict=False):
            assert ahead.rear_hitch and unit.front_hitch
            ball, own = ahead.rear_hitch, unit.front_hitch.position
            height = ball.height - pitches[-1] * (ball.behind - ahead.axles_middle)
            hinged = unit.front_hitch.hinge is not None
            pitches.append(0.0 if hinged else (height - own.height) / (unit.axles_middle - own.behind))
        return pitches

    @property
    def length(self) -> float:
        """From the first axle to the rearmost point, in a straight line."""
        placed = zip(self.units, self.first_axle_positions, strict=True)
        return max(unit.outline.rear - position for unit, position in placed)

    @property
    def roll_groups(self) -> tuple[tuple[Unit, ...], ...]:
        """The runs of units that roll together, being joined by fifth wheels or turntables."""
        kinds = [unit.front_hitch.kind if unit.front_hitch else None for unit in self.units]
        return tuple(tuple(self.units[i] for i in run) for run in roll_coupled(kinds))


def roll_coupled(front_hitches: list[HitchKind | None]) -> list[list[int]]:
    """The indices of the units in each roll-coupled group, from the kind of each unit's front hitch."""
    runs: list[list[int]] = []
    for index, kind in enumerate(front_hitches):
        if kind not in ("fifth-wheel", "turntable"):
            runs.append([])
        runs[-1].append(index)
    return runs
