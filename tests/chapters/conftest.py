import pytest

from rocviz.chapters import read_lesson
from rocviz.state.display import Display


@pytest.fixture(scope="session")
def lesson():
    return read_lesson(Display())


@pytest.fixture
def written(tmp_path):
    """written(text) is the HTML of a lesson whose one chapter has this text, starting on its third line."""

    def build(text, **display):
        (tmp_path / "01-own.md").write_text(f"# Own\n\n{text}\n", encoding="utf-8")
        return str(read_lesson(Display(**display), tmp_path).body)

    return build
