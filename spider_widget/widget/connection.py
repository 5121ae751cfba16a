"""A table as its pages see it: events in, states out. It knows of no transport."""

from collections.abc import Callable
from typing import Any

from spider_widget.engine.errors import IllegalMoveError
from spider_widget.widget.inbox import Event, Inbox, field, malformed
from spider_widget.widget.opening import open_table
from spider_widget.widget.playing import HANDLERS
from spider_widget.widget.protocol import CONTROLS, Copied
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Actions, encode
from spider_widget.widget.view import describe_table


class Connection:
    """`publish` gets each new `state`, which is a `protocol.State` made ready for JSON.

    `link` is the address of a page on which deal codes open.
    """

    def __init__(
        self,
        start: object = None,
        suits: int | None = None,
        *,
        publish: Callable[[dict[str, Any]], object] = lambda _: None,
        link: str = "",
    ) -> None:
        self.table = Table(self._redraw, self._moved)
        self.state: dict[str, Any] = {}
        self._publish, self._link = publish, link
        self._inbox = Inbox()
        self._revision = self._last_tick = 0
        self._actions: Actions | None = None  # what can be pressed; None once it is out of date
        self._copied: Copied | None = None
        with self.table.changing():
            try:
                open_table(self.table, start, suits)
            except BaseException:
                self.table.close()
                raise

    def receive(self, outbox: object) -> None:
        with self.table.changing():
            if not self.table.closed:
                self._inbox.receive(outbox, self._handle)

    def _redraw(self) -> None:
        self._revision += 1
        self.state, self._actions = self._describe()
        self._copied = None
        self._publish(self.state)

    def _describe(self) -> tuple[dict[str, Any], Actions]:
        for feature in self.table.features:
            feature.after_event()
        acknowledged = self._inbox.acknowledged
        state = {
            **describe_table(self.table, self._revision, acknowledged, self._link, self._copied)
        }
        actions: Actions = {}
        return state | {name: encode(state[name], name, actions) for name in CONTROLS}, actions

    def _moved(self, another_game: bool) -> None:
        self._inbox.note_change(self._revision + 1, another_game)

    def _handle(self, event: Event) -> None:
        with self.table.reporting_errors():
            kind = field(event, "type", str)
            if kind in HANDLERS:
                self._play(kind, event)
            elif kind == "press":
                self._press(event)
            elif kind == "tick":
                self._tick(event)
            elif kind == "presence":
                self.table.presence.report(self._inbox.client, field(event, "visible", bool))
                self.table.save_clock()
            else:
                raise malformed("type")
        self._actions = None

    def _play(self, kind: str, event: Event) -> None:
        if self.table.view_only:
            raise IllegalMoveError("this table is for viewing only")
        if kind != "hint":
            self._inbox.check_seen(event)
        HANDLERS[kind](self.table, event)

    def _press(self, event: Event) -> None:
        name = field(event, "id", str)
        if name.startswith(("panels/", "ending/")) and not name.endswith(":close"):
            # A line that plays itself changes the position all the time, yet Stop must work.
            self._inbox.check_seen(event, despite_ticks=True)
        # An earlier event of the same outbox may have changed what is on offer.
        actions = self._describe()[1] if self._actions is None else self._actions
        if name not in actions:
            return
        action, takes = actions[name]
        result = action(field(event, "value", takes)) if takes else action()
        if name.endswith(":copy"):
            self._copied = {"client": self._inbox.client, "text": str(result)}

    def _tick(self, event: Event) -> None:
        """Every page sends ticks; only the first for each state counts."""
        if field(event, "base", int) > self._last_tick:
            self._last_tick = self._revision
            for feature in self.table.features:
                if feature.next_tick() is not None:
                    feature.tick()
