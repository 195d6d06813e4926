"""Every colour, for both themes. Three hues have one meaning each: teal s₁, terracotta s₀, violet the criterion."""

from rocviz.errors import unknown

COLORS = {
    "total": ("#4f463c", "#d6cdc0"),
    "tp": ("#1f6765", "#5cc2bb"),
    "fn": ("#57908d", "#3f8a86"),
    "p": ("#1a5b59", "#7ad3cc"),
    "fp": ("#b4532a", "#f08d5e"),
    "tn": ("#c08356", "#b47c52"),
    "n": ("#9c4a26", "#f4a47e"),
    "criterion": ("#6d3fd4", "#b79cff"),
    "pp": ("#6d3fd4", "#b79cff"),
    "pn": ("#9b7fd9", "#8670c2"),
    "muted": ("#6f665b", "#aaa195"),
    "rule": ("#8f8679", "#7f776c"),
    "grid": ("#e9e4da", "#322e29"),
    "wash": ("#f3efe6", "#27241f"),
    "paper": ("#fcfaf5", "#1c1a17"),
    "text": ("#2b2620", "#ece6dc"),
}
"""Each role's colour in the light and in the dark theme."""

DARK = dict(COLORS.values())
"""The dark theme's colour for each of the light theme's."""

_FOR_TEXT = {
    "fp": ("#ab4d25", "#f08d5e"),
    "fn": ("#3c7471", "#6db3ae"),
    "tn": ("#925d31", "#d3a079"),
    "pn": ("#7556bb", "#ab98e0"),
}
"""Stronger variants, at 4.5:1, for the colours that are too pale for small text."""


def light(role: str) -> str:
    if role not in COLORS:
        raise unknown("colour", role, COLORS)
    return COLORS[role][0]


def for_text(role: str, dark: bool) -> str:
    light(role)
    return (COLORS | _FOR_TEXT)[role][dark]


def ink(role: str) -> str:
    """The CSS class that writes in this role's colour."""
    light(role)
    return f"ink-{role}"


def hue(role: str) -> str:
    """The CSS class that sets `--hue` to this role's colour."""
    light(role)
    return f"hue-{role}"


def _theme(dark: bool) -> str:
    colors = "".join(f"--{role}:{pair[dark]};" for role, pair in COLORS.items())
    inks = "".join(f"--{role}-text:{pair[dark]};" for role, pair in _FOR_TEXT.items())
    return f"color-scheme:{'dark' if dark else 'light'};{colors}{inks}"


def stylesheet() -> str:
    """Both themes, as variables: `light-dark()` needs Safari 17.5. Paper is always light."""
    chosen = f".rv:where([data-theme=dark]:not(.rv-printing)){{{_theme(dark=True)}}}"
    system = f".rv:where(:not([data-theme=light],.rv-printing)){{{_theme(dark=True)}}}"
    themes = f".rv{{{_theme(dark=False)}}}@media screen{{{chosen}@media (prefers-color-scheme:dark){{{system}}}}}"
    inks = "".join(f".ink-{role}{{color:var(--{role}{'-text' if role in _FOR_TEXT else ''})}}" for role in COLORS)
    hues = "".join(f".hue-{role}{{--hue:var(--{role})}}" for role in COLORS)
    return themes + inks + hues
