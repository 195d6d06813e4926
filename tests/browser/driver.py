"""A figure in a browser, handled as a reader handles it."""

import io
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from PIL import Image


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def link_settings(url, id):
    """The parameters that an address holds for one figure."""
    pairs = parse_qsl(urlsplit(url).fragment)
    return {key.removeprefix(f"{id}."): value for key, value in pairs if key.rpartition(".")[0] == id}


class Driver:
    """Scrolls to a figure, by its ID, and waits until it is ready. `within` is the frame that holds it."""

    def __init__(self, page, id, within=None):
        self.page = page
        self.root = (within or page).locator(f'[data-figure][data-id="{id}"]')
        self.root.scroll_into_view_if_needed()
        self.root.and_((within or page).locator("[data-ready]")).wait_for()

    def find(self, selector):
        return self.root.locator(selector)

    def handle(self, name):
        return self.find(f'[data-handle="{name}"]')

    def slider(self, name):
        return self.find(f'input[name="{name}"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def readouts(self):
        """Every readout at full precision, with NaN for undefined."""
        pairs = self.find("[data-readout]").evaluate_all("all => all.map(e => [e.dataset.readout, e.value])")
        return {name: float(value or "nan") for name, value in pairs}

    def readout(self, name):
        return self.readouts()[name]

    def spot(self, plot, across, up):
        """The screen position at shares of the way across and up a plot's frame."""
        box = self.find(".rv-frame").nth(plot).bounding_box()
        return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]

    def drag(self, name, to, hold=0):
        """Drag a handle to a screen position with the mouse, after pressing for `hold` milliseconds."""
        mouse = self.page.mouse
        mouse.move(*centre(self.handle(name)))
        mouse.down()
        self.page.wait_for_timeout(hold)
        mouse.move(*to, steps=5)
        mouse.up()

    def swipe(self, start, end, hold=0):
        """Move a finger. The context needs `has_touch`."""
        session = self.page.context.new_cdp_session(self.page)

        def touch(kind, *points):
            session.send(
                "Input.dispatchTouchEvent",
                {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]},
            )

        touch("touchStart", start)
        self.page.wait_for_timeout(hold)
        for step in range(1, 11):
            touch("touchMove", tuple(a + (b - a) * step / 10 for a, b in zip(start, end, strict=True)))
            self.settle()
        touch("touchEnd")
        self.settle()

    def address(self):
        """The page's address, once it has caught up with the scene."""
        self.page.wait_for_function("location.hash === new URL(rocviz.page.address()).hash")
        return self.page.evaluate("location.href")

    def teach(self):
        """Open the teaching menu."""
        self.find(".rv-teach summary").click()

    def settle(self):
        """Wait for two frames."""
        self.root.evaluate("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def color_at(self, position):
        x, y = position
        shot = self.page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
        return Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))

    def difference_from(self, other, selector):
        """The share of a part's pixels that look different in another driver's figure."""
        mine, theirs = (np.asarray(Image.open(io.BytesIO(d.find(selector).screenshot())), int) for d in (self, other))
        return np.mean(np.abs(mine - theirs).max(axis=-1) > 40)
