"""A teacher's lessons: those of the offline page, and those that the player has pasted."""

import time
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from spider_widget.engine.errors import SpiderError
from spider_widget.storage.store import Shelf, UnkeptShelf
from spider_widget.teaching.course import course
from spider_widget.teaching.lesson import Lesson


@lru_cache(maxsize=256)
def _read(text: str) -> Lesson:
    from spider_widget.teaching.lesson_text import read_lesson

    return read_lesson(text, is_kept=True)


class Handouts:
    """`published` has the text of each of the page's lessons, by its name in links."""

    def __init__(self, shelf: Shelf | UnkeptShelf, published: Mapping[str, str]) -> None:
        self._shelf, self._published = shelf, published

    def published(self) -> dict[str, Lesson]:
        return {name: _read(text) for name, text in self._published.items()}

    def pasted(self) -> list[Lesson]:
        lessons = []
        for _, text in sorted(filter(None, self._shelf.all().values())):
            with suppress(SpiderError):  # it is from a newer version
                lessons.append(_read(text))
        return lessons

    def all(self) -> list[Lesson]:
        return [*self.published().values(), *self.pasted()]

    def linked(self) -> dict[str, Lesson]:
        """All that a link can name."""
        return course() | self.published()

    def keep(self, text: str) -> Lesson:
        """It takes the place of an earlier one with its title."""
        lesson = Lesson.from_text(text)
        self._shelf.set(lesson.title, [time.time(), text])
        return lesson

    def remove(self, lesson: Lesson) -> None:
        self._shelf.set(lesson.title, None)
