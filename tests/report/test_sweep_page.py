import numpy as np
import pandas as pd
import pytest

from roadrig.analysis.verdict import Finding, Verdict
from roadrig.description.loading import load_scenario
from roadrig.report.sweep.page import explained_share, sweep_page
from roadrig.report.sweep.plots import Marks, curves, grid_map, marks
from roadrig.report.sweep.summary import Measure, Sweep, VariedKey, verdict
from tests.browser import open_page

HOSTILE = "</script><img src=x onerror=alert(1)>"


def key(name, values, picks):
    numbers = None if isinstance(values[0], str) else list(values)
    return VariedKey(
        name, "m/s" if numbers else "", [str(value) for value in values], numbers, np.asarray(picks)
    )


def judged(*kinds, level="bad", reason=""):
    return Verdict.of(Finding(kind, level, reason) for kind in kinds)


def sweep_of(verdicts):
    table = pd.DataFrame({"status": ["done"] * len(verdicts), "reason": ""})
    return Sweep("run", None, [], None, [], table, verdicts)


def test_the_banner_counts_each_kind_and_every_case_that_is_not_good_is_marked():
    sweep = sweep_of(
        [
            Verdict(),
            judged("wheel_lift", "growing_sway"),
            judged("wheel_lift"),
            judged("unmet_limit", "unmet_limit"),
            judged("spin"),
            judged("slow_sway", level="caution"),
        ]
    )
    banner = verdict(sweep)
    assert (banner.headline, banner.tone) == ("Bad. Of 6 cases: 1 good, 1 caution, 4 bad", "bad")
    assert banner.reasons[0] == "Wheel lift in 2 of 6 cases"
    assert {mark.name: mark.runs.tolist() for mark in marks(sweep)} == {
        "Wheel lift (2)": [1, 2],
        "Growing sway (1)": [1],
        "Unmet limit (1)": [3],
        "Bad, other reason (1)": [4],
        "Caution, other reason (1)": [5],
    }


def test_a_sweep_is_green_only_if_all_its_cases_are():
    assert verdict(sweep_of([Verdict()] * 99)).tone == "good"
    assert verdict(sweep_of([Verdict()] * 99 + [judged("slow_sway", level="caution")])).tone == "warning"


def test_a_curve_runs_in_order_and_a_map_has_each_run_in_its_cell():
    across, up = key("a", [3, 1, 2], [0, 0, 1, 1, 2, 2]), key("b", ["x", "y"], [0, 1] * 3)
    measure = Measure("m", "", np.array([30, 31, 10, 11, 20, np.nan]))
    figure = grid_map(measure, across, up, [Marks("", np.array([1]), "x", np.full(6, "red"))]).figure
    trace, crosses = figure["data"]
    assert (crosses["x"][0], round(crosses["y"][0])) == (2, 1)
    assert figure["layout"]["xaxis"]["ticktext"] == ["1", "2", "3"]
    np.testing.assert_equal(trace["z"], [[10, 20, 30], [11, np.nan, 31]])
    first, second = curves(measure, across, [], up).figure["data"]
    assert (first["name"], first["y"].tolist(), second["name"]) == ("x", [10, 20, 30], "y")


def test_a_marked_case_without_the_measure_is_marked_on_the_axis():
    along, measure = key("a", [28, 32, 36], [0, 1, 2]), Measure("m", "", np.array([1, 2, np.nan]))
    figure = curves(measure, along, [Marks("Ended early", np.array([2]), "x", np.full(6, "red"))]).figure
    assert (figure["data"][-1]["x"].tolist(), figure["data"][-1]["yaxis"]) == ([36], "y2")
    assert figure["layout"]["xaxis"]["ticktext"] == ["28", "32", "36"]


def test_explained_shares_match_the_closed_form_of_the_ishigami_function():
    x = np.random.default_rng(1).uniform(-np.pi, np.pi, (3, 20_000))
    measure = Measure("m", "", np.sin(x[0]) + 7 * np.sin(x[1]) ** 2 + 0.1 * x[2] ** 4 * np.sin(x[0]))
    parts = np.array([(1 + 0.1 * np.pi**4 / 5) ** 2 / 2, 49 / 8, 0])
    variance = parts.sum() + 0.01 * np.pi**8 * (1 / 18 - 1 / 50)
    shares = [explained_share(measure, key("k", values, np.arange(len(values)))) for values in x]
    assert shares == pytest.approx(parts / variance, abs=0.02)


@pytest.mark.parametrize(
    ("count", "seed", "heading"),
    [(1, None, "Curves"), (2, None, "Maps"), (2, 0, "Maps"), (3, None, "What matters")],
)
def test_the_page_draws_and_text_stays_text(tmp_path, count, seed, heading):
    picks = np.indices([3] * count).reshape(count, -1)
    values = [[HOSTILE, "<b>b</b>", "%{x}"], [1, 2, 3], [4, 5, 6]]
    keys = [key(f"{HOSTILE}{index}", values[index], picks[index]) for index in range(count)]
    table = pd.DataFrame(
        {"status": "done", "offtracking": picks.sum(axis=0) + 0.5, "peak_ay": np.nan, "reason": ""}
    )
    table.loc[0, ["status", "offtracking", "reason"]] = "invalid", np.nan, HOSTILE
    verdicts = [judged("no_result", reason=HOSTILE), judged("wheel_lift"), *[Verdict()] * (3**count - 2)]
    example = load_scenario("lane-change", {"name": HOSTILE})
    sweep = Sweep("run", example, keys, seed, ["offtracking", "peak_ay"], table, verdicts)
    (tmp_path / "report.html").write_bytes(sweep_page(sweep))
    with open_page(tmp_path / "report.html") as page:
        assert page.locator("h2").first.inner_text() == heading
        assert page.locator("h1").inner_text() == f"Sweep: {HOSTILE}"
        assert (
            page.locator(".plot").first.locator(".xtick").all_text_contents()[-3:] == values[0] or count == 3
        )
        assert f"{3**count - 1} of {3**count} cases done; 1 invalid" in page.inner_text("body")
        assert "Wheel lift (1)" in page.locator(".plot").first.locator(".legendtext").all_text_contents()
        assert not page.locator("img").count()
        if (count, seed) == (2, None):
            first = page.locator(".plot").first
            assert first.locator(".ytitle").text_content().endswith(", m/s")
            assert first.locator(".ytick text").all_text_contents() == ["1", "2", "3"]
