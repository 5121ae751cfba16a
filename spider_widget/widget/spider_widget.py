"""The Jupyter widget: a table, carried over traits."""

from __future__ import annotations

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from spider_widget.engine.errors import InvalidValueError
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.engine.lock import LOCK
from spider_widget.widget.protocol import Sender
from spider_widget.widget.settings import Setting

if TYPE_CHECKING:
    from spider_widget.advice.hints import Hint
    from spider_widget.analysis.review import Review
    from spider_widget.analysis.solver import Solution
    from spider_widget.engine.cards import Card
    from spider_widget.engine.moves import Move, Moves
    from spider_widget.engine.position import Position
    from spider_widget.teaching.lesson import Lesson
    from spider_widget.widget.table import Table


STATIC = Path(__file__).parent / "static"
_LOADER, _BUNDLE, _STYLE = (
    (STATIC / name).read_text(encoding="utf-8") for name in ("loader.js", "table.js", "table.css")
)


class _GameTrait(traitlets.TraitType):  # type: ignore[type-arg]  # not generic in Colab's version
    """It is set to whatever a table can be opened on, and gives the game that came of that."""

    def get(self, widget: Any, cls: Any = None) -> Game:
        table: Table = widget._table
        table.catch_up()
        return table.game

    def set(self, widget: Any, value: object) -> None:
        widget._open(value)


class SpiderWidget(anywidget.AnyWidget):
    """A table of Spider Solitaire. To show it, end a notebook cell with it.

    Args:
        game: What to put on the table. By default it is your saved game, or a new one. A deal code
            such as "A7K3Q-2" opens your game on that deal. A `Game` or a `Position` gives a live
            view, which is neither saved nor counted. A `Solution` or a `Review` shows its moves,
            and a `lessons.Lesson` its steps. A text such as "A7K3Q-1 B0000-2 no undo" is a
            challenge.
        suits: 1, 2 or 4. With no `game`, it opens your latest game with that many suits.
        study: Whether to show the study board. By default a solution or a review shows it.
        face_up: True shows the face-down cards, and the game then counts as assisted.
        view_only: True lets nobody move the cards. The study board can still step through them.
        four_colour: Whether diamonds are blue and clubs green. By default your saved choice holds.
        **traits: The traits of any ipywidgets widget, such as `layout`.

    The four options and the attributes below are traits, which can be observed and linked. The
    options and `game` can also be assigned later.

    Attributes:
        game: The `Game` on the table. Moves made on it appear there. After New game, and in a
            lesson or a review, it is another object. It can be given whatever the argument takes.
        position: The present `Position`, with its hidden cards unknown.
        last_move: The `Move` that led to it, or None at the start.
        hint: The `Hint` on show, or None. A lesson's own hints are only text, and are not here.
        score: The score.
        move_count: The number of moves from the start.
        status: "playing", "won" or "lost".

    Example:
        >>> table = SpiderWidget(Game("A7K3Q-2"), four_colour=True)
        >>> table.game.play("fh deal")
        >>> table.score, table.move_count
        (498, 2)
    """

    _esm = _LOADER
    _css = _STYLE
    # ipywidgets 7 would display itself with this, and leave out the picture.
    _ipython_display_ = None

    # The table's code, for the loader. It is apart from `_esm`, which a host may refuse to change.
    _bundle = traitlets.Unicode(_BUNDLE, read_only=True).tag(sync=True, echo_update=False)
    # The state, as `Sender` encodes it. Both are JSON text, because JupyterLite drops every None.
    _whole = traitlets.Unicode(read_only=True).tag(sync=True, echo_update=False)
    _patch = traitlets.Unicode(read_only=True).tag(sync=True, echo_update=False)
    _outbox = traitlets.Any(None).tag(sync=True, echo_update=False)

    game: traitlets.TraitType[Game, object] = _GameTrait(
        help="The game on the table. It can be given whatever SpiderWidget() takes"
    )
    position: traitlets.TraitType[Position, Position] = traitlets.TraitType(
        read_only=True, help="The position, with its hidden cards unknown"
    )
    last_move: traitlets.TraitType[Move | None, Move | None] = traitlets.TraitType(
        None, allow_none=True, read_only=True, help="The move that led to the position"
    )
    hint: traitlets.TraitType[Hint | None, Hint | None] = traitlets.TraitType(
        None, allow_none=True, read_only=True, help="The hint on show"
    )
    score = traitlets.Int(read_only=True, help="The score")
    status = traitlets.Unicode(read_only=True, help="Playing, won or lost")
    move_count = traitlets.Int(read_only=True, help="The number of moves from the start")

    study = traitlets.Bool(False, help="Show the study board")
    face_up = traitlets.Bool(False, help="Show the hidden cards, which marks the game as assisted")
    view_only = traitlets.Bool(False, help="Let nobody move the cards")
    four_colour = traitlets.Bool(False, help="Give each suit its own colour")

    def __init__(
        self,
        game: str | Game | Position | Solution | Review | Lesson | None = None,
        suits: int | None = None,
        *,
        study: bool | None = None,
        face_up: bool = False,
        view_only: bool = False,
        four_colour: bool | None = None,
        **traits: Any,
    ) -> None:
        from spider_widget.widget.connection import Connection

        # An option that was not asked for stays as the table opens it.
        asked = zip(_OPTIONS, (study, face_up or None, view_only or None, four_colour), strict=True)
        traits |= {name: value for name, value in asked if value is not None}
        self._ready = self._asleep = self._mirroring = False
        if unknown := sorted(traits.keys() - self.class_trait_names()):
            raise TypeError(
                f"SpiderWidget has no option {unknown[0]}; it has {', '.join(_OPTIONS)}"
            )
        self._sender = Sender()
        self._news: deque[traitlets.Bunch] = deque()  # changes that observers have yet to hear of
        self._telling = threading.Lock()
        self._connection = Connection(
            game, suits, publish=self._publish, changed=self._changed, saved=not _has_visitors()
        )
        self._last_game = self._table.game
        # A cell may hold the game itself, and move in it without asking this table for it.
        if shell := get_ipython():
            shell.events.register("pre_run_cell", self._before_cell)
        self._shell = shell
        try:
            super().__init__(**traits)
        except BaseException:
            self.close()
            raise
        self._ready = True
        with self._table.changing():
            for name in traits.keys() & _OPTIONS:
                self._set_option(name, traits[name])
        self.on_msg(_resent)

    def mark(
        self, cards: str | Iterable[str | Card] = (), arrows: Moves = (), caption: str = ""
    ) -> None:
        """Draw rings, arrows and a caption on the table. With no arguments, clear them.

        They belong to the present position, and are saved and copied with the game.

        Args:
            cards: The cards to ring, such as "7S 8H", written as for `Position.to_svg`.
            arrows: The moves to draw, such as "fh", also written as for `Position.to_svg`.
            caption: A text to show with them.

        Example:
            >>> table = SpiderWidget(Game("A7K3Q-2"))
            >>> table.mark(cards="7S 8H", arrows="fh", caption="Which card turns?")
        """
        from spider_widget.drawing.overlay import marks_on

        with self._table.changing():
            game = self._table.game
            marks = marks_on(game.position, cards=cards, arrows=arrows, caption=caption)
            game.apply([Action("marks", game.node.id, marks.to_text())])

    def set_state(self, sync_data: dict[str, Any]) -> None:
        # Events skip the trait's validation and observers, which would delay their answer.
        if "_outbox" in sync_data:
            self._connection.receive(sync_data["_outbox"])
        if rest := {name: v for name, v in sync_data.items() if name not in (*_SENT, "_outbox")}:
            # With subshells, each browser tab's messages arrive on a thread of their own.
            with LOCK:
                super().set_state(rest)

    def notify_change(self, change: traitlets.Bunch) -> None:
        if self._mirroring and change.name in _MIRRORED:
            self._news.append(change)
        else:
            super().notify_change(change)

    def close(self) -> None:
        """Remove the table from the page, and end its background work. A saved game stays saved.

        Example:
            >>> SpiderWidget().close()
        """
        # ipywidgets also calls this from __del__, when threads may no longer be able to run.
        if hasattr(self, "_shell") and not sys.is_finalizing():
            self._table.close()
            if self._shell:
                self._shell.events.unregister("pre_run_cell", self._before_cell)
                self._shell = None
        super().close()

    @property
    def _table(self) -> Table:
        return self._connection.table

    @property
    def _state(self) -> dict[str, Any]:
        return self._connection.state

    @traitlets.default("_whole")
    def _first_state(self) -> str:
        return self._sender.encode(self._state)[1]

    @traitlets.observe("study", "face_up", "view_only", "four_colour")
    def _option_changed(self, change: Any) -> None:
        # By the time a change is told, there may have been another.
        name = change["name"]
        with LOCK:
            if self._ready and getattr(self, name) != getattr(self._table, name):
                self._set_option(name, getattr(self, name))

    def _open(self, start: object) -> None:
        with LOCK:
            if self._table.closed:
                raise InvalidValueError("this table is closed; make another with SpiderWidget()")
            if start is not self._table.game:
                self._connection.open(start)

    def _before_cell(self, _: object) -> None:
        self._table.catch_up()

    def _sleep(self) -> None:
        """Empty the traits of a table that no page shows, or the notebook would save them."""
        self._asleep, self._sender = True, type(self._sender)()
        self._connection.shrink()
        self._send_together(_bundle="", _css="", _whole='{"revision":0}', _patch="")

    def _send_together(self, **traits: str) -> None:
        with self.hold_sync():
            for name, text in traits.items():
                self.set_trait(name, text)

    def _set_option(self, name: str, value: bool) -> None:
        with self._table.changing():
            if name == "face_up":
                self._table.show_face_up(value)
            elif name == "four_colour":
                self._table.set(Setting.FOUR_COLOUR, value)
            else:
                setattr(self._table, name, value)
            if name == "view_only":
                self._table.close_sheet()

    def _publish(self, state: dict[str, Any]) -> None:
        if not self._ready or self._connection.is_left_behind:
            return
        kind, text = self._sender.encode(state)
        if self._asleep:
            self._asleep = False
            self._send_together(_bundle=_BUNDLE, _css=_STYLE, _whole=text)
        else:
            self.set_trait(f"_{kind}", text)

    def _changed(self) -> None:
        """Every trait is set before any observer is called, and observers run outside the lock."""
        if not self._ready:
            return
        if self._connection.is_left_behind and not self._asleep:
            self._sleep()
        table, before = self._table, self._last_game
        if table.game is not before:
            self._last_game = table.game
            change = {"name": "game", "old": before, "new": table.game}
            self._news.append(traitlets.Bunch(change, owner=self, type="change"))
        self._mirroring = True
        try:
            for name, read in _MIRRORED.items():
                self.set_trait(name, read(table))
        finally:
            self._mirroring = False
        if self._news:
            LOCK.when_free(self._tell_observers)

    def _tell_observers(self) -> None:
        """In order, one at a time. What an observer or another thread changes joins the queue."""
        while self._news and self._telling.acquire(blocking=False):
            try:
                if self._news:
                    super().notify_change(self._news.popleft())
            except Exception:
                with self._table.changing(), self._table.reporting_errors():
                    raise
            finally:
                self._telling.release()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Adds a picture, for wherever the widget cannot run."""
        bundle = super()._repr_mimebundle_(**options)
        if bundle is not None:
            self._connection.bring_out()
            table = self._table
            bundle[0]["image/svg+xml"] = picture = self.game.position.to_svg(
                marks=self.game.node.marks,
                face_up=table.face_up,
                four_colour=self.four_colour,
            )
            if _is_unattended():
                # nbconvert exports only the widget of this bundle, which cannot be drawn offline,
                # so the picture is also sent as an output of its own.
                html = (
                    f'<div class="spider-widget-picture" data-of="{self.model_id}">{picture}</div>'
                )
                publish_display_data({"text/html": html})  # type: ignore[no-untyped-call]
        return bundle

    def __repr__(self) -> str:
        return f"SpiderWidget({self._table.game!r})"


_STATE = ("_whole", "_patch")
_SENT = (*_STATE, "_bundle")
_OPTIONS = ("study", "face_up", "view_only", "four_colour")
_MIRRORED: dict[str, Callable[[Any], object]] = {
    "position": lambda table: table.game.position.masked(),
    "last_move": attrgetter("game.node.move"),
    "hint": attrgetter("game.shown_hint"),
    "move_count": attrgetter("game.node.depth"),
    "score": attrgetter("game.score"),
    "status": lambda table: str(table.game.known_status),
    **{name: attrgetter(name) for name in _OPTIONS},
}


def _has_visitors() -> bool:
    """Voilà and `marimo run` serve everybody from one account, which has one saved game."""
    marimo = sys.modules.get("marimo")
    is_marimo_app = marimo is not None and marimo.app_meta().mode == "run"
    return is_marimo_app or "VOILA_KERNEL_ID" in os.environ


def _is_unattended() -> bool:
    """Whether a program such as nbconvert runs the cell. No page has sent it, to give it input."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return request.get("content", {}).get("allow_stdin") is False


def _resent(widget: SpiderWidget, content: object, _buffers: object) -> None:
    """An outbox that was not acknowledged in time comes again as a message.

    So does a page's request for a whole state that it missed, or for a sleeping table's bundle.
    """
    if content == {"missed": "whole"}:
        widget.send_state(_STATE)
    elif content == {"missed": "bundle"}:
        widget._connection.bring_out()
    else:
        widget._connection.receive(content)
