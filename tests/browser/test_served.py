import socket
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driver import Driver, centre
from tests.proxy import Proxy
from tests.support import ROOT, panel_serving, serving, values

APP = """
import rocviz

app = rocviz.lesson(chapters=[1, 10])
detection, psychometric = app.states["criterion"], app.states["psychometric"]
detection.d_prime = 2
detection.param.watch(lambda event: psychometric.param.update(s=abs(event.new)), "criterion")
app.servable()
"""


def connected(page):
    page.wait_for_function("window.Bokeh?.documents[0]?.is_idle")
    return page


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1"])
def test_it_answers_to_both_loopback_names(visit, served, host):
    page = connected(visit(f"http://{host}:{urlsplit(served).port}/?figure=criterion"))
    assert page.url.endswith("/explorable?figure=criterion")
    assert Driver(page, "criterion").readouts() == pytest.approx(values("criterion"))


def test_it_listens_on_loopback_only():
    with serving("rocviz", "serve", "criterion", "--port", "{port}") as (process, _):
        sockets = psutil.Process(process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN" and each.type == socket.SOCK_STREAM} == {
        "127.0.0.1"
    }


def test_panel_serves_the_app_file(visit):
    with panel_serving(ROOT / "apps/explorable.py") as (_, url):
        page = connected(visit(url))
        assert Driver(page, "criterion").readouts() == pytest.approx(values("criterion"))
        page.close()


def test_state_is_linked_both_ways_and_belongs_to_its_visitor(visit, tmp_path):
    (tmp_path / "app.py").write_text(APP)
    with panel_serving(tmp_path / "app.py") as (_, url), Proxy(urlsplit(url).port) as proxy:
        first = connected(visit(f"http://127.0.0.1:{proxy.port}/app#criterion.criterion=0.25"))
        second = connected(visit(url))
        first.wait_for_url("**psychometric.s=0.25*")
        Driver(first, "criterion").slider("criterion").fill("1.5")
        first.wait_for_url("**psychometric.s=1.5*")
        assert Driver(first, "psychometric").readouts() == pytest.approx(values("psychometric", s=1.5))
        second.wait_for_url("**#criterion.d_prime=2")
        assert Driver(second, "psychometric").readouts() == pytest.approx(values("psychometric"))

        Driver(first, "criterion").slider("d_prime").fill("1.5")
        proxy.cut()  # the new session opens at d′ = 2, and must take the page's values
        Driver(first, "criterion").slider("criterion").fill("0.5")
        first.wait_for_url("**psychometric.s=0.5*")
        assert Driver(first, "criterion").readouts() == pytest.approx(values("criterion", criterion=0.5))
        first.close()
        second.close()


def test_a_drag_goes_on_when_the_server_dies(visit):
    with serving("rocviz", "serve", "--port", "{port}") as (process, url):
        page = connected(visit(url, tolerate="ERR_CONNECTION_REFUSED"))
        figure = Driver(page, "criterion")
        page.mouse.move(*centre(figure.handle("criterion")))
        page.mouse.down()
        page.mouse.move(*figure.spot(0, 0.6, 0.5), steps=5)
        process.kill()
        process.wait()
    page.mouse.move(*figure.spot(0, 0.4, 0.5), steps=30)
    page.mouse.up()
    assert figure.readout("fpr") == pytest.approx(0.5, abs=0.01)
    not_yet_drawn = Driver(page, "saturation")
    not_yet_drawn.handle("stimulus").press("End")
    assert not_yet_drawn.readout("items_ceiling") == 24
    assert page.locator(".rv-notice").is_hidden()


def test_an_author_sees_each_edit_and_each_mistake_on_reload(visit, tmp_path):
    chapter = tmp_path / "01-first.md"
    chapter.write_text("# First draft\n\n::figure criterion\n")
    with serving("rocviz", "serve", "--port", "{port}", "--lesson", tmp_path) as (_, url):
        page = visit(url)
        assert "First draft" in page.inner_text("main")
        chapter.write_text("# Second draft\n\n::figure <b>criterium\n")
        page.reload()
        assert "01-first.md, line 3: There is no figure '<b>criterium'" in page.inner_text("main")
        chapter.write_text("# Third draft\n\n::figure criterion d_prime=2\n")
        page.reload()
        assert Driver(page, "criterion").readouts() == pytest.approx(values("criterion", d_prime=2))
        page.close()


def test_the_dashboards_widgets_move_the_figure_and_its_bokeh_plots(visit):
    with panel_serving(ROOT / "apps/dashboard.py") as (_, url):
        page = connected(visit(url))
        figure = Driver(page, "criterion")
        curve = "Bokeh.documents[0].get_model_by_name('ROC curve').renderers.find(r => r.name === 'curve').data_source"
        before = page.evaluate(f"String({curve}.data.y)")
        page.locator("select:has(option[value=logistic])").first.select_option("logistic")
        page.locator(".noUi-handle").first.press("End")
        auc = values("criterion", family="logistic", d_prime=5)["auc"]
        expect(figure.find("[data-readout=auc]")).to_have_text(f"{auc:.3f}")
        page.wait_for_function(f"before => String({curve}.data.y) !== before", arg=before)
        page.close()
