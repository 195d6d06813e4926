"""Joins PNG frames into a GIF that loops."""

import io
from collections import Counter
from collections.abc import Sequence

import numpy as np
from PIL import Image
from scipy.spatial import KDTree

FRAME_MS = 60
_LAST_FRAME_MS = 1000
_COLORS = 255
"""One of a GIF's 256 is left for the pixels that stay as they were."""


def animation(pngs: Sequence[bytes]) -> bytes:
    """All frames share the commonest colours, exactly. Pillow's own palettes would tint the ground, and flicker."""
    size = np.max([Image.open(io.BytesIO(png)).size for png in pngs], axis=0).tolist()

    def pixels(png: bytes) -> Image.Image:
        image = Image.open(io.BytesIO(png)).convert("RGB")
        frame = Image.new("RGB", size, image.getpixel((0, 0)))
        frame.paste(image)
        return frame

    counts: Counter[object] = Counter()
    for png in pngs:
        counts.update({color: count for count, color in pixels(png).getcolors(size[0] * size[1]) or ()})
    colors = np.array([color for color, _ in counts.most_common()], np.uint8)
    nearest = np.zeros((256, 256, 256), np.uint8)
    nearest[*colors.T] = KDTree(colors[:_COLORS]).query(colors)[1]

    def indexed(png: bytes) -> Image.Image:
        frame = Image.fromarray(nearest[*np.moveaxis(np.asarray(pixels(png)), 2, 0)])
        frame.putpalette(colors[:_COLORS].tobytes())
        return frame

    file, durations = io.BytesIO(), [FRAME_MS] * (len(pngs) - 1) + [_LAST_FRAME_MS]
    indexed(pngs[0]).save(file, "GIF", save_all=True, append_images=map(indexed, pngs[1:]), duration=durations, loop=0)
    return file.getvalue()
