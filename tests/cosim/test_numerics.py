import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roadrig.cosim.equilibrium import Newton, continue_to
from roadrig.cosim.least_squares import DampedInverse
from roadrig.cosim.stability import FOR_DAMPERS, FOR_ROADS, THIRD_ORDER, false_growth
from roadrig.cosim.table import interpolate, locate


@given(st.lists(st.floats(0.01, 10), min_size=1, max_size=20), st.floats(-5, 100))
def test_tables_interpolate_as_numpy_does(gaps, at):
    points = np.cumsum(gaps)
    assert interpolate(np.sin(points), locate(points, at))[0] == pytest.approx(
        np.interp(at, points, np.sin(points))
    )


def test_two_points_at_one_time_make_a_step():
    times, values = np.array([1.0, 1.0]), np.array([0.0, 5.0])
    assert [interpolate(values, locate(times, at))[0] for at in (0.999, 1.0)] == [0, 5]


@pytest.mark.parametrize(
    ("bend", "twist"), [(0, 0), (FOR_DAMPERS, 0), (THIRD_ORDER, 0), (THIRD_ORDER, FOR_ROADS)]
)
@pytest.mark.parametrize(
    "eigenvalue", [-0.35, -0.5, -0.95, -1.05, -1.4, -1.5, -0.3 + 0.7j, -0.1 + 0.9j, 0.5j]
)
def test_false_growth_tells_whether_adams_bashforth_steps_blow_up(eigenvalue, bend, twist):
    values = [1.0, 1.0, 1.0, 1.0 + eigenvalue]
    for _ in range(400):
        rate = sum(weight * np.diff(values, order)[-1] for order, weight in enumerate([1, 0.5, bend, twist]))
        values = [*values[1:], values[-1] + eigenvalue * rate]
    assert (false_growth(np.array([eigenvalue * 1000]), 0.001, bend, twist)[0] > 0) == (abs(values[-1]) > 1)


def test_newton_moves_an_open_unknown_as_little_as_it_can():
    found = Newton(np.arange(4) < 3).solve(
        lambda x: np.array([x[0] + x[1] - 2, x[2] ** 2 - 9]), np.array([0.0, 0.0, 1.0, 7.0])
    )
    assert found == pytest.approx([1, 1, 3, 7], abs=1e-2)
    assert found[0] + found[1] == pytest.approx(2, abs=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_the_damped_inverse_is_least_squares_whatever_is_missing_from_the_matrix(seed):
    random = np.random.default_rng(seed)
    rows, columns = random.integers(1, 150, 2)
    near = np.abs(np.subtract.outer(np.arange(rows), np.arange(columns))) < random.integers(1, 40)
    matrix = random.normal(size=(rows, columns)) * near * (random.random((rows, columns)) < 0.3)
    matrix[:, random.integers(columns)] = seed % 2
    right = random.normal(size=(rows, 2))
    damped = np.vstack([matrix, 1e-3 * np.eye(columns)])
    expected = np.linalg.lstsq(damped, np.vstack([right, np.zeros((columns, 2))]))[0]
    inverse = DampedInverse(matrix, 1e-3)
    assert inverse @ right == pytest.approx(expected, abs=1e-7)
    assert inverse @ right[:, 0] == pytest.approx(expected[:, 0], abs=1e-7)


def test_continuation_stops_at_a_fold():
    def solve_at(share, guess):
        return Newton(np.array([True])).solve(lambda x: x**2 - (0.6 - share), guess)

    assert continue_to(solve_at, np.array([0.6**0.5]))[0] == pytest.approx(0.6, abs=0.01)
