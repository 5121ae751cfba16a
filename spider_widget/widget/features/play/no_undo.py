"""The way out of a game with no undo."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from spider_widget.engine.game import Game
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.play.experts_game import ExpertsGame
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Panel, Row, Text

_MEANING = (
    "It counts as lost among your games with no undo. You can then play on with Undo and help."
)


@dataclass(eq=False)
class NoUndo(Feature):
    table: Table
    onward: Callable[[], Button]
    expert: ExpertsGame | None
    _given_up: Game | None = None  # while that is being said

    def toolbar(self) -> list[Button]:
        table = self.table
        button = Button("give-up", "Give up", self._ask, icon="flag")
        return [button] if table.in_play and table.forbids_help and not table.view_only else []

    def menu(self) -> list[Button]:
        table, game = self.table, self.table.game
        allow = Button("allow-undo", "Allow undo", game.allow_undo)
        return [allow] if game.no_undo and not (table.forbids_help or table.view_only) else []

    def ending(self) -> list[Block]:
        return [Row(self.menu())] if self.table.game.known_loss else []

    def panel(self) -> Panel | None:
        if self.table.game is not self._given_up or self.table.game.known_status != "playing":
            return None
        told = self.expert.blocks() if self.expert else []
        buttons = [button for row in told if isinstance(row, Row) for button in row.buttons]
        blocks: list[Block] = [
            *(block for block in told if not isinstance(block, Row)),
            Row([replace(self.onward(), primary=True), *buttons]),
            Text("Or play on here, with Undo and help.", "quiet"),
        ]
        return Panel("given-up", "You gave up", blocks, self._dismiss)

    def after_event(self) -> None:
        if self.expert and self.table.game is self._given_up:
            self.expert.ask()

    def _dismiss(self) -> None:
        self._given_up = None

    def _ask(self) -> None:
        answers = [
            Button("keep", "Keep playing", self.table.close_sheet, primary=True),
            Button("give-up", "Give up", self._give_up),
        ]
        sheet = Panel("give-up", "Give up this game?", [Text(_MEANING), Row(answers)])
        self.table.open_sheet(lambda: sheet)

    def _give_up(self) -> None:
        self.table.close_sheet()
        self.table.game.allow_undo()
        self._given_up = self.table.game
