"""The Finish button. It only saves clicks, so the win is the player's own."""

from dataclasses import dataclass

from spider_widget.advice.finishing import plain_finish
from spider_widget.advice.wording import counted
from spider_widget.engine.history import Node
from spider_widget.widget.feature import Feature
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Button

_SECONDS_A_MOVE = 0.25
_SECONDS_IN_ALL = 3.0


@dataclass(eq=False)
class Finish(Feature):
    table: Table
    _reached: Node | None = None  # by its last move; whoever takes the game elsewhere stops it
    _pace: float = _SECONDS_A_MOVE

    def offer(self) -> Button | None:
        table = self.table
        if not table.in_play or table.view_only or not (line := plain_finish(table.game.position)):
            return None
        if self._reached is table.game.node:
            return Button("skip", "Skip", self._skip, title="Or press anything")
        title = f"Play the last {counted(len(line), 'move')} (F)".replace("one move", "move")
        return Button("finish", "Finish", self._start, primary=True, title=title)

    def after_event(self) -> None:
        if self._reached is not self.table.game.node or not self.offer():
            self._reached = None

    def next_tick(self) -> float | None:
        return self._pace if self._reached is self.table.game.node else None

    def tick(self) -> None:
        game = self.table.game
        for move in plain_finish(game.position)[:1]:
            game.play_by_hand(move, variation=self.table.study)
            game.clock.pause()  # watching must not cost a best time
        self._reached = game.node

    def _start(self) -> None:
        moves = len(plain_finish(self.table.game.position))
        self._pace = min(_SECONDS_A_MOVE, _SECONDS_IN_ALL / moves)
        self.tick()

    def _skip(self) -> None:
        for _ in plain_finish(self.table.game.position):
            self.tick()
