import numpy as np
import pytest

from roadrig.analysis.measures.run import run_measures
from roadrig.analysis.verdict import judge_run
from roadrig.report.replay.run import run_replay
from roadrig.report.run.page import run_page
from roadrig.report.run.summary import banner, event_table
from roadrig.simulation.results import Event
from tests.browser import open_page, place_of, seek
from tests.synthetic import SPEED, TIME, scenario_of, synthetic_run

NAME = '<script>alert(1)</script><img src="x"><b>&amp;'


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    log = "time,steer,Trailer.Yaw_Rate [deg/s],<i>pedal\n0,0,0,1\n5,0,4,1\n10,0,0,1\n"
    (folder / "log.csv").write_text(log)
    scenario = scenario_of(
        manoeuvre={"kind": "replay", "file": folder / "log.csv", "speed": SPEED},
        overrides={"name": NAME, "vehicle.name": NAME},
    )
    yaw_rate = np.radians(np.interp(TIME, [0, 5, 10], [0, 5, 0]))
    run = synthetic_run(scenario, {"trailer.yaw_rate": yaw_rate}, [Event(NAME, 4.0, "trailer", NAME)])
    measures = run_measures(run)
    (folder / "report.html").write_bytes(run_page(run, measures, judge_run(run, measures)))
    with open_page(folder / "report.html") as page:
        yield page


def figure(page, title):
    return page.locator("figure").filter(has=page.get_by_role("heading", name=title, exact=True))


def test_every_plot_draws_lines(page):
    assert page.locator(".plot:has(.js-line)").count() == page.locator(".plot").count() > 12


def test_users_text_stays_text(page):
    assert page.title() == page.locator("h1").inner_text() == NAME
    assert figure(page, "Speed").locator(".annotation-text").text_content() == NAME
    assert page.locator("body img, body b").count() == 0


def test_the_input_names_files_without_their_folders(page):
    assert 'manoeuvre.file = "log.csv"' in page.locator("pre").text_content()


def test_the_slider_moves_the_vehicle_over_the_road(page):
    seek(page, 0)
    start = place_of(page, "trailer")[0]
    seek(page, 2.505)
    assert place_of(page, "trailer")[0] - start == pytest.approx(2.505 * SPEED, abs=0.01)


def test_play_runs_to_the_end(page):
    seek(page, 9.5)
    page.locator(".replay .play").click()
    page.locator(".readouts dd", has_text="10.00 s").wait_for()
    assert page.locator(".replay .play").inner_text() == "Play"


def test_time_histories_zoom_together(page):
    figure(page, "Speed").locator(".plot").evaluate(
        "plot => Plotly.relayout(plot, {'xaxis.range[0]': 2, 'xaxis.range[1]': 3}).then(() => null)"
    )
    assert figure(page, "Roll").locator(".plot").evaluate("plot => plot.layout.xaxis.range") == [2, 3]


def test_a_log_is_drawn_over_the_results_with_the_difference(page):
    traces = figure(page, "trailer.yaw_rate").locator(".plot").evaluate("plot => plot.data")
    assert {trace["name"]: max(trace["y"]) for trace in traces} == {
        "model": 5,
        "log": 4,
        "model minus log": 1,
    }
    row = page.locator("tr", has_text="trailer.yaw_rate").locator("td").all_inner_texts()
    assert row[1:] == ["deg/s", "4.000", "0.577", "1.000", "25.0"]
    assert "not used: <i>pedal" in page.locator("main").inner_text()


@pytest.mark.parametrize(
    ("measures", "events", "headline", "tone"),
    [
        ({"distance": 200.2}, [], "Good. Ran for 10 s and 200 m, with no events", "good"),
        ({"path_error": 2.0}, [], "Caution. Ran for 10 s", "warning"),
        ({}, [Event("rollover", 3, "trailer", "", ends_run=True)], "Bad. Rollover at 3.00 s", "bad"),
    ],
)
def test_the_banner_shows_the_verdict(measures, events, headline, tone):
    run = synthetic_run(scenario_of(), events=events)
    verdict = judge_run(run, measures)
    shown = banner(run, measures, verdict)
    assert (shown.headline, shown.tone, shown.reasons) == (headline, tone, verdict.reasons)


def test_tyres_that_leave_their_range_share_a_row():
    events = [Event("tyre_range", time, "wheel", "leaves") for time in (1, 2, 4)]
    events.insert(2, Event("wheel_lift", 3, "wheel", "lifts"))
    assert event_table(events).rows == [("1.00 s", "leaves (2 more later)"), ("3.00 s", "lifts")]


def test_a_sliding_car_has_both_its_speeds_named_and_the_camera_keeps_to_its_course():
    yaw = 0.3 * TIME
    signals = {"car.yaw": yaw, "caravan.yaw": yaw, "speed": SPEED * np.cos(yaw), "ground_speed": SPEED}
    run = synthetic_run(scenario_of("car-caravan"), signals)
    (clip,) = run_replay(run).scene["clips"]
    assert {"Speed over the ground", "Forward speed"} < {each["label"] for each in clip["readouts"]}
    assert clip["heading"] == 0


def test_the_error_from_a_log_is_a_main_figure(page):
    card = page.locator(".key-figures > div", has_text="RMS error in trailer.yaw_rate")
    assert card.locator(".value").inner_text() == "0.577 deg/s"
