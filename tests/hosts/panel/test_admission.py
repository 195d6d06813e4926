"""Who gets the page, and whose session it is, under `rocviz serve` and under bare `panel serve`."""

import asyncio
import http.client
import re
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from bokeh.document import Document
from bokeh.models import ImportedStyleSheet
from bokeh.util.token import generate_jwt_token, get_session_id
from tornado.websocket import websocket_connect

import rocviz
from rocviz.hosts.panel import admission
from tests.support import ROOT, serving

PANEL = ("panel", "serve", ROOT / "apps/explorable.py", "--address", "127.0.0.1", "--port", "{port}")


@pytest.fixture(scope="module")
def own():
    with serving("rocviz", "serve", "--chapters", "13", "--port", "{port}") as (_, url):
        yield url


@pytest.fixture(scope="module")
def bare():
    with serving(*PANEL, "--allow-websocket-origin", "roc.example.edu:443") as (_, url):
        yield url


@pytest.fixture(params=["own", "bare"])
def server(request):
    return request.getfixturevalue(request.param)


def get(url, path="/explorable", **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def tokens(text):
    return re.findall(r'"token":"([^"]+)"', text)


def test_one_visitors_request_leaves_nothing_in_anothers_page(server):
    get(server, "/explorable/autoload.js?bokeh-autoload-element=x&bokeh-app-path=/LEFT-BEHIND")
    status, page = get(server)
    assert (status, len(tokens(page))) == (200, 1)
    assert "LEFT-BEHIND" not in page


def test_no_page_is_given_for_a_session_that_someone_else_could_know(server):
    async def create_by_websocket(id):
        socket = await websocket_connect(
            f"ws{server[4:]}/explorable/ws", subprotocols=["bokeh", generate_jwt_token(id)]
        )
        await socket.read_message()
        socket.close()

    with ThreadPoolExecutor() as apart:  # a browser test in this process may have left an event loop running
        apart.submit(asyncio.run, create_by_websocket("prepared")).result()
    (seen,) = tokens(get(server)[1])
    (embedded,) = tokens(get(server, "/explorable/autoload.js?bokeh-autoload-element=x")[1])
    ids = ["abc", "abc", "prepared", get_session_id(seen), get_session_id(embedded)]
    for query in [*(f"bokeh-session-id={id}" for id in ids), f"bokeh-token={generate_jwt_token('forged')}"]:
        status, page = get(server, f"/explorable?{query}")
        assert (status, tokens(page), "<figure" in page) == (200, [], False), query


@pytest.mark.parametrize("host", ["rebound.example", "localhost.rebound.example", "127.0.0.1.rebound.example:80"])
def test_a_foreign_host_is_refused(server, host):
    assert get(server, Host=host)[0] == 403


def test_rocviz_serve_refuses_a_foreign_host_on_every_route(own):
    for path in ("/", "/explorable/ws", "/explorable/autoload.js?bokeh-autoload-element=x", "/static/js/bokeh.min.js"):
        assert get(own, path, Host="rebound.example")[0] == 403


@pytest.mark.parametrize("host", ["localhost:8000", "[::1]:5006", "127.0.0.1"])
def test_loopback_names_are_served_on_any_port(server, host):
    assert "<form " in get(server, Host=host)[1]


@pytest.mark.parametrize("host", ["roc.example.edu", "ROC.example.edu:443"])
def test_a_proxys_public_name_is_served_once_it_is_named(bare, host):
    assert "<form " in get(bare, Host=host, **{"X-Forwarded-For": "192.0.2.7"})[1]


@pytest.mark.parametrize(
    ("peer", "options", "admitted"),
    [
        ("127.0.0.1", {}, True),
        ("::ffff:127.0.0.1", {}, True),
        ("192.0.2.7", {}, False),
        ("192.0.2.7", {"uploads": "anyone"}, True),
        ("127.0.0.1", {"uploads": "nobody"}, False),
    ],
)
def test_uploads_come_from_this_machine_unless_the_author_says_otherwise(monkeypatch, caplog, peer, options, admitted):
    connection = SimpleNamespace(context=SimpleNamespace(address=(peer, 50_000)))
    request = SimpleNamespace(connection=connection, remote_ip="127.0.0.1")
    local = admission.is_from_this_machine(request)
    monkeypatch.setattr(admission, "is_from_this_machine", lambda _: local)
    app = rocviz.lesson(chapters=[13], **options)
    page = app.server_doc(Document()).template_variables["page"]()
    assert (" data-served>" in page, "never leaves this page" in page) == (admitted, not admitted)
    if not admitted:
        app._handle_msg({"upload": {"file": "1", "size": 1}})
        assert "Ignored values" in caplog.text


def test_a_session_that_a_websocket_opens_names_no_outside_address():
    """Such a session never renders a page, which is when Panel would point its stylesheets at the server."""
    document = rocviz.lesson(chapters=[1]).server_doc(Document())
    sheets = [sheet.url for sheet in document.select({"type": ImportedStyleSheet})]
    assert sheets
    assert all(url.startswith("static/") for url in sheets)


def test_a_misspelt_choice_of_uploads_is_refused():
    with pytest.raises(rocviz.InputError, match="local, anyone, nobody"):
        rocviz.lesson(uploads=True)
