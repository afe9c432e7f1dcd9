"""Plain FMPy, with variables by name and a record of what the FMU logs."""

import ctypes
from functools import cache

import numpy as np
import pytest

from roadrig.fmi.importer import FMICallException, fmi2, fmpy
from roadrig.toolchain.platforms import PLATFORMS, host_platform

CO_SIMULATION, MODEL_EXCHANGE = "co-simulation", "model exchange"
KINDS = (CO_SIMULATION, MODEL_EXCHANGE)
TRAILER = "TrailerBody2Axle"
MOVING = {"xbdot_o[1]": 20.0, "p_o[1]": 1.0, "p_o[2]": 0.3, "p_o[3]": -0.5, "CpRrVx0": 20.0, "u": 2.0}
"""Start values that set each of the test's models going. Each takes the names that it knows."""


@cache
def description_of(folder):
    return fmpy.read_model_description(folder, validate=False)


def library_of(folder):
    platform = PLATFORMS[host_platform()]
    return next((folder / "binaries" / platform.folder).glob(f"*{platform.suffix}"))


def logging_to(messages):
    callbacks = fmi2.fmi2CallbackFunctions()
    callbacks.logger = fmi2.fmi2CallbackLoggerTYPE(
        lambda environment, name, status, category, text: messages.append((category.decode(), text.decode()))
    )
    return callbacks


class Driver:
    def __init__(self, folder, kind):
        self.description = description_of(folder)
        self.variables = {variable.name: variable for variable in self.description.modelVariables}
        self.kind, self.time, self.messages = kind, 0.0, []
        self.fmu = (fmi2.FMU2Slave if kind == CO_SIMULATION else fmi2.FMU2Model)(
            guid=self.description.guid,
            modelIdentifier=self.description.coSimulation.modelIdentifier,
            unzipDirectory=str(folder),
            libraryPath=str(library_of(folder)),
        )
        self.fmu.instantiate(callbacks=logging_to(self.messages))

    def __getitem__(self, name):
        variable = self.variables[name]
        return getattr(self.fmu, f"get{variable.type}")([variable.valueReference])[0]

    def __setitem__(self, name, value):
        variable = self.variables[name]
        getattr(self.fmu, f"set{variable.type}")([variable.valueReference], [value])

    def array(self, name):
        return np.array([self[each] for each in sorted(self.variables) if each.startswith(f"{name}[")])

    def outputs(self):
        return [self[name] for name, variable in self.variables.items() if variable.causality == "output"]

    def slope(self, name, value, order=1):
        self.fmu.setRealInputDerivatives([self.variables[name].valueReference], [order], [value])

    def start(self, values=(), time=0.0, tolerance=None, stop=None):
        for name, value in dict(values).items():
            self[name] = value
        self.time = time
        self.fmu.setupExperiment(tolerance, time, stop)
        self.fmu.enterInitializationMode()
        self.fmu.exitInitializationMode()
        if self.kind == MODEL_EXCHANGE:
            self.fmu.newDiscreteStates()
            self.fmu.enterContinuousTimeMode()
        return self

    def start_moving(self, time=0.0, tolerance=None):
        return self.start({name: MOVING[name] for name in MOVING.keys() & self.variables}, time, tolerance)

    def step(self, size, count=1):
        """In model exchange, steps of Euler's method."""
        for _ in range(count):
            if self.kind == CO_SIMULATION:
                self.fmu.doStep(self.time, size)
            else:
                self._euler_step(size)
            self.time += size
        return self

    def _euler_step(self, size):
        self.set_states(self.states() + size * self.derivatives())
        self.fmu.setTime(self.time + size)
        if self.fmu.completedIntegratorStep()[0]:
            self.event()

    def event(self, inputs=()):
        self.fmu.enterEventMode()
        for name, value in dict(inputs).items():
            self[name] = value
        information = self.fmu.newDiscreteStates()
        self.fmu.enterContinuousTimeMode()
        return information

    def states(self):
        return self._vector(self.fmu.getContinuousStates)

    def derivatives(self):
        return self._vector(self.fmu.getDerivatives)

    def set_states(self, states):
        self.fmu.setContinuousStates((ctypes.c_double * len(states))(*states), len(states))

    def _vector(self, get):
        vector = (ctypes.c_double * self.description.numberOfContinuousStates)()
        get(vector, len(vector))
        return np.array(vector)

    def error_of(self, action, *arguments):
        """The action must give fmi2Error. Returns the logged cause."""
        with pytest.raises(FMICallException) as failure:
            action(*arguments)
        assert failure.value.status == fmi2.fmi2Error
        category, text = self.messages[-1]
        assert category == "logStatusError"
        return text
