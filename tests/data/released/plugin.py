"""A family and a figure of one's own: rocviz serve --plugin plugin.py"""

import numpy as np

import rocviz


def laplace_tail(x, d, r):
    beyond = np.exp(-np.abs(x - d) / r) / 2
    return np.where(x > d, beyond, 1 - beyond)


rocviz.add_family(
    "laplace",
    density=lambda x, d, r: np.exp(-np.abs(x - d) / r) / (2 * r),
    tail=laplace_tail,
    span=lambda d, r: (d - 5 * r, d + 5 * r),
    meaning="Laplace responses: the separation moves the peak of s₁, and the spread ratio widens it.",
)


@rocviz.add_figure("posterior", rocviz.Detection, "How sure does one response make you?")
def posterior(fig, m):
    def belief(n):
        for_s1 = m.prevalence * m.responses.signal.density(n)
        return for_s1 / (for_s1 + (1 - m.prevalence) * m.responses.noise.density(n))

    n = np.linspace(-4, 6, 201)
    plot = fig.plot("Posterior", rocviz.Axis("{response} n", -4, 6), rocviz.Axis("chance of {s1}", 0, 1))
    plot.line(n, belief(n), "tp", pin=True)
    plot.handle("criterion", m.criterion, drag=lambda x, y: {"criterion": x}, keys=(-4, 6))
    plot.label("{belief:.0%}", m.criterion, belief(m.criterion), "tp", side="above-left below-right")

    roc = fig.plot("ROC curve", rocviz.Axis("{fpr}"), rocviz.Axis("{tpr}"), square=True)
    roc.line(*m.responses.roc)
    roc.handle("point", m.fpr, m.tpr, drag=lambda x, y: {"criterion": m.responses.criterion_at(x, y)}, keys=(-4, 6))

    fig.readout("belief", belief(m.criterion), "chance of {s1} at the {cut}", color="tp")
    fig.sentence("A {response} of {criterion:.2f} gives {s1} a chance of {belief:.0%}.")
    fig.slider("d_prime")
    fig.slider("prevalence")
    fig.menu("family")
