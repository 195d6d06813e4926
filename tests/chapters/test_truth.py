"""Every number in the lesson's prose is live, or is worked out here.

A claim is a quotation, with its numbers computed from the models or from the scene that a phrase leads to.
Numbers that no claim quotes fail the test, except those in `DEFINITIONS`, and 0, 1, ½ and the 2 of a formula.
"""

import re
from functools import cache
from itertools import combinations
from math import comb, sqrt
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from rocviz import Calibration, OneObserver
from rocviz.chapters.figures import place
from rocviz.chapters.files import BUILT_IN
from rocviz.core.confusion import ConfusionTable, expected_cost
from rocviz.core.sampling import Samples
from rocviz.state.observer import ROUNDS

SOURCES = {re.sub(r"^\d+-", "", path.stem): path.read_text(encoding="utf-8") for path in sorted(BUILT_IN.glob("*.md"))}
PHRASE = re.compile(r"\[([^\]]+)\]\(#([^) ]*[=&][^) ]*)[^)]*\)")
NUMBER = re.compile(
    r"(?<![\w.])\d+(?:[.,]\d+)*%?|\b(?:three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|hundred|thousand)\b",
    re.IGNORECASE,
)


def prose(chapter):
    """What a reader sees of a file, less its code and its live numbers."""
    unseen = r"```.*?```|^::\w[^\n]*|^\d+\. |\{[\w.-]+:[^{}]*\}|(?<=\])\([^)]*\)"
    return " ".join(re.sub(r"[\[\]*]", "", re.sub(unseen, "", SOURCES[chapter], flags=re.S | re.M)).split())


@cache
def scene(chapter, words=None, id=None, **settings):
    """The numbers of a figure as it opens, or as a phrase moves it. By default, the chapter's namesake or first."""
    lines = {place(line).id: line for line in re.findall(r"^::figure (.*)", SOURCES[chapter], re.MULTILINE)}
    id, pairs = id or (chapter if chapter in lines else next(iter(lines))), []
    if words:
        (link,) = (link for text, link in PHRASE.findall(SOURCES[chapter]) if " ".join(text.split()) == words)
        id, pairs = re.match(r"[\w-]+", link)[0], re.findall(r"\.(\w+=[^&]+)", link)
    figure = place(
        " ".join([lines[id].partition(" title=")[0], *pairs, *(f"{name}={value}" for name, value in settings.items())])
    ).figure
    return SimpleNamespace(**{name: figure.recorder.value(slot) for name, slot in figure.numbers.items()})


def spelt(number):
    return {2: "two", 3: "three", 4: "four", 8: "eight", 100: "hundred"}[round(number)]


def criterion():
    first, second = scene("criterion", "This observer"), scene("criterion", "this one")
    assert first.auc == second.auc
    yield f"risen from {first.tpr:.0%} to {second.tpr:.0%}"


def counts():
    same = scene("counts", "Give both the same mean")
    assert (same.mean_0, same.auc) == (same.mean_1, pytest.approx(0.5))
    yield f"averages {same.mean_0:g} spikes"
    yield f"wins with probability {stats.skellam.sf(0, same.mean_1, same.mean_0):.3f}"


def staircase():
    opening = scene("staircase")
    size = round(opening.positives)
    assert opening.negatives == size
    shuffled = np.random.default_rng(0).random((2, 20_000, size))
    areas = np.mean(shuffled[0, :, :, None] > shuffled[1, :, None, :], axis=(1, 2))
    yield f"with {size} examples of each class, the AUC of pure guessing has a standard deviation of {areas.std():.2f}"


def forced_choice():
    few, many = scene("forced-choice", "100 trials"), scene("forced-choice", "400 trials")
    assert few.standard_error == pytest.approx(2 * many.standard_error)
    assert few.standard_error == pytest.approx(sqrt(few.auc * (1 - few.auc) / few.trials))
    inside = np.abs(np.arange(401) / 400 - many.auc) <= 1.96 * many.standard_error
    yield f"about {stats.binom.pmf(np.arange(401), 400, many.auc) @ inside:.0%} of the time"
    yield f"{spelt(many.trials / few.trials).title()} times as many"
    yield f"Compare {few.trials:g} trials with {many.trials:g} trials"
    yield from sampling()


def sampling():
    first = scene("forced-choice", id="sampling")
    lopsided, even, pilot = (
        scene("forced-choice", words)
        for words in ("Add 180 negatives", "Split the same 200 cases evenly", "Here is such a study")
    )
    assert first.auc == scene("criterion").auc
    yield f"has {first.positives:g} positives and {first.negatives:g} negatives"
    yield f"from {first.positives + first.negatives:g} cases"
    yield f"Add {lopsided.negatives - first.negatives:g} negatives"
    yield f"in {lopsided.positives:g} coarse steps"
    assert even.positives == even.negatives
    yield f"the same {lopsided.positives + lopsided.negatives:g} cases"
    widths = []
    for sizes in (first, lopsided, even):
        low, high = Samples(sizes.d_prime, int(sizes.positives), int(sizes.negatives), np.arange(1000)).auc_ci95
        assert np.mean((low < first.auc) & (first.auc < high)) == pytest.approx(0.95, abs=0.035)
        widths.append(np.mean(high - low))
    assert widths[1] / widths[0] == pytest.approx(2 / 3, abs=0.03)
    assert widths[2] / widths[0] < 1 / 3
    yield from ("95% confidence interval", "The 95% describes")
    assert pilot.auc == 0.5 < pilot.auc_low
    yield f"{pilot.positives:g} patients and {pilot.negatives:g} controls finds an AUC of {pilot.auc_sample:.2f}"


def confusion():
    lazy = scene("confusion", "Type in the counts")
    assert (lazy.tpr, lazy.j, np.isnan(lazy.ppv)) == (0, 0, True)
    yield f"a {spelt(scene('confusion').total)} people"
    shown, opening = place("confusion").figure.readouts.values(), vars(scene("confusion", criterion=0.2))
    ratios = [opening[readout.name] for readout in shown if readout.group == "ratios"]
    pairs = sum(np.isclose(a + b, 1) for a, b in combinations(ratios, 2))
    yield from (f"{spelt(len(ratios)).title()} ratios", f"the {spelt(len(ratios))} are {spelt(pairs)} pairs")
    guessing, perfect = scene("confusion", d_prime=0), ConfusionTable(tp=3, fp=0, fn=0, tn=7)
    summaries = [
        s for s in ("j", "markedness", "mcc") if abs(getattr(guessing, s)) < 1e-12 and getattr(perfect, s) == 1
    ]
    yield f"{spelt(len(summaries)).title()} more are built"
    yield f"has an MCC of {scene('confusion', 'usually wrong').mcc:.1f}"
    yield from (f"Of {lazy.total:g} people, {lazy.p:g} are ill", f"Its accuracy is {lazy.accuracy:.0%}")


def precision_recall():
    rare, rarer, test = (scene("precision-recall", words) for words in ("1% of cases", "0.1%", "See it in the figure"))
    yield f"positives {rare.prevalence:.0%} of cases, and then {rarer.prevalence:.1%}"
    yield f"catches {test.tpr:.0%} of the ill and clears {1 - test.fpr:.0%} of the healthy"
    yield from (f"affects {test.prevalence:.0%} of those", f"About {test.ppv:.0%}.")
    ill, well = 10_000 * test.prevalence, 10_000 * (1 - test.prevalence)
    yield f"Among {ill + well:,.0f} people, the test flags {ill * round(test.tpr, 2):.0f} of the {ill:.0f} who are ill"
    yield f"and {well * round(test.fpr, 2):,.0f} of the {well:,.0f} who are not"
    yield from screening()


def screening():
    first, clinic, town, second = (
        scene("precision-recall", words)
        for words in (
            "the first test",
            "to a clinic where 30% are ill",
            "to a town where 0.1% are",
            "Start from where the first test left you",
        )
    )
    assert first == scene("precision-recall", id="screening")
    assert first.sensitivity == first.specificity
    assert first.lr_positive == clinic.lr_positive == town.lr_positive == second.lr_positive
    yield f"both are {first.sensitivity:.0%}, and that {first.prevalence:.0%} of those"
    yield from (f"where {clinic.prevalence:.0%} are ill", f"where {town.prevalence:.1%} are")
    assert second.prevalence == round(first.ppv, 3)
    yield from (f"from {first.prevalence:.0%} to {first.ppv:.1%}", f"About {second.ppv:.0%}.")
    yield f"the odds by {second.lr_positive:.0f} again"


def costs():
    priced = scene("costs", "Set it")
    assert priced.best_criterion == pytest.approx(priced.youden_criterion, abs=1e-3)
    yield from (f"affects {priced.prevalence:.0%} of your", f"{1 / priced.cost_ratio:.0f} times.")
    yield f"There are {priced.share_negative / priced.prevalence:.0f} healthy patients"
    yield from calibration()


def calibration():
    opening, bold, moved = (
        scene("costs", id="calibration"),
        scene("costs", "overconfident"),
        scene("costs", "a shift of ln 19"),
    )
    yield f"gives 90%, {opening.share_at_90:.0%} are positive"
    yield f"given 90%, only {bold.share_at_90:.0%} are positive"
    assert opening.cost == pytest.approx(1000 * expected_cost(Calibration().table, opening.cost_ratio))
    yield "1,000 decisions"
    odds = (1 - moved.prevalence) / moved.prevalence
    assert (moved.shift, moved.scale, moved.auc) == (round(np.log(odds), 2), 1, opening.auc)
    yield from (f"only {moved.prevalence:.0%} of cases", "one of them 90%", f"About {moved.share_at_90:.0%}.")
    yield from (f"1 to {odds:.0f}, so all its odds are {odds:.0f} times", f"ln {odds:.0f}")


def accuracy():
    fewer, scored, odd, wrong = (
        scene("accuracy", words)
        for words in ("Drop most of the negatives", "bring back the scores", "these examples", "the wrong one")
    )
    assert scene("accuracy").accuracy == scored.accuracy == pytest.approx(scene("accuracy").auc)
    yield f"accuracy is {fewer.accuracy:.2f} while the area is {fewer.auc:.2f}"
    yield f"grows to {scored.auc:.3f} while accuracy stays at {scored.accuracy:.2f}"
    yield f"an AUC of {odd.auc:.2f}, and a balanced accuracy of {odd.balanced_accuracy:.2f}"
    share, pairs = round(wrong.auc, 2), round(scene("accuracy", "judge who guesses").trials)
    yield from (f"paired accuracy of {share}", f"From only {pairs} pairs")
    yield f"about {stats.binomtest(round(share * pairs), pairs).pvalue:.0%} of the time"
    yield rf"$2 \times {share} - 1 = {2 * share - 1:.2f}$"
    yield rf"\FPR$ of {scene('accuracy').tpr - scene('accuracy').fpr:.2f}"


def zroc():
    cautious, bold = scene("zroc", "cautious"), scene("zroc", "bold")
    assert cautious.auc == bold.auc
    yield f"scores {cautious.apparent_d_prime:.2f} when cautious and {bold.apparent_d_prime:.2f} when bold"


def psychometric():
    opening = scene("psychometric")
    noisy, quiet = scene("psychometric", "Raise σ to 2"), scene("psychometric", "Cut σ to 0.25")
    assert 0.5 < noisy.auc_swept < opening.auc_swept < quiet.auc_swept < quiet.auc_latent < quiet.auc_swept + 0.02
    assert noisy.auc_latent == quiet.auc_latent
    yield from (f"Raise σ to {noisy.sigma:g}", f"Cut σ to {quiet.sigma:g}")
    items = place("psychometric").definition.new_state().items
    yield f"the {np.mean(items.p_yes(items.thresholds)):.0%} threshold"
    yield from one_observer()


def one_observer():
    before, after, lapsing = (scene("psychometric", words) for words in ("before", "after", "Let 10% of trials lapse"))
    at_yes, at_choice = (OneObserver(stimulus=x) for x in (before.yes_threshold, before.choice_threshold))
    yield from (f"a yes {at_yes.p_yes:.0%} of the time", f"at {at_choice.p_correct:.0%} correct")
    yield rf"${OneObserver(sigma=3).choice_threshold / 3:.2f}\,\sigma$"
    yield from ("chapter 4", f"Let {lapsing.lapse:.0%} of trials")
    assert (before.sigma, before.choice_threshold) == (after.sigma, after.choice_threshold)
    yield f"falls from {before.yes_threshold:g} to {after.yes_threshold:g}"
    yield f"risen from {before.fpr:.0%} to {after.fpr:.0%}"


def heterogeneity():
    items, opening = len(place("psychometric").definition.new_state().items.latents), scene("heterogeneity")
    assert opening.tau == pytest.approx(1 - 2 * opening.crossings / comb(items, 2))
    yield from (f"The {items} items make {comb(items, 2)} pairs", f"{{{comb(items, 2)}}}")


def your_turn():
    yield f"There are {spelt(len(ROUNDS))} rounds"


CLAIMS = {
    claims.__name__.replace("_", "-"): claims
    for claims in (
        *(criterion, counts, staircase, forced_choice, confusion, precision_recall, costs),
        *(accuracy, zroc, psychometric, heterogeneity, your_turn),
    )
}
DEFINITIONS = {
    "criterion": ["Four outcomes", "four ways", "four coloured areas"],
    "confusion": ["four regions", "four counts", "cut three ways"],
}
"""Numbers that are true by definition, so that there is nothing to work out."""


def unchecked(text):
    text = re.sub(r"\$\$.*?\$\$|\$.*?\$", lambda formula: re.sub(r"(?<![\d.])2(?![\d.])", "", formula[0]), text)
    return [number for number in NUMBER.findall(text) if number not in ("0", "1")]


@pytest.mark.parametrize("chapter", SOURCES)
def test_every_number_in_the_prose_is_live_or_worked_out_here(chapter):
    text = prose(chapter).replace("−", "-")
    for claim in [*CLAIMS.get(chapter, tuple)(), *DEFINITIONS.get(chapter, ())]:
        assert claim in text
        text = text.replace(claim, NUMBER.sub("", claim))
    assert unchecked(text) == []


def test_a_new_number_would_be_noticed():
    assert unchecked(r"0.86, 1% or 2 in ten, $x^2 = 0.2$, $s_1$ and 1") == ["0.86", "1%", "2", "ten", "0.2"]
