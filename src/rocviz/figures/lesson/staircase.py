"""The ROC of twenty examples, built one step at a time, with its area tiled by their pairs."""

import numpy as np

from rocviz.core.arrays import Array, on_new_axis
from rocviz.core.prng import shuffle
from rocviz.figures import add_figure
from rocviz.figures.parts.roc import RATES, operating_point, rate_readouts, rate_sentence, roc_plot, say_labels
from rocviz.languages.message import Message
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis, Plot
from rocviz.plotting.recorder import Updates
from rocviz.state.sample import MOST, Sample

_BOTTOM, _TOP = -0.375, 10.375
_INDEX = np.arange(MOST)
_LANES = np.array([4, 2, 4, 1, 3, 0, 2, 4, 1, 3])
"""By rank in the opening scores. Neighbours are two lanes apart, which leaves each a target on a phone."""
_PERFECT = {
    "positive_scores": [8, 5.75, 9.5, 6.25, 6.75, 6, 8.75, 7.25, 9, 9.75],
    "negative_scores": [4, 4.75, 1.75, 3.5, 2.75, 0.5, 2.25, 4.25, 1.25, 0.25],
}


def _shuffled(m: Sample) -> Updates:
    """Evenly spaced scores in a new order. The present scores are the seed, so each press gives another."""
    present = np.round(4 * np.append(m.positive_scores, m.negative_scores))
    scores = 0.25 + shuffle(np.sum(present * np.arange(3, 3 + 2 * MOST) ** 3), 2 * MOST) / 2
    return {"positive_scores": scores[:MOST], "negative_scores": scores[MOST:]}


def _just_below(m: Sample, score: Array) -> Array:
    """A threshold just under `score`, and above every lower example."""
    scores = m.examples.scores
    following = np.max(np.where(scores < on_new_axis(score), scores, -np.inf), axis=-1)
    return np.maximum(score - 0.125, (score + following) / 2)


def _examples(fig: Figure, m: Sample) -> None:
    """Each example is a handle. They sit in five lanes to a class, so that equal scores can both be reached."""
    plot = fig.plot("Examples by score", Axis("score", -0.6, 10.6), Axis("", -5.8, 6.8, ticks={}), name="examples")
    with fig.layer("criterion"):
        plot.boxes(np.clip(m.criterion, -1, 11), 11, -6, 7, "criterion", alpha=0.07)
    with fig.layer("divider"):
        plot.line([-1, 11], [0, 0], "rule", width=1)
    plot.handle(
        "criterion",
        m.criterion,
        drag=lambda x, _: {"criterion": np.clip(np.floor(4 * x) / 4 + 0.125, _BOTTOM, _TOP)},
        label="{cut}",
        says="{criterion:.2f}: " + RATES,
    )
    for layer, kind, word, color, shape, sign in [
        ("signal", "positive", "s1", "tp", "dot", 1),
        ("noise", "negative", "s0", "fp", "diamond", -1),
    ]:
        name, count = f"{kind}_scores", getattr(m, f"{kind}s")
        lanes = _LANES[np.argsort(np.argsort(Sample.param[name].default))]
        for i, score in enumerate(getattr(m, name)):

            def drag(x: Array, _: Array, name: str = name, i: int = i) -> Updates:
                return {name: np.where(i == _INDEX, np.round(4 * x) / 4, getattr(m, name))}

            fig.number(f"{kind}_{i}", score)
            with fig.layer(layer):
                plot.handle(
                    f"{kind}-{i + 1}",
                    score,
                    sign * (0.8 + 1.08 * lanes[i]),
                    drag=drag,
                    label=Message("{kind} example {number}", kind=f"{{{word}}}", number=i + 1),
                    says=Message("score {value}", value=f"{{{kind}_{i}:.2f}}"),
                    index=i,
                    shape=shape,
                    color=color,
                    when=i < count,
                )
    say_labels(plot, m.criterion)
    with fig.layer("signal"):
        plot.label("{s1} examples", -0.6, 0, "p", side="above-right")
    with fig.layer("noise"):
        plot.label("{s0} examples", 10.6, 0, "n", side="below-left")


def _tiles(roc: Plot, m: Sample) -> None:
    """One tile for each pair of a positive and a negative. Those won are dark; the curve halves those tied."""
    fpr, tpr = m.ranked.roc
    roc.boxes(0, 1, 0, 1, "rule", alpha=0.1)
    roc.area(np.append(fpr, 1), np.append(tpr, 0), "tp", alpha=0.16)
    left, bottom = _INDEX / m.negatives, _INDEX / m.positives
    won = np.sum(m.ranked.outcomes == 1, axis=0) / m.positives
    roc.boxes(left, left + 1 / m.negatives, 0, won, "tp", alpha=0.24)
    roc.segments(left[1:], 0, left[1:], 1, "paper", width=2)
    roc.segments(0, bottom[1:], 1, bottom[1:], "paper", width=2)


@add_figure("staircase", Sample, "A curve made of steps")
def staircase(fig: Figure, m: Sample) -> None:
    _examples(fig, m)
    roc = roc_plot(fig, grid=False)
    with fig.layer("area"):
        _tiles(roc, m)
    fpr, tpr = m.ranked.roc
    with fig.layer("curve"):
        roc.line(*m.examples.roc, width=1, dash="dotted", when=m.binary)
        roc.line(fpr, tpr, width=1.5, pin=True)
    with fig.layer("criterion", "trace"):
        roc.line(np.minimum(fpr, m.fpr), np.minimum(tpr, m.tpr), "criterion", width=3)

    def drag(x: Array, y: Array) -> Updates:
        stops = np.append(_just_below(m, np.nan_to_num(m.examples.scores, nan=11)), _TOP)
        table = m.examples.table(stops)
        return {"criterion": np.minimum(stops[np.argmin(np.abs(table.fpr + table.tpr - x - y))], _TOP)}

    with fig.layer("criterion"):
        operating_point(roc, m.fpr, m.tpr, drag)

    with fig.layer("criterion"):
        rate_readouts(fig, m.fpr, m.tpr)
        fig.readout("accuracy", m.accuracy, "accuracy")
        fig.readout("balanced_accuracy", m.table.balanced_accuracy, "balanced accuracy")
    with fig.layer("area"):
        fig.readout("auc", m.auc, "area: pairs won + ½ tied", color="p")
        fig.number("pairs", m.positives * m.negatives)
        fig.number("pairs_won", np.sum(m.ranked.outcomes == 1))
        fig.number("pairs_tied", np.sum(m.ranked.outcomes == 0.5))
    rate_sentence(fig)
    fig.sentence("Of {pairs:d} pairs, {s1} wins {pairs_won:d} and ties {pairs_tied:d}.")

    fig.slider("positives", color="p")
    fig.slider("negatives", color="n")
    fig.switch("binary")
    waiting = np.max(np.where(m.examples.scores <= m.criterion, m.examples.scores, -1))
    with fig.layer("criterion"):
        fig.button("step", "Step", {"criterion": np.where(waiting >= 0, _just_below(m, waiting), _TOP)}, glide=False)
        fig.play("criterion", _TOP, _BOTTOM, seconds=8)
    fig.button("perfect", "Perfect", _PERFECT)
    fig.button("random", "Random", _shuffled(m))
    fig.button("flip", "Flip", {name: 10 - getattr(m, name) for name in _PERFECT})
    fig.slider("criterion", color="criterion", folded=True)

    below_best = _just_below(m, np.max(np.nan_to_num(m.examples.scores)))
    fig.step(
        "Each example has a score and a true class.",
        {"criterion": _TOP},
        hide="criterion, roc, curve, area, accuracy, balanced_accuracy",
    )
    fig.step(
        "With the {cut} above them all, nothing is selected, and the point is at the origin.", show="criterion, roc"
    )
    fig.step("Lower it past one example: a step up for {s1}, or to the right for {s0}.", {"criterion": below_best})
    fig.step("Pass them all, and the steps make the ROC curve.", play=True)
    fig.step(
        "Each tile is a pair, one of each class. The area is the share of pairs that are in the right order.",
        {"criterion": m.criterion},
        show="curve, area",
    )
    fig.step(
        "Keep only yes or no, and one corner is left. Its area is the balanced accuracy.",
        {"binary": True},
        show="accuracy, balanced_accuracy",
    )
