import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from roadrig.api.run import run
from roadrig.errors import InputError
from roadrig.simulation.results import RunFailed
from tests.synthetic import synthetic_run

SHORT = {"duration": 3, "manoeuvre.speed": "70 km/h"}


def summary_in(folder):
    return json.loads((folder / "summary.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    return run("lane-change", SHORT, folder), folder


def test_the_files_hold_what_python_gets(saved):
    result, folder = saved
    table = pd.read_csv(folder / "results.csv")
    pd.testing.assert_frame_equal(table, result.table, rtol=1e-9, atol=1e-20)
    assert table.columns[0] == "time"
    summary = summary_in(folder)
    assert (summary["format"], summary["status"], summary["measures"]) == (1, "done", result.measures)
    assert [item["key"] for item in summary["assumed"]] == [item.key for item in result.assumed]
    assert summary["input"]["manoeuvre"]["speed"] == "70 km/h"


def test_a_summary_repeats_its_run_and_writes_nothing_unasked(saved, tmp_path, monkeypatch):
    result, folder = saved
    monkeypatch.chdir(tmp_path)
    pd.testing.assert_frame_equal(run(folder / "summary.json").table, result.table, check_exact=True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "is not valid JSON"),
        ("[" * 100_000, "is not valid JSON"),
        ("[]", "is not the summary.json of"),
        ('{"format": 2}', "has format 2"),
        ('{"command": "modes", "input": {}}', "is not the summary.json of"),
        ('{"command": "run", "input": {}, "controllers": ["mine"]}', "had Python controllers"),
        ('{"command": "run", "input": {}}', "vehicle: is required"),
    ],
    ids=range(7),
)
def test_a_summary_that_cannot_be_repeated_is_refused(tmp_path, text, cause):
    (tmp_path / "summary.json").write_text(text)
    with pytest.raises(InputError, match=f"summary.json: .*{cause}"):
        run(tmp_path / "summary.json")


def test_a_users_file_is_refused_before_the_simulation(tmp_path):
    (tmp_path / "report.html").write_text("mine")
    tasks = []
    with pytest.raises(InputError, match="in the way"):
        run("lane-change", output=tmp_path, progress=lambda task, done: tasks.append(task))
    assert not tasks


def test_results_that_are_replayed_are_not_replaced_by_the_replay(saved):
    _, folder = saved
    scenario = {
        "vehicle": "tractor-semitrailer",
        "manoeuvre": {"kind": "replay", "file": folder / "results.csv"},
    }
    with pytest.raises(InputError, match=r"results\.csv is an input"):
        run(scenario, output=folder)


@pytest.mark.parametrize("rows", [0, 1, 300])
def test_a_failed_run_keeps_its_results_and_says_that_it_failed(tmp_path, monkeypatch, rows):
    def fail(scenario, progress, controllers):
        whole = synthetic_run(scenario)
        whole.table.iloc[299, 1:] = np.nan
        raise RunFailed("trailer diverged at 3 s", replace(whole, rows=whole.rows.at(slice(rows))))

    monkeypatch.setattr("roadrig.simulation.stepper.simulate", fail)
    with pytest.raises(RunFailed, match="diverged at 3 s\nThe results so far are in"):
        run("lane-change", output=tmp_path)
    summary = summary_in(tmp_path)
    assert (summary["status"], summary["failure"]) == ("failed", "trailer diverged at 3 s")
    assert set(summary["measures"].values()) <= {None}
    assert len(pd.read_csv(tmp_path / "results.csv")) == rows
    assert "The simulation failed" in (tmp_path / "report.html").read_text(encoding="utf-8")
