"""Opens a figure's page in the browser, and has `browser/pictures` draw it."""

import base64
from dataclasses import replace
from typing import Any

from playwright.async_api import Page as Tab

from rocviz.browser import files
from rocviz.errors import InputError, unknown
from rocviz.hosts.export import assets
from rocviz.hosts.export.page import Page
from rocviz.hosts.export.pictures import gif
from rocviz.hosts.export.pictures.chromium import in_browser
from rocviz.hosts.export.pictures.options import PictureOptions
from rocviz.plotting.figure import Figure
from rocviz.plotting.palette import light

_PAPER_WIDTH = 680
"""180 mm, the width between the margins of A4."""
_SLIDE_WIDTH = 960
_GIF_SCALE = 2


def _plot_index(figure: Figure, name: str | None) -> int | None:
    names = [plot.name for plot in figure.plots]
    if name is not None and name not in names:
        raise unknown("plot", name, names)
    return None if name is None else names.index(name)


def _play_shares(page: Page) -> list[float]:
    """How far Play has got in each frame."""
    (placement,) = page.placements
    if len(placement.steps) > 1:
        raise InputError("A GIF shows Play, and has no steps. Leave them out, or save them as .png, .svg or .pdf.")
    for control in placement.figure.controls:
        if control.kind == "play":
            last = max(round(1000 * control.binding["seconds"] / gif.FRAME_MS), 1)
            return [frame / last for frame in range(last + 1)]
    raise InputError(f"A GIF shows Play, and the figure {placement.definition.name!r} has no Play button.")


def _settings(page: Page, options: PictureOptions) -> dict[str, Any]:
    """What `rocvizPictures.open` takes. The classes are those of `picture.css`."""
    classes = {
        "rv-picture": True,
        "rv-paper": page.kind != "slide",
        "rv-titled": page.display.title or page.placements[0].own_title,
        "rv-white": options.white,
        "rv-no-handles": options.no_handles,
        "rv-no-answers": options.no_answers or options.blank_axes,
        "rv-blank-axes": options.blank_axes,
    }
    return {
        "classes": [name for name, wanted in classes.items() if wanted],
        "plot": _plot_index(page.placements[0].figure, options.plot),
        "paper": light("paper"),
    }


async def _image(tab: Tab, kind: str, scale: float | None = None) -> bytes:
    url = await tab.evaluate("([kind, scale]) => rocvizPictures.file(kind, scale ?? undefined)", [kind, scale])
    return base64.b64decode(url.partition(",")[2])


async def _still(tab: Tab, kind: str, step: int) -> bytes:
    await tab.evaluate("step => rocvizPictures.showStep(step)", step)
    if kind != "pdf":
        return await _image(tab, kind)
    await tab.evaluate("rocvizPictures.showForPrinting()")
    return await tab.pdf(prefer_css_page_size=True, print_background=True)


async def _frame(tab: Tab, share: float) -> bytes:
    await tab.evaluate("share => rocvizPictures.play(share)", share)
    return await _image(tab, "png", _GIF_SCALE)


def draw(page: Page, kind: str, options: PictureOptions) -> list[bytes]:
    """The contents of a file of this kind for each step of the page's figure, or of one file if it has no steps."""
    settings, shares = _settings(page, options), _play_shares(page) if kind == "gif" else []
    html = replace(page, stylesheet=files.read("styles/picture.css")).html().replace(assets.bokeh().html(), "")
    width = int(options.width or (_SLIDE_WIDTH if page.kind == "slide" else _PAPER_WIDTH))

    async def job(tab: Tab) -> list[bytes]:
        if not await tab.evaluate("'rocvizPictures' in window"):
            await tab.add_script_tag(content=assets.bokeh().text + files.read("dist/pictures.min.js"))
        await tab.set_viewport_size({"width": width, "height": round(width * 9 / 16)})
        await tab.evaluate("([html, settings]) => rocvizPictures.open(html, settings)", [html, settings])
        if shares:
            return [await _frame(tab, share) for share in shares]
        return [await _still(tab, kind, step) for step in range(len(page.placements[0].steps) or 1)]

    pictures = in_browser(job)
    return [gif.animation(pictures)] if shares else pictures
