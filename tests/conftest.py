import pytest

from rocviz import figures
from rocviz.core.families import FAMILIES


@pytest.fixture(autouse=True)
def forget_plugins():
    """What one test registers, the next does not see."""
    families = dict(FAMILIES)
    yield
    FAMILIES.clear()
    FAMILIES.update(families)
    for definition in figures.added_figures():
        del figures._FIGURES[definition.name]
