"""The master against the same rig in CoFmuPy: the two body FMUs, and the uncompiled models as a proxy."""

import contextlib
import io
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np

import roadrig
from roadrig.cosim.rig import join
from roadrig.cosim.wiring import Wiring
from roadrig.fmi.importer import fmpy
from roadrig.toolchain.platforms import host_platform
from scripts.benchmarks.aside import MATPLOTLIB, provide
from scripts.benchmarks.python_loop import start_values
from scripts.benchmarks.truck import Outcome, Truck, difference, fastest

ROUNDS = 2
PROXY = "models"
OUTPUT_TWINS = {"attitude[3]": "Euler[3]"}
"""CoFmuPy connects only outputs. This one equals the state until the vehicle has turned half round."""


def measure() -> dict[str, float]:
    # CoFmuPy's own requirements add a web interface and old pins that its master does not use.
    provide("cofmupy==1.0.0", dependencies=False)
    for requirement in ("networkx==3.2.1", "confluent-kafka~=2.6", MATPLOTLIB):
        provide(requirement)
    truck = Truck()
    with tempfile.TemporaryDirectory() as scratch:
        tempfile.tempdir = scratch  # CoFmuPy leaves its unpacked FMUs behind.
        # It sets only Real parameters, so the others come as the start values of exported FMUs.
        fmus = roadrig.export("tractor-semitrailer", platforms=host_platform(), output=f"{scratch}/fmus").fmus
        ours, theirs = fastest({"ours": truck.run, "theirs": lambda: run(truck, fmus)}, ROUNDS).values()
    tempfile.tempdir = None
    return {
        "roadrig, ms a simulated second": ours.cost,
        "CoFmuPy, ms a simulated second": theirs.cost,
        "speed-up": theirs.cost / ours.cost,
        "largest difference from our trajectory, %": difference(theirs.rows, ours.rows),
    }


def run(truck: Truck, fmus: dict[str, Path]) -> Outcome:
    from cofmupy import Coordinator, wrappers

    wrappers.read_model_description = without_default_experiment
    coordinator = Coordinator()
    with truck.master([]) as master, contextlib.redirect_stdout(io.StringIO()):
        coordinator.start(configuration(truck, master.wiring, fmus))
    # Within a loop, CoFmuPy's own order is that of a set.
    coordinator.master.sequence_order = [[PROXY, *fmus]]
    timing = master.timing
    began = time.thread_time()
    for _ in range(timing.last_step + 1):
        coordinator.master.do_step(timing.step, record_outputs=False)
    seconds = time.thread_time() - began
    rows = coordinator.master.fmu_handlers[PROXY].fmu.rows
    return Outcome(1e3 * seconds / coordinator.master.current_time, np.array(rows))


def without_default_experiment(fmu: str) -> Any:
    """Our FMPy is newer than CoFmuPy's, and gives the default step as text, which CoFmuPy cannot compare."""
    description = fmpy.read_model_description(fmu)
    description.defaultExperiment = None
    return description


def configuration(truck: Truck, wiring: Wiring, fmus: dict[str, Path]) -> dict[str, Any]:
    components = [{"id": PROXY, "path": str(Path(__file__).with_name("cofmupy_proxy.py"))}]
    first_motion, connections = {}, []
    for name, placed in wiring.fmus.items():
        variables = placed.block.fmu.variables
        # It would set every unconnected input to 0.
        start = {each.name: each.start for each in variables.values() if each.causality == "input"}
        start |= start_values(placed.block, truck.assembly.start)
        reals = {each: value for each, value in start.items() if variables[each].type == "Real"}
        components.append({"id": name, "path": str(fmus[name]), "initialization": reals})
        for slot, port in enumerate(placed.outputs.names, placed.outputs.first):
            first_motion[join(name, port)] = float(wiring.values[slot])
            connections.append(connection(name, OUTPUT_TWINS.get(port, port), PROXY, join(name, port)))
        connections += [connection(PROXY, join(name, port), name, port) for port in placed.inputs.names]
    components[0]["initialization"] = first_motion
    return {"fmus": components, "connections": connections, "cosim_method": "gauss_seidel"}


def connection(source: str, output: str, target: str, port: str) -> dict[str, Any]:
    return {"source": {"id": source, "variable": output}, "target": {"id": target, "variable": port}}
