"""Copy my results: the student's lines in lessons and challenges, as a text for the teacher."""

import os
import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import NamedTuple

from spider_widget.advice.wording import sentence
from spider_widget.engine.errors import InvalidValueError
from spider_widget.storage.reading import Listed
from spider_widget.storage.store import TABLE_TIMEOUT, Store
from spider_widget.teaching.challenges import Challenge
from spider_widget.teaching.course import course
from spider_widget.teaching.results import writing
from spider_widget.teaching.step import paragraph
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.lessons.handouts import Handouts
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
    store: Store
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
        parts, name = self._parts(), str(self.table.settings.get("name", ""))
        self._left_out.clear()
        box = Field("name", "Your name", "Next", partial(self._offer, parts), name)
        sheet = Panel("results-name", _TITLE, [box if parts else Text(_NOTHING)])
        self.table.open_sheet(lambda: sheet)

    def _offer(self, parts: list[_Part], typed: str) -> None:
        table = self.table
        name = paragraph(typed, "the name", required=True, limit=writing.MAX_NAME)
        table.set("name", name)
        device = table.settings.get("device") or self.store.settings.get("device")
        table.set("device", device or os.urandom(3).hex())
        table.open_sheet(partial(self._sheet, parts, name, datetime.now()))

    def _sheet(self, parts: list[_Part], name: str, now: datetime) -> Panel:
        chosen = [part for at, part in enumerate(parts) if at not in self._left_out]
        entries = [entry for part in chosen for entry in part.entries]
        try:
            text = writing.write_results(name, self.table.settings["device"], now, entries)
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
        work = Tries(self.store.tries).work(self.handouts.all())
        titles = [each.title for each in course().values()]
        parts = [_lessons(each.title, [each]) for each in work if each.title not in titles]
        parts += filter(None, map(self._challenge, self.challenges.all()))
        of_course = [each for title in titles for each in work if each.title == title]
        return [*parts, _lessons("The course", of_course)] if of_course else parts

    def _challenge(self, challenge: Challenge) -> _Part | None:
        games = {deal: self.store.games_on(str(deal), TABLE_TIMEOUT) for deal in challenge.deals}
        tries = {deal: [self._try(game, challenge.undo) for game in games[deal]] for deal in games}
        entries = [writing.deal_entry(deal, challenge.undo, tries[deal]) for deal in tries]
        played = sum(map(bool, tries.values()))
        return (
            _Part(challenge.title, f"{played} of {len(tries)} played", entries) if played else None
        )

    def _try(self, listed: Listed, undo: bool) -> writing.GameTry:
        saved = self.store.saved(listed.id, TABLE_TIMEOUT)
        is_cut = listed.given_up and not undo
        game = saved.until_given_up() if is_cut else saved.as_played()
        had_undo = not listed.no_undo or (listed.given_up and undo)
        line = writing.brief(game.start, game.moves)
        if game.position.is_won:
            return writing.GameTry(line, "won", had_undo, game.assisted)
        return writing.GameTry(line, "resigned" if is_cut else "stopped", had_undo, game.assisted)


def _lessons(title: str, work: list[Work]) -> _Part:
    entries, steps = [], [tried for each in work for _, tried in each.steps]
    for each in work:
        entries.append(writing.lesson_entry(each.title))
        for number, (key, tried) in enumerate(each.steps, 1):
            entries.append(writing.step_entry(number, key, *tried))
    return _Part(title, f"{sum(tried.solved for tried in steps)} of {len(steps)} solved", entries)
