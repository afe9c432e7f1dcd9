"""A run's signals as NumPy arrays. Importing pandas would take a fifth of a short run's time."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    import pandas as pd

Numbers = NDArray[np.float64]


class TimeSeries:
    """A column for each name, and a row for each time. `len` counts the rows."""

    def __init__(self, names: Sequence[str], values: Numbers) -> None:
        self.names, self.values = names, values
        self._places = {name: place for place, name in enumerate(names)}

    @classmethod
    def of(cls, columns: Mapping[str, ArrayLike]) -> Self:
        """A single number fills its column."""
        return cls(list(columns), np.stack(np.broadcast_arrays(*columns.values()), axis=1, dtype=float))

    def __len__(self) -> int:
        return len(self.values)

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def __getitem__(self, name: str) -> Numbers:
        column = self.values[:, self._places[name]]
        column.flags.writeable = False
        return column

    def change(self, name: str) -> Numbers:
        """That column, less its first value."""
        return self[name] - self[name][0]

    def columns(self, names: Iterable[str]) -> Numbers:
        """A copy of those, as a matrix."""
        return self.values[:, [self._places[name] for name in names]]

    def at(self, rows: slice | Sequence[int] | NDArray[Any]) -> "TimeSeries":
        """Only those rows, by their indices or by a mask."""
        return TimeSeries(self.names, self.values[rows])

    def row(self, index: int) -> dict[str, float]:
        return dict(zip(self.names, self.values[index].tolist(), strict=True))

    def to_frame(self) -> "pd.DataFrame":
        """It shares the values."""
        import pandas as pd

        return pd.DataFrame(self.values, columns=list(self.names), copy=False)
