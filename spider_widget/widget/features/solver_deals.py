"""New games that the solver has won."""

from functools import partial
from typing import TYPE_CHECKING

from spider_widget.analysis.solver import solve
from spider_widget.engine.deals import Deal
from spider_widget.engine.game import Game
from spider_widget.optional import is_installed
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.adviser import waiting
from spider_widget.widget.jobs import Job
from spider_widget.widget.ui import Block, Button, Panel, Row

if TYPE_CHECKING:
    from spider_widget.widget.table import Table

SETTING = "winnable_deals"
SECONDS_A_DEAL = 2

_MEANING = "The solver has won it, knowing the hidden cards."


class WinnableDeals(Feature):
    order = 31
    _job: Job | None = None

    @classmethod
    def wanted(cls, table: "Table") -> bool:
        return is_installed("numba")

    def new_game_options(self) -> list[Block]:
        chosen = bool(self.table.settings.get(SETTING))
        choose = partial(self.table.set, SETTING)
        buttons = [
            Button("Any deal", partial(choose, False), pressed=not chosen),
            Button("Winnable only", partial(choose, True), pressed=chosen, title=_MEANING),
        ]
        return [Row(buttons, "Shuffle")]

    def start_new_game(self, suits: int) -> bool:
        if not self.table.settings.get(SETTING):
            return False
        self._cancel()
        self._job = job = self.table.run(partial(_winnable_deal, suits), self._found)

        def sheet() -> Panel:
            # A search that has failed leaves its error in the sheet.
            blocks = waiting(job, "Finding a deal that can be won…", self._give_up)
            return Panel("New game", blocks if job.running else blocks[1:], self._give_up)

        self._sheet = sheet
        self.table.open_sheet(sheet)
        return True

    def game_shown(self) -> None:
        self._cancel()

    def _found(self, deal: Deal) -> None:
        if self.table.sheet is self._sheet:
            self.table.show(Game(deal))
            self.table.say(f"This deal can be won. {_MEANING}", "good")

    def _give_up(self) -> None:
        self._cancel()
        self.table.close_sheet()

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()


def _winnable_deal(suits: int, job: Job) -> Deal | None:
    while not job.stop.is_set():
        deal = Deal.random(suits)
        solution = solve(deal.position(), SECONDS_A_DEAL, stop=job.stop, on_compile=job.report)
        if solution.verdict == "won":
            return deal
    return None
