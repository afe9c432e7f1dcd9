"""The report of one run."""

from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

import numpy as np

from roadrig.analysis.signals import Measures
from roadrig.analysis.verdict import Verdict
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.vehicle import Combination
from roadrig.report.blocks import KeyFigures, Section
from roadrig.report.histories import requested_section
from roadrig.report.inputs import input_section
from roadrig.report.page import render_page
from roadrig.report.replay.run import run_replay
from roadrig.report.run.combination import combination_sections
from roadrig.report.run.log import comparison_section
from roadrig.report.run.motorcycle import motorcycle_sections
from roadrig.report.run.peaks import Peak
from roadrig.report.run.summary import banner, conditions, event_table, key_figures, topics
from roadrig.simulation.results import Run


def run_page(
    run: Run, measures: Measures, verdict: Verdict, peaks: Mapping[str, Peak] | None = None
) -> bytes:
    scenario, figures = run.scenario, key_figures(measures, verdict.kinds, peaks)
    if "failed" in verdict.kinds:
        run = replace(run, rows=run.rows.at(np.flatnonzero(np.isfinite(run.rows.values).all(axis=1))))
    sections = [
        Section("Main figures", [KeyFigures(figures)] if figures else []),
        Section("Replay", [run_replay(run, link="time")] if len(run.rows) > 1 else []),
        Section("Events", [event_table(run.events)] if run.events else []),
    ]
    if len(run.rows):
        sections += [comparison_section(run), *_vehicle_sections(run), requested_section(run)]
    sections.append(input_section(scenario, topics(scenario, measures, verdict)))
    return render_page(scenario.name, conditions(scenario), sections, banner(run, measures, verdict))


def _vehicle_sections(run: Run) -> list[Section]:
    match vehicle := run.scenario.vehicle:
        case Combination():
            return combination_sections(run, vehicle)
        case Motorcycle():
            return motorcycle_sections(run)
        case _:
            assert_never(vehicle)
