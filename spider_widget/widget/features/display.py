"""Display settings."""

from spider_widget.widget.feature import Feature
from spider_widget.widget.ui import Button


class Display(Feature):
    order = 90

    def menu(self) -> list[Button]:
        chosen = bool(self.table.settings.get("four_colour"))
        return [
            Button(
                "Four-colour deck",
                lambda: self.table.set("four_colour", not chosen),
                pressed=chosen,
            )
        ]
