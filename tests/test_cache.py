"""What is remembered of a file never outlives a change to it."""

import os
import re
import shutil
import time

from roadrig import cache, load_vehicle
from roadrig.description.catalogue import builtin_tyres
from roadrig.description.tyres.tir import read_tir


def test_a_file_that_has_only_just_changed_is_not_remembered(tmp_path):
    (file := tmp_path / "file").write_text("1")
    assert cache.revision([file]) != cache.revision([file])
    assert cache.revision([builtin_tyres()["truck"]]) == cache.revision([builtin_tyres()["truck"]])


def test_a_tyre_file_is_read_again_after_a_change_that_keeps_its_size_and_its_date(tmp_path, monkeypatch):
    file = shutil.copy(builtin_tyres()["truck"], tmp_path / "own.tir")
    monkeypatch.setattr(cache, "_COARSEST_FILE_CLOCK", -1.0)
    before, stat, text = read_tir(file), file.stat(), file.read_bytes()
    for _ in range(3):  # past a tick of the file system's clock
        time.sleep(0.01)
        file.write_bytes(text.replace(b"QSY1", b"QSY9"))
        os.utime(file, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert read_tir(file).coefficients != before.coefficients


def test_a_vehicle_is_resolved_again_after_its_tyre_file_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_COARSEST_FILE_CLOCK", -1.0)
    file, text = tmp_path / "own.tir", builtin_tyres()["truck"].read_text()

    def radius(stated):
        file.write_text(re.sub(r"(UNLOADED_RADIUS\s*=\s*)\S+", rf"\g<1>{stated}", text))
        return load_vehicle("tractor-semitrailer", {"tyres.truck.file": file}).units[0].axles[0].tyre.radius

    assert [radius("0.5"), radius("0.55")] == [0.5, 0.55]
