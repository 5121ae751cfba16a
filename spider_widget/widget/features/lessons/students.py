"""Several students at one browser or computer, each with saves of their own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from spider_widget.storage.store import Store, choose_store, new_store, student_stores
from spider_widget.teaching.results.writing import MAX_NAME, name_key
from spider_widget.teaching.step import paragraph
from spider_widget.widget.features.play.challenges import is_challenge_setting
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Field, Panel, Row, Text

_ABOUT = (
    "Each student has their own games, progress and results. "
    "Nothing is deleted, and the teacher's lessons and challenges come along."
)


def name_in(store: Store) -> str:
    return str(store.settings.get("name", ""))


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
            store.settings.set("name", name)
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
