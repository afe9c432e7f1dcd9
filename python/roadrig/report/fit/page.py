"""The report of a fit."""

from roadrig.analysis.fitting.fit import Comparison, Fit
from roadrig.analysis.verdict import Verdict
from roadrig.report.blocks import Block, Folded, Paragraph, Plot, Section, Table
from roadrig.report.fit.summary import banner, conditions, error_table, notes, value_table
from roadrig.report.inputs import input_section
from roadrig.report.page import render_page
from roadrig.report.plots import INK, MUTED, Line, Mark, colour, line_plot
from roadrig.report.run.log import MOST_PLOTS
from roadrig.report.run.summary import shown_unit
from roadrig.report.units import scale

_INTERVALS = (
    "Values with no unit are in SI. An interval allows for noise and for correlated errors. "
    "It takes the model and all other values to be right."
)


def fit_page(fit: Fit, verdict: Verdict) -> bytes:
    values: list[Block] = [value_table(fit), Paragraph(_INTERVALS), *map(Paragraph, notes(fit))]
    if len(fit.keys) > 1:
        values.append(Folded("Correlations between the values", [_correlation_table(fit)]))
    sections = [
        Section("Fitted values", values),
        Section(
            "Before and after",
            [error_table(fit), *(_plot(fit, each) for each in fit.comparisons[:MOST_PLOTS])],
        ),
        input_section(fit.scenarios[0]),
    ]
    return render_page(
        f"Fit of {fit.scenarios[0].vehicle.name}", conditions(fit), sections, banner(fit, verdict)
    )


def _correlation_table(fit: Fit) -> Table:
    numbers = range(1, len(fit.keys) + 1)
    rows = [
        (f"{number}. {key.name}", *(f"{each:z.2f}" for each in row))
        for number, key, row in zip(numbers, fit.keys, fit.uncertainty.correlations, strict=True)
    ]
    return Table(("Key", *map(str, numbers)), rows, right=tuple(numbers))


def _plot(fit: Fit, comparison: Comparison) -> Plot:
    index, before, after, held_out = comparison
    drive, unit = fit.drives[index], shown_unit(after.name, after.unit)
    lines = [
        Line("log", after.time, after.logged * scale(unit), "#a9b2bc"),
        Line("before", before.time, before.model * scale(unit), colour(1), "dot"),
        Line("after", after.time, after.model * scale(unit), colour(0)),
    ]
    marks = [Mark(drive.held_from, "held out from here", INK)] if held_out.any() else []
    cuts = [each.start for each in fit.segments if each.drive == index and 0 < each.start != drive.held_from]
    marks += [Mark(cut, colour=MUTED) for cut in cuts]
    title = f"{after.name}, {drive.log.path.name}" if len(fit.drives) > 1 else after.name
    return line_plot(title, "Time, s", unit, lines, x_marks=marks, wide=True, link=f"log {index}")
