"""Work on a board that no store keeps. When another game takes its place, it can be had back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from spider_widget.engine.game import Game
from spider_widget.engine.history import NOTES, Action
from spider_widget.widget.feature import PLAY, Feature, Mode
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Button, Panel, Row, Text

Board = tuple[Game, Mode]


@dataclass(eq=False)
class UnsavedBoards(Feature):
    table: Table
    saves_play: bool
    _present: Board | None = None  # if it has work on it
    _left: list[Board] = field(default_factory=list)

    def game_shown(self) -> None:
        table, present = self.table, self._present
        left = self._left + ([present] if present else [])
        shown = table.game, table.mode
        self._present = shown if shown in left else None
        self._left = [board for board in left if board != shown]
        nodes = table.game.history.nodes.values()
        if table.in_play and any(node.has_notes for node in nodes):
            self._note_work()

    def game_changed(self, actions: Sequence[Action]) -> None:
        if any(action.kind in NOTES and action.text for action in actions):
            self._note_work()

    def after_event(self) -> None:
        table = self.table
        if table.in_play and table.study and table.game.history.root.children:
            self._note_work()

    def panel(self) -> Panel | None:
        # Behind a review, the table's own game is only waiting.
        left = [board for board in self._left if board != (self.table.own_game, PLAY)]
        if not left:
            return None
        game, mode = board = left[-1]
        text = f"The board that you left ({game.code or 'from a position'}) is not saved."
        buttons = [
            Button("back", "Bring it back", partial(self._bring_back, game, mode), primary=True),
            Button("copy", "Copy game", copy=game.to_text),
            Button("discard", "Discard", partial(self._left.remove, board)),
        ]
        return Panel("unsaved", "Unsaved work", [Row(buttons), Text(text, "warning")])

    def _note_work(self) -> None:
        if not (self.saves_play if self.table.in_play else self.table.mode.saves_notes):
            self._present = self.table.game, self.table.mode

    def _bring_back(self, game: Game, mode: Mode) -> None:
        self.table.show(game, mode)
        self.table.study = True
