"""The lesson: chapters of Markdown, and the page that is made from them."""

from rocviz.chapters.files import copy_lesson
from rocviz.chapters.lesson import Lesson, read_lesson

__all__ = ["Lesson", "copy_lesson", "read_lesson"]
