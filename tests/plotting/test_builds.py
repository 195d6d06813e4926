"""Names, hiding and steps, without a browser."""

from itertools import pairwise

import pytest

import rocviz
from rocviz.figures import figure_names, find_figure
from rocviz.hosts.export.scenes import Scene
from rocviz.plotting.definition import Definition
from rocviz.plotting.placement import Placement
from tests.results import RESULTS
from tests.support import run


def scenes(placement):
    return [placement.at_step(step) for step in range(len(placement.steps))]


@pytest.mark.parametrize(
    "name", [name for name in figure_names() if find_figure(name).draw.__module__.startswith("rocviz")]
)
def test_every_lesson_figure_has_a_build_that_ends_with_everything_shown(name):
    placement = Scene(build=True).placement(name)
    seen = [(each.values, set(each.hide)) for each in scenes(placement)]
    assert len(seen) >= 3
    assert all(step.caption for step in placement.steps)
    assert all(before != after for before, after in pairwise(seen))
    assert seen[-1][1] == set()
    back = placement.at_step(len(seen) - 1).at_step(0)
    assert (back.values, set(back.hide), back.pin) == (*seen[0], None)


def test_steps_follow_each_other_and_the_opening_scene():
    steps = ["criterion.criterion=1&show=roc", "pin.on=true&d_prime=3&caption=50%25 %26 more", "hide=&play=true"]
    placement = Scene({"d_prime": "2"}, hide=["roc", "auc"], steps=steps).placement("criterion")
    seen = [(each.values["d_prime"], each.values["criterion"], set(each.hide)) for each in scenes(placement)]
    assert seen == [(2, 0.75, {"roc", "auc"}), (2, 1, {"auc"}), (3, 1, {"auc"}), (3, -4, set())]
    assert [each.pin and each.pin["d_prime"] for each in scenes(placement)] == [None, None, 2, 2]
    assert placement.steps[2].caption == "50% & more"


def test_what_the_lecturer_hides_stays_hidden_through_a_figures_own_build():
    assert all("area" in each.hide for each in scenes(Scene(hide=["area"], build=True).placement("criterion")))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["criterion", "--hide=rock"], "no plot or layer 'rock'. Choose from: "),
        (["--chapters=1", "--hide=rock"], "no plot or layer 'rock'"),
        (["criterion", "--step=d_prime=2", "--step=dprime=1"], "In step 2: There is no parameter 'dprime'"),
        (["criterion", "--step=sd_ratio=-1"], "sd_ratio must be"),
        (["criterion", "--step=caption=this & that"], "write & as %26"),
        (["criterion", "--step=show=roc"], "Cannot show 'roc'"),
        (["criterion", "--step=zroc.d_prime=1"], "no parameter 'zroc.d_prime'"),
        (["criterion", "--step=seconds=-1"], "seconds must be"),
        (["costs", "--step=play=true"], "no Play"),
        (["criterion", "--build", "--set=step=9"], "step must be a whole number from 0 to 6"),
        (["--build"], "for a single figure"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, arguments, message):
    result = run("export", *arguments, "-o", tmp_path / "out.html")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.output


def test_a_plugin_with_no_layers_gets_names_and_keeps_a_parameter_called_step():
    class Walk(rocviz.State):
        step = rocviz.Number(0.5, bounds=(0, 1))

    def draw(fig, m):
        plot = fig.plot("A walk, by {cut}", rocviz.Axis("x"), rocviz.Axis("y"))
        plot.line([0, 1], m.step)
        plot.line([0, 1], 1 - m.step)
        plot.label("{size:.1f}", 0.5, m.step)
        fig.readout("size", m.step, "size")

    placement = Placement(Definition("walk", "A walk", Walk, draw), "walk", {"step": 0.5})
    listed = [name for name, listed in placement.figure.layers.listed.items() if listed]
    assert listed == [f"a-walk-by-cut{part}" for part in ("", "-line", "-line-2", "-labels")] + ["size"]
    adjusted = Scene({"step": "0.1"}, steps=["step=0.9"]).adjust(placement)
    assert [each.values["step"] for each in scenes(adjusted)] == [0.1, 0.9]


@pytest.mark.parametrize("name", ["scores", "ratings", "trials with classes", "two conditions"])
def test_every_mark_of_a_result_is_in_a_layer(name):
    figure = Scene().placement(RESULTS[name]()).figure
    assert [each for each in figure.layers.listed for plot in figure.plots if each.startswith(f"{plot.name}-")] == []


def test_a_view_takes_steps_in_python_and_its_bokeh_plots_follow():
    view = rocviz.figure(
        "criterion", hide=["roc", "auc"], step=[{"d_prime": 3, "pin.on": True, "show": ["roc"]}, "hide="]
    )
    layout = view.to_bokeh()
    roc = layout.select_one({"name": "ROC curve"})

    def seen():
        labels = roc.select_one({"name": "labels"}).data_source.data["text"]
        curves = [roc.select_one({"name": name}).visible for name in ("curve", "pinned curve")]
        return view.state.d_prime, roc.styles.get("visibility"), curves, any("AUC" in text for text in labels)

    states = [(1.5, "hidden", [False, False], False), (3, None, [True, True], False), (3, None, [True, True], True)]
    for step in (0, 1, 2, 1, 0, 2):
        view.showing.step = step
        assert seen() == states[step]
    with pytest.raises(rocviz.InputError, match="list of names"):
        view.showing.hide = "roc"
