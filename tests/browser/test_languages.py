"""Figures in other languages, in use."""

import pytest

from rocviz.figures import added_figures, figure_names
from tests.browser.driver import Driver
from tests.browser.inspection import layout_faults
from tests.languages.pseudo import write_pseudo

_FIT = """async () => {
    const found = {};
    for (const figure of rocviz.page.figures) {
        figure.element.scrollIntoView();
        figure.setNear(true);
        figure.redraw();
        const box = (element) => element.getBoundingClientRect(), parts = [];
        for (const label of figure.element.querySelectorAll(".rv-label")) {
            parts.push([label.textContent, label.style.visibility === "visible"]);
        }
        for (const part of figure.element.querySelectorAll(".rv-axis-title, .rv-name, .rv-buttons button, th")) {
            const range = document.createRange();
            range.selectNodeContents(part);
            const [a, b] = [box(range), box(part.closest(".rv-plot, .rv-readout, .rv-control, figure"))];
            const inside = a.left > b.left - 2 && a.right < b.right + 2 && a.top > b.top - 4 && a.bottom < b.bottom + 4;
            parts.push([part.textContent, inside && part.scrollWidth <= part.clientWidth + 1]);
        }
        found[figure.id] = parts;
    }
    return found;
}"""


def test_no_label_that_fits_in_english_is_lost_in_another_language(visit, export, tmp_path):
    names = [name for name in figure_names() if name not in {each.name for each in added_figures()}]
    (tmp_path / "1.md").write_text("# All\n\n" + "".join(f"::figure {name}\n\n" for name in names))
    english, lost = {}, []
    for language in ("en", "de", "es", write_pseudo(tmp_path / "pseudo.po")):
        page = visit(export("--lesson", tmp_path, "--language", language))
        page.add_style_tag(content="* { content-visibility: visible !important }")
        page.evaluate("document.fonts.ready")
        for width in (1280, 390):
            page.set_viewport_size({"width": width, "height": 900})
            found = page.evaluate(_FIT)
            for name, parts in found.items():
                pairs = zip(english.setdefault((name, width), parts), parts, strict=True)
                lost += [f"{name} at {width}: {text}" for (_, did), (text, fits) in pairs if did and not fits]
            lost += [f"at {width}: {fault}" for fault in layout_faults(page)]
        page.close()
    assert sum(fits for parts in english.values() for _, fits in parts) > 500
    assert not lost, "\n".join(lost)


def test_a_german_figure_stays_german_in_use_and_its_link_does_not(visit, export):
    page = visit(export("criterion", "--language=de", "--set=sd_ratio=1.25") + "#criterion.d_prime=99&x.y=1")
    figure, notice = Driver(page, "criterion"), page.locator(".rv-notice")
    assert "criterion.d_prime muss eine Zahl von -10 bis 10 sein, nicht „99“. Auf dieser" in notice.inner_text()
    notice.get_by_role("button", name="Schließen").click()
    assert (
        figure.find(".rv-also > :visible").evaluate("e => getComputedStyle(e, '::before').content").startswith('"Außer')
    )

    typed = figure.find("[data-typed=d_prime]")
    assert typed.input_value() == "1,5"
    for text, message in [("1.000", "Erwartet wird: eine Zahl von -10 bis 10."), ("2,125", "")]:
        typed.fill(text)
        typed.press("Enter")
        assert typed.evaluate("box => box.validationMessage") == message
    assert figure.address().endswith("criterion.d_prime=2.125")
    assert (figure.find("[data-readout=tpr]").inner_text(), figure.readout("tpr")) == ("0,864", pytest.approx(0.864334))
    ticks = page.evaluate(
        "[...rocviz.page.figures[0].plots[0].canvas.drawing.svg().querySelectorAll('text')].map(t => t.textContent)"
    )
    assert "0,2" in ticks

    figure.teach()
    figure.find("[data-display=vocabulary]").select_option(label="Medizin")
    assert figure.find(".rv-sentence").inner_text().startswith("Dieser Grenzwert erkennt 86\xa0% aller Kranken")
    figure.find("[data-display=positive_name]").fill("Tumoren")
    assert "aller Tumoren" in figure.find(".rv-sentence").inner_text()
    figure.button("Diese Kurve anheften").click()
    figure.button("Angeheftete Kurve entfernen").press("Escape")
    figure.slider("criterion").focus()
    figure.button("Abspielen").click()
    figure.button("Pause").click()
    assert "Dieser Grenzwert" in figure.find("[data-announcer]").text_content()


def test_a_field_shows_and_takes_the_decimal_comma(visit, export):
    figure = Driver(visit(export("screening", "--language=es")), "screening")
    assert figure.slider("prevalence").input_value() == "0,01"
    figure.slider("prevalence").fill("")
    figure.slider("prevalence").press_sequentially("0,205")
    assert figure.slider("prevalence").input_value() == "0,205"
    assert figure.address().endswith("screening.prevalence=0.205")
