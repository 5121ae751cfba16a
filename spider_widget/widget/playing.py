"""What a move, deal, undo, redo, hint or paste from a page does on the table."""

from spider_widget.advice.clicks import why_stuck
from spider_widget.engine.errors import IllegalMoveError
from spider_widget.engine.losses import needs_search
from spider_widget.engine.moves import COLUMNS, DEAL, Move
from spider_widget.widget.inbox import STALE, Event, field, malformed
from spider_widget.widget.pointing import click_targets
from spider_widget.widget.table import Table


def _move(table: Table, event: Event) -> None:
    """`cards` go `from` a column `to` one that ends in `onto`, or else where a click goes."""
    cards = tuple(field(event, "cards", list))
    if not cards or any(type(card) is not int for card in cards):
        raise malformed("cards")
    position, piles = table.game.position, table.identities.at(table.game.node).columns
    source = _column(event, "from")
    if piles[source][-len(cards) :] != cards:
        raise IllegalMoveError(STALE)
    if event.get("to") is None:
        targets = click_targets(table).get((source, len(cards)))
    else:
        targets = [_column(event, "to")]
        if event.get("onto") != next(reversed(piles[targets[0]]), None):
            raise IllegalMoveError(STALE)
    if not targets or len(cards) > position.columns[source].run:
        raise IllegalMoveError(why_stuck(position, source, len(cards)))
    _play(table, Move(source, targets[0], len(cards)))


def _deal(table: Table, _: Event) -> None:
    _play(table, DEAL)


def _play(table: Table, move: Move) -> None:
    table.game.position.after(move)  # an illegal move is refused before any feature hears of it
    if all(feature.allows(move) for feature in table.features):
        table.play(move, by_hand=True)


def _undo(table: Table, _: Event) -> None:
    if table.game.undo() is None:
        table.say("There is nothing to undo.")


def _redo(table: Table, _: Event) -> None:
    if table.game.redo() is None:
        table.say("There is nothing to redo.")


def _hint(table: Table, _: Event) -> None:
    game, table.message = table.game, None
    if table.mode.hint():
        return
    if needs_search(game.position) and not game.no_undo:
        table.search(game.find_hints, lambda _: _show_hint(table))
    else:
        _show_hint(table)


def _show_hint(table: Table) -> None:
    game = table.game
    if game.hint():
        return
    if game.position.is_won:
        table.say("The game is won.")
    else:
        table.say(
            game.known_loss.reason if game.known_loss else "No way forward was found. Try Undo."
        )


def _paste(table: Table, event: Event) -> None:
    for feature in table.features:
        feature.pasted(field(event, "text", str))


def _column(event: Event, name: str) -> int:
    if (column := field(event, name, int)) not in range(COLUMNS):
        raise malformed(name)
    return column


HANDLERS = {
    "move": _move,
    "deal": _deal,
    "undo": _undo,
    "redo": _redo,
    "hint": _hint,
    "paste": _paste,
}
