"""Gives every signal of a rig a slot in one array, and orders the blocks. Faults show before any step."""

import graphlib
from collections.abc import Iterable, Sequence
from functools import cached_property

from roadrig.cosim.dependence import dependence
from roadrig.cosim.records import Role, scalars
from roadrig.cosim.rig import ExternalBlock, Feed, FmuBlock, Override, Rig, join
from roadrig.cosim.slots import ZERO, PlacedBlock, PlacedFmu, Ports, Signal, Transfer
from roadrig.cosim.vector import Vector
from roadrig.errors import InputError
from roadrig.hints import suggest


class Layout:
    """The array holds 0, the models' states, their derivatives, and then everything else."""

    def __init__(self, rig: Rig, recorded: Sequence[str] = ()) -> None:
        self.rig = rig
        self.state_count = sum(block.model.states.slot_count for block in rig.blocks)
        self.signals: dict[str, Signal] = {}
        self.continuous: dict[str, int] = {}
        self.discrete: dict[str, int] = {}
        self.roles: dict[str, Role | None] = {}
        self.size = 1 + 2 * self.state_count
        self._fmu_aliases = {join(fmu.name, alias) for fmu in rig.fmus for alias in fmu.aliases}
        self._recording = False
        self._read: set[str] = set()
        self._constants: dict[int, float] = {}
        self._input_signals: dict[str, Signal] = {}
        self._feeds: dict[str, list[Signal]] = {}
        self._fmu_signals: dict[str, Signal] = {}
        self._overrides: dict[str, list[Override]] = {}
        for override in rig.overrides:
            self._overrides.setdefault(rig.aliases.get(override.target, override.target), []).append(override)

        blocks = self._place_blocks()
        for name, unit in rig.knobs.items():
            self._publish(name, Signal(self._reserve(1), unit, name))
        steppers: list[FmuBlock | ExternalBlock] = [*rig.fmus, *rig.externals]
        self.fmus = {block.name: self._place_fmu(block) for block in steppers}
        needs = {name: self._connect_block(each) for name, each in blocks.items() if not each.block.on_demand}
        for fmu in rig.fmus:
            self._connect_fmu(self.fmus[fmu.name])
        needs |= {
            name: self._connect_block(blocks[name])
            for name in sorted(self._read & blocks.keys() - needs.keys())
        }
        self.blocks = [blocks[name] for name in _in_order(needs, blocks)]
        self.first_reporting = len(self.blocks)
        """Blocks from this one on run only for rows of results, and for external components."""
        self.watched = [self.signal(name).slot for name in rig.watched]

        self._recording = True
        self.blocks += [placed for name, placed in blocks.items() if name not in needs]
        for placed in self.blocks[self.first_reporting :]:
            self._connect_block(placed)
        for external in rig.externals:
            self._connect_fmu(self.fmus[external.name])
        for target in [*self._overrides, *rig.loads]:
            if target not in self._input_signals:
                self.signal(target)
        self.row = self._reserve(len(recorded))
        self.row_units = [self.signal(name).unit or "1" for name in recorded]
        self.row_transfers = [
            transfer
            for index, name in enumerate(recorded)
            for transfer in _sum_into(self.row + index, self._terms(name, reader=""))
        ]

    def signal(self, name: str) -> Signal:
        name = self.rig.aliases.get(name, name)
        found = self.signals.get(name) or self._input_signals.get(name) or self._fmu_variable(name)
        if found is None:
            known = [*self.signals, *self._input_signals, *self.rig.aliases]
            known += [
                join(owner, variable)
                for owner, placed in self.fmus.items()
                for variable in [*placed.block.aliases, *placed.block.fmu.variables]
            ]
            raise InputError(f"there is no signal {name!r:.200}. {suggest(name, known)}")
        return found

    @cached_property
    def dependence(self) -> tuple[list[int], list[int]]:
        return dependence(self)

    def _reserve(self, count: int) -> int:
        self.size += count
        return self.size - count

    def _place_blocks(self) -> dict[str, PlacedBlock]:
        blocks, first_state = {}, 1
        for block in self.rig.blocks:
            model = block.model
            if block.name in blocks:
                raise InputError(f"two components are named '{block.name}'")
            blocks[block.name] = placed = PlacedBlock(
                block,
                parameters=self._reserve(model.parameters.slot_count),
                states=first_state,
                inputs=self._reserve(model.inputs.slot_count),
                outputs=self._reserve(model.outputs.slot_count),
                derivatives=first_state + self.state_count,
            )
            first_state += model.states.slot_count
            for name, state in scalars(model.states).items():
                name, slot = join(block.prefix, name), placed.states + state.offset
                self._publish(name, Signal(slot, state.unit, block.name))
                (self.discrete if state.role is Role.DISCRETE else self.continuous)[name] = slot
                self.roles[name] = state.role
            for name, output in scalars(model.outputs).items():
                signal = Signal(
                    placed.outputs + output.offset, output.unit, block.name, not block.sample_time
                )
                self._publish(join(block.prefix, name), signal)
        return blocks

    def _publish(self, name: str, signal: Signal) -> None:
        if name in self.signals:
            raise InputError(
                f"'{self.signals[name].owner}' and '{signal.owner}' both give the signal '{name}'"
            )
        self.signals[name] = signal

    def _place_fmu(self, block: FmuBlock | ExternalBlock) -> PlacedFmu:
        variables, driven = block.fmu.variables, {*self._overrides, *self.rig.loads}
        inputs = [
            name
            for name, variable in variables.items()
            if variable.causality == "input" and (name in block.inputs or join(block.name, name) in driven)
        ]
        for name in block.inputs.keys() - set(inputs):
            raise InputError(f"'{block.name}' has no input '{name}'")
        # The slopes of the inputs follow them. Room for every variable is cheap, and keeps each set in a row.
        room = len(variables)
        ports = (
            Ports(self._reserve(2 * len(inputs)), inputs),
            Ports(self._reserve(room)),
            Ports(self._reserve(room)),
        )
        return PlacedFmu(block, *ports)

    def _fmu_variable(self, name: str) -> Signal | None:
        if name in self._fmu_signals:
            return self._fmu_signals[name]
        for fmu in self.fmus.values():
            local = name.removeprefix(fmu.block.name + ".")
            variable = fmu.block.fmu.variables.get(fmu.block.aliases.get(local, local))
            if local != name and variable is not None and variable.type == "Real":
                # An external component is read only at its samples, which need not fall on the rows.
                for_rows = self._recording and isinstance(fmu.block, FmuBlock)
                ports = fmu.reported if for_rows and variable.name not in fmu.outputs.names else fmu.outputs
                if variable.name not in ports.names:
                    ports.names.append(variable.name)
                slot = ports.first + ports.names.index(variable.name)
                return self._fmu_signals.setdefault(name, Signal(slot, variable.unit, fmu.block.name))
        return None

    def _connect_block(self, placed: PlacedBlock) -> set[str]:
        """Wire its inputs, and return the blocks that must run before it."""
        block, needs, used = placed.block, set(), set()
        for name, port in scalars(block.model.inputs).items():
            key = name if block.inputs else ""
            while key and key not in block.inputs:
                key = key.rpartition(".")[0]
            used.add(key)
            source = _part_of(block.inputs[key], name[len(key) :]) if key else join(block.prefix, name)
            target = Signal(placed.inputs + port.offset, port.unit, block.name, not block.sample_time)
            terms = self._connect(block.prefix, name, target, source, placed.transfers)
            needs |= {term.owner for term in terms if term.computed}
        for name in block.inputs.keys() - used:
            raise InputError(f"'{block.name}' has no input '{name}'")
        return needs

    def _connect_fmu(self, placed: PlacedFmu) -> None:
        block = placed.block
        for index, name in enumerate(placed.inputs.names):
            variable = block.fmu.variables[name]
            target = Signal(placed.inputs.first + index, variable.unit, block.name)
            loads = self.rig.loads.get(join(block.name, name), [])
            source = block.inputs.get(name, [] if loads else float(variable.start or 0))
            self._connect(block.name, name, target, source, placed.transfers, loads)

    def _connect(
        self,
        prefix: str,
        port: str,
        target: Signal,
        source: Feed,
        transfers: list[Transfer],
        loads: Sequence[str] = (),
    ) -> list[Signal]:
        name = join(prefix, port)
        if isinstance(source, int | float):
            constant = Signal(self._reserve(1), target.unit, target.owner)
            self._constants[constant.slot] = source
            terms = [constant]
        else:
            try:
                if isinstance(source, str):
                    terms = self._terms(source, prefix)
                else:
                    terms = [term for each in source for term in self._terms(str(each), prefix)]
            except InputError as error:
                raise InputError(f"input '{name}' of '{target.owner}' is not connected: {error}") from None
        if name not in self.signals and name not in self._fmu_aliases:
            self._feeds[name] = terms
            terms = self._overridden(name, terms, reader="")
            self._input_signals[name] = target
        for load in loads:
            terms = [*terms, *self._terms(load, reader="")]
        for term in terms:
            if term.unit and target.unit and term.unit != target.unit:
                raise InputError(
                    f"input '{name}' of '{target.owner}' is in {target.unit}, "
                    f"but what '{term.owner}' feeds it is in {term.unit}"
                )
        if len(terms) == 1 and terms[0].slot in self._constants:
            self._constants[target.slot] = self._constants[terms[0].slot]
        elif terms:
            transfers += _sum_into(target.slot, terms)
        return terms

    def _terms(self, name: str, reader: str) -> list[Signal]:
        name = self.rig.aliases.get(name, name)
        signal = self.signal(name)
        self._read.add(signal.owner)
        if signal is not self._input_signals.get(name):
            return self._overridden(name, [signal], reader)
        return self._overridden(name, self._feeds[name], reader) if name in self._overrides else [signal]

    def _overridden(self, name: str, terms: list[Signal], reader: str) -> list[Signal]:
        for override in self._overrides.get(name, ()):
            if override.source.startswith(f"{reader}."):
                break
            source = self.signal(override.source)
            terms = [source] if override.mode == "replace" else [*terms, source]
        return terms


def _part_of(source: Feed, suffix: str) -> Feed:
    if isinstance(source, int | float):
        return source
    if isinstance(source, Vector):
        return float(getattr(source, suffix[-1]))
    if isinstance(source, str):
        return (source + suffix).lstrip(".")
    return [name + suffix for name in source]


def _sum_into(slot: int, terms: list[Signal]) -> list[Transfer]:
    first, second, *rest = [term.slot for term in terms] + [ZERO] * (2 - len(terms))
    return [(slot, first, second), *((slot, slot, term) for term in rest)]


def _in_order(needs: dict[str, set[str]], blocks: dict[str, PlacedBlock]) -> Iterable[str]:
    """In stages, each block as late as it can be. Like blocks then meet in one stage, and can be twins."""
    sorter, order = graphlib.TopologicalSorter[str](dict.fromkeys(needs, ())), list[str]()
    for name, earlier in needs.items():
        for each in sorted(earlier):
            sorter.add(each, name)
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        raise InputError(
            "these components need each other's outputs at once: " + ", ".join(reversed(error.args[1]))
        ) from None
    while ready := sorter.get_ready():
        sorter.done(*ready)
        stage = [name for name in blocks if name in ready]
        models = [blocks[name].block.model for name in stage]
        order[:0] = sorted(stage, key=lambda name: models.index(blocks[name].block.model))
    return sorted(order, key=lambda name: bool(blocks[name].block.sample_time))
