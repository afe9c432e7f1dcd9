import signal
import subprocess

import pandas as pd
import pytest

from roadrig.cli.main import main
from tests.sweeps.servers import case_processes, is_running, started, wait_until

COMMAND = ("sweep", "caravan-sway", "--vary", "manoeuvre.speed=54 km/h:90 km/h:16", "--set", "duration=3")


def call(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main([str(argument) for argument in arguments])
    return stop.value.code, *capsys.readouterr()


def saved_rows(folder):
    return sum(file.read_text().count("\n") for file in folder.glob("saved-rows/*.jsonl"))


def test_ctrl_c_and_a_kill_then_resume_give_the_same_table_and_new_inputs_start_afresh(tmp_path, capsys):
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    assert call(capsys, *COMMAND, "-o", whole)[0] == 0
    table = pd.read_csv(whole / "results.csv")
    assert table.columns[:3].tolist() == ["manoeuvre.speed", "status", "verdict"]
    assert table["manoeuvre.speed"].iloc[[0, -1]].tolist() == [15, 25]

    for stop, status in ((signal.SIGINT, 130), (signal.SIGKILL, -9)):
        before = saved_rows(broken)
        arguments = ["-m", "roadrig", *COMMAND, "-o", broken, "--workers", 1]
        with started(arguments, stderr=subprocess.PIPE, text=True) as process:
            wait_until(lambda before=before: saved_rows(broken) > before)
            children = case_processes(process.pid)
            process.send_signal(stop)
            errors = process.communicate(timeout=60)[1]
        assert process.returncode == status
        assert children
        wait_until(lambda children=children: not any(is_running(child.pid) for child in children))
        assert "Traceback" not in errors
        assert ("the same command resumes" in errors) == (stop == signal.SIGINT)
    saved = saved_rows(broken)
    assert 2 <= saved < 16
    assert not (broken / "results.csv").exists()

    status, out, _ = call(capsys, *COMMAND, "-o", broken)
    assert status == 0
    assert f"Resumed: {saved} of 16 rows" in out
    assert saved_rows(broken) == 16
    assert (broken / "results.csv").read_bytes() == (whole / "results.csv").read_bytes()

    status, out, _ = call(capsys, "sweep", "caravan-sway", "--vary", "manoeuvre.speed=15", "-o", broken)
    assert "Resumed" not in out
    assert "Earlier sweeps here had other inputs" in out
    assert pd.read_csv(broken / "results.csv")["distance"].tolist() == [pytest.approx(180, rel=0.01)]
    assert "Resumed: 16 of 16 rows" in call(capsys, *COMMAND, "-o", broken)[1]
    assert (broken / "results.csv").read_bytes() == (whole / "results.csv").read_bytes()


@pytest.mark.parametrize(
    ("varied", "message"),
    [
        (["manoeuvre.sped=1,2"], "Did you mean 'speed'?"),
        (["manoeuvre.speed"], "expected KEY=VALUE"),
        (["duration=1", "duration=2"], "given twice"),
    ],
)
def test_bad_input_is_status_2(tmp_path, capsys, varied, message):
    options = [f"--vary={each}" for each in varied]
    status, _, errors = call(capsys, "sweep", "lane-change", *options, "-o", tmp_path / "out")
    assert status == 2
    assert message in errors
    assert not (tmp_path / "out").exists()
