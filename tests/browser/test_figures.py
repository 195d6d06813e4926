"""What is particular to each figure."""

import itertools
import json

import numpy as np
import pytest

from rocviz.core.families import FAMILIES
from tests.browser.driver import Driver
from tests.support import run


@pytest.fixture
def open_figure(visit, export):
    return lambda name, fragment="": Driver(visit(f"{export(name)}#{fragment}", reduced_motion="reduce"), name)


def test_switching_the_family_keeps_the_false_alarm_rate_and_drops_gaussian_labels(open_figure):
    figure = open_figure("zroc")
    fpr = figure.readout("fpr")
    for family in [*list(FAMILIES)[1:], "gaussian"]:
        figure.find("select[name=family]").select_option(family)
        assert figure.readout("fpr") == pytest.approx(fpr, abs=1e-9)
        text = figure.root.inner_text()
        assert [word in text for word in ("d′", "bias")] == [family == "gaussian"] * 2
        assert ("slope" in text) == (family in ("gaussian", "log-normal"))


def test_a_parameter_with_no_slider_is_named_when_it_is_off_its_default(open_figure):
    assert open_figure("criterion").find(".rv-also").inner_text() == ""
    assert open_figure("criterion", "criterion.sd_ratio=2").find(".rv-also").inner_text() == "spread ratio r = 2"


def test_counts_snap_to_whole_criteria(open_figure):
    figure = open_figure("counts")
    figure.drag("point", figure.spot(1, 0.4, 0.9))
    assert figure.slider("criterion").input_value() == "4"


def test_each_step_takes_in_one_example_or_one_tie(open_figure):
    figure, path = open_figure("staircase", "staircase.criterion=10.375"), []
    for _ in range(19):
        figure.button("Step").click()
        path.append(round(10 * (figure.readout("tpr") + figure.readout("fpr"))))
    assert path == [*range(1, 11), *range(12, 21)]


def test_the_rankings_and_flipping_have_their_areas(open_figure):
    figure = open_figure("staircase")
    for button, auc in [("Flip", 1 - 0.785), ("Perfect", 1), ("Flip", 0)]:
        figure.button(button).click()
        assert figure.readout("auc") == pytest.approx(auc)


def test_each_press_of_random_is_a_new_shuffle(open_figure):
    figure = open_figure("staircase")
    areas = figure.button("Random").evaluate(
        """button => Array.from({length: 200}, () => {
            button.click();
            return Number(document.querySelector("[data-readout=auc]").value);
        })"""
    )
    assert np.mean(areas) == pytest.approx(0.5, abs=0.03)
    assert np.std(areas) == pytest.approx(np.sqrt(21 / 1200), abs=0.02)  # that of Mann and Whitney's U for 10 and 10


def test_made_binary_the_area_is_the_balanced_accuracy(open_figure):
    figure = open_figure("staircase", "staircase.positives=3")
    figure.find("[name=binary]").check()
    assert figure.readout("auc") == pytest.approx(figure.readout("balanced_accuracy"))
    assert figure.readout("auc") != pytest.approx(figure.readout("accuracy"))


def test_prevalence_moves_precision_and_leaves_the_rates(open_figure):
    figure = open_figure("confusion")
    before = figure.readouts()
    figure.slider("prevalence").fill("0.05")
    after = figure.readouts()
    assert (after["tpr"], after["fpr"]) == pytest.approx((before["tpr"], before["fpr"]))
    assert after["ppv"] < before["ppv"] / 3


def test_typed_zeros_give_undefined_ratios_and_a_bad_count_changes_nothing(open_figure):
    figure = open_figure("confusion")
    figure.find("[name=typed]").check()
    for cell, count in {"tp": "0", "fp": "0", "fn": "30", "tn": "70"}.items():
        figure.slider(f"typed_{cell}").fill(count)
    shown = {name: figure.find(f"[data-readout={name}]").inner_text() for name in ("ppv", "mcc", "f1", "npv")}
    assert shown == {"ppv": "undefined", "mcc": "undefined", "f1": "0.000", "npv": "0.700"}
    figure.slider("typed_fn").fill("-4")
    assert "whole number" in figure.slider("typed_fn").evaluate("field => field.validationMessage")
    assert figure.readout("fn") == 30


@pytest.mark.parametrize("how", ["hover", "focus"])
def test_pointing_at_precision_lights_its_numerator_and_empties_all_but_its_denominator(open_figure, how):
    figure = open_figure("confusion")
    spots = {"tp": (0.27, 0.5), "fp": (0.33, 0.5), "tn": (0.985, 0.17)}
    before = {cell: sum(figure.color_at(figure.spot(0, *spot))) for cell, spot in spots.items()}
    getattr(figure.find("[data-pointable]:has([data-readout=ppv])"), how)()
    after = {cell: sum(figure.color_at(figure.spot(0, *spot))) for cell, spot in spots.items()}
    assert after["tp"] < before["tp"] - 50
    assert after["fp"] == before["fp"]
    assert after["tn"] > before["tn"]


def test_one_click_goes_to_the_least_cost(open_figure):
    figure = open_figure("costs")
    figure.button("Least cost").click()
    assert figure.readout("cost") == pytest.approx(figure.readout("least_cost"))


def test_where_never_saying_yes_is_cheapest_the_button_goes_beyond_a_long_tail(open_figure):
    figure = open_figure("costs")
    figure.find(".rv-more summary").click()
    figure.find("select[name=family]").select_option("exponential")
    figure.button("Least cost").click()
    assert (figure.readout("cost"), figure.readout("least_cost")) == pytest.approx((100, 100), abs=1e-3)


def test_curves_and_classes_keep_their_names_in_every_scene_of_the_lesson(open_figure):
    figure = open_figure("psychometric")
    for width, scene in itertools.product(
        (1280, 360), [{}, {"heterogeneity": 0.7}, {"criterion": 1.5}, {"sigma": 2}, {"sigma": 0.25}, {"stimulus": 0}]
    ):
        figure.page.set_viewport_size({"width": width, "height": 900})
        figure.page.evaluate(
            "s => { const { store } = rocviz.page.figures[0]; store.set({ ...store.opening, ...s }) }", scene
        )
        figure.settle()
        shown = " ".join(figure.find(".rv-label").locator("visible=true").all_inner_texts())
        assert [name for name in ("s₀ items", "s₁ items", "latent", "swept", "effective") if name not in shown] == [], (
            scene
        )


def test_overlapping_curves_keep_the_colours_of_their_tails(open_figure):
    figure = open_figure("criterion")
    before, false_alarm, hit = figure.readouts(), *(figure.color_at(figure.spot(0, 0.51, up)) for up in (0.42, 0.55))
    figure.find("input[name=overlap]").check()
    figure.settle()
    assert figure.readouts() == before
    for colour, n in [(false_alarm, 1.25), (hit, 1.375)]:
        assert figure.color_at(figure.spot(0, (n + 4) / 10, 0.08)) == pytest.approx(colour, abs=4)


def test_a_screening_test_can_be_typed_and_its_prevalence_stepped_by_ratios(open_figure):
    figure = open_figure("screening")
    for name, text in {"sensitivity": "0.8", "specificity": "0.999", "prevalence": "0.0001"}.items():
        figure.find(f"input[name={name}]").fill("")
        figure.find(f"input[name={name}]").press_sequentially(text)
    assert figure.readout("ppv") == pytest.approx(0.8 / (0.8 + 9.999))
    assert "Of 100,000 people" in figure.find(".rv-sentence").inner_text()
    figure.handle("prevalence").press("ArrowRight")
    assert figure.find("input[name=prevalence]").input_value() == "0.00011"
    assert figure.readout("lr_positive") == pytest.approx(800)


def test_each_repair_of_saturation_takes_one_click(open_figure):
    figure = open_figure("saturation")
    assert figure.readout("auc_one_level") == pytest.approx(0.5, abs=1e-3)
    figure.button("Read the latent").click()
    assert "latents have an AUC of 0.96" in figure.find(".rv-sentence").inner_text()
    assert figure.button("Read the latent").get_attribute("aria-pressed") == "true"
    figure.button("Move the stimulus").click()
    assert figure.button("Read the latent").get_attribute("aria-pressed") == "false"
    assert figure.readout("auc_one_level") == pytest.approx(0.7734, abs=1e-4)


def test_an_observer_answers_by_key_and_tap_and_saves_counts_that_the_command_reads(open_figure):
    figure = open_figure("observer")
    figure.button("No (N)").click()
    for trial in range(1, 50):
        if trial == 24:
            figure.button("Start the bold round").press("Enter")
        evidence = float(figure.find("[data-number=inside]").get_attribute("value"))
        figure.page.keyboard.press("y" if evidence > (2.2 if trial < 24 else 0.4) else "n")
    assert "Both rounds are done" in figure.find(".rv-prompt").inner_text()
    assert 1.5 < figure.readout("d_prime") < 3.5
    with figure.page.expect_download() as download:
        figure.button("Save my counts").click()
    saved = download.value.path().rename(download.value.path().with_suffix(".csv"))
    items = json.loads(run("ratings", saved, "--json").stdout)["items"]
    for name in ("cautious", "bold"):
        assert (items[name]["n_noise"], items[name]["n_signal"]) == (12, 12)
        assert items[name]["points"][0]["loglinear"]["d_prime"] == pytest.approx(figure.readout(f"d_prime_{name}"))
