"""A table as its pages see it: events in, states out. It knows of no transport."""

from collections.abc import Callable
from typing import Any

from spider_widget.engine.errors import IllegalMoveError
from spider_widget.engine.lock import LOCK
from spider_widget.engine.nodes import Identities
from spider_widget.widget.events import HANDLERS, STALE, Event, Inbox, field, malformed, one_by_one
from spider_widget.widget.opening import Site, open_table
from spider_widget.widget.protocol import CONTROLS, Copied
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Actions, encode
from spider_widget.widget.view import describe_table

_OVERTAKEN = "this game went on in another tab or notebook, so the table caught up instead"


class Connection:
    """`publish` gets each new `state`, which is a `protocol.State` made ready for JSON.

    `changed` hears of every change, also while no page has the table and nothing is published.
    `link` is the address of a page on which deal codes open. Without `saved`, the table
    leaves the store alone, whatever it is given.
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
        saved: bool = True,
    ) -> None:
        self._site, self._saved = site or Site(), saved
        self._state: dict[str, Any] | None = None  # None once it is out of date
        self._publish, self._changed, self._link = publish, changed, link
        self._mounted: dict[str, bool] = {}  # whether each page still has a view of the table
        self._answering = self._more_to_come = False
        self._inbox = Inbox()
        self._revision = self._last_tick = 0
        self._actions: Actions | None = None  # what can be pressed; None once it is out of date
        self._copied: Copied | None = None
        self.table = Table(self._redraw, self._moved)
        with self.table.changing():
            self._set_up(self.table, start, suits)

    @property
    def state(self) -> dict[str, Any]:
        with LOCK:
            return self._state or self._refresh()

    @property
    def is_left_behind(self) -> bool:
        """Whether it has been shown, and no page shows it any more."""
        return bool(self._mounted) and not any(self._mounted.values())

    def open(self, start: object) -> None:
        """Put a new table in this one's place, since what it is given decides its features."""
        with LOCK:
            earlier, table = self.table, Table(self._redraw, self._moved)
            table.take_options(earlier)
            with table.changing():
                self._set_up(table, start, None)
                self.table = table
                earlier.close()
                if self.is_left_behind:
                    table.store_hooks.put_away(with_its_page=False)

    def bring_out(self) -> None:
        """A table that was left behind is about to be shown again."""
        with self.table.changing(), self.table.reporting_errors():
            if self.is_left_behind:
                self._mounted = {}
                self.table.store_hooks.bring_out()

    def shrink(self) -> None:
        """Let go of all that can be worked out again."""
        self._state = self._actions = None
        self.table.identities = Identities(self.table.game.history.root)

    def receive(self, outbox: object) -> None:
        """The lock is let go after each event, so that observers see each position as it stands."""
        parts = one_by_one(outbox)
        for number, part in enumerate(parts, 1):
            with LOCK, self.table.changing():
                if self.table.closed:
                    return
                if number == 1:
                    with self.table.reporting_errors():
                        self.table.store_hooks.catch_up()
                self._inbox.receive(part, self._handle)
                self._answering, self._more_to_come = True, number < len(parts)

    def _set_up(self, table: Table, start: object, suits: int | None) -> None:
        try:
            open_table(table, start, suits, self._site, self._saved)
        except BaseException:
            table.close()
            raise

    def _redraw(self) -> None:
        self._revision += 1
        self._state = self._actions = None
        # Each run of a cell leaves a table behind on the same game. Those must not slow it down.
        is_wanted = not self._more_to_come and (self._answering or not self.is_left_behind)
        self._answering = self._more_to_come = False
        if is_wanted:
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
            elif kind != "poll":  # a poll only asks for the state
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
        mounted, had_it = event.get("mounted") is not False, self._mounted.get(client)
        self._mounted = {
            page: has_it
            for page, has_it in self._mounted.items()
            if page in self._inbox.acknowledged and page != client
        }
        with self._inbox.as_python():
            if mounted and event.get("leaving"):
                table.store_hooks.put_away(with_its_page=True)
            else:
                self._mounted[client] = mounted
                if not mounted:
                    table.store_hooks.put_away(with_its_page=False)
                elif not had_it:
                    table.store_hooks.bring_out()
            if visible:
                table.store_hooks.catch_up(thorough=True)
        if visible and event.get("arrived"):
            table.store_hooks.welcome_back()
        table.presence.report(client, visible)
        table.store_hooks.save_clock()

    def _tick(self, event: Event) -> None:
        """Every page sends ticks; only the first for each state counts."""
        if field(event, "base", int) > self._last_tick:
            self._last_tick = self._revision
            for feature in self.table.features:
                if feature.next_tick() is not None:
                    feature.tick()
