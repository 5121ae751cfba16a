"""Events from the pages: the order in which they count, and what each does on the table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Any, TypeVar

from spider_widget.advice.hints import why_stuck
from spider_widget.engine.errors import IllegalMoveError, InvalidValueError
from spider_widget.engine.moves import COLUMNS, DEAL, Move
from spider_widget.engine.progress.lines import needs_search
from spider_widget.widget.table import Table
from spider_widget.widget.view import click_targets

# Each event is handled once, in order, and never after a change that its sender missed.
#
# A page sends its whole outbox, every event not yet acknowledged, and may send it again.

MAX_CLIENTS = 50
MAX_CLIENT_NAME = 64
STALE = "the table changed before that arrived, so it was not played"

Event = dict[str, Any]
Value = TypeVar("Value")


class _Other(Enum):
    """What changes a game, besides a page."""

    PYTHON = "a cell, a job or the opening of another game"
    TICK = "a line that plays itself"


class Inbox:
    def __init__(self) -> None:
        self.acknowledged: dict[str, int] = {}
        self.client = ""  # the sender of the event that is being handled
        self._origin: str | _Other = _Other.PYTHON
        self._changed_at: dict[str | _Other, int] = {}

    def receive(self, outbox: object, handle: Callable[[Event], None]) -> None:
        if not isinstance(outbox, dict):
            return
        client, events = outbox.get("client"), outbox.get("events")
        if type(client) is not str or len(client) > MAX_CLIENT_NAME or type(events) is not list:
            return
        last = self.acknowledged.pop(client, 0)
        for event in events:
            if isinstance(event, dict) and type(event.get("seq")) is int and event["seq"] > last:
                last, self.client = event["seq"], client
                self._origin = _Other.TICK if event.get("type") == "tick" else client
                try:
                    handle(event)
                finally:
                    self._origin = _Other.PYTHON
        self.acknowledged[client] = last
        if len(self.acknowledged) > MAX_CLIENTS:
            del self.acknowledged[next(iter(self.acknowledged))]

    def note_change(self, revision: int, another_game: bool) -> None:
        """The position has changed, as the state of that revision will show."""
        self._changed_at[_Other.PYTHON if another_game else self._origin] = revision

    @contextmanager
    def as_python(self) -> Iterator[None]:
        """For a change that an event brings about, but that its sender does not know of."""
        origin, self._origin = self._origin, _Other.PYTHON
        try:
            yield
        finally:
            self._origin = origin

    def has_seen(self, event: Event, despite_ticks: bool = False) -> bool:
        """False if the position has changed since the event's `base`, other than by its sender."""
        base, excused = field(event, "base", int), _Other.TICK if despite_ticks else None
        return all(
            revision <= base or origin in (self.client, excused)
            for origin, revision in self._changed_at.items()
        )


def one_by_one(outbox: object) -> list[object]:
    """An outbox for each of the events, and at least one."""
    if isinstance(outbox, dict) and type(events := outbox.get("events")) is list and events:
        return [outbox | {"events": [event]} for event in events]
    return [outbox]


def field(event: Event, name: str, kind: type[Value]) -> Value:
    value = event.get(name)
    if type(value) is not kind:
        raise malformed(name)
    return value


def malformed(name: str) -> InvalidValueError:
    return InvalidValueError(f"an event from the page was ignored: its {name} made no sense")


# What a move, deal, undo, redo, hint or paste from a page does on the table.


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
        table.after_lock(game.find_hints, lambda _: _show_hint(table))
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
