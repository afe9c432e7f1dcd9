"""Which of the generated equations no input can reach."""

import pytest

from roadrig.toolchain.generated_code import Equation


def real(place):
    return f"(data->localData[0]->realVars[data->simulationInfo->realVarsIndex[{place}]] /* v variable */)"


PARAMETER = "(data->simulationInfo->realParameter[data->simulationInfo->realParamsIndex[7]] /* k PARAM */)"


def equation(expression):
    return Equation("f", "SIMPLE_ASSIGN", f"\n  {real(9)} = {expression};\n")


def test_an_equation_of_scalars_names_all_that_it_reads():
    assert equation(
        f"sin({real(1)}) * ({real(2)}) + {PARAMETER} * data->localData[0]->timeValue"
    ).reals() == {1, 2, 9}


@pytest.mark.parametrize(
    "expression",
    [
        f"total(((modelica_real*)&({real(1)})), 3)",
        f"(&{real(1)})[index - 1]",
        "(data->localData[0]->integerVars[data->simulationInfo->integerVarsIndex[0]] /* gear */)",
        "look_up(data->simulationInfo->extObjs[0])",
        "delayImpl(data, threadData, 0)",
    ],
    ids=["array", "element", "integer", "external object", "delay"],
)
def test_any_other_way_to_a_variable_counts_as_unknown(expression):
    assert equation(expression).reals() is None
