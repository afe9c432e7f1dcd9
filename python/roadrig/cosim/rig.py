"""A rig: models and FMUs, connected by the names of their signals."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from roadrig.cosim.model import Model
from roadrig.cosim.records import Role
from roadrig.cosim.vector import Vector
from roadrig.errors import SimulationError
from roadrig.fmi.fmu import Fmu
from roadrig.fmi.variables import Variable

Feed = str | float | Vector | Sequence[str]
"""What feeds an input: a signal, a constant, or the sum of several signals."""


@dataclass
class Block:
    """One use of a model. Its states and outputs become the signals `prefix.field`."""

    name: str
    """What messages call it."""
    model: Model
    prefix: str
    parameters: Mapping[str, Any] = field(default_factory=dict)
    inputs: dict[str, Feed] = field(default_factory=dict)
    """By input, or by a whole vector or record of inputs. One left out reads `prefix.input`."""
    start: dict[str, float] = field(default_factory=dict)
    """Initial states by dotted name; the rest start at 0."""
    sample_time: float | None = None
    """If given, the model runs only this often, after all others, and its outputs are held."""
    on_demand: bool = False
    """For a model without states: unless a block or an FMU reads it, it runs only when results are read."""


@dataclass
class FmuBlock:
    """One instance of an FMU. Its Real variables become the signals `name.variable`."""

    name: str
    fmu: Fmu
    parameters: dict[str, Any] = field(default_factory=dict)
    inputs: dict[str, Feed] = field(default_factory=dict)
    """By scalar variable. One left out keeps the FMU's own start value."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Further signal names for variables that depend on its states alone."""
    initial_parameters: Mapping[str, str] = field(default_factory=dict)
    """For each continuous state, the parameter that sets its initial value."""
    roles: Mapping[str, Role] = field(default_factory=dict)
    """By continuous state, with each vector's components in a row."""
    sample_time: ClassVar[None] = None


class External(ABC):
    """Code from outside that its owner has started, and that the master steps as an FMU of Real variables."""

    variables: Mapping[str, Variable]
    state_names: Sequence[str] = ()
    can_interpolate_inputs = False

    @property
    @abstractmethod
    def component(self) -> int: ...

    @abstractmethod
    def address(self, function: str) -> int:
        """The address of `fmi2SetReal`, `fmi2GetReal` or `fmi2DoStep`."""

    @abstractmethod
    def failure(self, when: str) -> SimulationError:
        """Why its latest call failed."""


@dataclass
class ExternalBlock:
    """An external component steps with its inputs held, and has no part in the rig's ODE.

    What it gives at the end of one sample acts throughout the next. Its variables become the signals
    `name.variable`.
    """

    name: str
    fmu: External
    inputs: dict[str, Feed]
    sample_time: float | None
    """None is every step."""
    aliases: ClassVar[Mapping[str, str]] = {}


@dataclass(frozen=True)
class Override:
    """Replaces a signal or an input by `source`, or adds to it, in the order of the rig's list.

    The components under the source's prefix see the signal as it is before this override.
    """

    target: str
    source: str
    mode: Literal["replace", "add"]


@dataclass
class Rig:
    blocks: list[Block] = field(default_factory=list)
    fmus: list[FmuBlock] = field(default_factory=list)
    externals: list[ExternalBlock] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    """Further names for signals."""
    knobs: dict[str, str] = field(default_factory=dict)
    """Signals that start at 0 and that only the rig's owner writes, with their units."""
    overrides: list[Override] = field(default_factory=list)
    loads: dict[str, list[str]] = field(default_factory=dict)
    """By an FMU's input, the signals that add to it after any override."""
    watched: dict[str, str] = field(default_factory=dict)
    """Velocities of the masses that couplings push, with the component to blame if one invents energy."""


@dataclass(frozen=True)
class OperatingPoint:
    """Where a rig starts: its continuous states and its FMUs' inputs, by signal name."""

    states: dict[str, float] = field(default_factory=dict)
    inputs: dict[str, float] = field(default_factory=dict)
    second_derivatives: dict[str, float] = field(default_factory=dict)
    """They make the first step second order too, as for positions on a circle."""


def join(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix and name else prefix or name
