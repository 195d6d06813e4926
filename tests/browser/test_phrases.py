"""Each phrase does what its sentence says, when they are pressed in reading order, in every family."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from rocviz.core.families import FAMILIES
from tests.support import values


def steeper(one, other):
    """The best criterion may stay where it is at a corner of the curve, as the exponential has."""
    return one.cost_slope > other.cost_slope and one.best_criterion >= other.best_criterion


def only_the_probabilities_are_wrong(now, before):
    same = now.auc == before.auc and now.least_cost == before.least_cost
    return same and now.brier > values("calibration")["brier"] and now.cost > now.least_cost


def only_the_yes_threshold_moves(now, before):
    return now.yes_threshold != before.yes_threshold and now.choice_threshold == before.choice_threshold


def only_the_start_moves(now, before):
    return now.lr_positive == before.lr_positive and now.lr_negative == before.lr_negative and now.ppv != before.ppv


PROMISES = [
    ("criterion", "Start from the first", lambda now, _: now.landed == 1),
    ("criterion", "as the trials mount up", lambda now, _: abs(now.mean_1 - now.mean_0 - now.d_prime) < 0.1),
    ("criterion", "on top of each other", lambda now, before: now.overlap and now.tpr == before.tpr),
    ("criterion", "hangs below", lambda now, _: not now.overlap),
    ("forced-choice", "Go back to the first study", lambda now, _: now.shown == 1),
    ("forced-choice", "Split the same 200 cases evenly", lambda now, before: now.width < 0.6 * before.width),
    ("precision-recall", "to a clinic where 30% are ill", only_the_start_moves),
    ("precision-recall", "to a town where 0.1% are", only_the_start_moves),
    ("precision-recall", "very specific test", lambda now, _: now.lr_positive > 100),
    ("precision-recall", "very sensitive one", lambda now, _: now.lr_negative < 0.01),
    ("precision-recall", "On the diagonal", lambda now, _: np.allclose([now.lr_positive, now.lr_negative], 1)),
    *(("costs", words, only_the_probabilities_are_wrong) for words in ("overconfident", "timid", "cry wolf")),
    ("costs", "Undo the warp", lambda now, _: now.cost == now.least_cost),
    ("psychometric", "Turn the light off", lambda now, _: now.p_yes == now.fpr and now.p_correct == 0.5),
    ("psychometric", "more noise", lambda now, before: now.sigma > before.sigma),
    ("psychometric", "less", lambda now, before: now.sigma < before.sigma),
    *(
        ("psychometric", words, only_the_yes_threshold_moves)
        for words in ("cautious", "bold", "Move the criterion again")
    ),
    (
        "psychometric",
        "Let 10% of trials lapse",
        lambda now, old: now.yes_threshold > old.yes_threshold and now.choice_threshold > old.choice_threshold,
    ),
    ("criterion", "conservative", lambda now, before: now.tpr < before.tpr and now.fpr < before.fpr),
    ("criterion", "liberal", lambda now, before: now.tpr > before.tpr and before.fpr < now.fpr < 0.9),
    ("criterion", "Pull the two apart", lambda now, before: now.auc > max(before.auc, 0.95)),
    ("criterion", "go back to the bell curve", lambda now, before: np.isclose(now.fpr, before.fpr)),
    ("zroc", "Go back to the bell curve", lambda now, before: np.isclose(now.fpr, before.fpr)),
    ("zroc", "a wider s1", lambda now, _: now.sd_ratio > 1),
    ("confusion", "common", lambda now, before: now.ppv > before.ppv and np.isclose(now.fpr, before.fpr)),
    ("precision-recall", "0.1%", lambda now, before: now.ppv < before.ppv and now.auc == before.auc),
    ("forced-choice", "as the trials pile up", lambda now, _: abs(now.percent_correct - now.auc) < 0.03),
    (
        "psychometric",
        "Raise σ to 2",
        lambda now, old: now.auc_swept < old.auc_swept and now.auc_latent == old.auc_latent,
    ),
    ("criterion", "Make them the same", lambda now, _: np.allclose([now.tpr, now.auc], [now.fpr, 0.5])),
    ("staircase", "Start from the top", lambda now, _: now.tpr == now.fpr == 0),
    ("staircase", "Put the positives at both extremes", lambda now, _: now.auc == 0.5),
    ("confusion", "make the condition rare", lambda now, before: now.ppv < 0.2 and np.isclose(now.tpr, before.tpr)),
    ("costs", "Rarer positives", steeper),
    ("costs", "false alarms cheap", lambda now, before: now.cost_slope < 1 and steeper(before, now)),
    ("costs", "equal classes and equal costs", lambda now, _: now.best_criterion == now.youden_criterion),
    ("costs", "unequal spreads", lambda now, _: np.isclose(*stats.norm.pdf(now.criterion, [0, 1], [1, 2]), rtol=0.01)),
    ("accuracy", "Give whichever comes first a head start", lambda now, _: now.expected_correct < now.auc - 0.01),
    ("psychometric", "Lower the criterion", lambda now, before: np.isclose(now.auc_swept, before.auc_swept)),
    ("psychometric", "s=0 and σ=1", lambda now, _: np.isclose(now.auc_swept, values("criterion")["auc"])),
    (
        "psychometric",
        "Add some of each",
        lambda now, before: np.isclose(
            now.auc_swept - 0.5, (1 - now.guess - now.lapse) ** 2 * (before.auc_swept - 0.5)
        ),
    ),
    ("heterogeneity", "none", lambda now, _: now.tau == 1),
    ("heterogeneity", "a lot", lambda now, before: now.tau < before.tau and now.auc_swept < before.auc_swept),
    (
        "heterogeneity",
        "move it",
        lambda now, before: now.auc_swept > before.auc_swept + 0.01 and now.heterogeneity == before.heterogeneity,
    ),
    (
        "heterogeneity",
        "Put the levels close together, where few curves cross",
        lambda now, _: now.tau == 1 and now.heterogeneity > 0,
    ),
    ("saturation", "Far above it", lambda now, _: now.items_ceiling == 24 and np.isclose(now.auc_one_level, 0.5)),
    ("saturation", "Move the stimulus", lambda now, _: now.items_stuck == 0 and now.auc_one_level > 0.75),
    ("saturation", "groups that do not differ", lambda now, _: now.items_floor == 24 and now.auc_latent == 0.5),
    ("saturation", "groups that do", lambda now, _: now.items_floor == 24 and now.auc_latent > 0.9),
]


PRESS_ALL = """(family) => {
    const pressed = [];
    for (const phrase of document.querySelectorAll("[data-scene]")) {
        const figure = rocviz.page.figures.find(({ id }) => id === phrase.dataset.scene.match(/[\\w-]+/)[0]);
        if (!figure) continue;
        figure.wake();
        const menu = figure.element.querySelector("select[name=family]");
        if (menu && menu.value !== family) Object.assign(menu, { value: family }).dispatchEvent(new Event("change"));
        if (phrase.closest("[hidden]")) continue;
        const { model, spec } = figure;
        const numbers = () => Object.entries(spec.numbers).map(([name, slot]) => [name, model.number(slot)]);
        const before = numbers();
        phrase.querySelector("button").click();
        const chapter = phrase.closest("[data-chapter]").dataset.chapter;
        pressed.push([chapter, phrase.textContent.replace(/\\s+/g, " "), numbers(), before]);
    }
    return pressed;
}"""


@pytest.mark.parametrize("family", list(FAMILIES))
def test_each_phrase_shows_what_its_sentence_promises(visit, export, family):
    pressed = visit(export(), reduced_motion="reduce").evaluate(PRESS_ALL, family)
    scenes = {(chapter, words): [SimpleNamespace(**dict(each)) for each in both] for chapter, words, *both in pressed}
    unseen = {words for chapter, words, _ in PROMISES if (chapter, words) not in scenes}
    assert unseen == ({"go back to the bell curve", "Go back to the bell curve"} if family == "gaussian" else set())
    broken = [words for chapter, words, holds in PROMISES if words not in unseen and not holds(*scenes[chapter, words])]
    assert broken == []
