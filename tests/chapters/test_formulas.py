import html
import io
import re
import unicodedata
from base64 import b64decode

import pytest
from fontTools.ttLib import TTFont
from markupsafe import Markup

from rocviz.browser import files
from rocviz.chapters.formulas import Typesetter
from rocviz.errors import InputError

TYPESETTER = Typesetter(lambda field: Markup("<mn>{}</mn>").format(field))


def text_of(markup):
    return html.unescape(re.sub("<[^>]*>", "", str(markup)))


def pieces(markup):
    return [text_of(piece) for piece in re.findall("<math.*?</math>", markup)]


def test_a_displayed_formula_can_break_before_relations_and_sums_but_not_inside_brackets():
    assert pieces(TYPESETTER.display(r"a = P(b > c + d) - e \quad f = -g")) == ["a", "=P(b>c+d)", "−e", "f", "=−g"]


def test_a_short_formula_in_a_sentence_stays_whole():
    assert pieces(TYPESETTER.inline("n > c")) == ["n>c"]


def test_aligned_is_set_row_by_row_with_no_stray_characters():
    rows = TYPESETTER.display(r"\begin{aligned} a &= b \\[3pt] &= c \end{aligned}").split("</div><div>")
    assert list(map(text_of, rows)) == ["a=b", "=c"]


def test_cases_keep_their_rows_and_columns():
    formula = TYPESETTER.display(r"\begin{cases} 1 & x \\[2pt] 0 & y \end{cases}")
    assert (formula.count("<mtr"), formula.count("<mtd"), text_of(formula)) == (2, 4, "{1x0y")


def test_cells_take_their_colours():
    formula = TYPESETTER.display(r"\frac{\TP}{\ink{pp}{\live{x}}} + \Phi")
    assert re.findall(r'class="(ink-\w+)"><\w+[^>]*>(\w+)', formula) == [("ink-tp", "TP"), ("ink-pp", "x")]


def test_text_in_a_formula_stays_text():
    formula = TYPESETTER.inline(r"\text{<b>5\%} < 1")
    assert "<b>" not in formula
    assert text_of(formula) == "<b>5%<1"


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\alfa", r"no command \alfa"),
        (r"\text{\live{x}}", r"inside \text"),
        (r"\frac{a}", "lacks one of its parts"),
        (r"\frac{a}{b", "do not match"),
        (r"a}{b", "do not match"),
        (r"x^", "cannot be read"),
        (r"\left( x", "cannot be read"),
        (r"50% + x", r"Write \%"),
        (r"\mathtt{x}", r"cannot show \mathtt"),
        (r"\href{https://example.org}{x}", r"cannot show \href"),
        (r"\begin{tabular}x\end{tabular}", "no environment 'tabular'"),
        (r"\ink{teal}{x}", "no colour 'teal'"),
        (" ", "empty"),
    ],
)
def test_what_would_be_garbled_is_refused(latex, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        TYPESETTER.display(latex)


def covered_by(*faces):
    fonts = (TTFont(io.BytesIO(b64decode(data))) for data in re.findall(r"base64,([^)]+)", files.fonts(*faces)))
    return {chr(code) for font in fonts for code in font.getBestCmap()}


def italic(letter):
    """The character that a browser draws for a lone letter in an `mi`."""
    name = unicodedata.name(letter).replace("LATIN ", "").replace("GREEK ", "").replace("LETTER ", "")
    return "ℎ" if letter == "h" else unicodedata.lookup(f"MATHEMATICAL ITALIC {name}")


def test_the_maths_font_has_every_character_of_every_formula(lesson):
    formulas = "".join(re.findall("<math.*?</math>", lesson.body))
    letters = {italic(letter) for letter in re.findall(r"<mi>(\w)</mi>", formulas)}
    assert "𝜎" in letters
    assert (set(text_of(formulas)) | letters | set("√−∞?undefined")) - covered_by("math") == set()


def test_the_text_fonts_have_every_character_of_the_prose_and_the_figures(lesson):
    page = re.sub("<math.*?</math>", "", lesson.body)
    prose = re.sub("<figure.*?</figure>", "", page, flags=re.DOTALL)
    for face in ("serif", "serif-italic", "serif-bold"):
        assert set(text_of(prose)) - covered_by(face, "math") == {"\n"}
    for face in ("sans", "sans-bold"):
        assert set(text_of(page)) - covered_by(face) == {"\n"}
