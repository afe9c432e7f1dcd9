"""The section of a run's report that has the handling diagram of a slowly rising steer."""

import numpy as np

from roadrig.analysis.measures.histories import combination_of
from roadrig.analysis.measures.understeer import ACCELERATIONS_G, handling
from roadrig.constants import GRAVITY
from roadrig.report.blocks import Plot, Section
from roadrig.report.plots import INK, MUTED, Line, Mark, colour, line_plot
from roadrig.simulation.results import Run

_WINDOW = 0.025  # g each way, over which the local gradient is taken


def handling_section(run: Run) -> Section:
    if "understeer" not in run.scenario.plan.measures or len((diagram := handling(run)).rows) < 2:
        return Section("Handling", [])
    units, samples = combination_of(run).units, run.samples.at(diagram.rows)
    side = np.sign(run.scenario.plan.cornering_goal or 1.0)
    in_g, extra = diagram.acceleration / GRAVITY, np.degrees(diagram.extra_steer)
    marks = [Mark(each, colour=MUTED) for each in ACCELERATIONS_G if each <= in_g[-1]]

    def plot(title: str, unit: str, lines: list[Line], caption: str = "") -> Plot:
        label = "Lateral acceleration, g"
        return line_plot(
            title, label, unit, lines, x_marks=marks, caption=caption, link="ay", least_span=0.05
        )

    def of_units(quantity: str, sign: float, first: int) -> list[Line]:
        return [
            Line(unit.name, in_g, sign * np.degrees(samples[f"{unit.name}.{quantity}"]), colour(index))
            for index, unit in enumerate(units[first:], first)
        ]

    # The first part is left out, since the steer there leads a vehicle that has yet to answer.
    at = np.arange(ACCELERATIONS_G[0], in_g[-1] - _WINDOW, _WINDOW / 5)
    gradient = (np.interp(at + _WINDOW, in_g, extra) - np.interp(at - _WINDOW, in_g, extra)) / (2 * _WINDOW)
    plots = [
        plot(
            "Handling diagram",
            "deg",
            [Line("", in_g, extra, INK)],
            "The steer beyond what the same curve needs at a crawl. It rises with understeer, and falls with "
            "oversteer. The understeer gradient is its slope between the dotted lines.",
        ),
        plot("Local understeer gradient", "deg/g", [Line("", at, gradient, INK)]),
        plot("Roll, out of the turn", "deg", of_units("roll", -side, 0)),
    ]
    if len(units) > 1:
        plots.append(plot("Articulation", "deg", of_units("articulation", side, 1)))
    return Section("Handling", plots)
