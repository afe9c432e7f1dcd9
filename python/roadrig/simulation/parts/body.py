"""A unit's body as a TrailerBody FMU."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from roadrig.constants import GRAVITY
from roadrig.cosim.ode import Numbers
from roadrig.cosim.records import Role
from roadrig.cosim.rig import Block, Feed, FmuBlock
from roadrig.description.vehicle import Axle, Unit
from roadrig.fmi.fmu import Fmu
from roadrig.models.body import accelerometer
from roadrig.simulation.parts.links import Mass
from roadrig.simulation.parts.names import SIDES
from roadrig.simulation.parts.part import Drivable, LinearInput, Motion, Part, Setting
from roadrig.simulation.parts.placement import Placement

_COLUMNS = ("x", "y", "z", "roll", "pitch", "yaw", "yaw_rate", "ax", "ay", "ay_sensor")
_TABLE_ROWS = 40
_AXES = tuple(enumerate("xyz", 1))
_INITIAL_PARAMETERS = {
    f"{state}[{index}]": f"{parameter}[{index}]"
    for state, parameter in {"Xe": "Xe_o", "Vb": "xbdot_o", "attitude": "eul_o", "pqr": "p_o"}.items()
    for index, _ in _AXES
}
_ROLES = {"attitude[3]": Role.HEADING} | {
    f"{state}[{index}]": role
    for state, role in {"Xe": Role.POSITION, "Vb": Role.BODY_VELOCITY, "pqr": Role.RATE}.items()
    for index, _ in _AXES
}
_ALIASES = {
    **{axis: f"Xe[{index}]" for index, axis in _AXES},
    **{angle: f"attitude[{index}]" for index, angle in enumerate(("roll", "pitch", "yaw"), 1)},
    **{f"{angle}_rate": f"pqr[{index}]" for index, angle in enumerate(("roll", "pitch", "yaw"), 1)},
    **{
        f"{signal}.{axis}": f"{variable}[{index}]"
        for signal, variable in {"position": "Xe", "velocity_body": "Vb", "rates_body": "pqr"}.items()
        for index, axis in _AXES
    },
    **{
        f"axes.{signal}.{axis}": f"DCM[{row},{column}]"
        for row, signal in enumerate(("forward", "right", "down"), 1)
        for column, axis in _AXES
    },
}


def model_name(unit: Unit) -> str:
    return f"TrailerBody{len(_hardpoint_axles(unit))}Axle"


class Body(Part):
    def __init__(self, unit: Unit) -> None:
        self.unit, self.name = unit, unit.name
        self.mass, self._cm, self.inertia = unit.rigid
        self.centre = self._cm.body
        """Its CM, which includes all loads but the liquids that slosh."""
        self.roll_axis_height = float(np.mean([axle.roll_centre_height for axle in unit.axles]))

    def at_centre(self, force: str | None = None, moment: str | None = None) -> Iterator[tuple[str, str]]:
        """Another part's `loads`, from vector signals in the body's axes that act at its `centre`."""
        return self._taking({"FExt[{}]": force, "MExt[{}]": moment})

    def at_hitch(self, end: str, force: str | None, moment: str) -> Iterator[tuple[str, str]]:
        """Likewise at the hitch of that end, `F` or `R`."""
        return self._taking({f"Fh{end}[{{}}]": force, f"Mh{end}[{{}}]": moment})

    def at_hardpoint(self, axle: Axle, side: str, force: str, moment: str) -> Iterator[tuple[str, str]]:
        """Likewise at the `hardpoint` of that axle and side."""
        column = 2 * _nearest_pair(self.unit, axle) + 1 + SIDES.index(side)
        return self._taking({f"FSusp[{{}},{column}]": force, f"MSusp[{{}},{column}]": moment})

    def hardpoint(self, axle: Axle, side: str) -> Numbers:
        """Where the body takes that axle's loads, from its `centre`."""
        nearest = _hardpoint_axles(self.unit)[_nearest_pair(self.unit, axle)]
        right = nearest.spring_track * (SIDES.index(side) - 0.5)
        return np.array([-nearest.behind, right, -_axle_plane(self.unit)]) - self.centre

    def blocks(self, setting: Setting) -> Iterator[Block | FmuBlock]:
        unit, name, air = self.unit, self.name, setting.scenario.wind
        parameters = (
            _geometry(unit) | _air(unit) | {"g": GRAVITY, "Tair": air.temperature, "Pabs": air.pressure}
        )
        fmu = Fmu(setting.body_fmu(model_name(unit)))
        yield FmuBlock(name, fmu, parameters, {}, _ALIASES, _INITIAL_PARAMETERS, _ROLES)
        sensed: dict[str, Feed] = {f"{a}_in_g": f"{name}.Info.BdyFrm.Cg.Acc.{a}" for a in ("ax", "ay")}
        sensed["right"] = f"{name}.axes.right"
        yield Block(f"{name} accelerometer", accelerometer, name, inputs=sensed, on_demand=True)

    def guess(self, placement: Placement) -> dict[str, float]:
        frame = placement.frames[self.name]
        forward, right, down = frame.axes.T
        vectors: dict[str, Any] = {
            "Xe": frame.place(self.centre),
            "attitude": [math.atan2(right[2], down[2]), -math.asin(forward[2]), 0.0],
            "Vb": frame.axes.T @ placement.velocity(self.name),
        }
        return {
            f"{self.name}.{state}[{i}]": values[i - 1] for state, values in vectors.items() for i, _ in _AXES
        }

    def masses(self) -> Iterator[Mass]:
        yield Mass(self.name, self.mass, self.inertia)

    def energy(self) -> Iterator[Motion]:
        name, mass, (roll, pitch, yaw) = self.name, self.mass, np.diag(self.inertia)
        # A body rolls about its roll centres, and the sideways swing that this gives its CM counts as roll.
        arm = self._cm.height - self.roll_axis_height
        yield Motion(name, "surge", mass, {f"{name}.x": 1.0}, rate=f"{name}.Vb[1]")
        yield Motion(name, "sway", mass, {f"{name}.y": 1.0, f"{name}.roll": -arm}, rate=f"{name}.Vb[2]")
        yield Motion(name, "sway", yaw, {f"{name}.yaw": 1.0})
        yield Motion(name, "roll", roll + mass * arm**2, {f"{name}.roll": 1.0})
        yield Motion(name, "bounce", mass, {f"{name}.z": 1.0}, rate=f"{name}.Vb[3]")
        yield Motion(name, "pitch", pitch, {f"{name}.pitch": 1.0})

    def columns(self) -> list[str]:
        return [f"{self.name}.{column}" for column in _COLUMNS]

    def drivable(self) -> list[Drivable]:
        return [Drivable(f"{self.name}.{port}[{index}]") for port in ("FExt", "MExt") for index, _ in _AXES]

    def linear_inputs(self) -> dict[str, LinearInput]:
        ports = {"side_wind": "WindXYZ[2]"} if self.unit.aero.has_side_force else {}
        ports |= {"side_force": "FExt[2]", "yaw_moment": "MExt[3]"}
        return {f"{self.name}.{name}": LinearInput(f"{self.name}.{port}") for name, port in ports.items()}

    def watched(self) -> dict[str, str]:
        return {
            f"{self.name}.{v}.{axis}": self.name for v in ("velocity_body", "rates_body") for axis in "xyz"
        }

    def _taking(self, vectors: dict[str, str | None]) -> Iterator[tuple[str, str]]:
        for port, signal in vectors.items():
            for index, axis in _AXES if signal else ():
                yield f"{self.name}.{port.format(index)}", f"{signal}.{axis}"


def _hardpoint_axles(unit: Unit) -> list[Axle]:
    """The body has three pairs of hardpoints at most."""
    count = len(unit.axles)
    return [unit.axles[index] for index in sorted({0, count // 2, count - 1})]


def _nearest_pair(unit: Unit, axle: Axle) -> int:
    return int(np.argmin([abs(other.behind - axle.behind) for other in _hardpoint_axles(unit)]))


def _axle_plane(unit: Unit) -> float:
    return unit.axles[0].centre_height


def _moment_length(unit: Unit) -> float:
    """The body's `a + c`. With one axle, `c` serves nothing else."""
    return unit.axles[-1].behind - unit.axles[0].behind or unit.aero.length


def _geometry(unit: Unit) -> dict[str, Any]:
    (mass, cm, inertia), plane, axles = unit.chassis, _axle_plane(unit), _hardpoint_axles(unit)
    front = cm.behind - axles[0].behind
    values: dict[str, Any] = {
        "m": mass,
        "Iveh": inertia,
        "d": cm.right,
        "h": cm.height - plane,
    }
    values |= {"a": front, "c": _moment_length(unit) - front, "w_f": axles[0].spring_track}
    if len(axles) > 1:
        values["w_r"] = axles[-1].spring_track
    if len(axles) > 2:
        values |= {"b": axles[1].behind - cm.behind, "w_m": axles[1].spring_track}
    if unit.front_hitch:
        point = unit.front_hitch.position
        values |= {"dh_f": cm.behind - point.behind, "hl_f": point.right, "hh_f": point.height - plane}
    if rear := unit.rear_hitch:
        values |= {"dh_r": rear.behind - cm.behind, "hl_r": rear.right, "hh_r": rear.height - plane}
    for number, load in enumerate((load.rigid for load in unit.loads), 1):
        place = (load.cm.behind - axles[0].behind, load.cm.right, load.cm.height - plane)
        values |= {f"z{number}m": load.mass, f"z{number}R": place, f"z{number}I": load.inertia}
    return values


def _air(unit: Unit) -> dict[str, Any]:
    """The coefficients, with their moments moved from the reference point to the body's CM."""
    aero, length = unit.aero, _moment_length(unit)
    x, y, z = aero.reference.body - unit.rigid.cm.body
    table = np.array([aero.beta_w, aero.Cs, aero.Cym, aero.Crm])
    if abs(y) > 1e-9 and table[0, 0] >= 0:
        # Drag and lift beside the CM give moments that are not odd in the wind angle.
        positive = table[:, table[0] > 0]
        kept = np.unique(np.linspace(0, positive.shape[1] - 1, _TABLE_ROWS // 2 - 1).round().astype(int))
        table = np.hstack([-positive[:, kept[::-1]], np.zeros((4, 1)), positive[:, kept]])
    y *= table[0, 0] < 0
    angles, side, yaw, roll = table
    yaw = (yaw * aero.length + x * side - y * aero.Cd) / length
    roll = (roll * aero.length - z * side + y * aero.Cl) / length
    columns = np.zeros((4, _TABLE_ROWS))
    columns[:, : len(angles)] = angles, side, yaw, roll
    return {
        "Af": aero.Af,
        "Cd": aero.Cd,
        "Cl": aero.Cl,
        "Cpm": (aero.Cpm * aero.length + z * aero.Cd - x * aero.Cl) / length,
        "nBeta": len(angles),
        **dict(zip(("beta_w", "Cs", "Cym", "Crm"), columns, strict=True)),
    }
