"""A figure above its Bokeh plots, with a hover tool and a glyph added, for `test_to_bokeh.py`.

Under `panel serve` every visitor shares the state. The same code runs as a notebook's cell.
"""

import threading

import panel as pn
from bokeh.models import HoverTool

import rocviz

state = pn.state.as_cached("state", lambda: rocviz.Detection(d_prime=1))
view = rocviz.figure("criterion", state, positive_name="</script>$$x$$")
plots = view.to_bokeh()
roc = plots.select_one({"name": "ROC curve"})
roc.add_tools(HoverTool(renderers=[roc.select_one({"name": "curve"})], tooltips="hovering at @y{0.0}", mode="vline"))
roc.scatter([0.1], [0.6], marker="star", size=16, color="black", name="my study")

threaded = pn.widgets.Button(label="From a thread")
threaded.on_click(lambda _: threading.Thread(target=lambda: state.param.update(d_prime=2.5)).start())
layout = pn.Column(threaded, view, plots, sizing_mode="stretch_width").servable()
