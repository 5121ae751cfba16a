"""The ways into a review. They import the review itself only when it is asked for."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

from spider_widget.engine.errors import StorageError
from spider_widget.engine.game import Game
from spider_widget.engine.nodes import Node
from spider_widget.storage.live_games import Recorder
from spider_widget.storage.store import Store
from spider_widget.teaching.lesson import Lesson
from spider_widget.widget import searches
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.advisers import Advisers
from spider_widget.widget.features.past_games import ReplayMode
from spider_widget.widget.features.saving import Saving
from spider_widget.widget.jobs import Job
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Panel, Row, Text

if TYPE_CHECKING:
    from spider_widget.analysis.review import Review
    from spider_widget.widget.features.my_progress import MyProgress, StoredReviews


# Asking for a review of the game on the table, and waiting for it.


@dataclass(eq=False)
class ReviewRequest(Feature):
    table: Table
    advisers: Advisers
    back_to_play: Callable[[], None]
    saving: Saving | None
    _job: Job | None = None
    _ready: Callable[[], None] | None = None
    _finished: Review | None = None
    _reviewed: Node | None = None  # the end of its line

    def menu(self) -> list[Button]:
        table, node = self.table, self.table.game.node
        is_over = table.game.no_undo and not (table.forbids_help or table.view_only)
        if not (table.takes_advice or is_over) or table.mode.is_review:
            return []
        review = Button("review", "Review game", self._ask)
        return [review] if node.parent or node.redo else []

    def ending(self) -> list[Block]:
        return [Row([review]) for review in self.menu()]

    def panel(self) -> Panel | None:
        if not (self._job or self._ready):
            return None
        from spider_widget.analysis.review import display

        if self._job and self._job.running:
            waiting = self._job.waiting("Reviewing…", self._dismiss)
            mistakes = [Text(f"{display.moment(decision)}.") for decision in self._job.found or ()]
            return Panel("reviewing", "Review", [*waiting, *mistakes], self._dismiss)
        if self._ready and self._finished:
            found = Text(f"The review is ready: {display.tally(self._finished.decisions)}.")
            offer = Row([Button("open", "Open the review", self._ready, primary=True)])
            return Panel("reviewing", "Review", [found, offer], self._dismiss)
        return None

    def game_shown(self) -> None:
        self._dismiss()

    def _dismiss(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._ready = None

    def _ask(self) -> None:
        from spider_widget.analysis.review.reviewing import ReviewedLine, line_of

        self._dismiss()
        game, (recorder, played_at) = self.table.game, self._recorder()
        line, asked_at = line_of(game), game.node

        def offer(review: Review) -> None:
            self._finished, self._reviewed = review, line[-1]
            self._ready = partial(self._open, review, game, recorder)
            # If the player has played on meanwhile, the review must not take the table away.
            if game.node is asked_at and self.table.sheet is None:
                self._ready()

        def done(review: Review) -> None:
            if recorder:
                with suppress(StorageError):  # the review is still worth showing
                    self._kept.keep(recorder.origin.token, review, played_at)
            offer(review)

        if known := self._known(line, recorder):
            offer(known)
        else:
            self._job = self.table.run(
                partial(searches.review, ReviewedLine.of(game)), done, is_long=True
            )

    @property
    def _kept(self) -> StoredReviews:
        from spider_widget.widget.features.my_progress import StoredReviews

        assert self.saving
        return StoredReviews(self.saving.store)

    def _recorder(self) -> tuple[Recorder | None, float]:
        """The recorder of the saved game that is in play or replayed, and when it was played."""
        mode = self.table.mode
        if self.saving and isinstance(mode, ReplayMode):
            return self.saving.borrow(mode.saved), mode.played_at
        return self.saving.recorder if self.saving and self.table.in_play else None, time.time()

    def _known(self, line: list[Node], recorder: Recorder | None) -> Review | None:
        from spider_widget.analysis.expert.calls import EDITION
        from spider_widget.widget.features.my_progress import is_review_of

        def fits(review: Review | None) -> bool:
            if review is None or review._edition != EDITION:
                return False
            return is_review_of(review, self.table.game)

        if fits(self._finished) and self._reviewed is line[-1]:
            return self._finished
        kept = self._kept.review(recorder.origin.token) if recorder else None
        return kept if fits(kept) else None

    def _open(self, review: Review, game: Game, recorder: Recorder | None) -> None:
        from spider_widget.widget.features.my_progress import StoredRetries
        from spider_widget.widget.features.review_mode import ReviewMode

        mode = ReviewMode(self.back_to_play, self.table, review, self.advisers)
        mode.keep_notes_in(recorder.game if recorder else game, is_saved=recorder is not None)
        if recorder and self.saving:
            mode.retries = StoredRetries(self.saving.store, recorder.origin.token)
        mode.show()


# The menu's way to My progress.


@dataclass(eq=False)
class MyProgressItem(Feature):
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
    def _sheet(self) -> MyProgress:
        from spider_widget.widget.features.my_progress import MyProgress

        return MyProgress(self.table, self.store, self.take_lesson, self.back_to_play)
