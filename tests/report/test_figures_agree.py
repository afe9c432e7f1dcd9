"""Figures that a reader sets beside each other, as Chromium shows them. All pages share one browser."""

import re

import numpy as np
import pytest

import roadrig
from roadrig.analysis.measures.run import run_measures
from roadrig.analysis.verdict import judge_run
from roadrig.report.blocks import Section
from roadrig.report.drawings.path import path_plot
from roadrig.report.page import render_page
from roadrig.report.run.page import run_page
from roadrig.report.units import use_units
from tests.analysis.modes import yaw_plane
from tests.browser import open_page, readouts, seek
from tests.synthetic import SPEED, TIME, scenario_of, synthetic_run


@pytest.fixture(scope="module")
def show(tmp_path_factory):
    blank = tmp_path_factory.mktemp("figures") / "blank.html"
    blank.write_bytes(render_page("Blank", "", []))
    with open_page(blank) as page:

        def load(html):
            blank.write_bytes(html)
            page.reload(timeout=120_000)
            page.wait_for_selector("body[data-ready]", timeout=120_000)
            return page

        yield load


def report_in(folder):
    return (folder / "report.html").read_bytes()


def card(page, label):
    return page.locator(".key-figures > div", has_text=label)


def test_the_modes_page_gives_the_range_that_its_curves_cover_and_one_critical_speed(show, tmp_path):
    with use_units("us"):
        roadrig.modes(yaw_plane.solo_car(1.9, Af=20, Cd=1), output=tmp_path, lowest=15)
    page = show(report_in(tmp_path))
    text = page.inner_text("body")
    drawn = page.locator(".plot").first.evaluate("plot => Math.max(...plot.data.flatMap((line) => line.x))")
    examined = re.search(r"No speed above ([\d.]+) mph was examined, since .* cannot run straight", text)
    assert drawn == pytest.approx(float(examined[1]), abs=0.01)
    assert f"to {examined[1]} mph, on a level road" in text
    critical = re.findall(r"(?:Critical speed|unstable above|critical:)\s([\d.]+)\smph", text)
    assert len(critical) >= 3 and len(set(critical)) == 1


def test_a_sliding_car_has_both_its_speeds_named(show):
    yaw = 0.13 * TIME
    signals = {"car.yaw": yaw, "caravan.yaw": yaw, "speed": SPEED * np.cos(yaw), "ground_speed": SPEED}
    run = synthetic_run(scenario_of("car-caravan"), signals)
    measures = run_measures(run)
    page = show(run_page(run, measures, judge_run(run, measures)))
    seek(page, 10)
    shown = readouts(page)
    assert (shown["Speed over the ground"], shown["Forward speed"]) == ("72.0 km/h", "19.3 km/h")
    plot = page.locator("figure").filter(has=page.get_by_role("heading", name="Speed", exact=True))
    assert plot.locator(".legendtext").count() == 2


def test_the_area_that_a_pivoting_trailer_sweeps_is_painted_with_no_holes(show):
    scenario = scenario_of("car-caravan")
    signals = {"caravan.yaw": 0.35 * TIME, "caravan.axle1.x": 0 * TIME, "caravan.axle1.y": 50 + 0 * TIME}
    plot = path_plot(synthetic_run(scenario, signals).rows, scenario.vehicle)
    places = 50j + np.outer(np.linspace(0.3, 2.6, 6), np.exp(1j * np.arange(0, 6.28, 0.2))).ravel()
    page = show(render_page("Swept", "", [Section("Path", [plot])]))
    painted = page.locator(".plot").evaluate(
        """(plot, places) => {
            const { xaxis, yaxis } = plot._fullLayout;
            const areas = [...plot.querySelectorAll(".scatterlayer .trace")]
                .filter((trace) => trace.__data__[0].trace.name === "swept area")
                .flatMap((trace) => [...trace.querySelectorAll(".js-fill")]);
            return places.map(([x, y]) =>
                areas.some((area) => area.isPointInFill(new DOMPoint(xaxis.l2p(x), yaxis.l2p(y)))));
        }""",
        [[place.real, place.imag] for place in [*places.tolist(), 20 + 50j]],
    )
    assert painted == [True] * len(places) + [False]


def test_a_test_cycle_has_one_speed_error_and_each_peak_its_time(show, tmp_path):
    weak = {
        "kind": "motorcycle",
        "spec": {"kerb_mass": 120},
        "engine": {"kind": "electric", "max_power": 700},
    }
    result = roadrig.run("bike-wmtc", {"vehicle": weak, "duration": 45}, output=tmp_path)
    error, page = 3.6 * result.measures["speed_error"], show(report_in(tmp_path))
    assert card(page, "Speed error").locator(".value").inner_text() == f"{error:.2f} km/h"
    text = page.inner_text("body")
    assert re.findall(r"The speed is ([\d.]+) km/h from", text) == [f"{error:.1f}"]
    assert len(re.findall(r"(?i)speed error|largest difference", text)) == 2  # the card's label and its note
    for label in ("Speed error", "Rear squat", "Front travel used", "Rear travel used"):
        assert re.search(r"at [\d.]+\ss, after \d+\sm", card(page, label).inner_text())
