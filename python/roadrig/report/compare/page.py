"""The report of a comparison."""

from collections.abc import Sequence

from roadrig.report.blocks import Block, Folded, Paragraph, Section
from roadrig.report.compare import plots, summary
from roadrig.report.compare.designs import Design, Difference
from roadrig.report.labels import measure_labels
from roadrig.report.page import render_page

_SHORT_LIST = 16


def compare_page(designs: Sequence[Design], differences: Sequence[Difference]) -> bytes:
    command, names = designs[0].command, summary.measure_names(designs)
    main = [name for name in names if name in measure_labels(command, [name])]
    measures: list[Block] = (
        [summary.measure_table(designs, main), *plots.change_plots(designs, main)] if main else []
    )
    measures += filter(None, [summary.limit_table(designs)])
    if further := [name for name in names if name not in main]:
        measures.append(
            Folded(
                f"{len(further)} further measures, as in summary.json",
                [summary.measure_table(designs, further)],
            )
        )
    missing = [Paragraph(f"{each.name} has no results.csv to draw.") for each in designs if each.table.empty]
    own_names = [each.name for each in designs] + [
        text for each in differences if each.key.endswith("name") for text in each.texts
    ]
    sections = [
        Section("Reasons", list(filter(None, [summary.verdict_table(designs)]))),
        Section("Inputs that differ", _inputs(designs, differences), own_names),
        Section("Measures", [*measures, *missing]),
        Section("Time histories", plots.history_plots(designs) if command == "run" else []),
        Section("Paths", plots.path_plots(designs) if command == "run" else []),
        Section("Modes against speed", plots.mode_plots(designs) if command == "modes" else []),
    ]
    title = f"{designs[0].name} against {', '.join(each.name for each in designs[1:])}"
    return render_page(title, summary.conditions(designs), sections, summary.banner(designs))


def _inputs(designs: Sequence[Design], differences: Sequence[Difference]) -> list[Block]:
    typed = [each for each in differences if each.typed]
    following = [each for each in differences if not each.typed]
    blocks: list[Block] = [
        summary.input_table(designs, typed[:_SHORT_LIST]) if typed else Paragraph("The inputs are the same.")
    ]
    for title, rest in (
        ("more that differ", typed[_SHORT_LIST:]),
        ("assumed, which differ as a result", following),
    ):
        if rest:
            blocks.append(Folded(f"{len(rest)} {title}", [summary.input_table(designs, rest)]))
    return blocks
