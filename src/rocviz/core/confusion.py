"""The confusion table and every ratio read from it."""

from dataclasses import dataclass

import numpy as np

from rocviz.core.arrays import Array, ratio


@dataclass(frozen=True)
class ConfusionTable:
    """Four counts, which may be fractional or arrays. A ratio with nothing under the line is NaN.

    >>> float(ConfusionTable(tp=23, fp=16, fn=7, tn=54).accuracy)
    0.77
    """

    tp: Array
    fp: Array
    fn: Array
    tn: Array

    @property
    def p(self) -> Array:
        """Actual positives."""
        return self.tp + self.fn

    @property
    def n(self) -> Array:
        """Actual negatives."""
        return self.fp + self.tn

    @property
    def pp(self) -> Array:
        """Predicted positives."""
        return self.tp + self.fp

    @property
    def pn(self) -> Array:
        """Predicted negatives."""
        return self.fn + self.tn

    @property
    def total(self) -> Array:
        return self.p + self.n

    @property
    def tpr(self) -> Array:
        return ratio(self.tp, self.p)

    @property
    def fnr(self) -> Array:
        return ratio(self.fn, self.p)

    @property
    def fpr(self) -> Array:
        return ratio(self.fp, self.n)

    @property
    def tnr(self) -> Array:
        return ratio(self.tn, self.n)

    @property
    def ppv(self) -> Array:
        return ratio(self.tp, self.pp)

    @property
    def fdr(self) -> Array:
        return ratio(self.fp, self.pp)

    @property
    def npv(self) -> Array:
        return ratio(self.tn, self.pn)

    @property
    def for_(self) -> Array:
        """The false omission rate."""
        return ratio(self.fn, self.pn)

    @property
    def lr_positive(self) -> Array:
        """The likelihood ratio of a yes, by which it multiplies the odds. Infinite if only positives give one."""
        return np.divide(self.tpr, self.fpr)

    @property
    def lr_negative(self) -> Array:
        """The likelihood ratio of a no."""
        return np.divide(self.fnr, self.tnr)

    @property
    def prevalence(self) -> Array:
        return ratio(self.p, self.total)

    @property
    def accuracy(self) -> Array:
        return ratio(self.tp + self.tn, self.total)

    @property
    def balanced_accuracy(self) -> Array:
        return (self.tpr + self.tnr) / 2

    @property
    def f1(self) -> Array:
        return ratio(2 * self.tp, self.p + self.pp)

    @property
    def j(self) -> Array:
        """Youden's J, TPR - FPR, in a form that keeps its digits when both rates are near 1."""
        return self.tpr * self.tnr - self.fpr * self.fnr

    @property
    def markedness(self) -> Array:
        """PPV + NPV - 1: Youden's J with prediction and truth exchanged."""
        return self.ppv * self.npv - self.fdr * self.for_

    @property
    def mcc(self) -> Array:
        """Matthews' correlation: the geometric mean of J and markedness, with the sign they share."""
        return np.sign(self.j) * np.sqrt(np.abs(self.j * self.markedness))


def cost_slope(prevalence: Array, cost_ratio: Array) -> Array:
    """η, the slope of the lines of equal expected cost in the ROC. The least cost has most TPR - η FPR."""
    return (1 - prevalence) * cost_ratio / prevalence


def expected_cost(table: ConfusionTable, cost_ratio: Array) -> Array:
    """The mean cost of a decision, when a miss costs 1 and a false alarm costs `cost_ratio`."""
    return ratio(table.fn + cost_ratio * table.fp, table.total)


def expected_table(fpr: Array, tpr: Array, prevalence: Array) -> ConfusionTable:
    """The share of all cases in each cell."""
    p, n = prevalence, 1 - prevalence
    return ConfusionTable(tp=p * tpr, fp=n * fpr, fn=p * (1 - tpr), tn=n * (1 - fpr))


def whole_table(fpr: Array, tpr: Array, prevalence: Array, total: Array) -> ConfusionTable:
    """The expected counts among `total` cases, rounded as by hand: first the classes, then the yeses in each."""

    def rounded(count: Array) -> Array:
        return np.floor(count + 0.5 + 1e-9)

    p = rounded(total * prevalence)
    tp, fp = rounded(p * tpr), rounded((total - p) * fpr)
    return ConfusionTable(tp=tp, fp=fp, fn=p - tp, tn=total - p - fp)


def precision(fpr: Array, tpr: Array, prevalence: Array) -> Array:
    """The precision at an ROC point, given the share of positives."""
    return ConfusionTable(tp=prevalence * tpr, fp=(1 - prevalence) * fpr, fn=0, tn=0).ppv
