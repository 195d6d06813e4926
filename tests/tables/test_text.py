import pytest

from rocviz.tables.text import WESTERN, decode


@pytest.mark.parametrize("encodings", [None, WESTERN])
@pytest.mark.parametrize("text", ["", "a +AGE- b \x1b$B ~{x~}\n" * 8, "# coding: latin-1\nσ′ ∑∑∑ Ã©", "é"])
def test_utf8_is_never_taken_for_another_encoding(text, encodings):
    assert decode(text.encode(), "x", encodings)[0] == decode(text.encode("utf-8-sig"), "x", encodings)[0] == text
