"""An FMU's process never outlives its run, however that ends."""

import json
import os
import signal
import subprocess
import time

import pytest

import roadrig
from tests.simulation.external.scenarios import scenario
from tests.sweeps.servers import is_running, started, wait_until

HANG = 17


def test_it_ends_with_the_run(strict):
    roadrig.run(scenario(strict.table({}), duration=0.01))
    (process_id,) = strict.noted("made")
    assert process_id != os.getpid()
    assert not is_running(process_id)


@pytest.mark.parametrize(
    ("sent", "hangs"), [(signal.SIGINT, False), (signal.SIGINT, True), (signal.SIGKILL, True)]
)
def test_it_ends_with_a_script_that_has_no_main_guard(strict, tmp_path, sent, hangs):
    table = strict.table(
        {"sample_time": 0.5, "parameters": {"fail.at": 0 if hangs else 1e9, "fail.status": HANG}}
    )
    endless = json.dumps(scenario(table, duration=20_000) | {"output_interval": 1}, default=str)
    script = tmp_path / "script.py"
    script.write_text(
        f"import roadrig\nprint('started', flush=True)\ntry:\n    roadrig.run({endless})\n"
        "except KeyboardInterrupt:\n    print('interrupted')"
    )
    with started([script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as run:
        wait_until(lambda: strict.noted("hanging" if hangs else "made") or run.poll() is not None)
        time.sleep(0.5)
        run.send_signal(sent)
        printed = run.communicate(timeout=30)[0].decode().split()
    assert printed == ["started", "interrupted"][: 1 + (sent == signal.SIGINT)]
    wait_until(lambda: not is_running(strict.noted("made")[0]))
