import sqlite3

import pytest

from rocviz import InputError
from rocviz.hosts.classroom.store import ClassStore
from tests.students import code, students

FIRST, SECOND = students(2)


@pytest.fixture
def store(tmp_path):
    return ClassStore(tmp_path / "class.sqlite")


def test_sending_again_replaces_and_a_restart_loses_nothing(store, tmp_path):
    for sender, counts in [("a", FIRST), ("b", FIRST), ("a", SECOND)]:
        store.put(sender * 32, counts)
    again = ClassStore(tmp_path / "class.sqlite")
    assert (again.results(), again.key) == ([*SECOND, *FIRST], store.key)
    assert again.csv().splitlines()[2] == ",".join(map(str, [2, *FIRST, code(FIRST)]))
    assert "aaaa" not in again.csv()


@pytest.mark.parametrize(
    ("sender", "counts"),
    [
        ("Ada", FIRST),
        (None, FIRST),
        ("a" * 32, FIRST[1:]),
        ("a" * 32, [0] * 22),
        ("a" * 32, [-1, *FIRST[1:]]),
        ("a" * 32, [1.0, *FIRST[1:]]),
        ("a" * 32, [True, *FIRST[1:]]),
        ("a" * 32, [7, 0, 6, *FIRST[3:]]),
        ("a" * 32, [*FIRST[:-1], 6]),
    ],
)
def test_what_the_tasks_cannot_give_is_refused(store, sender, counts):
    with pytest.raises(InputError):
        store.put(sender, counts)
    assert store.results() == []


def test_a_full_class_takes_no_newcomer_but_still_takes_a_change(store, monkeypatch):
    monkeypatch.setattr("rocviz.hosts.classroom.store.MAX_OBSERVERS", 3)
    for i in range(3):
        store.put(f"{i:032x}", FIRST)
    with pytest.raises(OverflowError, match="full"):
        store.put("f" * 32, FIRST)
    store.put("0" * 32, SECOND)
    assert store.results()[:22] == SECOND


def test_a_file_of_another_kind_is_left_alone(tmp_path):
    (tmp_path / "marks.csv").write_text("name,mark\n")
    with sqlite3.connect(tmp_path / "other.db") as other:
        other.execute("CREATE TABLE results (mark)")
    for path in tmp_path.iterdir():
        before = path.read_bytes()
        with pytest.raises(InputError, match="Cannot keep"):
            ClassStore(path)
        assert path.read_bytes() == before
