"""The Jupyter widget: a table, carried over traits."""

import json
import sys
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from spider_widget.engine.game import LOCK, Game

STATIC = Path(__file__).parent / "static"


class SpiderWidget(anywidget.AnyWidget):
    """A table of Spider Solitaire.

    `SpiderWidget()` resumes the player's game, and `SpiderWidget("A7K3Q", suits=2)` their game on
    that deal. Given a `Game`, `Position` or `Solution`, it touches no save and no statistic.
    """

    _esm = (STATIC / "table.js").read_text(encoding="utf-8")
    _css = (STATIC / "table.css").read_text(encoding="utf-8")

    # It travels as text, because JupyterLite drops every None from a message.
    _state: Any = traitlets.Dict(read_only=True).tag(
        sync=True, echo_update=False, to_json=lambda state, _: json.dumps(state)
    )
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

        self._ready = False
        if unknown := sorted(traits.keys() - self.class_trait_names()):
            raise TypeError(
                f"SpiderWidget has no option {unknown[0]}; it has {', '.join(_OPTIONS)}"
            )
        self._connection = Connection(game, suits, publish=self._publish)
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
        self.on_msg(_resent)

    @property
    def game(self) -> Game:
        """The game on the table. Calls on it redraw the table; moves on the table change it."""
        return self._table.game

    def mark(self, cards: Any = (), arrows: Any = (), caption: str = "") -> None:
        """Ring cards ("7H", "c:7H"), draw arrows ("ab3") and add a caption; `mark()` clears them.

        They belong to the present position, and come back whenever the game does.
        """
        from spider_widget.drawing.marks import marks_on

        with self._table.changing():
            marks = marks_on(self.game.position, cards=cards, arrows=arrows, caption=caption)
            self._table.marks[self.game.node] = marks

    def set_state(self, sync_data: dict[str, Any]) -> None:
        # With subshells, each browser tab's messages arrive on a thread of their own.
        with LOCK:
            super().set_state({name: v for name, v in sync_data.items() if name != "_state"})

    def close(self) -> None:
        # ipywidgets also calls this from __del__, when threads may no longer be able to run.
        if hasattr(self, "_table") and not sys.is_finalizing():
            self._table.close()
        super().close()

    @traitlets.default("_state")
    def _first_state(self) -> dict[str, Any]:
        return self._connection.state

    @traitlets.observe("_outbox")
    def _events_arrived(self, change: Any) -> None:
        self._connection.receive(change["new"])

    @traitlets.observe("study", "face_up", "view_only", "four_colour")
    def _option_changed(self, change: Any) -> None:
        if self._ready and change["new"] != self._options()[change["name"]]:
            self._set_option(change["name"], change["new"])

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

    def _options(self) -> dict[str, bool]:
        table = self._table
        values = table.study, table.face_up, table.view_only, self._connection.state["fourColour"]
        return dict(zip(_OPTIONS, values, strict=True))

    def _publish(self, state: dict[str, Any]) -> None:
        if not self._ready:
            return
        self.set_trait("_state", state)
        # An observer may move in turn, so each value is read when its turn comes.
        for name, key, kind in _FIGURES:
            with self._table.reporting_errors():
                self.set_trait(name, kind(self._connection.state[key]))
        for name in _OPTIONS:
            with self._table.reporting_errors():
                self.set_trait(name, self._options()[name])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Adds a picture, for wherever the widget cannot run."""
        bundle = super()._repr_mimebundle_(**options)
        if bundle is not None:
            table = self._table
            bundle[0]["image/svg+xml"] = self.game.position.to_svg(
                marks=table.marks.get(self.game.node),
                face_up=table.face_up,
                four_colour=self.four_colour,
            )
        return bundle

    def __repr__(self) -> str:
        return f"SpiderWidget({self.game!r})"


_FIGURES = (("move_count", "moves", int), ("score", "score", int), ("status", "status", str))
_OPTIONS = ("study", "face_up", "view_only", "four_colour")


def _resent(widget: SpiderWidget, content: object, _buffers: object) -> None:
    """An outbox that was not acknowledged in time comes again as a message."""
    widget._connection.receive(content)
