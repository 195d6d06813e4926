"""The plots and controls that the figures on `Detection` share."""

from collections.abc import Collection

import numpy as np

from rocviz.core.arrays import Array
from rocviz.core.detection import Distribution
from rocviz.figures.roc_plot import RATES, operating_point, roc_plot, say_labels
from rocviz.live.figure import Figure
from rocviz.live.plot import Axis, Plot
from rocviz.live.recorder import Updates
from rocviz.state.detection import Detection


def axis_ends(m: Detection) -> tuple[Array, Array]:
    """The response axis, in whole numbers so that it seldom moves."""
    low, high = m.responses.span
    return np.floor(low), np.ceil(high)


def at_criterion(criterion: Array) -> Updates:
    return {"criterion": np.round(criterion, 4)}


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


def _outline(distribution: Distribution, low: Array, high: Array) -> tuple[Array, Array]:
    """A density on a grid that is fine where the mass is, with a point just short of any sharp start."""
    points = distribution.quantiles[::2]
    start = points[-1] - (high - low) * 1e-5
    x = np.sort(np.clip(np.hstack([points, start, np.linspace(low, high, 17)]), low, high))
    return x, distribution.density(x)


def _under(x: Array, y: Array) -> tuple[Array, Array]:
    return np.hstack([x[0], x, x[-1]]), np.hstack([0, y, 0])


def density_plot(fig: Figure, m: Detection, *, detailed: bool = True) -> Plot:
    """s₁ above the axis and s₀ mirrored below it, so that each of the four outcomes keeps its own colour."""
    noise, signal, c = m.responses.noise, m.responses.signal, m.criterion
    low, high = axis_ends(m)
    (x0, y0), (x1, y1) = _outline(noise, low, high), _outline(signal, low, high)
    top, bottom = (np.ceil(10 * np.clip(peak, 0.25, 4) + 0.001) / 10 for peak in (np.max(y1), np.max(y0)))
    room = (top + bottom) / 4.5
    y_axis = Axis("density", -bottom - room / 4, top + room, mirrored=True)
    plot = fig.plot("Response distributions", Axis("{response} n", low, high), y_axis)

    sides = [(signal, x1, y1, 1, "fn", "tp", "p"), (noise, x0, y0, -1, "tn", "fp", "n")]
    for distribution, x, y, sign, no, yes, edge in sides:
        cut = np.clip(c, low, high)
        height = distribution.density(cut)
        plot.area(*_under(np.minimum(x, cut), sign * np.where(x < cut, y, height)), no, alpha=0.45)
        plot.area(*_under(np.maximum(x, cut), sign * np.where(x > cut, y, height)), yes, alpha=0.9)
        plot.line(x, sign * y, edge, width=1.5, dash="solid" if sign > 0 else "dashed", pin=sign > 0)

    criterion_line(plot, m)
    say_labels(plot, c)
    right, left = signal.quantiles[54], noise.quantiles[74]  # a little way down each outer flank
    plot.label("{s1}", right, signal.density(right), "p", side="above-right right above above-left")
    plot.label("{s0}", left, -noise.density(left), "n", side="below-left left below below-right")
    if detailed:
        _separation(plot, m, top)
        _outcome_labels(plot, m, low, high)
    return plot


def _separation(plot: Plot, m: Detection, top: Array) -> None:
    """A bracket from s₀ to s₁, whose far end drags s₁."""
    responses, tick = m.responses, top / 25
    near, far = responses.family.anchor(0.0), responses.family.anchor(m.d_prime)
    y = top + 2 * tick
    plot.line([near, near, far, far], [y - tick, y, y, y - tick], "p", width=1)
    plot.segments(near, -responses.noise.density(near), near, y - tick, "rule", dash="dotted")
    separation_handle(plot, m, far, y)
    plot.label("{symbol} = {d_prime:.2f}", far, y, "p", side="right left")


def separation_handle(plot: Plot, m: Detection, x: Array, y: Array, vertical: bool = False) -> None:
    d_primes = np.linspace(-2, 5, 141)

    def drag(x: Array, y: Array) -> Updates:
        return {"d_prime": np.round(np.interp(y if vertical else x, m.responses.family.anchor(d_primes), d_primes), 2)}

    shape = "lift" if vertical else "grip"
    plot.handle("d_prime", x, y, drag=drag, label="{d_prime}", says="{d_prime:.2f}", shape=shape, color="p")


def _outcome_labels(plot: Plot, m: Detection, low: Array, high: Array) -> None:
    """Each outcome's name, in its corner of the plot."""
    c, y = m.criterion, plot.y
    for name, x, side, when in [
        ("fn", low, "above-right", c > low),
        ("tp", high, "above-left", c < high),
        ("tn", low, "below-right", c > low),
        ("fp", high, "below-left", c < high),
    ]:
        plot.label(
            f"{{{name}}}",
            x,
            (y.high - y.low) * (0.03 if "above" in side else -0.03),
            name,
            side=side,
            when=when,
        )


def roc_point(plot: Plot, m: Detection, when: Array = True) -> None:
    def drag(x: Array, y: Array) -> Updates:
        return at_criterion(m.responses.criterion_at(x, y))

    operating_point(plot, m.fpr, m.tpr, drag, keys=axis_ends(m), when=when)


def detection_roc(fig: Figure, m: Detection, shaded: bool = True) -> Plot:
    plot = roc_plot(fig, *(m.responses.roc if shaded else ()))
    plot.line(*m.responses.roc, pin=True)
    roc_point(plot, m)
    return plot


def criterion_slider(fig: Figure, m: Detection, when: Array = True) -> None:
    fig.slider("criterion", *axis_ends(m), color="criterion", when=when)


def model_controls(fig: Figure, m: Detection, *, unfolded: Collection[str] = (), when: Array = True) -> None:
    """The separation, then the spread ratio and the family, which are folded away unless named."""
    family = m.responses.family
    fig.words |= {
        "d_prime": family.separation,
        "symbol": family.separation.split()[-1],
        "meaning": family.meaning,
    }
    fig.slider("d_prime", color="p", when=when)
    fig.slider("sd_ratio", color="p", when=when, folded="sd_ratio" not in unfolded)
    fig.menu(
        "family",
        keep=m.fpr,
        restore=lambda fpr: {"criterion": m.criterion_for(fpr)},
        when=when,
        folded="family" not in unfolded,
    )
    fig.note("{meaning}", when=when & bool(family.meaning))
