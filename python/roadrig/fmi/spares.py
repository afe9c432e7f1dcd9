"""Keeps used instances for the next run, since restoring one costs a twentieth of making one."""

import threading
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from roadrig.fmi.description import Kind
from roadrig.fmi.fmu import Fmu
from roadrig.fmi.instance import Instance

MOST_SPARES = 40
"""Both kinds of instance for the longest combination. One more frees the oldest."""


class _Spare(NamedTuple):
    key: Hashable
    instance: Instance
    as_new: object


_spares: deque[_Spare] = deque(maxlen=MOST_SPARES)
_lock = threading.Lock()


@contextmanager
def borrowed(fmu: Fmu, name: str, kind: Kind) -> Iterator[Instance]:
    """An instance as `Fmu.instantiate` gives it, for the length of a `with` block."""
    if not fmu.can_save_state:
        with fmu.instantiate(name, kind) as instance:
            yield instance
        return
    key = (fmu.names, fmu.path, name, kind)
    with _lock:
        if spare := next((each for each in reversed(_spares) if each.key == key), None):
            _spares.remove(spare)
    if spare:
        spare.instance.go_back_to_new(spare.as_new)
    else:
        instance = fmu.instantiate(name, kind)
        spare = _Spare(key, instance, instance.save_state(portable=False))
    try:
        yield spare.instance
    finally:
        if spare.instance.is_sound:
            with _lock:
                _spares.append(spare)
        else:
            spare.instance.close()
