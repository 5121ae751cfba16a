"""What the panels that give advice share: an adviser, and the line that it lays over the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import Any

from spider_widget.advice.ideas import rest_of
from spider_widget.advice.stages import Stage, last_sight
from spider_widget.advice.wording import describe
from spider_widget.drawing.overlay import arrows_for_line
from spider_widget.engine.history import Action
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.nodes import Node
from spider_widget.engine.position import Position
from spider_widget.widget.feature import Feature
from spider_widget.widget.jobs import Job, Work
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Panel, Picture, Text, Tone

# A line of moves laid over the table, to be stepped through or watched.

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


# A plan laid over the table, one stage at a time.

_PICTURE_WIDTH = 560


class PlanPlayer(LinePlayer):
    """It follows the position, so the moves may come in any order that leads to the same table."""

    def __init__(self, table: Table, stages: Sequence[Stage]) -> None:
        super().__init__(table, [move for stage in stages for move in stage.moves])
        self.stages = stages
        self._stage_of = [at for at, stage in enumerate(stages) for _ in stage.moves]
        self._tables = list(accumulate(self.moves, Position.after, initial=stages[0].position))
        self._rest_at = lru_cache(maxsize=1)(self._find_rest)

    @property
    def played(self) -> int | None:
        rest = self._rest
        return None if rest is None else len(self.moves) - len(rest)

    @property
    def left(self) -> list[Move]:
        return list((self._rest or {}).values())

    @property
    def stages_done(self) -> int:
        return min((self._stage_of[at] for at in self._rest or ()), default=len(self.stages))

    @property
    def stage(self) -> Stage | None:
        return next(iter(self.stages[self.stages_done :]), None)

    def marks(self) -> Marks:
        if not (stage := self.stage):
            return Marks()
        now, left = self._game.position.masked(), self._left_of_stage()
        played = len(stage.moves) - len(left)
        if now == self._tables[self._stage_of.index(self.stages_done) + played]:
            return stage.marks(played)
        return replace(stage, position=now, moves=left).marks()

    def words(self) -> list[Block]:
        """The stage at hand in full, and the others by their aims."""
        done, blocks = self.stages_done, list[Block]()
        for at, stage in enumerate(self.stages):
            number = "✓ " if at < done else f"{at + 1}. " * (len(self.stages) > 1)
            if at == done:
                blocks.append(Text(number + stage.text, "strong"))
                blocks += [self.next_move("quiet")] * (len(stage.moves) > 1)
            else:
                blocks.append(Text(number + stage.aim, "quiet" if at < done else "plain"))
        return [Text(news, "good"), *blocks] if (news := self.news()) else blocks

    def news(self) -> str:
        """Says that a stage is done, until the player begins the next one."""
        if not self.stage:
            return "The plan is done."
        is_begun = len(self._left_of_stage()) < len(self.stage.moves)
        return "" if is_begun or not self.stages_done else f"Stage {self.stages_done} is done."

    def ending(self) -> list[Button]:
        title = "A picture of where the plan ends"
        return [Button("end", "See the end", self._show_end, title=title)] if self.left[1:] else []

    def _show_end(self) -> None:
        end, table = last_sight(self.stages), self._table
        svg = end.to_svg(width=_PICTURE_WIDTH, four_colour=table.four_colour)
        title = "Before the deal" if self.moves[-1].is_deal else "Where the plan ends"
        sheet = Panel("plan-end", title, [Picture(svg, end.to_text())])
        table.open_sheet(lambda: sheet)

    @property
    def _rest(self) -> dict[int, Move] | None:
        """The moves that are left, by their places in the plan; None if the table is off it."""
        return self._rest_at(self._game.node) if self._table.game is self._game else None

    def _left_of_stage(self) -> list[Move]:
        done = self.stages_done
        return [move for at, move in (self._rest or {}).items() if self._stage_of[at] == done]

    def _find_rest(self, node: Node) -> dict[int, Move] | None:
        start, *later = node.path()[self._start.depth :] or [node]
        if start is not self._start:
            return None
        now, reached, since = self._tables[0], 0, list[Move]()
        for move in (each.move for each in later):
            if move not in now.legal_moves():  # it uses a card that the plan had not seen
                return None
            now, since = now.after(move), [*since, move]
            if now in self._tables:
                reached, since = self._tables.index(now), []
        ahead = dict(enumerate(self.moves[reached:], reached))
        if not since or DEAL in since:
            return None if since else ahead
        deal = {at: move for at, move in ahead.items() if move.is_deal}
        rest = rest_of(self._tables[reached], list(ahead.values())[: len(ahead) - len(deal)], since)
        return None if rest is None else {reached + at: move for at, move in rest.items()} | deal


# What the solver's panel and the coach's share: one answer, and only while it is true.


class Advisers(list["Adviser"]):
    """The advisers of one table. Each adds itself to the list."""

    def dismiss(self) -> None:
        for adviser in self:
            adviser.dismiss()


class Adviser(Feature):
    """One adviser is open at a time. Its work and its answer end when the game leaves its line."""

    id = title = ""
    takes_long = False
    job: Job | None = None
    line: LinePlayer | None = None
    _in_tick = False

    def __init__(self, table: Table, advisers: Advisers) -> None:
        self.table, self._advisers = table, advisers
        advisers.append(self)
        self.dismiss()

    def blocks(self) -> list[Block]:
        raise NotImplementedError

    def line_watched(self) -> None:
        """Watching has reached the end of the line."""
        self.watching = False

    def begin(self) -> None:
        """Open the panel afresh, about the present position."""
        self._advisers.dismiss()
        self.is_open, self._node = True, self.table.game.node
        self.table.game.shown_hint = None

    def start(self, work: Work, done: Callable[[Any], object]) -> None:
        def finished(result: Any) -> None:
            done(result)
            self.table.announce(self.blocks())

        self.job = self.table.run(work, finished, is_long=self.takes_long)

    @property
    def busy(self) -> Job | None:
        return self.job if self.job and self.job.running else None

    def forget(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = self.line = None
        self.watching = False

    def dismiss(self) -> None:
        self.forget()
        self.is_open = False

    def game_shown(self) -> None:
        self.dismiss()

    def game_changed(self, actions: Sequence[Action]) -> None:
        if self.is_open and self.table.game.node is not self._node:
            self._node = self.table.game.node
            self.watching &= self._in_tick  # any other move stops the watching
            if self.line is None or self.line.played is None:
                self.forget()

    def panel(self) -> Panel | None:
        return Panel(self.id, self.title, self.blocks(), self.dismiss) if self.showing else None

    @property
    def showing(self) -> bool:
        return self.is_open and self.table.takes_advice

    def next_tick(self) -> float | None:
        is_watched = self.showing and self.watching and self.table.sheet is None
        return WATCH_SECONDS if is_watched and self.line else None

    def tick(self) -> None:
        if self.line:
            self._in_tick = True
            try:
                self.line.play_next()
            finally:
                self._in_tick = False
        # An observer of the game may have moved in turn.
        if self.line and not self.line.left:
            self.line_watched()

    def stop_watching(self) -> None:
        self.watching = False
