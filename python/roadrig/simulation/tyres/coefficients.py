"""Turns a property file's coefficients into the Magic Formula's record: scaling, pressure and versions."""

import functools
import math
from typing import Any

from roadrig.description.origin import Assumption
from roadrig.description.tyres.tir import TyreFile
from roadrig.errors import InputError

Values = dict[str, Any]

# For what a file leaves out. Scaling factors are 1, and other coefficients 0.
_DEFAULTS = {
    "PKY4": 2.0,
    "Q_RE0": 1.0,
    "LONGVL": 16.7,
    "BREFF": 8.0,
    "DREFF": 0.25,
    "FREFF": 0.05,
}
_ROLLING_RESISTANCE, _LARGEST_ROLLING_RESISTANCE = 0.008, 0.2
_LEAST_SLIDING_OVER_PEAK = 0.6
_DEFLECTION_OVER_RADIUS = 0.06
_RELAXATION_OVER_RADIUS = (0.7, 1.1)  # longitudinal, lateral
_LEAST_RELAXATION_OVER_RADIUS = 0.1
_CAMBER_LIMITS = (0.1, 0.35, 1.2)  # the least, where the file states none, and the most


class _Coefficients:
    """A file's coefficients at one pressure."""

    def __init__(self, file: TyreFile, pressure: float | None) -> None:
        self.file = file
        self.version_6 = file.version.startswith("6")
        self.pressure_ratio = file.pressure_ratio(pressure)
        self.pressure_change = file.pressure_change(pressure)

    def __getitem__(self, key: str) -> float:
        is_scaling = key.startswith("L") and "_" not in key
        return self.file.coefficients.get(key, _DEFAULTS.get(key, 1.0 if is_scaling else 0.0))

    def in_load(self, keys: str, scale: float = 1.0) -> Values:
        """The terms of a polynomial in the load change."""
        terms = zip(("nominal", "slope", "bend"), keys.split(), strict=False)
        return {name: self[key] * scale for name, key in terms}

    def in_pressure(self, keys: str, sign: float = 1.0) -> float:
        """The factor by which pressure changes a value."""
        powers = enumerate(keys.split(), start=1)
        factor = 1 + sign * sum(self[key] * self.pressure_change**power for power, key in powers)
        if factor <= 0:
            raise InputError(f"{self.file.path}: the pressure is too far from nominal for the fit of {keys}")
        return factor


def file_parameters(file: TyreFile, pressure: float | None = None) -> Values:
    """Every field of `MagicFormula`, for the tyre exactly as the file has it, in the file's own axes."""
    values = _file_parameters(file, pressure)
    # Overrides replace fields of the inner records.
    return {name: dict(each) if isinstance(each, dict) else each for name, each in values.items()}


@functools.lru_cache(maxsize=32)
def _file_parameters(file: TyreFile, pressure: float | None) -> Values:
    c = _Coefficients(file, pressure)
    load, ranges = file.nominal_load, file.ranges
    most_load, most_camber = ranges["load"][1], max(map(abs, ranges["camber"]))
    least_limit, usual_limit, most_limit = _CAMBER_LIMITS
    values = {
        "nominal_load": load,
        "load_limit": max(2 * load, most_load) if most_load <= 10 * load else 2 * load,
        "camber_limit": usual_limit
        if math.isinf(most_camber)
        else min(max(most_camber, least_limit), most_limit),
        "sliding_phase": math.pi - math.asin(_LEAST_SLIDING_OVER_PEAK),
        "slip_angle_sign": 1.0,
        "friction_ellipse": not all(c[key] for key in ("RBX1", "RCX1", "RBY1", "RCY1")),
        "version_6": c.version_6,
        "longitudinal": _longitudinal(c),
        "lateral": _lateral(c),
        "overturning": _overturning(c),
        "resistance": _rolling_resistance(c),
        "radius": rolling_radius(file, file.radius, file.vertical_stiffness_at(pressure)),
        "fitted": _fitted_range(file),
    }
    return values | _combined_slip(c) | _aligning(c) | _relaxation(c)


def file_assumptions(file: TyreFile) -> list[Assumption]:
    """What roadrig supplies because the file does not."""
    values = file_parameters(file)
    assumed = []
    if values["friction_ellipse"]:
        assumed.append(Assumption("combined_slip", "friction ellipse", ""))
    for direction, key in (
        ("longitudinal", "longitudinal_relaxation_length"),
        ("lateral", "relaxation_length"),
    ):
        relaxation = values[f"{direction}_relaxation"]
        if not relaxation["compliance"] and not relaxation["fitted"]["nominal"]:
            assumed.append(Assumption(key, round(relaxation["least"], 4), "m"))
    if not _has_rolling_resistance(file):
        assumed.append(Assumption("rolling_resistance", _ROLLING_RESISTANCE, ""))
    if values["lateral"]["stiffness_sign"] > 0:
        assumed.append(Assumption("slip_angle_sign", "opposite to ISO axes, as PKY1 is positive", ""))
    return assumed


def rolling_radius(file: TyreFile, radius: float, vertical_stiffness: float | None) -> Values:
    c = _Coefficients(file, None)
    deflection = (
        file.nominal_load / vertical_stiffness if vertical_stiffness else _DEFLECTION_OVER_RADIUS * radius
    )
    return {
        "free": radius * (c["Q_RE0"] or 1.0),
        "knee": c["BREFF"],
        "drop": c["DREFF"] * deflection,
        "slope": c["FREFF"] * deflection,
    }


def _longitudinal(c: _Coefficients) -> Values:
    # The curve is the same with either sign of C and of D.
    friction = math.copysign(c["LMUX"] * c.in_pressure("PPX3 PPX4"), c["PDX1"])
    return {
        "shape": abs(c["PCX1"] * c["LCX"]),
        "friction": c.in_load("PDX1 PDX2", friction),
        "friction_camber": c["PDX3"] * c["LGAX"] ** 2,
        "curvature": c.in_load("PEX1 PEX2 PEX3", c["LEX"]),
        "asymmetry": c["PEX4"],
        "stiffness": c.in_load("PKX1 PKX2", c["LKX"] * c.in_pressure("PPX1 PPX2")),
        "stiffness_exponent": c["PKX3"],
        "slip_shift": c.in_load("PHX1 PHX2", c["LHX"]),
        "force_shift": c.in_load("PVX1 PVX2", c["LVX"] * c["LMUX"]),
    }


def _lateral(c: _Coefficients) -> Values:
    friction = math.copysign(c["LMUY"] * c.in_pressure("PPY3 PPY4"), c["PDY1"])
    camber = c["LGAY"]
    camber_force = camber * c["LKYC"] * c["LKG"]
    stiffness_shape = c["PKY4"] or 2.0
    load = c.file.nominal_load
    return {
        "shape": abs(c["PCY1"] * c["LCY"]),
        "friction": c.in_load("PDY1 PDY2", friction),
        "friction_camber": c["PDY3"] * camber**2,
        "curvature": c.in_load("PEY1 PEY2", c["LEY"]),
        "asymmetry": c["PEY3"],
        "asymmetry_camber": c["PEY4"] * camber,
        "curvature_camber": c["PEY5"] * camber**2,
        "stiffness_sign": math.copysign(1.0, c["PKY1"] * c["PKY2"] * stiffness_shape),
        "stiffness_fixed": 0.0,
        "stiffness_per_load": 0.0,
        "stiffness_peak": abs(c["PKY1"]) * load * c["LKY"] * c.in_pressure("PPY1"),
        "stiffness_peak_load": abs(c["PKY2"]) * load * c.in_pressure("PPY2"),
        "stiffness_camber": c["PKY3"] * abs(camber),
        "stiffness_shape": abs(stiffness_shape),
        "stiffness_peak_load_camber": c["PKY5"] / c["PKY2"] * camber**2,
        "slip_shift": c.in_load("PHY1 PHY2", c["LHY"]),
        "force_shift": c.in_load("PVY1 PVY2", c["LVY"] * c["LMUY"]),
        "camber_force_shift": c.in_load("PVY3 PVY4", camber_force * c["LMUY"]),
        "camber_slip_shift": c["PHY3"] * camber_force,
        "camber_stiffness": c.in_load("PKY6 PKY7", camber_force * c.in_pressure("PPY5")),
    }


def _combined_slip(c: _Coefficients) -> Values:
    induced = math.copysign(1.0, c["PDY1"]) * c["LVYKA"]
    return {
        "longitudinal_weighting": {
            "stiffness": c["RBX1"] * c["LXAL"],
            "stiffness_own_slip": c["RBX2"],
            "own_slip_shift": 0.0,
            "stiffness_camber": c["RBX3"] * c["LXAL"],
            "shape": c["RCX1"],
            "curvature": c.in_load("REX1 REX2"),
            "shift": {"nominal": c["RHX1"], "slope": 0.0},
        },
        "lateral_weighting": {
            "stiffness": c["RBY1"] * c["LYKA"],
            "stiffness_own_slip": c["RBY2"],
            "own_slip_shift": c["RBY3"],
            "stiffness_camber": c["RBY4"] * c["LYKA"],
            "shape": c["RCY1"],
            "curvature": c.in_load("REY1 REY2"),
            "shift": c.in_load("RHY1 RHY2"),
        },
        "induced": {
            "peak": c.in_load("RVY1 RVY2", induced),
            "peak_camber": c["RVY3"] * induced,
            "peak_slip_angle": c["RVY4"],
            "shape": c["RVY5"],
            "stiffness": c["RVY6"],
        },
    }


def _aligning(c: _Coefficients) -> Values:
    radius, camber = c.file.radius, c["LGAZ"]
    steepness = c["LKY"] / c["LMUY"]
    trail = radius / c.file.nominal_load * c["LTR"] * c.in_pressure("PPZ1", -1) * c.in_pressure("QPZ1", -1)
    residual = radius * c["LMUY"]
    twist = residual * camber * c["LKZC"]
    arm = radius * c["LS"]
    return {
        "trail": {
            "stiffness": c.in_load("QBZ1 QBZ2 QBZ3", steepness),
            "stiffness_camber": c["QBZ4"] * camber,
            "stiffness_camber_size": c["QBZ5"] * abs(camber),
            "shape": c["QCZ1"],
            "peak": c.in_load("QDZ1 QDZ2", trail),
            "peak_camber": c["QDZ3"] * camber,
            "peak_camber_squared": c["QDZ4"] * camber**2,
            "curvature": c.in_load("QEZ1 QEZ2 QEZ3"),
            "asymmetry": c["QEZ4"],
            "asymmetry_camber": c["QEZ5"] * camber,
            "shift": c.in_load("QHZ1 QHZ2"),
            "camber_shift": c.in_load("QHZ3 QHZ4", camber),
        },
        "residual": {
            "stiffness": c["QBZ9"] * steepness,
            "stiffness_lateral": c["QBZ10"] * math.copysign(1.0, c["PDY1"]),
            "peak": c.in_load("QDZ6 QDZ7", residual * c["LRES"]),
            "peak_camber": c.in_load("QDZ8 QDZ9", twist * c.in_pressure("PPZ2") * c.in_pressure("QPZ2")),
            "peak_camber_squared": c.in_load("QDZ10 QDZ11", twist * abs(camber)),
        },
        "arm": {
            "offset": c["SSZ1"] * arm,
            "side_force": c["SSZ2"] * arm / c["FNOMIN"],
            "camber": c.in_load("SSZ3 SSZ4", arm),
        },
    }


def _overturning(c: _Coefficients) -> Values:
    arm, load = c.file.radius * c["LMX"], c["FNOMIN"]
    return {
        "offset": c["QSX1"] * c["LVMX"] * arm,
        "camber": c["QSX2"] * arm * c.in_pressure("PPMX1") * c.in_pressure("QPX1"),
        "side_force": c["QSX3"] * arm / load,
        "wave": c["QSX4"] * arm,
        "wave_load_shape": c["QSX5"],
        "wave_load": c["QSX6"] / load,
        "wave_camber": c["QSX7"],
        "wave_force_shape": c["QSX8"],
        "wave_force": c["QSX9"] / load,
        "loaded_camber": c["QSX10"] * arm,
        "loaded_camber_load": c["QSX11"] / load,
        "camber_squared": c["QSX12"] * arm,
        "force_arm": c["QSX13"] * arm,
        "force_arm_camber": c["QSX14"] * arm,
        "largest_arm": 0.5 * (c.file.width or c.file.radius),
    }


def _has_rolling_resistance(file: TyreFile) -> bool:
    """Some fitting tools leave placeholders such as 0.1 in all of these coefficients."""
    terms = (abs(file.coefficients.get(key, 0.0)) for key in ("QSY1", "QSY3", "QSY4"))
    return "QSY1" in file.coefficients and sum(terms) < _LARGEST_ROLLING_RESISTANCE


def fixed_rolling_resistance(coefficient: float) -> Values:
    return {"constant": coefficient, "speed": 0.0, "speed_fourth": 0.0, "load_exponent": 0.0}


def _rolling_resistance(c: _Coefficients) -> Values:
    if not _has_rolling_resistance(c.file):
        return fixed_rolling_resistance(_ROLLING_RESISTANCE)
    # From MF 6.1 the exponent is the whole moment's; before, it is the coefficient's.
    exponent = (c["QSY7"] or 1.0) - 1 if c.version_6 else c["QSY7"]
    scale = c["LMY"] * c.pressure_ratio ** c["QSY8"] * c["LFZO"] ** exponent
    speed = c["LONGVL"] if 0.1 < c["LONGVL"] < 200 else _DEFAULTS["LONGVL"]
    return {
        "constant": c["QSY1"] * scale,
        "speed": c["QSY3"] * scale / speed,
        "speed_fourth": c["QSY4"] * scale / speed**4,
        "load_exponent": exponent,
    }


def fixed_relaxation(length: float) -> Values:
    return {
        "least": length,
        "fitted": {"nominal": 0.0, "slope": 0.0},
        "fitted_load": 0.0,
        "compliance": 0.0,
        "carcass": {"nominal": 1.0, "slope": 0.0, "bend": 0.0},
    }


def _relaxation(c: _Coefficients) -> Values:
    radius = c.file.radius
    along, across = (fixed_relaxation(share * radius) for share in _RELAXATION_OVER_RADIUS)
    least = _LEAST_RELAXATION_OVER_RADIUS * radius
    if c["PTX1"] > 0:
        fitted = c.in_load("PTX1 PTX2", c["LSGKP"] * radius / c["FNOMIN"])
        along.update(least=least, fitted=fitted, fitted_load=c["PTX3"])
    if c["PTY1"] > 0 and c["PTY2"] > 0:
        fitted = {"nominal": c["PTY1"] * radius * c["LFZO"] * c["LSGAL"], "slope": 0.0}
        across.update(least=least, fitted=fitted, fitted_load=c["PTY2"] * c.file.nominal_load)
    for values, direction, axis in ((along, "LONGITUDINAL", "X"), (across, "LATERAL", "Y")):
        if c.version_6 and (stiffness := c[f"{direction}_STIFFNESS"]) > 0:
            values.update(least=least, compliance=1 / (stiffness * c.in_pressure(f"PCF{axis}3")))
            values["carcass"].update(slope=c[f"PCF{axis}1"], bend=c[f"PCF{axis}2"])
    return {"longitudinal_relaxation": along, "lateral_relaxation": across}


def _fitted_range(file: TyreFile) -> Values:
    ranges = file.ranges
    low, high = (
        math.tan(angle) if abs(angle) < math.pi / 2 else math.copysign(math.inf, angle)
        for angle in ranges.pop("slip_angle")
    )
    ranges["tan_slip_angle"] = (low, high)
    return {name: {"low": low, "high": high} for name, (low, high) in ranges.items()}
