"""A plan cut into stages, each of them one idea."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from spider_widget.advice.ideas import Idea, idea_of
from spider_widget.advice.transfers import Spot, Trace
from spider_widget.advice.wording import sentence
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress import turned_columns

MOST_ARROWS = 4

_LONGEST = 48  # moves in a stage
# What makes a way to cut a plan harder to follow, where each stage counts 1.
_TRANSFER = 0.3
_UNRELATED = 0.25  # a transfer that the stage's goal does not need
_HIDDEN_GAP = 1.5  # a gap that is made and spent within a stage
_AIMLESS = 0.5  # a stage that ends with no set, turned card or gap


@dataclass(frozen=True, repr=False)
class Stage:
    """`moves` from `position`. `aim` is the idea alone, and `text` also says how."""

    position: Position
    moves: list[Move] = field(hash=False)
    idea: Idea
    arrows: tuple[tuple[Spot, Spot], ...]  # where the cards end, whatever way they take

    @property
    def aim(self) -> str:
        return sentence(self.idea.aim)

    @property
    def text(self) -> str:
        return sentence(": ".join(filter(None, [self.idea.aim, self.idea.way])))

    def __repr__(self) -> str:
        return f"<Stage: {self.text}>"


def stages_of(position: Position, moves: Sequence[Move]) -> list[Stage]:
    """For a plan: only its last move may deal, or show a card."""
    deals = DEAL in moves[-1:]
    trace = Trace(position.masked(), moves[: len(moves) - deals])
    stages = [
        Stage(
            trace.positions[first],
            list(moves[first:last]),
            idea_of(trace, first, last),
            tuple((transfer.start, transfer.end) for transfer in trace.transfers(first, last)),
        )
        for first, last in _cuts(trace)
    ]
    if deals and stages and stages[-1].idea.kind == "fill":
        fill = stages.pop()
        idea = fill.idea._replace(kind="deal", aim=f"{fill.idea.aim} and deal")
        stages.append(Stage(fill.position, [*fill.moves, DEAL], idea, fill.arrows))
    elif deals:
        stages.append(Stage(trace.positions[-1], [DEAL], Idea("deal", (), "deal"), ()))
    return stages


def outline(stages: Sequence[Stage]) -> str:
    """As in "make a gap in e, then turn the card in g"."""
    aims = [stage.idea.aim.partition(", so that")[0] for stage in stages]
    return ", then ".join(filter(None, [", ".join(aims[:-1]), *aims[-1:]]))


def _cuts(trace: Trace) -> list[tuple[int, int]]:
    best: list[tuple[float, int]] = [(0, 0)]  # for so many moves: the burden, and the last cut
    for last in range(1, len(trace.moves) + 1):
        firsts = range(max(last - _LONGEST, 0), last)
        best.append(min((best[first][0] + _burden(trace, first, last), first) for first in firsts))
    cuts, last = [], len(trace.moves)
    while last:
        cuts.append((first := best[last][1], last))
        last = first
    return cuts[::-1]


def _burden(trace: Trace, first: int, last: int) -> float:
    start, *inside, end = trace.positions[first : last + 1]
    count = len(trace.changed(first, last))
    if count > MOST_ARROWS or (inside and inside[-1].done != start.done):
        return math.inf
    burden = 1 + _TRANSFER * count
    most_gaps = max((len(position.gaps) for position in inside), default=0)
    burden += _HIDDEN_GAP * (most_gaps > max(len(start.gaps), len(end.gaps)))
    if end.done != start.done:
        return burden
    dug = turned_columns(start, end)
    if not dug and len(end.gaps) > len(start.gaps):
        dug = [gap for gap in end.gaps if gap not in start.gaps]
    if not dug:
        return burden + _AIMLESS
    needed, unrelated = set(dug), 0
    for transfer in reversed(trace.transfers(first, last)):
        if transfer.source in needed:
            needed.add(transfer.end[0])
        else:
            unrelated += 1
    return burden + _UNRELATED * unrelated**2
