"""A run in a few words and figures, for the top of its report and for the terminal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from roadrig.analysis import verdict as judge
from roadrig.analysis.signals import Measures
from roadrig.description.scenario import Scenario
from roadrig.description.tables.channels import result_unit
from roadrig.report.assumed import Topic
from roadrig.report.blocks import Banner, KeyFigure, Table, Tone
from roadrig.report.run.peaks import Peak
from roadrig.report.units import number, quantity, reading_unit
from roadrig.simulation.results import Event, Run


class _Shown(NamedTuple):
    label: str
    unit: str
    decimals: int
    note: str


# The measures that are main figures, in their order.
FIGURES = {
    "stopping_distance": _Shown("Stopping distance", "m", 1, "from the brake demand to standstill"),
    "stopping_time": _Shown("Stopping time", "s", 2, "from the brake demand to standstill"),
    "time_to_target": _Shown("Time to the target speed", "s", 2, "from the start of the demand"),
    "mean_deceleration": _Shown("Mean deceleration", "g", 2, "from 80 % to 10 % of the speed"),
    "consumption_wh_per_km": _Shown("Energy", "Wh/km", 1, "from the battery or the tank"),
    "fuel_l_per_100km": _Shown("Fuel", "L/100 km", 2, "from the tank"),
    "range": _Shown("Range", "km", 0, "on a full battery or tank"),
    "speed_error": _Shown(
        "Speed error", "km/h", 2, "largest difference from the trace; a test cycle allows 1 s"
    ),
    "fork_dive": _Shown("Fork dive", "mm", 1, "peak compression during the manoeuvre"),
    "rear_squat": _Shown("Rear squat", "mm", 1, "likewise, at the rear axle"),
    "fork_rise": _Shown("Fork rise", "mm", 1, "peak extension during the manoeuvre"),
    "rear_rise": _Shown("Rear rise", "mm", 1, "likewise, at the rear axle"),
    "front_sag": _Shown("Front sag", "mm", 0, "at rest, from full extension"),
    "rear_sag": _Shown("Rear sag", "mm", 0, "at rest, from full extension"),
    "front_travel_used": _Shown("Front travel used", "%", 0, "at 100 it meets the bump stop"),
    "rear_travel_used": _Shown("Rear travel used", "%", 0, "at 100 it meets the bump stop"),
    "bottoming": _Shown("Bottoming", "mm", 0, "how far either end goes into its bump stop"),
    "rider_acceleration": _Shown(
        "Rider's acceleration", "m/s²", 2, "vertical RMS, weighted as in ISO 2631-1"
    ),
    "front_load_variation": _Shown("Front load variation", "%", 1, "RMS over the mean tyre load"),
    "rear_load_variation": _Shown("Rear load variation", "%", 1, "RMS over the mean tyre load"),
    "front_lift": _Shown("Front wheel lift", "mm", 0, "greatest height above the road"),
    "rear_lift": _Shown("Rear wheel lift", "mm", 0, "greatest height above the road"),
    "load_transfer": _Shown("Load transfer", "N", 0, "peak, from one wheel to the other"),
    "understeer_deg_per_g": _Shown("Understeer gradient", "deg/g", 2, "from 0.05 g to 0.15 g"),
    "swept_width": _Shown("Swept width", "m", 2, "greatest, across the path"),
    "ay_amplification": _Shown("Rearward amplification", "", 2, "lateral acceleration, last unit over first"),
    "yaw_rate_amplification": _Shown("Yaw rate amplification", "", 2, "last unit's peak over the first's"),
    "load_transfer_ratio": _Shown("Load transfer ratio", "", 2, "worst roll group; at 1 a side lifts"),
    "load_transfer_station": _Shown("Worst load transfer at", "m", 0, "along the path"),
    "offtracking": _Shown("Offtracking", "m", 2, "last axle from the first axle's path"),
    "lane_deviation": _Shown("Lane deviation", "m", 2, "any corner, from the line on which it started"),
    "path_error": _Shown("Path error", "m", 2, "from the path that the driver was to follow"),
    "sway_damping": _Shown("Sway damping ratio", "", 3, "of the free swings; below 0, sway grew"),
    "peak_ay": _Shown("Lateral acceleration", "g", 3, "peak of any unit"),
    "peak_roll": _Shown("Roll angle", "deg", 2, "peak of any unit"),
    "peak_articulation": _Shown("Articulation angle", "deg", 2, "peak at any hitch"),
}
_MANOEUVRE_NAMES = {"wmtc": "WMTC"}
_MANOEUVRE_UNITS = {
    "speed": "km/h",
    "target": "km/h",
    "amplitude": "deg",
    "angle": "deg",
    "frequency": "Hz",
    "width": "s",
    "offset": "m",
    "length": "m",
    "radius": "m",
    "deceleration": "g",
    "acceleration": "g",
    "lateral_acceleration": "g",
    "rate": "deg/s",
}
# The measure that each kind of reason is about.
_AT_FAULT = {
    "growing_sway": "sway_damping",
    "slow_sway": "sway_damping",
    "large_sway": "peak_articulation",
    "high_load_transfer": "load_transfer_ratio",
    "lane_deviation": "lane_deviation",
    "path_error": "path_error",
    "speed_error": "speed_error",
}
_MOST_NAMES = 20
_NOTABLE_LOAD_TRANSFER = 0.6
_TOPIC_OF_REASON: dict[str, Topic] = {
    **dict.fromkeys(("rollover", "high_load_transfer"), "rollover"),
    **dict.fromkeys(
        ("growing_sway", "slow_sway", "large_sway", "unsettled", "unstable", "jackknife"), "sway"
    ),
    **dict.fromkeys(("spin", "oversteer", "path_error", "off_path"), "grip"),
    **dict.fromkeys(("wheel_lock", "stoppie"), "braking"),
    **dict.fromkeys(("target_not_reached", "speed_error", "wheelie"), "power"),
    "bottoming": "ride",
}
_TOPIC_OF_MEASURE: dict[str, Topic] = {
    "stopping_distance": "braking",
    "time_to_target": "power",
    "consumption_wh_per_km": "energy",
    "fork_dive": "ride",
    "understeer_deg_per_g": "grip",
    "swept_width": "size",
    "ay_amplification": "sway",
    "sway_damping": "sway",
    "offtracking": "rollover",
}


def conditions(scenario: Scenario, without: Sequence[str] = ()) -> str:
    """The vehicle, the manoeuvre, and what is special about the road and the air."""
    manoeuvre, road, wind = scenario.manoeuvre, scenario.road, scenario.wind
    parts = [_MANOEUVRE_NAMES.get(manoeuvre.kind, manoeuvre.kind.replace("-", " ").capitalize())]
    if log := scenario.plan.log:
        parts[0] += f" of {log.path.name}"
    if route := scenario.plan.route:
        parts[0] += f" of {route.survey.path.name}"
    for key, unit in _MANOEUVRE_UNITS.items():
        if key not in without and (value := getattr(manoeuvre, key, None)) is not None:
            parts.append(f"{key.replace('_', ' ')} {quantity(value, unit)}")
    left, right = road.friction_scale.left, road.friction_scale.right
    friction = number(left) if left == right else f"{number(left)} left and {number(right)} right"
    special = [
        (left, right) != (1, 1) and f"friction scale {friction}",
        road.grade and f"grade {quantity(road.grade, '%')}",
        road.bank and f"bank {quantity(road.bank, '%')}",
        road.bump and f"bump {quantity(road.bump.height, 'mm')}",
        road.roughness and f"road class {road.roughness.road_class}",
        road.profile and f"road profile {road.profile.name}",
        wind.speed and f"wind {quantity(wind.speed, 'm/s')} from {quantity(wind.direction, 'deg')}",
        wind.gust and f"gust {quantity(wind.gust.speed, 'm/s')}",
        *(f"with {fmu.name}" for fmu in scenario.fmus),
    ]
    return f"{scenario.vehicle.name}. {', '.join(parts + [item for item in special if item])}."


def banner(run: Run, measures: Measures, verdict: judge.Verdict) -> Banner:
    """The verdict, with how far the run got."""
    if "failed" in verdict.kinds:
        advice = "The results stop there, and their last part may be wrong. No measures are given."
        return Banner.judged(verdict, "The simulation failed", advice)
    for event in run.events:
        if event.ends_run and event.kind in verdict.kinds:
            return Banner.judged(
                verdict, f"{event.kind.replace('_', ' ').capitalize()} at {event.time:.2f} s"
            )
    ran = f"Ran for {quantity(run.rows['time'][-1], 's')}"
    if distance := measures.get("distance"):
        ran += f" and {quantity(distance, 'km', 2) if distance > 2000 else quantity(distance, 'm', 0)}"
    return Banner.judged(verdict, ran if verdict.reasons or run.events else f"{ran}, with no events")


def shown_unit(column: str, unit: str) -> str:
    """The unit in which a logged column is read. A wheel's spin and a sideways speed stay in SI."""
    return unit if column.endswith((".spin", ".lateral_speed")) else reading_unit(unit)


def figures_for(names: Iterable[str]) -> dict[str, _Shown]:
    """The main figures of any run, and one for each logged column that those measures have an error for."""
    errors = {}
    for name in names:
        if (column := name.removeprefix("rms_error.")) != name:
            unit = shown_unit(column, result_unit(column))
            errors[name] = _Shown(f"RMS error in {column}", unit, 3, "model against the log")
    return dict(list(errors.items())[:_MOST_NAMES]) | FIGURES


def key_figures(
    measures: Measures, reason_kinds: Iterable[str] = (), peaks: Mapping[str, Peak] | None = None
) -> list[KeyFigure]:
    """A figure that one of those kinds of reason is about is marked."""
    at_fault, figures = {_AT_FAULT.get(kind) for kind in reason_kinds}, []
    for name, (label, unit, decimals, note) in figures_for(measures).items():
        if (value := measures.get(name)) is not None:
            figure = KeyFigure(
                label, number(value, unit, decimals), unit, note, "warning" if name in at_fault else ""
            )
            peak = (peaks or {}).get(name)
            figures.append(replace(figure, place=peak.text, time=peak.time) if peak else figure)
    return figures


def topics(scenario: Scenario, measures: Measures, verdict: judge.Verdict) -> list[Topic]:
    """What went wrong or, if nothing did, what was measured; and any wind or uneven road."""
    wrong = [_TOPIC_OF_REASON[kind] for kind in verdict.kinds if kind in _TOPIC_OF_REASON]
    measured = [topic for name, topic in _TOPIC_OF_MEASURE.items() if measures.get(name) is not None]
    if (measures.get("load_transfer_ratio") or 0) > _NOTABLE_LOAD_TRANSFER:
        measured.insert(0, "rollover")
    surroundings: dict[Topic, object] = {
        "wind": scenario.wind.speed or scenario.wind.gust,
        "ride": scenario.road.is_uneven,
    }
    return [*(topic for topic, present in surroundings.items() if present), *dict.fromkeys(wrong or measured)]


def event_table(events: Sequence[Event]) -> Table:
    """Tyres that leave their range share a row, since they often do so all at once."""
    rows: list[tuple[str, str]] = []
    tones: list[Tone] = []
    out_of_range = [event for event in events if event.kind == "tyre_range"]
    for event in events:
        if event in out_of_range[1:]:
            continue
        others = len(out_of_range) - 1 if event in out_of_range else 0
        rows.append(
            (quantity(event.time, "s", 2), event.message + (f" ({others} more later)" if others else ""))
        )
        tones.append("bad" if event.ends_run else "")
    return Table(("Time", "Event, at its first occurrence"), rows, tones=tones)


def ignored_columns(scenario: Scenario) -> str:
    """A note on the columns of a log or a path that nothing read, so that a misnamed one is noticed."""
    plan = scenario.plan
    if (file := plan.log or (plan.route and plan.route.survey)) and file.ignored:
        more = len(file.ignored) - _MOST_NAMES
        names = ", ".join(file.ignored[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")
        return f"Columns of {file.path.name} that were not used: {names}."
    return ""
