import subprocess
import sys

import numpy as np
import pytest

import rocviz
from rocviz.core.families import FAMILIES


def test_derived_numbers_follow_the_parameters():
    state = rocviz.Detection(d_prime=2)
    state.criterion = 1
    assert (state.tpr, state.fpr, state.auc) == pytest.approx((0.841345, 0.158655, 0.921350), abs=1e-6)
    assert type(state.auc) is float


@pytest.mark.parametrize(
    ("state", "name", "value"),
    [
        (rocviz.Psychometric, "sigma", 0),
        (rocviz.Psychometric, "heterogeneity", 1.1),
        (rocviz.Psychometric, "stimulus", np.inf),
        (rocviz.Detection, "criterion", np.nan),
        (rocviz.Detection, "criterion", 10**400),
        (rocviz.Detection, "d_prime", "2"),
        (rocviz.Detection, "d_prime", True),
        (rocviz.Detection, "d_prime", None),
        (rocviz.Detection, "family", "cauchy"),
        (rocviz.Detection, "typed", 1),
        (rocviz.Detection, "trials", 2.5),
        (rocviz.Detection, "dprime", 2),
        (rocviz.SpikeCounts, "mean_1", 31),
        (rocviz.Sample, "positive_scores", [1, 2]),
        (rocviz.Display, "title", "x" * 121),
    ],
)
def test_a_bad_parameter_is_refused_by_name_and_changes_nothing(state, name, value):
    with pytest.raises(rocviz.InputError, match=name):
        state(**{name: value})
    existing = state()
    with pytest.raises(rocviz.InputError, match=name):
        setattr(existing, name, value)
    assert existing.values() == state().values()


def test_numpy_numbers_are_taken():
    assert rocviz.Detection(d_prime=np.float32(2), trials=np.int64(5)).values()["d_prime"] == 2


@pytest.mark.parametrize("family", FAMILIES)
def test_changing_the_family_alone_keeps_the_false_alarm_rate(family):
    state = rocviz.Detection(criterion=1.2)
    before = state.fpr
    state.family = family
    assert state.fpr == pytest.approx(before, abs=1e-9)


def test_a_criterion_given_with_the_family_is_kept():
    state = rocviz.Detection()
    state.param.update(family="exponential", criterion=0.75)
    assert state.criterion == 0.75


def test_an_observer_who_always_says_yes_ends_at_the_top_corner():
    state = rocviz.Observer()
    while not state.finished:
        state.param.update({name: int(count) for name, count in state.after_answer(True).items()})
    assert (state.trial, state.cautious_tp, state.bold_fp, state.tpr, state.fpr, state.d_prime) == (48, 12, 12, 1, 1, 0)


@pytest.mark.parametrize(
    "code",
    [
        "import rocviz; rocviz.Detection().auc; rocviz.auc([0, 1], [1, 2])",
        "from rocviz.cli import main; main(['--help'], standalone_mode=False)",
        "from rocviz.cli import main; main(['values', 'criterion'], standalone_mode=False)",
    ],
)
def test_numbers_load_neither_panel_nor_bokeh(code):
    check = "; import sys; sys.exit(bool({'panel', 'bokeh'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code + check], capture_output=True).returncode == 0


def test_a_number_with_only_an_upper_bound_names_it():
    class Gain(rocviz.State):
        decibels = rocviz.Number(-6, bounds=(None, 0))

    with pytest.raises(rocviz.InputError, match="decibels must be a number up to 0, not 3"):
        Gain(decibels=3)
