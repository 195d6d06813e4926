"""The models against values computed with mpmath at 40 digits."""

import json
from pathlib import Path

import numpy as np
import pytest

import rocviz
from rocviz.core import confusion, forced_choice, poisson
from rocviz.core.detection import Responses
from rocviz.core.families import FAMILIES
from rocviz.core.pairs import Examples
from rocviz.figures.parts import region

CASES = json.loads((Path(__file__).parents[1] / "data/model_values.json").read_text())["cases"]
RATES = ("tpr", "fpr", "fnr", "tnr")


def gaussian_values(d, r, c, prevalence, cost_ratio):
    state = rocviz.Detection(criterion=c, d_prime=d, sd_ratio=r, prevalence=prevalence, cost_ratio=cost_ratio)
    return {
        **{name: getattr(state.table, name) for name in (*RATES, "ppv", "npv")},
        "auc": state.auc,
        "ap": (state.average_precision, 1e-6),
        "c_opt": state.best_criterion,
        "c_youden": state.youden_criterion,
        "j_max": state.responses.table(state.youden_criterion, 0.5).j,
    }


def poisson_values(lam0, lam1, c, prevalence, cost_ratio):
    counts = poisson.Counts(lam0, lam1)
    return {
        **{name: getattr(counts.table(c), name) for name in RATES},
        **{name: getattr(counts, name) for name in ("p_win", "p_tie", "auc")},
        "ap": counts.average_precision(prevalence),
        "c_opt": counts.best_criterion(confusion.cost_slope(prevalence, cost_ratio)),
        "c_youden": counts.best_criterion(),
    }


def confusion_values(**cells):
    table = confusion.ConfusionTable(**cells)
    names = "ppv fdr npv for_ prevalence accuracy balanced_accuracy f1 j markedness mcc"
    return {name.rstrip("_"): getattr(table, name) for name in (*RATES, *names.split())}


def psychometric_values(delta, s, sigma, c, h, level, level_a, level_b):
    shared = {"d_prime": delta, "s": s, "sigma": sigma, "criterion": c}
    state = rocviz.Psychometric(**shared, heterogeneity=h, stimulus=level, stimulus_a=level_a, stimulus_b=level_b)
    floor, ceiling = state.items.saturated(level)
    integrals = {"area": state.auc_swept} | {n: getattr(state, n) for n in ("tpr", "fpr", "auc_one_level")}
    return {
        **{name: (value, 1e-6) if h else value for name, value in integrals.items()},
        "auc_latent": state.auc_latent,
        "auc_swept_h0": rocviz.Psychometric(**shared).auc_swept,
        "reversed_pairs": state.items.reversed_pairs(level_a, level_b).sum(),
        "tau": state.tau,
        "items_floor": floor,
        "items_ceiling": ceiling,
    }


def empirical_values(pos, neg):
    examples = Examples(np.array(pos, float), np.array(neg, float))
    fpr, tpr = np.unique(np.stack(examples.roc), axis=1)
    sorted_out = rocviz.roc([1] * len(pos) + [0] * len(neg), pos + neg)
    return {"auc": examples.auc, "ap": sorted_out.average_precision, "roc_fpr": fpr, "roc_tpr": tpr}


def forced_choice_values(d, r, bias, trials):
    responses = Responses(FAMILIES["gaussian"], d, r)
    share = forced_choice.expected_share(responses, bias)
    return {
        "auc": responses.auc,
        "p_correct": share,
        "standard_error": forced_choice.standard_error(share, trials),
    }


def drag_values(d, r, u, v):
    responses = Responses(FAMILIES["gaussian"], d, r)
    c = responses.criterion_at(u, v)
    fpr, tpr = responses.rates(c)
    return {"c": (c, 1e-3), "fpr": (fpr, 2e-4), "tpr": (tpr, 2e-4)}


def region_values(t):
    return {"radius": (region.radius(t), 1e-3)}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['id']} {case['note']}")
def test_every_reference_value_holds_within_its_tolerance(case):
    computed = globals()[f"{case['model']}_values"](**case["params"])
    assert computed.keys() == case["values"].keys()
    for name, written in case["values"].items():
        want = np.array(written, dtype=float)
        got, absolute = computed[name] if isinstance(computed[name], tuple) else (computed[name], 0)
        floor = 1e-15 if np.any(want == 0) else 0
        np.testing.assert_allclose(got, want, rtol=1e-11, atol=max(absolute, floor), err_msg=name)
