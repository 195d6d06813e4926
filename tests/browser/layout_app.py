"""A user's own Panel app, for `test_component.py`. It prints its state, so that a test can read it."""

import json

import panel as pn

import rocviz

state = rocviz.Detection()
first = rocviz.figure("criterion", state)
second = rocviz.figure("zroc", state)
spare = rocviz.SpikeCounts()
slot = pn.Column(sizing_mode="stretch_width")
report = pn.pane.Str(css_classes=["report"])


def show(*_):
    watchers = len(spare.param.watchers.get("criterion", {}).get("value", []))
    seen = {"pinned": first.pin.on and first.pin.d_prime, "hidden": len(first.showing.hide)}
    report.object = json.dumps(
        {**seen, **state.values(), **first.display.values(), "fpr": state.fpr, "watchers": watchers}
    )


def button(label, action):
    return pn.widgets.Button(label=label, on_click=lambda _: (action(), show()))


for watched in (state, first.display, first.pin, first.showing):
    watched.param.watch(show, list(watched.kinds()))
show()

pn.Column(
    pn.Row(
        pn.widgets.FloatInput.from_param(state.param.d_prime, label="Separation", description=None),
        button("Logistic", lambda: state.param.update(family="logistic")),
        button("Dark", lambda: first.display.param.update(theme="dark")),
        button("Hide", lambda: first.showing.param.update(hide=["roc"])),
        button("Mount", lambda: slot.append(rocviz.figure("counts", spare))),
        button("Remove", slot.clear),
        button("Raise", lambda: spare.param.update(criterion=9)),
    ),
    slot,
    first,
    second,
    report,
    sizing_mode="stretch_width",
).servable()
