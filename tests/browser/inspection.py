"""Looks a page over as a careful reader would."""

from tests.support import ROOT

LAYOUT_FAULTS = (ROOT / "tests/browser/layout_faults.js").read_text(encoding="utf-8")


def layout_faults(page):
    return page.evaluate(LAYOUT_FAULTS)


def smallest_text(page):
    """The smallest font size on the page, in pixels, Bokeh's tick labels included."""
    return page.evaluate(
        """() => {
            const size = element => parseFloat(getComputedStyle(element).fontSize);
            const holdsText = e => [...e.childNodes].some(node => node.nodeValue?.trim()) && e.checkVisibility();
            const pictures = rocviz.page.figures[0].plots.map(plot => plot.canvas.drawing.svg());
            const drawn = pictures.flatMap(svg => [...svg.querySelectorAll("text")]);
            const ticks = drawn.map(text => parseFloat(text.getAttribute("font-size")));
            return Math.min(...ticks, ...[...document.body.querySelectorAll("*")].filter(holdsText).map(size));
        }"""
    )


def axe_violations(page):
    """Everything that axe-core objects to: WCAG 2.2 AA and its best practices."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    options = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}  # passes need no report
    found = page.evaluate("options => axe.run(options).then(result => result.violations)", options)
    return [f"{rule['id']}: {node['html'][:120]} {node['failureSummary']}" for rule in found for node in rule["nodes"]]
