"""Smoke tests in the installed Firefox. Playwright drives only its own build, so these speak WebDriver BiDi."""

import base64
import itertools
import json
import re
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

from tests.browser.decks import plain_deck
from tests.browser.paper import FRAMES, needs_poppler, printed_words
from tests.support import values

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")

PAGE_UP, PAGE_DOWN = "\ue00e", "\ue00f"
HELPERS = """
    const find = (selector) => document.querySelector(`[data-id="criterion"] ${selector}`);
    const spot = (element, across = 0.5, down = 0.5) => {
        const { left, top, width, height } = element.getBoundingClientRect();
        return [left + across * width, top + down * height];
    };
"""


class Firefox:
    """One tab. `errors` collects what its pages log or throw."""

    def __init__(self, socket):
        self.socket, self.numbers, self.errors = socket, itertools.count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=90))).get("id") != number:
            if message.get("params", {}).get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url, width, height):
        self.send("browsingContext.setViewport", context=self.tab, viewport={"width": width, "height": height})
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def frame(self):
        return self.send("browsingContext.getTree", root=self.tab)["contexts"][0]["children"][0]["context"]

    def value(self, expression, frame=None):
        script = f"(async () => {{ {HELPERS}; return JSON.stringify(await ({expression}) ?? null) }})()"
        reply = self.send(
            "script.evaluate", expression=script, target={"context": frame or self.tab}, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, condition, frame=None):
        self.value(
            f"new Promise(done => (function look() {{ ({condition}) ? done() : setTimeout(look, 50) }})())", frame
        )

    def drag(self, start, end):
        first, last = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, end))
        steps = [first, {"type": "pointerDown", "button": 0}, last, {"type": "pointerUp", "button": 0}]
        self.send("input.performActions", context=self.tab, actions=[{"type": "pointer", "id": "m", "actions": steps}])

    def press(self, key):
        steps = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.send("input.performActions", context=self.tab, actions=[{"type": "key", "id": "k", "actions": steps}])

    def readouts(self, frame=None):
        return self.value("Object.fromEntries(['tpr', 'fpr'].map(n => [n, +find(`[data-readout=${n}]`).value]))", frame)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    command = [FIREFOX, "--headless", "--no-remote", "--profile", tmp_path_factory.mktemp("firefox")]
    with subprocess.Popen([*command, "--remote-debugging-port", "0"], stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"listening on (ws://\S+)", line) for line in process.stderr)))
            with connect(f"{address.group(1)}/session", max_size=None, proxy=None, open_timeout=90) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def assert_the_line_drags(firefox, frame=None, on_screen=lambda spot: spot):
    firefox.wait_for("document.querySelector('[data-id=criterion][data-ready]')", frame)
    start, end = firefox.value("[spot(find('[data-handle=criterion]')), spot(find('.rv-frame'), 0.7)]", frame)
    firefox.drag(on_screen(start), on_screen(end))
    firefox.wait_for(f"Math.abs(spot(find('[data-handle=criterion]'))[0] - {end[0]}) < 3", frame)

    rates = firefox.readouts(frame)
    expected = values("criterion", criterion=firefox.value("find('[data-handle=criterion]').ariaValueNow", frame))
    assert rates == pytest.approx({name: expected[name] for name in rates})
    where = f"spot(find('.rv-square .rv-frame'), {rates['fpr']}, {1 - rates['tpr']})"
    point = firefox.value("spot(find('[data-handle=point]'))", frame)
    assert point == pytest.approx(firefox.value(where, frame), abs=2)


def test_a_handle_drags_in_the_lesson(firefox, export):
    firefox.open(export(), 1280, 900)
    firefox.value("find('.rv-stage').scrollIntoView({ block: 'center', behavior: 'instant' })")
    assert_the_line_drags(firefox)
    assert firefox.errors == []


def test_a_handle_drags_in_a_scaled_slide_and_the_clicker_still_works(firefox, export, tmp_path):
    slides = {"figure": f'src="{export("criterion", "--slide")}"', "closing": None}
    firefox.open(plain_deck(tmp_path / "deck.html", slides), 1000, 600)
    firefox.wait_for("Reveal.isReady()")
    frame = firefox.frame()
    (left, top), scale = firefox.value("[spot(document.querySelector('iframe'), 0, 0), Reveal.getScale()]")

    def on_screen(spot):
        return left + scale * spot[0], top + scale * spot[1]

    assert_the_line_drags(firefox, frame, on_screen)
    scene = firefox.readouts(frame)
    for control in ("[data-handle=criterion]", "input[name=d_prime]", "select[name=family]"):
        title = on_screen(firefox.value("spot(find('.rv-title'))", frame))
        firefox.drag(title, title)
        firefox.value(f"find('{control}').focus()", frame)
        for key, slide in ((PAGE_DOWN, 1), (PAGE_UP, 0)):
            firefox.press(key)
            firefox.wait_for(f"Reveal.getIndices().h === {slide}")
        assert firefox.readouts(frame) == scene, control
    assert firefox.errors == []


@needs_poppler
def test_figures_that_were_never_on_the_screen_are_printed_and_the_reader_keeps_their_place(firefox, export, tmp_path):
    firefox.open(export("--chapters", "1,2,9"), 1280, 600)
    firefox.wait_for("document.querySelector('[data-ready]')")
    assert firefox.value("document.querySelector('[data-id=zroc] canvas')") is None
    pdf = tmp_path / "lesson.pdf"
    pdf.write_bytes(base64.b64decode(firefox.send("browsingContext.print", context=firefox.tab)["data"]))
    sizes = [size for text, size in printed_words(pdf) if text == "false-alarm rate (FPR)"]
    assert len(sizes) == 3
    assert min(sizes) >= 8

    figure = "document.querySelector('[data-id=zroc]')"
    firefox.value(f"{figure}.scrollIntoView()")
    firefox.wait_for(f"'ready' in {figure}.dataset")
    place = f"{FRAMES}.then(() => {figure}.getBoundingClientRect().top)"
    before = firefox.value(place)
    firefox.send("browsingContext.print", context=firefox.tab, pageRanges=[1])
    assert firefox.value(place) == pytest.approx(before, abs=2)
    assert firefox.errors == []
