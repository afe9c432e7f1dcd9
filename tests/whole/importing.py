"""Exports whole vehicles once for each process, and steps them in FMPy."""

import contextlib
import functools
import importlib
import math
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import roadrig
from roadrig.fmi.importer import fmi2, fmpy
from roadrig.toolchain.platforms import host_platform

fmi3 = importlib.import_module("fmpy.fmi3")

BARE_VAN = {
    "tyres": {"van": {"radius": 0.35, "cornering_coefficient": 9}},
    "units": [
        {
            "name": "my van",
            "sprung_mass": 2400,
            "cm": {"behind": 1.6, "height": 0.9},
            "axles": [{"behind": behind, "track": 1.7, "tyre": "van"} for behind in (0, 3.6)],
        }
    ],
}
_SCRATCH = tempfile.TemporaryDirectory(prefix="roadrig-")


def export(source, platforms=None, **options):
    """The FMU's file. It is unpacked beside itself, into a folder with an awkward name."""
    folder = Path(tempfile.mkdtemp(dir=_SCRATCH.name))
    written = roadrig.export(
        source, whole=True, platforms=platforms or host_platform(), output=folder, **options
    )
    fmpy.extract(written.fmus["vehicle"], unpacked(written.fmus["vehicle"]))
    return written.fmus["vehicle"]


exported = functools.cache(export)


def unpacked(fmu):
    return fmu.with_name("é 100%")


@functools.cache
def description(fmu):
    return fmpy.read_model_description(fmu, validate=False)


def names(fmu, causality):
    return [each.name for each in description(fmu).modelVariables if each.causality == causality]


class Vehicle(contextlib.AbstractContextManager):
    """An instance in either version of FMI, with its variables by name and its log in `messages`."""

    def __init__(self, fmu, start_time=0.0, initialise=True, **start_values):
        self.time, self.messages, self.outputs = start_time, [], names(fmu, "output")
        self.variables = {each.name: each for each in description(fmu).modelVariables}
        self.is_3 = description(fmu).fmiVersion == "3.0"
        self.fmi = (fmi3.FMU3Slave if self.is_3 else fmi2.FMU2Slave)(
            guid=description(fmu).guid, unzipDirectory=str(unpacked(fmu)), modelIdentifier="vehicle"
        )
        if self.is_3:
            self.fmi.instantiate(logMessage=self._log)
        else:
            self.fmi.instantiate(callbacks=fmi2.fmi2CallbackFunctions(fmi2.fmi2CallbackLoggerTYPE(self._log)))
        self.set(start_values)
        if initialise:
            self.initialise()

    def __exit__(self, *exception):
        self.fmi.freeInstance()

    def _log(self, *arguments):
        self.messages.append(arguments[-1].decode())

    def initialise(self):
        if self.is_3:
            self.fmi.enterInitializationMode(startTime=self.time)
        else:
            self.fmi.setupExperiment(startTime=self.time)
            self.fmi.enterInitializationMode()
        self.fmi.exitInitializationMode()

    def set(self, values):
        for name, value in values.items():
            variable = self.variables[name]
            getattr(self.fmi, f"set{variable.type}")([variable.valueReference], [value])

    def get(self, name):
        variable = self.variables[name]
        return getattr(self.fmi, f"get{variable.type}")([variable.valueReference])[0]

    def step(self, size):
        self.fmi.doStep(self.time, size)
        self.time += size

    def drive(self, steps, inputs=lambda time: {}):
        """The outputs now and after each step, against the time from now."""
        references = [self.variables[name].valueReference for name in self.outputs[:-2]]
        get = self.fmi.getFloat64 if self.is_3 else self.fmi.getReal
        rows, times = [get(references)], np.append(0.0, np.cumsum(steps)).round(12)
        for time, size in zip(times, steps, strict=False):
            self.set(inputs(time))
            self.step(size)
            rows.append(get(references))
        return pd.DataFrame(rows, times, self.outputs[:-2])


def swerve_and_brake(fmu):
    """Held inputs that use the steering, the pedals and one wheel's own brake."""
    inputs = names(fmu, "input")
    wheel_brake = [name for name in inputs if name.endswith("brake_demand")][-1]

    def at(time):
        values = {
            "steer": 0.015 * math.sin(3 * max(time - 0.1, 0)),
            "brake": 3.0 * (time >= 0.7),
            wheel_brake: 100.0 * (time >= 0.4),
        }
        return {name: value for name, value in values.items() if name in inputs}

    return at


def run_with(scenario, inputs):
    """roadrig's own run, with a controller that adds those inputs and holds each for 10 ms."""
    ports = {f"u{index}": name for index, name in enumerate(inputs(0.0))}

    def ahead(time, sensed):
        return dict(zip(ports, inputs(round(time + 0.01, 9)).values(), strict=True))

    outputs = {port: {"to": name, "mode": "add"} for port, name in ports.items()}
    controller = roadrig.Controller("held", ahead, outputs=outputs, sample_time=0.01)
    return roadrig.run(scenario, controllers=[controller]).table


def straight(vehicle, speed="80 km/h", **more):
    return {"vehicle": vehicle, "manoeuvre": {"kind": "straight", "speed": speed}, **more}


def errors(found, expected):
    """Each column's largest error over its peak. Below the floor, a column is only rounding."""
    floor = np.where(expected.columns.str.contains(r"\.f[xyz]$|torque$|tension$|energy|power"), 1.0, 1e-4)
    floor[expected.columns.str.contains(r"\ba[xyz]|acceleration")] = 0.2
    difference = np.abs(found[expected.columns].to_numpy() - expected.to_numpy()).max(axis=0)
    return pd.Series(difference / np.maximum(expected.abs().max(), floor), expected.columns)
