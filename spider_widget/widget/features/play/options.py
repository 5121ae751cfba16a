"""The menu's display options."""

from dataclasses import dataclass
from functools import partial

from spider_widget.widget.feature import Feature
from spider_widget.widget.pointing import explains_moves
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Button

_EXPLAINS = "Pointing at a card lights up those it could go on or take"


@dataclass(eq=False)
class Options(Feature):
    table: Table

    def menu(self) -> list[Button]:
        table = self.table

        def toggle(setting: str, label: str, is_on: bool, title: str = "") -> Button:
            action = partial(table.set, setting, not is_on)
            return Button(setting, label, action, pressed=is_on, title=title)

        return [
            toggle("explain", "Explain moves", explains_moves(table), _EXPLAINS),
            toggle("four_colour", "Four-colour deck", bool(table.settings.get("four_colour"))),
        ]
