"""Writes a rig as the data that c/instance.h describes: the master's own program, and the FMU's variables."""

import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from roadrig.cosim.as_fmu.image import Image
from roadrig.cosim.as_fmu.interface import PackagedRig, Port
from roadrig.cosim.compiling import Packed
from roadrig.cosim.failures import suspects
from roadrig.cosim.master import Master
from roadrig.cosim.native.contents import name_of
from roadrig.cosim.program import AT_ONCE, PORTS
from roadrig.cosim.recorder import Recorder
from roadrig.cosim.records import scalars
from roadrig.cosim.rig import FmuBlock, OperatingPoint, join

_POINTER = np.dtype(np.int64, metadata={"is_pointer": True})
_TYPES = {"Real": 0, "Integer": 1, "Enumeration": 1, "Boolean": 2}
_CAUSALITIES = ("independent", "parameter", "input", "output")


def _structure(**members: Any) -> np.dtype[Any]:
    """A `list` member is a pointer and a count."""
    fields: list[tuple[str, Any]] = []
    for name, kind in members.items():
        fields += [(name, _POINTER), (f"{name}_count", int)] if kind is list else [(name, kind)]
    return np.dtype(fields)


_VARIABLE = _structure(
    name=_POINTER,
    signal=_POINTER,
    **dict.fromkeys(("causality", "type", "retunes"), int),
    **dict.fromkeys(("start", "minimum", "maximum", "scale", "offset"), float),
)
_SETTING = _structure(reference=int, type=int, source=int, value=float)
"""A value for a body's variable. In a running body, `source` is the variable that has the present value."""
_BODY = _structure(name=_POINTER, model=_POINTER, guid=_POINTER, parameters=list, retuned=list, start=list)
_SYMBOL = _structure(place=_POINTER, name=_POINTER, body=int)
"""Where a function's address goes: a body's, or with -1 the library's. No name is the body's instance."""
_START_RANGE = _structure(low=float, high=float, coefficients=_POINTER)
_ENDING = _structure(message=_POINTER, time=_POINTER, flag=_POINTER)
_SUSPECT = _structure(name=_POINTER, values=list)
_ADDRESS = _structure(address=_POINTER)
_RIG = _structure(
    **dict.fromkeys(("guid", "program", "stepping", "sheet"), _POINTER),
    step=float,
    **dict.fromkeys(("state", "settings", "variables", "bodies", "symbols"), list),
    **dict.fromkeys(("start_ranges", "start_targets", "endings", "suspects", "watched"), list),
)


def rig_file(packaged: PackagedRig, guid: str) -> bytes:
    """The same rig gives the same bytes."""
    recorded = [port.name for port in packaged.outputs if not port.is_boolean]
    point = packaged.starts[0].points[0]
    with Master(
        packaged.rig, packaged.timing, recorded, OperatingPoint(point.states, point.inputs)
    ) as master:
        return bytes(_Writer(packaged, master, recorded, guid).image)


class _Writer:
    def __init__(self, packaged: PackagedRig, master: Master, recorded: Sequence[str], guid: str) -> None:
        self._packaged, self._master, self._wiring = packaged, master, master.wiring
        self._rows = {name: slot for slot, name in enumerate(recorded, master.wiring.row)}
        self.image = image = Image()
        rig = np.zeros(1, _RIG)
        self._add(rig)

        # What changes in a run lies together, to be saved in one piece.
        flags = [port.name for port in packaged.outputs if port.is_boolean]
        state = [*master.changing_arrays(), np.zeros(len(flags))]
        state_address, *_, first_flag = map(image.add, state)
        self._flags = {name: first_flag + 8 * index for index, name in enumerate(flags)}
        self._start_targets = {name: self._address(slot) for name, slot in self._wiring.continuous.items()}
        self._add_tables()

        bodies = self._list(_BODY, list(map(self._body, packaged.rig.fmus)))
        endings = [
            (image.text(each.message), self._next_value(each.time), self._flags[each.output])
            for each in packaged.endings
        ]
        rig[0] = (
            image.text(guid),
            *map(self._packed, (master.program, master.stepping, self._empty_sheet())),
            packaged.timing.step,
            *(state_address, sum(array.nbytes for array in state)),
            *(image.add(np.zeros(len(packaged.ports))), len(packaged.ports)),
            *self._list(_VARIABLE, list(map(self._variable, packaged.ports))),
            *bodies,
            *self._list(_SYMBOL, list(self._symbols())),
            *self._starts(),
            *self._list(_ENDING, endings),
            *self._list(
                _SUSPECT,
                [
                    (image.text(name), self._address(first), count)
                    for name, first, count in suspects(self._wiring)
                ],
            ),
            *self._list(_ADDRESS, [(image.text(name),) for name in packaged.rig.watched.values()]),
        )

    def _address(self, slot: int) -> int:
        return int(self._wiring.values.ctypes.data + 8 * slot)

    def _next_value(self, discrete: str) -> int:
        return self._address(self._wiring.discrete[discrete] + self._wiring.state_count)

    def _add(self, array: np.ndarray) -> int:
        members = array.dtype.names or ()
        return self.image.add(array, [array[name] for name in members if array.dtype[name].metadata])

    def _list(self, structure: np.dtype[Any], rows: Sequence[tuple[Any, ...]]) -> tuple[int, int]:
        return self._add(np.array(rows, structure)), len(rows)

    def _packed(self, fields: Any) -> int:
        packed = Packed(fields)
        for index, array in packed.arrays.items():
            packed.words[index] = self.image.add(array)
        return self.image.add(packed.words, [packed.words[index:][:1] for index in packed.arrays])

    @staticmethod
    def _empty_sheet() -> Any:
        sheet = Recorder([], steps_per_row=0, expected_steps=0).sheet
        sheet.rows[:] = 0.0
        return sheet

    def _add_tables(self) -> None:
        words = self._wiring.values.view(np.int64)
        slots = [
            placed.parameters + offset
            for placed in self._wiring.blocks
            for offset in placed.block.model.parameters.table_offsets
        ]
        # Copies, since one table may be a part of another.
        copies = {(table.ctypes.data, len(table)): table.copy() for table in self._wiring.tables}
        for slot in slots:
            words[slot] = self.image.add(copies[words[slot], words[slot + 1]], [words[slot:][:1]])

    def _symbols(self) -> Iterator[tuple[int, int, int]]:
        """Also notes the program's own pointers, and clears the addresses that the symbols will fill."""
        image, calls, fmus = self.image, self._master.program.calls, self._master.program.fmus

        def symbol(place: np.ndarray, name: str, body: int) -> tuple[int, int, int]:
            place[0] = 0
            return place.ctypes.data, image.text(name), body

        image.add(
            calls, [calls[name] for name in ("parameters", "states", "inputs", "outputs", "derivatives")]
        )
        for index, placed in enumerate(self._wiring.blocks):
            yield symbol(calls["function"][index:], name_of(placed.block.model.function), -1)
            for count, twins in placed.block.model.twins.items():
                if calls[AT_ONCE[count]][index]:
                    yield symbol(calls[AT_ONCE[count]][index:], name_of(twins.function), -1)
        members = fmus.dtype.names or ()
        ports = [fmus[name] for name in members if fmus.dtype[name] == PORTS]
        image.add(
            fmus, [fmus["orders"], *(each[name] for each in ports for name in ("references", "values"))]
        )
        for index, fmu in enumerate(fmus):
            yield symbol(fmus["component"][index:], "", index)
            for name in members:
                if name.startswith("fmi2") and fmu[name]:
                    yield symbol(fmus[name][index:], name, index)

    def _variable(self, port: Port) -> tuple[Any, ...]:
        wiring = self._wiring
        if port.causality == "output":
            signal = self._flags[port.name] if port.is_boolean else self._address(self._rows[port.name])
        elif isinstance(port.target, tuple):
            placed = next(each for each in wiring.blocks if each.block.name == port.target[0])
            signal = self._address(
                placed.parameters + scalars(placed.block.model.parameters)[port.target[1]].offset
            )
        else:
            signal = self._address(wiring.signal(port.target).slot) if port.target else 0
        return (
            *(self.image.text(port.name), signal, _CAUSALITIES.index(port.causality)),
            *(_TYPES["Boolean" if port.is_boolean else "Real"], port.retunes),
            *(port.start, port.minimum, port.maximum, port.scale, port.offset),
        )

    def _body(self, block: FmuBlock) -> tuple[Any, ...]:
        variables = block.fmu.variables
        sources = {name: name for name in self._wiring.fmus[block.name].inputs.names} | dict(
            block.initial_parameters
        )
        start = np.array(
            [
                (variables[name].reference, 0, variables[source].reference, 0.0)
                for source, name in sources.items()
            ],
            _SETTING,
        )
        for index, source in enumerate(sources):
            self._start_targets[join(block.name, source)] = start["value"][index:].ctypes.data
        usual = _settings(block, block.parameters)
        retuned = [
            each for each in _settings(block, self._packaged.retuned.get(block.name, {})) if each not in usual
        ]
        return (
            *map(self.image.text, (block.name, block.fmu.path.stem, _guid(block.fmu.path))),
            *self._list(_SETTING, usual),
            *self._list(_SETTING, retuned),
            *(self._add(start), len(start)),
        )

    def _starts(self) -> tuple[int, ...]:
        """The ranges, each with a parabola's coefficients for every target, and then the targets."""
        ranges = []
        for low, high, points in self._packaged.starts:
            first, middle, last = (
                np.array([values[name] for name in self._start_targets])
                for values in (point.states | point.inputs for point in points)
            )
            width = (high - low) or 1.0
            bend = 2 * ((last - middle) - (middle - first)) / width**2
            coefficients = np.column_stack([first, (last - first) / width - bend * width, bend])
            ranges.append((low, high, self.image.add(coefficients)))
        targets = [(address,) for address in self._start_targets.values()]
        return *self._list(_START_RANGE, ranges), *self._list(_ADDRESS, targets)


def _guid(fmu: Path) -> str:
    with zipfile.ZipFile(fmu) as archive, archive.open("modelDescription.xml") as description:
        return str(next(ElementTree.iterparse(description, ["start"]))[1].attrib["guid"])


def _settings(block: FmuBlock, parameters: Mapping[str, Any]) -> list[tuple[int, int, int, float]]:
    settings = []
    for name, values in parameters.items():
        array = block.fmu.names.array(name)
        assert array is not None, "the master has set it already"
        for variable, value in zip(array.elements, np.array(values, object).ravel(), strict=True):
            number = variable.item(value) if variable.items else value
            settings.append((variable.reference, _TYPES[variable.type], 0, float(number)))
    return settings
