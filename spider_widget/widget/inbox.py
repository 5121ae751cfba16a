"""Events from the front end: each once, in order, and only on the cards that it was aimed at.

A client sends its whole outbox, every event not yet acknowledged, and may send it again.
"""

from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar

from spider_widget.advice.clicks import destinations, why_stuck
from spider_widget.engine.errors import IllegalMoveError, InvalidValueError
from spider_widget.engine.moves import COLUMNS, DEAL, Move
from spider_widget.widget.state import build_state

if TYPE_CHECKING:
    from spider_widget.widget.table import Table

MAX_CLIENTS = 50
MAX_CLIENT_NAME = 64

Event = dict[str, Any]
Value = TypeVar("Value")

_STALE = "the table changed before that arrived, so it was not played"


class _Other(Enum):
    """What changes a game, besides a page."""

    PYTHON = "a cell, a job or the opening of another game"
    TICK = "a line that plays itself"


class Inbox:
    def __init__(self, table: "Table") -> None:
        self.acknowledged: dict[str, int] = {}
        self._table = table
        self._client = ""
        self._origin: str | _Other = _Other.PYTHON
        self._changed_at: dict[str | _Other, int] = {}
        self._last_tick = 0
        self._handlers = {
            "move": self._move,
            "deal": self._deal,
            "undo": self._undo,
            "redo": self._redo,
            "hint": self._hint,
            "press": self._press,
            "tick": self._tick,
            "presence": self._report,
        }

    def receive(self, outbox: object) -> None:
        if not isinstance(outbox, dict):
            return
        client, events = outbox.get("client"), outbox.get("events")
        if type(client) is not str or len(client) > MAX_CLIENT_NAME or type(events) is not list:
            return
        last = self.acknowledged.pop(client, 0)
        for event in events:
            if isinstance(event, dict) and type(event.get("seq")) is int and event["seq"] > last:
                last, self._client = event["seq"], client
                self._handle(event)
        self.acknowledged[client] = last
        if len(self.acknowledged) > MAX_CLIENTS:
            del self.acknowledged[next(iter(self.acknowledged))]

    def note_change(self, another_game: bool = False) -> None:
        """The position has changed, as the next state will show."""
        self._changed_at[_Other.PYTHON if another_game else self._origin] = self._table.revision + 1

    def _handle(self, event: Event) -> None:
        self._origin = _Other.TICK if event.get("type") == "tick" else self._client
        try:
            with self._table.reporting_errors():
                handler = self._handlers.get(_field(event, "type", str))
                if handler is None:
                    raise _malformed("type")
                handler(event)
        finally:
            self._origin = _Other.PYTHON

    def _check_aim(self, event: Event) -> None:
        self._check_playable()
        self._check_seen(event)

    def _check_playable(self) -> None:
        if self._table.view_only:
            raise IllegalMoveError("this table is for viewing only")

    def _check_seen(self, event: Event, excused: _Other | None = None) -> None:
        """An action must not land after a change that its sender neither made nor saw."""
        base = _field(event, "base", int)
        for origin, revision in self._changed_at.items():
            if revision > base and origin not in (self._client, excused):
                raise IllegalMoveError(_STALE)

    def _move(self, event: Event) -> None:
        """`cards` go `from` a column `to` one that ends in `onto`, or else where a click goes."""
        self._check_aim(event)
        table, cards = self._table, tuple(_field(event, "cards", list))
        if not cards or any(type(card) is not int for card in cards):
            raise _malformed("cards")
        position, piles = table.game.position, table.identities.at(table.game.node).columns
        source = _field(event, "from", int)
        if source not in range(COLUMNS):
            raise _malformed("from")
        if piles[source][-len(cards) :] != cards:
            raise IllegalMoveError(_STALE)
        if event.get("to") is None:
            targets = destinations(position).get((source, len(cards)))
        else:
            targets = [_field(event, "to", int)]
            if targets[0] not in range(COLUMNS):
                raise _malformed("to")
            if event.get("onto") != next(reversed(piles[targets[0]]), None):
                raise IllegalMoveError(_STALE)
        if not targets or len(cards) > position.columns[source].run:
            raise IllegalMoveError(why_stuck(position, source, len(cards)))
        table.game.play_by_hand(Move(source, targets[0], len(cards)), variation=table.study)

    def _deal(self, event: Event) -> None:
        self._check_aim(event)
        self._table.game.play_by_hand(DEAL, variation=self._table.study)

    def _undo(self, event: Event) -> None:
        self._check_aim(event)
        if self._table.game.undo() is None:
            self._table.say("There is nothing to undo.")

    def _redo(self, event: Event) -> None:
        self._check_aim(event)
        if self._table.game.redo() is None:
            self._table.say("There is nothing to redo.")

    def _hint(self, _: Event) -> None:
        self._check_playable()
        table, game = self._table, self._table.game
        table.message = None
        if any(feature.hint() for feature in table.features) or game.hint():
            return
        if game.position.is_won:
            table.say("The game is won.")
        else:
            table.say(game.loss.reason if game.loss else "No way forward was found. Try Undo.")

    def _press(self, event: Event) -> None:
        table, name = self._table, _field(event, "id", str)
        if name.startswith(("panels/", "ending/")) and not name.endswith(":close"):
            self._check_seen(event, excused=_Other.TICK)  # or a line could not be stopped
        build_state(table)  # earlier events may have changed what is on offer
        if name not in table.registry.actions:
            return
        action, takes = table.registry.actions[name]
        result = action(_field(event, "value", takes)) if takes else action()
        if name.endswith(":copy"):
            table.copied = {"client": self._client, "text": str(result)}

    def _tick(self, event: Event) -> None:
        """Every page sends ticks; only the first for each state counts."""
        if _field(event, "base", int) > self._last_tick:
            self._last_tick = self._table.revision
            for feature in self._table.features:
                if feature.next_tick() is not None:
                    feature.tick()

    def _report(self, event: Event) -> None:
        self._table.presence.report(self._client, _field(event, "visible", bool))
        for feature in self._table.features:
            feature.clock_changed()


def _field(event: Event, name: str, kind: type[Value]) -> Value:
    value = event.get(name)
    if type(value) is not kind:
        raise _malformed(name)
    return value


def _malformed(name: str) -> InvalidValueError:
    return InvalidValueError(f"an event from the page was ignored: its {name} made no sense")
