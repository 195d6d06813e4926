"""d′etectable, the best of the peers. It is fetched into a temporary folder, and never kept."""

import subprocess
import tarfile
from pathlib import Path

PACKAGE = "@decidables/detectable-elements@0.8.0"
HANDLE = "sdt-model .threshold .handle"
READY = "document.querySelector('sdt-model')?.shadowRoot?.querySelector('.threshold .handle')?.getAttribute('cx')"

_PAGE = """<!doctype html><meta charset="utf-8"><body>
<sdt-example-interactive>
  <detectable-table numeric interactive summary="stimulusRates accuracy"
    hits="80" misses="20" false-alarms="10" correct-rejections="90"></detectable-table>
  <roc-space interactive point="all" iso-d="all" iso-c="all"></roc-space>
  <sdt-model interactive threshold bias distributions sensitivity color="outcome"></sdt-model>
</sdt-example-interactive>
<script>{bundle}</script>
"""


def fetch(folder: Path) -> str:
    """Write a self-contained page of its three linked views, and return the address."""
    packed = subprocess.run(
        ["npm", "pack", "--silent", PACKAGE], cwd=folder, capture_output=True, text=True, check=True
    )
    with tarfile.open(folder / packed.stdout.strip()) as archive:
        bundle = archive.extractfile("package/lib/detectableElements.umd.min.js")
        assert bundle
        page = folder / "peer.html"
        page.write_text(_PAGE.format(bundle=bundle.read().decode()), encoding="utf-8")
    return page.as_uri()
