"""The report of a vehicle's modes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import assert_never

import numpy as np

from roadrig.analysis.modes.spectrum import Root
from roadrig.analysis.modes.study import Study
from roadrig.analysis.modes.tracks import Mode
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.vehicle import Combination
from roadrig.report.blocks import Block, Folded, KeyFigures, Paragraph, Plot, Section
from roadrig.report.drawings.combination import vehicle_section
from roadrig.report.drawings.motorcycle import motorcycle_section
from roadrig.report.inputs import input_section
from roadrig.report.modes import summary
from roadrig.report.modes.animation import mode_shapes
from roadrig.report.page import render_page
from roadrig.report.plots import COLOURS, INK, MUTED, Line, Mark, colour, line_plot
from roadrig.report.units import scale

_SLOW_DECAY = -4.0  # 1/s: the plot of growth shows no more
_ROAD_PLOTS = (
    ("Vertical acceleration of frame and rider", "m/s² per mm", 1e-3, {"az": ""}),
    ("Tyre load", "N per mm", 1e-3, {"front.load": "front", "rear.load": "rear"}),
    ("Pitch", "deg per mm", 1e-3 * scale("deg"), {"pitch": "frame", "ThetaFrm": "frame to rear arm"}),
    ("Fork travel", "mm per mm", 1.0, {"fork_length": ""}),
)


def modes_page(study: Study) -> bytes:
    lowest, highest = (summary.speed_text(speed) for speed in (study.range.lowest, study.highest_examined))
    vehicle, listed = study.vehicle, summary.speed_text(study.range.at)
    match vehicle:
        case Combination():
            drawing, ride = vehicle_section(vehicle), ["bounce", "pitch"]
        case Motorcycle():
            drawing, ride = motorcycle_section(vehicle), ["bounce", "pitch", "hop"]
        case _:
            assert_never(vehicle)
    sections = [
        Section(
            "Main figures", [KeyFigures(summary.key_figures(study)), *map(Paragraph, summary.notes(study))]
        ),
        Section("Mode shapes", mode_shapes(study)),
        Section("Sway and roll", _lateral_plots(study)),
        Section("Ride", _ride_plots(study, ride)),
        Section(f"Modes at {listed}", _tables(study)),
        Section(f"Response to the road at {listed}", _road_plots(study)),
        drawing,
        input_section(vehicle, summary.topics(study)),
    ]
    subtitle = f"Modes of straight running from {lowest} to {highest}, on a level road in still air"
    return render_page(vehicle.name, subtitle, sections, summary.banner(study))


def _lateral_plots(study: Study) -> list[Block]:
    modes = [mode for mode in study.modes if mode.kind in ("sway", "roll")]
    if not modes:
        return []
    caption = (
        "Below zero, a disturbance grows. A line ends where its mode stops oscillating. "
        "A large disturbance can grow at a lower speed, as the tyres saturate."
    )
    damping, frequency = _damping_and_frequency(study, modes, caption)
    growth = _plot(
        study,
        "Growth rate",
        "Real part, 1/s",
        [*modes, study.modes[-1]],
        lambda root: root.eigenvalue.real,
        "Divergence shows here, as the dotted line of the slowest non-oscillating mode crossing zero.",
    )
    top = max(root.eigenvalue.real for mode in study.modes for root in mode.roots.values())
    growth.figure["layout"]["yaxis"]["range"] = [_SLOW_DECAY, max(top, 0.0) + 0.3]
    first, last = (growth, damping) if study.instability == "divergence" else (damping, growth)
    for plot in (frequency, last):  # the legend above serves them too
        plot.figure["layout"]["showlegend"] = False
    return [replace(first, wide=True, height=first.height + 80), frequency, last]


def _ride_plots(study: Study, kinds: Sequence[str]) -> list[Block]:
    modes = [mode for mode in study.modes if mode.kind in kinds]
    critical = study.critical[0] if study.critical else None
    if critical and critical.kind not in (*kinds, "sway", "roll", None):
        modes.append(critical)
    return list(_damping_and_frequency(study, modes)) if modes else []


def _road_plots(study: Study) -> list[Block]:
    if (response := study.road_response) is None:
        return []
    blocks: list[Block] = [
        Paragraph(
            "Amplitudes for each millimetre of a road of sine waves. The rear wheel meets each wave later "
            "than the front, so that the two alternately add and cancel."
        )
    ]
    for title, unit, factor, names in _ROAD_PLOTS:
        lines = [Line(name, response["frequency"], factor * response[key]) for key, name in names.items()]
        plot = line_plot(title, "Frequency, Hz", unit, lines)
        plot.figure["layout"]["xaxis"] |= {"type": "log", "tickvals": [0.5, 1, 2, 5, 10, 20]}
        blocks.append(plot)
    return blocks


def _damping_and_frequency(study: Study, modes: Sequence[Mode], caption: str = "") -> tuple[Plot, Plot]:
    return (
        _plot(
            study, "Damping against speed", "Damping ratio", modes, lambda root: root.damping_ratio, caption
        ),
        _plot(study, "Frequency against speed", "Frequency, Hz", modes, lambda root: root.frequency),
    )


def _plot(
    study: Study,
    title: str,
    label: str,
    modes: Sequence[Mode],
    value: Callable[[Root], float],
    caption: str = "",
) -> Plot:
    lines = [
        Line(
            mode.name,
            scale("km/h") * np.array(list(mode.roots)),
            [value(root) for root in mode.roots.values()],
            colour(index) if mode.kind else INK,
            "dot" if not mode.kind else "dash" if index >= len(COLOURS) else "solid",
            "lines" if len(mode.roots) > 1 else "markers",
        )
        for index, mode in enumerate(modes)
    ]
    marks = []
    if study.critical and (speed := study.stability.stable_up_to):
        marks = [Mark(scale("km/h") * speed, f"critical: {summary.critical_text(speed)}")]
    zero = [Mark(0.0, colour=MUTED)]
    return line_plot(
        title, "Speed, km/h", label, lines, x_marks=marks, y_marks=zero, caption=caption, link="speed"
    )


def _tables(study: Study) -> list[Block]:
    listed = summary.listed_modes(study)
    wheels = [pair for pair in listed if pair[0].kind in summary.WHEEL_KINDS]
    blocks: list[Block] = [summary.full_table(study, listed)]
    if len(wheels) > summary.FEW_WHEEL_MODES:
        bodies = [pair for pair in listed if pair[0].kind not in summary.WHEEL_KINDS]
        folded = Folded(f"{len(wheels)} modes of wheel hop and tramp", [summary.full_table(study, wheels)])
        blocks = [summary.full_table(study, bodies), folded]
    if sum(mode.kind == "sway" for mode, _ in listed) > 1:
        why = (
            "The last trailer swings most in nearly every sway mode, "
            "so each is named after the unit that moves more in it than in the others."
        )
        blocks.append(Paragraph(why))
    return blocks
