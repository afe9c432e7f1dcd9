"""Each mode that swings, as one cycle of a 3-D replay."""

from dataclasses import replace
from typing import assert_never

import numpy as np

from roadrig.analysis.modes.spectrum import Root
from roadrig.analysis.modes.study import Study
from roadrig.analysis.modes.tracks import Mode
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.vehicle import Combination
from roadrig.report.blocks import Block, Replay
from roadrig.report.modes.summary import listed_modes, speed_text
from roadrig.report.modes.words import decay_in_words, shape_in_words
from roadrig.report.replay.combination import combination_puppet
from roadrig.report.replay.motorcycle import motorcycle_puppet
from roadrig.report.replay.road import LEVEL, straight_road
from roadrig.report.replay.scene import Clip, scene
from roadrig.simulation.time_series import TimeSeries

_PERIOD = 2.0  # s
_TIME = np.linspace(0, _PERIOD, 25)
# How far a coordinate may swing in the picture, in m or rad, by the end of its column's name.
_OF_COMBINATION = {
    "x": 0.3,
    "y": 0.7,
    "z": 0.13,
    "roll": 0.13,
    "pitch": 0.04,
    "yaw": 0.17,
    "shift_forward": 0.15,
    "shift_right": 0.2,
}
_OF_MOTORCYCLE = {"x": 0.1, "z": 0.06, "fork_length": 0.07, "ThetaArmR": 0.14, "ThetaFrm": 0.16}
_ANY_OTHER = 0.3
_VIEWS = {"sway": "Above", "roll": "Rear", "tramp": "Chase", "bounce": "Side", "pitch": "Side", "hop": "Side"}


def mode_shapes(study: Study) -> list[Block]:
    """The mode that becomes unstable comes first, and then the others from the least damped."""
    listed = sorted(listed_modes(study), key=lambda pair: pair[1].damping_ratio)
    shown = [(mode, root, f"at {speed_text(study.range.at)}") for mode, root in listed]
    if study.critical:
        shown.insert(0, (*study.critical, "where it becomes unstable"))
    if not (shown := [each for each in shown if each[1].frequency]):
        return []
    clips = [_clip(study, *each) for each in shown]
    views = [_VIEWS.get(str(mode.kind), "Chase") for mode, _, _ in shown]
    road = straight_road(clips[0].puppet.footprint.real.ravel() + 0j, LEVEL)
    caption = f"The motion is enlarged, and shown at one cycle in {_PERIOD:g} s without its decay."
    return [Replay(scene(clips, road, loops=True, views=views), caption)]


def _clip(study: Study, mode: Mode, root: Root, when: str) -> Clip:
    match study.vehicle:
        case Combination():
            puppet = combination_puppet(study.vehicle, _cycle(study, root, _OF_COMBINATION))
        case Motorcycle():
            puppet = motorcycle_puppet(study.vehicle, _cycle(study, root, _OF_MOTORCYCLE))
        case _:
            assert_never(study.vehicle)
    name = f"{mode.name} {when}: {root.frequency:.2f} Hz, damping ratio {root.damping_ratio:z.3f}"
    words = f"{shape_in_words(root, study)} {decay_in_words(root)}"
    return Clip(_TIME, replace(puppet, contacts=()), name, words)


def _cycle(study: Study, root: Root, room: dict[str, float]) -> TimeSeries:
    """The columns of a run through one cycle, which starts at the end of the largest swing."""
    used = [size / room.get(name.rpartition(".")[2], _ANY_OTHER) for name, size in root.motion.items()]
    turning = np.exp(2j * np.pi * _TIME / _PERIOD) / max(used, key=abs)
    columns = {name: rest + (root.motion.get(name, 0) * turning).real for name, rest in study.pose.items()}
    return TimeSeries.of(columns | {"time": _TIME})
