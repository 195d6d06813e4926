"""Takes the README's pictures from a real browser: python -m docs.make_pictures"""

import io
import math
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from benchmarks.meter import export
from tests.browser.driver import Driver, centre
from tests.support import launch_chromium

HERE = Path(__file__).parent
FRAMES = 40


def _image(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGB")


def drag(browser: Browser, folder: Path) -> None:
    page = browser.new_page(viewport={"width": 900, "height": 600})
    page.goto(export(folder, "criterion", "--controls=criterion,d_prime").as_uri())
    x, y = centre(Driver(page, "criterion").handle("criterion"))
    page.mouse.move(x, y)
    page.mouse.down()
    frames = []
    for frame in range(FRAMES):
        page.mouse.move(x + 100 * math.sin(2 * math.pi * frame / FRAMES), y)
        page.wait_for_timeout(150)  # the sentence follows more slowly than the plots
        frames.append(_image(page.locator("main").screenshot()))
    palette = frames[0].quantize(96)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(HERE / "drag.gif", save_all=True, append_images=rest, duration=80, loop=0, optimize=True)


def lesson(browser: Browser, folder: Path) -> None:
    page = browser.new_page(viewport={"width": 1200, "height": 1000})
    page.goto(f"{export(folder).as_uri()}#when-the-correspondence-breaks")
    Driver(page, "unequal")
    _image(page.screenshot()).quantize(256, dither=Image.Dither.NONE).save(HERE / "lesson.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        drag(chromium, Path(temporary))
        lesson(chromium, Path(temporary))
