"""Bokeh plots from `to_bokeh`, served and in JupyterLab."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import Driver
from tests.support import panel_serving

APP = Path(__file__).with_name("bokeh_app.py")
_VIEW = "name => [...Bokeh.index.all_views()].find(view => view.model.name === name)"


def wait_for_data(page, renderer, condition):
    """Wait until the page's own copy of a renderer's `data` meets a condition."""
    data = f"window.Bokeh?.index && ({_VIEW})('{renderer}')?.model.data_source.data"
    page.wait_for_function(f"() => {{ const data = {data}; return data && {condition}; }}")


def assert_plots_follow(figure, *other_pages):
    """After a drag and a change from a thread, the plots are current on every page, and the user's additions work."""
    page, pages = figure.page, (figure.page, *other_pages)
    for each in pages:
        wait_for_data(each, "my study", "data.y[0] === 0.6")
    figure.drag("criterion", figure.spot(0, 0.6, 0.5))
    for each in pages:
        wait_for_data(each, "point handle", f"Math.abs(data.x[0] - {figure.readout('fpr')}) < 1e-9")
    page.get_by_role("button", name="From a thread").click()
    for each in pages:
        wait_for_data(each, "labels", "data.text.includes('d′ = 2.50')")
        wait_for_data(each, "labels", "data.text.some(text => text.endsWith('/script>$$x$$ →'))")

    plot = page.locator(".bk-Figure").last
    plot.hover(position={"x": 250, "y": 100})
    expect(page.get_by_text("hovering at 1.0")).to_be_visible()
    assert page.evaluate(f"({_VIEW})('ROC curve').frame.bbox.size") == {"width": 300, "height": 300}


def test_served_plots_follow_a_drag_a_thread_and_another_session(visit):
    with panel_serving(APP) as (_, url):
        first, second = (visit(f"{url}/bokeh_app", height=1300) for _ in range(2))
        assert_plots_follow(Driver(first, "criterion"), second)
        for page in (first, second):
            page.close()
