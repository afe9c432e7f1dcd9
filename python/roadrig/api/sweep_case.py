"""What a sweep does with one case: the work of the single command, without its files."""

import importlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from roadrig.api.run import run
from roadrig.cosim.native.library import library_file
from roadrig.description.external import Controller
from roadrig.description.loading import load_vehicle
from roadrig.errors import InputError
from roadrig.sweeps.case_result import DONE, CaseResult
from roadrig.toolchain.platforms import host_platform

_SLOW_IMPORTS = {
    "run": "roadrig.simulation.stepper",
    "modes": "roadrig.analysis.modes.study",
    "assess": "roadrig.analysis.assess.run",
}


@dataclass(frozen=True)
class CaseEvaluator:
    over: str
    controllers: Sequence[Controller]
    limits: Mapping[str, Any] | None
    laden_only: bool = False

    def __post_init__(self) -> None:
        for controller in self.controllers:
            if not isinstance(controller, Controller):
                raise InputError(f"controllers: each must be a roadrig.Controller, not {controller!r:.80}")

    def __call__(self, data: dict[str, Any]) -> CaseResult:
        if self.over == "run":
            result = run(data, controllers=self.controllers)
            endings = [f"{event.message}, at {event.time:.2f} s" for event in result.events if event.ends_run]
            kinds = " ".join(dict.fromkeys(event.kind for event in result.events))
            return CaseResult(DONE, result.judgement, _finite(result.measures), "; ".join(endings), kinds)
        if self.over == "modes":
            from roadrig.analysis.modes.study import judged_modes

            measures, verdict = judged_modes(load_vehicle(data["vehicle"]), controllers=self.controllers)
            return CaseResult(DONE, verdict, _finite(measures))
        from roadrig.api.assess import assess

        assessment = assess(
            data, limits=self.limits, controllers=self.controllers, threads=1, laden_only=self.laden_only
        )
        return CaseResult(DONE, assessment.judgement, _finite(assessment.measures))

    def warm_up(self) -> None:
        importlib.import_module(_SLOW_IMPORTS[self.over])
        library_file(host_platform())  # A checkout builds it if the models are new to this machine.


def _finite(measures: Mapping[str, float | None]) -> dict[str, float | None]:
    return {
        name: float(value) if value is not None and math.isfinite(value) else None
        for name, value in measures.items()
    }
