"""Renders sections as one HTML file that works offline."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup
from pydantic_core import to_json

from roadrig.cache import cache_folder
from roadrig.report.blocks import Banner, Block, Folded, Plot, Section
from roadrig.report.conversion import converted_banner, converted_section
from roadrig.report.plots import thinned
from roadrig.report.units import as_typed
from roadrig.version import __version__

MOST_BYTES = 6_900_000
"""A page that would be larger has its lines thinned further, down to their peaks."""

_THINNER = (1200, 700, 400, 200, 100)
_PLOTLY_PLACE = Markup("<plotly/>")
"""The library is most of the page, so it goes in last. Users' text cannot look like this, being escaped."""


def render_page(
    title: str, subtitle: str, sections: Sequence[Section], verdict: Banner | None = None
) -> bytes:
    """The page's HTML as UTF-8, in the chosen units. Sections with no blocks are left out."""
    with as_typed(name for section in sections for name in section.names):
        sections = [converted_section(section) for section in sections if section.blocks]
        verdict = verdict and converted_banner(verdict)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("roadrig.report"),
        bytecode_cache=jinja2.FileSystemBytecodeCache(str(cache_folder("templates"))),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["script_data"] = _script_data
    environment.filters["unbroken"] = partial(re.sub, r"(?<=\d) (?=[a-z]{1,2}\b(,|$))", "\N{NO-BREAK SPACE}")
    environment.filters["kind"] = lambda block: type(block).__name__
    template, plotly = environment.get_template("page.html"), _plotly_script()
    for most_points in _THINNER:
        page = template.render(
            title=title,
            subtitle=subtitle,
            sections=sections,
            verdict=verdict,
            version=__version__,
            plotly=_PLOTLY_PLACE,
        ).encode(errors="replace")
        if len(page) + len(plotly) < MOST_BYTES:
            break
        sections = [
            replace(section, blocks=list(_thinned(section.blocks, most_points))) for section in sections
        ]
    return page.replace(_PLOTLY_PLACE.encode(), plotly, 1)


def _thinned(blocks: Sequence[Block], most_points: int) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Folded):
            yield Folded(block.title, list(_thinned(block.blocks, most_points)))
        else:
            yield thinned(block, most_points) if isinstance(block, Plot) else block


def _script_data(value: Any) -> Markup:
    """JSON that cannot end the script element that holds it."""
    text = to_json(value, inf_nan_mode="null", fallback=lambda array: array.tolist()).decode()
    return Markup(text.replace("<", "\\u003c"))


def _plotly_script() -> bytes:
    # Found without importing the package, which is slow.
    package = find_spec("plotly")
    assert package and package.origin
    return (Path(package.origin).parent / "package_data/plotly.min.js").read_bytes()
