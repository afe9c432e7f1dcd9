"""Pictures of a motorcycle's best braking and acceleration."""

from roadrig.analysis.assess.motorcycle import Effort
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.report.blocks import Block
from roadrig.report.histories import event_marks
from roadrig.report.plots import INK, Line, line_plot
from roadrig.report.replay.run import run_replay
from roadrig.report.units import scale


def motorcycle_evidence(evidence: object, vehicle: Motorcycle) -> list[Block]:
    if not isinstance(evidence, Effort):
        return []
    table, marks = evidence.run.rows, event_marks(evidence.run)
    speed = Line("", table["time"], table["speed"] * scale("km/h"), INK)
    blocks: list[Block] = [line_plot("Speed", "Time, s", "km/h", [speed], x_marks=marks)]
    if evidence.usage:
        lines = [
            Line(name.removeprefix("the "), table["time"], used.clip(0, 1.2) * scale("%"))
            for name, used in evidence.usage.items()
        ]
        caption = (
            "Lifting is the tyres' force over that which would lift a wheel; grip is slip over the peak's."
        )
        blocks.append(line_plot("What limits it", "Time, s", "In use, %", lines, caption=caption))
    return [*blocks, run_replay(evidence.run)]
