"""A conventional Panel app, to start your own from: panel serve apps/dashboard.py --address 127.0.0.1"""

from typing import Any

import panel as pn
from bokeh.models import HoverTool

import rocviz

state = rocviz.Detection()
sliders = pn.Param(state, parameters=["d_prime", "sd_ratio", "family", "prevalence"], show_name=False)
view = rocviz.figure("criterion", state, controls=[], theme="light")

plots: Any = view.to_bokeh()
roc = plots.select_one({"name": "ROC curve"})
curve = roc.select_one({"name": "curve"})
roc.add_tools(HoverTool(renderers=[curve], tooltips=[("FPR", "@x{0.00}"), ("TPR", "@y{0.00}")]))


@pn.depends(state.param.criterion, state.param.d_prime, state.param.sd_ratio, state.param.prevalence)
def verdict(*_: float) -> str:
    return f"**{state.ppv:.0%}** of the yes answers are right."


pn.template.BootstrapTemplate(
    title="Signal detection",
    sidebar=[sliders, pn.pane.Markdown(verdict)],
    main=[view, "The same state, as ordinary Bokeh plots:", plots],
).servable()
