"""LaTeX to MathML. Browsers never break a formula, so each is cut into pieces that wrap like words."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from rocviz.errors import InputError
from rocviz.plotting.markup import join, tag
from rocviz.plotting.palette import ink

_CELLS = {name: name.lower() for name in "TP FN FP TN P N PP PN".split()}
_RATES = {"TPR": "tp", "FNR": "fn", "FPR": "fp", "TNR": "tn"}
_SHORTHANDS = {name: rf"\ink{{{role}}}{{\text{{{name}}}}}" for name, role in (_CELLS | _RATES).items()}
_SHORTHANDS["cut"] = r"\ink{criterion}{c}"

_STACK = re.compile(r"\\(?:begin|end)\{(?:aligned|align\*?|gathered|gather\*?|split|equation\*?)\}")
_PART = re.compile(r"\\begin\b|\\end\b|\\\\(?:\[[^\]]*\])?|\\.|.", re.DOTALL)
_ENVIRONMENTS = ("cases", "matrix", "pmatrix", "bmatrix", "vmatrix", "array")
_UNSHOWN = re.compile(r"\\(mathtt|texttt|mathsf|textsf|textbf|textit|href|style|color|textcolor|tag|label|cancel)\b")
_OPERANDS = {"mfrac": 2, "msub": 2, "msup": 2, "msubsup": 3, "mroot": 2, "mover": 2, "munder": 2, "munderover": 3}
_ATTRIBUTES = set(
    "accent accentunder columnalign depth displaystyle fence form height largeop linethickness lspace mathsize "
    "mathvariant maxsize minsize movablelimits rspace scriptlevel separator stretchy width".split()
)
_RELATIONS = set("=≈≤≥<>≠⇒⇔")
_OPENING, _CLOSING, _SIGNS = set("([{"), set(")]}"), set("+−±")
_UNBROKEN = 12
"""A formula in a sentence stays whole if it has no more parts than this."""
_MARK = "\ue000"
"""The prefix of the placeholder that replaces a live field while the LaTeX is converted."""


def glued(box: Markup) -> Markup:
    """A formula or a number that keeps the punctuation after it on its own line."""
    return tag("span", box, class_="lesson-glued")


def _rows(latex: str) -> Iterator[str]:
    r"""Split at each outermost `\\`. The converter garbles `aligned`, so its rows are set one by one."""
    row, depth = "", 0
    for part in _PART.findall(_STACK.sub("", latex)):
        depth += {"{": 1, r"\begin": 1, "}": -1, r"\end": -1}.get(part, 0)
        if depth < 0:
            break
        if part == "%":
            raise InputError(r"In a formula % would hide the rest of the line. Write \% instead.")
        if part.startswith("\\\\") and depth == 0:
            yield row
            row = ""
        elif part != "&" or depth:
            row += "\\\\" if part.startswith("\\\\") else part
    if depth:
        raise InputError(r"The formula's braces, or its \begin and \end, do not match.")
    yield row


def _text(element: Element) -> str:
    return re.sub(r"&#x[0-9A-Fa-f]+;", lambda entity: html.unescape(entity[0]), element.text or "")


def _split(elements: list[Element], starts: Callable[[Element], bool]) -> list[list[Element]]:
    """Cut before each element that `starts` a piece, unless it is inside brackets."""
    pieces: list[list[Element]] = []
    depth = 0
    for element in elements:
        if not pieces or (depth == 0 and starts(element)):
            pieces.append([])
        pieces[-1].append(element)
        depth += (_text(element) in _OPENING) - (_text(element) in _CLOSING)
    return pieces


def _is_gap(element: Element) -> bool:
    return element.tag == "mspace" and element.get("width") in ("1em", "2em")


def _is_relation(element: Element) -> bool:
    return _text(element) in _RELATIONS


def _is_sum(element: Element) -> bool:
    return _text(element) in _SIGNS and element.get("form") == "infix"


def _mend_spacing(row: Element) -> None:
    """Tell a sign from a subtraction, which browsers do by position alone, and set functions off from arguments."""
    parts = list(row)
    for before, element, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        text = _text(element)
        if element.tag == "mo" and text in _SIGNS:
            starts = before is None or _is_gap(before) or _text(before) in _RELATIONS | _OPENING | {",", "×"}
            element.set("form", "prefix" if starts else "infix")
        elif element.tag == "mi" and text in _RELATIONS | {"×", "·"}:
            element.tag = "mo"
        elif text in ("∞", "′"):
            element.tag = "mi"
        elif element.tag in ("munder", "munderover") and len(element) and _text(element[0]) in ("∑", "∏"):
            element[0].attrib |= {"lspace": "0", "rspace": "0"}  # Firefox leaves these out of the formula's width
        elif text == "/":
            element.attrib |= {"lspace": "0.05em", "rspace": "0.05em"}
        elif element.tag in ("mi", "mo") and len(text) > 1 and text.isalpha():
            element.tag, bare = "mo", after is None or _text(after) in _OPENING
            element.attrib |= {"lspace": "0", "rspace": "0" if bare else "0.17em"}
        _mend_spacing(element)


@dataclass(frozen=True)
class Typesetter:
    r"""`field` gives the MathML for the argument of a `\live{…}`."""

    field: Callable[[str], Markup]

    def inline(self, latex: str) -> Markup:
        return join(self._set(latex, display=False))

    def display(self, latex: str) -> Markup:
        rows = [tag("div", row) for row in self._set(latex, display=True)]
        return tag("div", rows, class_="lesson-formula")

    def _set(self, latex: str, display: bool) -> list[Markup]:
        fields: list[Markup] = []

        def hold(match: re.Match[str]) -> str:
            """A live field, or a number with a decimal comma, which the converter would space as a list."""
            fields.append(self.field(match[1]) if match[1] is not None else tag("mn", match[0].replace("{,}", ",")))
            return rf"{{\text{{{_MARK}{len(fields) - 1}}}}}"

        if unshown := _UNSHOWN.search(latex):
            raise InputError(rf"Formulas cannot show {unshown[0]}. Use \text for words, and \ink for colour.")
        for name in re.findall(r"\\begin\{([^{}]*)\}", _STACK.sub("", latex)):
            if name not in _ENVIRONMENTS:
                raise InputError(f"Formulas have no environment {name!r}. Use aligned, {', '.join(_ENVIRONMENTS)}.")
        latex = re.sub(r"\\live\{([^{}]*)\}|\d+\{,\}\d+", hold, latex.replace(_MARK, ""))
        latex = re.sub(r"\\([A-Za-z]+|.)", lambda m: f"{{{_SHORTHANDS[m[1]]}}}" if m[1] in _SHORTHANDS else m[0], latex)
        latex = re.sub(r"\\ink\{([^{}]*)\}", lambda match: rf"\textcolor{{{ink(match[1])}}}", latex)
        rows = [self._row(row, fields, display) for row in _rows(latex) if row.strip()]
        if not rows:
            raise InputError("The formula is empty.")
        return rows

    def _row(self, latex: str, fields: list[Markup], display: bool) -> Markup:
        try:
            (row,) = convert_to_element(latex.strip(), display="block" if display else "inline")
        except Exception as error:  # the converter's errors share no base class, and carry no message
            cause = re.sub(r"(?<=.)([A-Z])", r" \1", type(error).__name__.removesuffix("Error")).lower()
            own = type(error).__module__.startswith("latex2mathml")
            raise InputError(f"The formula cannot be read: {cause if own else 'a command is incomplete'}.") from error
        if len(row) == 0:
            raise InputError("The formula cannot be read: a command is incomplete.")
        _mend_spacing(row)

        def math(piece: list[Element]) -> Markup:
            written = [_write(element, fields) for element in piece]
            return tag("math", written, displaystyle="true" if display else None)

        def group(parts: list[Markup]) -> Markup:
            return parts[0] if len(parts) == 1 else tag("span", parts)

        if not display:
            *first, last = _split(list(row), lambda element: len(row) > _UNBROKEN and _is_relation(element))
            return join([map(math, first), glued(math(last))])
        # A line breaks at a \quad if it can, or else before a relation, and only then before a plus or a minus.
        clauses = [clause[_is_gap(clause[0]) :] for clause in _split(list(row), _is_gap)]
        return join(
            group([group(list(map(math, _split(side, _is_sum)))) for side in _split(clause, _is_relation)])
            for clause in clauses
            if clause
        )


def _write(element: Element, fields: list[Markup]) -> Markup:
    """An element with its text escaped, which the converter's own output is not."""
    text, name = _text(element), element.tag
    if text.startswith(_MARK):
        return fields[int(text[1:])]
    if command := re.search(r"\\[A-Za-z]+", text):
        where = r" inside \text" if name == "mtext" else ""
        raise InputError(f"Formulas have no command {command[0]}{where}.")
    if len(element) != _OPERANDS.get(name, len(element)):
        raise InputError("A fraction, root, subscript or superscript in the formula lacks one of its parts.")
    attributes = {key: value for key, value in element.attrib.items() if key in _ATTRIBUTES}
    if name == "mi" and text and text in "ΓΔΘΛΞΠΣΦΨΩ":
        attributes["mathvariant"] = "normal"
    if name == "mtext":
        text = re.sub(r"\\([%&#_$])", r"\1", text)
    if name == "mtext" and text.isalpha():  # as text it would count as space, and the operators beside it lose theirs
        name, attributes["mathvariant"] = "mi", "normal"
    if name == "msup" and _text(element[1]) == "′":  # the font's prime is raised already
        name = "mrow"
    children = [_write(child, fields) for child in element]
    if name == "mrow" and len(children) == 1 and element[0].tag != "mo":
        return children[0]
    return tag(name, text, children, class_=element.get("mathcolor"), **attributes)
