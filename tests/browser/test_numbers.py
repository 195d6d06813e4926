"""What a control shows is what the figure uses, and any allowed value can be typed."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Driver, centre
from tests.support import values


def shown(figure, name):
    return figure.find(f"[data-control={name}] data").inner_text().replace("−", "-")


def sweep(figure, name, start, pixels):
    """Drag one pixel at a time. Returns each value that the figure took, with the text that showed for it."""
    figure.root.evaluate(
        """(root, name) => {
            const { store } = rocviz.page.figures[0], text = root.querySelector(`[data-control=${name}] data`);
            window.taken = [];
            store.subscribe((changes) => name in changes && taken.push([changes[name], text.textContent]));
        }""",
        name,
    )
    mouse = figure.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(start[0] + pixels, start[1], steps=abs(pixels))
    mouse.up()
    taken = figure.page.evaluate("taken")
    assert [value for value, _ in taken] == [float(text.replace("−", "-")) for _, text in taken]
    assert max(len(text.partition(".")[2]) for _, text in taken) <= 2
    return {value for value, _ in taken}


def test_drags_and_sliders_land_on_what_they_show_and_pass_through_round_values(visit, export):
    figure = Driver(visit(export("criterion")), "criterion")
    assert sweep(figure, "criterion", centre(figure.handle("criterion")), 60) >= {1, 1.2, 1.5}
    assert sweep(figure, "criterion", centre(figure.handle("point")), 12)
    assert sweep(figure, "d_prime", centre(figure.slider("d_prime")), 60) >= {1.7, 2, 2.5}
    scene = {name: shown(figure, name) for name in ("criterion", "d_prime")}
    assert figure.readouts() == pytest.approx(values("criterion", **scene))


def test_a_log_slider_stops_at_round_values_and_takes_any_that_is_typed(visit, export):
    figure = Driver(visit(export("costs") + "#costs.criterion=1.0037"), "costs")
    assert shown(figure, "criterion") == "1.0037"
    stops = figure.slider("prevalence").evaluate(
        """(slider) => Array.from({ length: +slider.max + 1 }, (_, value) => {
            Object.assign(slider, { value }).dispatchEvent(new Event("input"));
            return rocviz.page.figures[0].store.values.prevalence;
        })"""
    )
    assert set(stops) >= {0.001, 0.002, 0.01, 0.05, 0.1, 0.25, 0.5, 0.99}
    for name, text, showing in [("prevalence", "0,0001", "0.0001"), ("cost_ratio", "1e-2", "0.01")]:
        figure.find(f"[data-typed={name}]").fill(text)
        figure.page.keyboard.press("Enter")
        assert shown(figure, name) == showing
    typed = figure.find("[data-typed=cost_ratio]")
    typed.fill("1,000")
    typed.press("Enter")
    assert typed.evaluate("box => box.validationMessage") == "Type a number from 0.001 to 1000."
    typed.blur()
    expect(typed).to_have_value("0.01")
    assert figure.readouts() == pytest.approx(values("costs", criterion=1.0037, prevalence=1e-4, cost_ratio=0.01))


def test_a_key_never_moves_a_handle_the_wrong_way_and_a_handle_off_its_axis_is_hollow(visit, export):
    page = visit(export("precision-recall") + "#precision-recall.prevalence=0.0005")
    figure = Driver(page, "precision-recall")
    figure.handle("prevalence").press("ArrowDown")
    assert shown(figure, "prevalence") == "0.0005"
    figure.handle("prevalence").press("ArrowUp")
    assert shown(figure, "prevalence") == "0.0105"
    figure = Driver(visit(export("zroc") + "#zroc.criterion=5"), "zroc")
    assert figure.find("[data-off]").evaluate_all("all => all.map(e => e.dataset.handle)") == ["z-point"]


def test_an_emptied_count_gets_its_value_back_and_tab_goes_from_the_switch_to_the_counts(visit, export):
    figure = Driver(visit(export("confusion", "--set=typed_tp=1820")), "confusion")
    figure.slider("typed").press("Space")
    figure.page.keyboard.press("Tab")
    expect(figure.slider("typed_tp")).to_be_focused()
    for key in ["End", *["Backspace"] * 4]:
        figure.page.keyboard.press(key)
    expect(figure.slider("typed_tp")).to_have_value("")
    assert figure.readout("tp") == 1820
    figure.page.keyboard.type("7")
    assert figure.readout("tp") == 7
