"""One figure as a Panel component, for notebooks and for the user's own layouts."""

import os
import uuid
from collections.abc import Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

import param
from bokeh.models import Column

from rocviz.errors import InputError
from rocviz.figures import find_figure
from rocviz.hosts.export import assets
from rocviz.hosts.export.assets import Asset
from rocviz.hosts.export.page import figure_page
from rocviz.hosts.export.save import save_page
from rocviz.hosts.panel.bokeh_link import following_plots
from rocviz.hosts.panel.bridge import Bridge
from rocviz.hosts.panel.notebook import CLEARED, prepare_notebook
from rocviz.hosts.panel.twins import Twins
from rocviz.languages.catalogue import Named, find_language
from rocviz.plotting.browser_words import browser_words
from rocviz.plotting.definition import Definition
from rocviz.plotting.figure_html import FigureHtml
from rocviz.plotting.markup import join, script_json, tag
from rocviz.plotting.placement import Placement
from rocviz.state.base import State
from rocviz.state.display import Display

_SHARE_KEYS: WeakKeyDictionary[State, str] = WeakKeyDictionary()


def _check_state(definition: Definition, state: Any) -> None:
    if not isinstance(state, definition.state):
        raise InputError(f"The figure {definition.name!r} takes a {definition.state.__name__}, not {state!r:.60}.")


class FigureView(Bridge):
    """What `rocviz.figure` returns. These attributes are linked both ways to what the reader sees.

    Attributes
    ----------
    state : State
        The figure's parameters.
    display : Display
        Its words, theme and cover.
    pin : State
        The parameters of the pinned curve, and the switch ``on``.
    showing : State
        ``hide``, the list of hidden parts, and ``step``. Setting ``step`` also sets what the steps on the way do.
    """

    payload = param.String(doc="The figure's HTML, settings and assets as JSON, made when it is first shown.")

    _esm = "component.js"

    def __init__(self, placement: Placement, state: State, display: Display, **params: Any) -> None:
        _check_state(placement.definition, state)
        stretch = {} if "width" in params else {"sizing_mode": "stretch_width"}
        twins = Twins(placement, state, display)
        super().__init__(twins.by_id(), **(stretch | params))
        self._placement, self._twins = placement, twins
        self.state, self.display, self.pin, self.showing = state, display, twins.pin, twins.showing
        prepare_notebook()  # now, since a layout around the figure refuses to be shown before it

    def _now(self) -> Placement:
        return self._twins.now()

    def _assets(self) -> dict[str, Asset]:
        script = Asset(self._placement.definition.name, "js", self._placement.script().source)
        return {asset.filename: asset for asset in (assets.fonts(), assets.runtime(), script, assets.bokeh())}

    def _handle_msg(self, data: Any) -> None:
        match data:
            case {"asset": str(name)} if name in self._assets():
                self._send_msg({"asset": name, "html": str(self._assets()[name].html())})
            case _:
                super()._handle_msg(data)

    def clone(self, **params: Any) -> "FigureView":
        """Another view of the same state and display. Keywords replace those, or parameters of the layout."""
        state, display = params.pop("state", self.state), params.pop("display", self.display)
        own = {name: value for name, value in self.param.values(onlychanged=True).items() if name != "payload"}
        if "width" in params:
            own.pop("sizing_mode", None)
        return FigureView(self._now(), state, display, **(own | params))

    def _get_model(self, doc: Any, *args: Any, **kwargs: Any) -> Any:
        prepare_notebook()
        served = bool(doc.session_context and doc.session_context.server_context)
        placement = self._now()
        self._opening = {id: state.values() for id, state in self._states.items()}
        shares = _SHARE_KEYS.setdefault(self.state, uuid.uuid4().hex)
        root = tag(
            "div",
            FigureHtml(placement, self.display).html(),
            class_="rv rv-embedded",
            data_theme=self.display.theme,
        )
        payload = {
            # A server is asked for each once a page. A notebook's output must show with no kernel to ask.
            "assets": [[name, None if served else asset.html()] for name, asset in self._assets().items()],
            "html": join([assets.styles().html(), root]),
            "settings": {
                **placement.settings(),
                "display": self.display.values(),
                "language": browser_words(placement.language),
                "shares": shares,
            },
            "cleared": CLEARED,
        }
        with param.discard_events(self):
            self.payload = script_json(payload)  # in a notebook, Panel writes it into a script element unescaped
        return super()._get_model(doc, *args, **kwargs)

    def to_bokeh(self) -> Column:
        """Make ordinary Bokeh plots of the figure, which follow `state`, `display`, `pin` and `showing`.

        Returns
        -------
        bokeh.models.Column
            Rows of `bokeh.plotting.figure` plots, new at each call. Each mark is a named renderer with a
            `ColumnDataSource` of its own. Handles are drawn, but cannot be dragged.

        Examples
        --------
        >>> plots = figure("criterion").to_bokeh()
        >>> sorted(plots.select_one({"name": "ROC curve"}).select_one({"name": "curve"}).data_source.data)
        ['x', 'y']
        """
        return following_plots(self._twins)

    def save(  # type: ignore[override]
        self,
        filename: str | os.PathLike[str],
        *,
        slide: bool = False,
        assets: str | os.PathLike[str] | None = None,
        plot: str | None = None,
        width: int | None = None,
        no_handles: bool = False,
        no_answers: bool = False,
        white: bool = False,
        blank_axes: bool = False,
    ) -> None:
        """Write the figure, as it is now, as HTML that needs no server and no network, or as a picture.

        A page of scores holds those that it draws, with their classes: for up to 2,000 rows, every score.

        Parameters
        ----------
        filename : path
            It ends in ``.html``, or for a picture in ``.svg``, ``.png``, ``.pdf`` or ``.gif``, which shows Play.
            Pictures need ``rocviz[pictures]``. With steps there is a picture of each, numbered from 0.
            A missing folder is created.
        slide : bool, default False
            The figure fills its frame. A picture is then 16:9.
        assets : path, optional
            A folder for a page's scripts and fonts, to be shared.
        plot : str, optional
            The name of the one plot to picture.
        width : int, optional
            The width at which a picture is laid out, in CSS pixels: by default 680, which is 180 mm.
        no_handles, no_answers, white, blank_axes : bool, default False
            A picture without grips; without d′ or any computed number; on white; of the axes alone.
        """
        picture = {"no_handles": no_handles, "no_answers": no_answers, "white": white, "blank_axes": blank_axes}
        save_page(figure_page(self._now(), self.display, slide), filename, assets, plot=plot, width=width, **picture)


def figure(
    what: Any,
    state: State | None = None,
    *,
    controls: Sequence[str] | None = None,
    readouts: Sequence[str] | None = None,
    pin: Mapping[str, Any] | None = None,
    hide: Sequence[str] = (),
    step: Sequence[str | Mapping[str, Any]] = (),
    build: bool = False,
    caption: str = "",
    language: Named | None = None,
    **options: Any,
) -> FigureView:
    """A live figure, by name or for the result of an analysis.

    Parameters
    ----------
    what : str or result
        A figure's name, or the result of `roc`, `compare_scores`, `fit_trials` or `fit_ratings`.
    state : State, optional
        The parameters to show. Figures that are given the same state move together. By default the figure
        makes its own.
    controls, readouts : sequence of str, optional
        Show only these, by name.
    pin : mapping, optional
        Leave a ghost of the curve, with these parameters changed.
    hide : sequence of str, optional
        The plots, layers, readouts and controls to hide, by name. They keep their room.
    step : sequence of dict or str, optional
        The steps of a build, each like ``{"d_prime": 2, "show": ["roc"], "caption": "Easier"}`` or as ``--step``
        takes it.
    build : bool, default False
        Start with the figure's own steps.
    caption : str, optional
        The caption of the opening scene.
    language : str or path, optional
        A language's code, such as "de", or a ``.po`` file. By default English.
    **options
        Parameters of `Display`, such as ``theme``, or of a Panel layout, such as ``max_width``.

    Returns
    -------
    FigureView
        A Panel component, linked both ways to its ``state``, ``display``, ``pin`` and ``showing``.

    See Also
    --------
    lesson : The whole lesson, as a served app.

    Examples
    --------
    >>> view = figure("criterion", vocabulary="medicine")
    >>> view.state.d_prime = 2
    >>> round(view.state.auc, 3)
    0.921
    """
    definition = find_figure(what)
    state = definition.new_state() if state is None else state
    _check_state(definition, state)
    for name, picked in {"controls": controls, "readouts": readouts, "hide": hide}.items():
        if isinstance(picked, str):
            raise InputError(f"`{name}` is a list of names, as in {name}={picked.split(',')!r}.")
    if not isinstance(step, list | tuple):
        raise InputError(f"`step` is a list of steps, as in step=[{{'criterion': 1}}], not {step!r:.40}.")
    if not isinstance(pin, Mapping | None):
        raise InputError(f"`pin` holds the ghost's parameters, as in pin={{'criterion': 1}}, not {pin!r:.40}.")
    for name in options.keys() & state.kinds().keys():
        raise InputError(f"Set {name} on the state, as in {type(state).__name__}({name}={options[name]!r:.40}).")
    layout = {name: options.pop(name) for name in list(options) if name in FigureView.param}
    display = Display(**options)
    placement = Placement(
        definition,
        definition.name,
        state.values(),
        controls,
        readouts,
        pin,
        hide=hide,
        language=find_language(language),
    )
    placement = placement.with_steps(display, step, build, caption)
    if build:
        state.param.update(placement.values)
    return FigureView(placement, state, display, **layout)
