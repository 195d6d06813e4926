"""Hidden parts and steps in a page of their own. `test_slides.py` has them in decks."""

import pytest
from playwright.sync_api import expect

import rocviz
from rocviz.figures import figure_names, find_figure
from tests.browser.driver import Driver, link_settings
from tests.browser.inspection import axe_violations, layout_faults
from tests.support import values

BOXES = "JSON.stringify([...document.querySelectorAll('.rv-frame, .rv-readout')].map(e => e.getBoundingClientRect()))"
OWN = [name for name in figure_names() if find_figure(name).draw.__module__.startswith("rocviz")]


def said(figure):
    return figure.find("[data-announcer]")


@pytest.mark.parametrize("name", OWN)
def test_each_step_of_a_figures_own_build_fits_a_slide_and_moves_nothing(visit, export, name):
    page = visit(export(name, "--slide", "--build"), width=1024, height=768)
    figure, boxes = Driver(page, name), set()
    for step in range(figure.find("[data-step]").count()):
        page.evaluate("step => rocviz.page.figures[0].showStep(step)", step)
        boxes.add(page.evaluate(BOXES))
        assert layout_faults(page) == []
    assert len(boxes) == 1


def test_a_hidden_answer_is_nowhere_to_be_seen_heard_or_reached_until_the_menu_shows_it(visit, export):
    whole = Driver(visit(export("criterion")), "criterion")
    page = visit(export("criterion") + "#criterion.hide=rates,area,point")
    figure = Driver(page, "criterion")
    assert page.evaluate(BOXES) == whole.page.evaluate(BOXES)
    figure.handle("criterion").press("ArrowRight")
    figure.handle("criterion").press("ArrowLeft")
    heard = figure.root.aria_snapshot() + figure.handle("criterion").get_attribute("aria-valuetext")
    assert [digits for digits in ("77", "23", "0.856") if digits in figure.root.inner_text() + heard] == []
    assert not figure.handle("point").is_visible()
    shade = [each.color_at(each.spot(1, 0.85, 0.35)) for each in (figure, whole)]
    assert shade[0] == figure.color_at((2, 2)) != shade[1]

    figure.teach()
    assert axe_violations(page) == []
    figure.find("[data-shows=area]").check()
    assert "AUC 0.856" in figure.root.inner_text()
    assert link_settings(figure.address(), "criterion") == {"hide": "point,rates"}


def test_the_clicker_walks_the_steps_and_the_link_holds_them(visit, export):
    steps = [
        "--step=d_prime=3&caption=<b>{tpr}</b>",
        "--step=show=roc&covered=true",
        "--step=play=true",
        "--step=sd_ratio=2",
    ]
    url = export("criterion", "--slide", "--hide=roc", *steps)
    page = visit(url)
    figure = Driver(page, "criterion")
    figure.slider("criterion").fill("1")
    page.keyboard.press("PageDown")
    expect(said(figure)).to_contain_text("Step 1 of 4. <b>{tpr}</b> This criterion catches 98%")
    assert figure.readouts() == pytest.approx(values("criterion", d_prime=3, criterion=1))
    page.keyboard.press("PageDown")
    assert link_settings(figure.address(), "criterion") == {"criterion": "1", "step": "2"}

    again = Driver(visit(figure.address()), "criterion")
    assert again.readouts() == figure.readouts()
    assert again.handle("point").is_visible()
    assert again.find("[data-readout=auc]").inner_text() == "?"
    again.page.keyboard.press("ArrowLeft")
    assert not again.handle("point").is_visible()
    assert again.find("[data-readout=auc]").inner_text() == "0.983"

    page.keyboard.press("PageDown")
    expect(figure.button("Pause")).to_be_visible()
    for key, settings in [
        ("PageDown", {"step": "4"}),
        ("PageDown", {"step": "4"}),
        *[("PageUp", None)] * 3,
        ("PageUp", {}),
    ]:
        page.keyboard.press(key)
        if settings is not None:
            page.wait_for_function("!rocviz.page.figures[0].motion.running")
            assert link_settings(figure.address(), "criterion") == settings
    assert figure.readouts() == pytest.approx(values("criterion"))


def test_a_slide_resets_to_the_scene_that_it_was_given_also_after_a_reload(visit, export):
    page = visit(export("criterion", "--slide") + "#criterion.d_prime=3", reduced_motion="reduce")
    figure = Driver(page, "criterion")
    figure.slider("d_prime").fill("1")
    figure.address()
    page.reload()
    Driver(page, "criterion").button("Reset").click()
    assert figure.readouts() == pytest.approx(values("criterion", d_prime=3))


def test_a_view_saved_part_way_opens_there_and_steps_back(visit, tmp_path):
    view = rocviz.figure("criterion", hide=["roc"], step=[{"d_prime": 3, "hide": []}])
    view.showing.step = 1
    view.save(tmp_path / "out.html")
    figure = Driver(visit((tmp_path / "out.html").as_uri(), reduced_motion="reduce"), "criterion")
    assert (figure.slider("d_prime").input_value(), figure.handle("point").is_visible()) == ("3", True)
    figure.button("Previous step").click()
    assert (figure.slider("d_prime").input_value(), figure.handle("point").is_visible()) == ("1.5", False)


def test_a_chapter_hides_parts_and_a_phrase_shows_them(visit, export, tmp_path):
    (tmp_path / "01-a.md").write_text("# A\n\n::figure criterion hide=roc,auc\n\n[Show it](#criterion.hide=auc)\n")
    figure = Driver(visit(export("--lesson", str(tmp_path))), "criterion")
    assert not figure.handle("point").is_visible()
    figure.page.locator("[data-scene]").click()
    expect(figure.handle("point")).to_be_visible()
    assert not figure.find("[data-readout=auc]").is_visible()


def test_a_link_copied_in_a_lesson_opens_at_its_figure_and_back_keeps_the_scene(visit, export):
    page = visit(export())
    page.locator("nav a").nth(1).click()
    figure = Driver(page, "unequal")
    figure.teach()
    figure.button("Copy link").click()
    link = figure.find("textarea").input_value()
    assert link.endswith("#unequal")
    figure.slider("d_prime").evaluate("e => { e.value = 2; e.dispatchEvent(new Event('input')) }")
    assert "Copied" not in figure.root.inner_text()
    assert figure.find("textarea").is_hidden()

    page.wait_for_url("**unequal.d_prime=2")
    page.go_back()
    page.wait_for_url("**.html#unequal.d_prime=2")
    assert figure.slider("d_prime").input_value() == "2"

    fresh = visit(link)
    fresh.locator("[data-id=unequal][data-ready]").wait_for()
    expect(fresh.locator("[data-id=unequal] .rv-plot").first).to_be_in_viewport(ratio=0.9)


def test_a_covered_number_in_the_prose_opens_while_its_figure_sleeps_and_a_wrong_figure_is_noted(
    visit, export, tmp_path
):
    filler = "Words.\n\n" * 150
    (tmp_path / "01-a.md").write_text(f"# A\n\n::figure criterion\n\n{filler}## Far\n\nThe area is {{auc:.3f}}.\n")
    page = visit(export("--lesson", str(tmp_path), "--covered") + "?figure=nope#far")
    assert "no figure “nope”. It has: criterion" in page.locator(".rv-notice").inner_text()
    page.get_by_role("button", name="Close").click()
    page.locator("[data-of][data-covered]").click()
    assert page.locator("[data-of][data-number=auc]").inner_text() == "0.856"


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (375, 700)])
def test_a_long_class_name_wraps_and_no_label_is_lost(visit, export, width, height):
    page = visit(export("criterion", "--slide" if width > 400 else "--theme=light"), width=width, height=height)
    labels = Driver(page, "criterion").find(".rv-label:visible")
    count = labels.count()
    page.evaluate("""location.hash = "page.positive_name=Alzheimer's disease" """)
    expect(labels.filter(has_text="Alzheimer's disease")).to_have_count(2)
    Driver(page, "criterion").settle()
    assert (labels.count(), layout_faults(page)) == (count, [])
