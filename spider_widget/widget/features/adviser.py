"""What the solver's panel and the coach's share: one answer, and only while it is true."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from spider_widget.engine.history import Action
from spider_widget.optional import is_installed
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.line_player import WATCH_SECONDS, LinePlayer
from spider_widget.widget.jobs import Job
from spider_widget.widget.ui import Block, Button, Panel, Progress, Row, Text

if TYPE_CHECKING:
    from spider_widget.widget.table import Table


def takes_advice(table: "Table") -> bool:
    """A lesson or a puzzle is for the player to work out. A game under study is not."""
    return not table.view_only and (table.mode is None or table.study)


def dismiss_advisers(table: "Table") -> None:
    for feature in table.features:
        if isinstance(feature, Adviser):
            feature.dismiss()


def waiting(job: Job, doing: str, cancel: Callable[[], object]) -> list[Block]:
    """A job's own report, such as that it is compiling, comes before `doing`."""
    return [Progress(job.text or doing, job.fraction), Row([Button("Cancel", cancel)])]


def announce(table: "Table", blocks: Sequence[Block]) -> None:
    """An answer comes while the focus is elsewhere, so a screen reader has to be told of it."""
    texts = [block for block in blocks if isinstance(block, Text) and block.tone != "quiet"]
    table.announcement = " ".join(text.text for text in texts)


class Adviser(Feature):
    """One adviser is open at a time. Its work and its answer end when the game leaves its line."""

    title = ""

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self.is_open = self.watching = self._stepping = False
        self.job: Job | None = None
        self.line: LinePlayer | None = None

    @classmethod
    def wanted(cls, table: "Table") -> bool:
        return cls is not Adviser and is_installed("numba")

    def blocks(self) -> list[Block]:
        raise NotImplementedError

    def line_watched(self) -> None:
        """Watching has reached the end of the line."""
        self.watching = False

    def begin(self) -> None:
        """Open the panel afresh, about the present position."""
        dismiss_advisers(self.table)
        self.is_open, self._node = True, self.table.game.node

    def start(self, work: Callable[[Job], Any], done: Callable[[Any], object]) -> None:
        def finished(result: Any) -> None:
            done(result)
            announce(self.table, self.blocks())

        self.job = self.table.run(work, finished)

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
            self.watching &= self._stepping
            if self.line is None or self.line.played is None:
                self.forget()

    def panel(self) -> Panel | None:
        return Panel(self.title, self.blocks(), self.dismiss) if self.showing else None

    @property
    def showing(self) -> bool:
        return self.is_open and takes_advice(self.table)

    def next_tick(self) -> float | None:
        return WATCH_SECONDS if self.showing and self.watching and self.line else None

    def tick(self) -> None:
        if self.line:
            self._stepping = True
            try:
                self.line.step()
            finally:
                self._stepping = False
        # An observer of the game may have moved in turn.
        if self.line and not self.line.left:
            self.line_watched()

    def stop_watching(self) -> None:
        self.watching = False
