"""A wired rig as plain arrays of addresses and slots, which is all that the compiled loops see."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from roadrig.cosim.compiling import ArrayOf, Reals

WIDTHS = (6, 3, 1)
"""How many slots in a row are copied at once."""
SPAN = np.dtype(
    [(name, np.uint32) for name in ("sixes", "threes", "ones", "end_copy", "first_sum", "end_sum")]
)
"""The rows of `copies`, for each of the `WIDTHS`, and of `sums` that fill some inputs. Or all 0, for none."""
CALL = np.dtype(
    [(name, np.int64) for name in ("function", "parameters", "states", "inputs", "outputs", "derivatives")]
    + [("period", np.int64), ("transfers", SPAN), ("twins", np.int64), ("quadruplets", np.int64)]
)
"""`twins` is the function that runs this call and the next at once, or 0; `quadruplets` runs four."""
AT_ONCE = {2: "twins", 4: "quadruplets"}
PORTS = np.dtype([(name, np.int64) for name in ("references", "count", "values", "first")])
FMI_FUNCTIONS = {
    "co-simulation": ("fmi2SetReal", "fmi2GetReal", "fmi2DoStep"),
    "model-exchange": (
        "fmi2SetReal",
        "fmi2GetReal",
        "fmi2SetTime",
        "fmi2SetContinuousStates",
        "fmi2GetDerivatives",
    ),
}
FMU = np.dtype(
    [(name, np.int64) for name in sorted({name for names in FMI_FUNCTIONS.values() for name in names})]
    + [
        (name, np.int64)
        for name in ("fmi2SetRealInputDerivatives", "component", "period", "orders", "state_count")
    ]
    + [(name, PORTS) for name in ("inputs", "outputs", "reported")]
    + [("transfers", SPAN)]
)


class Program(NamedTuple):
    values: Reals
    calls: Annotated[NDArray[Any], ArrayOf(CALL)]
    fmus: Annotated[NDArray[Any], ArrayOf(FMU)]
    first_external: int
    """External components come last in `fmus`, and read their inputs as a row of results does."""
    copies: Annotated[NDArray[np.uint32], ArrayOf(np.uint32, 2)]
    """Target and source, each the first of some slots in a row."""
    sums: Annotated[NDArray[np.uint32], ArrayOf(np.uint32, 2)]
    """The other transfers."""
    sampled_call: int
    row_call: int
    """The calls of sampled blocks begin at the first, and those for rows of results at the second."""
    row_transfers: Annotated[NDArray[Any], ArrayOf(SPAN)]
    """One span."""
    integers: Annotated[NDArray[np.uint32], ArrayOf(np.uint32)]
    """The value references and derivative orders that `fmus` points into."""
