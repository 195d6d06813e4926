import pytest

from rocviz.tables import analyse, open_table
from rocviz.tables.options import READING


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes to a file, exactly as given."""

    def save(content, name="data.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def read(saved):
    """Analyse text or bytes as a file."""

    def analysed(content, kind="scores", **options):
        reading = {option.name: options.pop(option.name, None) for option in READING}
        with open_table(saved(content), **reading) as table:
            return analyse(table, kind, **options)

    return analysed
