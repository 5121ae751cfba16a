"""The expert's ranked plans, and how a notebook shows them."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import escape

from spider_widget.advice.stages import Stage, stages_of
from spider_widget.advice.wording import percent
from spider_widget.analysis.figures import strip
from spider_widget.drawing.html import Markup, table
from spider_widget.engine.cards import RANKS, Card
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.formats.move_text import write_moves

_PICTURE_WIDTH = 380
_HEADINGS = ("", "Plan", "Chances", "If this turns", "Picture")


@dataclass(frozen=True, repr=False)
class Plan:
    """Moves up to the next new card or the win, as `players.candidates` gives them.

    Attributes:
        position: The masked position from which the plan starts.
        moves: Its moves.
        chances: The expert's chance of winning after them, from 0 to 1.
        outcomes: A dict of the chances after each `Card` that may turn. `chances` is their mean
            over the unseen copies. It is empty for a deal or a win.
    """

    position: Position
    moves: list[Move] = field(hash=False)
    chances: float
    outcomes: dict[Card, float] = field(hash=False)

    @cached_property
    def stages(self) -> list[Stage]:
        """The plan as a list of `Stage`, with one idea in each."""
        return stages_of(self.position, self.moves)

    def __repr__(self) -> str:
        return f"<Plan {write_moves(self.moves)}: {percent(self.chances)}>"

    def _repr_html_(self) -> str:
        return (
            f"<div><p><b>Chances: {escape(percent(self.chances))}</b></p>{strip(self.stages)}</div>"
        )


class Plans(list[Plan]):
    """A list that shows as a table."""

    def _repr_html_(self) -> str:
        rows = ((str(number), *_cells(plan)) for number, plan in enumerate(self))
        return table(_HEADINGS, rows, is_prose=True) if self else "<p>The expert has no plan.</p>"


def _cells(plan: Plan) -> tuple[str, ...]:
    aims = "<br>".join(escape(stage.aim) for stage in plan.stages)
    first = replace(plan.stages[0].marks(), caption="The first stage" * (len(plan.stages) > 1))
    return (
        Markup(f"<b>{aims}</b><br>{write_moves(plan.moves)}"),
        percent(plan.chances),
        Markup("<br>".join(map(escape, _by_rank(plan)))),
        Markup(plan.position.to_svg(marks=first, width=_PICTURE_WIDTH)),
    )


def _by_rank(plan: Plan) -> list[str]:
    """A line for each rank, best first: fifty cards would be too many to read."""
    ranks = defaultdict[int, list[float]](list)
    for card, copies in plan.position.unseen().items():
        if card in plan.outcomes:
            ranks[card.rank] += [plan.outcomes[card]] * copies
    means = sorted(((sum(each) / len(each), rank) for rank, each in ranks.items()), reverse=True)
    return [f"{RANKS[rank - 1].replace('T', '10')}:\u00a0{percent(mean)}" for mean, rank in means]
