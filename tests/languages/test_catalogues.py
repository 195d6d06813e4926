"""The shipped catalogues are complete and current, and a user's is read with care."""

import re
import shutil
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from bokeh.models import CustomJSTickFormatter, LinearAxis
from fontTools.ttLib import TTFont

import rocviz
from rocviz.errors import InputError
from rocviz.figures import added_figures, figure_names
from rocviz.hosts.export.scenes import Scene
from rocviz.hosts.upload.form import form_html
from rocviz.hosts.upload.local import local_form_html
from rocviz.hosts.upload.worker import reply_to
from rocviz.languages.catalogue import SHIPPED, TEMPLATE, find_language
from rocviz.languages.message import FIELD
from rocviz.plotting.browser_words import browser_words
from rocviz.plotting.figure_html import FigureHtml
from rocviz.plotting.markup import format_number
from tests.languages.pseudo import write_pseudo
from tests.languages.refresh import entries, messages
from tests.results import RESULTS
from tests.support import ROOT, run

REFRESH = "Run `make catalogues`, and translate the entries that it lists."
SHIPPED_FILES = sorted(SHIPPED.glob("*.po"))
SPOKEN = ("aria-label", "placeholder", "data-lead", "data-confirm")
NAMES = {"SVG", "PNG", "Probit", "Logit", "Weibull"}
USERS = set("marker ill well cell contrast attended ignored masked observer deep shallow CT yes or no noise".split())


class Texts(HTMLParser):
    """All that a reader can see or hear of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.parts, self.unread = [], False
        self.feed(html)
        self.text = "".join(self.parts)

    def handle_starttag(self, tag, attrs):
        self.unread = tag in ("style", "script")
        self.parts += [f" {value} " for name, value in attrs if name in SPOKEN]

    def handle_endtag(self, tag):
        self.unread = False

    def handle_data(self, data):
        self.parts += [] if self.unread else [data]


def english_in(*texts):
    """Words in ASCII letters, and numbers with a decimal point."""
    found = {word for text in texts for word in re.findall(r"[A-Za-z]{2,}|\b0\.\d+|\d\.\d\d?\b", FIELD.sub(" ", text))}
    return found - NAMES


def text_of(what, language, **settings):
    scene = Scene(settings, language=language)
    return Texts(FigureHtml(scene.placement(what), scene.display()).html()).text


def catalogue(folder, *pairs, code="fr"):
    body = "".join(f'\nmsgid "{english}"\nmsgstr "{own}"\n' for english, own in pairs)
    (path := folder / "mine.po").write_text(f'msgid ""\nmsgstr "Language: {code}\\n"\n{body}', encoding="utf-8")
    return path


def test_the_template_lists_every_message_and_no_other():
    listed = entries(TEMPLATE).keys()
    assert sorted(listed ^ messages().keys()) == [], f"rocviz.pot is out of date. {REFRESH}"


@pytest.mark.parametrize("path", SHIPPED_FILES, ids=lambda path: path.stem)
def test_a_shipped_translation_is_complete_marked_and_within_the_font(path):
    language = find_language(path.stem)
    assert sorted(language.entries.keys() ^ messages().keys()) == [], f"{path.name} is out of date. {REFRESH}"
    assert "Model-translated" in path.read_text(encoding="utf-8").splitlines()[0]
    added = {letter for english, own in language.entries.values() for letter in set(own) - set(english + "\n")}
    for face in ("sans", "sans-bold"):
        covered = TTFont(ROOT / f"src/rocviz/browser/vendor/{face}.woff2").getBestCmap()
        assert {letter for letter in added if ord(letter) not in covered} == set()


def test_a_pseudo_language_leaves_no_english_and_no_decimal_point(tmp_path):
    path = write_pseudo(tmp_path / "pseudo.po")
    language, added = find_language(path), {definition.name for definition in added_figures()}
    own = {name: name for name in figure_names() if name not in added}
    for name, what in (own | {name: make() for name, make in RESULTS.items()}).items():
        scene = Scene(language=path)
        placement = scene.placement(what)
        placement = placement.with_steps(scene.display(), build=bool(placement.figure.steps))
        figure = placement.figure
        ticks = [text for plot in figure.plots for axis in (plot.x, plot.y) for text in (axis.ticks or {}).values()]
        later = [*figure.words.values(), *(text for texts in figure.texts.values() for text in texts), *ticks]
        left = english_in(*Texts(FigureHtml(placement, scene.display()).html()).parts, *later)
        assert left - (set() if name in own else USERS) == set(), f"in {name}. Mark it as a Message. {REFRESH}"
    words = browser_words(language)
    terms = [term for vocabulary in words["vocabularies"].values() for term in vocabulary.values()]
    form = Texts(form_html(language) + local_form_html(language)).parts
    assert english_in(*words["messages"].values(), *terms, *form) == set()


def test_no_script_or_stylesheet_holds_words():
    browser = ROOT / "src/rocviz/browser"
    for path in browser.glob("dist/*.js"):
        assert re.findall(r"""["`][A-Z][a-z]+(?: [a-z]{2,}[^"`]*|[.…])["`]""", path.read_text(encoding="utf-8")) == []
    for path in (ROOT / "src/rocviz").rglob("*.css"):
        assert re.findall(r'content: "[^"\\]*[A-Za-z]', path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    ("language", "vocabulary", "sentence"),
    [
        ("de", "detection", "Dieses Kriterium erkennt 77\xa0% aller Signale und erzeugt dafür 23\xa0% Fehlalarme."),
        ("de", "medicine", "Dieser Grenzwert erkennt 77\xa0% aller Kranken"),
        ("de", "machine-learning", "Diese Schwelle erkennt 77\xa0% aller Positiven"),
        ("es", "medicine", "Este punto de corte detecta el 77\xa0% de los enfermos"),
    ],
)
def test_a_sentence_agrees_with_its_vocabulary(language, vocabulary, sentence):
    text = text_of("criterion", language, vocabulary=vocabulary)
    assert sentence in text
    assert "(0,23; 0,77)" in text


def test_numbers_take_the_marks_of_the_language_and_its_region():
    written = {code: format_number(1234.5, ".1d", find_language(code)) for code in ("en", "de", "es-MX")}
    assert written == {"en": "1,234.5", "de": "1.234,5", "es-MX": "1,234.5"}
    plot = rocviz.figure("criterion", language="de").to_bokeh().select_one({"name": "ROC curve"})
    (axis,) = (each for each in plot.below if isinstance(each, LinearAxis))
    assert (axis.axis_label.text, axis.major_label_overrides[0.25].text) == ("Fehlalarmrate (FPR)", "0,25")
    assert isinstance(axis.formatter, CustomJSTickFormatter)


def test_a_users_own_text_is_never_translated():
    labels = np.array(["ill", "healthy"] * 3)
    scores = {"density": [3, 1, 4, 1, 5, 2], "chance": [1, 2, 3, 4, 5, 6]}
    text = text_of(rocviz.compare_scores(labels, scores, positive="ill"), "de")
    assert all(part in text for part in ("Zeilen mit density über", "aller Zeilen mit „ill“", "healthy", "chance"))
    assert not re.search("Dichte|krank|gesund", text)
    fit = rocviz.fit_trials(pd.Series([1, 2, 3], name="level"), successes=[1, 5, 9], totals=[10] * 3)
    assert Scene(language="de").placement(fit).figure.words["column"] == "level"
    assert "aller hits" in text_of("criterion", "de", positive_name="hits")


def test_a_translation_is_text_and_what_it_lacks_stays_english(tmp_path):
    path = catalogue(tmp_path, ("Reset", "<b>Effacer</b>"), ("More", ""), ("Play", "</script>"))
    html = Scene(language=path).figure_page("costs").html()
    assert "&lt;b&gt;Effacer&lt;/b&gt;" in html
    assert "\\u003c/script>" in html
    assert all(part in html for part in ('lang="fr"', ">More<", "cost of 1\u202f000 decisions", 'value="0.1"'))


@pytest.mark.parametrize(
    ("own", "fault"),
    [
        ("Aire", r"lacks \{auc:.3f\}"),
        ("Aire {aire:.3f}", r"has \{aire:.3f\}, which is not one of its fields"),
        ("Aire {auc:.2f}", r"has \{auc:.2f\}"),
        ("Aire {auc:.3f} }", "has a brace"),
    ],
)
def test_a_translation_with_wrong_fields_is_refused_with_its_line(tmp_path, own, fault):
    with pytest.raises(InputError, match=rf"mine\.po, line 7: .*{fault}"):
        find_language(catalogue(tmp_path, ("Reset", "Effacer"), ("AUC {auc:.3f}", own)))


def test_other_mistakes_are_refused_with_their_cause(tmp_path):
    with pytest.raises(InputError, match=r"line 4: .*no word of the vocabulary has that form"):
        find_language(catalogue(tmp_path, ("is {s1}", "est {s1.pluriel}")))
    (tmp_path / "broken.po").write_text('msgid "a"\nmsgstr "b"\nnonsense\n')
    with pytest.raises(InputError, match=r"broken\.po, line 3"):
        find_language(tmp_path / "broken.po")
    for name, cause in [("fr", "Choose from: de, en, es"), ("none.po", "Cannot read"), (TEMPLATE, "name its language")]:
        with pytest.raises(InputError, match=cause):
            find_language(name)


def test_a_plugins_words_are_translated_by_a_users_catalogue(tmp_path, monkeypatch):
    monkeypatch.setattr("rocviz.figures._FIGURES", {})

    class Dose(rocviz.State):
        dose = rocviz.Number(0.5, bounds=(0, 1), label="the dose")

    @rocviz.add_figure("dose", Dose, "A dose")
    def draw(fig, m):
        fig.words["drug"] = "the drug"
        fig.slider("dose")
        fig.sentence("Give {dose:.2f} of {drug}.")

    pairs = [("A dose", "Une dose"), ("the dose", "la dose"), ("the drug", "remède")]
    text = text_of("dose", catalogue(tmp_path, *pairs, ("Give {dose:.2f} of {drug}.", "{drug} : {dose:.2f}.")))
    assert all(part in text for part in ("Une dose", "la dose", "remède : 0,50."))


def test_a_lessons_setting_picks_its_own_catalogue_or_a_shipped_one(tmp_path):
    folder = tmp_path / "mine"
    assert run("copy-lesson", folder).exit_code == 0
    assert (folder / "rocviz.pot").read_bytes() == TEMPLATE.read_bytes()
    released = shutil.copytree(ROOT / "tests/data/released/lesson", tmp_path / "released")

    def page(folder, setting, language=None):
        text = (folder / "lesson.md").read_text(encoding="utf-8")
        (folder / "lesson.md").write_text(re.sub("language: .*", f"language: {setting}", text), encoding="utf-8")
        return Scene(language=language).lesson_page(folder, ["1"]).html()

    german = page(released, "de")
    assert all(part in german for part in ('<html class="rv" lang="de"', ">Zurücksetzen<", "Probieren Sie es"))
    assert not re.search('Restablecer|false-alarm rate"|Copy link', german)
    assert all(part in page(released, "fr") for part in ('<html class="rv" lang="fr"', ">Reset<"))
    assert ">Restablecer<" in page(released, "de", language="es")
    catalogue(folder, ("Reset", "Effacer"))
    assert ">Effacer<" in page(folder, "mine.po")
    (folder / "mine.po").replace(folder / "de.po")
    assert ">Effacer<" in page(folder, "de")


def test_a_chapter_can_use_a_words_forms_and_a_decimal_comma(tmp_path):
    (tmp_path / "1.md").write_text("# A\n\n::figure criterion\n\n{cut.dieser}: $0{,}5 < \\live{tpr:.2f}$")
    html = Scene({"vocabulary": "medicine"}, language="de").lesson_page(tmp_path).body
    assert all(part in html for part in ("Dieser Grenzwert</span>: ", "<mn>0,5</mn>", ">0,77</data></mn>"))


def test_an_upload_is_answered_in_the_pages_language():
    options = {"level": "level", "successes": "successes", "total": "total", "guess": "0,05"}
    request = {"example": "simulated-trials", "kind": "trials", "language": [str(SHIPPED / "de.po"), "de"]}
    assert "die Ratequote ist 0,05" in Texts(reply_to(request | {"options": options}, None)["result"]["html"]).text
    assert "“Ratequote”" in reply_to(request | {"options": options | {"guess": "x"}}, None)["error"]
