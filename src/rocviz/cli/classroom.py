"""What `rocviz serve --class` adds to a server, and says when it starts."""

from pathlib import Path
from typing import Any

from tornado.httputil import split_host_and_port

from rocviz.hosts.classroom.pages import ON_LOOPBACK, ClassPages, network_addresses
from rocviz.hosts.classroom.routes import class_routes
from rocviz.hosts.classroom.store import ClassStore
from rocviz.hosts.export.scenes import Scene
from rocviz.hosts.panel.admission import is_loopback


def open_class(file: Path, scene: Scene, address: str, host: str, port: int) -> tuple[list[Any], str]:
    """The routes, and what to tell the lecturer. `host` is how this machine reaches the server."""
    store, local = ClassStore(file), is_loopback(address)
    names = network_addresses() if address == "0.0.0.0" else []
    room = f"{(names or [host])[0]}:{port}"

    def join_url(asked: str) -> str:
        return f"http://{room if is_loopback(split_host_and_port(asked)[0]) else asked}/join"

    shown = Scene({name: str(value) for name, value in scene.display().values().items()}, language=scene.language)
    others = "".join(f" or http://{name}:{port}/join" for name in names[1:])
    lines = [
        f"Your page: http://{host}:{port}/class?key={store.key}",
        f"Students join at http://{room}/join{others}",
        f"Results are kept in {file}.",
    ]
    return class_routes(store, ClassPages(shown, scene.build, local), join_url), "\n".join(
        lines + [ON_LOOPBACK] * local
    )
