"""The menu's way to My progress."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from spider_widget.storage.store import Store
from spider_widget.teaching.lesson import Lesson
from spider_widget.widget.feature import Feature
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Button

if TYPE_CHECKING:
    from spider_widget.widget.features.review.my_progress import MyProgress


@dataclass(eq=False)
class ProgressItem(Feature):
    table: Table
    store: Store
    take_lesson: Callable[[Lesson], None]
    back_to_play: Callable[[], None]

    def menu(self) -> list[Button]:
        button = Button("progress", "My progress", self._open, group="Tools")
        return [] if self.table.view_only else [button]

    def _open(self) -> None:
        self._sheet.open_where_played(self.table.game.suits)

    @cached_property
    def _sheet(self) -> "MyProgress":
        from spider_widget.widget.features.review.my_progress import MyProgress

        return MyProgress(self.table, self.store, self.take_lesson, self.back_to_play)
