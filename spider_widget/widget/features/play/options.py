"""The menu's display options."""

from dataclasses import dataclass

from spider_widget.widget.feature import Feature
from spider_widget.widget.pointing import explains_moves
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Button

_EXPLAINS = "Pointing at a card lights up those it could go on or take"


@dataclass(eq=False)
class Options(Feature):
    table: Table

    def menu(self) -> list[Button]:
        table, four_colour = self.table, bool(self.table.settings.get("four_colour"))
        return [
            table.toggle("explain", "Explain moves", explains_moves(table), _EXPLAINS),
            table.toggle("four_colour", "Four-colour deck", four_colour),
        ]
