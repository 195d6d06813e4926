"""What version 0.1.0 wrote for its users must keep opening whole. Never edit the files in `data/released`.

They are five chapters from its `copy-lesson`, its example plugin, and the counts that its observer figure saved for
made-up answers. The expected numbers are those that it gave. Its links are in `browser/test_links.py`.
"""

import json
import re

import pytest

from tests.support import ROOT, run, values

RELEASED = ROOT / "tests/data/released"
PLUGIN = f"--plugin={RELEASED / 'plugin.py'}"


def test_a_copied_lesson_keeps_every_figure_phrase_formula_and_word(tmp_path):
    result = run("export", "--lesson", RELEASED / "lesson", PLUGIN, "-o", tmp_path / "lesson.html")
    assert result.exit_code == 0, result.output
    html = re.sub(r"(?s)<(script|style).*?</\1>", "", (tmp_path / "lesson.html").read_text(encoding="utf-8"))
    figures = ["criterion", "staircase", "confusion", "psychometric", "observer", "posterior"]
    assert re.findall(r'data-id="([\w-]+)"', html) == figures
    assert html.count("data-scene=") == 24
    assert html.count("<math") >= 191
    for path in (RELEASED / "lesson").glob("*-*.md"):
        for line in path.read_text(encoding="utf-8").splitlines():
            opening = re.match(r"(?:#+ )?([A-Za-z][A-Za-z ,.]{20,})", line)
            assert not opening or opening[1].strip() in html, line


def test_a_plugin_gives_the_same_numbers():
    assert values("posterior", PLUGIN, family="laplace", criterion=5)["belief"] == pytest.approx(0.6576, abs=1e-4)
    costs = values("costs", PLUGIN, family="laplace")
    expected = {"cost": 236.183276, "best_criterion": float("inf"), "j_max": 0.527633, "youden_criterion": 0.75}
    assert {name: costs[name] for name in expected} == pytest.approx(expected, abs=1e-6)


def test_saved_counts_are_read_with_no_options(tmp_path):
    result = run("ratings", RELEASED / "observer.csv", "--json", "-o", tmp_path / "me.html")
    items = json.loads(result.stdout)["items"]
    rates = {name: [(p["hit_rate"], p["false_alarm_rate"]) for p in item["points"]] for name, item in items.items()}
    assert rates == {"cautious": [(7 / 12, 1 / 12)], "bold": [(11 / 12, 5 / 12)]}
    assert items["bold"]["points"][0]["d_prime"] == pytest.approx(1.5934225)
    assert 'data-id="ratings"' in (tmp_path / "me.html").read_text(encoding="utf-8")
