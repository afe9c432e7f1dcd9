"""Our error-controlled step against the one Euler step of OpenModelica's stock FMU.

Both FMUs come from the same Modelica source and the same C compiler at -O2. A compiled loop makes the calls
that the master makes: it sets every input and its derivative, steps 1 ms, and gets the body's motion.
"""

import ctypes
import tempfile
import time
from pathlib import Path

import numba
import numpy as np

from roadrig.fmi.importer import fmi2, fmpy
from roadrig.toolchain import binary, platforms
from roadrig.toolchain.build import body_fmus
from roadrig.toolchain.library import LIBRARY
from roadrig.toolchain.model_description import read_description, source_files
from roadrig.toolchain.openmodelica import translate

TRAILER, MOTORCYCLE = "TrailerBody2Axle", "MotorcycleBody"
STEP = 1e-3
STEPS = 1000
ROUNDS = 40

MOTION = {
    TRAILER: ("Xe[", "Ve[", "Vb[", "pqr[", "DCM["),
    MOTORCYCLE: ("PCp", "VCp", "ThetaFrm", "ThetaArmR"),
}
START = {
    TRAILER: {"xbdot_o[1]": 20.0, "xbdot_o[2]": 0.5, "p_o[1]": 0.05, "p_o[3]": 0.2},
    MOTORCYCLE: {"CpRrVx0": 20.0, "CpRrVz0": 0.1},
}
STOCK_FLAGS = (
    "-O2 -w -s -shared -I. -Ifmi -DOMC_MINIMAL_RUNTIME=1 -DOMC_FMI_RUNTIME=1 -DCMINPACK_NO_DLL "
    "-DFMI2_OVERRIDE_FUNCTION_PREFIX -DOM_HAVE_PTHREADS"
)


def measure() -> dict[str, float]:
    """Microseconds for set, step and get, as the least of several interleaved rounds, and their ratio."""
    fmus = body_fmus([TRAILER, MOTORCYCLE])
    with tempfile.TemporaryDirectory() as scratch:
        trailer, motorcycle = (Path(fmpy.extract(fmus[name], Path(scratch, name))) for name in fmus)
        cases = {
            "stock_step_us": (build_stock(Path(scratch, "stock")), MOTION[TRAILER]),
            "trailer_step_us": (trailer, MOTION[TRAILER]),
            "trailer_step_all_outputs_us": (trailer, ("",)),
            "motorcycle_step_us": (motorcycle, MOTION[MOTORCYCLE]),
        }
        timers = {name: timer(folder, outputs) for name, (folder, outputs) in cases.items()}
        rounds = [{name: one_round() for name, one_round in timers.items()} for _ in range(ROUNDS)]
    figures = {name: min(each[name] for each in rounds) for name in cases}
    return figures | {"step_over_stock": figures["trailer_step_us"] / figures["stock_step_us"]}


def build_stock(folder):
    translate(f"{LIBRARY.name}.{TRAILER}", [LIBRARY / "package.mo"], folder)
    platform = platforms.PLATFORMS[platforms.host_platform()]
    library = folder / "binaries" / platform.folder / f"{TRAILER}{platform.suffix}"
    library.parent.mkdir(parents=True, exist_ok=True)
    files = [name for name in source_files(read_description(folder)) if "ModelicaExternalC" not in name]
    arguments = [*STOCK_FLAGS.split(), *files, "-o", str(library)]
    binary.run_compiler(platform.target, arguments, folder / "sources")
    return folder


def timer(folder, prefixes):
    """A function that runs a fresh instance, and gives the microseconds of a step."""
    description = fmpy.read_model_description(folder, validate=False)
    name = description.coSimulation.modelIdentifier
    variables = description.modelVariables
    references = {variable.name: variable.valueReference for variable in variables}
    inputs = [each.valueReference for each in variables if each.causality == "input"]
    outputs = [
        each.valueReference
        for each in variables
        if each.causality == "output" and each.name.startswith(prefixes)
    ]
    loads = [each.name.startswith(("F", "M")) for each in variables if each.causality == "input"]
    amplitudes = np.array(loads) * np.random.default_rng(0).uniform(-20, 20, len(inputs))
    library = folder / "binaries" / platforms.PLATFORMS[platforms.host_platform()].folder
    fmu = fmi2.FMU2Slave(
        guid=description.guid,
        modelIdentifier=name,
        unzipDirectory=str(folder),
        libraryPath=str(next(library.glob(f"{name}.*"))),
    )
    calls = [
        by_address(fmu, function) for function in ("SetReal", "SetRealInputDerivatives", "DoStep", "GetReal")
    ]

    def one_round():
        fmu.instantiate()
        fmu.setReal([references[each] for each in START[name]], list(START[name].values()))
        fmu.setupExperiment()
        fmu.enterInitializationMode()
        fmu.exitInitializationMode()
        arrays = np.array(inputs, np.uint32), amplitudes, np.array(outputs, np.uint32)
        start = time.perf_counter()
        failures = run_steps(*calls, fmu.component, *arrays)
        seconds = time.perf_counter() - start
        fmu.fmi2FreeInstance(fmu.component)
        if failures:
            raise RuntimeError(f"{failures} calls of {folder.name} failed")
        return 1e6 * seconds / STEPS

    return one_round


def by_address(fmu, function):
    pointer, size, real = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_double
    arguments = {
        "SetRealInputDerivatives": (pointer, size, pointer, pointer),
        "DoStep": (real, real, ctypes.c_int),
    }.get(function, (pointer, size, pointer))
    return ctypes.CFUNCTYPE(ctypes.c_int, size, *arguments)((f"fmi2{function}", fmu.dll))


@numba.njit
def run_steps(set_real, set_derivatives, do_step, get_real, component, inputs, amplitudes, outputs):
    values, rates, results = np.empty(inputs.size), np.empty(inputs.size), np.empty(outputs.size)
    orders = np.ones(inputs.size, np.int32)
    failures = 0
    for step in range(STEPS):
        now = step * STEP
        value, rate = np.sin(10 * now), 10 * np.cos(10 * now)
        for place in range(inputs.size):
            values[place], rates[place] = amplitudes[place] * value, amplitudes[place] * rate
        failures += set_real(component, inputs.ctypes, inputs.size, values.ctypes) != 0
        failures += set_derivatives(component, inputs.ctypes, inputs.size, orders.ctypes, rates.ctypes) != 0
        failures += do_step(component, now, STEP, 1) != 0
        failures += get_real(component, outputs.ctypes, outputs.size, results.ctypes) != 0
    return failures


if __name__ == "__main__":
    for figure, number in measure().items():
        print(f"{figure}: {number:.3g}")
