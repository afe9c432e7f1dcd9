"""The whole truck's FMU in a loop round FMPy, against the stepping of `run`."""

import math
import tempfile
import time

import roadrig
from roadrig.fmi.importer import fmpy
from roadrig.toolchain.platforms import host_platform
from scripts.benchmarks.simulation import PERIOD, PERIODS, SCENARIO, least_time

READ = ["speed", "tractor.yaw_rate", "tractor.y", "trailer.articulation", "trailer.roll", "trailer.ay"]


def measure() -> dict[str, float]:
    def loop() -> None:
        fmu.reset()
        fmu.enterInitializationMode()
        fmu.exitInitializationMode()
        for index in range(PERIODS):
            fmu.setReal(inputs, [0.01 * math.sin(0.02 * index), 0.0])
            fmu.doStep(index * PERIOD, PERIOD)
            fmu.getReal(outputs)

    def in_one_go() -> None:
        plain.reset()
        plain.step(PERIODS * PERIOD)

    sine = {"manoeuvre": {"kind": "sine-steer", "amplitude": 0.01, "frequency": 0.1, "start": 0}}
    with tempfile.TemporaryDirectory() as folder, roadrig.Simulation(SCENARIO | sine) as plain:
        began = time.process_time()
        file = roadrig.export(SCENARIO, whole=True, platforms=[host_platform()], output=folder).fmus[
            "vehicle"
        ]
        exporting = time.process_time() - began
        description = fmpy.read_model_description(file, validate=False)
        references = {variable.name: variable.valueReference for variable in description.modelVariables}
        inputs, outputs = ([references[name] for name in names] for names in (["steer", "brake"], READ))
        fmu = fmpy.instantiate_fmu(fmpy.extract(file, f"{folder}/unpacked"), description)
        looped, stepped = least_time(loop), least_time(in_one_go)
        fmu.freeInstance()
    return {
        "exporting, s": exporting,
        "one step of 10 ms, us": 1e6 * looped / PERIODS,
        "FMPy over the stepping of run": looped / stepped,
    }
