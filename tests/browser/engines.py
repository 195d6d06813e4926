"""One tab in each of the three browser engines, behind the same few methods.

Playwright drives only its own builds of Firefox and WebKit, so the installed ones are driven over WebDriver.
"""

import base64
import itertools
import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest
from websockets.sync.client import connect

from tests.support import free_port, wait_until_listening

KEYS = {"Escape": "\ue00c", "PageUp": "\ue00e", "PageDown": "\ue00f"}
PATIENCE = 90
"""In seconds."""

HELPERS = """
    const find = (selector) => document.querySelector(`[data-id="criterion"] ${selector}`);
    const spot = (element, across = 0.5, down = 0.5) => {
        const { left, top, width, height } = element.getBoundingClientRect();
        return [left + across * width, top + down * height];
    };
"""


class Tab:
    """`errors` collects what its pages throw."""

    def value(self, expression, frame=None):
        script = f"(async () => {{ {HELPERS}; return JSON.stringify(await ({expression}) ?? null) }})()"
        return json.loads(self.evaluate(script, frame))

    def wait_for(self, condition, frame=None):
        poll = f"""new Promise(done => (function look(tries) {{
            const met = Boolean({condition});
            met || !tries ? done(met) : setTimeout(look, 50, tries - 1);
        }})(400))"""
        assert self.value(poll, frame), condition

    def click(self, spot):
        self.drag(spot, spot)

    def drag(self, start, end):
        first, last = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, end))
        steps = [first, {"type": "pointerDown", "button": 0}, last, {"type": "pointerUp", "button": 0}]
        self.act({"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": steps})

    def press(self, key):
        steps = [{"type": kind, "value": KEYS[key]} for kind in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "keyboard", "actions": steps})


class Chromium(Tab):
    def __init__(self, visit):
        self.visit, self.errors = visit, []  # `visit` fails the test on any error

    def open(self, url, width, height):
        self.page = self.visit(url, width=width, height=height)

    def evaluate(self, script, frame):
        return (frame or self.page).evaluate(script)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def press(self, key):
        self.page.keyboard.press(key)

    def screenshot(self):
        return self.page.screenshot()

    def pdf(self):
        return self.page.pdf()


class Firefox(Tab):
    """Speaks WebDriver BiDi."""

    def __init__(self, socket):
        self.socket, self.numbers, self.errors = socket, itertools.count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=PATIENCE))).get("id") != number:
            if message.get("params", {}).get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url, width, height):
        self.send("browsingContext.navigate", context=self.tab, url="about:blank", wait="complete")
        self.send("browsingContext.setViewport", context=self.tab, viewport={"width": width, "height": height})
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def frame(self):
        return self.send("browsingContext.getTree", root=self.tab)["contexts"][0]["children"][0]["context"]

    def evaluate(self, script, frame):
        target = {"context": frame or self.tab}
        reply = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"]["value"]

    def act(self, source):
        self.send("input.performActions", context=self.tab, actions=[source])

    def screenshot(self):
        return base64.b64decode(self.send("browsingContext.captureScreenshot", context=self.tab)["data"])

    def pdf(self):
        return base64.b64decode(self.send("browsingContext.print", context=self.tab)["data"])


class WebKit(Tab):
    """Speaks classic WebDriver to WebKitGTK, which can neither print nor report errors from before a page's load."""

    def __init__(self, port):
        self.port, self.session = port, "/session"
        self.session += "/" + self.send("", capabilities={})["sessionId"]

    def send(self, path, method="POST", **params):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, self.session + path, json.dumps(params) if method == "POST" else None)
        with connection.getresponse() as response:
            reply = json.load(response)["value"]
        connection.close()
        assert response.status == 200, reply
        return reply

    def open(self, url, width, height):
        self.send("/url", url="about:blank")
        toolbar = self.value("outerHeight - innerHeight")
        self.send("/window/rect", width=width, height=height + toolbar)
        self.send("/url", url=url)
        self.value("(window.errors = []), addEventListener('error', ({ message }) => errors.push(message))")

    @property
    def errors(self):
        return self.value("errors")

    def evaluate(self, script, frame):
        assert frame is None
        return self.send("/execute/sync", script=f"return {script}", args=[])

    def act(self, source):
        self.send("/actions", actions=[source])

    def screenshot(self):
        return base64.b64decode(self.send("/screenshot", "GET"))


@contextmanager
def running(*command, **options):
    """A program, stopped afterwards with everything that it started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def launch_firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("Firefox is not installed")
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')  # no look-ups in the background
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with running(*command, stderr=subprocess.PIPE, text=True) as process:
        address = next(filter(None, (re.search(r"listening on (ws://\S+)", line) for line in process.stderr)))
        with connect(f"{address.group(1)}/session", max_size=None, proxy=None, open_timeout=PATIENCE) as socket:
            yield Firefox(socket)


@contextmanager
def launch_webkit():
    if not all(map(shutil.which, ["WebKitWebDriver", "xvfb-run", "dbus-run-session"])):
        pytest.skip("WebKitGTK's driver, Xvfb or D-Bus is not installed")
    port = free_port()
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1200x24", "dbus-run-session"]
    with running(*screen, "WebKitWebDriver", f"--port={port}", stderr=subprocess.DEVNULL) as process:
        wait_until_listening(process, port)
        yield WebKit(port)
