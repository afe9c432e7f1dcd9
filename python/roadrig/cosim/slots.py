"""Where a wired rig's signals lie in its one array of values."""

from dataclasses import dataclass, field
from typing import NamedTuple

from roadrig.cosim.rig import Block, ExternalBlock, FmuBlock

ZERO = 0
"""The slot that always holds 0."""

Transfer = tuple[int, int, int]
"""Slots: the first becomes the sum of the other two."""


class Signal(NamedTuple):
    slot: int
    unit: str | None
    owner: str
    computed: bool = False
    """An output of a model that runs at every evaluation, so its readers must run after it."""


@dataclass
class PlacedBlock:
    """The first slot of each of a block's records, and the transfers that fill its inputs."""

    block: Block
    parameters: int
    states: int
    inputs: int
    outputs: int
    derivatives: int
    transfers: list[Transfer] = field(default_factory=list)


@dataclass
class Ports:
    """FMU variables in consecutive slots, to be set or got in one call."""

    first: int
    names: list[str] = field(default_factory=list)


@dataclass
class PlacedFmu:
    block: FmuBlock | ExternalBlock
    inputs: Ports
    outputs: Ports
    reported: Ports
    """Read only when a row is recorded."""
    transfers: list[Transfer] = field(default_factory=list)
