"""Values from a browser are checked like any others."""

import pytest

import rocviz


@pytest.fixture(scope="module")
def app():
    return rocviz.lesson(chapters=[1, 10])


@pytest.mark.parametrize(
    "message",
    [
        None,
        {"scenes": []},
        {"upload": {"begin": "a.csv"}},  # these chapters have no form
        {"scenes": {"criterion": 3}},
        {"scenes": {"nowhere": {}}},
        {"scenes": {"criterion": {"criterion": float("nan")}}},
        {"scenes": {"criterion": {"d_prime": 1, "name": "x"}}},
        {"scenes": {"criterion": {"d_prime": 1}, "psychometric": {"sigma": 0}}},
        {"scenes": {"criterion": {"family": ["gaussian"]}}},
        {"scenes": {"page": {"theme": "<b>"}}},
    ],
)
def test_a_bad_message_changes_nothing(app, message, caplog):
    before = [state.values() for state in (*app.states.values(), app.display)]
    app._handle_msg(message)
    assert [state.values() for state in (*app.states.values(), app.display)] == before
    assert "Ignored values from a browser" in caplog.text


def test_a_good_message_reaches_its_own_visitors_state_only():
    mine, theirs = rocviz.lesson(chapters=[1]), rocviz.lesson(chapters=[1])
    mine._handle_msg({"scenes": {"criterion": {"d_prime": 3}}})
    assert (mine.states["criterion"].d_prime, theirs.states["criterion"].d_prime) == (3, 1.5)
