"""The reader as observer: two rounds of noisy displays, one cautious and one bold."""

import numpy as np

from rocviz.core import stimuli
from rocviz.core.arrays import Array
from rocviz.core.detection import Responses
from rocviz.core.families import FAMILIES
from rocviz.figures import add_figure
from rocviz.figures.parts.roc import rate_readouts, roc_plot
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis
from rocviz.state.observer import ROUNDS, Observer

_INSTRUCTIONS = {
    "cautious": "Be cautious: say yes only when you are sure that the middle squares are larger.",
    "bold": "{criterion|Now be bold:} say yes whenever the middle squares might be larger.",
}


def _display(fig: Figure, m: Observer) -> None:
    """Squares whose areas are noise, plus a faint bump in the middle on half of the trials."""
    edge = stimuli.SIDE / 2
    plot = fig.plot(
        "Noisy display", Axis("", -edge, edge, ticks={}), Axis("", -edge, edge, ticks={}), square=True, name="display"
    )
    strengths = stimuli.display(m.run, m.trial)
    half = np.sqrt(np.clip(0.27 + 0.11 * strengths, 0.01, 0.9)) / 2
    with fig.layer("squares"):
        plot.boxes(stimuli.X - half, stimuli.X + half, stimuli.Y - half, stimuli.Y + half, when=~m.finished)
    turn = np.linspace(0, 2 * np.pi, 49)
    with fig.layer("ring"):
        plot.line(3 * np.cos(turn), 3 * np.sin(turn), "criterion", width=1.5, dash="dashed", when=~m.finished)
    with fig.layer("squares"):
        plot.label("All done.\nYour d′ is {d_prime:.2f}.", 0, 0, side="center", when=m.finished)
    fig.number("inside", stimuli.middle_strength(strengths))


@add_figure("observer", Observer, "Your turn: are the middle squares larger?")
def observer(fig: Figure, m: Observer) -> None:
    _display(fig, m)
    roc = roc_plot(fig)
    with fig.layer("curve"):
        roc.line(*Responses(FAMILIES["gaussian"], np.nan_to_num(m.d_prime)).roc, when=np.isfinite(m.d_prime), pin=True)
    for name, marker, side in [
        ("cautious", "circle", "below-right above-right"),
        ("bold", "diamond", "below-right below-left"),
    ]:
        table = m.tally(name)
        with fig.layer("point"):
            roc.dots(table.fpr, table.tpr, "criterion", size=12 if marker == "circle" else 16, marker=marker)
            roc.label(name, table.fpr, table.tpr, "criterion", side=side + " above-left")
        fig.prompt(f"Display {{trial:d}} of {2 * stimuli.PER_ROUND}. " + _INSTRUCTIONS[name], when=m.in_round(name))
    fig.number("trial", m.trial + 1)
    fig.prompt("Both rounds are done. Did your d′ move as much as your point did?", when=m.finished)

    rate_readouts(fig, m.fpr, m.tpr)
    with fig.layer("sensitivity"):
        for name in ROUNDS:
            fig.readout(f"d_prime_{name}", m.d_prime_in(name), f"{name} d′", ".2f", "criterion")
        fig.readout("d_prime", m.d_prime, "your d′", ".2f")
    for name, latest in zip(ROUNDS, [m.tally("bold").total < 1, m.tally("bold").total > 0], strict=True):
        caught = f"In the {name} round you caught {{tpr:.0%}} of {{signals}}, with {{fpr:.0%}} {{fp}}."
        fig.sentence(caught, when=latest & np.isfinite(m.tpr + m.fpr))
    fig.sentence("This display’s middle measures {inside:.1f}; noise alone averages 0.", when=~m.finished, spoken=True)
    fig.note("The displays are simulated, and half have a signal. d′ adds ½ to every count, which keeps it finite.")

    for name, label, key, yes in [("yes", "Yes (Y)", "y", True), ("no", "No (N)", "n", False)]:
        fig.button(name, label, m.after_answer(yes), glide=False, key=key, enabled=~m.finished)
    rows: list[list[str | Array]] = [["item", "rating", "noise", "signal"]]
    for name in ROUNDS:
        table = m.tally(name)
        rows += [[name, 0, table.tn, table.fn], [name, 1, table.fp, table.tp]]
    fig.download("save", "Save my counts", "observer.csv", rows)
    fig.button("again", "New displays", m.next_run(), glide=False)

    fig.step(
        "On half of the displays, the squares in the ring are a little larger. Vote on each.",
        hide="roc, rates, curve, sensitivity",
    )
    fig.step("Each round of answers gives two rates, and so one point.", show="roc, rates")
    fig.step("If only the {cut} changed between the rounds, both points lie near one curve.", show="curve, sensitivity")
