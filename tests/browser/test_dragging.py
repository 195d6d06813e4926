"""Real mouse, finger and key events, on the export and on the served app."""

import pytest
from scipy.stats import norm

from rocviz.plotting.palette import light
from tests.browser.driver import Driver, centre


@pytest.fixture(params=["export", "served"])
def open_figure(request, visit, export):
    def open_(name, **options):
        url = export(name) if request.param == "export" else request.getfixturevalue("served")
        return Driver(visit(url, **options), name)

    return open_


def criterion_of(figure):
    return -norm.ppf(figure.readout("fpr"))


def at_response(figure, n):
    return figure.spot(0, (n + 4) / 10, 0.5)


def assert_linked(figure):
    """The line, the point and the slider all stand where the readouts say."""
    fpr, tpr, c = figure.readout("fpr"), figure.readout("tpr"), criterion_of(figure)
    assert centre(figure.handle("point")) == pytest.approx(figure.spot(1, fpr, tpr), abs=1.5)
    assert centre(figure.handle("criterion"))[0] == pytest.approx(at_response(figure, c)[0], abs=1.5)
    assert float(figure.slider("criterion").input_value()) == pytest.approx(c, abs=0.006)
    assert tpr == pytest.approx(norm.sf(c - 1.5))


def test_the_line_the_point_and_the_slider_are_one_knob(open_figure):
    figure = open_figure("criterion")
    figure.drag("criterion", at_response(figure, 2))
    assert criterion_of(figure) == pytest.approx(2, abs=0.03)
    assert_linked(figure)

    figure.drag("point", figure.spot(1, 0.1, 0.8), hold=500)
    assert criterion_of(figure) == pytest.approx(0.916, abs=0.02)
    assert_linked(figure)

    figure.slider("criterion").fill("-1")
    assert criterion_of(figure) == pytest.approx(-1)
    assert_linked(figure)

    figure.page.mouse.click(*at_response(figure, 3.5))
    assert criterion_of(figure) == pytest.approx(3.5, abs=0.03)

    figure.drag("criterion", (1, 1))
    assert criterion_of(figure) == pytest.approx(-4)


def test_a_finger_drags_both_handles_even_after_a_long_press(open_figure):
    figure = open_figure("criterion", has_touch=True)
    figure.swipe(centre(figure.handle("criterion")), at_response(figure, -1), hold=700)
    assert criterion_of(figure) == pytest.approx(-1, abs=0.04)
    figure.swipe(centre(figure.handle("point")), figure.spot(1, 0.1, 0.8))
    assert criterion_of(figure) == pytest.approx(0.916, abs=0.03)
    assert_linked(figure)


def test_keys_move_both_handles(open_figure):
    figure = open_figure("criterion")
    for handle, key, reached in [
        ("criterion", "ArrowRight", 0.85),
        ("criterion", "Shift+ArrowLeft", -0.15),
        ("point", "ArrowUp", -0.25),
        ("criterion", "Home", -4),
        ("criterion", "End", 6),
        ("point", "End", -4),
    ]:
        figure.handle(handle).press(key)
        assert criterion_of(figure) == pytest.approx(reached, abs=1e-6)
        assert_linked(figure)


def test_the_stimulus_line_and_the_point_move_each_other(open_figure):
    figure = open_figure("psychometric")
    figure.drag("stimulus", figure.spot(0, 0.5, 0.5))
    assert figure.readout("fpr") == pytest.approx(0.5, abs=0.02)
    assert centre(figure.handle("point")) == pytest.approx(figure.spot(1, 0.5, norm.cdf(1.5)), abs=6)
    figure.drag("point", figure.spot(1, 0.067, 0.5))
    assert centre(figure.handle("stimulus"))[0] == pytest.approx(figure.spot(0, 4.5 / 12, 0)[0], abs=3)


def test_the_canvas_follows_in_the_middle_of_a_drag(visit, export):
    figure = Driver(visit(export("criterion")), "criterion")
    inside_s1 = figure.spot(0, 0.55, 0.55)
    hit = tuple(bytes.fromhex(light("tp")[1:]))
    assert figure.color_at(inside_s1) == pytest.approx(hit, abs=30)
    figure.page.mouse.move(*centre(figure.handle("criterion")))
    figure.page.mouse.down()
    figure.page.mouse.move(*at_response(figure, 3), steps=20)
    assert figure.color_at(inside_s1)[0] > hit[0] + 100


def test_the_curve_is_drawn_where_the_point_travels(visit, export):
    figure = Driver(visit(export("criterion")), "criterion")
    x, y = figure.spot(1, 0.5, norm.cdf(1.5))
    darkest = min(figure.color_at((x, y + shift)) for shift in (-1, 0, 1))
    assert darkest == pytest.approx(tuple(bytes.fromhex(light("total")[1:])), abs=30)


def test_a_drag_leaves_the_same_picture_as_its_link_opens(visit, export):
    figure = Driver(visit(export("zroc")), "zroc")
    figure.page.mouse.click(*figure.spot(0, 0.6, 0.5))
    for key, slider in [("ArrowRight", "d_prime"), ("ArrowLeft", "criterion"), ("End", "sd_ratio")]:
        for _ in range(10):
            figure.slider(slider).press(key)
    figure.page.mouse.move(0, 0)
    figure.page.wait_for_url("**sd_ratio=3*")
    fresh = Driver(visit(figure.page.url), "zroc")
    assert figure.difference_from(fresh, ".rv-stage") < 0.002


def test_dragging_the_distribution_changes_the_separation_while_the_axis_holds_still(visit, export):
    figure = Driver(visit(export("criterion")), "criterion")
    figure.drag("d_prime", at_response(figure, 4))
    assert float(figure.slider("d_prime").input_value()) == pytest.approx(4, abs=0.03)
    assert figure.slider("criterion").get_attribute("max") == "8"


def test_play_sweeps_pause_holds_and_reset_restores(visit, export):
    figure = Driver(visit(export("criterion")), "criterion")
    opening = figure.readouts()
    figure.button("Play").click()
    figure.page.wait_for_function("document.querySelector('[data-readout=tpr]').value < 0.5")
    figure.page.wait_for_function("document.querySelector('[data-readout=tpr]').value > 0.5")
    figure.button("Pause").click()
    paused = figure.readouts()
    figure.settle()
    assert figure.readouts() == paused != opening
    figure.button("Reset").click()
    figure.page.wait_for_function("location.hash === ''")
    assert figure.readouts() == opening


def test_on_a_phone_a_finger_drags_a_handle_and_scrolls_elsewhere(visit, export):
    page = visit(export("criterion"), width=360, height=500, has_touch=True, is_mobile=True)
    figure = Driver(page, "criterion")
    page.evaluate("scrollTo(0, 0)")
    x, y = centre(figure.handle("criterion"))
    figure.swipe((x, y), (x + 60, y - 80))
    moved = figure.readouts()
    assert criterion_of(figure) > 2
    assert page.evaluate("scrollY") == 0
    x, y = figure.spot(0, 0.1, 0.1)
    figure.swipe((x, y), (x, y - 150))
    assert page.evaluate("scrollY") > 50
    assert figure.readouts() == moved
