import csv
import re
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from fmpy.validation import validate_fmu

from roadrig.api.export import export
from roadrig.api.run import run
from roadrig.cli.main import main
from roadrig.description.loading import load_vehicle
from roadrig.fmi import export as fmi_export
from roadrig.fmi.importer import fmpy
from roadrig.toolchain.library import ROOT
from roadrig.toolchain.platforms import host_platform
from tests.interoperability import pyfmi_environment


def static_inputs(exported, unit):
    with exported.static_forces.open() as table:
        return {row["input"]: float(row["value"]) for row in csv.DictReader(table) if row["fmu"] == unit}


@pytest.mark.parametrize(
    "vehicle", ["tractor-semitrailer", "a-double", "car-caravan", "motorcycle", "superbike"]
)
def test_under_the_static_forces_each_exported_body_stays_at_rest(vehicle, tmp_path):
    exported = export(vehicle, platforms=[host_platform()], output=tmp_path)
    assert exported.fmus
    for unit, fmu in exported.fmus.items():
        outputs = ["VCpF[1]", "VCpF[2]", "VCpR[1]", "VCpR[2]"]
        if vehicle not in ("motorcycle", "superbike"):
            outputs = [f"{name}[{axis}]" for name in ("Vb", "pqr") for axis in (1, 2, 3)]
        inputs = static_inputs(exported, unit)
        result = fmpy.simulate_fmu(
            fmu, fmi_type="CoSimulation", stop_time=0.5, start_values=inputs, output=outputs
        )
        assert max(np.abs(result[name]).max() for name in outputs) < 1e-4, unit


def test_a_motorcycles_initial_speed_is_exported_but_a_run_starts_at_its_own(tmp_path):
    vehicle = {"kind": "motorcycle", "body": {"CpRrVx0": 20}}
    fmu = export(vehicle, platforms=[host_platform()], output=tmp_path).fmus["motorcycle"]
    assert fmpy.simulate_fmu(fmu, stop_time=0.01, output=["VCpR[1]"])["VCpR[1]"][0] == 20
    ridden = run({"vehicle": vehicle, "duration": 0.1, "manoeuvre": {"kind": "straight", "speed": 5}})
    assert ridden.table["speed"].to_numpy() == pytest.approx(5)


@pytest.fixture(scope="module")
def caravan(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    with pytest.raises(SystemExit) as ending:
        main(["export", "car-caravan", "--set", "units.2.aero.Cd=0.61", "-o", str(folder)])
    assert ending.value.code == 0
    return folder / f"{load_vehicle('car-caravan').units[1].name}.fmu"


def test_the_description_and_the_binary_both_start_with_the_units_parameters(caravan):
    assert validate_fmu(str(caravan)) == []
    variables = [
        each for each in fmpy.read_model_description(caravan).modelVariables if each.causality == "parameter"
    ]
    described = {each.name: float(each.start) for each in variables if each.type == "Real"}
    result = fmpy.simulate_fmu(caravan, fmi_type="CoSimulation", stop_time=0.01, output=list(described))
    assert {name: result[name][0] for name in described} == described
    assert described["Cd"] == 0.61
    assert described["m"] == load_vehicle("car-caravan").units[1].sprung_mass


def test_an_fmu_holds_three_systems_binaries_its_sources_licences_and_documentation(caravan, tmp_path):
    with zipfile.ZipFile(caravan) as archive:
        archive.extractall(tmp_path)
    folders = {folder.name for folder in (tmp_path / "binaries").iterdir()}
    assert folders - {"aarch64-linux"} == {"aarch64-darwin", "darwin64", "linux64", "win64"}
    assert (tmp_path / "sources/TrailerBody1Axle.c").exists()
    for file in tmp_path.rglob("*.*"):
        assert not [place for place in (str(ROOT), "/tmp/roadrig-") if place.encode() in file.read_bytes()], (
            file
        )

    text = (tmp_path / "documentation/index.html").read_text(encoding="utf-8")
    assert "modelica://" not in text
    links = re.findall(r'<li><a href="(.*?)"', text)
    assert all(
        words in text for words in ("SAE J670", "FSusp", "Info.BdyFrm.Cg.Acc.ay", "0.61", "macos-arm64")
    )
    assert {
        "licenses/openmodelica-runtime.txt",
        "licenses/cminpack.txt",
        "modelica/RoadRig/package.mo",
    } <= set(links)
    assert all((tmp_path / "documentation" / link).exists() for link in links)


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("linux-aarch64", {"linux-aarch64", "windows-x86_64", "macos-arm64"}),
        ("macos-x86_64", {"linux-x86_64", "windows-x86_64", "macos-x86_64"}),
        ("windows-x86_64", {"linux-x86_64", "windows-x86_64", "macos-arm64"}),
    ],
)
def test_the_default_is_this_machine_and_the_commonest_of_the_other_systems(host, expected, monkeypatch):
    monkeypatch.setattr(fmi_export, "host_platform", lambda: host)
    assert set(fmi_export.choose_platforms()) == expected


@pytest.mark.parametrize(
    ("platforms", "cause"),
    [
        (["linux-x86_64", "linux-riscv"], "linux-riscv: unknown"),
        (["win64"], "windows-x86_64"),
    ],
)
def test_bad_platforms_are_refused_before_anything_is_written(platforms, cause, tmp_path, capsys):
    with pytest.raises(SystemExit) as ending:
        main(
            [
                "export",
                "motorcycle",
                "-o",
                str(tmp_path / "out"),
                *(f"--platform={each}" for each in platforms),
            ]
        )
    assert ending.value.code == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def last_speed(printed):
    """The examples' speed at the end, after checking that the body stood still until it was pushed."""
    speeds = {
        line.split()[0]: float(line.split()[2]) for line in printed.splitlines() if line.endswith("m/s")
    }
    assert abs(speeds["0.50"]) < 1e-5
    return speeds["1.00"]


@pytest.mark.skipif(sys.platform != "linux", reason="PyFMI is fetched for Linux")
def test_the_examples_accelerate_an_exported_body_as_newton_says(tmp_path):
    unit = load_vehicle("car-caravan").units[1]
    native = export("car-caravan", platforms=[host_platform()], output=tmp_path / "native").fmus[unit.name]
    x86 = export("car-caravan", platforms=[pyfmi_environment.PLATFORM], output=tmp_path / "x86").fmus[
        unit.name
    ]

    with_fmpy = subprocess.check_output(
        [sys.executable, ROOT / "examples/push_with_fmpy.py", native], text=True
    )
    with_pyfmi = pyfmi_environment.run_python(ROOT / "examples/push_with_pyfmi.py", x86, folder=tmp_path)
    for printed in (with_fmpy, with_pyfmi):
        assert last_speed(printed) == pytest.approx(100 * 0.5 / unit.loaded_mass, rel=1e-3)
