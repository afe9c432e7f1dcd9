"""What a sensor anywhere on a unit would read, from the motion of the unit's centre of mass."""

import numpy as np

from roadrig.description.tables.channels import SensorPlace
from roadrig.description.vehicle import Point, Unit
from roadrig.simulation.time_series import Numbers, TimeSeries

DERIVED = ("roll_rate", "pitch_rate", "lateral_speed", "sideslip")
"""What a log may hold of a unit, though it is no column of the results."""
_CRAWL = 1.0  # m/s


def reading(samples: TimeSeries, unit: Unit, name: str, place: SensorPlace | None) -> Numbers:
    """The signal at that place, or else at the loaded centre of mass."""
    from scipy.spatial.transform import Rotation

    def columns(*names: str) -> Numbers:
        return samples.columns([f"{unit.name}.{each}" for each in names])

    def rate(values: Numbers) -> Numbers:
        return np.asarray(np.gradient(values, samples["time"], axis=0))

    arm = Point(place.behind, place.right, place.height).body - unit.rigid.cm.body if place else np.zeros(3)
    angles = columns("yaw", "pitch", "roll")
    if name in ("x", "y", "z", "lateral_speed", "sideslip"):
        to_earth = Rotation.from_euler("ZYX", angles)
        position = columns("x", "y", "z") + to_earth.apply(arm)
        if name in ("x", "y", "z"):
            return np.asarray(position[:, "xyz".index(name)])
        forward, right, _ = to_earth.apply(rate(position), inverse=True).T
        return np.asarray(
            right if name == "lateral_speed" else np.arctan(right / np.maximum(forward, _CRAWL))
        )
    (_, pitch, roll), (turning, pitching, rolling) = angles.T, rate(angles).T
    rates = np.column_stack(
        [
            rolling - turning * np.sin(pitch),
            pitching * np.cos(roll) + turning * np.cos(pitch) * np.sin(roll),
            columns("yaw_rate")[:, 0],
        ]
    )
    if name in ("roll_rate", "pitch_rate"):
        return rates[:, int(name == "pitch_rate")]
    relative = np.cross(rate(rates), arm) + np.cross(rates, np.cross(rates, arm))
    return np.asarray(columns(name)[:, 0] + relative[:, int(name != "ax")])
