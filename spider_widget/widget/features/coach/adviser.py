"""What the solver's panel and the coach's share: one answer, and only while it is true."""

from collections.abc import Callable, Sequence
from typing import Any

from spider_widget.engine.history import Action
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.coach.line_player import WATCH_SECONDS, LinePlayer
from spider_widget.widget.jobs import Job, Work
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Panel


class Advisers(list["Adviser"]):
    """Those of one table. Each adds itself."""

    def dismiss(self) -> None:
        for adviser in self:
            adviser.dismiss()


class Adviser(Feature):
    """One adviser is open at a time. Its work and its answer end when the game leaves its line."""

    id = title = ""
    takes_long = False
    job: Job | None = None
    line: LinePlayer | None = None
    _in_tick = False

    def __init__(self, table: Table, advisers: Advisers) -> None:
        self.table, self._advisers = table, advisers
        advisers.append(self)
        self.dismiss()

    def blocks(self) -> list[Block]:
        raise NotImplementedError

    def line_watched(self) -> None:
        """Watching has reached the end of the line."""
        self.watching = False

    def begin(self) -> None:
        """Open the panel afresh, about the present position."""
        self._advisers.dismiss()
        self.is_open, self._node = True, self.table.game.node
        self.table.game.shown_hint = None

    def start(self, work: Work, done: Callable[[Any], object]) -> None:
        def finished(result: Any) -> None:
            done(result)
            self.table.announce(self.blocks())

        self.job = self.table.run(work, finished, is_long=self.takes_long)

    @property
    def busy(self) -> Job | None:
        return self.job if self.job and self.job.running else None

    def forget(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = self.line = None
        self.watching = False

    def dismiss(self) -> None:
        self.forget()
        self.is_open = False

    def game_shown(self) -> None:
        self.dismiss()

    def game_changed(self, actions: Sequence[Action]) -> None:
        if self.is_open and self.table.game.node is not self._node:
            self._node = self.table.game.node
            self.watching &= self._in_tick  # any other move stops the watching
            if self.line is None or self.line.played is None:
                self.forget()

    def panel(self) -> Panel | None:
        return Panel(self.id, self.title, self.blocks(), self.dismiss) if self.showing else None

    @property
    def showing(self) -> bool:
        return self.is_open and self.table.takes_advice

    def next_tick(self) -> float | None:
        is_watched = self.showing and self.watching and self.table.sheet is None
        return WATCH_SECONDS if is_watched and self.line else None

    def tick(self) -> None:
        if self.line:
            self._in_tick = True
            try:
                self.line.play_next()
            finally:
                self._in_tick = False
        # An observer of the game may have moved in turn.
        if self.line and not self.line.left:
            self.line_watched()

    def stop_watching(self) -> None:
        self.watching = False
