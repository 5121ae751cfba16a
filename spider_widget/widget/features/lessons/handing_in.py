"""Copy my results: the student's lines in lessons and challenges, as a text for the teacher."""

import os
import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import NamedTuple

from spider_widget.advice.wording import sentence
from spider_widget.engine.errors import InvalidValueError
from spider_widget.storage.reading import Try
from spider_widget.storage.store import TABLE_TIMEOUT
from spider_widget.teaching.challenges import Challenge
from spider_widget.teaching.course import course
from spider_widget.teaching.results import writing
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.lessons.handouts import Handouts
from spider_widget.widget.features.lessons.students import Students, name_in, read_name
from spider_widget.widget.features.lessons.tries import Tries, Work
from spider_widget.widget.features.play.challenges import Challenges
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Field, Grid, Panel, Row, Text

_TITLE = "My results"
_NOTHING = "There is nothing to hand in yet. Try a lesson or a challenge first."
_SENDING = "Send this to your teacher, by email or in a chat. It has your name and your moves."


class _Part(NamedTuple):
    title: str
    summary: str
    entries: list[str]


@dataclass(eq=False)
class HandingIn(Feature):
    table: Table
    students: Students
    handouts: Handouts
    challenges: Challenges
    _left_out: set[int] = field(default_factory=set)

    @property
    def button(self) -> Button:
        title = "For your teacher"
        return Button("results", "Copy my results", self._ask_name, title=title, group="Tools")

    def menu(self) -> list[Button]:
        return [] if self.table.view_only else [self.button]

    def _ask_name(self) -> None:
        parts, name = self._parts(), name_in(self.students.store)
        self._left_out.clear()
        box = Field("name", "Your name", "Next", partial(self._check_name, parts), name)
        sheet = Panel("results-name", _TITLE, [box if parts else Text(_NOTHING)])
        self.table.open_sheet(lambda: sheet)

    def _check_name(self, parts: list[_Part], typed: str) -> None:
        name, owner = read_name(typed), name_in(self.students.store)
        if not owner or writing.name_key(name) == writing.name_key(owner):
            self._offer(parts, name)
            return
        answers = [
            Button("other", f"Work as {name}", partial(self.students.change_to, name), True),
            Button("same", "It is mine: correct my name", partial(self._offer, parts, name)),
        ]
        text = Text(f"This is the work of {owner}. Another student can work apart from it.")
        self.table.open_sheet(lambda: Panel("results-owner", _TITLE, [text, Row(answers)]))

    def _offer(self, parts: list[_Part], name: str) -> None:
        device = self.students.store.settings.get("device") or os.urandom(3).hex()
        self.table.set("name", name)
        self.table.set("device", device)
        self.table.open_sheet(partial(self._sheet, parts, name, device, datetime.now()))

    def _sheet(self, parts: list[_Part], name: str, device: str, now: datetime) -> Panel:
        chosen = [part for at, part in enumerate(parts) if at not in self._left_out]
        entries = [entry for part in chosen for entry in part.entries]
        try:
            text = writing.write_results(name, device, now, entries)
            note = Text(_SENDING)
        except InvalidValueError as error:
            text, note = "", Text(sentence(str(error)), "warning")
        copy = text if text and entries else None
        file = "-".join(["spider-results", *re.findall(r"\w+", name)]) + ".txt"
        buttons = [
            Button("copy", "Copy", copy=copy, primary=True),
            Button("save", "Save as a file", copy=copy, file=file),
        ]
        rows = [self._row(at, part, len(parts) > 1) for at, part in enumerate(parts)]
        blocks: list[Block] = [note, Row(buttons), Grid("parts", "What it holds", [], rows)]
        return Panel("results", f"Results of {name}", blocks)

    def _row(self, at: int, part: _Part, is_optional: bool) -> list[str | Button]:
        switch = partial(self._left_out.symmetric_difference_update, {at})
        is_in = at not in self._left_out
        include = Button(
            str(at), "Included" if is_in else "Left out", switch, pressed=is_in, title=part.title
        )
        return [part.title, part.summary, *[include] * is_optional]

    def _parts(self) -> list[_Part]:
        work = Tries(self.students.store.tries).work(self.handouts.all())
        titles = [each.title for each in course().values()]
        parts = [_lessons(each.label, [each]) for each in work if each.title not in titles]
        parts += filter(None, map(self._challenge, self.challenges.all()))
        of_course = [each for title in titles for each in work if each.title == title]
        return [*parts, _lessons("The course", of_course)] if of_course else parts

    def _challenge(self, challenge: Challenge) -> _Part | None:
        store, undo = self.students.store, challenge.undo
        tries = {
            deal: [_game_try(each, undo) for each in store.tries_at(str(deal), undo, TABLE_TIMEOUT)]
            for deal in challenge.deals
        }
        entries = [writing.deal_entry(deal, undo, tries[deal]) for deal in tries]
        played = sum(map(bool, tries.values()))
        return (
            _Part(challenge.title, f"{played} of {len(tries)} played", entries) if played else None
        )


def _game_try(tried: Try, undo: bool) -> writing.GameTry:
    listed, game = tried
    had_undo = not listed.no_undo or (listed.given_up and undo)
    line = writing.brief(game.start, game.moves)
    if game.position.is_won:
        return writing.GameTry(line, "won", had_undo, tried.is_helped)
    is_cut = listed.given_up and not undo
    return writing.GameTry(line, "resigned" if is_cut else "stopped", had_undo, tried.is_helped)


def _lessons(title: str, work: list[Work]) -> _Part:
    entries, steps = [], [tried for each in work for *_, tried in each.steps]
    for each in work:
        entries.append(writing.lesson_entry(each.title))
        for number, key, tried in each.steps:
            entries.append(writing.step_entry(number, key, *tried))
    return _Part(title, f"{sum(tried.solved for tried in steps)} of {len(steps)} solved", entries)
