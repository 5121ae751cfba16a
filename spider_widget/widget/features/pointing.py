"""What pointing at a card shows: where it could go, what it could take, and what a move does."""

from functools import lru_cache
from typing import Any

from spider_widget.advice.explanations import explain
from spider_widget.engine.cards import fits_on
from spider_widget.engine.position import Position
from spider_widget.widget.feature import Feature
from spider_widget.widget.identities import Piles
from spider_widget.widget.ui import Button


class Pointing(Feature):
    order = 80

    def menu(self) -> list[Button]:
        chosen = self._chosen()
        return [
            Button(
                "Explain moves",
                lambda: self.table.set("explain", not chosen),
                pressed=chosen,
                title="Pointing at a card lights up those it could go on or take",
            )
        ]

    def extra_state(self) -> dict[str, Any]:
        if not self._chosen():
            return {}
        game = self.table.game
        return _describe(game.position.masked(), self.table.identities.at(game.node).columns)

    def _chosen(self) -> bool:
        """Until the player chooses, it comes and goes with the study board."""
        return bool(self.table.settings.get("explain", self.table.study))


@lru_cache(maxsize=8)
def _describe(position: Position, piles: Piles) -> dict[str, Any]:
    visible = {
        card_id: card
        for column, pile in zip(position.columns, piles, strict=True)
        for card_id, card in zip(pile, column.cards, strict=True)
        if card.known
    }
    related = {
        str(card_id): {
            "onto": [other_id for other_id, other in visible.items() if fits_on(card, other)],
            "takes": [other_id for other_id, other in visible.items() if fits_on(other, card)],
        }
        for card_id, card in visible.items()
    }
    explanations = {
        f"{piles[move.source][-move.count]}:{move.target}": str(explain(position, move))
        for move in position.legal_moves()
        if not move.is_deal
    }
    return {"related": related, "explanations": explanations}
