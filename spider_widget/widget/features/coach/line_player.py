"""A line of moves laid over the table, to be stepped through or watched."""

from collections.abc import Sequence

from spider_widget.advice.wording import describe
from spider_widget.drawing.marks import arrows_for_line
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import Move
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Button, Text, Tone

WATCH_SECONDS = 0.6


class LinePlayer:
    """The line starts from the present position, and follows undo, redo and moves made by hand."""

    def __init__(self, table: Table, moves: Sequence[Move]) -> None:
        self.moves = list(moves)
        self._table, self._game, self._start = table, table.game, table.game.node

    @property
    def played(self) -> int | None:
        """How many of the moves lead to the present position; None if that is off the line."""
        node = self._table.game.node
        count = node.depth - self._start.depth
        if self._table.game is not self._game or not 0 <= count <= len(self.moves):
            return None
        for move in reversed(self.moves[:count]):
            if node.parent is None or node.move != move:
                return None
            node = node.parent
        return count if node is self._start else None

    @property
    def left(self) -> list[Move]:
        played = self.played
        return [] if played is None else self.moves[played:]

    @property
    def next(self) -> Move | None:
        return next(iter(self.left), None)

    def play_next(self) -> None:
        if move := self.next:
            self._table.play(move, by_hand=False)

    def marks(self) -> Marks:
        return Marks(arrows=tuple(arrows_for_line(self._game.position, self.left[:1])))

    def next_move(self, tone: Tone = "plain") -> Text:
        left = self.left
        if not left:
            return Text("That was the last move.", "quiet")
        words = "deal" if left[0].is_deal else describe(self._game.position, left[0])
        return Text(f"Move {len(self.moves) - len(left) + 1} of {len(self.moves)}: {words}.", tone)

    def buttons(self) -> list[Button]:
        """Neither is ever disabled, because a disabled button would drop the keyboard's focus."""
        return [
            Button("step", "Step", self._forward, primary=bool(self.left), repeats=True),
            Button("step-back", "Step back", self._back, repeats=True),
        ]

    def _forward(self) -> None:
        if self.left:
            self.play_next()
        else:
            self._table.say("That was the last move.")

    def _back(self) -> None:
        if self.played:
            self._game.undo()
        else:
            self._table.say("This is where the line starts.")
