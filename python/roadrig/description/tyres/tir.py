"""Magic Formula property files (.tir): PAC2002 and MF 5.x, 6.1 and 6.2, converted to SI."""

import functools
import math
import os
import re
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Literal

from roadrig.cache import revision
from roadrig.description.catalogue import builtin_tyres, find_builtin
from roadrig.description.tyres.tir_syntax import PropertyFile
from roadrig.errors import InputError
from roadrig.units import convert

Side = Literal["left", "right"]

_VERSION_OF_FITTYP = {5: "5.0", 6: "5.2", 21: "5.2", 52: "5.2", 60: "6.1", 61: "6.1", 62: "6.2"}
_VERSION_OF_FORMAT = {"PAC2002": "PAC2002", "MF_05": "5.0", "MF_TYRE": "5.2", "MF-TYRE": "5.2"}
_SUPPORTED = "roadrig reads PAC2002 and FITTYP 5, 6, 61 and 62"

# How [UNITS] may spell each unit. The first of each quantity is the SI one.
_SPELLINGS = {
    "LENGTH": {
        "m": "M|METER|METRE",
        "mm": "MM|MILLIMETER|MILLIMETRE",
        "cm": "CM|CENTIMETER|CENTIMETRE",
        "km": "KM|KILOMETER|KILOMETRE",
        "in": "IN|INCH|INCHES",
        "ft": "FT|FOOT|FEET",
    },
    "FORCE": {
        "N": "N|NEWTON",
        "kN": "KN|KNEWTON|KILONEWTON|KILO_NEWTON",
        "daN": "DAN|DECANEWTON",
        "mN": "MILLINEWTON",
        "kgf": "KGF|KG_FORCE|KILOGRAM_FORCE",
        "lbf": "LBF|POUND_FORCE|POUND",
        "kip": "KPOUND_FORCE",
    },
    "ANGLE": {"rad": "RAD|RADIAN", "deg": "DEG|DEGREE"},
    "TIME": {"s": "S|SEC|SECOND", "ms": "MS|MILLISECOND", "min": "MIN|MINUTE", "h": "H|HOUR"},
    "PRESSURE": {
        "Pa": "PA|PASCAL",
        "kPa": "KPA|KILOPASCAL",
        "MPa": "MPA|MEGAPASCAL",
        "bar": "BAR",
        "psi": "PSI",
    },
}

# The formula's own coefficients and scaling factors are pure numbers, with angles in radians in any file.
_PURE_NUMBER = re.compile(
    r"[PQRS][A-Z]{2,3}\d{1,2}|[BDF]REFF|Q_(RE0|FZ\d)"
    r"|L(FZO|[CEKHV][XY]|MU[XY]|GA[XYZ]|K[YZ]C|KG|TR|RES|XAL|V?YKA|S|SGKP|SGAL|V?MX|MY|CZ|IP)"
)
_FORCE_COEFFICIENTS = {"longitudinal": ("PCX1", "PDX1", "PKX1"), "lateral": ("PCY1", "PDY1", "PKY1", "PKY2")}
_REQUIRED = ("UNLOADED_RADIUS", "FNOMIN", *chain(*_FORCE_COEFFICIENTS.values()))
# Wide enough for a model car and a mining truck; what lies outside is a mistake of units.
_PLAUSIBLE = {
    "UNLOADED_RADIUS": (0.01, 3.0, "m"),
    "FNOMIN": (1.0, 2e6, "N"),
    "LFZO": (0.01, 100.0, ""),
    "LIP": (0.1, 10.0, ""),
}
_POSITIVE = ("PKX1", "LCX", "LCY", "LMUX", "LMUY", "LKX", "LKY")
_SMALLEST_PURE_NUMBER, _LARGEST_PURE_NUMBER = 1e-6, 1e9
_EXPONENTS, _LARGEST_EXPONENT = ("PKX3", "PTX3", "QSY7", "QSY8"), 30.0
_RANGE_PREFIXES = {"load": "FZ", "slip": "KPU", "slip_angle": "ALP", "camber": "CAM"}


@dataclass(frozen=True)
class TyreFile:
    """What a property file says, in SI. ``coefficients`` holds only the keys that it gives."""

    path: Path
    version: str  # "PAC2002", "5.0", "5.2", "6.1" or "6.2"
    side: Side  # left where the file does not say
    coefficients: dict[str, float] = field(hash=False)

    @property
    def radius(self) -> float:
        return self.coefficients["UNLOADED_RADIUS"]

    @property
    def width(self) -> float | None:
        return self._positive("WIDTH")

    @property
    def nominal_load(self) -> float:
        return self.coefficients["FNOMIN"] * self.coefficients.get("LFZO", 1.0)

    @property
    def nominal_pressure(self) -> float | None:
        """The nominal pressure as stated, before `LIP` scales it."""
        return self._positive("NOMPRES") or self._positive("IP_NOM")

    @property
    def pressure(self) -> float | None:
        return self._positive("INFLPRES") or self._positive("IP") or self.nominal_pressure

    @property
    def vertical_stiffness(self) -> float | None:
        """The stiffness at the file's own pressure."""
        return self.vertical_stiffness_at(None)

    @property
    def vertical_damping(self) -> float | None:
        return self._positive("VERTICAL_DAMPING")

    @property
    def ranges(self) -> dict[str, tuple[float, float]]:
        """The fitted range of load, slip, slip_angle and camber; infinite where none is stated.

        A limit of zero marks a side that was not measured, as ``KPUMAX = 0`` does after braking tests,
        and takes the other side's size.
        """
        ranges = {}
        for name, prefix in _RANGE_PREFIXES.items():
            low = self.coefficients.get(f"{prefix}MIN", -math.inf)
            high = self.coefficients.get(f"{prefix}MAX", math.inf)
            if name != "load":
                low, high = low or -high, high or -low
            ranges[name] = (low, high) if low < high else (-math.inf, math.inf)
        return ranges

    def pressure_ratio(self, pressure: float | None) -> float:
        """A pressure over the nominal one; None stands for the file's own."""
        pressure, nominal = pressure or self.pressure, self.nominal_pressure
        return pressure / nominal if pressure and nominal else 1.0

    def pressure_change(self, pressure: float | None) -> float:
        """The formula's dpi: a pressure's excess over the nominal one times `LIP`, as a share of that."""
        scale = self.coefficients.get("LIP", 1.0) if self.nominal_pressure else 1.0
        return self.pressure_ratio(pressure) / scale - 1

    def vertical_stiffness_at(self, pressure: float | None) -> float | None:
        given = self.coefficients
        linear, square = (given.get(f"Q_FZ{power}", given.get(f"QFZ{power}", 0.0)) for power in (1, 2))
        at_nominal_load = given["FNOMIN"] / self.radius * math.sqrt(max(linear * linear + 4 * square, 0.0))
        stiffness = self._positive("VERTICAL_STIFFNESS") or (at_nominal_load if linear > 0 else 0.0)
        stiffness *= 1 + given.get("PFZ1", given.get("QPFZ1", 0.0)) * self.pressure_change(pressure)
        stiffness *= given.get("LCZ") or 1.0
        return stiffness if stiffness > 0 else None

    def _positive(self, key: str) -> float | None:
        value = self.coefficients.get(key, 0.0)
        return value if value > 0 else None


def find_tyre_file(name: str) -> Path:
    """The built-in tyre of that name, or the file."""
    if builtin := find_builtin(name, "tyre", Path()):
        return builtin
    if not os.path.lexists(name):
        raise InputError(
            f"{name}: there is no such file; the built-in tyres are {', '.join(builtin_tyres())}"
        )
    return Path(name)


def read_tir(path: str | Path) -> TyreFile:
    """Read a property file, or raise InputError with the file, the line and the cause."""
    tyre = _read_tir(Path(path), revision([path]))
    return replace(tyre, coefficients=dict(tyre.coefficients))


@functools.lru_cache(maxsize=16)
def _read_tir(path: Path, _revision: Hashable) -> TyreFile:
    file = PropertyFile(path)
    _require_force_coefficients(file)
    version = _version(file)
    scales = _scales(file)
    coefficients = {}
    for key in file.entries:
        if (key in scales or _PURE_NUMBER.fullmatch(key)) and (value := file.number(key)) is not None:
            coefficients[key] = value * scales.get(key, 1.0)
    _check(file, coefficients, scales)
    side = file.find("TYRESIDE")
    tyre = TyreFile(file.path, version, "right" if side and side.text == "RIGHT" else "left", coefficients)
    if not 0.1 <= tyre.pressure_ratio(None) <= 10:
        entry = file.find("INFLPRES") or file.find("IP")
        assert entry is not None
        raise file.error(entry, f"{entry.key} is not within a factor of ten of the nominal pressure")
    return tyre


def _require_force_coefficients(file: PropertyFile) -> None:
    """This comes first, since no other repair makes a file without them usable."""
    if not file.units and not any(key.isidentifier() and key.isascii() for key in file.entries):
        raise InputError(
            f"{file.path}: has no force coefficients, nor any line such as FNOMIN = 4000; "
            "a tyre property file is plain ASCII or UTF-8 text"
        )
    lacking = {name: keys for name, keys in _FORCE_COEFFICIENTS.items() if not any(map(file.number, keys))}
    if lacking:
        form = file.find("PROPERTY_FILE_FORMAT")
        other = form and form.text not in _VERSION_OF_FORMAT and not file.find("FITTYP")
        raise InputError(
            f"{file.path}: has no {' or '.join(lacking)} force coefficients: "
            f"{', '.join(chain(*lacking.values()))} are missing or 0. "
            + (f"Its format is {form.text[:40]!r}; {_SUPPORTED}. " if form and other else "")
            + "Use a complete Magic Formula fit, or give the tyre by its radius and cornering_coefficient"
        )


def _version(file: PropertyFile) -> str:
    if camber_shape := file.find("PCY2"):
        raise file.error(camber_shape, f"PCY2 belongs to the MF-MC motorcycle model; {_SUPPORTED}")
    if fit := file.find("FITTYP"):
        if fit.number not in _VERSION_OF_FITTYP:
            raise file.error(fit, f"FITTYP {fit.text[:40]} is not supported; {_SUPPORTED}")
        return _VERSION_OF_FITTYP[int(fit.number or 0)]
    form = file.find("PROPERTY_FILE_FORMAT")
    if form is None:
        raise InputError(f"{file.path}: [MODEL] has neither FITTYP nor PROPERTY_FILE_FORMAT; {_SUPPORTED}")
    if form.text not in _VERSION_OF_FORMAT:
        raise file.error(form, f"format {form.text[:40]!r} without FITTYP is not supported; {_SUPPORTED}")
    return _VERSION_OF_FORMAT[form.text]


def _unit(file: PropertyFile, quantity: str, default: float = 1.0) -> float:
    entry = file.units.get(quantity)
    if entry is None:
        return default
    units = _SPELLINGS[quantity]
    for unit, spellings in units.items():
        if re.fullmatch(f"({spellings})S?", entry.text):
            return float(convert(1.0, unit, next(iter(units))))
    known = ", ".join(spellings.split("|")[0].lower() for spellings in units.values())
    raise file.error(entry, f"unknown {quantity} unit {entry.text[:40].lower()!r}; use one of {known}")


def _scales(file: PropertyFile) -> dict[str, float]:
    """The factor to SI of each value that has a unit."""
    length, force, angle, time = (_unit(file, name) for name in ("LENGTH", "FORCE", "ANGLE", "TIME"))
    pressure = _unit(file, "PRESSURE", default=force / length**2)
    groups = {
        "UNLOADED_RADIUS WIDTH": length,
        "FNOMIN FZMIN FZMAX": force,
        "KPUMIN KPUMAX": 1.0,
        "ALPMIN ALPMAX CAMMIN CAMMAX": angle,
        "LONGVL": length / time,
        "VERTICAL_STIFFNESS LONGITUDINAL_STIFFNESS LATERAL_STIFFNESS": force / length,
        "VERTICAL_DAMPING": force * time / length,
        "INFLPRES NOMPRES IP IP_NOM PRESMIN PRESMAX": pressure,
    }
    return {key: factor for keys, factor in groups.items() for key in keys.split()}


def _check(file: PropertyFile, coefficients: dict[str, float], scales: dict[str, float]) -> None:
    if missing := [key for key in _REQUIRED if key not in coefficients]:
        raise InputError(f"{file.path}: the tyre file lacks {', '.join(missing)}; is it complete?")
    for key, value in coefficients.items():
        entry = file.find(key)
        assert entry is not None
        if key in _PLAUSIBLE:
            low, high, unit = _PLAUSIBLE[key]
            if not low <= value <= high:
                cause = f"{key} is {value:g} {unit}, outside {low:g} to {high:g} {unit}; check it and [UNITS]"
                raise file.error(entry, cause)
        elif key in _POSITIVE and value < _SMALLEST_PURE_NUMBER:
            raise file.error(entry, f"{key} is {value:g}, but must be positive")
        elif key in _REQUIRED and abs(value) < _SMALLEST_PURE_NUMBER:
            raise file.error(entry, f"{key} is {value:g}, which leaves the tyre without grip")
        elif key in _EXPONENTS and abs(value) > _LARGEST_EXPONENT:
            raise file.error(entry, f"{key} is {value:g}, far beyond any fitted exponent")
        elif key not in scales and abs(value) > _LARGEST_PURE_NUMBER:
            raise file.error(entry, f"{key} is {value:g}, far beyond any fitted coefficient")
