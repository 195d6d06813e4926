"""`rocviz.figure`: its arguments, its refusals, and what it holds on to."""

import gc
import json
import re
import weakref

import panel as pn
import pytest
from bokeh.document import Document

import rocviz
from rocviz.figures import figure_names


def opening(path):
    """The settings that a saved page starts with."""
    return json.loads(re.search(r"rocviz\.start\((\{.*?\})\);</script>", path.read_text(encoding="utf-8")).group(1))


def html_of(view):
    root = view.get_root(Document())
    view._cleanup(root)
    return json.loads(root.data.payload)["html"]


def watchers(state):
    return sum(len(kinds.get("value", [])) for kinds in state.param.watchers.values())


@pytest.mark.parametrize("name", figure_names())
def test_every_figure_is_a_panel_component_with_a_state_of_its_own(name):
    view = rocviz.figure(name)
    assert isinstance(view, pn.viewable.Viewable)
    assert view.state is not rocviz.figure(name).state
    assert f'data-figure="{name}"' in html_of(view)


def test_a_figure_keeps_the_state_that_it_is_given():
    state = rocviz.Detection()
    assert rocviz.figure("criterion", state).state is state


def test_keywords_go_to_the_display_or_to_the_layout():
    view = rocviz.figure("criterion", theme="dark", covered=True, max_width=700)
    assert (view.display.theme, view.display.covered) == ("dark", True)
    assert (view.max_width, view.sizing_mode) == (700, "stretch_width")


def test_a_figure_that_is_given_a_width_keeps_it():
    view = rocviz.figure("criterion", width=700)
    assert (view.width, view.sizing_mode) == (700, None)


def test_only_the_controls_and_readouts_that_are_picked_show():
    html = html_of(rocviz.figure("criterion", controls=["d_prime"], readouts=["auc"]))
    assert re.findall(r'data-control="(\w+)"', html) == ["d_prime"]
    assert re.findall(r'data-readout="(\w+)"', html) == ["auc"]


def test_a_class_name_is_text_and_never_markup():
    html = html_of(rocviz.figure("criterion", positive_name="<img src=x onerror=a()>"))
    assert "<img" not in html
    assert "&lt;img src=x onerror=a()&gt;" in html


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        (["criterium"], {}, "criterion"),
        (["criterion", rocviz.Psychometric()], {}, "takes a Detection"),
        (["criterion", rocviz.Detection], {}, "takes a Detection"),
        (["criterion", {"d_prime": 2}], {}, "takes a Detection"),
        (["criterion"], {"d_prime": 2}, r"Detection\(d_prime=2\)"),
        (["criterion"], {"controls": ["sigma"]}, "control.*sigma"),
        (["criterion"], {"readouts": ["ppv"]}, "readout.*ppv"),
        (["criterion"], {"readouts": "tpr,fpr"}, r"readouts=\['tpr', 'fpr'\]"),
        (["criterion"], {"pin": {"d_prime": float("nan")}}, "d_prime"),
        (["criterion"], {"pin": {"sigma": 1}}, "sigma"),
        (["criterion"], {"pin": True}, "pin="),
        (["criterion"], {"theme": "sepia"}, "theme"),
        (["criterion"], {"colour": "red"}, "colour"),
    ],
)
def test_a_bad_argument_is_refused_at_once_and_named(arguments, keywords, message):
    with pytest.raises(rocviz.InputError, match=message):
        rocviz.figure(*arguments, **keywords)


def test_saving_writes_the_figure_as_it_is_now(tmp_path):
    view = rocviz.figure("criterion", pin={"d_prime": 0.5})
    view.state.d_prime, view.display.vocabulary = 3, "medicine"
    view.save(tmp_path / "figure.html")
    page = opening(tmp_path / "figure.html")
    (figure,) = page["figures"]
    assert (page["kind"], page["display"]["vocabulary"]) == ("figure", "medicine")
    assert (figure["values"]["d_prime"], figure["pin"]["d_prime"]) == (3, 0.5)


def test_a_slide_can_be_saved_with_its_assets_beside_it(tmp_path):
    rocviz.figure("criterion").save(str(tmp_path / "slide.html"), slide=True, assets=str(tmp_path / "shared"))
    assert opening(tmp_path / "slide.html")["kind"] == "slide"
    assert len(list(tmp_path.glob("shared/bokeh.*.js"))) == 1


def test_a_state_does_not_keep_alive_a_figure_that_has_left_its_layout():
    state = rocviz.Detection()
    before = watchers(state)
    column = pn.Column(rocviz.figure("criterion", state))
    column.get_root(Document())
    view = weakref.ref(column[0])
    assert watchers(state) > before
    column.clear()
    gc.collect()
    assert watchers(state) == before
    assert view() is None


def test_a_clone_shows_the_same_state_in_a_layout_of_its_own():
    view = rocviz.figure("criterion", controls=["d_prime"], theme="dark", margin=7)
    html_of(view)
    clone = view.clone(width=300)
    assert (clone.state, clone.display, html_of(clone)) == (view.state, view.display, html_of(view))
    assert (clone.margin, clone.width, clone.sizing_mode, view.width) == (7, 300, None, None)
    assert view.clone(state=(other := rocviz.Detection())).state is other
    with pytest.raises(rocviz.InputError, match="takes a Detection"):
        view.clone(state=rocviz.Sample())
