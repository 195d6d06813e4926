"""Reads PDF files with poppler, which shares no code with a browser."""

import shutil
import subprocess
from xml.etree import ElementTree

import pytest

needs_poppler = pytest.mark.skipif(not shutil.which("pdftohtml"), reason="poppler is not installed")


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True).stdout


def printed_words(pdf):
    """Each run of text, with its size in points."""
    root = ElementTree.fromstring(output_of("pdftohtml", "-xml", "-i", "-stdout", "-zoom", "3", pdf))
    sizes = {font.get("id"): float(font.get("size")) / 3 for font in root.iter("fontspec")}
    return [("".join(text.itertext()).strip(), sizes[text.get("font")]) for text in root.iter("text")]
