"""The teaching controls. Each is part of the link, and can be set at export."""

import io
from urllib.parse import quote
from xml.etree import ElementTree

import pytest
from PIL import Image

import rocviz
from rocviz.plotting.palette import COLORS
from tests.browser.driver import Driver, centre
from tests.browser.inspection import axe_violations, layout_faults
from tests.browser.paper import needs_librsvg, output_of, worst_difference

HOSTILE = ["<img src=x onerror=alert(1)>", "</script><!--", "$$x$$ {tpr} {{ 7 }} &amp; #1=2"]


def rgb(role, theme=0):
    return tuple(bytes.fromhex(COLORS[role][theme][1:]))


def reopened(figure, visit):
    return Driver(visit(figure.address()), "criterion")


def saved(figure, kind, plot):
    with figure.page.expect_download() as download:
        figure.find(f"[data-save={kind}][data-plot='{plot}']").click()
    return download.value.path().read_bytes()


@pytest.fixture
def figure(visit, export):
    return Driver(visit(export("criterion"), permissions=["clipboard-read"]), "criterion")


def test_share_copies_a_link_to_the_scene(figure):
    figure.slider("d_prime").fill("3")
    figure.teach()
    figure.button("Copy link").click()
    assert figure.page.evaluate("navigator.clipboard.readText()").endswith(".html#criterion.d_prime=3")


def test_a_pin_leaves_a_ghost_that_the_link_and_the_export_keep(figure, visit, export):
    figure.teach()
    figure.button("Pin this curve").click()
    figure.page.keyboard.press("Escape")
    figure.slider("d_prime").fill("0.5")
    figure.page.mouse.move(0, 0)
    unpinned = Driver(visit(export("criterion", "--set=d_prime=0.5")), "criterion")
    exported = Driver(visit(export("criterion", "--set=d_prime=0.5", "--pin=d_prime=1.5")), "criterion")
    assert figure.difference_from(unpinned, ".rv-square") > 0.002
    assert figure.difference_from(exported, ".rv-square") < 0.0005
    assert figure.difference_from(reopened(figure, visit), ".rv-square") < 0.0005


@pytest.mark.parametrize("how", ["menu", "link", "export"])
def test_covered_readouts_give_nothing_away_and_open_one_by_one(visit, export, how):
    urls = {"link": export("criterion") + "#page.covered=true", "export": export("criterion", "--covered")}
    figure = Driver(visit(urls.get(how, export("criterion"))), "criterion")
    if how == "menu":
        figure.teach()
        figure.root.get_by_label("Cover the readouts").check()
        figure.page.keyboard.press("Escape")
    assert not any(digits in figure.root.inner_text() for digits in ("77", "0.856", "23"))
    assert "77" not in figure.handle("point").get_attribute("aria-valuetext")
    assert axe_violations(figure.page) == []
    figure.button("Reveal hit rate").click()
    assert figure.find("[data-readout]").all_inner_texts() == ["0.773", "?", "?", "?", "?"]
    for _ in range(4):
        figure.page.keyboard.press("Enter")
    assert "?" not in figure.root.inner_text()


def test_the_vocabulary_and_names_run_through_labels_readouts_and_the_link(figure, visit):
    figure.teach()
    figure.root.get_by_label("Vocabulary").select_option("medicine")
    figure.root.get_by_label("Name of s₁").fill("tumour")
    figure.page.keyboard.press("Escape")
    for each in (figure, reopened(figure, visit)):
        text = each.root.inner_text()
        assert all(words in text for words in ("sensitivity (TPR)", "call tumour", "call healthy", "false positives"))
        assert not any(words in text for words in ("hit", "s₁", "false alarm"))
        assert each.handle("point").get_attribute("aria-valuetext").startswith("sensitivity 77%")


@pytest.mark.parametrize("text", HOSTILE)
@pytest.mark.parametrize("source", ["python", "command", "link"])
def test_names_and_titles_appear_as_typed(visit, export, tmp_path, source, text):
    if source == "python":
        rocviz.figure("confusion", title=text, positive_name=text).save(tmp_path / "out.html")
        url = (tmp_path / "out.html").as_uri()
    elif source == "command":
        url = export("confusion", f"--title={text}", f"--positive-name={text}")
    else:
        url = f"{export('confusion')}#page.title={quote(text)}&page.positive_name={quote(text)}"
    figure = Driver(visit(url), "confusion")
    assert figure.page.title() == figure.find("h1").inner_text() == text
    assert f"is {text}" in figure.find("table").inner_text()
    assert figure.page.locator("img").count() == 0
    assert layout_faults(figure.page) == []


def test_a_plot_saves_as_vectors_with_its_labels_and_handles(visit, export):
    figure = Driver(visit(export("criterion", f"--positive-name={HOSTILE[1]}")), "criterion")
    figure.teach()
    svg = ElementTree.fromstring(saved(figure, "svg", 0))
    texts = {element.text for element in svg.iterfind(".//{*}text")}
    assert {f"say {HOSTILE[1]} →", "response n", "d′ = 1.50", "0.4"} <= texts
    assert svg.find(".//{*}image") is None
    assert len(svg.findall(".//{*}path")) > 10
    assert f"rgb{rgb('criterion')}" in {element.get("fill") for element in svg.iterfind(".//{*}rect")}


@needs_librsvg
def test_a_saved_svg_looks_the_same_in_a_program_that_lacks_our_font(figure, tmp_path):
    figure.teach()
    (tmp_path / "plot.svg").write_bytes(saved(figure, "svg", 0))
    theirs = output_of("rsvg-convert", "--width=1800", tmp_path / "plot.svg")
    assert worst_difference(theirs, saved(figure, "png", 0)) < 15
    assert ElementTree.parse(tmp_path / "plot.svg").findall("{*}g[@aria-hidden]/{*}path[@stroke]")  # the halos


def test_a_plot_saves_as_a_sharp_png_with_the_point_where_it_is(figure):
    box, (x, y) = figure.find(".rv-square").bounding_box(), centre(figure.handle("point"))
    figure.teach()
    image = Image.open(io.BytesIO(saved(figure, "png", 1))).convert("RGB")
    scale = image.width / box["width"]
    assert scale > 3
    assert image.getpixel((round((x - box["x"]) * scale), round((y - box["y"]) * scale))) == rgb("criterion")


def test_the_theme_follows_the_system_unless_it_is_set(visit, export):
    def looks(figure):
        figure.settle()
        paper, hits = figure.color_at((2, 2)), figure.color_at(figure.spot(0, 0.55, 0.55))
        return next(t for t in (0, 1) if paper == rgb("paper", t) and hits == pytest.approx(rgb("tp", t), abs=30))

    figure = Driver(visit(export("criterion"), color_scheme="dark"), "criterion")
    assert looks(figure) == 1
    figure.page.emulate_media(color_scheme="light")
    assert looks(figure) == 0
    assert looks(Driver(visit(export("criterion") + "#page.theme=dark"), "criterion")) == 1
    assert looks(Driver(visit(export("criterion", "--theme=light"), color_scheme="dark"), "criterion")) == 0


def test_the_author_picks_the_controls_and_readouts(visit, export):
    figure = Driver(visit(export("criterion", "--slide", "--controls=sd_ratio,play", "--readouts=auc")), "criterion")
    assert figure.find("[data-control]").evaluate_all("all => all.map(e => e.dataset.control)") == ["sd_ratio", "play"]
    assert list(figure.readouts()) == ["auc"]
