"""Which game goes on the table: the player's saved one if there is one, else a new one."""

from dataclasses import dataclass

from spider_widget.engine.cards import check_suits
from spider_widget.engine.deals import Deal
from spider_widget.engine.game import Game
from spider_widget.formats.deal_codes import pysol_note
from spider_widget.widget.features.saves.saving import Saving
from spider_widget.widget.table import Table


@dataclass(eq=False)
class Dealer:
    table: Table
    saving: Saving | None

    def resume_or_deal(self, suits: int | None = None) -> None:
        if suits is not None:
            self.table.set("suits", suits := check_suits(suits))
        saved = self.saving and self.saving.unfinished(suits=suits)
        self.table.show(saved or Game(suits=self.table.settings["suits"]))

    def open_deal(self, deal: Deal, typed: str, undo: bool | None = None) -> None:
        """With `undo`, only a game under that rule is resumed."""
        saved = self.saving.unfinished(code=str(deal)) if self.saving else None
        if saved and (saved.no_undo == undo or (saved.no_undo and saved.known_loss)):
            saved = None
        self.table.show(saved or Game(deal, undo=undo is not False))
        news, node = [], saved.node if saved else None
        if node and node.depth:
            rule = ", with no undo" if self.table.game.no_undo else ". Restart begins it again"
            place = f"move {node.depth}{rule}"
            news.append(f"Resumed your game on {deal} at {place}.")
        elif node and (node.children or node.has_notes):
            news.append(f"Resumed your game on {deal}, which stands at its start.")
        if note := pysol_note(typed):
            news.append(f"This is the deal code {deal}. {note}.")
        if news:
            self.table.say(" ".join(news))

    def back_to_play(self) -> None:
        """A table that was opened on a lesson has no game of its own yet."""
        if self.table.own_game:
            self.table.show(self.table.own_game)
            self.table.keeper.catch_up()
        else:
            self.resume_or_deal()
