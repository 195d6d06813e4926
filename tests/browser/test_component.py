"""Figures in a user's own layout, under `panel serve`."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Driver, centre
from tests.support import panel_serving, values

APP = Path(__file__).with_name("layout_app.py")


@pytest.fixture(scope="module")
def app():
    with panel_serving(APP) as (_, url):
        yield f"{url}/layout_app"


@pytest.fixture
def page(app, visit):
    return visit(app, height=2200)


def python_state(page, **awaited):
    """What the app last printed, once it holds the awaited values."""
    for _ in range(300):
        state = json.loads(page.locator(".report pre").inner_text())
        if {name: state[name] for name in awaited} == pytest.approx(awaited, abs=1e-9):
            return state
        page.wait_for_timeout(100)
    pytest.fail(f"Python holds {state}, not {awaited}")


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def test_a_figure_and_the_users_widget_follow_each_other_and_leave_the_address_alone(page, app):
    figure, field = Driver(page, "criterion"), page.get_by_label("Separation", exact=True)
    field.fill("2.5")
    field.press("Enter")
    expect(figure.slider("d_prime")).to_have_value("2.5", timeout=30_000)

    figure.slider("d_prime").press("ArrowRight")
    expect(field).to_have_value("2.51", timeout=30_000)
    figure.drag("criterion", figure.spot(0, 0.7, 0.5))
    python_state(page, fpr=figure.readout("fpr"))
    assert page.url == app


def test_figures_that_share_a_state_move_as_one_and_echoes_never_pull_them_back(page):
    first, second = Driver(page, "criterion"), Driver(page, "zroc")
    second.find("[data-readout=fpr]").evaluate(
        "data => { window.seen = []; new MutationObserver(() => seen.push(+data.value))"
        ".observe(data, { attributeFilter: ['value'] }) }"
    )
    x, y = centre(first.handle("criterion"))
    page.mouse.move(x, y)
    page.mouse.down()
    for step in range(1, 41):
        page.mouse.move(x + 3 * step, y)
        if step % 10 == 0:
            assert second.readout("fpr") == first.readout("fpr")
            python_state(page, fpr=first.readout("fpr"))
    page.mouse.up()
    python_state(page, fpr=first.readout("fpr"))
    seen = page.evaluate("seen")
    assert len(seen) > 20
    assert seen == sorted(seen, reverse=True)


def test_a_family_chosen_in_python_keeps_the_false_alarm_rate_in_both_figures(page):
    figures = Driver(page, "criterion"), Driver(page, "zroc")
    fpr = figures[0].readout("fpr")
    press(page, "Logistic")
    state = python_state(page, family="logistic", fpr=fpr)
    expected = values("criterion", family="logistic", criterion=state["criterion"])
    for figure in figures:
        expect(figure.find("select[name=family]")).to_have_value("logistic")
        expect(figure.find("[data-readout=tpr]")).to_have_text(f"{expected['tpr']:.3f}")
        assert figure.readout("fpr") == pytest.approx(fpr)

    figures[0].find("select[name=family]").select_option("gaussian")
    python_state(page, family="gaussian", fpr=fpr)
    assert figures[1].readout("fpr") == pytest.approx(fpr)


def test_the_teaching_controls_are_linked_both_ways_for_one_figure(page):
    figure = Driver(page, "criterion")
    press(page, "Dark")
    expect(page.locator(".rv[data-theme=dark]")).to_have_count(1, timeout=30_000)
    figure.teach()
    expect(figure.button("Copy link")).to_be_hidden()
    figure.find("[data-display=vocabulary]").select_option("medicine")
    python_state(page, vocabulary="medicine")


def mount(page):
    press(page, "Mount")
    return Driver(page, "counts")


def remove(page):
    press(page, "Remove")
    page.locator("[data-figure=counts]").wait_for(state="detached")


def test_a_new_figure_shows_what_python_changed_while_none_was_there(page):
    mount(page).handle("criterion").press("Home")
    remove(page)
    press(page, "Raise")
    assert mount(page).readouts() == pytest.approx(values("counts", criterion=9))


def test_figures_that_come_and_go_leave_nothing_behind(page):
    Driver(page, "zroc")
    session = page.context.new_cdp_session(page)

    def alive(kind):
        prototype = session.send("Runtime.evaluate", {"expression": f"{kind}.prototype", "objectGroup": "count"})
        found = session.send(
            "Runtime.queryObjects", {"prototypeObjectId": prototype["result"]["objectId"], "objectGroup": "count"}
        )
        call = {"objectId": found["objects"]["objectId"], "functionDeclaration": "function() { return this.length }"}
        count = session.send("Runtime.callFunctionOn", call)["result"]["value"]
        session.send("Runtime.releaseObjectGroup", {"objectGroup": "count"})
        return count

    def census_after(rounds):
        for _ in range(rounds):
            press(page, "Mount")
            page.locator("[data-figure=counts][data-ready]").wait_for()
            python_state(page, watchers=1)
            remove(page)
        python_state(page, watchers=0)
        page.evaluate("Bokeh.documents[0]._recompute_all_models()")  # Bokeh would sweep only after 30 idle seconds
        for _ in range(2):  # what one collection lets go of, only the next can free
            session.send("HeapProfiler.collectGarbage")
        observers = {kind: alive(kind) for kind in ("ResizeObserver", "IntersectionObserver", "rocviz.Model")}
        return observers | session.send("Memory.getDOMCounters")

    assert census_after(2) == census_after(6)


def test_figures_go_on_moving_together_when_the_server_has_stopped(visit):
    with panel_serving(APP) as (_, url):
        page = visit(f"{url}/layout_app", height=2200, tolerate="onnection")
        first, second = Driver(page, "criterion"), Driver(page, "zroc")
    before = first.readout("fpr")
    first.drag("criterion", first.spot(0, 0.7, 0.5))
    assert second.readout("fpr") == first.readout("fpr") < before


def test_the_pin_and_the_hidden_parts_have_twins_in_python(page):
    figure = Driver(page, "criterion")
    press(page, "Hide")
    expect(figure.handle("point")).to_be_hidden(timeout=30_000)
    figure.teach()
    figure.button("Pin this curve").click()
    figure.find("[data-shows=signal]").uncheck()
    python_state(page, pinned=1.5, hidden=2)
