"""Runs several blocks of one model at once, such as an axle's left and right tyres."""

from dataclasses import dataclass

from roadrig.cosim.compiling import EntryPoint, compiled
from roadrig.cosim.model import Model


def worst(number: float) -> float:
    """The number itself; but in twins the largest of all the blocks', so that they branch together."""
    return number


@dataclass(frozen=True)
class SideBySide:
    """Marks an argument as that record of each of several blocks."""

    record: type
    count: int
    shared: tuple[str, ...]


class Twins(EntryPoint):
    """The model's own source, compiled for 2 or 4 blocks in which the `shared` parameters are the same.

    In C it takes the time, and then the five records of each block. It gives up where the blocks would take
    different branches, and the master then runs fewer at once. So `min`, `max` and `copysign` cost nothing,
    while an `if` on which they often differ loses the gain.
    """

    def __init__(self, model: Model, count: int = 2, shared: tuple[str, ...] = ()) -> None:
        one = compiled(model.function)

        def together(t, p, x, u, y, dx):  # type: ignore[no-untyped-def]
            return one(t, p, x, u, y, dx)

        together.__qualname__ = together.__name__ = f"{one.__name__}_by_{count}"
        self.function, model.twins[count] = together, self
        self.arguments = [float, SideBySide(model.parameters, count, shared)]
        self.arguments += [SideBySide(record, count, ()) for record in model.arguments[2:]]
        self.shared = [model.parameters.layout[name] for name in shared]
