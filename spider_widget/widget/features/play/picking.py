"""New games of a chosen level. The next deal is looked for before it is asked for."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from spider_widget.engine.deals import Deal
from spider_widget.widget import searches
from spider_widget.widget.jobs import Job
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Panel

_NEWS = {
    "easy": "An easy deal. It has been won with no peeking and no undo.",
    "medium": "A medium deal. It has been won with no peeking and no undo.",
    "hard": "A hard deal. It can be won, but perhaps only by knowing the hidden cards.",
}

Kind = tuple[str, int]  # a level and a number of suits


@dataclass(eq=False)
class Picking:
    table: Table
    _ready: dict[Kind, Deal] = field(default_factory=dict)
    _jobs: dict[Kind, Job] = field(default_factory=dict)
    _on_found: Callable[[], None] = lambda: None

    def prepare(self, level: str, suits: int) -> None:
        kind, job = (level, suits), self._jobs.get((level, suits))
        if kind not in self._ready and not (job and job.running):
            work = partial(searches.picked_deal, *kind)
            self._jobs[kind] = self.table.run(work, partial(self._found, kind))

    def deal(self, level: str, suits: int, show: Callable[[Deal], object]) -> None:
        kind = level, suits

        def give_up() -> None:
            self._jobs[kind].cancel()
            self.table.close_sheet()

        def sheet() -> Panel:
            # A search that has failed leaves its error in the sheet.
            job = self._jobs[kind]
            blocks = job.waiting("Playing deals to find one of this level…", give_up)
            return Panel("new-game", "New game", blocks if job.running else blocks[1:], give_up)

        def deal_if_ready() -> None:
            if self.table.sheet is sheet and kind in self._ready:
                show(self._ready.pop(kind))
                self.table.say(_NEWS[level], "good")
                self.prepare(*kind)

        self.prepare(*kind)
        self.table.open_sheet(sheet)
        self._on_found = deal_if_ready
        deal_if_ready()

    def _found(self, kind: Kind, deal: Deal) -> None:
        self._ready[kind] = deal
        self._on_found()
