"""New games that the solver has won."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from spider_widget.engine.deals import Deal
from spider_widget.widget import searches
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Panel, Row, choice

SECONDS_A_DEAL = 2

_MEANING = "The solver has won it, knowing the hidden cards."


@dataclass(eq=False)
class WinnableDeals:
    table: Table

    def option(self, is_chosen: bool, choose: Callable[[bool], object]) -> Row:
        labels = {False: "Any deal", True: "Winnable only"}
        row = choice("won", "Shuffle", labels, is_chosen, choose)
        row.buttons[1].title = _MEANING
        return row

    def deal(self, suits: int, show: Callable[[Deal], object]) -> None:
        def give_up() -> None:
            job.cancel()
            self.table.close_sheet()

        def sheet() -> Panel:
            # A search that has failed leaves its error in the sheet.
            blocks = job.waiting("Finding a deal that can be won…", give_up)
            return Panel("new-game", "New game", blocks if job.running else blocks[1:], give_up)

        def found(deal: Deal) -> None:
            if self.table.sheet is sheet:
                show(deal)
                self.table.say(f"This deal can be won. {_MEANING}", "good")

        job = self.table.run(partial(searches.winnable_deal, suits, SECONDS_A_DEAL), found)
        self.table.open_sheet(sheet)
