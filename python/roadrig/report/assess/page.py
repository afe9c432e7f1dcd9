"""The report of an assessment: the scorecard, the vehicle, and each test with its pictures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import assert_never

from roadrig.analysis.assess.assessment import Assessment
from roadrig.analysis.assess.measures import MEASURES
from roadrig.analysis.assess.procedure import Procedure, ProcedureResult
from roadrig.analysis.assess.static_loads import StaticLoads
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.vehicle import Combination
from roadrig.report.assess.combination import combination_evidence
from roadrig.report.assess.motorcycle import motorcycle_evidence
from roadrig.report.assess.summary import (
    DISCLAIMER,
    TOPICS,
    banner,
    controllers_note,
    load_case_table,
    scorecard_table,
    static_loads,
    topics,
)
from roadrig.report.assumed import telling_values
from roadrig.report.blocks import Block, Folded, Paragraph, Section, Table
from roadrig.report.drawings.combination import vehicle_section
from roadrig.report.drawings.motorcycle import motorcycle_section
from roadrig.report.inputs import input_section
from roadrig.report.page import render_page

_READING = "Level 1 is the strictest. The margin is to the level reached, or else to the most lenient."


def assess_page(assessment: Assessment) -> bytes:
    vehicle, scores = assessment.vehicle, assessment.scores
    graded, several = any(len(each.limits) > 1 for each in scores), len(assessment.cases) > 1
    notes = [*controllers_note(assessment), f"{_READING * graded} {DISCLAIMER}".strip()]
    card: list[Block] = [scorecard_table(scores), *map(Paragraph, notes)]
    if several:
        card.insert(1, Folded("Every load case: the worst counts", [load_case_table(assessment)]))
    pictures: Callable[[object], list[Block]]
    match vehicle:
        case Combination():
            loads = static_loads(assessment)
            drawing = vehicle_section(loads.settled(vehicle) if loads else vehicle)
            pictures = partial(combination_evidence, vehicle=vehicle)
        case Motorcycle():
            drawing, pictures = motorcycle_section(vehicle), partial(motorcycle_evidence, vehicle=vehicle)
        case _:
            assert_never(vehicle)
    inputs = input_section(vehicle, topics(assessment))
    tests = [_test_section(assessment, each, pictures, inputs.title) for each in assessment.procedures]
    sections = [Section("Scorecard", card), drawing, *tests, inputs]
    return render_page(vehicle.name, "Standard tests, in still air.", sections, banner(assessment))


def _test_section(
    assessment: Assessment, procedure: Procedure, pictures: Callable[[object], list[Block]], inputs: str
) -> Section:
    """Every load case has its figures, and only the worst its pictures, which keeps the page small."""
    results = assessment.results_of(procedure)
    worst_case, worst = next(iter(results.items()))
    untested = {each.measure for each in assessment.scores if each.status == "not tested"}
    texts = [
        f"{case.capitalize()}. " * (len(results) > 1) + outcome
        for case in assessment.cases
        if case in results and (outcome := _outcome(results[case], untested))
    ]
    blocks: list[Block] = [Paragraph(text) for text in (*texts, worst.method)]
    if isinstance(worst.evidence, StaticLoads):
        for case in (case for case in assessment.cases if case in results):
            tables = [each for each in pictures(results[case].evidence) if isinstance(each, Table)]
            blocks += [replace(table, title=case.capitalize() * (len(results) > 1)) for table in tables]
    elif shown := pictures(worst.evidence):
        blocks += [Paragraph(f"Shown here: {worst_case}.")] * (len(results) > 1) + shown
    if assumed := procedure.rests_on(assessment.vehicle.assumed):
        telling = telling_values(assumed, [TOPICS[name] for name in procedure.measures if name in TOPICS])
        if telling.rows:
            blocks.append(replace(telling, title="The assumed values that bear most on this test"))
        count = f"{len(assumed)} assumed value{'s' * (len(assumed) != 1)}"
        blocks.append(Paragraph(f"It rests on {count}. See", link=inputs))
    return Section(procedure.title, blocks)


def _outcome(result: ProcedureResult, untested: set[str]) -> str:
    if result.failure:
        return f"Not completed. {result.failure}"
    return " ".join(
        f"{MEASURES[name].label}: "
        + (f"not tested. {found.note}" if found.value is None else f"{MEASURES[name].shown(found.value)}.")
        for name, found in result.readings.items()
        if found.value is not None or name in untested
    )
