"""The library's file for any platform, and the addresses of its functions in this process."""

import ctypes
import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

from roadrig.cosim.native.contents import name_of
from roadrig.progress import Progress, silent
from roadrig.toolchain.library import PREBUILT
from roadrig.toolchain.platforms import PLATFORMS, host_platform


def library_file(platform: str, progress: Progress = silent) -> Path:
    """A wheel's own. In a checkout, one from the cache, built first if a model has changed."""
    if PREBUILT.exists():
        return PREBUILT / wheel_path(platform)
    from roadrig.cosim.native.build import built_library

    return built_library(platform, progress)


def wheel_path(platform: str) -> Path:
    """Where a wheel keeps that platform's library, within `PREBUILT`."""
    return Path("models", platform + PLATFORMS[platform].suffix)


def address_of(function: Callable[..., Any]) -> int:
    """The address of that function's machine code, or 0 if the library lacks it."""
    return _look_up()(name_of(function).encode()) or 0


@functools.cache
def _look_up() -> Any:
    look_up = ctypes.CDLL(str(library_file(host_platform()))).roadrig_function
    look_up.argtypes, look_up.restype = [ctypes.c_char_p], ctypes.c_void_p
    return look_up
