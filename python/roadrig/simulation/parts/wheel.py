"""A wheel with one tyre or a pair of duals, for any kind of vehicle."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from roadrig.cosim.rig import Block
from roadrig.description.vehicle import Tyre
from roadrig.models.magic_formula import forces
from roadrig.models.magic_formula.records import MagicFormula
from roadrig.models.quantities import NEVER, clamp
from roadrig.models.tyre import tyre
from roadrig.models.wheel import wheel
from roadrig.simulation.parts.part import Alarm, Drivable, Motion, Part, Setting
from roadrig.simulation.parts.placement import Placement
from roadrig.simulation.tyres.parameters import magic_formula_parameters

_NO_SLIDING = 10.0
"""A holding slip that no standing tyre reaches."""


@lru_cache(maxsize=64)
def _formula(tyre: Tyre, static_load: float) -> MagicFormula:
    return MagicFormula.of(magic_formula_parameters(tyre, static_load))


@dataclass(frozen=True)
class WheelSet:
    """The tyres and the wheel of one side, at their static load. Both sides of an axle share one."""

    tyre: Tyre
    load: float
    inertia: float
    count: int = 1
    dual_spacing: float = 0.0

    @cached_property
    def formula(self) -> MagicFormula:
        return _formula(self.tyre, self.load / self.count)

    @cached_property
    def rolling_radius(self) -> float:
        return forces.effective_radius(self.formula, self.load / self.count)

    @cached_property
    def coefficients(self) -> tuple[float, float]:
        """Slip stiffness and cornering stiffness over load."""
        load = max(self.load / self.count, 1.0)
        along, across = forces.slip_stiffnesses(self.formula, load)
        return along / load, across / load

    @property
    def friction(self) -> float:
        return self.formula.longitudinal.friction.nominal

    @property
    def relaxation_length(self) -> float:
        return forces.relaxation_lengths(self.formula, self.load / self.count)[1]

    @property
    def rolling_mass(self) -> float:
        """What the wheel's spin adds to the mass that brakes and drive must move."""
        return self.inertia / self.rolling_radius**2

    def peak_slips(self, friction_scale: float) -> tuple[float, float]:
        """Roughly where the forces peak: at 2.5 times the slip at which their first slopes would."""
        along, across = (2.5 * self.friction * friction_scale / each for each in self.coefficients)
        return clamp(along, 0.01, 0.25), clamp(across, 0.01, 0.5)


@dataclass(kw_only=True)
class Wheel(Part):
    """Its carrier gives `NAME.load`, the motion of the contact patch and `NAME.lift_time`."""

    name: str
    wheels: WheelSet
    side: str
    carrier: str
    """The joint that holds it sideways, which modes and failures are named after."""
    carrier_label: str
    carrier_mass: float
    """The least mass that the contact patch feels sideways."""
    pitch_rate: str
    """The signal for what holds the brake."""
    brake_lag: float
    has_abs: bool
    has_traction_control: bool = True
    has_service_brake: bool = True

    @property
    def label(self) -> str:
        return self.name

    def blocks(self, setting: Setting) -> Iterator[Block]:
        yield self._tyre_block(setting)
        yield self._wheel_block(setting)

    def guess(self, placement: Placement) -> dict[str, float]:
        return {f"{self.name}.spin": placement.speed / self.wheels.rolling_radius}

    def states(self) -> list[str]:
        return self._named(*tyre.states.layout, *wheel.states.layout)

    def parked(self) -> list[str]:
        return [] if self.has_service_brake else [f"{self.name}.brake_twist"]

    def energy(self) -> Iterator[Motion]:
        spin = f"{self.name}.spin"
        yield Motion(self.carrier_label, "spin", self.wheels.inertia, {spin: 1.0}, rate=spin)

    def columns(self) -> list[str]:
        return self._named("load", "fx", "fy", "spin", "slip", "brake_torque")

    def sampled(self) -> list[str]:
        return self._named("load", "spin")

    def drivable(self) -> Iterator[Drivable]:
        yield Drivable(f"{self.name}.brake_demand", "brake")
        yield Drivable(f"{self.name}.drive_demand")
        for load in self._named("fx", "fy", "mx", "mz", "rolling_moment"):
            yield Drivable(load, "load")

    def watched(self) -> dict[str, str]:
        return {f"{self.name}.spin": self.carrier}

    def alarms(self) -> Iterator[Alarm]:
        for state, kind, happens in (
            ("lift_time", "wheel_lift", "lifts off the road"),
            ("left_fit_time", "tyre_range", "leaves the range that its tyre file was fitted to"),
            ("lock_time", "wheel_lock", "locks"),
        ):
            yield Alarm(f"{self.name}.{state}", kind, self.name, f"{self.label} {happens}")

    def _named(self, *signals: str) -> list[str]:
        return [f"{self.name}.{signal}" for signal in signals]

    def _friction_scale(self, setting: Setting) -> float:
        return float(getattr(setting.scenario.road.friction_scale, self.side))

    def _tyre_block(self, setting: Setting) -> Block:
        wheels, step, friction_scale = self.wheels, setting.links.step, self._friction_scale(setting)
        along, across = wheels.peak_slips(friction_scale)
        side_link = setting.links.stiffness.get((self.carrier, "across"))
        file_side = wheels.tyre.properties.side if wheels.tyre.properties else self.side

        def carcass(peak_slip: float, compliance: float, mass: float) -> dict[str, float]:
            return {
                "holding_slip": _NO_SLIDING if setting.purpose == "tilt" else 0.6 * peak_slip,
                "linkage_compliance": compliance,
                "most_stiffness": mass * (0.3 / step) ** 2,
                "most_damping": 0.2 * mass / step,
            }

        parameters = {
            "formula": wheels.formula,
            "mirror": 1 if self.side == file_side else -1,
            "count": wheels.count,
            "dual_spacing": wheels.dual_spacing,
            "radius": wheels.tyre.radius,
            "rolling_radius": wheels.rolling_radius,
            "friction_scale": friction_scale,
            "quickest_lag": 2.5 * step,
            "along": carcass(along, 0.0, 1.5 / (1 / wheels.rolling_mass + 1 / self.carrier_mass)),
            "across": carcass(across, 2 / side_link if side_link else 0.0, self.carrier_mass),
        }
        return Block(f"{self.name} tyre", tyre, self.name, parameters, start={"left_fit_time": NEVER})

    def _wheel_block(self, setting: Setting) -> Block:
        wheels, step = self.wheels, setting.links.step
        parameters = {
            "inertia": wheels.inertia,
            "rolling_radius": wheels.rolling_radius,
            "brake_lag": max(self.brake_lag, 2.5 * step),
            "brake_mount": {
                "stiffness": wheels.inertia * (0.3 / step) ** 2,
                "damping": 0.3 * wheels.inertia / step,
            },
            "best_slip": wheels.peak_slips(self._friction_scale(setting))[0],
            "has_abs": self.has_abs,
            "has_traction_control": self.has_traction_control,
        }
        start = {"lock_time": NEVER}
        return Block(
            f"{self.name} wheel", wheel, self.name, parameters, {"carrier_pitch_rate": self.pitch_rate}, start
        )
