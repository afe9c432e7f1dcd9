"""A vehicle as a list of parts, wired into one rig."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, TypeVar

import numpy as np

from roadrig.cosim.ode import Numbers, Ode
from roadrig.cosim.records import Role
from roadrig.cosim.rig import FmuBlock, Rig
from roadrig.description.scenario import Scenario
from roadrig.models.quantities import NEVER
from roadrig.progress import Progress
from roadrig.simulation.parts.links import size_links
from roadrig.simulation.parts.part import Part, Purpose, Setting, Terms
from roadrig.simulation.parts.placement import Placement
from roadrig.simulation.parts.wheel import Wheel
from roadrig.simulation.results import Event

Item = TypeVar("Item")


class VehicleRig(ABC):
    """Wired, but not yet settled. A kind of vehicle lists its parts, and says what holds for the whole."""

    drive: ClassVar[tuple[str, str]]
    """The linear model's name for the input that takes the speed control's place, and its signal."""
    obstacle: str
    """What may keep it from running straight."""
    keys_to_check: ClassVar[str]

    wheels: Sequence[Wheel]
    anchor: Sequence[str]
    """The states that say where the vehicle starts, the one along the road first."""
    grade = 0.0
    """How the earth's z falls for each metre that the anchor advances."""
    height = 0.0
    """The road's height under the anchor at the start."""
    tilt: str | None = None
    """The discrete state that levels the road, if the search for its start needs one."""
    usual_inputs: Sequence[str]
    usual_outputs: Sequence[str]

    def __init__(
        self, scenario: Scenario, parts: Sequence[Part], progress: Progress, purpose: Purpose
    ) -> None:
        self.scenario, self.plan, self.parts = scenario, scenario.plan, parts
        self.links = size_links(
            scenario.vehicle.source,
            self.gather(lambda part: part.masses()),
            self.gather(lambda part: part.links()),
            self.gather(lambda part: part.step_limits().items()),
            self.gather(lambda part: part.damper_limits().items()),
        )
        setting = Setting(scenario, self.plan, self.links, progress, purpose)
        self.rig = rig = Rig(
            aliases=dict(self.gather(lambda part: part.aliases().items())),
            watched=dict(self.gather(lambda part: part.watched().items())),
        )
        for block in self.gather(lambda part: part.blocks(setting)):
            if isinstance(block, FmuBlock):
                rig.fmus.append(block)
            else:
                rig.blocks.append(block)
        for port, signal in self.gather(lambda part: part.loads()):
            rig.loads.setdefault(port, []).append(signal)
        self.columns = self.gather(lambda part: part.columns())
        self.drivable = {each.signal: each.kind for each in self.gather(lambda part: part.drivable())}

    def gather(self, ask: Callable[[Part], Iterable[Item]]) -> list[Item]:
        """What all the parts answer, in their order."""
        return [item for part in self.parts for item in ask(part)]

    def events(self, discrete: Mapping[str, float]) -> list[Event]:
        return [
            Event(alarm.kind, discrete[alarm.signal], alarm.where, alarm.message, alarm.ends_run)
            for alarm in self.gather(lambda part: part.alarms())
            if discrete[alarm.signal] != NEVER
        ]

    def first_guess(self, ode: Ode, speed: float, level: bool = False) -> Numbers:
        """The states of the stated pose at that speed, on the scenario's road or on a level one."""
        states, placement = ode.start.copy(), self.placement(speed, level)
        for name, value in self.gather(lambda part: part.guess(placement).items()):
            place = ode.index[name] if name in ode.index else [ode.index[f"{name}.{axis}"] for axis in "xyz"]
            states[place] = value
        # The parts guess for a start at the origin, along x.
        pose = self.plan.pose
        cos, sin = np.cos(pose.heading), np.sin(pose.heading)
        vectors = ode.with_role(Role.POSITION, Role.VELOCITY).reshape(-1, 3)
        states[vectors[:, :2]] = states[vectors[:, :2]] @ [[cos, sin], [-sin, cos]]
        states[ode.with_role(Role.POSITION).reshape(-1, 3)] += [
            pose.x,
            pose.y,
            0.0 if level else -self.height,
        ]
        states[ode.with_role(Role.HEADING)] += pose.heading
        return states

    @abstractmethod
    def placement(self, speed: float, level: bool) -> Placement: ...

    @abstractmethod
    def is_upright(self, value: Callable[[str], float]) -> bool:
        """Whether the signals are those of a vehicle on its wheels. Newton's method also finds others."""

    def step_divisor(self, controlled: bool) -> int:
        """By how much this run must divide the links' step. One that is `controlled` may do anything."""
        return 1

    def neighbourhoods(self, states: Sequence[str]) -> list[list[int]]:
        """Sets of those states, such that each fast mode lies within one."""
        return [list(range(len(states)))]

    def joint_momentum(self, steady: Mapping[str, float]) -> Terms:
        """From the steady states, the forward momentum for a unit of each rate that is 0 in them."""
        return {}
