"""The search for the highest safe speed, in a few words and as a page."""

from roadrig.analysis.safe_speed import SpeedSearch
from roadrig.analysis.verdict import HIGH_LOAD_TRANSFER
from roadrig.report.assumed import Topic
from roadrig.report.blocks import Banner, Block, KeyFigures, Paragraph, Section, Table, Tone
from roadrig.report.inputs import input_section
from roadrig.report.page import render_page
from roadrig.report.plots import INK, MUTED, Line, Mark, line_plot
from roadrig.report.run import summary as run_summary
from roadrig.report.run.route import route_section
from roadrig.report.units import number, quantity, scale

_TONES: dict[str, Tone] = {"good": "good", "caution": "warning", "bad": "bad"}
_PLOTTED = {
    "load_transfer_ratio": ("Load transfer ratio", ""),
    "peak_ay": ("Peak lateral acceleration", "g"),
    "lane_deviation": ("Lane deviation", "m"),
    "path_error": ("Path error", "m"),
}


def conditions(found: SpeedSearch) -> str:
    """The conditions as a run's report gives them, without the speed."""
    return run_summary.conditions(found.scenario, without=("speed",))


def banner(found: SpeedSearch) -> Banner:
    safe, unsafe = found.safe, found.unsafe
    if unsafe is None:
        return Banner.judged(
            found.verdict, f"Safe at {quantity(found.highest, 'km/h')}, the highest speed searched"
        )
    headline = (
        f"The highest safe speed is {quantity(safe.speed, 'km/h')}" if safe else "There is no safe speed"
    )
    return Banner.judged(
        found.verdict, headline, f"At {quantity(unsafe.speed, 'km/h')}: {'. '.join(unsafe.verdict.reasons)}."
    )


def trial_table(found: SpeedSearch) -> Table:
    rows = [
        (
            number(trial.speed, "km/h", 1),
            trial.verdict.level,
            "" if (ratio := trial.measures.get("load_transfer_ratio")) is None else number(ratio, "", 2),
            ", ".join(kind.replace("_", " ") for kind in trial.verdict.kinds),
        )
        for trial in found.trials
    ]
    tones = [_TONES[trial.verdict.level] for trial in found.trials]
    return Table(
        ("Speed, km/h", "Verdict", "Load transfer ratio", "Reasons"), rows, right=(0, 2), tones=tones
    )


def topics(found: SpeedSearch) -> list[Topic]:
    trial = found.unsafe or found.trials[-1]
    return run_summary.topics(found.scenario, trial.measures, trial.verdict)


def safe_speed_page(found: SpeedSearch) -> bytes:
    method = (
        "A speed is safe if its run has a good verdict. The search takes it that all lower speeds are then "
        "safe too. It leaves no margin for a driver's errors, or for the assumed values."
    )
    runs: list[Block] = [Paragraph(method), trial_table(found), *_plots(found)]
    sections = [Section("The runs", runs)]
    if safe := found.safe:
        figures = KeyFigures(run_summary.key_figures(safe.measures))
        sections.insert(0, Section(f"At {quantity(safe.speed, 'km/h')}", [figures]))
    if run := found.limiting_run:
        speed = (found.unsafe or found.trials[-1]).speed
        sections.append(route_section(run, f"Along the path at {quantity(speed, 'km/h')}"))
    sections.append(input_section(found.scenario, topics(found)))
    return render_page(
        f"{found.scenario.name}: highest safe speed", conditions(found), sections, banner(found)
    )


def _plots(found: SpeedSearch) -> list[Block]:
    marks = [Mark(found.safe.speed * scale("km/h"), "safe", MUTED)] if found.safe else []
    plots: list[Block] = []
    for name, (title, unit) in _PLOTTED.items():
        points = [
            (trial.speed * scale("km/h"), value * scale(unit))
            for trial in found.trials
            if (value := trial.measures.get(name)) is not None
        ]
        if len(points) > 1:
            speeds, values = zip(*points, strict=True)
            limits = [Mark(HIGH_LOAD_TRANSFER, "caution")] if name == "load_transfer_ratio" else []
            line = Line("", speeds, values, INK, mode="lines+markers")
            plots.append(line_plot(title, "Speed, km/h", unit, [line], x_marks=marks, y_marks=limits))
    return plots
