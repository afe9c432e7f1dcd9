"""A rig's signals in one array. Rigs that differ only in their parameters share the work of wiring."""

import functools
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from roadrig.cosim.layout import Layout
from roadrig.cosim.records import scalars, write
from roadrig.cosim.rig import Block, ExternalBlock, FmuBlock, Rig
from roadrig.cosim.slots import Ports
from roadrig.cosim.vector import Vector


class Wiring(Layout):
    """A layout with its `values`, which start as the rig's parameters and initial states."""

    def __init__(self, rig: Rig, recorded: Sequence[str] = ()) -> None:
        # External components live for one run, so their layout is not kept.
        self.layout = Layout(rig, recorded) if rig.externals else _shared_layout(_circuit(rig, recorded))
        vars(self).update(vars(self.layout))
        self._take(rig)
        self._term_slots: dict[str, list[int]] = {}
        self.values = np.zeros(self.size)
        self.values[list(self._constants)] = list(self._constants.values())
        self.tables = []
        for placed in self.blocks:
            block = placed.block
            self.tables += write(block.model.parameters, block.parameters, self.values, placed.parameters)
            for name, value in block.start.items():
                self.values[placed.states + scalars(block.model.states)[name].offset] = value

    def slots_of(self, name: str) -> list[int]:
        """The slots whose sum is that signal, after any overrides."""
        if name not in self._term_slots:
            self._term_slots[name] = [term.slot for term in self._terms(name, reader="")]
        return self._term_slots[name]

    def value(self, name: str) -> float:
        return sum(map(self.values.item, self.slots_of(name)))

    @property
    def port_count(self) -> int:
        """How many of the FMUs' variables are read. It grows when a signal names another."""
        return sum(len(fmu.outputs.names) + len(fmu.reported.names) for fmu in self.fmus.values())

    def fmu_variable_at(self, slot: int) -> tuple[str, str]:
        """The FMU and the variable that are reported in that slot."""
        return next(
            (name, fmu.reported.names[slot - fmu.reported.first])
            for name, fmu in self.fmus.items()
            if 0 <= slot - fmu.reported.first < len(fmu.reported.names)
        )

    def _take(self, rig: Rig) -> None:
        """Put this rig's components in the layout's places, and copy what grows as signals are named."""
        self.rig, self._read, self._fmu_signals = rig, set(self._read), dict(self._fmu_signals)
        blocks = {block.name: block for block in rig.blocks}
        self.blocks = [replace(placed, block=blocks[placed.block.name]) for placed in self.blocks]
        steppers: list[FmuBlock | ExternalBlock] = [*rig.fmus, *rig.externals]
        self.fmus = {
            block.name: replace(
                placed := self.layout.fmus[block.name],
                block=block,
                outputs=Ports(placed.outputs.first, list(placed.outputs.names)),
                reported=Ports(placed.reported.first, list(placed.reported.names)),
            )
            for block in steppers
        }


@dataclass(frozen=True)
class _Circuit:
    """A rig without its parameters and initial states. Those with equal keys have one layout."""

    key: Hashable
    rig: Rig = field(compare=False)
    recorded: tuple[str, ...]


def _circuit(rig: Rig, recorded: Sequence[str]) -> _Circuit:
    blocks = [
        Block(each.name, each.model, each.prefix, {}, each.inputs, {}, each.sample_time, each.on_demand)
        for each in rig.blocks
    ]
    fmus = [replace(each, parameters={}) for each in rig.fmus]
    connections = (
        [(each.name, each.prefix, _feeds(each), each.sample_time, each.on_demand) for each in blocks],
        [(each.name, _feeds(each), list(each.aliases.items())) for each in fmus],
        (rig.aliases, rig.knobs, rig.overrides, rig.loads, rig.watched),
    )
    key = (repr(connections), *(each.model for each in blocks), *(each.fmu.names for each in fmus))
    return _Circuit(key, replace(rig, blocks=blocks, fmus=fmus), tuple(recorded))


def _feeds(block: Block | FmuBlock) -> list[object]:
    return [
        (port, (feed.x, feed.y, feed.z) if isinstance(feed, Vector) else feed)
        for port, feed in block.inputs.items()
    ]


@functools.lru_cache(maxsize=16)
def _shared_layout(circuit: _Circuit) -> Layout:
    return Layout(circuit.rig, circuit.recorded)
