"""One page with the blocks that are hardest to fit, on a phone and on paper."""

import numpy as np
import pytest

from roadrig.description.loading import load_vehicle
from roadrig.report.blocks import Folded, Section, Table
from roadrig.report.drawings.combination import vehicle_section
from roadrig.report.page import MOST_BYTES, render_page
from roadrig.report.plots import Line, Mark, line_plot
from tests.browser import cut_off, open_page, overprinted

TIME = np.linspace(0, 4, 200)
EVENTS = [Mark(3.2, "wheel lift"), Mark(3.3, "tyre range"), Mark(4.0, "rollover"), Mark(0.5, "wheel lock")]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    plot = line_plot(
        "Roll", "Time, s", "deg", [Line(f"unit {n}", TIME, n * TIME**2) for n in range(6)], x_marks=EVENTS
    )
    note = "A note that is as long as the longest on a scorecard, with many words. " * 3
    scorecard = Table(
        ("Measure", "Value", "Limit", "Result", "Note"), [("Swept path", "7.39 m", "7.4", "met", note)]
    )
    cases = Table([f"Measure_{n}" for n in range(24)], [[f"{n}.2345" for n in range(24)]])
    sections = [
        Section("Plots", [plot, scorecard, Folded("Every case", [cases, plot])]),
        vehicle_section(load_vehicle("a-double")),
    ]
    path = tmp_path_factory.mktemp("layout") / "report.html"
    path.write_bytes(render_page("Layout", "", sections))
    with open_page(path, width=390, touch=True) as page:
        yield page


def test_on_a_phone_nothing_is_off_the_screen_or_overprinted(page):
    assert (cut_off(page), overprinted(page)) == ([], [])
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_event_labels_lie_above_the_lines(page):
    plot = page.locator(".plot").first
    labels = [label.bounding_box() for label in plot.locator(".annotation-text").all()]
    assert len(labels) == len(EVENTS)
    assert (
        max(box["y"] + box["height"] for box in labels) <= plot.locator(".nsewdrag").bounding_box()["y"] + 2
    )


def test_a_swipe_on_a_plot_scrolls_the_page_and_does_not_zoom(page):
    plot = page.locator(".plot").first
    box, before = plot.locator(".nsewdrag").bounding_box(), plot.evaluate("plot => plot.layout.yaxis.range")
    device = page.context.new_cdp_session(page)
    for step in range(7):
        point = {"x": 200, "y": box["y"] + box["height"] - 10 - 25 * step}
        device.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if step else "touchStart", "touchPoints": [point]},
        )
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("() => scrollY > 50")
    assert plot.evaluate("plot => plot.layout.yaxis.range") == before


@pytest.mark.parametrize("width", [390, 1700])
def test_paper_loses_nothing_from_any_window(page, width):
    page.set_viewport_size({"width": width, "height": 900})
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert (cut_off(page), overprinted(page)) == ([], [])
    assert 670 < page.locator("body").bounding_box()["width"] <= 182 / 25.4 * 96
    assert page.get_by_text("23.2345").is_visible()
    assert page.locator(".plot:visible:has(.main-svg)").count() == page.locator(".plot").count()
    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert not page.get_by_text("23.2345").is_visible()


def test_a_page_of_many_long_lines_is_thinned_to_size_and_keeps_its_peaks():
    time, noise = np.linspace(0, 600, 2400), np.random.default_rng(0).normal(size=(120, 2400))
    noise[77, 1234] = 12.345
    plots = [
        line_plot("", "Time, s", "kN", [Line("", time, row) for row in rows]) for rows in np.split(noise, 20)
    ]
    html = render_page("Long", "", [Section("Plots", plots)])
    assert len(html) < MOST_BYTES < 7e6
    assert b"12.345" in html
