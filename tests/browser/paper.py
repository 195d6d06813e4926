"""Reads PDF and SVG files with poppler and librsvg, which share no code with a browser."""

import io
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageFilter

FRAMES = "[...Array(6)].reduce(p => p.then(() => new Promise(go => requestAnimationFrame(go))), Promise.resolve())"
"""Waits until the screen has settled after printing."""

needs_poppler = pytest.mark.skipif(not shutil.which("pdftohtml"), reason="poppler is not installed")
needs_librsvg = pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="librsvg is not installed")


def pixels(png, blur=0):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB").filter(ImageFilter.GaussianBlur(blur)), int)


def worst_difference(a, b):
    a, b = pixels(a, blur=3), pixels(b, blur=3)
    return np.abs(a[: len(a) - 9] - b[: len(a) - 9]).max()


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True).stdout


def printed_words(pdf):
    """Each run of text, with its size in points."""
    root = ElementTree.fromstring(output_of("pdftohtml", "-xml", "-i", "-stdout", "-zoom", "3", pdf))
    sizes = {font.get("id"): float(font.get("size")) / 3 for font in root.iter("fontspec")}
    return [("".join(text.itertext()).strip(), sizes[text.get("font")]) for text in root.iter("text")]
