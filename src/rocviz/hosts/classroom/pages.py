"""The pages of a class: the lecturer's, the students', and the one that is saved."""

import socket
from dataclasses import dataclass, replace
from functools import cached_property

import psutil
import segno
from markupsafe import Markup

from rocviz.browser import files
from rocviz.hosts.export.assets import Asset
from rocviz.hosts.export.page import Page, figure_page
from rocviz.hosts.export.scenes import Scene
from rocviz.languages.message import Message
from rocviz.plotting.markup import join, tag

ON_LOOPBACK = Message("Only this computer can join. To open the class to the room, start it with --address 0.0.0.0.")


def in_class(page: Page, extra: Markup | str = "") -> Page:
    """A page whose `observer` can send to the class, and whose `class` figure follows the results."""
    script = Asset("classroom", "js", files.read("dist/classroom.min.js")).html()
    return replace(page, body=join([page.body, extra, script]))


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that a room might reach. Those of containers' bridges and of VPNs come last."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(("docker", "br-", "virbr", "veth", "vmnet", "vbox", "tun", "utun")), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and not each.address.startswith(("127.", "169.254."))
    ]
    return [address for _, address in sorted(found, key=lambda each: each[0])]


@dataclass(frozen=True)
class ClassPages:
    """`scene` holds the teaching controls, such as the theme. `build` gives the lecturer's figure its steps."""

    scene: Scene
    build: bool
    on_loopback: bool

    @cached_property
    def student(self) -> str:
        return in_class(self.scene.figure_page("observer")).html()

    @cached_property
    def _slide(self) -> Page:
        return replace(self.scene, build=self.build).figure_page("class", slide=True)

    def lecturer(self, join_url: str, can_clear: bool) -> str:
        say = self._slide.language.say
        code = segno.make(join_url, error="m").svg_inline(omitsize=True, light="white", border=4)
        clear = tag("button", say("Clear"), type="button", data_clear=True, data_confirm=say("Remove all results?"))
        panel = tag(
            "aside",
            tag("style", Markup(files.read("styles/classroom.css"))),
            tag("div", Markup(code), role="img", aria_label=say("QR code of the address below")),
            tag("a", join_url.removeprefix("http://"), href=join_url, target="_blank"),
            self.on_loopback and tag("p", say(ON_LOOPBACK)),
            tag("p", say("The server cannot be reached."), role="alert", data_offline=True, hidden=True),
            tag(
                "nav",
                tag("a", say("Save as CSV"), href="class/results.csv"),
                tag("a", say("Save as an offline page"), href="class/results.html"),
                can_clear and clear,
            ),
            class_="rv-invitation",
        )
        return in_class(self._slide, panel).html()

    def offline(self, results: list[int]) -> str:
        placement = self.scene.placement("class")
        return figure_page(
            replace(placement, values={**placement.values, "results": results}), self.scene.display()
        ).html()
