"""The sections of a run's report that are particular to a combination."""

from roadrig.analysis.measures.histories import axle_names, lane_deviation, load_transfer, offtracking
from roadrig.analysis.signals import peak
from roadrig.description.vehicle import Combination, Unit
from roadrig.report.blocks import Plot, Section
from roadrig.report.drawings.combination import vehicle_section
from roadrig.report.drawings.path import path_plot, stretched_path_plot
from roadrig.report.histories import columns, event_marks, history
from roadrig.report.plots import INK, Line, colour
from roadrig.report.replay.combination import slides
from roadrig.report.run.handling import handling_section
from roadrig.report.run.route import route_section
from roadrig.simulation.results import Run

_NOTABLE_ACCELERATION = 0.5  # m/s2


def combination_sections(run: Run, vehicle: Combination) -> list[Section]:
    table, marks = run.rows, event_marks(run)
    return [
        route_section(run),
        handling_section(run),
        Section("Path", [path_plot(table, vehicle, marks=marks), *stretched_path_plot(table, vehicle)]),
        Section("Time histories", _motion(run, vehicle)),
        Section("Wheels and hitches", _forces(run, vehicle)),
        vehicle_section(vehicle),
    ]


def _motion(run: Run, vehicle: Combination) -> list[Plot]:
    time = run.rows["time"]
    transfer = [
        Line(
            " + ".join(unit.name for unit in group),
            time,
            load_transfer(run.rows, axle_names(group)),
            colour(vehicle.units.index(group[-1])),
        )
        for group in vehicle.roll_groups
    ]
    if run.scenario.plan.steers:
        title, aside = "Last axle, right of the first axle's path", offtracking(run.rows, vehicle)
    else:
        title, aside = (
            "Lane deviation, to the right",
            lane_deviation(run.rows, vehicle, bool(run.scenario.plan.path)),
        )
    plots = [
        history(run, "Steer at the road wheels", "deg", [Line("", time, run.rows["steer"], INK)]),
        history(run, "Speed", "km/h", _speeds(run)),
        _of_units(run, vehicle, "Lateral acceleration", "g", "ay"),
        _of_units(run, vehicle, "Yaw rate", "deg/s", "yaw_rate"),
        _of_units(run, vehicle, "Roll", "deg", "roll"),
        history(run, "Load transfer ratio", "(left - right) / (left + right)", transfer),
        history(run, title, "m", [Line("", time, aside, INK)]),
    ]
    if len(vehicle.units) > 1:
        plots.append(_of_units(run, vehicle, "Articulation", "deg", "articulation", first=1))
    if _is_longitudinal(run, vehicle):
        plots.append(_of_units(run, vehicle, "Longitudinal acceleration", "g", "ax"))
        plots.append(_of_units(run, vehicle, "Pitch", "deg", "pitch"))
    return plots


def _speeds(run: Run) -> list[Line]:
    """The forward speed, and the speed over the ground too if the vehicle slides."""
    if slides(run.rows):
        return columns(run, {"over the ground": "ground_speed", "forward": "speed"})
    return [Line("", run.rows["time"], run.rows["speed"], INK)]


def _forces(run: Run, vehicle: Combination) -> list[Plot]:
    plots = [_of_wheels(run, unit, "Wheel loads", "kN", "load") for unit in vehicle.units]
    if _is_longitudinal(run, vehicle):
        plots += [_of_wheels(run, unit, "Wheel slip", "%", "slip") for unit in vehicle.units]
    for unit in vehicle.units[1:]:
        directions = {"forward": "fx", "right": "fy", "down": "fz"}
        lines = columns(run, {label: f"{unit.name}.hitch.{force}" for label, force in directions.items()})
        plots.append(history(run, f"Hitch force on {unit.name}", "kN", lines))
    return plots


def _is_longitudinal(run: Run, vehicle: Combination) -> bool:
    """Whether the brakes, the engine or an uneven road play a part."""
    uneven = run.scenario.road.is_uneven
    surge = peak(run.rows[f"{vehicle.units[0].name}.ax"]) or 0.0
    return uneven or surge > _NOTABLE_ACCELERATION or run.scenario.plan.goal is not None


def _of_units(run: Run, vehicle: Combination, title: str, unit: str, quantity: str, first: int = 0) -> Plot:
    names = {body.name: f"{body.name}.{quantity}" for body in vehicle.units[first:]}
    return history(run, title, unit, columns(run, names, first))


def _of_wheels(run: Run, body: Unit, title: str, unit: str, quantity: str) -> Plot:
    lines = [
        Line(
            f"{body.axles[index].number} {side}",
            run.rows["time"],
            run.rows[f"{axle}.{side}.{quantity}"],
            colour(index),
            dash,
        )
        for index, axle in enumerate(axle_names([body]))
        for side, dash in (("left", "solid"), ("right", "dot"))
    ]
    return history(run, f"{title} of {body.name}, by axle", unit, lines)
