"""The replay of a run."""

from typing import assert_never

import numpy as np

from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.vehicle import Combination
from roadrig.report.blocks import Replay
from roadrig.report.histories import event_marks
from roadrig.report.replay.combination import combination_puppet, combination_readouts, combination_road
from roadrig.report.replay.motorcycle import motorcycle_puppet, motorcycle_readouts, motorcycle_road
from roadrig.report.replay.scene import Clip, arrow_scale, frames_of, scene
from roadrig.simulation.results import Run

_COARSE_FRAMES = 0.15  # s


def run_replay(run: Run, link: str = "") -> Replay:
    """The plots that have the same `link` share its cursor."""
    table = run.rows
    match vehicle := run.scenario.vehicle:
        case Combination():
            puppet, readouts = combination_puppet(vehicle, table), combination_readouts(vehicle, table)
            road, view = combination_road(vehicle, run.scenario, table), "Chase"
            note, tilt = "The first axle leaves black tracks, and the last axle red ones.", np.zeros(1)
        case Motorcycle():
            puppet, readouts = motorcycle_puppet(vehicle, table), motorcycle_readouts(vehicle, table)
            road, view = motorcycle_road(vehicle, table), "Side"
            note, tilt = "", table["incline"]
        case _:
            assert_never(vehicle)
    clip = Clip(table["time"], puppet, readouts=readouts, marks=event_marks(run), tilt=tilt)
    gap = np.diff(clip.time[frames_of(clip)]).max(initial=0)
    notes = (
        "The motion is to scale; the bodywork and the lanes are sketches.",
        arrow_scale(puppet),
        note,
        f"Frames are {gap:.2g} s apart, so quicker motion does not show." * int(gap > _COARSE_FRAMES),
    )
    return Replay(scene([clip], road, views=[view]), " ".join(filter(None, notes)), link)
