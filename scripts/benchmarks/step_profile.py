"""Where the time of one step goes, and the master's own share of it."""

import collections
import time

import numba

from roadrig.cosim.master import Master
from roadrig.cosim.model import RUNNING
from roadrig.cosim.native.numba_types import call_address
from roadrig.cosim.program import AT_ONCE
from scripts.benchmarks.truck import Truck

ROUNDS = 15
CALLS = 2000
NAMED_MODELS = 4
SWERVING = 2.4
"""The time at which each model is timed by itself."""


def measure() -> dict[str, float]:
    """The master's time is that of a run whose FMI functions and models return at once."""
    truck = Truck()
    rounds = [(step_cost(truck, False), step_cost(truck, True), model_costs(truck)) for _ in range(ROUNDS)]
    wholes, masters, by_model = zip(*rounds, strict=True)
    whole, master = min(wholes), min(masters)
    models = collections.Counter({name: min(each[name] for each in by_model) for name in by_model[0]})
    named = dict(models.most_common(NAMED_MODELS))
    return {
        "whole step, us": whole,
        **{f"model {name}, us": cost for name, cost in named.items()},
        "the other models, us": models.total() - sum(named.values()),
        "master, us": master,
        "FMUs: the remainder, us": whole - master - models.total(),
        "master over FMUs and models, %": 100 * master / (whole - master),
    }


@numba.cfunc("int32()")
def _nothing():
    return RUNNING  # To an FMI call this is a warning, which the master lets pass.


def empty_the_calls(master: Master) -> None:
    master.program.calls["function"] = _nothing.address
    for name in AT_ONCE.values():
        master.program.calls[name][master.program.calls[name] != 0] = _nothing.address
    for name in master.program.fmus.dtype.names:
        if name.startswith("fmi2"):
            master.program.fmus[name] = _nothing.address


def step_cost(truck: Truck, master_only: bool) -> float:
    with truck.master(truck.assembly.columns) as master:
        steps = master.timing.last_step
        master.advance(1)  # so that every signal has a value
        if master_only:
            empty_the_calls(master)
        began = time.thread_time()
        master.advance(steps)
        seconds = time.thread_time() - began
    if master.ended:
        raise RuntimeError(f"the run ended at step {master.count} of {steps}")
    return 1e6 * seconds / steps


def model_costs(truck: Truck) -> collections.Counter[str]:
    """Microseconds a step, over all uses of each model."""
    costs: collections.Counter[str] = collections.Counter()
    with truck.master([]) as master:
        program = master.program
        master.advance(round(SWERVING / master.timing.step))
        index = 0
        while index < program.row_call:
            first = program.calls[index]
            count, function = max(
                [
                    (1, first["function"]),
                    *((count, first[name]) for count, name in AT_ONCE.items() if first[name]),
                ]
            )
            four = tuple(program.calls[index + min(each, count - 1)] for each in range(4))
            began = time.thread_time()
            _repeat(function, *four)
            name = master.wiring.blocks[index].block.model.function.__name__
            costs[name] += 1e6 * (time.thread_time() - began) / CALLS
            index += count
    return costs


@numba.njit
def _records(block):
    return block.parameters, block.states, block.inputs, block.outputs, block.derivatives


@numba.njit
def _repeat(function, first, second, third, fourth):
    """A function for fewer blocks ignores the further arguments."""
    arguments = (SWERVING, *_records(first), *_records(second), *_records(third), *_records(fourth))
    for _ in range(CALLS):
        call_address(function, arguments)
