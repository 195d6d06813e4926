"""The plots and controls that the figures on `Detection` share."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from rocviz.core.arrays import Array, Condition, Vector, on_new_axis
from rocviz.core.detection import Distribution
from rocviz.figures.parts.roc import RATES, headroom, mirrored_axis, operating_point, roc_plot, say_labels
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis, Plot
from rocviz.plotting.recorder import Updates
from rocviz.state.detection import Detection

_OUTLINE = np.r_[0, 26:103:2, -1]
"""The quantiles that shape a density's outline: its bulk and its two ends."""


def axis_ends(m: Detection) -> tuple[Array, Array]:
    """The response axis, in round numbers so that it seldom moves."""
    low, high = m.responses.span
    return 2 * np.floor(low / 2), 2 * np.ceil(high / 2)


def at_criterion(criterion: Array) -> Updates:
    return {"criterion": criterion}


def criterion_line(plot: Plot, m: Detection) -> None:
    says = "{criterion:.2f}: " + RATES
    plot.handle(
        "criterion",
        m.criterion,
        drag=lambda x, _: at_criterion(x),
        label="{cut}",
        says=says,
        keys=axis_ends(m),
    )


def _outline(distribution: Distribution, low: Array, high: Array) -> tuple[Vector, Vector]:
    """A density on a grid that is fine where the mass is, with a point just short of any sharp start."""
    points = distribution.quantiles[_OUTLINE]
    start = points[-1] - (high - low) * 1e-5
    x = np.sort(np.clip(np.hstack([points, start, np.linspace(low, high, 49)]), low, high))
    return x, np.ravel(distribution.density(x))


def _under(x: Vector, y: Vector) -> tuple[Array, Array]:
    return np.hstack([x[0], x, x[-1]]), np.hstack([0, y, 0])


def split_density(plot: Plot, x: Vector, y: Vector, cut: Array, height: Array, no: str, yes: str) -> None:
    """Fill the curve (x, y) in one colour up to `cut`, where it has `height`, and in another beyond."""
    plot.area(*_under(np.minimum(x, cut), np.where(x < cut, y, height)), no, alpha=0.45)
    plot.area(*_under(np.maximum(x, cut), np.where(x > cut, y, height)), yes, alpha=0.9)


def _stripes(plot: Plot, m: Detection, low: Array, high: Array) -> None:
    """Where s₁ covers s₀, let s₀ show in stripes. Each has a margin of bare paper, so that no two colours mix."""
    middle = on_new_axis(np.linspace(low, high, 41))
    sides = (high - low) / 190 * np.array([-1, -1, 1, 1])
    x = middle + sides
    y = np.minimum(m.responses.noise.density(x), m.responses.signal.density(x)) * np.array([0, 1, 1, 0])
    plot.area(middle + 1.4 * sides, y, "paper", when=m.overlap)
    plot.area(np.minimum(x, m.criterion), y, "tn", alpha=0.45, when=m.overlap)
    plot.area(np.maximum(x, m.criterion), y, "fp", alpha=0.9, when=m.overlap)


def density_plot(fig: Figure, m: Detection, *, detailed: bool = True) -> Plot:
    """s₁ above the axis and s₀ mirrored below it, or behind it. Each of the four outcomes keeps its own colour."""
    noise, signal, c = m.responses.noise, m.responses.signal, m.criterion
    low, high = axis_ends(m)
    (x0, y0), (x1, y1) = _outline(noise, low, high), _outline(signal, low, high)
    top, bottom = (headroom(y, 0.41) for y in (y1, y0))
    top, side = np.where(m.overlap, np.maximum(top, bottom), top), np.where(m.overlap, 1, -1)
    y_axis = mirrored_axis("density", top, bottom)
    y_axis = replace(y_axis, low=np.where(m.overlap, 0, y_axis.low), high=np.where(m.overlap, 1.24 * top, y_axis.high))
    plot = fig.plot("Response distributions", Axis("{response} n", low, high), y_axis, name="distributions")

    if detailed:
        with plot.layer("signal", "separation"):
            _bracket(plot, m, 1.08 * top, side)
    with plot.layer("signal"):
        plot.line(x1, y1, "p", width=2, pin=True)
    with plot.layer("noise"):
        plot.line(x0, -y0, "n", width=2, dash="dashed", when=~m.overlap)
    for layer, x, y, color in [("noise", x0, side * y0, "n"), ("signal", x1, y1, "p")]:
        with plot.layer(layer), plot.instead_of("criterion", "outcomes"):
            plot.area(*_under(x, y), color, alpha=0.25)
    cut = np.clip(c, low, high)
    with plot.layer("noise", "criterion", "outcomes"):
        split_density(plot, x0, side * y0, cut, side * noise.density(cut), "tn", "fp")
    with plot.layer("signal", "criterion", "outcomes"):
        plot.area(*_under(x1, y1), "paper", when=m.overlap)
        split_density(plot, x1, y1, cut, signal.density(cut), "fn", "tp")
    with plot.layer("noise", "signal", "criterion", "outcomes"):
        _stripes(plot, m, low, high)
    with plot.layer("signal"):
        plot.line(x1, y1, "p", width=2, when=m.overlap)
    with plot.layer("noise"):
        plot.line(x0, y0, "n", width=2, dash="dashed", when=m.overlap)

    criterion_line(plot, m)
    say_labels(plot, c)
    right, left = signal.quantiles[54], noise.quantiles[74]  # a little way down each outer flank
    with plot.layer("signal"):
        plot.label("{s1}", right, signal.density(right), "p", side="above-right right above above-left")
    with plot.layer("noise"):
        plot.label("{s0}", left, -noise.density(left), "n", side="below-left left below below-right", when=~m.overlap)
        plot.label("{s0}", left, noise.density(left), "n", side="above-left left above", when=m.overlap)
    if detailed:
        far = m.responses.family.anchor(m.d_prime)
        with plot.layer("signal", "separation"):
            separation_handle(plot, m, far, 1.08 * top)
            plot.label("{symbol} = {d_prime:.2f}", far, 1.08 * top, "p", side="right above left")
        with plot.layer("criterion", "outcomes"):
            _outcome_labels(plot, m, low, high)
    return plot


def _bracket(plot: Plot, m: Detection, y: Array, side: Array) -> None:
    """A bracket at height y, from the peak of s₀, which is on `side` of the axis, to s₁."""
    near, far = m.responses.family.anchor(0.0), m.responses.family.anchor(m.d_prime)
    plot.line([near, near, far, far], y * np.array([0.96, 1, 1, 0.96]), "p", width=1)
    plot.segments(near, side * m.responses.noise.density(near), near, y, "rule", dash="dotted")


def separation_handle(plot: Plot, m: Detection, x: Array, y: Array, vertical: bool = False) -> None:
    d_primes = np.linspace(-2, 5, 141)

    def drag(x: Array, y: Array) -> Updates:
        return {"d_prime": np.interp(y if vertical else x, m.responses.family.anchor(d_primes), d_primes)}

    shape = "lift" if vertical else "grip"
    plot.handle("d_prime", x, y, drag=drag, shape=shape, color="p")


def _outcome_labels(plot: Plot, m: Detection, low: Array, high: Array) -> None:
    """Each outcome's name, in its corner of the plot."""
    y, room = plot.y, (high - low) / 4
    left, right = m.criterion > low + room, m.criterion < high - room
    for name, x, side, when in [
        ("fn", low, "above-right", left),
        ("tp", high, "above-left", right),
        ("tn", low, "below-right", left),
        ("fp", high, "below-left", right),
    ]:
        height = (y.high - y.low) * np.where(m.overlap, 0.76, 0.03 if "above" in side else -0.03)
        with plot.layer("signal" if name in ("fn", "tp") else "noise"):
            plot.label(f"{{{name}}}", x, height, name, side=side, when=when)


def roc_point(plot: Plot, m: Detection, when: Condition = True) -> None:
    def drag(x: Array, y: Array) -> Updates:
        return at_criterion(m.responses.criterion_at(x, y))

    with plot.layer("criterion"):
        operating_point(plot, m.model_fpr, m.model_tpr, drag, keys=axis_ends(m), when=when)


def detection_roc(fig: Figure, m: Detection, shaded: bool = True) -> Plot:
    plot = roc_plot(fig, *(m.responses.roc if shaded else ()))
    with plot.layer("curve"):
        plot.line(*m.responses.roc, pin=True)
    roc_point(plot, m)
    return plot


def criterion_slider(fig: Figure, m: Detection, when: Condition = True) -> None:
    fig.slider("criterion", *axis_ends(m), color="criterion", when=when)


def model_controls(fig: Figure, m: Detection, *, unfolded: Collection[str] = (), when: Condition = True) -> None:
    """The separation, then the spread ratio and the family, which are folded away unless named."""
    family = m.responses.family
    fig.words |= {
        "d_prime": family.separation,
        "symbol": family.separation.split()[-1],
        "meaning": family.meaning,
    }
    with fig.layer("separation"):
        fig.slider("d_prime", color="p", when=when)
    fig.slider("sd_ratio", color="p", when=when, folded="sd_ratio" not in unfolded)
    fig.menu("family", when=when, folded="family" not in unfolded)
    fig.note("{meaning}", when=when & bool(family.meaning))
