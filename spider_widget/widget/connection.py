"""A table as its pages see it: events in, states out. It knows of no transport."""

from collections.abc import Callable
from typing import Any

from spider_widget.engine.errors import IllegalMoveError
from spider_widget.engine.identities import Identities
from spider_widget.engine.lock import LOCK
from spider_widget.widget.inbox import STALE, Event, Inbox, field, malformed
from spider_widget.widget.opening import Site, open_table
from spider_widget.widget.playing import HANDLERS
from spider_widget.widget.protocol import CONTROLS, Copied
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Actions, encode
from spider_widget.widget.view import describe_table

_OVERTAKEN = "this game went on in another tab or notebook, so the table caught up instead"


class Connection:
    """`publish` gets each new `state`, which is a `protocol.State` made ready for JSON.

    `changed` hears of every change, also while no page has the table and nothing is published.
    `link` is the address of a page on which deal codes open.
    """

    def __init__(
        self,
        start: object = None,
        suits: int | None = None,
        *,
        publish: Callable[[dict[str, Any]], object] = lambda _: None,
        changed: Callable[[], object] = lambda: None,
        link: str = "",
        site: Site | None = None,
    ) -> None:
        self.table = Table(self._redraw, self._moved)
        self._state: dict[str, Any] | None = None  # None once it is out of date
        self._publish, self._changed, self._link = publish, changed, link
        self._mounted: dict[str, bool] = {}  # whether each page still has a view of the table
        self._answering = False
        self._inbox = Inbox()
        self._revision = self._last_tick = 0
        self._actions: Actions | None = None  # what can be pressed; None once it is out of date
        self._copied: Copied | None = None
        with self.table.changing():
            try:
                open_table(self.table, start, suits, site or Site())
            except BaseException:
                self.table.close()
                raise

    @property
    def state(self) -> dict[str, Any]:
        with LOCK:
            return self._state or self._refresh()

    @property
    def is_left_behind(self) -> bool:
        """Whether it has been shown, and no page shows it any more."""
        return bool(self._mounted) and not any(self._mounted.values())

    def shrink(self) -> None:
        """Let go of all that can be worked out again."""
        self._state = self._actions = None
        self.table.identities = Identities(self.table.game.history.root)

    def receive(self, outbox: object) -> None:
        table = self.table
        with table.changing():
            if not table.closed:
                self._answering = True
                with table.reporting_errors():
                    table.keeper.catch_up()
                self._inbox.receive(outbox, self._handle)

    def _redraw(self) -> None:
        self._revision += 1
        self._state = self._actions = None
        # Each run of a cell leaves a table behind on the same game. Those must not slow it down.
        if self._answering or not self.is_left_behind:
            self._answering = False
            self._refresh()
        self._changed()

    def _refresh(self) -> dict[str, Any]:
        state, self._actions = self._describe()
        self._state, self._copied = state, None
        self._publish(state)
        return state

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
                self._presence(event)
            elif kind != "poll":  # which only asks for the state
                raise malformed("type")
        self._actions = None

    def _play(self, kind: str, event: Event) -> None:
        if self.table.view_only:
            raise IllegalMoveError("this table is for viewing only")
        if kind not in ("hint", "paste"):
            self._check_seen(event)
        HANDLERS[kind](self.table, event)

    def _press(self, event: Event) -> None:
        name = field(event, "id", str)
        if name.startswith(("panels/", "ending/", "offers/")) and not name.endswith(":close"):
            # A line that plays itself changes the position all the time, yet Stop must work.
            self._check_seen(event, despite_ticks=True)
        # An earlier event of the same outbox may have changed what is on offer.
        actions = self._describe()[1] if self._actions is None else self._actions
        if name not in actions:
            return
        action, takes = actions[name]
        result = action(field(event, "value", takes)) if takes else action()
        if name.endswith(":copy"):
            self._copied = {"client": self._inbox.client, "text": str(result)}

    def _check_seen(self, event: Event, despite_ticks: bool = False) -> None:
        if not self._inbox.has_seen(event, despite_ticks):
            raise IllegalMoveError(_OVERTAKEN if self.table.has_caught_up else STALE)

    def _presence(self, event: Event) -> None:
        table, client, visible = self.table, self._inbox.client, field(event, "visible", bool)
        self._mounted = {
            page: mounted
            for page, mounted in self._mounted.items()
            if page in self._inbox.acknowledged
        } | {client: event.get("mounted") is not False}
        if visible:
            with self._inbox.as_python():
                table.keeper.catch_up(thorough=True)
            if event.get("arrived"):
                table.keeper.welcome_back()
        table.presence.report(client, visible)
        table.keeper.save_clock()

    def _tick(self, event: Event) -> None:
        """Every page sends ticks; only the first for each state counts."""
        if field(event, "base", int) > self._last_tick:
            self._last_tick = self._revision
            for feature in self.table.features:
                if feature.next_tick() is not None:
                    feature.tick()
