"""The sections of a run's report that are particular to a motorcycle."""

from roadrig.analysis.measures.energy import USES, account, energy_measures, litres_per_100_km, ridden_parts
from roadrig.analysis.measures.ride import wheel_compressions
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.report.blocks import Block, Plot, Section, Table
from roadrig.report.drawings.motorcycle import motorcycle_section
from roadrig.report.histories import columns, history
from roadrig.report.plots import INK, MUTED, Line, Mark, axis, colour
from roadrig.report.units import number
from roadrig.simulation.results import Run

_LABELS = ("Drag", "Rolling", "Brakes", "Engine braking", "Tyre slip", "Dampers", "Climbing", "Speed gained")
_USES = dict(zip(USES, _LABELS, strict=True))


def motorcycle_sections(run: Run) -> list[Section]:
    vehicle = run.scenario.vehicle
    assert isinstance(vehicle, Motorcycle)
    return [
        Section("Energy", _energy(run, vehicle)),
        Section("Time histories", _motion(run, vehicle)),
        Section("Wheels and engine", _forces(run, vehicle)),
        motorcycle_section(vehicle),
    ]


def _energy(run: Run, vehicle: Motorcycle) -> list[Block]:
    measures = energy_measures(run, vehicle)
    wh_per_km = {
        name.removesuffix("_wh_per_km"): value for name, value in measures.items() if value is not None
    }
    if not (wh_per_km and "energy" in run.scenario.plan.measures):
        return []
    is_electric = vehicle.engine.kind == "electric"
    labels = {use: label for use, label in _USES.items() if not (is_electric and use == "engine_braking")}
    uses = {label: wh_per_km[use] for use, label in labels.items()}
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": list(uses),
        "x": [round(value, 3) for value in uses.values()],
        "text": [number(value, decimals=1) for value in uses.values()],
        "marker": {"color": colour(0)},
        "hoverinfo": "skip",
    }
    layout = {"xaxis": axis("Wh/km"), "yaxis": {"autorange": "reversed"}, "showlegend": False}
    net = wh_per_km["drive"] - wh_per_km["regenerated"]
    source, machine = ("battery", "motor") if is_electric else ("tank", "engine")
    terms = {
        f"From the {source}, net": wh_per_km["consumption"],
        f"Lost in the {machine} and its gears": wh_per_km["consumption"] - net,
        "Into the chain": wh_per_km["drive"],
        **({"Regenerated from the chain": wh_per_km["regenerated"]} if is_electric else {}),
        **uses,
        "Not accounted for": net - sum(uses.values()),
    }
    so_far = [
        Line(label, run.rows["time"], run.rows[f"energy.{use}"] / 3600)
        for use, label in labels.items()
        if use != "kinetic"
    ]
    rows = [(label, number(value, decimals=2)) for label, value in terms.items()]
    return [
        Plot("Where the chain's work goes", {"data": [bars], "layout": layout}),
        history(run, "Used so far", "Wh", so_far),
        Table(("Energy", "Wh/km"), rows, right=(1,)),
        *_cycle_parts(run, vehicle),
    ]


def _cycle_parts(run: Run, vehicle: Motorcycle) -> list[Table]:
    parts, fuel_energy = ridden_parts(run), vehicle.engine.fuel_energy
    unit, rows = "L/100 km" if fuel_energy else "Wh/km", []
    for part in parts:
        totals = account(run, vehicle, part)
        per_metre = totals["consumption"] / totals["distance"]
        used = litres_per_100_km(per_metre, fuel_energy) if fuel_energy else per_metre / 3.6
        figures = number(totals["distance"], "km", 2), number(used, unit, 2), number(part.weight, "%", 0)
        rows.append((part.name, *figures))
    heads = ("Part of the cycle", "Distance, km", f"Consumption, {unit}", "Weight, %")
    title = "Each figure for a distance is weighted over these parts"
    return [Table(heads, rows, right=(1, 2, 3), title=title)] if len(parts) > 1 else []


def _motion(run: Run, vehicle: Motorcycle) -> list[Plot]:
    table, time = run.rows, run.rows["time"]
    speeds, plan = [Line("ridden", time, table["speed"], INK)], run.scenario.plan
    if plan.cycle_parts:
        speeds.insert(0, Line("the cycle", time, plan.speed.at(time), MUTED))
    pitch = Line("", time, table.change("pitch"), INK)
    plots = [
        history(run, "Speed", "km/h", speeds),
        history(run, "Acceleration of frame and rider", "g", columns(run, {"forward": "ax", "down": "az"})),
        history(run, "Pitch from the start, nose up", "deg", [pitch]),
        _travel(run, vehicle),
    ]
    if table["incline"].any():
        plots.append(history(run, "Angle of the road", "deg", [Line("", time, table["incline"], INK)]))
    if table["front.road_height"].any():
        plots.append(_of_wheels(run, "Height of the road, as the wheels feel it", "mm", "road_height"))
    return plots


def _travel(run: Run, vehicle: Motorcycle) -> Plot:
    moved, lines, stops = wheel_compressions(run.rows, vehicle), [], {}
    for index, (end, wheel) in enumerate(vehicle.wheels.items()):
        lever, strut = vehicle.levers[end], wheel.strut
        extended = -lever * strut.rebound_travel if strut.has_stops else moved[end][0]
        lines.append(Line(end, run.rows["time"], moved[end] - extended, colour(index)))
        if strut.has_stops:
            travel = round(lever * strut.bump_travel - extended, 4)
            stops[travel] = Mark(travel, "bump stops" if travel in stops else f"{end} bump stop", MUTED)
    title = f"Suspension compression from {'full extension' if stops else 'the start'}"
    return history(run, title, "mm", lines, limits=list(stops.values()))


def _forces(run: Run, vehicle: Motorcycle) -> list[Plot]:
    torques = {
        "front brake": "front.brake_torque",
        "rear brake": "rear.brake_torque",
        "chain": "rear.drive_torque",
    }
    has_gears = len(vehicle.engine.ratios) > 1 and not vehicle.engine.has_cvt
    return [
        _of_wheels(run, "Wheel loads", "kN", "load"),
        _of_wheels(run, "Tyre forces, forward", "kN", "fx"),
        _of_wheels(run, "Wheel slip", "%", "slip"),
        _of_wheels(run, "Tyre clearance; below 0 it is pressed in", "mm", "clearance"),
        history(run, "Torques on the wheels", "N m", columns(run, torques)),
        history(run, "Power into the chain", "kW", columns(run, {"": "chain.power"})),
        history(run, "Engine speed", "rpm", columns(run, {"": "engine.speed"})),
        *([history(run, "Gear", "", columns(run, {"": "engine.gear"}))] if has_gears else []),
    ]


def _of_wheels(run: Run, title: str, unit: str, quantity: str) -> Plot:
    return history(run, title, unit, columns(run, {end: f"{end}.{quantity}" for end in ("front", "rear")}))
