"""Sweeps on a real scheduler with two worker processes."""

import shutil
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from distributed import Client

import roadrig
from roadrig.description.catalogue import builtin_tyres
from roadrig.errors import InputError, SimulationError
from roadrig.progress import silent
from roadrig.sweeps import cluster as clusters
from roadrig.sweeps.cases import Cases
from roadrig.sweeps.design import plan
from roadrig.sweeps.job import Job
from roadrig.toolchain.platforms import host_platform
from tests.fmi.test_fmu import BINARY, DESCRIPTION
from tests.sweeps.servers import Cluster, case_processes, is_running, wait_until

SHORT = {"duration": 2}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.workers = [cluster.add_worker(), cluster.add_worker()]
        yield cluster


@pytest.fixture
def client(cluster):
    with Client(cluster.address, set_as_default=False) as client:
        client.wait_for_workers(2)
        yield client


def assert_rows_equal_single_runs(table, vary, source, overrides):
    design = plan(vary)
    assert len(table) == len(design)
    for run, row in table.iterrows():
        single = pd.Series(roadrig.run(source, overrides | design.case(run)).measures, dtype=float)
        assert row["status"] == "done", row["reason"]
        assert row[single.index].tolist() == pytest.approx(single.tolist(), rel=1e-8, nan_ok=True)


def test_rows_equal_single_runs_though_the_files_are_gone(cluster, client, tmp_path, monkeypatch):
    original, folder = tmp_path / "original", tmp_path / "inputs"
    roadrig.examples("car-caravan", original)
    shutil.copy(builtin_tyres()["car"], original / "other.tir")
    (original / "left.csv").write_text("time,steer\n0,0\n0.5,0\n1,-0.01\n2,0\n")
    (original / "right.csv").write_text("time,steer\n0,0\n0.5,0\n1,0.02\n2,0\n")
    (original / "log.toml").write_text(
        'vehicle = "car-caravan.toml"\n[manoeuvre]\nkind = "replay"\nspeed = 20\n'
    )
    shutil.copytree(original, folder)
    monkeypatch.chdir(tmp_path)
    vary = {
        "vehicle.tyres.caravan.file": "inputs/caravan.tir,inputs/other.tir",
        "manoeuvre.file": "inputs/left.csv,inputs/right.csv",
    }

    def remove_the_files(task, done):
        if task.startswith("Connecting"):
            shutil.rmtree(folder)

    table = roadrig.sweep("inputs/log.toml", vary, scheduler=cluster.address, progress=remove_the_files).table
    assert not folder.exists()
    original.rename(folder)
    assert_rows_equal_single_runs(table, vary, "inputs/log.toml", {})
    assert table["peak_ay"].nunique() == 4
    wait_until(lambda: not any(case_processes(worker.pid) for worker in cluster.workers))
    assert not list(cluster.folder.rglob("*.tir"))


def test_a_killed_worker_loses_nothing_and_a_new_one_joins_in(cluster, client):
    vary = {"manoeuvre.speed": "15:25:10"}

    def replace_the_workers(task, done):
        if done and len(cluster.workers) == 2:
            orphans = [child for worker in cluster.workers for child in case_processes(worker.pid)]
            for worker in cluster.workers:
                worker.kill()
            cluster.workers += [cluster.add_worker(), cluster.add_worker()]
            wait_until(lambda: not any(is_running(orphan.pid) for orphan in orphans))

    table = roadrig.sweep(
        "caravan-sway", vary, SHORT, scheduler=cluster.address, progress=replace_the_workers
    ).table
    assert len(cluster.workers) == 4
    del cluster.workers[:2]
    assert_rows_equal_single_runs(table, vary, "caravan-sway", SHORT)


def test_a_case_that_goes_wrong_takes_no_other_with_it(cluster, client, tmp_path):
    library, fmu = tmp_path / "library", tmp_path / "unruly.fmu"
    source = Path(__file__).with_name("unruly.c")
    subprocess.run(
        [sys.executable, "-m", "ziglang", "cc", "-shared", "-O1", "-o", library, source], check=True
    )
    with zipfile.ZipFile(fmu, "w") as archive:
        archive.writestr("modelDescription.xml", DESCRIPTION)
        archive.write(library, BINARY)
    overrides = SHORT | {
        "fmus": [{"name": "unruly", "file": fmu, "sample_time": 0.1, "inputs": {"u": "speed"}}]
    }
    single = roadrig.run("caravan-sway", overrides)  # which also keeps compiling out of the timeout
    changes = [{"gain": 1}, {"gain": 14}, {"gain": 13}, {"gain": -1}, {"gian": 1}, {"gain": 2}]
    table = roadrig.sweep(
        "caravan-sway", {"fmus.unruly.parameters": changes}, overrides, scheduler=cluster.address, timeout=6
    ).table
    assert table["status"].tolist() == ["done", "timed out", "failed", "invalid", "invalid", "done"]
    for reason, expected in zip(
        table["reason"][1:], ["more than 6 s", "signal", "gain is -1", "gian"], strict=False
    ):
        assert expected in reason
    assert table["peak_ay"].notna().tolist() == [True, False, False, False, False, True]
    assert table["peak_ay"][5] == pytest.approx(single.measures["peak_ay"], rel=1e-8)
    assert all(worker.poll() is None for worker in cluster.workers)


def test_a_worker_with_another_version_is_refused(cluster, client):
    def set_version(version):
        import roadrig.version

        roadrig.version.__version__ = version

    worker = next(iter(client.nthreads()))
    client.run(set_version, "0.0.1", workers=[worker])
    try:
        with pytest.raises(InputError, match=f"the worker {worker} has roadrig 0.0.1"):
            roadrig.sweep("caravan-sway", {"manoeuvre.speed": [20]}, scheduler=cluster.address)
    finally:
        client.run(set_version, roadrig.__version__)


def test_a_scheduler_that_dies_is_an_error_and_the_rows_so_far_are_saved(tmp_path):
    def kill_the_scheduler(task, done):
        if done:
            cluster.scheduler.kill()

    with (
        Cluster(tmp_path) as cluster,
        pytest.raises(SimulationError, match="connection to the cluster was lost"),
    ):
        cluster.add_worker("--nanny")  # as by default, which makes the worker a daemon
        roadrig.sweep(
            "caravan-sway",
            {"manoeuvre.speed": "15:25:50"},
            SHORT,
            tmp_path,
            scheduler=cluster.address,
            progress=kill_the_scheduler,
        )
    (saved,) = tmp_path.glob("saved-rows/*.jsonl")
    assert '"status": "done"' in saved.read_text()


def test_a_scheduler_that_is_not_there(monkeypatch):
    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(InputError, match=f"--scheduler {address}: cannot connect"):
            roadrig.sweep("caravan-sway", {"manoeuvre.speed": [20]}, scheduler=address)


def test_a_worker_of_another_platform_gets_bodies_built_for_it(tmp_path):
    job = Job(Cases("motorcycle", "modes", {}, plan({"body.RdrMass": [80]})), None, silent)
    other, header = ("linux-x86_64", 62) if host_platform() != "linux-x86_64" else ("linux-aarch64", 183)
    (tmp_path / "body.fmu").write_bytes(job.files_for(other, silent)["bodies/MotorcycleBody.fmu"])
    with zipfile.ZipFile(tmp_path / "body.fmu") as fmu:
        assert fmu.read("binaries/linux64/MotorcycleBody.so")[18] == header
