"""What a part tells the rig about itself. Nothing else knows one part from another."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Literal, NamedTuple

from numpy.typing import ArrayLike

from roadrig.cosim.rig import Block, FmuBlock
from roadrig.description.manoeuvres.plan import Plan
from roadrig.description.scenario import Scenario
from roadrig.progress import Progress
from roadrig.simulation.parts.links import Links, Mass, StiffLink
from roadrig.simulation.parts.placement import Placement
from roadrig.toolchain.build import body_fmu

Terms = Mapping[str, float]
"""A weighted sum of signals, or of states."""
Purpose = Literal["run", "linear", "tilt"]
"""For a linear model, friction slides and lash is closed. On a tilt table, tyres neither slide nor creep."""
MotionKind = Literal["sway", "roll", "bounce", "pitch", "hop", "tramp", "surge", "spin", "slosh", "steer"]


@dataclass(frozen=True)
class Setting:
    """What a part may know of the run when it makes its blocks."""

    scenario: Scenario
    plan: Plan
    links: Links
    progress: Progress
    purpose: Purpose

    @cached_property
    def body_fmu(self) -> Callable[[str], Path]:
        """Finds a body's FMU by name, and checks only once for the whole rig that it is up to date."""
        return cache(partial(body_fmu, progress=self.progress))


class Motion(NamedTuple):
    """One term of the kinetic energy. A mode is named after the part and the kind that have most of it."""

    part: str
    kind: MotionKind
    inertia: float
    terms: Terms
    """A displacement; for a wheel's spin, a rate."""
    rate: str = ""
    """The state that carries this inertia's share of the forward momentum, if any does."""


class Drivable(NamedTuple):
    """A signal that a controller may drive."""

    signal: str
    kind: Literal["control", "brake", "load"] = "control"
    """Whatever replaces a load stands in for the part, and so takes part in the search for equilibrium."""


class LinearInput(NamedTuple):
    """A further input of the linear model, which adds to a signal or an input of the rig."""

    target: str
    sign: float = 1.0


class Alarm(NamedTuple):
    """A `FirstTime` state, and the event that it stands for."""

    signal: str
    kind: str
    where: str
    message: str
    ends_run: bool = False


class Part:
    """Override `blocks`, and whatever else applies. A unit's part begins its signals with the unit's name."""

    def blocks(self, setting: Setting) -> Iterable[Block | FmuBlock]:
        return ()

    def loads(self) -> Iterable[tuple[str, str]]:
        """Pairs of a body's input, such as `trailer.FExt[2]`, and a signal that adds to it."""
        return ()

    def guess(self, placement: Placement) -> Mapping[str, ArrayLike]:
        """Where the search for equilibrium starts, by state or by vector of states."""
        return {}

    def conditions(self) -> Iterable[Sequence[str]]:
        """Sets of signals that sum to 0 in equilibrium, one for each state that its own rate leaves open."""
        return ()

    def parked(self) -> Iterable[str]:
        """States that keep their guess when the vehicle stands, since standing tyres hold any pose."""
        return ()

    def masses(self) -> Iterable[Mass]:
        """The rigid bodies that stiff links may hold."""
        return ()

    def links(self) -> Iterable[StiffLink]:
        return ()

    def step_limits(self) -> Mapping[str, float]:
        """The longest step that its real springs and dampers allow, by what a message should call them."""
        return {}

    def damper_limits(self) -> Mapping[str, float]:
        """Likewise for dampers that hardly oscillate, which a gentle run can follow at a longer step."""
        return {}

    def mirrored(self) -> Iterable[tuple[str, str]]:
        """Pairs of like states on the left and the right. They only make the choice of the step quicker."""
        return ()

    def energy(self) -> Iterable[Motion]:
        return ()

    def columns(self) -> Iterable[str]:
        """The signals that every run records."""
        return ()

    def sampled(self) -> Iterable[str]:
        """The columns that measures may read."""
        return self.columns()

    def aliases(self) -> Mapping[str, str]:
        """Further names for signals."""
        return {}

    def drivable(self) -> Iterable[Drivable]:
        return ()

    def linear_inputs(self) -> Mapping[str, LinearInput]:
        return {}

    def watched(self) -> Mapping[str, str]:
        """The velocities of its masses, each with what to blame if the couplings invent energy there."""
        return {}

    def alarms(self) -> Iterable[Alarm]:
        return ()
