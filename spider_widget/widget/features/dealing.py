"""Restart, New game, and the banner at the end of a game."""

from functools import partial

from spider_widget.advice.wording import format_time
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.formats.deal_codes import read_deal
from spider_widget.widget.feature import Feature
from spider_widget.widget.ui import Block, Button, Field, Panel, Row, Text

_LEVELS = dict(
    zip(SUIT_COUNTS, ("1 suit · easy", "2 suits · medium", "4 suits · hard"), strict=True)
)


class Dealing(Feature):
    order = 10
    _suits = 1

    def toolbar(self) -> list[Button]:
        if self.table.mode or self.table.view_only:
            return []
        return [Button("Restart", self._ask_to_restart), Button("New game", self._offer_new_game)]

    def ending(self) -> list[Block]:
        game = self.table.game
        new_game = Button("New game", self._offer_new_game, primary=not game.loss)
        if game.loss:
            title, text = "No way forward", game.loss.reason
            buttons = [Button("Undo", game.undo, primary=True), Button("Restart", game.restart)]
        else:
            moves = f"{game.node.depth} move{'s' * (game.node.depth != 1)}"
            title, text = "You won!", f"Score {game.score} · {moves} · {format_time(game.seconds)}"
            buttons = []
        offered = [] if self.table.view_only else [*buttons, new_game]
        return [Text(title, "heading"), Text(text), Row(offered)]

    def _under_way(self) -> bool:
        game = self.table.game
        return bool(game.history.root.children) and game.status == "playing"

    def _ask_to_restart(self) -> None:
        if not (self._under_way() and (self.table.game.node.depth or self.table.game.is_timed)):
            self._restart()
            return
        question = Text("The same cards are laid out again, and the score and clock start afresh.")
        answers = [
            Button("Restart", self._restart, primary=True),
            Button("Keep playing", self.table.close_sheet),
        ]
        self.table.open_sheet(lambda: Panel("Restart this deal?", [question, Row(answers)]))

    def _restart(self) -> None:
        self.table.close_sheet()
        self.table.game.restart()

    def _offer_new_game(self) -> None:
        self._suits = self.table.game.suits
        self.table.open_sheet(self._new_game_sheet)

    def _new_game_sheet(self) -> Panel:
        table = self.table
        levels = [
            Button(label, partial(setattr, self, "_suits", suits), pressed=suits == self._suits)
            for suits, label in _LEVELS.items()
        ]
        answers = [
            Button("Deal", self._deal, primary=True),
            Button("Keep playing" if self._under_way() else "Cancel", table.close_sheet),
        ]
        blocks: list[Block] = [
            *([Text("Leave the game that is under way?", "strong")] if self._under_way() else []),
            Row(levels, "Difficulty"),
            *(block for feature in table.features for block in feature.new_game_options()),
            Row(answers),
            Field("Or open a deal code", "Open", self._open_code, placeholder="A7K3Q-2"),
        ]
        return Panel("New game", blocks)

    def _deal(self) -> None:
        self.table.close_sheet()
        self.table.new_game(self._suits)

    def _open_code(self, text: str) -> None:
        self.table.open_deal(read_deal(text, default_suits=self._suits))
