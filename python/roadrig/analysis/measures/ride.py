"""How far a motorcycle's suspension moves, and how well it isolates the rider and holds the road."""

import numpy as np

from roadrig.analysis.signals import Measures, time_of_reaching
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.motorcycle.pose import Pose
from roadrig.simulation.results import Run
from roadrig.simulation.time_series import TimeSeries

_NEARLY_THERE = 0.5  # m/s short of its goal, a manoeuvre is as good as over
_RINGING = 4.0  # s for which the weighting filter goes on answering


def wheel_compressions(table: TimeSeries, vehicle: Motorcycle) -> dict[str, np.ndarray]:
    """Each end's compression from the stated pose, along the fork and along the rear axle's arc."""
    joints = (table[name] for name in ("ThetaArmR", "ThetaFrm", "fork_length"))
    both = Pose(vehicle.body, 0j, *joints).compressions
    return {
        end: np.multiply(each, vehicle.levers[end]) for end, each in zip(vehicle.wheels, both, strict=True)
    }


def suspension_measures(run: Run, vehicle: Motorcycle) -> Measures:
    moved, during = wheel_compressions(run.samples, vehicle), during_the_manoeuvre(run)
    measures: Measures = {}
    for end, down, up in (("front", "fork_dive", "fork_rise"), ("rear", "rear_squat", "rear_rise")):
        change = moved[end][during] - moved[end][0]
        measures |= {down: float(change.max()), up: float(-change.min()) + 0.0}
    used, beyond = travel_histories(run.samples, vehicle)
    for end in vehicle.wheels:
        most = float(used[end].max()) if end in used else None
        measures |= {f"{end}_sag": vehicle.sag(end), f"{end}_travel_used": most}
    return measures | {"bottoming": max((float(each.max()) for each in beyond.values()), default=None)}


def travel_histories(
    table: TimeSeries, vehicle: Motorcycle
) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray]]:
    """For each end that has stops, the share of its travel in use, and how far it is into its bump stop."""
    used, beyond = {}, {}
    for end, moved in wheel_compressions(table, vehicle).items():
        if (strut := vehicle.wheels[end].strut).has_stops:
            bump, rebound = (vehicle.levers[end] * each for each in (strut.bump_travel, strut.rebound_travel))
            used[end], beyond[end] = (moved + rebound) / (bump + rebound), np.maximum(moved - bump, 0.0)
    return used, beyond


def during_the_manoeuvre(run: Run) -> np.ndarray:
    """Leaves out the rebound after a stop, or after the throttle is eased at the target."""
    time, speed, plan = run.samples["time"], run.samples["speed"], run.scenario.plan
    end = None
    if plan.goal is not None:
        change = plan.goal - plan.initial_speed
        sign, margin = np.sign(change), min(_NEARLY_THERE, 0.1 * abs(change))
        end = time_of_reaching(time, sign * speed, sign * plan.goal - margin, plan.start)
    return time <= (np.inf if end is None else end)


def ride_measures(run: Run, vehicle: Motorcycle) -> Measures:
    """Each is a root mean square over the whole run."""
    samples, rest = run.samples, vehicle.rest
    names = ["rider_acceleration", *(f"{end}_load_variation" for end in vehicle.wheels)]
    if len(samples) < 3 or any(event.ends_run for event in run.events):
        return dict.fromkeys(names)
    ahead = (rest.masses["rider"][1] - rest.centre("frame", "rider")).real
    downward = samples["az"] - ahead * samples["pitch_acceleration"]
    loads = (samples[f"{end}.load"] for end in vehicle.wheels)
    values = [
        weighted_rms(downward, samples["time"][1]),
        *(load.std(ddof=0) / load.mean() for load in loads),
    ]
    return dict(zip(names, map(float, values), strict=True))


def weighted_rms(accelerations: np.ndarray, interval: float) -> float:
    """The RMS with the weighting Wk of ISO 2631-1, for a seated person shaken up and down."""
    count = len(accelerations) + round(_RINGING / interval)
    spectrum = np.fft.rfft(accelerations, count) * weighting(np.fft.rfftfreq(count, interval))
    return float(np.sqrt(np.sum(np.fft.irfft(spectrum, count) ** 2) / len(accelerations)))


def weighting(frequencies: np.ndarray) -> np.ndarray:
    """The complex gain of Wk: a band from 0.4 to 100 Hz, a fall above 12.5 Hz and a step up near 3 Hz."""
    s = 1j * frequencies

    def second_order(frequency: float, quality: float) -> np.ndarray:
        return s**2 + s * frequency / quality + frequency**2

    band = s**2 / second_order(0.4, 2**-0.5) * 100**2 / second_order(100, 2**-0.5)
    fall = 12.5 * (s + 12.5) / second_order(12.5, 0.63)
    return np.asarray(band * fall * second_order(2.37, 0.91) / second_order(3.35, 0.91))
