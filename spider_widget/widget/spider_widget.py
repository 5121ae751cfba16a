"""The Jupyter widget: a table, carried over traits."""

import sys
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import Any
from weakref import WeakSet

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.engine.lock import LOCK

STATIC = Path(__file__).parent / "static"
_BUNDLE, _STYLE, _ASLEEP = (
    (STATIC / name).read_text(encoding="utf-8") for name in ("table.js", "table.css", "asleep.js")
)

_awake: "WeakSet[SpiderWidget]" = WeakSet()


class SpiderWidget(anywidget.AnyWidget):
    """A table of Spider Solitaire.

    `SpiderWidget()` resumes the player's game, and `SpiderWidget("A7K3Q", suits=2)` their game on
    that deal. Given a `Game`, `Position` or `Solution`, it touches no save and no statistic.
    """

    _esm = _BUNDLE
    _css = _STYLE
    # ipywidgets 7 would display itself with this, and leave out the picture.
    _ipython_display_ = None

    # The state, as patches.py says. They are text, because JupyterLite drops every None.
    _whole = traitlets.Unicode(read_only=True).tag(sync=True, echo_update=False)
    _patch = traitlets.Unicode(read_only=True).tag(sync=True, echo_update=False)
    _outbox = traitlets.Any(None).tag(sync=True, echo_update=False)

    score = traitlets.Int(read_only=True)
    status = traitlets.Unicode(read_only=True)
    move_count = traitlets.Int(read_only=True)

    study = traitlets.Bool(False, help="Show the study board")
    face_up = traitlets.Bool(False, help="Show the hidden cards, which marks the game as assisted")
    view_only = traitlets.Bool(False, help="Let nobody move the cards")
    four_colour = traitlets.Bool(False, help="Give each suit its own colour")

    def __init__(self, game: object = None, suits: int | None = None, **traits: Any) -> None:
        from spider_widget.widget.connection import Connection
        from spider_widget.widget.patches import Sender

        self._ready = self._asleep = False
        if unknown := sorted(traits.keys() - self.class_trait_names()):
            raise TypeError(
                f"SpiderWidget has no option {unknown[0]}; it has {', '.join(_OPTIONS)}"
            )
        self._sender = Sender()
        self._connection = Connection(game, suits, publish=self._publish, changed=self._changed)
        self._table = self._connection.table
        try:
            super().__init__(**traits)
        except BaseException:
            self.close()
            raise
        self._ready = True
        with self._table.changing():
            for name in traits.keys() & _OPTIONS:
                self._set_option(name, traits[name])
            for other in list(_awake):
                if other._connection.is_left_behind:
                    other._sleep()
            _awake.add(self)
        self.on_msg(_resent)
        # A cell may hold the game itself, and move in it without asking this table for it.
        if shell := get_ipython():
            shell.events.register("pre_run_cell", self._before_cell)
            self._table.on_close.callback(
                shell.events.unregister, "pre_run_cell", self._before_cell
            )

    @property
    def game(self) -> Game:
        """The game on the table. Calls on it redraw the table; moves on the table change it."""
        self._wake()
        self._table.catch_up()
        return self._table.game

    def mark(self, cards: Any = (), arrows: Any = (), caption: str = "") -> None:
        """Ring cards ("7H", "c:7H"), draw arrows ("ab3") and add a caption; `mark()` clears them.

        They belong to the present position, and are saved and copied with the game.
        """
        from spider_widget.drawing.marks import marks_on

        with self._table.changing():
            game = self._table.game
            marks = marks_on(game.position, cards=cards, arrows=arrows, caption=caption)
            game.apply([Action("marks", game.node.id, marks.to_text())])

    def set_state(self, sync_data: dict[str, Any]) -> None:
        # With subshells, each browser tab's messages arrive on a thread of their own.
        with LOCK:
            # Events skip the trait's validation and observers, which would delay their answer.
            if "_outbox" in sync_data:
                self._connection.receive(sync_data["_outbox"])
            if rest := {
                name: v for name, v in sync_data.items() if name not in (*_SENT, "_outbox")
            }:
                super().set_state(rest)

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        if key is None and self._ready and not self._asleep:
            _ = self._state  # a table that no page was showing has not kept its traits up
        return super().get_state(key, drop_defaults)

    def close(self) -> None:
        # ipywidgets also calls this from __del__, when threads may no longer be able to run.
        if hasattr(self, "_table") and not sys.is_finalizing():
            self._table.close()
            _awake.discard(self)
        super().close()

    @property
    def _state(self) -> dict[str, Any]:
        return self._connection.state

    @traitlets.default("_whole")
    def _first_state(self) -> str:
        return self._sender.encode(self._state)[1]

    @traitlets.observe("study", "face_up", "view_only", "four_colour")
    def _option_changed(self, change: Any) -> None:
        if self._ready and change["new"] != getattr(self._table, change["name"]):
            self._set_option(change["name"], change["new"])

    def _before_cell(self, _: object) -> None:
        self._table.catch_up()

    def _sleep(self) -> None:
        """Each run of a cell leaves a table behind, whose state the notebook loads and may save."""
        _awake.discard(self)
        self._asleep, self._sender = True, type(self._sender)()
        self._connection.shrink()
        self._send_together(_esm=_ASLEEP, _css="", _whole='{"revision":0}', _patch="")

    def _wake(self) -> None:
        with LOCK:
            if self._asleep:
                whole = self._sender.encode(self._state)[1]
                self._asleep = False
                _awake.add(self)
                self._send_together(_esm=_BUNDLE, _css=_STYLE, _whole=whole)

    def _send_together(self, **traits: str) -> None:
        with self.hold_sync():
            for name, text in traits.items():
                self.set_trait(name, text)

    def _set_option(self, name: str, value: bool) -> None:
        with self._table.changing():
            if name == "face_up":
                self._table.show_face_up(value)
            elif name == "four_colour":
                self._table.set(name, value)
            else:
                setattr(self._table, name, value)
            if name == "view_only":
                self._table.close_sheet()

    def _publish(self, state: dict[str, Any]) -> None:
        if self._ready and not self._asleep:
            kind, text = self._sender.encode(state)
            self.set_trait(f"_{kind}", text)

    def _changed(self) -> None:
        # An observer may move in turn, so each value is read when its turn comes.
        for name, read in _MIRRORED.items() if self._ready else ():
            if (value := read(self._table)) != getattr(self, name):
                with self._table.reporting_errors():
                    self.set_trait(name, value)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Adds a picture, for wherever the widget cannot run."""
        bundle = super()._repr_mimebundle_(**options)
        if bundle is not None:
            table = self._table
            bundle[0]["image/svg+xml"] = picture = self.game.position.to_svg(
                marks=self.game.node.marks,
                face_up=table.face_up,
                four_colour=self.four_colour,
            )
            if _is_unattended():
                # Its export keeps the widget alone of this output, and cannot draw that offline.
                html = f'<div class="spider-widget-picture">{picture}</div>'
                publish_display_data({"text/html": html})  # type: ignore[no-untyped-call]
        return bundle

    def __repr__(self) -> str:
        return f"SpiderWidget({self._table.game!r})"


_SENT = ("_whole", "_patch")
_OPTIONS = ("study", "face_up", "view_only", "four_colour")
_MIRRORED: dict[str, Callable[[Any], object]] = {
    "move_count": attrgetter("game.node.depth"),
    "score": attrgetter("game.score"),
    "status": lambda table: str(table.game.known_status),
    **{name: attrgetter(name) for name in _OPTIONS},
}


def _is_unattended() -> bool:
    """Whether a program such as nbconvert runs the cell. No page has sent it, to give it input."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return request.get("content", {}).get("allow_stdin") is False


def _resent(widget: SpiderWidget, content: object, _buffers: object) -> None:
    """An outbox that was not acknowledged in time comes again as a message.

    So does a page's request for a whole state that it missed, or for a sleeping table's bundle.
    """
    if content == {"missed": "whole"}:
        widget.send_state(_SENT)
    elif content == {"missed": "bundle"}:
        widget._wake()
    else:
        widget._connection.receive(content)
