"""Compares all that the browser computes for a figure with the same function run on plain NumPy."""

import base64

import numpy as np

from rocviz.hosts.export import assets
from tests.scenes import boundary_scenes, random_scene

PACK = """arrays => {
    const joined = Float64Array.from(arrays.flatMap(data => [...data]));
    return btoa(Array.from(new Uint8Array(joined.buffer), byte => String.fromCharCode(byte)).join(""));
}"""
# One model runs through all the scenes, so a value that fails to follow a change is caught too.
_EVALUATE = f"""([key, scenes]) => {{
    const model = new rocviz.Model(rocviz.specOf(key), scenes[0]);
    return scenes.map(scene => {{
        model.set(scene);
        return ({PACK})(model.variant.nodes.map((_, slot) => model.cell(slot).data));
    }});
}}"""


def unpack(text):
    return np.frombuffer(base64.b64decode(text), dtype=float)


def blank_page(visit):
    page = visit("about:blank")
    page.add_script_tag(content=assets.runtime().text)
    return page


def _pointer(figure, rng):
    """Where a drag can go: anywhere in a plot that has handles, in its data coordinates, and often on its edge."""
    plots = [plot for plot in figure.plots if plot.handles] or figure.plots
    left, right, bottom, top = map(figure.recorder.value, plots[rng.integers(len(plots))].ends)
    across, up = np.clip(rng.uniform(-0.1, 1.1, 2), 0, 1).tolist()
    return left + across * (right - left), bottom + up * (top - bottom)


def assert_parity(page, definition, seed=0):
    rng = np.random.default_rng(seed)
    scenes = [*boundary_scenes(definition), *(random_scene(definition.state, rng) for _ in range(25))]
    for scene in scenes:
        x, y = _pointer(definition.run(scene), rng)
        scene.update({"pointer.x": x, "pointer.y": y}, pointed=int(rng.integers(-1, 15)), playing=bool(rng.integers(2)))
    script = definition.script()
    page.add_script_tag(content=script.source)
    for scene, packed in zip(scenes, page.evaluate(_EVALUATE, [script.key, scenes]), strict=True):
        slots = definition.run(scene).recorder.slots
        assert all(type(slot) is np.ndarray for slot in slots), "the oracle must not be traced"
        want, got = np.concatenate([np.ravel(slot) for slot in slots]).astype(float), unpack(packed)
        wrong = ~np.isclose(got, want, rtol=1e-9, atol=1e-9, equal_nan=True)
        where = np.searchsorted(np.cumsum([slot.size for slot in slots]), np.flatnonzero(wrong), "right")
        assert not wrong.any(), f"slots {np.unique(where)} are {got[wrong][:4]}, not {want[wrong][:4]}, at {scene}"
