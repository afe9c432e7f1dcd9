"""Reads from OpenModelica's generated C what the layer must know of a model."""

import re
from dataclasses import dataclass
from pathlib import Path

from roadrig.errors import ToolchainError

_VARIABLE = r"\(data->localData\[0\]->realVars\[data->simulationInfo->realVarsIndex\[(\d+)\]\] /\*[^*]*\*/\)"
_ASSIGNMENT = re.compile(rf"^  {_VARIABLE} = (?:{_VARIABLE};$)?", re.MULTILINE)
_KNOWN_DATA = re.compile(
    rf"(?<![&(])\(*{_VARIABLE}|data->simulationInfo->\w+(Parameter|ParamsIndex)\[|data->localData\[0\]->timeValue"
)
_EQUATION = re.compile(
    r"^type: (\w+)\n(?:(?!^\*/).)*?^\*/\n"
    r"(?:OMC_DISABLE_OPT\n)?void (\w+_eqFunction_\d+)\([^\n]*\)\n\{(.*?)^\}",
    re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class Equation:
    """One generated function. `kind` is OpenModelica's, such as SIMPLE_ASSIGN or NONLINEAR."""

    function: str
    kind: str
    body: str

    def assignments(self) -> dict[int, int | None]:
        """The real variables that it always assigns, each with the one it is a plain copy of, if any."""
        found = _ASSIGNMENT.findall(self.body) if self.kind == "SIMPLE_ASSIGN" else []
        return {int(target): int(source) if source else None for target, source in found}

    def reals(self) -> set[int] | None:
        """The real variables that it names, or None if it may reach other variables, as through an array."""
        rest = _KNOWN_DATA.sub("", self.body)
        return None if "data" in rest else set(map(int, re.findall(_VARIABLE, self.body)))


class GeneratedCode:
    """The C files that OpenModelica wrote for one model, without its runtime."""

    def __init__(self, sources: Path, identifier: str) -> None:
        self.identifier = identifier
        self._sources = sources
        self._main = self.text(".c")
        self._equations = {
            function: Equation(function, kind, body) for kind, function, body in _EQUATION.findall(self._main)
        }

    def files(self) -> list[Path]:
        return sorted(self._sources.glob(f"{self.identifier}*.c"))

    def text(self, ending: str) -> str:
        return (self._sources / f"{self.identifier}{ending}").read_text(encoding="utf-8")

    def count(self, name: str) -> int:
        """One of the model's sizes, such as nZeroCrossings."""
        found = re.search(rf"data->modelData->{name} = (\d+);", self._main)
        if found is None:
            raise ToolchainError(
                f"This version of OpenModelica is not supported: its code does not set {name}."
            )
        return int(found[1])

    def derivative_equations(self) -> list[Equation] | None:
        """The equations in their order, or None if the code has another shape than the one known here."""
        if re.search(r"_functionLocalKnownVars\([^\n;]*\)\n\{\s*return 0;", self._main) is None:
            return None
        return self._listed(self._main, "functionODE")

    def kinematic_equations(self) -> list[Equation]:
        """Those of the derivatives' equations that follow from time, parameters and states alone."""
        known, found = set(range(self.count("nStatesArray"))), []
        for equation in [] if self.has_events() else self.derivative_equations() or []:
            assigned, named = equation.assignments().keys(), equation.reals()
            if assigned and named is not None and named - assigned <= known:
                known |= assigned
                found.append(equation)
        return found

    def output_equations(self) -> list[Equation] | None:
        """The equations that follow those of the derivatives, or None likewise."""
        return None if self.count("nBaseClocks") else self._listed(self.text("_09alg.c"), "functionAlg")

    def _listed(self, text: str, system: str) -> list[Equation] | None:
        systems = re.findall(
            rf"^(?:static )?void {system}_system\d+\([^\n;]*\)\n\{{(.*?)^\}}", text, re.M | re.S
        )
        functions = re.findall(r"\w+_eqFunction_\d+", systems[0]) if len(systems) == 1 else []
        if not functions or not set(functions) <= self._equations.keys():
            return None
        return [self._equations[function] for function in functions]

    def integer_ranges(self) -> dict[str, dict[str, str]]:
        """The min and max of each integer. OpenModelica keeps them only in the text of a warning."""
        text = "".join(file.read_text(encoding="utf-8") for file in self.files())
        found = re.finditer(
            r"Variable violating \S+ constraint: (?:(?P<min>-?\d+) <= )?(\S+)(?: <= (?P<max>-?\d+))?, has",
            text,
        )
        return {each[2]: {key: limit for key, limit in each.groupdict().items() if limit} for each in found}

    def has_events(self) -> bool:
        discrete = (
            "nDiscreteReal",
            "nVariablesIntegerArray",
            "nVariablesBooleanArray",
            "nVariablesStringArray",
        )
        triggers = ("nZeroCrossings", "nRelations", "nMathEvents", "nSamples", "nBaseClocks", "nStateSets")
        # What is delayed must be remembered on both sides of an input's jump.
        delays = ("nDelayExpressions", "nSpatialDistributions")
        return any(self.count(name) for name in discrete + triggers + delays)

    def has_output_checks(self) -> bool:
        """Whether the outputs' equations do more than give values: they assert, remember or iterate."""
        equations = self.output_equations()
        return (
            equations is None
            or any(equation.kind != "SIMPLE_ASSIGN" for equation in equations)
            or self.has_events()
        )

    def can_save_state(self) -> bool:
        """These keep state where the layer cannot reach it."""
        opaque = ("nExtObjs", "nSpatialDistributions", "nBaseClocks", "nStateSets")
        return not any(self.count(name) for name in opaque)
