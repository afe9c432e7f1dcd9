"""Sizes the stiff links that stand in for hitches and axle locations, and the step that they are made for.

The links depend on the vehicle alone, so setting `step` never changes the model.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from roadrig.cosim.ode import Numbers
from roadrig.cosim.vector import Vector, cross
from roadrig.errors import InputError

LARGEST_STEP = 0.002
SMALLEST_STEP = 1e-6
X, Y, Z = np.eye(3)

_RADIANS_PER_STEP = 0.5
"""How far the links' fastest mode turns in a step. The master's limit is about 0.9."""
_DAMPER_STRETCH, _LINK_STRETCH = 1.8, 1.2
"""How much longer than the dampers' and the links' own steps the bend `FOR_DAMPERS` lets a step be."""
_DAMPING_STEPS = 1.5
"""Damping over stiffness, which gives that mode a damping ratio of 0.375."""
_MOST_GIVE = 0.01
"""Metres that a link may give under the load it carries, or radians under that load at one metre."""

Grips = Mapping[str, Numbers]
"""By mass: the force and the moment about its centre, in its axes, for a unit of the link's force."""


class Mass(NamedTuple):
    name: str
    mass: float
    inertia: Numbers


class StiffLink(NamedTuple):
    """A spring that stands in for a rigid joint, in one direction."""

    joint: str
    direction: str
    grips: Grips
    folded_grips: Grips | None = None
    """At 90 degrees of articulation, if that changes them."""
    load: float = 0.0
    """What it may have to carry, in N."""
    force: Mapping[str, float] | None = None
    stretch: Mapping[str, float] | None = None
    """One of the two, as a weighted sum of signals, by which `modes` tells the links' own modes."""


@dataclass(frozen=True)
class Links:
    step: float
    """What the links, and whatever else stands in for something rigid or instant, are sized for."""
    stiffness: dict[tuple[str, str], float]
    """By joint and direction."""
    usual_step: float
    gentle_step: float
    """Both equal `step`, unless the dampers are stiff. Then the first is shorter, and the second longer."""

    def link(self, joint: str, direction: str, at_most: float | None = None) -> dict[str, float]:
        """A `Link`'s parameters; one that the joint does not have holds nothing."""
        stiffness = self.stiffness.get((joint, direction), 0.0)
        stiffness = stiffness if at_most is None else min(stiffness, at_most)
        return {"stiffness": stiffness, "damping": _DAMPING_STEPS * self.step * stiffness}


def push(point: Numbers, direction: Numbers) -> Numbers:
    """The grip of a force along `direction` at that point from the mass's centre."""
    return np.array([*direction, *cross(Vector(*point.tolist()), Vector(*direction.tolist()))])


def twist(axis: Numbers) -> Numbers:
    """The grip of a moment about that axis."""
    return np.concatenate([np.zeros(3), axis])


def round_step(limit: float) -> float:
    """The largest step up to the limit that divides the usual output interval."""
    return 0.01 / math.ceil(0.01 / min(limit, LARGEST_STEP) - 1e-9)


def size_links(
    source: str,
    masses: Sequence[Mass],
    links: Sequence[StiffLink],
    step_limits: Iterable[tuple[str, float]],
    damper_limits: Iterable[tuple[str, float]] = (),
) -> Links:
    mobilities = {each.name: _mobility(each) for each in masses}
    moved = np.minimum(
        _moved_masses(mobilities, [link.grips for link in links]),
        _moved_masses(mobilities, [link.folded_grips or link.grips for link in links]),
    ).tolist()
    limits = list(step_limits)
    for link, mass in zip(links, moved, strict=True):
        if link.load > 0:
            limits.append((link.joint, _RADIANS_PER_STEP * math.sqrt(_MOST_GIVE * mass / link.load)))
    dampers = list(damper_limits)
    part, limit = min([*limits, *dampers], key=lambda named: named[1])
    if limit < SMALLEST_STEP:
        raise InputError(
            f"{source}: {part} would need a step below {SMALLEST_STEP:g} s. "
            "Check its masses and inertias against its loads, springs and dampers."
        )
    usual = round_step(limit)
    gentle = round_step(min([each for _, each in limits] + [_DAMPER_STRETCH * each for _, each in dampers]))
    step = max(usual, gentle / _LINK_STRETCH)
    rate = (_RADIANS_PER_STEP / step) ** 2
    stiffness = {(link.joint, link.direction): rate * m for link, m in zip(links, moved, strict=True)}
    return Links(step, stiffness, usual, gentle)


def _mobility(mass: Mass) -> Numbers:
    """Its accelerations for a unit of each force and moment."""
    mobility = np.eye(6) / mass.mass
    mobility[3:, 3:] = np.linalg.inv(mass.inertia)
    return mobility


def _moved_masses(mobilities: Mapping[str, Numbers], grips: Sequence[Grips]) -> Numbers:
    """The mass that each link moves, less the share of the links that move the same bodies.

    By Gershgorin's theorem, links of stiffness `mass * frequency^2` then have no mode above that frequency.
    """
    coupling = np.zeros((len(grips), len(grips)))
    for name, mobility in mobilities.items():
        rows = np.array([row for row, grip in enumerate(grips) if name in grip], int)
        wrenches = np.array([grips[row][name] for row in rows]).reshape(-1, 6)
        coupling[rows[:, None], rows] += np.abs(wrenches @ mobility @ wrenches.T)
    own = np.sqrt(np.diag(coupling))
    return np.asarray(1 / (own * (coupling @ (1 / own))))
