"""The report of a sweep."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from roadrig.report.blocks import TONES, Block, Folded, Paragraph, Section, Table
from roadrig.report.inputs import input_section
from roadrig.report.page import render_page
from roadrig.report.plots import COLOURS, MOST_POINTS
from roadrig.report.sweep import plots
from roadrig.report.sweep.summary import (
    Measure,
    Sweep,
    VariedKey,
    conditions,
    range_table,
    topics,
    trouble_table,
    verdict,
)
from roadrig.report.units import number

_MOST_ROWS = 200
_MOST_CLOUDS = 4
"""How many keys, of those that matter most, each measure is plotted against."""


def sweep_page(sweep: Sweep) -> bytes:
    sweep = sweep.in_chosen_units()
    keys = [key for key in sweep.keys if len(np.unique(key.places[key.picks])) > 1]
    distinct: dict[bytes, Measure] = {}
    for measure in filter(plots.varies, sweep.measures):
        distinct.setdefault(measure.values.tobytes(), measure)
    measures = list(distinct.values()) or sweep.measures
    troubles = trouble_table(sweep, _MOST_ROWS)
    given = input_section(sweep.example, topics(sweep))
    note = Paragraph(
        "These are for one case. The others differ in the varied keys, and in what follows from them."
    )
    sections = [
        *_pictures(sweep, keys or sweep.keys[:1], measures),
        Section("Least and greatest", [range_table(sweep)] if measures else []),
        Section("Cases", [*([troubles] if troubles else []), _all_rows(sweep)]),
        replace(given, blocks=[note, *given.blocks]),
    ]
    return render_page(f"Sweep: {sweep.example.name}", conditions(sweep), sections, verdict(sweep))


def explained_share(measure: Measure, key: VariedKey) -> float:
    """The share of the variance that the key explains alone: the correlation ratio, less chance's part.

    Unlike a correlation, it also sees an effect that is not monotonic, and needs no order among the values.
    """
    known = ~np.isnan(measure.values)
    x, y = key.places[key.picks][known], pd.Series(measure.values[known])
    groups = max(2, round(np.sqrt(len(y))))
    if key.numbers is not None and len(np.unique(x)) > groups:
        x = np.digitize(x, np.quantile(x, np.arange(1, groups) / groups))
    freedom = len(y) - len(np.unique(x))
    if freedom <= 0 or not y.var():
        return np.nan
    within = ((y - y.groupby(x).transform("mean")) ** 2).sum() / freedom
    return max(0.0, float(1 - within / np.var(y, ddof=1)))


def _pictures(sweep: Sweep, keys: Sequence[VariedKey], measures: Sequence[Measure]) -> list[Section]:
    if not measures:
        return []
    marks = plots.marks(sweep)
    if len(keys) > 2:
        return _influences(keys, measures, marks)
    gaps = any(np.isnan(measure.values).any() for measure in measures)
    meaning = "A gap is a case that gave no result, or for which the measure does not exist"
    example = (
        ": a vehicle that is stable at all speeds has no critical speed." if sweep.over == "modes" else "."
    )
    foot = " On a curve, such a case has its mark on the axis."
    notes: list[Block] = [Paragraph(meaning + example + foot * bool(marks))] if gaps else []
    if len(keys) == 1:
        return [Section("Curves", [*notes, *(plots.curves(measure, keys[0], marks) for measure in measures)])]
    draw = plots.grid_map if sweep.seed is None else plots.sample_map
    if sweep.seed is not None and len(sweep.table) > MOST_POINTS:
        notes.append(Paragraph(f"Each map shows {MOST_POINTS} of the cases."))
    sections = [Section("Maps", [*notes, *(draw(measure, keys[0], keys[1], marks) for measure in measures)])]
    along, family = sorted(keys, key=lambda key: (key.numbers is None, -len(key.labels)))
    if sweep.seed is None and len(family.labels) <= len(COLOURS):
        curves = [plots.curves(measure, along, marks, family) for measure in measures]
        sections.append(
            Section("Curves", [Paragraph(f"One curve for each value of {family.name}."), *curves])
        )
    return sections


def _influences(
    keys: Sequence[VariedKey], measures: Sequence[Measure], marks: Sequence[plots.Marks]
) -> list[Section]:
    shares = np.array([[explained_share(measure, key) for key in keys] for measure in measures])
    rows = [
        [key.title, *("" if np.isnan(share) else number(share, "%", 0) for share in column)]
        for key, column in zip(keys, shares.T, strict=True)
    ]
    table = Table(["Key", *(measure.label for measure in measures)], rows, right=range(1, len(measures) + 1))
    meaning = Paragraph(
        "The share of each measure's variance, in %, that each key explains alone. What is missing from 100 "
        "comes from keys acting together. With under a few hundred samples the shares are rough."
    )
    sections = [Section("What matters", [meaning, table])]
    for measure, row in zip(measures, shares, strict=True):
        strongest = np.argsort(-np.nan_to_num(row), kind="stable")[:_MOST_CLOUDS]
        sections.append(
            Section(measure.label, [plots.cloud(measure, keys[index], marks) for index in strongest])
        )
    return sections


def _all_rows(sweep: Sweep) -> Folded:
    total = len(sweep.table)
    header = ["Run", *(key.title for key in sweep.keys), "Verdict", *(each.title for each in sweep.measures)]
    rows = [
        [
            str(run + 1),
            *sweep.case(run),
            sweep.rating(run),
            *("" if np.isnan(each.values[run]) else number(each.values[run]) for each in sweep.measures),
        ]
        for run in range(min(total, _MOST_ROWS))
    ]
    title = "Every case" if total <= _MOST_ROWS else f"The first {_MOST_ROWS} of {total} cases"
    tones = [TONES[each.level] for each in sweep.verdicts[:_MOST_ROWS]]
    return Folded(title, [Table(header, rows, [0, *range(len(sweep.keys) + 2, len(header))], tones)])
