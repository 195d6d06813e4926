"""What tests and benchmarks use to reach rocviz as its users do: the command, a server, a browser."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from click.testing import CliRunner

from rocviz.cli import main

ROOT = Path(__file__).parents[1]
SCRIPTS = Path(sys.executable).parent


def run(*arguments):
    """Run the command in this process."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def values(figure, *options, **settings):
    """What `rocviz values` prints, as floats with NaN for undefined."""
    result = run("values", figure, *options, *(f"--set={name}={value}" for name, value in settings.items()))
    assert result.exit_code == 0, result.output
    return {name: float("nan" if x is None else x) for name, x in json.loads(result.stdout).items()}


def launch_chromium(playwright):
    """The Chromium named by $CHROMIUM or found on the PATH, or else Playwright's own."""
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    path = os.environ.get("CHROMIUM") or next(filter(None, found), None)
    # For each context Chromium loads its address bar's popups, which costs about as much as one of our pages does.
    # Only the last --disable-features counts, so a first launch finds out what Playwright itself disables.
    with playwright.chromium.launch(executable_path=path) as probe:
        command = probe.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    disabled = [*re.findall(r"--disable-features=(\S+)", command), "WebUIOmniboxPopup", "WebUIOmniboxAimPopup"]
    return playwright.chromium.launch(executable_path=path, args=[f"--disable-features={','.join(disabled)}"])


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until_listening(process, port):
    deadline = time.monotonic() + 120
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        assert process.poll() is None, f"{process.args} stopped before it listened"
        assert time.monotonic() < deadline, f"{process.args} did not listen"
        time.sleep(0.1)


@contextmanager
def serving(*command, port=None, **options):
    """Run a server of ours on loopback. `{port}` in the command is filled in. Yields its process and address."""
    port = port or free_port()
    program, *arguments = (str(part).replace("{port}", str(port)) for part in command)
    process = subprocess.Popen([SCRIPTS / program, *arguments], **{"cwd": ROOT, **options})
    try:
        wait_until_listening(process, port)
        yield process, f"http://127.0.0.1:{port}"
    finally:
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children():  # panel serve --num-procs leaves them running
                child.terminate()
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def panel_serving(app, **options):
    address = ["--address", "127.0.0.1", "--port", "{port}", "--allow-websocket-origin", "127.0.0.1:{port}"]
    return serving("panel", "serve", app, *address, **options)
