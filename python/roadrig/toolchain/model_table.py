"""Writes roadrig_model.c: the one model's tables that layer/model.h declares, and its equations inlined."""

import itertools
from string import Template
from typing import TypeGuard
from xml.etree.ElementTree import Element

from roadrig.toolchain.generated_code import Equation, GeneratedCode
from roadrig.toolchain.model_description import TYPES, Variable, variables_of

_SOURCE = Template("""\
/* Written by roadrig: what its layer needs to know of this model. */
#include "roadrig/generated.h"
#include "roadrig/model.h"
#include "${model}_FMU.h"
#include "${model}_model.h"
#include "${model}_12jac.h"
#include "simulation/arrayIndex.h"
#include "simulation/solver/events.h"

static const size_t roadrig_identity[] = {$identity};
#include "roadrig/constant_indices.h"
#include "${model}.c"
#include "${model}_functions.c"

INLINES_ITS_CALLS static void compute_kinematics(DATA *data, threadData_t *thread) {
$kinematics
}

INLINES_ITS_CALLS static void compute_derivatives(DATA *data, threadData_t *thread) {
$derivatives
}

INLINES_ITS_CALLS static void compute_outputs(DATA *data, threadData_t *thread) {
$outputs
}

$tables

static const InputRow input_rows[] = {$input_rows};
static const int free_inputs[] = {$free_inputs};

const Model roadrig_model = {
    .guid = MODEL_GUID,
    .variables = {Real_variables, Integer_variables, Boolean_variables, String_variables},
    .variable_count = {$counts},
    .input_count = $input_count,
    .input_rows = input_rows,
    .free_inputs = free_inputs,
    .state_count = $state_count,
    .indicator_count = $indicator_count,
    .has_events = $has_events,
    .has_output_checks = $has_output_checks,
    .can_save_state = $can_save_state,
    .compute_kinematics = compute_kinematics,
    .compute_derivatives = compute_derivatives,
    .compute_outputs = compute_outputs,
    .instantiate = fmi2Instantiate,
    .enter_initialization_mode = fmi2EnterInitializationMode,
};
""")

# Inlining more equations than this into one function costs more in compiling than it saves in running.
_MOST_INLINED = 1000


def model_table(description: Element, code: GeneratedCode) -> str:
    variables = variables_of(description)
    inputs = sorted({variable.reference for variable in variables if variable.is_continuous_input})
    by_type: dict[str, dict[int, list[Variable]]] = {type_name: {} for type_name in TYPES}
    for variable in variables:
        by_type[variable.type].setdefault(variable.reference, []).append(variable)
    equations = code.derivative_equations()
    kinematics = code.kinematic_equations() if _can_inline(equations) else []
    if kinematics:
        equations = [equation for equation in equations or [] if equation not in kinematics]
    sources = _sources(code, kinematics, inputs)
    real_count = code.count("nVariablesRealArray")
    return _SOURCE.substitute(
        model=code.identifier,
        identity=_listing(range(max(real_count, code.count("nParametersRealArray")) + 1)),
        kinematics=_inlined(kinematics),
        derivatives=_calls(equations, "functionODE"),
        outputs=_calls(code.output_equations(), "functionAlgebraics"),
        tables="\n\n".join(_table(name, aliases, inputs, sources) for name, aliases in by_type.items()),
        input_rows=", ".join(f"{{{first}, {count}}}" for first, count in [*_rows(inputs), (0, 0)]),
        free_inputs=_listing(_free_inputs(by_type["Real"], inputs)),
        counts=", ".join(str(max(aliases, default=-1) + 1) for aliases in by_type.values()),
        input_count=len(inputs),
        state_count=len(description.findall("ModelStructure/Derivatives/Unknown")),
        indicator_count=description.get("numberOfEventIndicators", "0"),
        has_events=int(code.has_events()),
        has_output_checks=int(code.has_output_checks()),
        can_save_state=int(code.can_save_state()),
    )


def _listing(numbers: range | list[int]) -> str:
    """C has no empty initialisers."""
    return ", ".join(map(str, numbers)) or "0"


def _rows(places: list[int]) -> list[tuple[int, int]]:
    """The first and the count of each stretch of consecutive places."""
    stretches = itertools.groupby(enumerate(places), lambda each: each[1] - each[0])
    return [(row[0][1], len(row)) for row in (list(stretch) for _, stretch in stretches)]


def _free_inputs(reals: dict[int, list[Variable]], inputs: list[int]) -> list[int]:
    places = [-1] * (max(reals, default=-1) + 1)
    for place, reference in enumerate(inputs):
        if not any(alias.min or alias.max for alias in reals[reference]):
            places[reference] = place
    return places


def _can_inline(equations: list[Equation] | None) -> TypeGuard[list[Equation]]:
    return equations is not None and len(equations) <= _MOST_INLINED


def _calls(equations: list[Equation] | None, callback: str) -> str:
    if not _can_inline(equations):
        return f"    data->callback->{callback}(data, thread);"
    return _inlined(equations)


def _inlined(equations: list[Equation]) -> str:
    return "\n".join(f"    {equation.function}(data, thread);" for equation in equations)


def _sources(
    code: GeneratedCode, kinematics: list[Equation], inputs: list[int]
) -> dict[int, tuple[int, str]]:
    """For each real variable, where its value can be read soonest, and what must be computed first."""
    sources = {place: (place, "ALL_COMPUTED") for place in range(code.count("nVariablesRealArray"))}
    states = code.count("nStatesArray")
    derived = [place for equation in code.derivative_equations() or [] for place in equation.assignments()]
    sources |= {place: (place, "DERIVATIVES_COMPUTED") for place in [*range(states, 2 * states), *derived]}
    sources |= {place: (place, "KINEMATICS_COMPUTED") for each in kinematics for place in each.assignments()}
    sources |= {place: (place, "NOTHING_COMPUTED") for place in [*range(states), *inputs]}
    if not code.has_events():
        for equation in code.output_equations() or []:
            for place, original in equation.assignments().items():
                if original is not None:
                    sources[place] = sources[original]
    return sources


def _table(
    type_name: str, aliases: dict[int, list[Variable]], inputs: list[int], sources: dict[int, tuple[int, str]]
) -> str:
    input_places = {reference: place for place, reference in enumerate(inputs)} if type_name == "Real" else {}
    rows = []
    for reference, names in sorted(aliases.items()):
        variable = max(names, key=lambda alias: len(_settable(alias)))
        source, needs = -1, "NOTHING_COMPUTED" if variable.variability == "fixed" else "ALL_COMPUTED"
        if type_name == "Real" and reference in sources:
            source, needs = sources[reference]
        # A solver's trial states may lie outside their range.
        least, most = (None, None) if variable.is_state else (variable.min, variable.max)
        fields = [_literal(variable.name), least or "-DBL_MAX", most or "DBL_MAX", source]
        fields += [input_places.get(reference, -1), " | ".join(_settable(variable)) or 0, needs]
        fields.append(int(variable.variability in ("constant", "fixed")))
        rows.append(f"    [{reference}] = {{{', '.join(map(str, fields))}}},")
    return "\n".join([f"static const Variable {type_name}_variables[] = {{", *(rows or ["    {0},"]), "};"])


def _settable(variable: Variable) -> list[str]:
    """The modes in which FMI 2.0 lets an importer set it."""
    before_start = ["INSTANTIATED", "INITIALIZATION_MODE"]
    if variable.is_continuous_input:
        return [*before_start, "EVENT_MODE", "STEP_COMPLETE", "CONTINUOUS_TIME_MODE"]
    if variable.causality == "input":
        return [*before_start, "EVENT_MODE", "STEP_COMPLETE"]
    if variable.variability == "constant":
        return []
    modes = {"exact": before_start, "approx": ["INSTANTIATED"]}.get(variable.initial, [])
    # Beyond the standard: PyFMI estimates a Jacobian by setting the states with fmi2SetReal.
    return [*modes, "EVENT_MODE", "CONTINUOUS_TIME_MODE"] if variable.is_state else modes


def _literal(text: str) -> str:
    """A C string. A quoted Modelica name can hold any character."""
    safe = (
        chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?' else f"\\{byte:03o}"
        for byte in text.encode()
    )
    return f'"{"".join(safe)}"'
