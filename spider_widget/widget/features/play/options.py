"""The menu's display options."""

from dataclasses import dataclass

from spider_widget.widget.feature import Feature
from spider_widget.widget.pointing import explains_moves
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Button

_EXPLAINS = "Pointing at a card lights up those it could go on or take"


def shows_score(table: Table) -> bool:
    return bool(table.settings.get("score", True))


@dataclass(eq=False)
class Options(Feature):
    table: Table

    def menu(self) -> list[Button]:
        table = self.table
        explain = table.toggle("explain", "Explain moves", explains_moves(table), _EXPLAINS)
        return [
            *([table.toggle("score", "Clock and score", shows_score(table))] * table.in_play),
            *([] if table.forbids_help else [explain]),
            table.toggle("four_colour", "Four-colour deck", table.four_colour),
        ]
