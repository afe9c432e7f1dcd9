"""The `roadrig` program: finds the commands, and turns errors into a message and an exit status."""

import atexit
import gc
import importlib
import logging
import os
import pkgutil
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from roadrig.cli import commands
from roadrig.cli.terminal import show, show_error
from roadrig.errors import RoadrigError
from roadrig.garbage import collect_seldom
from roadrig.version import __version__


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line. Always ends by raising SystemExit."""
    collect_seldom()
    atexit.register(gc.freeze)
    # The matrices are small, and the threads that NumPy would start for them spin for a third of a second.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Looking for pydantic's plugins reads every installed package's metadata.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    log = logging.getLogger("roadrig")
    log.setLevel(logging.INFO)
    log.handlers = [_Notes()]
    try:
        _application(sys.argv[1:] if arguments is None else arguments)(arguments, prog_name="roadrig")
    except RoadrigError as error:
        show_error(str(error))
        sys.exit(error.exit_status)
    except OSError as error:
        show_error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(RoadrigError.exit_status)
    except MemoryError:
        show_error("out of memory. Try a shorter duration or a longer output_interval.")
        sys.exit(RoadrigError.exit_status)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        show(record.getMessage(), "yellow")


def _application(arguments: Sequence[str]) -> typer.Typer:
    """With only the command that is asked for, if there is one."""
    application = typer.Typer(
        callback=_roadrig,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    modules = {
        module.name.replace("_", "-"): module.name for module in pkgutil.iter_modules(commands.__path__)
    }
    for name in modules.keys() & arguments[:1] or modules:
        application.command(name)(importlib.import_module(f"{commands.__name__}.{modules[name]}").command)
    return application


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"roadrig {__version__}")
        raise typer.Exit


def _roadrig(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Trailer and motorcycle dynamics. Start with: roadrig run lane-change

    Exit status: 0 done, 1 the simulation failed, 2 bad input.
    """
