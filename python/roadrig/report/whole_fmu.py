"""The documentation inside the FMU of a whole vehicle."""

from collections.abc import Sequence
from typing import assert_never

from roadrig.cosim.as_fmu.interface import PackagedRig, Port
from roadrig.description.motorcycle.machine import Motorcycle
from roadrig.description.origin import Described
from roadrig.description.scenario import Vehicle
from roadrig.description.vehicle import Combination
from roadrig.report.blocks import Folded, Paragraph, Section, Table
from roadrig.report.drawings.combination import vehicle_section
from roadrig.report.drawings.motorcycle import motorcycle_section
from roadrig.report.inputs import input_section
from roadrig.report.page import render_page
from roadrig.report.units import use_units

_USE = (
    "With no input set, the vehicle runs straight and steady at initial_speed, which may be from "
    "{least:.3g} to {most:.3g} m/s. Each input adds to what the vehicle does itself, and is held over a "
    "step. The speed control works against drive_force, and at an initial_speed of 0 it holds the brakes: "
    "set hold_speed to false to drive the vehicle yourself.",
    "A step may have any length. The FMU divides it evenly into its own, of at most {step:.3g} ms. Outputs "
    "belong to the end of the last step, so no loop through the FMU is algebraic. After a rollover or a "
    "jackknife they stay as they are.",
    "Units are SI, with angles in radians. Axes are SAE: x forward, y right, z down. The origin is on the "
    "road, under the first axle of a combination.",
)
_LICENCES = (
    "The folder licenses holds roadrig's licence and those of the code compiled in, and the folder "
    "modelica the bodies' equations. This product includes software developed by the University of "
    "Chicago, as Operator of Argonne National Laboratory."
)


def whole_fmu_page(
    described: Described, vehicle: Vehicle, packaged: PackagedRig, version: int, platforms: Sequence[str]
) -> bytes:
    """In SI units, as the FMU's variables are."""
    speed, step = packaged.parameter, 1e3 * packaged.timing.step
    use = [Paragraph(text.format(least=speed.minimum, most=speed.maximum, step=step)) for text in _USE]
    inputs, outputs = [speed, *packaged.inputs], packaged.outputs
    with use_units("si"):
        sections = [
            Section("Use", use),
            _drawing(vehicle),
            Section("Variables", [_table("parameter and inputs", inputs), _table("outputs", outputs)]),
            input_section(described),
            Section("Licences", [Paragraph(_LICENCES)]),
        ]
        subtitle = (
            f"The whole vehicle as an FMI {version}.0 FMU for co-simulation, on {', '.join(platforms)}."
        )
        return render_page(packaged.name, subtitle, sections)


def _drawing(vehicle: Vehicle) -> Section:
    match vehicle:
        case Combination():
            return vehicle_section(vehicle)
        case Motorcycle():
            return motorcycle_section(vehicle)
        case _:
            assert_never(vehicle)


def _table(title: str, ports: Sequence[Port]) -> Folded:
    def start(port: Port) -> str:
        if port.causality == "output":
            return ""
        return str(bool(port.start)).lower() if port.is_boolean else f"{port.start:.6g}"

    rows = [(port.name, start(port), port.unit, port.description) for port in ports]
    return Folded(
        f"The {title}: {len(ports)}", [Table(("Name", "Start", "Unit", "Meaning"), rows, right=(1,))]
    )
