import ast
import copy
import inspect
import pickle
import subprocess
import sys

import numpy as np
import panel as pn
import param
import pytest

import rocviz
from rocviz.core.families import FAMILIES
from rocviz.figures import find_figure
from tests.scenes import random_scene
from tests.support import values


def test_derived_numbers_follow_the_parameters():
    state = rocviz.Detection(d_prime=2)
    state.criterion = 1
    assert (state.tpr, state.fpr, state.auc) == pytest.approx((0.841345, 0.158655, 0.921350), abs=1e-6)
    assert type(state.auc) is float


@pytest.mark.parametrize(
    ("state", "name", "value"),
    [
        (rocviz.Psychometric, "sigma", 0),
        (rocviz.Psychometric, "heterogeneity", 1.1),
        (rocviz.Psychometric, "stimulus", np.inf),
        (rocviz.Detection, "criterion", np.nan),
        (rocviz.Detection, "criterion", 10**400),
        (rocviz.Detection, "d_prime", "2"),
        (rocviz.Detection, "d_prime", True),
        (rocviz.Detection, "d_prime", None),
        (rocviz.Detection, "family", "cauchy"),
        (rocviz.Detection, "typed", 1),
        (rocviz.Detection, "trials", 2.5),
        (rocviz.Detection, "dprime", 2),
        (rocviz.SpikeCounts, "mean_1", 31),
        (rocviz.Sample, "positive_scores", [1, 2]),
        (rocviz.Display, "title", "x" * 121),
    ],
)
def test_a_bad_parameter_is_refused_by_name_and_changes_nothing(state, name, value):
    with pytest.raises(rocviz.InputError, match=name):
        state(**{name: value})
    existing = state()
    with pytest.raises(rocviz.InputError, match=name):
        setattr(existing, name, value)
    assert existing.values() == state().values()


def test_numpy_numbers_are_taken():
    assert rocviz.Detection(d_prime=np.float32(2), trials=np.int64(5)).values()["d_prime"] == 2


@pytest.mark.parametrize("family", FAMILIES)
def test_changing_the_family_alone_keeps_the_false_alarm_rate(family):
    state = rocviz.Detection(criterion=1.2)
    before = state.fpr
    state.family = family
    assert state.fpr == pytest.approx(before, abs=1e-9)


def test_a_criterion_given_with_the_family_is_kept():
    state = rocviz.Detection()
    state.param.update(family="exponential", criterion=0.75)
    assert state.criterion == 0.75


def test_an_observer_who_always_says_yes_ends_at_the_top_corner():
    state = rocviz.Observer(bold_begun=True)
    while not state.finished:
        state.param.update(state.after_answer(True))
    assert (state.trial, state.cautious_tp, state.bold_fp, state.tpr, state.fpr, state.d_prime) == (48, 12, 12, 1, 1, 0)


@pytest.mark.parametrize(
    "code",
    [
        "import rocviz; rocviz.Detection().auc; rocviz.auc([0, 1], [1, 2])",
        "from rocviz.cli import main; main(['--help'], standalone_mode=False)",
        "from rocviz.cli import main; main(['values', 'criterion'], standalone_mode=False)",
    ],
)
def test_numbers_load_neither_panel_nor_bokeh(code):
    check = "; import sys; sys.exit(bool({'panel', 'bokeh'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code + check], capture_output=True).returncode == 0


def test_a_number_with_only_an_upper_bound_names_it():
    class Gain(rocviz.State):
        decibels = rocviz.Number(-6, bounds=(None, 0))

    with pytest.raises(rocviz.InputError, match="decibels must be a number up to 0, not 3"):
        Gain(decibels=3)


STATES = [rocviz.Detection, rocviz.Psychometric, rocviz.SpikeCounts, rocviz.Sample, rocviz.Observer, rocviz.Classroom]
RESULTS = {
    "scores": lambda: rocviz.compare_scores([0, 0, 1, 1], {"a": [1, 3, 2, 4], "b": [1, 2, 4, 3]}),
    "trials": lambda: rocviz.fit_trials([1, 1, 2, 2, 3, 3, 4, 4], [0, 0, 0, 1, 1, 0, 1, 1]),
    "ratings": lambda: rocviz.fit_ratings([1, 2, 3], [9, 5, 2], [2, 5, 9]),
}


@pytest.mark.parametrize("bad", [{"sd_ratio": -1}, {"spread": 1}, {"family": "cauchy"}])
def test_a_refused_update_changes_nothing_and_tells_no_watcher(bad):
    state, events = rocviz.Detection(), []
    state.param.watch(events.append, "d_prime")
    with pytest.raises(rocviz.InputError, match=next(iter(bad))):
        state.param.update({"d_prime": 3}, **bad)
    assert (state.values(), events) == (rocviz.Detection().values(), [])
    with state.param.update(iter([("d_prime", 2)])):
        assert state.d_prime == 2
    assert [event.new for event in events] == [2, 1.5]


def test_typed_counts_give_the_rates_that_their_figure_shows_and_leave_the_other_figures_alone():
    state, shown = rocviz.Detection(typed=True, typed_tp=1), values("confusion", typed=True, typed_tp=1)
    assert (state.tpr, state.fpr, state.ppv) == (shown["tpr"], shown["fpr"], shown["ppv"]) == (1 / 8, 16 / 70, 1 / 17)
    for figure in ("criterion", "zroc", "costs", "precision-recall", "forced-choice"):
        assert values(figure, typed=True, typed_tp=1) == values(figure)
    state.family = "logistic"
    assert state.model_fpr == pytest.approx(rocviz.Detection().fpr)


class Plain(rocviz.State):
    gain = param.Number(0.5, bounds=(0, 2), inclusive_bounds=(False, True))
    voters = param.Integer(3, bounds=(1, 9))
    doubled = param.Boolean(False)
    rule = param.Selector(objects=["sum", "product"])


def test_params_own_parameters_work_in_a_figure(tmp_path):
    @rocviz.add_figure("plain", Plain, "Plain")
    def plain(fig, m):
        fig.readout("x", (m.gain + m.voters if m.rule == "sum" else m.gain * m.voters) * (1 + m.doubled), "x")
        fig.slider("gain")
        fig.slider("voters")
        fig.switch("doubled")
        fig.menu("rule")

    assert values("plain", gain=2, voters=4, doubled=True, rule="product") == {"x": 16}
    rocviz.figure("plain", Plain(gain=1.25)).save(tmp_path / "plain.html")
    assert '"gain":1.25' in (tmp_path / "plain.html").read_text(encoding="utf-8")
    state = Plain()
    for name, value in [("gain", 0), ("gain", np.nan), ("voters", 2.5), ("rule", "mean"), ("doubled", 1)]:
        with pytest.raises(rocviz.InputError, match=f"{name} must be"):
            setattr(state, name, value)
        with pytest.raises(rocviz.InputError, match=f"{name} must be"):
            state.param.update({"voters": 5, name: value})
    assert state.voters == 3
    state.param.update(gain=1, voters=5.0)
    assert state.values() == {"gain": 1, "voters": 5, "doubled": False, "rule": "sum"}


@pytest.mark.parametrize(
    "parameter",
    [param.List([1]), param.String(""), param.Selector(objects=[1, 2]), param.Number(None), param.Event()],
    ids=lambda parameter: type(parameter).__name__,
)
def test_a_parameter_that_a_link_cannot_hold_is_refused(parameter):
    state = type("Odd", (rocviz.State,), {"odd": parameter})
    for use in (state, lambda: rocviz.add_figure("odd", state, "Odd")):
        with pytest.raises(rocviz.InputError, match="'odd' cannot go to the browser"):
            use()


def test_a_select_has_every_family_and_moves_the_state():
    state = rocviz.Detection()
    state.param.family  # noqa: B018 (param copies a parameter to its instance on first use)
    rocviz.add_family("later", **vars(FAMILIES["logistic"]))
    select = pn.widgets.Select.from_param(state.param.family)
    assert list(select.options) == state.param.family.objects == list(FAMILIES)
    select.value = "later"
    assert (state.family, state.fpr) == ("later", pytest.approx(rocviz.Detection().fpr))


@pytest.mark.parametrize("cls", [*STATES, rocviz.Display], ids=lambda cls: cls.__name__)
def test_panel_picks_a_fitting_widget_for_every_parameter(cls):
    fitting = {float: "FloatSlider", int: "IntSlider", bool: "Checkbox", list: "LiteralInput", str: "TextInput"}
    state = cls()
    widgets = dict(zip(state.values(), pn.Param(state, show_name=False).layout, strict=True))
    for name, value in state.values().items():
        wanted = "Select" if name in ("family", "theme", "vocabulary") else fitting[type(value)]
        assert type(widgets[name]).__name__ == wanted
        if wanted == "IntSlider":
            setattr(state, name, 2.0)
            assert widgets[name].value == 2


@pytest.mark.parametrize("source", [*STATES, Plain, *RESULTS], ids=str)
def test_a_shown_state_is_copied_and_pickled_without_its_watchers(source):
    cls = find_figure(RESULTS[source]()).state if source in RESULTS else source
    state, events = cls(**random_scene(cls, np.random.default_rng(0))), []
    state.param.watch(lambda *changes: events.extend(changes), list(state.values()))
    pn.Param(state)
    for twin in (copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert (type(twin), twin.values()) == (cls, state.values())
        twin.param.update(cls().values())
    assert events == []


def test_a_copy_keeps_its_own_false_alarm_rate():
    state = rocviz.Detection(criterion=2)
    twin = pickle.loads(pickle.dumps(state))
    twin.family = "exponential"
    assert (twin.fpr, state.criterion) == (pytest.approx(state.fpr), 2)


def test_a_results_state_is_unpickled_by_another_process():
    state = find_figure(RESULTS["scores"]()).new_state(score="b")
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).score)"
    assert subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(state)).split() == [b"b"]


@pytest.mark.parametrize("kind", RESULTS)
def test_two_views_of_a_result_share_a_state(kind):
    result = RESULTS[kind]()
    view = rocviz.figure(result)
    assert rocviz.figure(result, view.state).state is view.state


@pytest.mark.parametrize("cls", [*STATES, rocviz.Display], ids=lambda cls: cls.__name__)
def test_the_docstring_lists_the_parameters(cls):
    section = inspect.getdoc(cls).split("Parameters\n----------\n")[1].split("\n\n")[0]
    listed = [name for line in section.splitlines() if line[0] != " " for name in line.split(" : ")[0].split(", ")]
    assert sorted(listed) == sorted(cls.kinds())


def test_type_checkers_see_the_names_that_are_imported_lazily():
    imports = [node for node in ast.walk(ast.parse(inspect.getsource(rocviz))) if isinstance(node, ast.ImportFrom)]
    seen = {alias.asname: node.module for node in imports for alias in node.names if alias.asname}
    assert seen == {name: f"rocviz.{home}" for name, home in rocviz._HOMES.items()}
