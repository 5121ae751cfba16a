"""What pointing at a card shows: where it could go, what it could take, and what a move does."""

from functools import lru_cache

from spider_widget.advice.clicks import destinations
from spider_widget.advice.explanations import explain
from spider_widget.engine.cards import fits_on
from spider_widget.engine.identities import Piles
from spider_widget.engine.position import Position
from spider_widget.widget.protocol import Related
from spider_widget.widget.table import Table


def click_targets(table: Table) -> dict[tuple[int, int], list[int]]:
    """As `destinations`, but a card that is being advised goes where its arrow points."""
    targets, hint = destinations(table.game.position), table.game.shown_hint
    for move in (*(feature.advised_move() for feature in table.features), hint and hint.move):
        if move and move.target in (columns := targets.get((move.source, move.count), [])):
            columns.insert(0, columns.pop(columns.index(move.target)))
    return targets


def explains_moves(table: Table) -> bool:
    """Until the player chooses, it comes and goes with the study board."""
    return bool(table.settings.get("explain", table.study)) and not table.forbids_help


@lru_cache(maxsize=8)
def pointing(position: Position, piles: Piles) -> tuple[dict[str, Related], dict[str, str]]:
    """The state's `related` and `explanations`."""
    visible = {
        card_id: card
        for column, pile in zip(position.columns, piles, strict=True)
        for card_id, card in zip(pile, column.cards, strict=True)
        if card.known
    }
    related: dict[str, Related] = {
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
    return related, explanations
