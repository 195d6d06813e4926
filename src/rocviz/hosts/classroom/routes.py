"""The class's addresses. They are plain HTTP, so a student needs no session and a lost request is just sent again."""

import json
import secrets
from collections.abc import Callable
from typing import Any

from tornado.web import HTTPError, RequestHandler

from rocviz.errors import InputError
from rocviz.hosts.classroom.pages import ClassPages
from rocviz.hosts.classroom.store import ClassStore

_COOKIE = "rocviz-lecturer"
_MAX_BODY = 1000


class _Handler(RequestHandler):
    def initialize(self, store: ClassStore, pages: ClassPages, join_url: Callable[[str], str]) -> None:
        self.store, self.pages, self.join_url = store, pages, join_url

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-cache")

    def is_key(self, text: str | None) -> bool:
        return secrets.compare_digest((text or "").encode(), self.store.key.encode())


class _Lecturer(_Handler):
    def get(self) -> None:
        """The key becomes a cookie and leaves the address, which the whole hall can read."""
        if (key := self.get_query_argument("key", None)) is not None:
            if not self.is_key(key):
                raise HTTPError(403, reason="That is not the lecturer's key")
            self.set_cookie(_COOKIE, key, path=self.request.path, expires_days=180, httponly=True, samesite="Strict")
            self.redirect("class")
        else:
            self.write(self.pages.lecturer(self.join_url(self.request.host), self.is_key(self.get_cookie(_COOKIE))))


class _Join(_Handler):
    def get(self) -> None:
        self.write(self.pages.student)


class _Results(_Handler):
    def get(self) -> None:
        self.write({"results": self.store.results()})

    def post(self) -> None:
        # Another site's page cannot send this type without asking first, and it gets no leave.
        if self.request.headers.get("Content-Type") != "application/json" or len(self.request.body) > _MAX_BODY:
            raise HTTPError(400, reason=f"Send at most {_MAX_BODY} bytes of application/json")
        try:
            match json.loads(self.request.body):
                case {"sender": sender, "counts": counts}:
                    self.store.put(sender, counts)
                case _:
                    raise InputError("Send an object with a sender and counts.")
        except (ValueError, OverflowError, RecursionError) as error:
            self.set_status(409 if isinstance(error, OverflowError) else 400)
            self.write({"error": str(error)})

    def delete(self) -> None:
        if not self.is_key(self.get_cookie(_COOKIE)):
            raise HTTPError(403, reason="Only the lecturer can clear the results")
        self.store.clear()


class _Download(_Handler):
    def get(self, kind: str) -> None:
        self.set_header("Content-Type", f"text/{kind}; charset=utf-8")
        self.set_header("Content-Disposition", f'attachment; filename="class.{kind}"')
        self.write(self.store.csv() if kind == "csv" else self.pages.offline(self.store.results()))


def class_routes(store: ClassStore, pages: ClassPages, join_url: Callable[[str], str]) -> list[tuple[Any, ...]]:
    """`join_url` gives the students' address, for the Host that the lecturer's page was asked under."""
    handlers = {
        "/class": _Lecturer,
        "/join": _Join,
        "/class/results": _Results,
        r"/class/results\.(csv|html)": _Download,
    }
    return [
        (path, handler, {"store": store, "pages": pages, "join_url": join_url}) for path, handler in handlers.items()
    ]
