from urllib.parse import quote

import numpy as np
import pytest

from rocviz.figures import find_figure
from tests.browser.driver import Driver
from tests.support import run, values

# Links that people hold. Each must open this way in every later release.
STORED = [
    ("criterion", "criterion.d_prime=2&criterion.criterion=1", {"tpr": 0.841345, "fpr": 0.158655}),
    ("criterion", "criterion.family=log-normal&criterion.sd_ratio=2&criterion.pin.on=true", {"tpr": 0.814297}),
    ("counts", "counts.criterion=0&counts.mean_0=1&counts.mean_1=2", {"auc": 0.711559, "fpr": 0.632121}),
    ("staircase", "staircase.positives=2&staircase.positive_scores=1,9,0,0,0,0,0,0,0,0", {"auc": 0.55, "tpr": 0.5}),
    ("confusion", "confusion.typed=true&confusion.typed_tp=7&page.vocabulary=medicine", {"tpr": 0.5, "tn": 54}),
    ("costs", "costs.cost_ratio=1", {"best_criterion": 2.214816}),
    ("precision-recall", "precision-recall.criterion=0.75", {"ppv": 0.274927}),
    ("psychometric", "psychometric.heterogeneity=0.5", {"auc_swept": 0.768231, "tau": 0.246377}),
    ("observer", "observer.cautious_tp=3&observer.cautious_fn=1&observer.cautious_tn=4", {"tpr": 0.75, "fpr": 0}),
]


@pytest.mark.parametrize(("name", "fragment", "readouts"), STORED)
def test_a_stored_link_opens_whole(visit, export, name, fragment, readouts):
    figure = Driver(visit(f"{export(name)}#{fragment}"), name)
    assert {key: figure.readout(key) for key in readouts} == pytest.approx(readouts, abs=1e-4)
    assert figure.page.locator(".rv-notice").is_hidden()


def test_a_bad_value_is_ignored_with_a_note_and_the_rest_is_kept(visit, export):
    page = visit(export("psychometric") + "#psychometric.sigma=0&psychometric.s=1&psychometric.nope=1")
    assert Driver(page, "psychometric").readouts() == pytest.approx(values("psychometric", s=1))
    note = page.get_by_role("alert").inner_text()
    assert "psychometric.sigma must be a number from 0.25 to 100, not “0”" in note
    assert "no psychometric.nope" in note
    page.get_by_role("button", name="Close").click()
    assert page.locator(".rv-notice").is_hidden()


def test_editing_the_address_moves_the_figure_and_back_returns(visit, export):
    page = visit(export("criterion") + "#criterion.d_prime=3")
    figure = Driver(page, "criterion")
    page.evaluate("location.hash = 'criterion.criterion=0'")
    figure.settle()
    assert figure.readouts() == pytest.approx(values("criterion", criterion=0))
    page.go_back()
    figure.settle()
    assert figure.readouts() == pytest.approx(values("criterion", d_prime=3))


def test_a_link_and_the_command_take_and_refuse_the_same_generated_values(visit, export):
    pieces = ["", "1", "0", "-", ".", "5", "e", "E9", "e999", "+", " ", ",", "nan", "inf", "Infinity", "true", "_"]
    pieces += ["0x", "%", "٣", "gaussian", "constructor", "__proto__", "9" * 400, "=", "\n", "<b>"]
    names, rng = [*find_figure("confusion").state.kinds(), "constructor", "__proto__"], np.random.default_rng(3)
    page = visit(export("confusion"))
    figure, outcomes = Driver(page, "confusion"), set()
    for _ in range(150):
        name, text = rng.choice(names), "".join(rng.choice(pieces, rng.integers(1, 4), p=_favouring_digits(pieces)))
        page.evaluate("hash => { location.hash = hash }", f"confusion.{name}={quote(text)}")
        figure.settle()
        result = run("values", "confusion", f"--set={name}={text}")
        outcomes.add(result.exit_code)
        assert page.locator(".rv-notice").is_hidden() == (result.exit_code == 0), (name, text)
        if result.exit_code == 0:
            assert figure.readouts() == pytest.approx(values("confusion", **{name: text}), abs=1e-9, nan_ok=True)
    assert outcomes == {0, 2}


def _favouring_digits(pieces):
    weights = np.array([8 if piece in ("1", "5", "0", ".") else 1 for piece in pieces])
    return weights / weights.sum()


@pytest.mark.parametrize(
    "fragment", ["%", "=", "&&&=&", "a.b.c.d=%E0%A4%A", "x=1&" * 20_000, "criterion.=." * 9999], ids=range(6)
)
def test_a_mangled_fragment_leaves_a_working_page(visit, export, fragment):
    figure = Driver(visit(f"{export('criterion')}#{fragment}"), "criterion")
    assert figure.readouts() == pytest.approx(values("criterion"))
    assert len(figure.page.locator(".rv-notice").text_content()) < 600
