"""Pictures of a combination's standard tests."""

from dataclasses import replace

import numpy as np

from roadrig.analysis.assess import lane_change, pulse, turns
from roadrig.analysis.assess.braking import Stop
from roadrig.analysis.assess.driving import first_axle, side_acceleration
from roadrig.analysis.assess.fills import FillEvidence
from roadrig.analysis.assess.measures import MEASURES
from roadrig.analysis.assess.performance import GRADE, PerformanceEvidence
from roadrig.analysis.assess.ratings import RatingsEvidence
from roadrig.analysis.assess.rollover import GroupRollover, RolloverEvidence
from roadrig.analysis.assess.static_loads import StaticLoads
from roadrig.analysis.assess.sway import SwayEvidence
from roadrig.analysis.assess.tracking import TrackingEvidence
from roadrig.analysis.assess.traction import GRIP
from roadrig.analysis.assess.wording import axle_label, listed
from roadrig.analysis.measures.histories import axle_names, combination_of
from roadrig.description.vehicle import Combination
from roadrig.report.assess.summary import load_table
from roadrig.report.blocks import Block, Folded, Plot, Table, Tone
from roadrig.report.drawings.canvas import Shape, circle
from roadrig.report.drawings.path import path_plot
from roadrig.report.plots import ALERT, INK, MUTED, Line, Mark, colour, line_plot
from roadrig.report.replay.run import run_replay
from roadrig.report.units import number, scale
from roadrig.simulation.results import Run

_GAP_COLOURS = ("#c2187a", "#0b8a3c", "#7a3fd1", "#b35c00", "#00798c")
_ACCELERATION = "Lateral acceleration, g"


def combination_evidence(evidence: object, vehicle: Combination) -> list[Block]:
    match evidence:
        case StaticLoads():
            return [load_table(evidence, vehicle, by_side=True)]
        case RolloverEvidence():
            plots = [plot for group in evidence.groups for plot in _rollover_plots(group)]
            return [_lift_table(evidence), *plots]
        case lane_change.LaneChangeEvidence():
            return _lane_change(evidence, combination_of(evidence.run))
        case pulse.Pulse():
            return _pulse(evidence, vehicle)
        case SwayEvidence():
            return [_sway(evidence)]
        case turns.TurnEvidence():
            return _turn(evidence, combination_of(evidence.run))
        case FillEvidence():
            return [_fills(evidence)]
        case RatingsEvidence():
            return [_ratings(evidence)] if evidence.rated else []
        case TrackingEvidence():
            return [_tracking(evidence)]
        case Stop():
            return _stop(evidence)
        case PerformanceEvidence():
            return [_traction(evidence)]
    return []


def _lift_table(evidence: RolloverEvidence) -> Table:
    rows = [
        (
            listed(group.units),
            number(group.threshold_g, decimals=3),
            ", ".join(f"{axle_label(axle)} ({at:.3f})" for axle, at in group.lifts.items()) or "none",
        )
        for group in evidence.groups
    ]
    return Table(
        ("Roll-coupled group", "Threshold, g", "Axles in the order that they lift (at g)"), rows, right=(1,)
    )


def _rollover_plots(group: GroupRollover) -> list[Plot]:
    name, label = listed(group.units), f"threshold {group.threshold_g:.3f} g"
    lines = [
        Line(axle_label(axle), group.accelerations_g, transfer, dash=("solid", "dash", "dot")[index // 8 % 3])
        for index, (axle, transfer) in enumerate(group.transfers.items())
    ]
    transfer = line_plot(
        f"Load transfer: {name}",
        _ACCELERATION,
        "Load transfer ratio",
        lines,
        x_marks=[Mark(group.threshold_g)],
        caption=f"At 1 the inner wheel lifts. The dotted line is the {label}.",
    )
    transfer.figure["layout"]["xaxis"]["range"] = [0, 1.06 * group.threshold_g]
    roll = line_plot(
        f"Roll: {name}",
        "Mean roll angle of the sprung masses, deg",
        _ACCELERATION,
        [Line("", group.rolls * scale("deg"), group.accelerations_g)],
        y_marks=[Mark(group.threshold_g, label)],
    )
    return [replace(transfer, height=360), replace(roll, height=360)]


def _lane_change(evidence: lane_change.LaneChangeEvidence, vehicle: Combination) -> list[Block]:
    run, table, axles = evidence.run, evidence.run.rows, axle_names(vehicle.units)
    paths = [
        Line(name, table[f"{axle}.x"], table[f"{axle}.y"], shade)
        for name, axle, shade in (("first axle", axles[0], INK), ("last axle", axles[-1], ALERT))
    ]
    exit_line = Mark(evidence.side * lane_change.OFFSET, "exit line", MUTED)
    last_group = listed([unit.name for unit in lane_change.amplified_units(vehicle)])
    accelerations = [
        Line("first axle", table["time"], side_acceleration(table, first_axle(vehicle)) * scale("g"), INK),
        Line(
            last_group, table["time"], lane_change.last_group_acceleration(table, vehicle) * scale("g"), ALERT
        ),
    ]
    return [
        line_plot("Rearward amplification", "Time, s", _ACCELERATION, accelerations, x_marks=_endings(run)),
        line_plot("Paths, stretched sideways", "x, m", "y (right), m", paths, y_marks=[exit_line]),
        run_replay(run),
    ]


def _pulse(evidence: pulse.Pulse, vehicle: Combination) -> list[Block]:
    time, plots = evidence.run.rows["time"], list[Block]()
    for title, signal, unit_name, first in (
        ("Articulation", "articulation", "deg", 1),
        ("Yaw rate", "yaw_rate", "deg/s", 0),
    ):
        lines = []
        for index, unit in list(enumerate(vehicle.units))[first:]:
            column = f"{unit.name}.{signal}"
            name = unit.name if evidence.unstable(vehicle) else f"{unit.name}: {evidence.damping(column):.3f}"
            lines.append(Line(name, time, evidence.response(column) * scale(unit_name), colour(index)))
        caption = "" if evidence.unstable(vehicle) else "The legend gives each damping ratio."
        if lines:
            label = f"{title}, {unit_name}"
            plots.append(
                line_plot(title, "Time, s", label, lines, x_marks=_endings(evidence.run), caption=caption)
            )
    return plots


def _sway(evidence: SwayEvidence) -> Plot:
    speeds = np.array(list(evidence.dampings)) * scale("km/h")
    ratios = [np.nan if ratio is None else ratio for ratio in evidence.dampings.values()]
    return line_plot(
        "Damping against speed",
        "Speed, km/h",
        "Damping ratio",
        [Line("", speeds, ratios, mode="lines+markers")],
        y_marks=[Mark(0.0, "below this, sway grows")],
        caption="Each point is the articulation's damping after one pulse; 1 stands for no oscillation.",
        wide=True,
    )


def _turn(evidence: turns.TurnEvidence, vehicle: Combination) -> list[Block]:
    run, centre = evidence.run, evidence.centre
    ring = circle(centre.real, centre.imag, turns.RADIUS)
    guides = [Shape(ring, MUTED, dashed=True, name=f"radius {turns.RADIUS} m", in_legend=True)]
    for (measure, gap), shade in zip(evidence.gaps.items(), _GAP_COLOURS, strict=False):
        ends = np.array([(end.real, end.imag) for end in gap.ends])
        name = f"{MEASURES[measure].in_a_sentence} {MEASURES[measure].shown(gap.size)}"
        guides.append(Shape(ends, shade, width=4, name=name, in_legend=True))
    envelope = path_plot(
        run.rows, vehicle, title="Swept envelope, to scale", guides=guides, marks=_endings(run)
    )
    return [
        envelope,
        Folded("Replay", [run_replay(replace(run, rows=run.rows.at(np.arange(len(run.rows))[::-10][::-1])))]),
    ]


def _fills(evidence: FillEvidence) -> Plot:
    fills, thresholds = np.array(list(evidence.thresholds_g.items())).T
    line = Line("", fills * scale("%"), thresholds, mode="lines+markers")
    return line_plot("Rollover threshold against fill", "Fill, %", _ACCELERATION, [line], wide=True)


def _ratings(evidence: RatingsEvidence) -> Table:
    rows = [
        (
            what[0].upper() + what[1:],
            number(load, decimals=0),
            number(rating, decimals=0),
            number(load / rating, "%", 0),
        )
        for _, what, load, rating, _ in evidence.rated
        if rating
    ]
    tones: list[Tone] = ["bad" if each.load > (each.rating or 0) else "" for each in evidence.rated]
    return Table(("Rated", "Load, kg", "Rating, kg", "Used, %"), rows, right=(1, 2, 3), tones=tones)


def _tracking(evidence: TrackingEvidence) -> Plot:
    return line_plot(
        "Width of road in use",
        "Distance, m",
        "Width, m",
        [Line("", evidence.stations, evidence.widths)],
        y_marks=[Mark(evidence.percentile, "99th percentile")],
        wide=True,
    )


def _stop(evidence: Stop) -> list[Block]:
    table = evidence.run.rows.at(evidence.run.rows["speed"] > 0.5).at(np.s_[::2])
    lines = []
    for index, axle in enumerate(axle_names(combination_of(evidence.run).units)):
        force, load = (
            table[f"{axle}.left.{name}"] + table[f"{axle}.right.{name}"] for name in ("fx", "load")
        )
        dash = ("solid", "dash", "dot")[index // 8 % 3]
        lines.append(Line(axle_label(axle), table["time"], -force / load.clip(min=1.0), dash=dash))
    caption = "The axle that uses the most friction is the first to lock."
    return [
        line_plot("Speed", "Time, s", "km/h", [Line("", table["time"], table["speed"] * scale("km/h"), INK)]),
        line_plot("Friction in use", "Time, s", "Braking force over load", lines, caption=caption),
    ]


def _traction(evidence: PerformanceEvidence) -> Plot:
    haul, drivetrain = evidence.haul, evidence.drivetrain
    lines = []
    for ratio in drivetrain.ratios:
        speeds = np.linspace(0.4, 1, 25) * haul.top_speed(drivetrain, ratio)
        lines.append(
            Line("", speeds * scale("km/h"), haul.force(drivetrain, ratio, speeds) * scale("kN"), colour(0))
        )
    speeds = np.linspace(0, haul.top_speed(drivetrain, drivetrain.ratios[-1]), 50)
    for grade, shade in ((GRADE, INK), (0.1, MUTED)):
        needed = haul.resistance(speeds, grade) * scale("kN")
        lines.append(Line(f"needed on {100 * grade:g} %", speeds * scale("km/h"), needed, shade, "dash"))
    return line_plot(
        "Force at the driven wheels, in each gear",
        "Speed, km/h",
        "Force, kN",
        lines,
        y_marks=[Mark(GRIP * haul.driven_load * scale("kN"), "grip on the level")],
        wide=True,
    )


def _endings(run: Run) -> list[Mark]:
    return [Mark(event.time, event.kind) for event in run.events if event.ends_run]
