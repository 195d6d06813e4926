"""Python's reader of links against the browser's, which Node runs."""

import json
import subprocess

import numpy as np

import rocviz
from rocviz.state.links import read_link
from rocviz.state.parameters import NUMERAL
from tests.support import ROOT

FIGURES = {"a": rocviz.Detection, "b-2": rocviz.Sample}
_READ = """
import { readFileSync } from "node:fs";
const { numeral, rules, fragments } = JSON.parse(readFileSync(0, "utf8"));
globalThis.TABLES = { numeral };
const { readLink } = await import("./src/rocviz/browser/page/link.js");
const stores = new Map(Object.entries(rules).map(([id, rules]) => [id, { rules }]));
const links = fragments.map((fragment) => readLink(fragment, stores));
console.log(JSON.stringify(links.map((x) => (x.problems.length ? null : [x.heading, Object.fromEntries(x.scenes)]))));
"""
KEYS = ["a.criterion", "a.d_prime", "a.trials", "a.family", "a.typed", "a.pin.on", "a.pin.sd_ratio", "a%2Ecriterion"]
KEYS += ["b-2.positive_scores", "page.title", "page.pin.on", "a.on", "c.d_prime", "d_prime", ".typed", "a.__proto__"]
TEXTS = ["1", "5", "0", ".", "-", "+", "e", "E2", "e999", " ", "%20", "%0A", "%C2%A0", "%1C", "٣", "_", "nan", "%", "="]
TEXTS += ["true", "FALSE", "logistic", "%E0%A4", "%F0%9F%98%80" * 120, "1,2,3,4,5,6,7,8,9,", "Infinity", "0x", ""]


def fragments():
    yield from (f"{key}={first}{second}" for key in KEYS for first in TEXTS for second in TEXTS)
    rng, parts = (
        np.random.default_rng(0),
        ["", "top", "caf%C3%A9", "50%", "=", "a.d_prime=1", "a.d_prime=2", "a.pin.on"],
    )
    yield from ("&".join(rng.choice(parts, 3)) for _ in range(300))


def read_or_none(fragment):
    try:
        return list(read_link(fragment, FIGURES))
    except rocviz.InputError:
        return None


def test_both_readers_take_and_refuse_the_same_links():
    rules = {"page": rocviz.Display.rules()}
    for id, state in FIGURES.items():
        rules |= {id: state.rules(), f"{id}.pin": state.rules() | {"on": {"kind": "switch"}}}
    given = {"numeral": NUMERAL, "rules": rules, "fragments": list(fragments())}
    command = ["node", "--input-type=module", "--eval", _READ]
    node = subprocess.run(command, input=json.dumps(given), cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    links = json.loads(node.stdout)
    assert 500 < links.count(None) < len(links) - 500
    for fragment, link in zip(given["fragments"], links, strict=True):
        assert read_or_none(fragment) == link, fragment
