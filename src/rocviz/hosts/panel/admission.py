"""Who may have the page, and who may upload.

The checks run inside the app, so that they hold under bare `panel serve`, whose settings rocviz cannot choose.
"""

import gc
import ipaddress
from functools import lru_cache
from typing import Any

from bokeh.server.tornado import BokehTornado
from bokeh.server.util import match_host
from bokeh.settings import settings
from tornado.httputil import split_host_and_port


def is_loopback(name: str) -> bool:
    """Whether an address or a host name can only mean this machine."""
    try:
        address = ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return name == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def is_from_this_machine(request: Any) -> bool:
    """Judged by the socket, since `remote_ip` may come from a header. A proxy on this machine counts."""
    context = getattr(getattr(request, "connection", None), "context", None)
    peer = getattr(context, "address", None)
    return is_loopback(peer[0]) if isinstance(peer, tuple) else peer is not None  # the rest are Unix sockets


@lru_cache(maxsize=8)
def _server_of(application_context: Any) -> BokehTornado | None:
    """The server that runs an app. Bokeh keeps no reference from one to the other, so it is searched for, once."""
    servers = (each for each in gc.get_objects() if type(each) is BokehTornado)
    return next((each for each in servers if application_context in each.applications.values()), None)


def has_foreign_host(session_context: Any) -> bool:
    """Whether a request over loopback names a host that the server was not told of.

    A web page can point a DNS name of its own at 127.0.0.1, and its scripts may then read what is served there.
    """
    request = session_context.request
    if not is_from_this_machine(request) or is_loopback(request.host_name):
        return False
    server = _server_of(session_context.server_context.application_context)
    origins = settings.allowed_ws_origin() or (server.websocket_origins if server else ())
    names = (split_host_and_port(origin.removesuffix(":*").lower())[0] for origin in origins)
    return not any(match_host(request.host_name, name) for name in names)


def opens_own_session(request: Any) -> bool:
    """Whether a request is for the page, in a session whose ID the server chose and has told nobody.

    Bokeh lets a request name any session, and lets a websocket or `autoload.js` create one.
    """
    named = {"bokeh-session-id", "bokeh-token"} & set(getattr(request, "query_arguments", ()))
    return not named and not request.path.endswith(("/ws", "/autoload.js"))
