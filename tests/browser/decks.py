"""Decks in plain reveal.js."""

from tests.support import ROOT

REVEAL = (ROOT / "node_modules/reveal.js/dist").as_uri()


def plain_deck(path, slides, stacked=False):
    """Write a deck and return its address. Each slide, by ID, is the attributes of an iframe, or None for text.

    With `stacked` all but the last are one vertical section, walked through in order as in Quarto.
    """
    size = 'style="width: 1280px; height: 720px; max-width: none; max-height: none; border: 0"'
    sections = [
        f'<section id="{id}">' + (f"<iframe {frame} {size}></iframe>" if frame else id) + "</section>"
        for id, frame in slides.items()
    ]
    sections = f"<section>{''.join(sections[:-1])}</section>{sections[-1]}" if stacked else "".join(sections)
    path.write_text(
        f"""<!doctype html>
        <link rel="stylesheet" href="{REVEAL}/reveal.css">
        <div class="reveal"><div class="slides">{sections}</div></div>
        <script src="{REVEAL}/reveal.js"></script>
        <script>
          Reveal.initialize({{ width: 1280, height: 720, hash: true, transition: "none", navigationMode: "linear" }});
        </script>"""
    )
    return path.as_uri()
