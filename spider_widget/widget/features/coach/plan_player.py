"""A plan laid over the table, one stage at a time."""

from collections.abc import Sequence

from spider_widget.advice.stages import Stage, last_sight
from spider_widget.engine.marks import Marks
from spider_widget.widget.features.coach.line_player import LinePlayer
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Panel, Picture, Text

_PICTURE_WIDTH = 560


class PlanPlayer(LinePlayer):
    def __init__(self, table: Table, stages: Sequence[Stage]) -> None:
        super().__init__(table, [move for stage in stages for move in stage.moves])
        self.stages = stages

    @property
    def place(self) -> tuple[int, int]:
        """How many stages are done, and how many moves of the next."""
        done, played = 0, len(self.moves) - len(self.left)
        while done < len(self.stages) and played >= len(self.stages[done].moves):
            done, played = done + 1, played - len(self.stages[done].moves)
        return done, played

    @property
    def stage(self) -> Stage | None:
        return next(iter(self.stages[self.place[0] :]), None)

    def marks(self) -> Marks:
        return self.stage.marks(self.place[1]) if self.stage else Marks()

    def words(self) -> list[Block]:
        """The stage at hand in full, and the others by their aims."""
        done, blocks = self.place[0], list[Block]()
        for at, stage in enumerate(self.stages):
            number = "✓ " if at < done else f"{at + 1}. " * (len(self.stages) > 1)
            if at == done:
                blocks.append(Text(number + stage.text, "strong"))
                blocks += [self.next_move("quiet")] * (len(stage.moves) > 1)
            else:
                blocks.append(Text(number + stage.aim, "quiet" if at < done else "plain"))
        return blocks

    def ending(self) -> list[Button]:
        title = "A picture of where the plan ends"
        return [Button("end", "See the end", self._show_end, title=title)] if self.left[1:] else []

    def _show_end(self) -> None:
        end, table = last_sight(self.stages), self._table
        svg = end.to_svg(width=_PICTURE_WIDTH, four_colour=table.four_colour)
        title = "Before the deal" if self.moves[-1].is_deal else "Where the plan ends"
        sheet = Panel("plan-end", title, [Picture(svg, end.to_text())])
        table.open_sheet(lambda: sheet)
