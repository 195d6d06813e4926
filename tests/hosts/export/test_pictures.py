"""Pictures from a script, opened by programs that share no code with the browser that drew them."""

import asyncio
import re
import shutil
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import rocviz
from rocviz.hosts.export.pictures import chromium
from rocviz.hosts.export.save import format_of
from rocviz.plotting.palette import COLORS
from tests.browser.paper import needs_librsvg, needs_poppler, output_of, pixels, printed_words, worst_difference
from tests.results import RESULTS
from tests.support import run, values

in_browser = pytest.mark.browser
GIVENS = {"criterion": [], "confusion": ["100"], "scores": ["0.67"], "trials with classes": [], "ratings": []}
"""The numbers of more than one digit that are no answer: the size of the model's population, and the threshold."""


def rgb(role, theme=0):
    return tuple(bytes.fromhex(COLORS[role][theme][1:]))


def texts(svg):
    return [text.text for text in ElementTree.parse(svg).iterfind(".//{*}text")]


def export(path, *arguments):
    result = run("export", *arguments, "-o", path)
    assert result.exit_code == 0, result.output
    return path


@pytest.fixture(scope="module")
def criterion(tmp_path_factory):
    """One scene in each format, where the label "correct rejections" lies across a curve."""
    folder = tmp_path_factory.mktemp("pictures")
    return {kind: export(folder / f"c.{kind}", "criterion", "--set=d_prime=2") for kind in ("svg", "png", "pdf")}


@in_browser
def test_a_picture_has_the_plots_and_readouts_of_its_scene_and_no_controls(criterion):
    auc, written = values("criterion", d_prime=2)["auc"], texts(criterion["svg"])
    assert {"d′ = 2.00", f"AUC {auc:.3f}", f"{auc:.3f}", "response n", "false-alarm rate (FPR)"} <= set(written)
    assert not {"Reset", "Play", "Teach", "gaussian"} & set(written)
    image = Image.open(criterion["png"])
    image.verify()
    assert image.width == 1800


@in_browser
@needs_poppler
@needs_librsvg
def test_librsvg_and_poppler_show_the_same_letters_and_halos(criterion, tmp_path):
    # The PDF is set in the real font by the browser, and the SVG's outlines are traced, so each checks the other.
    svg = output_of("rsvg-convert", "--width=1800", criterion["svg"])
    pdf = output_of("pdftoppm", "-png", "-singlefile", "-scale-to", "1800", criterion["pdf"])
    assert worst_difference(svg, criterion["png"].read_bytes()) < 15
    assert worst_difference(svg, pdf) < 40

    bare = tmp_path / "bare.svg"
    bare.write_text(re.sub('<g aria-hidden="true">.*?</g>', "", criterion["svg"].read_text("utf-8")), "utf-8")
    assert worst_difference(output_of("rsvg-convert", "--width=1800", bare), pdf) > 40

    fonts = output_of("pdffonts", criterion["pdf"]).decode().splitlines()[2:]
    assert fonts
    assert all(re.search(r"TrueType +\S+ +yes", font) for font in fonts)
    assert re.search(rb"Pages: +1\n.*Page size: +510 x", output_of("pdfinfo", criterion["pdf"]), re.DOTALL)
    words = printed_words(criterion["pdf"])
    assert [text for text, _ in words].count("d′ = 2.00") == 1
    assert min(size for _, size in words) >= 8


@in_browser
@pytest.mark.parametrize("name", GIVENS)
def test_without_answers_no_number_is_left_but_ticks_and_givens(tmp_path, name):
    rocviz.figure(RESULTS[name]() if name in RESULTS else name).save(tmp_path / "a.svg", no_answers=True)
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    words = [text.text for text in root.iterfind("{*}g/{*}text") if text.get("text-anchor") == "middle"]
    assert len(words) > 4
    assert re.findall(r"\d[\d.]+|d′|\?", " ".join(words)) == GIVENS[name]


@in_browser
def test_an_exam_gets_one_plot_on_white_with_no_grips_or_with_nothing_on_it(tmp_path):
    def knobs(svg):
        return len(ElementTree.parse(svg).findall(".//{*}rect[@rx]"))

    plain = export(tmp_path / "plain.svg", "criterion", "--no-handles")
    assert (knobs(plain), len(ElementTree.parse(plain).findall(".//{*}line"))) == (1, 1)  # the point, the criterion

    blank = export(tmp_path / "blank.png", "criterion", "--plot=roc", "--blank-axes", "--white", "--theme=dark")
    image = pixels(blank.read_bytes())
    assert tuple(image[0, 0]) == (255, 255, 255)
    assert image.shape[0] == pytest.approx(image.shape[1], rel=0.1)
    assert np.ptp(image, axis=2).max() < 30  # nothing but greys
    assert image[:1300, 500:].min() > 200  # and only the grid inside the frame


@in_browser
def test_each_step_has_a_picture_unless_one_would_replace_another_file(tmp_path):
    arguments = ["criterion", "--hide=roc", "--step=d_prime=2&caption=Further apart", "--step=show=roc"]
    (tmp_path / "a-2.svg").write_text("mine")
    assert run("export", *arguments, "-o", tmp_path / "a.svg").exit_code == 2
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a-2.svg", "mine")]

    export(tmp_path / "b.svg", *arguments)
    paths = sorted(tmp_path.glob("b*"))
    assert [path.name for path in paths] == ["b-0.svg", "b-1.svg", "b-2.svg"]
    watched = {"d′ = 1.50", "d′ = 2.00", "Further apart", "chance", "0.75"}
    assert [watched & set(texts(path)) for path in paths] == [
        {"d′ = 1.50"},
        {"d′ = 2.00", "Further apart"},
        {"d′ = 2.00", "chance", "0.75"},
    ]
    assert len({ElementTree.parse(path).getroot().get("viewBox") for path in paths}) == 1


@in_browser
def test_a_gif_plays_the_sweep_in_its_time_and_its_colours(tmp_path):
    plugin = tmp_path / "plugin.py"
    plugin.write_text("""
import rocviz
@rocviz.add_figure("sweep", rocviz.Detection, "A sweep")
def sweep(fig, m):
    fig.plot("Dot", rocviz.Axis("c", -1, 3), rocviz.Axis("y", 0, 1)).dots(m.criterion, 0.5, "criterion", size=20)
    fig.play("criterion", 0, 2, seconds=0.24)
""")
    with Image.open(export(tmp_path / "a.gif", "sweep", "--plugin", plugin, "--width=320")) as gif:
        frames = [(np.asarray(frame.convert("RGB")), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
        assert gif.info["loop"] == 0
    assert [duration for _, duration in frames] == [60, 60, 60, 60, 1000]
    assert {tuple(frame[0, 0]) for frame, _ in frames} == {rgb("paper")}
    steps = np.diff([np.nonzero((frame == rgb("criterion")).all(axis=2))[1].mean() for frame, _ in frames])
    assert steps == pytest.approx([steps[0]] * 4, abs=1)
    assert steps[0] > 40


@in_browser
def test_saving_works_inside_a_running_event_loop_and_after_the_browser_has_gone(tmp_path):
    async def cell():
        rocviz.figure("counts", theme="dark").save(tmp_path / "a.png", slide=True)

    async def crash(tab):
        await tab.context.browser.close()

    chromium.in_browser(crash)
    with ThreadPoolExecutor() as pool:  # the browser tests may have left a loop running in this thread
        pool.submit(asyncio.run, cell()).result()
    image = Image.open(tmp_path / "a.png").convert("RGB")
    assert (image.size, image.getpixel((0, 0))) == ((1800, 1013), rgb("paper", 1))


@in_browser
def test_the_browser_cannot_reach_even_this_machine():
    with socket.create_server(("127.0.0.1", 0)) as server:
        with pytest.raises(OSError, match="net::ERR"):
            chromium.in_browser(lambda tab: tab.goto(f"http://127.0.0.1:{server.getsockname()[1]}/"))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@in_browser
def test_only_an_unedited_picture_of_ours_is_replaced(criterion, tmp_path):
    for kind, ours in criterion.items():
        target, data = tmp_path / f"a.{kind}", ours.read_bytes()
        for theirs in (b"mine", data + b"a note", data[:20] + b"x" + data[21:]):
            target.write_bytes(theirs)
            result = run("export", "criterion", "-o", target)
            assert (result.exit_code, target.read_bytes()) == (2, theirs)
            assert "not a picture as rocviz wrote it" in result.stderr
        assert format_of(ours) == kind
    shutil.copy(criterion["svg"], tmp_path / "a.svg")
    assert "d′ = 1.50" in texts(export(tmp_path / "a.svg", "criterion"))


@in_browser
def test_a_data_command_writes_a_picture(tmp_path):
    (tmp_path / "rows.csv").write_text("label,score\n0,0.1\n0,0.4\n1,0.35\n1,0.8\n")
    result = run("scores", tmp_path / "rows.csv", "-o", tmp_path / "a.svg", "--title=<Mine> & yours")
    assert "page holds" not in result.output
    assert {"AUC 0.750", "<Mine> & yours"} <= set(texts(tmp_path / "a.svg"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o a.png", "A picture is of one figure"),
        ("criterion -o a.html --white", "--white (white=) is for a picture"),
        ("criterion -o a.html --no-answers", "is for a picture"),
        ("criterion -o a.png --plot nope", "nope"),
        ("criterion -o a.png --width 0", "from 320 to 2400"),
        ("criterion -o a.png --assets shared", "no assets"),
        ("criterion -o a.gif --step d_prime=2", "has no steps"),
        ("confusion -o a.gif", "no Play button"),
    ],
)
def test_what_cannot_be_done_is_refused_and_writes_nothing(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    result = run("export", *arguments.split())
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert cause in result.stderr


def test_without_the_extra_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "rocviz.hosts.export.pictures.draw", raising=False)
    monkeypatch.setitem(sys.modules, "playwright.async_api", None)
    assert 'pip install "rocviz[pictures]"' in run("export", "counts", "-o", tmp_path / "a.svg").stderr


def test_only_root_goes_without_the_sandbox_and_a_browser_that_fails_is_named(tmp_path, monkeypatch):
    program = tmp_path / "browser"
    program.write_text('#!/bin/sh\necho "$@" > "$0.arguments"\nexit 1\n')
    program.chmod(0o755)
    monkeypatch.setenv("ROCVIZ_BROWSER", str(program))
    browser = chromium._Browser()
    for user in (0, 1000):
        monkeypatch.setattr("os.geteuid", lambda user=user: user)
        with pytest.raises(rocviz.InputError, match=f"Cannot start {program}"):
            browser.run(None)
        assert ("--no-sandbox" in (tmp_path / "browser.arguments").read_text()) == (user == 0)
    browser.close()


def test_a_browser_is_found_where_each_system_puts_it(tmp_path, monkeypatch):
    for name in ("PATH", "HOME", "PROGRAMFILES(X86)"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("ROCVIZ_BROWSER", raising=False)
    with pytest.raises(rocviz.InputError, match="playwright install chromium"):
        chromium.find_browser(str(tmp_path / "own"))
    macos, windows = "Applications/Chromium.app/Contents/MacOS/Chromium", "Microsoft/Edge/Application/msedge.exe"
    for place in ("own", macos, windows, "chromium"):
        (tmp_path / place).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / place).touch(0o755)
        assert chromium.find_browser(str(tmp_path / "own")) == str(tmp_path / place)
    monkeypatch.setenv("ROCVIZ_BROWSER", str(tmp_path / "own"))
    assert chromium.find_browser("") == str(tmp_path / "own")
    monkeypatch.setenv("ROCVIZ_BROWSER", "missing")
    with pytest.raises(rocviz.InputError, match="not a program"):
        chromium.find_browser("")
