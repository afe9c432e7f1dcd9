"""A setting for roadrig's own processes. As a library, it leaves its host's collector alone."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 250_000


def collect_seldom() -> None:
    """Imports make many objects and little garbage: searching them costs a fifth of a short run."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
