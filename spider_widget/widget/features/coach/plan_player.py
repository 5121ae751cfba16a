"""A plan laid over the table, one stage at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate

from spider_widget.advice.stages import Stage, last_sight
from spider_widget.advice.transfers import rest_of
from spider_widget.engine.history import Node
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.position import Position
from spider_widget.widget.features.coach.line_player import LinePlayer
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Panel, Picture, Text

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
        """Until the next stage is begun, that the last one is done."""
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
