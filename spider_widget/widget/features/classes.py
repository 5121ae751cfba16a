"""The table in a class: changing student, and handing in results."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import NamedTuple

from spider_widget.advice.wording import sentence
from spider_widget.engine.errors import InvalidValueError
from spider_widget.storage.reading import ChallengeTry
from spider_widget.storage.store import (
    TABLE_TIMEOUT,
    Store,
    choose_store,
    new_store,
    student_stores,
)
from spider_widget.teaching import results_text
from spider_widget.teaching.challenges import Challenge
from spider_widget.teaching.lesson import course
from spider_widget.teaching.results_text import MAX_NAME, name_key
from spider_widget.teaching.step import paragraph
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.challenge_list import Challenges
from spider_widget.widget.features.lesson_records import Handouts, LessonWork, Tries
from spider_widget.widget.settings import Setting, is_challenge_setting
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Field, Grid, Panel, Row, Text

# Several students at one browser or computer, each with saves of their own.

_ABOUT = (
    "Each student has their own games, progress and results. "
    "Nothing is deleted, and the teacher's lessons and challenges come along."
)


def name_in(store: Store) -> str:
    return str(store.settings.get(Setting.NAME, ""))


def read_name(typed: str) -> str:
    return paragraph(typed, "the name", required=True, limit=MAX_NAME)


@dataclass(eq=False)
class Students:
    """`reopen` sets the table up again, on the store that has been chosen."""

    table: Table
    store: Store
    reopen: Callable[[], None]

    @property
    def button(self) -> Button:
        title = "For students who share this browser or computer"
        return Button("student", "Change student", self._ask, title=title)

    def change_to(self, typed: str) -> None:
        name = read_name(typed)
        named = (each for each in student_stores() if name_key(name_in(each)) == name_key(name))
        if not (store := next(named, None)):
            store = new_store()
            store.settings.set(Setting.NAME, name)
        self._open(store)

    def _ask(self) -> None:
        others = [
            Button(str(at), name_in(store) or "The first student", partial(self._open, store))
            for at, store in enumerate(student_stores())
            if store is not self.store
        ]
        name = name_in(self.store)
        blocks: list[Block] = [
            *([Text(f"This is the work of {name}.", "strong")] if name else []),
            Text(_ABOUT),
            *([Row(others, "Go on as")] if others else []),
            Field("name", "A new student's name", "Start afresh", self.change_to),
        ]
        self.table.open_sheet(lambda: Panel("student", "Change student", blocks))

    def _open(self, store: Store) -> None:
        for title, lesson in self.store.handouts.all().items():
            if lesson and lesson > (store.handouts.get(title) or []):  # each begins with its time
                store.handouts.set(title, lesson)
        known = store.settings.all()
        for name, value in self.store.settings.all().items():
            if is_challenge_setting(name) and name not in known:
                store.settings.set(name, value)
        choose_store(store)
        self.reopen()
        self.table.say(f"You are now working as {name_in(store) or 'the first student'}.")


# Copy my results: the student's lines in lessons and challenges, as a text for the teacher.

_TITLE = "My results"
_NOTHING = "There is nothing to hand in yet. Try a lesson or a challenge first."
_SENDING = "Send this to your teacher, by email or in a chat. It has your name and your moves."


class _Part(NamedTuple):
    title: str
    summary: str
    entries: list[str]


@dataclass(eq=False)
class HandIn(Feature):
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
        if not owner or results_text.name_key(name) == results_text.name_key(owner):
            self._offer(parts, name)
            return
        answers = [
            Button("other", f"Work as {name}", partial(self.students.change_to, name), True),
            Button("same", "It is mine: correct my name", partial(self._offer, parts, name)),
        ]
        text = Text(f"This is the work of {owner}. Another student can work apart from it.")
        self.table.open_sheet(lambda: Panel("results-owner", _TITLE, [text, Row(answers)]))

    def _offer(self, parts: list[_Part], name: str) -> None:
        device = self.students.store.settings.get(Setting.DEVICE) or os.urandom(3).hex()
        self.table.set(Setting.NAME, name)
        self.table.set(Setting.DEVICE, device)
        self.table.open_sheet(partial(self._sheet, parts, name, device, datetime.now()))

    def _sheet(self, parts: list[_Part], name: str, device: str, now: datetime) -> Panel:
        chosen = [part for at, part in enumerate(parts) if at not in self._left_out]
        entries = [entry for part in chosen for entry in part.entries]
        try:
            text = results_text.write_results(name, device, now, entries)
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
        entries = [results_text.deal_entry(deal, undo, tries[deal]) for deal in tries]
        played = sum(map(bool, tries.values()))
        return (
            _Part(challenge.title, f"{played} of {len(tries)} played", entries) if played else None
        )


def _game_try(tried: ChallengeTry, undo: bool) -> results_text.GameTry:
    listed, game = tried
    had_undo = not listed.no_undo or (listed.given_up and undo)
    line = results_text.brief(game.start, game.moves)
    if game.position.is_won:
        return results_text.GameTry(line, "won", had_undo, tried.is_helped)
    is_cut = listed.given_up and not undo
    return results_text.GameTry(
        line, "resigned" if is_cut else "stopped", had_undo, tried.is_helped
    )


def _lessons(title: str, work: list[LessonWork]) -> _Part:
    entries, steps = [], [tried for each in work for *_, tried in each.steps]
    for each in work:
        entries.append(results_text.lesson_entry(each.title))
        for number, key, tried in each.steps:
            entries.append(results_text.step_entry(number, key, *tried))
    return _Part(title, f"{sum(tried.solved for tried in steps)} of {len(steps)} solved", entries)
