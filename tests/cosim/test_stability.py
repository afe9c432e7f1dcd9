"""Splitting a system by its mirror symmetry changes none of its eigenvalues."""

import numpy as np
import pytest

from roadrig.cosim import stability
from roadrig.cosim.ode import BEFORE_START, Ode
from roadrig.description.loading import load_scenario
from roadrig.simulation.assembly import assemble
from tests.plausible import KINDS, plausible

STRAIGHT, CURVED = {"kind": "straight", "speed": 15}, {"kind": "brake", "speed": 10, "radius": 80}


def slopes_and_pairs(vehicle, manoeuvre):
    assembly = assemble(load_scenario({"vehicle": vehicle, "manoeuvre": manoeuvre}))
    with Ode(assembly.rig) as ode:
        pairs = assembly.vehicle.gather(lambda part: part.mirrored())
        places = [(ode.index[left], ode.index[right]) for left, right in pairs if left in ode.index]
        return ode.slopes(BEFORE_START, ode.states_at(assembly.start)), np.array(places)


@pytest.mark.parametrize("manoeuvre", [STRAIGHT, CURVED], ids=["straight", "curved"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_fast_modes_are_those_of_the_whole(kind, manoeuvre):
    slopes, pairs = slopes_and_pairs(plausible(kind, 3), manoeuvre)
    found, whole = stability.eigenvalues_of(slopes, pairs), np.linalg.eigvals(slopes)
    gaps = np.abs(found[:, None] - whole)
    assert len(found) == len(whole)
    assert gaps.min(axis=0)[np.abs(whole) > 10].max() < 0.01
    assert gaps.min(axis=1)[np.abs(found) > 10].max() < 0.01


def test_a_truck_that_runs_straight_splits_in_two(monkeypatch):
    slopes, pairs = slopes_and_pairs("tractor-semitrailer", STRAIGHT)
    monkeypatch.setattr(np.linalg, "eigvals", lambda block: np.array([len(block)]))
    assert stability.eigenvalues_of(slopes, pairs).max() < 2 / 3 * len(slopes)
