"""The lesson on paper, and the screen afterwards."""

import pytest

from tests.browser.driver import Driver
from tests.browser.paper import FRAMES, needs_poppler, printed_words


def test_every_plot_is_ready_for_paper_when_beforeprint_returns(visit, export):
    page = visit(export("--chapters", "1,5,9"), width=390, height=740, color_scheme="dark")
    Driver(page, "criterion")
    plots, printed, ground, left = page.evaluate("""() => {
        const count = selector => document.querySelectorAll(selector).length;
        dispatchEvent(new Event("beforeprint"));
        const ground = document.querySelector(".rv-printed rect").getAttribute("fill");
        const during = [count(".rv-plot"), count(".rv-printed"), ground];
        dispatchEvent(new Event("afterprint"));
        return [...during, count(".rv-printed, .rv-paper, .lesson-answer[open]")];
    }""")
    assert (printed, ground, left) == (plots, "rgb(252, 250, 245)", 0)


@needs_poppler
def test_printed_labels_are_at_least_8_pt_and_the_reader_keeps_their_place(visit, export, tmp_path):
    page = visit(export("--chapters", "1,5,9"), width=1920, height=1080)
    figure = Driver(page, "zroc").find(".rv-title")
    page.evaluate(FRAMES)
    before = figure.bounding_box()["y"]
    page.pdf(path=tmp_path / "lesson.pdf", format="A4")
    page.evaluate(FRAMES)
    assert figure.bounding_box()["y"] == pytest.approx(before, abs=2)
    words = printed_words(tmp_path / "lesson.pdf")
    for label in ("0.25", "false-alarm rate (FPR)", "same bias", "hit rate"):
        assert min(size for text, size in words if text == label) >= 8, label
