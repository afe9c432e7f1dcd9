import subprocess
import sys

import pytest
from rich.console import Console

from roadrig.cli import commands, terminal
from roadrig.cli.main import main
from roadrig.cli.options import parse_assignments
from roadrig.errors import InputError
from roadrig.version import __version__

HEAVY = {"numpy", "pandas", "scipy", "numba", "pydantic", "pint", "jinja2", "plotly", "fmpy", "distributed"}


def test_help_imports_nothing_heavy():
    process = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "roadrig", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in process.stderr.splitlines()}
    assert process.returncode == 0
    assert "Usage: roadrig" in process.stdout
    assert "typer" in imported
    assert not imported & HEAVY


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"roadrig {__version__}\n"


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        ("errors.InputError('[bold]x[/] \\x1b[2J')", 2, "error: [bold]x[/] ?[2J\n"),
        ("errors.SimulationError('diverged')", 1, "error: diverged\n"),
        ("OSError(28, 'No space left', 'cache')", 1, "error: cache: No space left\n"),
        ("KeyboardInterrupt", 130, ""),
    ],
)
def test_a_new_module_is_a_command_whose_errors_are_messages(
    tmp_path, monkeypatch, capsys, error, status, message
):
    (tmp_path / "trial.py").write_text(f"from roadrig import errors\ndef command(): raise {error}")
    monkeypatch.setattr(commands, "__path__", [str(tmp_path)])
    with pytest.raises(SystemExit) as stop:
        main(["trial"])
    del sys.modules["roadrig.cli.commands.trial"]
    assert (stop.value.code, capsys.readouterr().err) == (status, message)


def test_assignments():
    assert parse_assignments(["a.b = 88 km/h", "name==cmd()"]) == {"a.b": "88 km/h", "name": "=cmd()"}
    with pytest.raises(InputError, match="--set speed: expected KEY=VALUE"):
        parse_assignments(["speed"])


def test_progress_in_a_log_is_a_line_for_each_task(capsys):
    with terminal.progress_display() as progress:
        progress("Compiling [red]", None)
        for step in range(1000):
            progress("Simulating", step / 1000)
    assert capsys.readouterr() == ("", "Compiling [red]\nSimulating\n")


def test_progress_on_a_terminal_is_a_bar(monkeypatch, capsys):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(terminal, "Console", lambda stderr: Console(stderr=stderr, force_terminal=True))
    with terminal.progress_display() as progress:
        progress("Compiling", None)
        progress("Simulating [/]", 0.5)
    shown = capsys.readouterr().err
    assert "Simulating [/]" in shown
    assert "50%" in shown


def test_tables_show_markup_as_it_is(capsys):
    terminal.show_table([("[/bold]", ":smile:")], header=("[red]", "b"))
    assert capsys.readouterr().out.split() == ["[red]", "b", "[/bold]", ":smile:"]


@pytest.mark.parametrize("scenario", ["lane-change", "bike-braking"])
def test_a_run_and_its_report_need_no_pandas(scenario, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "roadrig", "run", scenario, "-o", tmp_path]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "numpy" in imported
    assert not imported & {"pandas", "scipy", "plotly"}
