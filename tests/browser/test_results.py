"""The figures of a user's data."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import rocviz
from rocviz.figures import find_figure
from tests import results
from tests.browser.driver import Driver
from tests.browser.inspection import axe_violations, layout_faults
from tests.browser.parity import assert_parity, blank_page
from tests.results import RESULTS
from tests.support import run


@pytest.fixture
def show(visit, tmp_path):
    def show_(result, slide=False, **options):
        view = rocviz.figure(result)
        view.save(tmp_path / "out.html", slide=slide)
        page = visit((tmp_path / "out.html").as_uri(), **{"height": 1300, "reduced_motion": "reduce", **options})
        return Driver(page, page.locator("[data-figure]").get_attribute("data-id"))

    return show_


@pytest.mark.parametrize("name", RESULTS)
def test_the_browser_computes_what_numpy_does(visit, name):
    assert_parity(blank_page(visit), find_figure(RESULTS[name]()))


@pytest.mark.parametrize("name", RESULTS)
def test_with_every_handle_at_either_end_nothing_goes_wrong(show, name):
    figure = show(RESULTS[name]())
    for width, key in [(1280, "End"), (360, "Home")]:
        figure.page.set_viewport_size({"width": width, "height": 1300})
        for control in figure.find("[data-handle], [type=range]").all():
            if control.is_visible():
                control.press(key)
                figure.settle()
                assert layout_faults(figure.page) == []


@pytest.mark.parametrize("name", ["scores", "trials with classes", "ratings"])
def test_each_kind_passes_axe_and_fits_a_slide(show, name):
    for theme in ("light", "dark"):
        assert axe_violations(show(RESULTS[name](), color_scheme=theme).page) == []
    assert layout_faults(show(RESULTS[name](), slide=True, width=960, height=540).page) == []


@pytest.mark.parametrize("rows", [60, 200_000])
def test_the_threshold_as_it_is_printed_gives_exactly_the_counts_shown(show, rows):
    rng = np.random.default_rng(2)
    labels = rng.random(rows) < 0.4
    scores = rng.normal(size=rows) + labels
    figure, seen = show(rocviz.roc(labels, scores)), set()
    for plot, across, up in [(0, 0.3, 0.5), (0, 0.61, 0.5), (0, 0, 0), (0, 1, 1), (1, 0.1, 0.6), (2, 0.2, 0.9)]:
        figure.page.mouse.click(*figure.spot(plot, across, up))
        printed = float(figure.find("[data-readout=threshold]").inner_text().replace("−", "-"))
        above, shown = scores > printed, figure.readouts()
        assert (shown["tp"], shown["fp"]) == (np.sum(above & labels), np.sum(above & ~labels))
        assert len(repr(printed)) < 14
        seen.add(shown["tp"] + shown["fp"])
    assert len(seen) == 6
    assert {0, rows} <= seen


def test_a_typed_threshold_equal_to_a_score_leaves_that_score_out(show):
    figure = show(rocviz.roc([0, 1, 0, 1], [0.2, 0.5, 0.5, 0.9]))
    figure.slider("threshold").fill("0.5")
    assert (figure.readout("tp"), figure.readout("fp")) == (1, 0)


def test_another_score_opens_at_its_own_youden_point(show):
    result = results.scores()
    figure, curve = show(result), result.curves["marker 3"]
    figure.find("select[name=score]").select_option("marker 3")
    assert (figure.readout("auc"), figure.readout("j")) == pytest.approx((curve.auc, curve.youden_j))
    assert f"AUC minus that of marker 1: {-result.paired[1].difference:+.3f}" in figure.root.inner_text()


def test_an_item_with_no_fit_is_named_and_shows_no_threshold(show):
    fit = results.trials()
    figure = show(fit)
    assert figure.readout("threshold") == fit.threshold[0]
    figure.slider("item").fill("3")
    assert figure.find(".rv-prompt").inner_text().startswith("No fit for cell 2 (constant response")
    assert figure.find("[data-readout=threshold]").inner_text() == "undefined"


def test_conditions_are_named_on_a_log_axis_and_a_link_picks_one(show):
    fit = RESULTS["two conditions"]()
    figure = show(fit)
    labels = figure.find(".rv-label:visible, .rv-axis-title").all_inner_texts()
    assert {"attended", "ignored", "share correct", "contrast"} <= set(labels)
    figure.page.evaluate("location.hash = 'trials.item=2&trials.level=0.04'")
    expect(figure.slider("item")).to_have_attribute("aria-valuetext", "ignored")
    shown = [figure.readout(name) for name in ("threshold_low", "threshold_high", "level_at", "p_yes", "difference")]
    wanted = [*fit.threshold_ci95[1], fit.level_at[1], fit.predict(0.04)[1, 0], -np.diff(fit.threshold)[0]]
    assert shown == pytest.approx(wanted)
    levels = []
    for across in (0.3, 0.5, 0.7):  # equal steps multiply the level alike
        figure.page.mouse.click(*figure.spot(0, across, 0.5))
        levels.append(float(figure.find("[data-number=level]").first.get_attribute("value")))
    assert levels[2] / levels[1] == pytest.approx(levels[1] / levels[0], rel=0.05)
    assert levels[1] > 2 * levels[0]


def test_prevalence_and_cost_move_precision_and_the_cheapest_threshold_but_not_the_table(show):
    curve = results.scores(columns=1).curves["marker 1"]
    figure = show(curve)
    before = figure.readouts()
    assert before["average_precision"] == curve.average_precision
    figure.page.evaluate("location.hash = 'scores.prevalence=0.02&scores.cost_ratio=0.1'")
    expect(figure.root).to_contain_text("for a prevalence of 0.02")
    after = figure.readouts()
    assert (after["tp"], after["fp"]) == (before["tp"], before["fp"])
    assert after["ppv"] == pytest.approx(0.02 * after["tpr"] / (0.02 * after["tpr"] + 0.98 * after["fpr"]))
    figure.find("[data-action=best]").click()
    figure.settle()
    assert figure.readout("cost") == pytest.approx(np.min(20 * (1 - curve.tpr) + 98 * curve.fpr))


def test_dragging_the_cut_shows_each_point_of_the_ratings(show):
    table = results.ratings().items["CT"]
    figure = show(results.ratings())
    for cut in range(4):
        figure.page.mouse.click(*figure.spot(0, (cut + 1.2) / 5.4, 0.5))
        shown = [figure.readout(name) for name in ("d_prime", "criterion_loglinear", "az")]
        assert shown == pytest.approx([table.raw.d_prime[cut], table.loglinear.criterion[cut], table.binormal.az])


def test_names_stay_text_and_the_page_holds_no_other_column_and_no_path(visit, tmp_path):
    source, page = tmp_path / "private folder.csv", tmp_path / "out.html"
    names = ["<img src=x onerror=alert(1)>", "{tpr} </script>"]
    rows = [f"patient-{7700 + i},{['$$x$$', '<b>'][i % 2]},{i % 7},{i % 5}" for i in range(30)]
    source.write_text("\n".join([f"who,label,{','.join(names)}", *rows, "patient-9,<b>,,1"]))
    result = run(
        "scores", source, "--label=label", "--positive=<b>", *(f"--score={name}" for name in names), "-o", page
    )
    assert result.exit_code == 0, result.output
    assert not re.search(f"patient-|private folder|{re.escape(str(tmp_path))}", page.read_text(encoding="utf-8"))
    figure = Driver(visit(page.as_uri()), "scores")
    text = figure.root.inner_text()
    assert all(words in text for words in [*names, "is <b>", "is $$x$$", "Dropped 1 row with a missing value"])
    assert figure.page.locator("img, b").count() == 0
