"""Turns what an author asks for (a figure or the lesson, with settings) into a page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rocviz.errors import InputError, unknown
from rocviz.figures import find_figure
from rocviz.hosts.export.page import Page, figure_page
from rocviz.languages.catalogue import Named, find_language
from rocviz.plotting.placement import Placement
from rocviz.state.display import Display
from rocviz.state.links import PAGE, split_key
from rocviz.state.showing import Showing


def _settings_for(placement: Placement, settings: Mapping[str, str]) -> dict[str, str]:
    """The settings of a placement: NAME is for every figure that has it, and ID.NAME for only that one."""
    names = (*placement.definition.state.kinds(), *Showing.kinds())
    general = {name: text for name, text in settings.items() if name in names}
    return general | {split_key(key)[1]: text for key, text in settings.items() if split_key(key)[0] == placement.id}


def _check_known(settings: Mapping[str, str], placements: Sequence[Placement]) -> None:
    ids = [placement.id for placement in placements]
    names = list(dict.fromkeys(name for placement in placements for name in placement.values))
    for key in settings:
        id, _ = split_key(key)
        if id and id not in ids:
            raise unknown("figure ID", id, ids)
        if not id and key not in (*names, *Showing.kinds()):
            raise unknown("parameter", key, names)


@dataclass(frozen=True)
class Scene:
    """Settings as text, spelt as in a link. Keys are NAME or ID.NAME, and `page` is the ID of the display."""

    settings: Mapping[str, str] = field(default_factory=dict)
    pins: Mapping[str, str] = field(default_factory=dict)
    controls: Sequence[str] | None = None
    readouts: Sequence[str] | None = None
    hide: Sequence[str] | None = None
    steps: Sequence[str] = ()
    build: bool = False
    caption: str | None = None
    language: Named | None = None

    def _split(self) -> tuple[dict[str, str], dict[str, str]]:
        """The settings of the display, and those of the figures."""
        shown, figures = {}, {}
        for key, text in self.settings.items():
            id, name = split_key(key)
            if id == PAGE or key in Display.kinds():
                shown[name] = text
            else:
                figures[key] = text
        return shown, figures

    def display(self) -> Display:
        return Display(**Display.parse(self._split()[0]))

    def adjust(self, placement: Placement) -> Placement:
        _, settings = self._split()
        state, pin = placement.definition.state, _settings_for(placement, self.pins)
        own = _settings_for(placement, settings)
        showing = {name: own.pop(name) for name in Showing.kinds() if name in own and name not in state.kinds()}
        if pin:
            placement = replace(placement, pin=state.parse(pin))
        placement = replace(placement, values={**placement.values, **state.parse(own)})
        if "hide" in showing:
            placement = replace(placement, **placement.showing.parse({"hide": showing["hide"]}))
        if self.hide:
            named = [name for name in self.hide if name in placement.figure.layers.listed]
            placement = replace(placement, hide=[*placement.hide, *named])
        if self.steps or self.build or self.caption:
            placement = placement.with_steps(self.display(), self.steps, self.build, self.caption or "")
        return (
            placement.at_step(**placement.showing.parse({"step": showing["step"]})) if "step" in showing else placement
        )

    def check_known(self, placements: Sequence[Placement]) -> None:
        """Refuse a setting that no figure would take."""
        for settings in (self._split()[1], self.pins):
            _check_known(settings, placements)
        for name in self.hide or ():
            known = {name: None for placement in placements for name in placement.figure.layers.listed}
            if name not in known:
                raise unknown("plot or layer", name, known)

    def placement(self, figure: Any) -> Placement:
        definition = find_figure(figure)
        language = find_language(self.language)
        placement = Placement(definition, definition.name, definition.new_state().values(), language=language)
        self.check_known([placement])
        return replace(self.adjust(placement), controls=self.controls, readouts=self.readouts)

    def figure_page(self, figure: Any, slide: bool = False) -> Page:
        return figure_page(self.placement(figure), self.display(), slide)

    def lesson_page(
        self, folder: Path | None = None, chapters: Sequence[str] | None = None, no_answers: bool = False
    ) -> Page:
        from rocviz.chapters import read_lesson  # a single figure needs no Markdown and no typesetting

        if self.controls is not None or self.readouts is not None:
            raise InputError("--controls and --readouts are for a single figure. Name one.")
        if self.steps or self.build or self.caption:
            raise InputError("--step, --build and --caption are for a single figure. Name one.")
        display = self.display()
        lesson = read_lesson(display, folder, chapters, self.adjust, no_answers, self.language)
        self.check_known(lesson.placements)
        return Page(
            "lesson",
            lesson.title,
            lesson.body,
            lesson.placements,
            display,
            lesson.stylesheet,
            lesson.language,
            lesson.below_fold,
            lesson.text_language,
        )
