"""The compiled loops. They call models and FMUs by address, so a new rig compiles nothing."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from roadrig.cosim.compiling import ArrayOf, EntryPoint, Reals, Slots, call, compiled
from roadrig.cosim.model import FAILED, RUNNING, STOP
from roadrig.cosim.program import Program
from roadrig.cosim.recorder import Sheet

GOING, STOPPED, SHEET_FULL, MODEL_FAILED, FMU_FAILED, DIVERGED, INVENTS_ENERGY = range(7)
FRESH, STALE_MODELS, STALE_OUTPUTS = range(3)
"""What `advance` must do again before its first step: nothing, run the models, or also read the FMUs."""
MOST_ROUGH_STEPS = 250
FMI_WARNING = 1
LARGEST_STATE = 1e12
_ONE, _TWO, _THREE = map(np.uint64, (1, 2, 3))  # unsigned indices spare Numba its test for negative ones

WATCH = np.dtype(
    [("slot", np.uint64), ("rough_steps", np.int64)]
    + [(name, np.float64) for name in ("velocity", "change", "earlier_change", "invented", "exchanged")]
)


@compiled
def _three(values: Reals, first: Any) -> tuple[float, float, float]:
    return values[first], values[first + _ONE], values[first + _TWO]


@compiled
def _put_three(values: Reals, first: Any, numbers: tuple[float, float, float]) -> None:
    values[first], values[first + _ONE], values[first + _TWO] = numbers


@compiled
def transfer(program: Program, span: Any) -> None:
    values, copies, sums = program.values, program.copies, program.sums
    for index in range(np.uint64(span.sixes), np.uint64(span.threes)):
        target, source = np.uint64(copies[index, 0]), np.uint64(copies[index, 1])
        first, second = _three(values, source), _three(values, source + _THREE)
        _put_three(values, target, first)
        _put_three(values, target + _THREE, second)
    for index in range(np.uint64(span.threes), np.uint64(span.ones)):
        _put_three(values, copies[index, 0], _three(values, copies[index, 1]))
    for index in range(np.uint64(span.ones), np.uint64(span.end_copy)):
        values[copies[index, 0]] = values[copies[index, 1]]
    for index in range(np.uint64(span.first_sum), np.uint64(span.end_sum)):
        values[sums[index, 0]] = values[sums[index, 1]] + values[sums[index, 2]]


@compiled
def _exchange(function: int, fmu: Any, ports: Any) -> bool:
    """Set or get one set of ports, and tell whether that worked."""
    if ports.count == 0:
        return True
    return bool(call(function, (fmu.component, ports.references, ports.count, ports.values)) <= FMI_WARNING)


@compiled
def _records(block: Any) -> tuple[int, int, int, int, int]:
    return block.parameters, block.states, block.inputs, block.outputs, block.derivatives


@compiled
def run_models(program: Program, first: int, end: int, time: float, count: int) -> tuple[int, int]:
    calls, outcome, which, pending = program.calls, GOING, 0, first
    for index in range(first, end):
        block = calls[index]
        if index < pending or not block.function or (block.period != 1 and count % block.period):
            continue
        if block.transfers.end_copy or block.transfers.end_sum:
            transfer(program, block.transfers)
        records = (time, *_records(block))
        if block.twins:
            two = records + _records(calls[index + 1])
            if block.quadruplets:
                four = two + _records(calls[index + 2]) + _records(calls[index + 3])
                if call(block.quadruplets, four) == RUNNING:
                    pending = index + 4
                    continue
            if call(block.twins, two) == RUNNING:
                pending = index + 2
                continue
        status = call(block.function, records)
        if status == FAILED:
            return MODEL_FAILED, index
        if status == STOP:
            outcome, which = STOPPED, index
    return outcome, which


@compiled
def _gather_row(program: Program, time: float) -> None:
    run_models(program, program.row_call, len(program.calls), time, 0)
    for index in range(program.first_external, len(program.fmus)):
        transfer(program, program.fmus[index].transfers)
    transfer(program, program.row_transfers[0])


class Stepping(NamedTuple):
    """What the master carries from step to step, beside the signals."""

    step: float
    previous: Reals
    """The state derivatives and the FMU inputs as they were one whole step ago, in their own slots.

    Before the first step, how much the derivatives would have changed in one.
    """
    changes: Reals
    """With a bend, how much each of those changed in the whole step before."""
    second_differences: Reals
    """And how much those changes changed."""
    bend: float
    twist: float
    """The weights of second and third differences in the extrapolation: see `Timing`."""
    state_count: int
    discrete: Slots
    watches: Annotated[NDArray[Any], ArrayOf(WATCH)]
    most_rough_steps: int


@compiled
def _difference(now: float, before: Reals, index: int, share: float) -> float:
    """The change over the last whole step. The past moves on by `share` of one."""
    change = now - before[index]
    before[index] = now if share == 1.0 else now - (1.0 - share) * change
    return float(change)


@compiled
def _bent(change: float, past: tuple[Reals, Reals], index: int, stepping: Stepping, share: float) -> float:
    """The change to extrapolate with instead. Most runs have no bend, and loops of their own without this."""
    second = _difference(change, past[0], index, share)
    third = _difference(second, past[1], index, share)
    return change + 2.0 * stepping.bend * second + 2.0 * stepping.twist * third


@compiled
def _step_fmu(program: Program, stepping: Stepping, fmu: Any, count: int, time: float, share: float) -> bool:
    inputs = fmu.inputs
    if not _exchange(fmu.fmi2SetReal, fmu, inputs):
        return False
    if fmu.fmi2SetRealInputDerivatives and inputs.count:
        # A force held over the step would lag by half of it, and feed energy into every spring.
        first, end = inputs.first, inputs.first + inputs.count
        now, slopes = program.values[first:end], program.values[end : end + inputs.count]
        before = stepping.previous[first:end]
        if count == 0:
            for index in range(len(now)):
                before[index] = now[index]
        if stepping.bend:
            past = stepping.changes[first:end], stepping.second_differences[first:end]
            for index in range(len(now)):
                change = _difference(now[index], before, index, share)
                slopes[index] = _bent(change, past, index, stepping, share) / stepping.step
        else:
            for index in range(len(now)):
                slopes[index] = _difference(now[index], before, index, share) / stepping.step
        arguments = (
            fmu.component,
            inputs.references,
            inputs.count,
            fmu.orders,
            inputs.values + 8 * inputs.count,
        )
        if call(fmu.fmi2SetRealInputDerivatives, arguments) > FMI_WARNING:
            return False
    # The last argument leaves the master free to go back to a saved state.
    interval = (fmu.component, time, fmu.period * share * stepping.step, 0)
    return bool(call(fmu.fmi2DoStep, interval) <= FMI_WARNING)


@compiled
def _report(fmu: Any, stepping: Stepping) -> bool:
    """Read what only results and external components need.

    Under extrapolated loads, an acceleration would err by more than a bend does.
    """
    if stepping.bend > 0.0 and fmu.reported.count and not _exchange(fmu.fmi2SetReal, fmu, fmu.inputs):
        return False
    return _exchange(fmu.fmi2GetReal, fmu, fmu.reported)


@compiled
def _rates_are_sound(program: Program, stepping: Stepping) -> bool:
    rates, sound = program.values[1 + stepping.state_count : 1 + 2 * stepping.state_count], True
    for index in range(len(rates)):
        sound &= abs(rates[index]) < LARGEST_STATE
    return sound


@compiled
def _integrate(program: Program, stepping: Stepping, count: int, share: float) -> None:
    """One Adams-Bashforth step, which extrapolates rates just as the FMUs extrapolate forces."""
    size = stepping.state_count
    states, rates = program.values[1 : 1 + size], program.values[1 + size : 1 + 2 * size]
    before, changes = stepping.previous[1 + size : 1 + 2 * size], stepping.changes[1 + size : 1 + 2 * size]
    if count == 0:
        for index in range(size):
            before[index], changes[index] = rates[index] - before[index], before[index]
    if stepping.bend:
        past = changes, stepping.second_differences[1 + size : 1 + 2 * size]
        for index in range(size):
            change = _bent(_difference(rates[index], before, index, share), past, index, stepping, share)
            states[index] += share * stepping.step * (rates[index] + 0.5 * share * change)
    else:
        for index in range(size):
            change = _difference(rates[index], before, index, share)
            states[index] += share * stepping.step * (rates[index] + 0.5 * share * change)
    for index in stepping.discrete:
        states[index] = rates[index]


@compiled
def _step(program: Program, stepping: Stepping, count: int, time: float, share: float) -> int:
    """Move the models' states and the FMUs on. Gives the FMU that failed, or -1."""
    _integrate(program, stepping, count, share)
    for index in range(len(program.fmus)):
        fmu = program.fmus[index]
        if _is_due(fmu.period, count) and not _step_fmu(program, stepping, fmu, count, time, share):
            return index
    return -1


@compiled
def _find_invented_energy(program: Program, stepping: Stepping, stopping: bool) -> int:
    """The watch whose couplings keep inventing energy, or -1.

    Per unit mass, a step's impulse is the change of velocity, and extrapolation misses its second
    difference. The missed impulse does work on the oscillating part of the motion. While the step resolves
    that motion, this is a small share of the energy exchanged; an impact raises it only briefly.
    A blow-up can tip a vehicle over within a few steps, so violent chatter also voids a stop.
    """
    least = (0.05 * stepping.step) ** 2  # chatter below 0.05 m/s2 changes no result
    violent = (1000.0 * stepping.step) ** 2
    for index in range(len(stepping.watches)):
        watch = stepping.watches[index]
        velocity = program.values[watch.slot]
        change = velocity - watch.velocity
        missed = change - 2.0 * watch.change + watch.earlier_change
        watch.invented += 0.1 * (-missed * watch.change - watch.invented)
        watch.exchanged += 0.1 * (watch.change * watch.change - watch.exchanged)
        watch.velocity, watch.earlier_change, watch.change = velocity, watch.change, change
        rough = watch.invented > 0.5 * watch.exchanged + least
        watch.rough_steps = watch.rough_steps + 1 if rough else 0
        if watch.rough_steps > stepping.most_rough_steps or (stopping and rough and watch.invented > violent):
            return index
    return -1


@compiled
def _is_due(period: int, count: int) -> bool:
    return period == 1 or (period != 0 and count % period == 0)


@compiled
def _is_full(sheet: Sheet) -> bool:
    return bool(sheet.filled[0] == len(sheet.rows))


@compiled
def _record(program: Program, sheet: Sheet, time: float) -> None:
    row = sheet.rows[sheet.filled[0]]
    row[0] = time
    for index in range(len(sheet.slots)):
        row[index + 1] = program.values[sheet.slots[index]]
    sheet.filled[0] += 1


@EntryPoint
def advance(
    program: Program,
    stepping: Stepping,
    rows: Sheet,
    samples: Sheet,
    first: int,
    end: int,
    stale: int,
    origin: float,
    share: float,
) -> tuple[int, int, int]:
    """Step from `first` to `end`, and evaluate the rig there. Gives the outcome, its step, and its cause.

    The evaluation at `end` changes no state, so where the loop pauses makes no difference to the run.
    Step 0 is at the time `origin`, and each step is `share` of a whole one. The past is then interpolated,
    which keeps the order and the stability however short and uneven the steps are.
    """
    fmus = program.fmus
    for count in range(first, end + 1):
        time, outcome, which = origin + count * (share * stepping.step), GOING, 0
        if count > first or stale == STALE_OUTPUTS:
            for index in range(len(fmus)):
                fmu = fmus[index]
                if _is_due(fmu.period, count) and not _exchange(fmu.fmi2GetReal, fmu, fmu.outputs):
                    return FMU_FAILED, count, index
        if count > first or stale != FRESH:
            outcome, which = run_models(program, 0, program.sampled_call, time, count)
        if outcome == GOING and count < end:
            if _is_full(rows) or _is_full(samples):
                return SHEET_FULL, count, 0 if _is_full(rows) else 1
            outcome, which = run_models(program, program.sampled_call, program.row_call, time, count)
        if outcome == MODEL_FAILED:
            return outcome, count, which
        if not _rates_are_sound(program, stepping):
            return DIVERGED, count, 0
        for index in range(program.first_external):
            transfer(program, fmus[index].transfers)

        is_read = outcome == STOPPED or count == end
        for index in range(program.first_external, len(fmus)):
            is_read |= _is_due(fmus[index].period, count)
        if is_read or _is_due(rows.steps_per_row, count) or _is_due(samples.steps_per_row, count):
            for index in range(len(fmus)):
                if not _report(fmus[index], stepping):
                    return FMU_FAILED, count, index
            _gather_row(program, time)
        if outcome == GOING and count == end:
            break
        chattering = _find_invented_energy(program, stepping, outcome == STOPPED)
        if chattering >= 0:
            return INVENTS_ENERGY, count, chattering
        if outcome == STOPPED:
            return outcome, count, which

        if _is_due(rows.steps_per_row, count):
            _record(program, rows, time)
        if _is_due(samples.steps_per_row, count):
            _record(program, samples, time)
        # The constant gives whole steps their own loops, which need not interpolate the past.
        if share == 1.0:
            failed = _step(program, stepping, count, time, 1.0)
        else:
            failed = _step(program, stepping, count, time, share)
        if failed >= 0:
            return FMU_FAILED, count, failed
    return GOING, end, 0


@compiled
def _evaluate(program: Program, time: float, fmu_states: int, fmu_rates: int) -> tuple[int, int]:
    offset = 0
    for index in range(len(program.fmus)):
        fmu = program.fmus[index]
        states = (fmu.component, fmu_states + 8 * offset, fmu.state_count)
        offset += fmu.state_count
        if (
            call(fmu.fmi2SetTime, (fmu.component, time)) > FMI_WARNING
            or call(fmu.fmi2SetContinuousStates, states) > FMI_WARNING
            or not _exchange(fmu.fmi2GetReal, fmu, fmu.outputs)
        ):
            return FMU_FAILED, index
    outcome, which = run_models(program, 0, program.row_call, time, 0)
    if outcome == MODEL_FAILED:
        return outcome, which
    offset = 0
    for index in range(len(program.fmus)):
        fmu = program.fmus[index]
        transfer(program, fmu.transfers)
        rates = (fmu.component, fmu_rates + 8 * offset, fmu.state_count)
        offset += fmu.state_count
        if (
            not _exchange(fmu.fmi2SetReal, fmu, fmu.inputs)
            or call(fmu.fmi2GetDerivatives, rates) > FMI_WARNING
            or not _exchange(fmu.fmi2GetReal, fmu, fmu.reported)
        ):
            return FMU_FAILED, index
    _gather_row(program, time)
    return GOING, 0


class Evaluation(NamedTuple):
    """Where the states of the rig as one ODE lie: the models' in slots, and after them the FMUs'."""

    slots: Slots
    rate_slots: Slots
    fmu_states: Reals
    fmu_rates: Reals


class Points(NamedTuple):
    """A column for each point: its states, and then their rates followed by the values in `slots`."""

    states: Annotated[NDArray[np.float64], ArrayOf(np.float64, 2)]
    results: Annotated[NDArray[np.float64], ArrayOf(np.float64, 2)]
    slots: Slots


@EntryPoint
def evaluate(program: Program, ode: Evaluation, time: float, points: Points) -> tuple[int, int]:
    """Every signal and derivative of the rig as one ODE, through model exchange, at each point in turn."""
    values, own, size = program.values, len(ode.slots), len(points.states)
    for point in range(points.states.shape[1]):
        for index in range(own):
            values[ode.slots[index]] = points.states[index, point]
        for index in range(own, size):
            ode.fmu_states[index - own] = points.states[index, point]
        outcome, which = _evaluate(program, time, ode.fmu_states.ctypes.data, ode.fmu_rates.ctypes.data)
        if outcome != GOING:
            return outcome, which
        for index in range(own):
            points.results[index, point] = values[ode.rate_slots[index]]
        for index in range(own, size):
            points.results[index, point] = ode.fmu_rates[index - own]
        for index in range(len(points.slots)):
            points.results[size + index, point] = values[points.slots[index]]
    return GOING, 0
