"""A wheel, installed away from the checkout, holds all that it needs to export and to serve."""

import os
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

from tests.support import ROOT, SCRIPTS, serving


def test_the_wheel_exports_and_serves(tmp_path):
    def call(*command, **options):
        return subprocess.run(command, check=True, capture_output=True, text=True, cwd=tmp_path, **options).stdout

    call(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    call(sys.executable, "-m", "zipfile", "--extract", wheel, tmp_path / "site")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    assert str(tmp_path) in call(sys.executable, "-c", "import rocviz; print(rocviz.__file__)", env=environment)

    call(SCRIPTS / "rocviz", "export", "-o", "lesson.html", env=environment)
    call(SCRIPTS / "rocviz", "export", "-o", "checkout.html")
    exported = (tmp_path / "lesson.html").read_text(encoding="utf-8")
    assert exported == (tmp_path / "checkout.html").read_text(encoding="utf-8")
    fetch = build_opener(ProxyHandler({})).open
    with serving("rocviz", "serve", "--port", "{port}", cwd=tmp_path, env=environment) as (_, url):
        page = fetch(url).read().decode()
        assert page.count("<figure ") == exported.count("<figure ") > 0
        assert "<form " in page
