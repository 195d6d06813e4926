"""How a page presents its figures, whatever they show."""

from rocviz.languages.language import ENGLISH, Language, overlaid
from rocviz.state.base import State
from rocviz.state.parameters import Choice, Switch, Text

_FIELDS = ("detection", "medicine", "machine-learning")
_TERMS = {
    "s0": ("s₀", "healthy", "negative"),
    "s1": ("s₁", "ill", "positive"),
    "signals": ("signals", "the ill", "positives"),
    "tpr": ("hit rate", "sensitivity", "recall"),
    "fpr": ("false-alarm rate", "1 − specificity", "false-positive rate"),
    "fnr": ("miss rate", "1 − sensitivity", "false-negative rate"),
    "tnr": ("correct-rejection rate", "specificity", "true-negative rate"),
    "ppv": ("precision", "positive predictive value", "precision"),
    "tp": ("hits", "true positives", "true positives"),
    "fp": ("false alarms", "false positives", "false positives"),
    "fn": ("misses", "false negatives", "false negatives"),
    "tn": ("correct rejections", "true negatives", "true negatives"),
    "response": ("response", "test result", "score"),
    "cut": ("criterion", "cut-off", "threshold"),
    "say": ("say", "call", "predict"),
}
VOCABULARIES = {field: {key: terms[i] for key, terms in _TERMS.items()} for i, field in enumerate(_FIELDS)}
NAMED_BY = {"s0": "negative_name", "s1": "positive_name", "signals": "positive_name", "title": "title"}
"""The words that a parameter of `Display` replaces, when it is not empty."""


def vocabulary(field: str, language: Language) -> dict[str, str]:
    """A field's terms and their forms."""
    return {key: form for word in VOCABULARIES[field].items() for key, form in language.term(*word).items()}


class Display(State):
    """The teaching controls. In a link they go under the ID `page`.

    Parameters
    ----------
    theme : {"system", "light", "dark"}, default "system"
        The colours.
    vocabulary : {"detection", "medicine", "machine-learning"}, default "detection"
        The field whose terms are used.
    positive_name, negative_name, title : str, optional
        Your own names for the classes and the page, of at most 120 characters.
    covered : bool, default False
        Readouts start covered and open on a click.

    See Also
    --------
    figure, lesson : They take these parameters as keywords, and hold them in `.display`.

    Examples
    --------
    >>> Display(vocabulary="medicine").words({})["tpr"]
    'sensitivity'
    """

    theme = Choice(
        "system",
        options=lambda: ("system", "light", "dark"),
        label="theme",
        doc="Light, dark, or as the system is.",
    )
    vocabulary = Choice(
        "detection", options=lambda: VOCABULARIES, label="vocabulary", doc="The field whose terms are used."
    )
    positive_name = Text("", label="name of s₁", doc="Your own name for the positive class.")
    negative_name = Text("", label="name of s₀", doc="Your own name for the negative class.")
    title = Text("", label="title", doc="Your own title for the page.")
    covered = Switch(False, label="cover the readouts", doc="Readouts start covered and open on a click.")

    def words(self, own: dict[str, str], language: Language = ENGLISH) -> dict[str, str]:
        """The vocabulary, overlaid by a figure's `own` words and then by the author's names."""
        names = {word: getattr(self, name) for word, name in NAMED_BY.items() if getattr(self, name)}
        return overlaid(overlaid(vocabulary(self.vocabulary, language), own), names)
