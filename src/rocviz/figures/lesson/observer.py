"""The reader as observer: noisy displays in a cautious round and a bold one, then pairs of lines."""

import numpy as np

from rocviz.core import gaussian, stimuli
from rocviz.core.arrays import Array, ratio
from rocviz.core.detection import Responses
from rocviz.core.families import FAMILIES
from rocviz.figures import add_figure
from rocviz.figures.parts.observers import MARKERS, SAVED_ROUNDS, line_plot
from rocviz.figures.parts.roc import roc_plot
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis
from rocviz.state.classroom import LEVELS
from rocviz.state.observer import CODE_PREFIX, ROUNDS, Observer

_INSTRUCTIONS = {
    "cautious": "Display {trial:d} of {trials:d}. Be cautious: say yes only when you are sure that the middle squares "
    "are larger.",
    "bold": "Display {trial:d} of {trials:d}. {criterion|Now be bold:} say yes whenever the middle squares might be "
    "larger.",
}
_CAUGHT = {
    "cautious": "In the cautious round you caught {tpr:.0%} of {signals}, with {fpr:.0%} {fp}.",
    "bold": "In the bold round you caught {tpr:.0%} of {signals}, with {fpr:.0%} {fp}.",
}
_D_PRIMES = {"cautious": "cautious d′", "bold": "bold d′"}


def _display(fig: Figure, m: Observer) -> None:
    """Squares whose areas are noise, plus a faint bump in the middle on half of the trials; or else two lines."""
    edge, detecting = stimuli.SIDE / 2, m.in_round("cautious") | m.in_round("bold")
    axis = Axis("", -edge, edge, ticks={})
    plot = fig.plot("Noisy display", axis, axis, square=True)
    strengths = stimuli.display(m.run, m.trial)
    half = np.sqrt(np.clip(0.27 + 0.11 * strengths, 0.01, 0.9)) / 2
    plot.boxes(stimuli.X - half, stimuli.X + half, stimuli.Y - half, stimuli.Y + half, when=detecting)
    turn = np.linspace(0, 2 * np.pi, 49)
    plot.line(3 * np.cos(turn), 3 * np.sin(turn), "criterion", width=1.5, dash="dashed", when=detecting)
    flat, upright = (12 * length for length in stimuli.line_lengths(m.run, m.line_trial))
    plot.segments([-flat / 2, 0], -5.5, [flat / 2, 0], [-5.5, upright - 5.5], width=3, when=m.comparing)

    plot.label("Take a breath.", 0, 0, side="center", when=m.paused & ~m.lines)
    plot.label("All done.\nYour d′ is {d_prime:.2f}.", 0, 0, side="center", when=m.finished & ~m.lines)
    done = m.lines & ~m.comparing
    plot.label("All done.\nYour threshold is {threshold:.1f}%.", 0, 0, side="center", when=done)

    fig.number("inside", stimuli.middle_strength(strengths))
    fig.number("flat", flat)
    fig.number("upright", upright)
    fig.sentence("This display’s middle measures {inside:.1f}; noise alone averages 0.", when=detecting, spoken=True)
    fig.sentence("The upright line measures {upright:.1f}, and the flat one {flat:.1f}.", when=m.comparing, spoken=True)


def _points(fig: Figure, m: Observer) -> None:
    roc, bold_begun = roc_plot(fig), m.tally("bold").total > 0
    with fig.layer("curve"):
        roc.line(*Responses(FAMILIES["gaussian"], np.nan_to_num(m.d_prime)).roc, when=np.isfinite(m.d_prime), pin=True)
    with fig.layer("point"):
        for name, marker in MARKERS.items():
            table = m.tally(name)
            roc.dots(table.fpr, table.tpr, "criterion", size=12 if marker == "circle" else 16, marker=marker)
            roc.label(name, table.fpr, table.tpr, "criterion", side="below-right above-right below-left above-left")
    with fig.layer("rates"):
        fig.readout("tpr", m.tpr, "{tpr}", color="tp", when=np.isfinite(m.tpr))
        fig.readout("fpr", m.fpr, "{fpr}", color="fp", when=np.isfinite(m.fpr))
    with fig.layer("sensitivity"):
        for name, label in _D_PRIMES.items():
            d_prime = m.d_prime_in(name)
            fig.readout(f"d_prime_{name}", d_prime, label, ".2f", "criterion", when=np.isfinite(d_prime))
        fig.readout("d_prime", m.d_prime, "your d′", ".2f", when=np.isfinite(m.d_prime))
    for name, latest in zip(ROUNDS, [~bold_begun, bold_begun], strict=True):
        fig.sentence(_CAUGHT[name], when=latest & np.isfinite(m.tpr + m.fpr) & ~m.lines)


def _curve(fig: Figure, m: Observer) -> None:
    """It shows only at the end, so that it cannot steer the answers."""
    plot, levels, done = line_plot(fig, square=True), np.linspace(*LEVELS, 85), m.line_trial >= stimuli.LINE_TRIALS
    with fig.layer("threshold"):
        plot.line(levels, gaussian.below(m.curve.z(levels), 0, 1), "tp", when=done)
        plot.dots(stimuli.LINE_LEVELS, ratio(m.lines_yes, m.lines_yes + m.lines_no), hollow=True, when=done)
        plot.dots(m.threshold, 0.5, "tp", size=10, when=done)
        plot.label("threshold", m.threshold, 0.5, "p", side="above-left below-right", when=done)
        fig.readout("threshold", m.threshold, "your threshold (%)", ".1f", "p", when=done)
        fig.readout("sigma", m.curve.sigma, "your σ (%)", ".1f", "p", when=done)
    plot.label("Your curve, after\nthe second task", -16, 0.5, "muted", side="center", when=~done)
    fig.sentence("The lines look alike to you at a difference of {threshold:.1f}%.", when=done & m.lines)


def _controls(fig: Figure, m: Observer) -> None:
    asking, first = m.in_round("cautious") | m.in_round("bold") | m.comparing, ~m.lines
    for name, label, key, yes in [("yes", "Yes (Y)", "y", True), ("no", "No (N)", "n", False)]:
        fig.button(name, label, m.after_answer(yes), glide=False, key=key, enabled=asking)
    fig.button("bold", "Start the bold round", {"bold_begun": True}, glide=False, when=m.paused & first)
    fig.button("second", "Second task", {"lines": first}, glide=False, pressed=m.lines)
    fig.button("again", "New displays", m.next_run(), glide=False, confirm="Wipe this task’s answers?", folded=True)
    fig.confirm_reset("Wipe all your answers?")

    rounds = [[cell if isinstance(cell, str) else m.counts[cell] for cell in row] for row in SAVED_ROUNDS]
    fig.download("save", "Save my counts", "observer.csv", rounds)
    lines: list[list[str | Array]] = [["level", "successes", "total"]]
    lines += [[x, m.lines_yes[i], m.lines_yes[i] + m.lines_no[i]] for i, x in enumerate(stimuli.LINE_LEVELS.tolist())]
    fig.download("save-curve", "Save my curve", "curve.csv", lines, when=m.line_trial > 0)
    fig.result("result", "Copy my result", CODE_PREFIX, m.counts, when=np.sum(m.counts) > 0)


@add_figure("observer", Observer, "Your turn: what do you see?")
def observer(fig: Figure, m: Observer) -> None:
    _display(fig, m)
    _points(fig, m)
    _curve(fig, m)
    _controls(fig, m)
    fig.number("trial", np.where(m.lines, m.line_trial, m.trial) + 1)
    fig.number("trials", np.where(m.lines, stimuli.LINE_TRIALS, len(ROUNDS) * stimuli.PER_ROUND))
    for name in ROUNDS:
        fig.prompt(_INSTRUCTIONS[name], when=m.in_round(name))
    fig.prompt(
        "The cautious round is done. In the next, say yes whenever there might be a signal.", when=m.paused & ~m.lines
    )
    fig.prompt("Both rounds are done. Did your d′ move as much as your point did?", when=m.finished & ~m.lines)
    fig.prompt("Pair {trial:d} of {trials:d}. Does the upright line look longer than the flat one?", when=m.comparing)
    fig.prompt("That was the last pair. Were the lines equal where they looked equal?", when=m.lines & ~m.comparing)
    fig.note(
        "The displays are simulated, and half have a signal. d′ is log-linear: it adds ½ to every count.", when=~m.lines
    )

    fig.step(
        "On half of the displays, the squares in the ring are a little larger. Vote on each.",
        hide="roc, rates, curve, sensitivity, psychometric",
    )
    fig.step("Each round of answers gives two rates, and so one point.", show="roc, rates")
    fig.step("If only the {cut} changed between the rounds, both points lie near one curve.", show="curve, sensitivity")
    fig.step(
        "Now the stimulus varies, and the answers trace a psychometric curve.", {"lines": True}, show="psychometric"
    )
