"""The axle and hitch loads of the combination at rest."""

from dataclasses import asdict, dataclass, replace

from roadrig.analysis.assess.driving import Approach
from roadrig.analysis.assess.procedure import Procedure, ProcedureResult, Reading
from roadrig.analysis.assess.relevance import BRAKE_KEYS, INERTIA_KEYS, TYRE_GRIP_KEYS
from roadrig.analysis.assess.vehicle_classes import without_dollies
from roadrig.analysis.measures.histories import axle_names
from roadrig.constants import GRAVITY
from roadrig.description.manoeuvres import Straight
from roadrig.description.vehicle import Combination, SideLoads, Unit
from roadrig.progress import Progress


@dataclass(frozen=True)
class StaticLoads:
    axles: dict[str, SideLoads]
    hitches: dict[str, float]
    """The hitch's upward force on each towed unit."""

    def nose_weight(self, unit: Unit) -> float:
        """The unit's weight on its hitch, as it is before any spring bars are tensioned."""
        bars = unit.front_hitch.weight_distribution if unit.front_hitch else None
        return self.hitches[unit.name] + (bars.relief if bars else 0.0)

    def settled(self, vehicle: Combination) -> Combination:
        """The vehicle with these loads in place of its estimated ones, so that a report shows one set."""
        units = []
        for unit in vehicle.units:
            named = zip(unit.axles, axle_names([unit]), strict=True)
            axles = tuple(replace(axle, laden=self.axles[name]) for axle, name in named)
            if hitch := unit.front_hitch:
                hitch = replace(hitch, laden=replace(hitch.laden, vertical=self.hitches[unit.name]))
            units.append(replace(unit, axles=axles, front_hitch=hitch))
        return replace(vehicle, units=tuple(units))


def settled_loads(vehicle: Combination, progress: Progress) -> StaticLoads:
    rest = Approach(vehicle, progress).drive(Straight(speed=0.0), 0.01).rows.row(0)
    return StaticLoads(
        {
            axle: SideLoads(float(rest[f"{axle}.left.load"]), float(rest[f"{axle}.right.load"]))
            for axle in axle_names(vehicle.units)
        },
        {unit.name: -float(rest[f"{unit.name}.hitch.fz"]) for unit in vehicle.units[1:]},
    )


def _bars_note(unit: Unit) -> str:
    if not (unit.front_hitch and (bars := unit.front_hitch.weight_distribution)):
        return ""
    note = f" The spring bars pass {bars.relief / GRAVITY:.0f} kg of it to the trailer's axles"
    if bars.restoration is not None:
        note += f", and give back {100 * bars.restoration:.0f} % of what it takes off the first axle"
    return f"{note}."


def _perform(vehicle: Combination, progress: Progress) -> ProcedureResult:
    loads, readings = settled_loads(vehicle, progress), {}
    if len(vehicle.units) > 1:
        nose, trailer = loads.nose_weight(vehicle.units[1]), without_dollies(vehicle)[1]
        # A trailer's mass includes that of its dolly.
        whole = sum(unit.total_mass for unit in vehicle.units[1 : vehicle.units.index(trailer) + 1])
        readings = {
            "nose_weight": Reading(
                nose, f"The nose weight is {nose / GRAVITY:.0f} kg.{_bars_note(vehicle.units[1])}"
            ),
            "nose_weight_share": Reading(nose / GRAVITY / whole),
        }
    return ProcedureResult(readings, STATIC_LOADS.aim, loads, details=asdict(loads))


STATIC_LOADS = Procedure(
    "Static loads",
    ("nose_weight", "nose_weight_share"),
    _perform,
    "The vehicle stands on a level road, settled under its loads.",
    BRAKE_KEYS
    | INERTIA_KEYS
    | TYRE_GRIP_KEYS
    | {"outline", "max_steer", "aero", "roll_steer", "dual_spacing"},
)
