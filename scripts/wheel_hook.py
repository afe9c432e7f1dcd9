"""Hatchling's build hook: compiles the bodies, the models and the master into the wheel."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

TOOLCHAIN_NEEDS = {"filelock", "jinja2", "lazy-loader", "lxml", "platformdirs", "py-rattler", "ziglang"}
MODELS_NEED = {"llvmlite", "numba", "numpy"}


class PrebuildHook(BuildHookInterface):
    def dependencies(self):
        pins = Path(self.root, "constraints.txt").read_text(encoding="utf-8").splitlines()
        return [pin for pin in pins if pin.split("==")[0].lower() in TOOLCHAIN_NEEDS | MODELS_NEED]

    def initialize(self, version, build_data):
        self._prebuilt = tempfile.TemporaryDirectory()
        if version == "editable":  # it runs from the checkout, and builds on demand
            return
        sys.path.insert(0, str(Path(self.root, "python")))
        os.environ.pop("ROADRIG_FMUS", None)  # a wheel's binaries must be those of its own source
        from roadrig.cosim.native.library import library_file, wheel_path
        from roadrig.errors import RoadrigError
        from roadrig.toolchain.platforms import PLATFORMS
        from roadrig.toolchain.prebuild import prebuild

        def show(task, done):
            self.app.display_info(task)

        folder = Path(self._prebuilt.name)
        try:
            prebuild(folder, show)
            for platform in PLATFORMS:
                (folder / wheel_path(platform)).parent.mkdir(exist_ok=True)
                shutil.copyfile(library_file(platform, show), folder / wheel_path(platform))
        except RoadrigError as error:
            self.app.abort(f"The wheel's binaries could not be compiled. {error}")
        build_data["force_include"][self._prebuilt.name] = "roadrig/toolchain/prebuilt"

    def finalize(self, version, build_data, artifact_path):
        self._prebuilt.cleanup()
