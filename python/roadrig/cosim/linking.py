"""Turns a wired rig and its FMU instances into a program."""

import itertools
import weakref
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from roadrig.cosim.layout import Layout
from roadrig.cosim.program import AT_ONCE, CALL, FMI_FUNCTIONS, FMU, SPAN, WIDTHS, Program
from roadrig.cosim.rig import External
from roadrig.cosim.slots import ZERO, PlacedBlock, Ports, Transfer
from roadrig.cosim.twins import Twins
from roadrig.cosim.wiring import Wiring
from roadrig.fmi.fmu import Instance

_RECORDS = ("parameters", "states", "inputs", "outputs", "derivatives")
_routes: "weakref.WeakKeyDictionary[Layout, _Routes]" = weakref.WeakKeyDictionary()


class _Routes(NamedTuple):
    """What follows from a rig's connections alone."""

    batches: list[range]
    """The blocks in order, in groups that always run together and read none of each other's outputs."""
    calls: NDArray[Any]
    """Without their functions and periods, and with addresses that count from the first value."""
    fmu_spans: dict[str, tuple[int, ...]]
    row_transfers: NDArray[Any]
    copies: NDArray[np.uint32]
    sums: NDArray[np.uint32]


def link(
    wiring: Wiring, instances: Mapping[str, Instance | External], kind: str, step: float | None
) -> Program:
    """Point a program at those FMU instances. With no step, sampled blocks never run."""
    routes, first_address = _routes_of(wiring.layout), wiring.values.ctypes.data
    placed_fmus = [wiring.fmus[name] for name in instances]
    # Orders of 1 for the input derivatives come first, then each set of ports' value references.
    integers = np.ones(4 * sum(len(fmu.block.fmu.variables) for fmu in placed_fmus), np.uint32)
    used = len(integers) // 4

    def period(sample_time: float | None) -> int:
        return round(sample_time / step) if sample_time and step else 1

    def ports_entry(ports: Ports, variables: Mapping[str, Any]) -> tuple[int, int, int, int]:
        nonlocal used
        start, used = used, used + len(ports.names)
        integers[start:used] = [variables[name].reference for name in ports.names]
        references = integers.ctypes.data + 4 * start
        return references, len(ports.names), first_address + 8 * ports.first, ports.first

    calls, blocks = routes.calls.copy(), [placed.block for placed in wiring.blocks]
    for record in _RECORDS:
        calls[record] += first_address
    calls["function"] = [block.model.address if step or not block.sample_time else 0 for block in blocks]
    calls["period"] = [period(block.sample_time) for block in blocks]
    for batch in routes.batches:
        at_once = _at_once(wiring.blocks[batch.start : batch.stop], wiring.values)
        for index, most in zip(batch, at_once, strict=True):
            for count, twins in blocks[index].model.twins.items():
                if count <= most:
                    calls[AT_ONCE[count]][index] = twins.address
    fmus = np.zeros(len(placed_fmus), FMU)
    for entry, stepper, instance in zip(fmus, placed_fmus, instances.values(), strict=True):
        fmu = stepper.block.fmu
        for function in FMI_FUNCTIONS[kind]:
            entry[function] = instance.address(function)
        if step and fmu.can_interpolate_inputs and not stepper.block.sample_time:
            entry["fmi2SetRealInputDerivatives"] = instance.address("fmi2SetRealInputDerivatives")
        entry["component"], entry["orders"] = instance.component, integers.ctypes.data
        entry["period"], entry["state_count"] = period(stepper.block.sample_time), len(fmu.state_names)
        entry["transfers"] = routes.fmu_spans[stepper.block.name]
        for name in ("inputs", "outputs", "reported"):
            entry[name] = ports_entry(getattr(stepper, name), fmu.variables)
    return Program(
        values=wiring.values,
        calls=calls,
        fmus=fmus,
        first_external=len(wiring.rig.fmus),
        copies=routes.copies,
        sums=routes.sums,
        sampled_call=sum(not block.sample_time for block in blocks[: wiring.first_reporting]),
        row_call=wiring.first_reporting,
        row_transfers=routes.row_transfers,
        integers=integers,
    )


def _routes_of(layout: Layout) -> _Routes:
    if layout in _routes:
        return _routes[layout]
    copies: list[tuple[int, int]] = []
    sums: list[Transfer] = []

    def span(transfers: list[Transfer]) -> tuple[int, ...]:
        by_width, others = _copies_and_sums(transfers)
        rows = [len(copies)]
        for each in by_width:
            copies.extend(each)
            rows.append(len(copies))
        sums.extend(others)
        return *rows, len(sums) - len(others), len(sums)

    batches, calls = _batches(layout), np.zeros(len(layout.blocks), CALL)
    for record in _RECORDS:
        calls[record] = [8 * getattr(placed, record) for placed in layout.blocks]
    for batch in batches:
        # One long run of transfers is quicker than a short one before each block.
        transfers = [transfer for index in batch for transfer in layout.blocks[index].transfers]
        calls["transfers"][batch.start] = span(transfers)
    fmu_spans = {name: span(placed.transfers) for name, placed in layout.fmus.items()}
    row_transfers = np.array([span(layout.row_transfers)], SPAN)
    tables = np.array(copies, np.uint32).reshape(-1, 2), np.array(sums, np.uint32).reshape(-1, 3)
    return _routes.setdefault(layout, _Routes(batches, calls, fmu_spans, row_transfers, *tables))


def _copies_and_sums(transfers: list[Transfer]) -> tuple[list[list[tuple[int, int]]], list[Transfer]]:
    """For each of the `WIDTHS`, the first target and source of each copy; and the other transfers."""
    rows: list[list[tuple[int, int]]] = []
    sums, targets = [], {target for target, _, _ in transfers}
    for target, source, other in transfers:
        if other != ZERO or source in targets:  # copies come first, so none may read what this span writes
            sums.append((target, source, other))
        elif rows and rows[-1][-1] == (target - 1, source - 1):
            rows[-1].append((target, source))
        else:
            rows.append([(target, source)])
    copies: dict[int, list[tuple[int, int]]] = {width: [] for width in WIDTHS}
    for row in rows:
        width = next(width for width in WIDTHS if width <= len(row))
        copies[width] += [row[min(first, len(row) - width)] for first in range(0, len(row), width)]
    return list(copies.values()), sums


def _batches(layout: Layout) -> list[range]:
    firsts: list[int] = []
    written: set[int] = set()
    for index, placed in enumerate(layout.blocks):
        if (
            index in (0, layout.first_reporting)
            or placed.block.sample_time
            or not written.isdisjoint(itertools.chain(*placed.transfers))
        ):
            firsts.append(index)
            written = set()
        written.update(range(placed.outputs, placed.outputs + placed.block.model.outputs.slot_count))
    return list(itertools.starmap(range, itertools.pairwise([*firsts, len(layout.blocks)])))


def _at_once(blocks: Sequence[PlacedBlock], values: NDArray[np.float64]) -> list[int]:
    """For each of those independent blocks, how many can run at once from it on. Four hold two pairs."""
    counts: list[int] = []
    while rest := blocks[len(counts) :]:
        count = 1
        for more, twins in sorted(rest[0].block.model.twins.items()):
            alike = (_are_alike(rest[0], each, twins, values) for each in rest[count:more])
            if len(rest) >= more and all(alike):
                count = more
        counts += [count, 1, 2, 1][:count]
    return counts


def _are_alike(first: PlacedBlock, second: PlacedBlock, twins: Twins, values: NDArray[np.float64]) -> bool:
    own, other = values[first.parameters :], values[second.parameters :]
    shared = (slice(field.offset, field.offset + field.size) for field in twins.shared)
    return second.block.model is first.block.model and all(
        own[each].tobytes() == other[each].tobytes() for each in shared
    )
