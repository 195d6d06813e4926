import pytest

from tests.browser.driver import Driver, centre
from tests.browser.inspection import axe_violations, layout_faults


def test_a_move_is_announced_in_plain_words_only_when_it_ends(visit, export):
    figure = Driver(visit(export("criterion")), "criterion")
    announcer, mouse = figure.find("[data-announcer]"), figure.page.mouse
    mouse.move(*centre(figure.handle("criterion")))
    mouse.down()
    mouse.move(*figure.spot(0, 0.4, 0.5), steps=4)
    assert announcer.text_content() == ""
    mouse.up()
    assert announcer.text_content() == "This criterion catches 93% of signals at the cost of 50% false alarms."
    assert figure.handle("criterion").get_attribute("aria-valuetext").endswith("hit rate 93%, false-alarm rate 50%")


def test_tab_reaches_every_control_once_with_a_visible_focus(visit, export):
    page = visit(export("criterion"))
    Driver(page, "criterion")
    reached = []
    for _ in range(13):
        page.keyboard.press("Tab")
        name, outline = page.evaluate(
            """() => {
                const e = document.activeElement;
                const ring = getComputedStyle(e.querySelector(".rv-knob") ?? e);
                return [e.dataset.handle ?? (e.name || e.ariaLabel || e.textContent), ring.outlineStyle];
            }"""
        )
        assert outline == "solid", name
        reached.append(name)
    handles, sliders = ["criterion", "d_prime", "point"], ["criterion", "criterion c, typed", "d_prime"]
    assert reached == [
        "Teach",
        *handles,
        *sliders,
        "separation d′, typed",
        "family",
        "overlap",
        "Play",
        "Reset",
        "More",
    ]


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_a_jump_is_eased_unless_motion_is_reduced(visit, export, motion, glides):
    figure = Driver(visit(export("costs"), reduced_motion=motion), "costs")
    at_once = figure.button("Least cost").evaluate("b => (b.click(), document.querySelector('[name=criterion]').value)")
    assert at_once == ("0.75" if glides else "2.21")
    figure.page.wait_for_url("**criterion=2.2148")


def test_at_double_zoom_nothing_is_lost(visit, export):
    page = visit(export("confusion"), width=640, height=450, device_scale_factor=2)
    Driver(page, "confusion")
    assert layout_faults(page) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violation_in_the_open_menus(visit, export, theme):
    figure = Driver(visit(export("psychometric", "--set=heterogeneity=0.5"), color_scheme=theme), "psychometric")
    figure.find(".rv-more summary").click()
    assert axe_violations(figure.page) == []
    figure.teach()
    figure.button("Copy link").click()
    assert axe_violations(figure.page) == []
