"""A plan cut into stages, each of them one idea."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import groupby

from spider_widget.advice.ideas import Idea, Trace, idea_of, is_swap
from spider_widget.advice.wording import in_turn, listed, sentence
from spider_widget.engine import Public
from spider_widget.engine.cards import run_label
from spider_widget.engine.marks import STOCK, Arrow, Marks, Place
from spider_widget.engine.moves import COLUMN_NAMES, DEAL, Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress import turned_columns

MOST_ARROWS = 4
BY_IMPORTANCE = ("set", "gap", "turn", "swap", "join")  # kinds of idea

_TIMES = {2: "again", 3: "a third time"}
_LONGEST = 48  # moves in a stage
_MOST_STEPS = 5  # steps that the text of one stage may name
# What makes a way to cut a plan harder to follow, where each stage counts 1.
_STEP = 0.3
_UNRELATED = 0.25  # a transfer that the stage's goal does not need
_HIDDEN_GAP = 1.5  # a gap that is made within a stage about something else
_AIMLESS = 0.5  # a stage that ends with no set, turned card or gap
_SWAP = -0.2  # a swap takes two transfers, but is one idea


@dataclass(frozen=True, repr=False)
class Stage(Public):
    """One idea within a plan, such as making a gap. A notebook shows it as a picture.

    Attributes:
        position: The position before the stage.
        moves: Its moves.
    """

    _internal = "end idea marks"

    position: Position
    moves: list[Move] = field(hash=False)
    idea: Idea

    @property
    def aim(self) -> str:
        """The idea alone, as a sentence."""
        return sentence(self.idea.aim)

    @property
    def text(self) -> str:
        """The idea and the way to carry it out, as a sentence."""
        return sentence(": ".join(filter(None, [self.idea.aim, self.idea.way])))

    @property
    def end(self) -> Position:
        return reduce(Position.after, self.moves, self.position)

    def marks(self, played: int = 0, most: int = MOST_ARROWS) -> Marks:
        """The next few moves, numbered. A longer stage first shows only where its cards end."""
        position = reduce(Position.after, self.moves[:played], self.position)
        left = self.moves[played:]
        trace = Trace(position, [move for move in left if not move.is_deal])
        is_long = not played and len(left) > MOST_ARROWS
        if is_long and len(transfers := trace.transfers(0, len(trace.moves))) <= most:
            arrows = (Arrow(each.start, _drawn(position, each.end)) for each in transfers)
            return Marks((trace.landings[0][0],), tuple(arrows))
        ends = [(card, _drawn(position, onto)) for card, _, onto in trace.landings]
        ends += [(STOCK, STOCK)] * (DEAL in left)
        numbered = enumerate(ends[:most], played + 1)
        return Marks(
            (), tuple(Arrow(*pair, str(n) if self.moves[1:] else "") for n, pair in numbered)
        )

    def __repr__(self) -> str:
        return f"<Stage: {self.text}>"

    def _repr_svg_(self) -> str:
        return self.position.to_svg(marks=replace(self.marks(), caption=self.text))


def stages_of(position: Position, moves: Sequence[Move]) -> list[Stage]:
    """For a plan: only its last move may deal, or show a card."""
    deals = DEAL in moves[-1:]
    trace = Trace(position.masked(), moves[: len(moves) - deals])
    stages = [
        Stage(
            trace.positions[first],
            list(moves[first:last]),
            idea_of(trace, first, last),
        )
        for first, last in _cuts(trace)
    ]
    if deals and stages and stages[-1].idea.kind == "fill":
        fill = stages.pop()
        idea = fill.idea._replace(kind="deal", aim=f"{fill.idea.aim} and deal")
        stages.append(Stage(fill.position, [*fill.moves, DEAL], idea))
    elif deals:
        stages.append(Stage(trace.positions[-1], [DEAL], Idea("deal", (), "deal")))
    return _told_apart(stages)


def _told_apart(stages: list[Stage]) -> list[Stage]:
    """Where a long plan comes back to an aim, the words say so."""
    said, told = Counter[str](), []
    for stage in stages:
        head, tail = _head_and_tail(stage.idea.aim)
        said[head] += 1
        if said[head] > 1:
            times = said[head] + head.endswith(" again")
            head = f"{head.removesuffix(' again')} {_TIMES.get(times, f'a {times}th time')}"
        aim = head + tail
        told.append(replace(stage, idea=stage.idea._replace(aim=aim)))
    return told


def last_sight(stages: Sequence[Stage]) -> Position:
    """Where the plan ends, short of any deal."""
    last = stages[-1]
    return reduce(Position.after, (move for move in last.moves if not move.is_deal), last.position)


def outline(stages: Sequence[Stage]) -> str:
    """As in "make a gap in e, then turn the card in g"."""
    aims = list[str]()
    for kind, alike in groupby(stages, lambda stage: stage.idea.kind):
        said = [_head_and_tail(stage.idea.aim)[0] for stage in alike]
        if kind == "join":
            runs = (run for aim in said for run in aim.split() if "–" in run)
            said = [f"join {listed(list(dict.fromkeys(runs)))} in suit"]
        aims += said
    return in_turn(aims)


def gist(stages: Sequence[Stage], most: int) -> str:
    """The outline of the last stage and the weightiest others."""

    def unimportance(place: int) -> int:
        kind = stages[place].idea.kind
        return BY_IMPORTANCE.index(kind) if kind in BY_IMPORTANCE else len(BY_IMPORTANCE)

    # Of stages with the same kind of idea about the same columns, the first stands for all.
    distinct = {stages[place].idea[:2]: place for place in reversed(range(len(stages) - 1))}
    places = range(len(stages) - 1) if len(stages) <= most else sorted(distinct.values())
    chosen = sorted(sorted(places, key=unimportance)[: most - 1])
    return outline([*(stages[place] for place in chosen), stages[-1]])


def _head_and_tail(aim: str) -> tuple[str, str]:
    """The aim itself, and the clause that says more about it."""
    head = re.split(", (?:so that|as a|and empty)", aim)[0]
    return head, aim[len(head) :]


def _drawn(position: Position, place: Place) -> Place:
    """A column that is only emptied later is pointed at by its first card."""
    is_filled = place.index < 0 and not position.columns[place.column].is_gap
    return place._replace(index=0) if is_filled else place


def _cuts(trace: Trace) -> list[tuple[int, int]]:
    best: list[tuple[float, int]] = [(0, 0)]  # by moves covered: the least burden, and its last cut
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
    is_neat = count == 2 and is_swap(trace.transfers(first, last))
    steps = count if is_neat and end.hidden == start.hidden else len(trace.steps(first, last))
    if steps > _MOST_STEPS:
        return math.inf
    burden = 1 + _STEP * steps
    most_gaps = max((len(position.gaps) for position in inside), default=0)
    burden += _HIDDEN_GAP * (most_gaps > max(len(start.gaps), len(end.gaps)))
    dug = turned_columns(start, end)
    if dug or end.done != start.done:
        burden += _HIDDEN_GAP * (len(start.gaps) < most_gaps <= len(end.gaps))
    if end.done != start.done:
        return burden
    if not dug and len(end.gaps) > len(start.gaps):
        dug = [gap for gap in end.gaps if gap not in start.gaps]
    if not dug:
        return burden + (_SWAP if is_neat else _AIMLESS)
    needed, unrelated = set(dug), 0
    for transfer in reversed(trace.transfers(first, last)):
        if transfer.source in needed:
            needed.add(transfer.end.column)
        else:
            unrelated += 1
    return burden + _UNRELATED * unrelated**2


# Short names for plans that are listed together, such that no two read alike.

_STAGES_NAMED = 2


def names_of(plans: Sequence[Sequence[Stage]]) -> list[str]:
    """A plan with the same gist as another also names the first transfer that only it makes."""
    gists = [sentence(gist(stages, _STAGES_NAMED))[:-1] for stages in plans]
    placings = [_placings(stages) for stages in plans]
    names = []
    for place, name in enumerate(gists):
        alike = [placings[at] for at, other in enumerate(gists) if other == name and at != place]
        own = [each for each in placings[place] if not any(each in other for other in alike)]
        names.append(f"{name}, with {own[0]}" if alike and own else name)
    return names


def _placings(stages: Sequence[Stage]) -> list[str]:
    moves = [move for stage in stages for move in stage.moves if not move.is_deal]
    return [
        f"{run_label(each.cards)} from {COLUMN_NAMES[each.source]} to {COLUMN_NAMES[each.target]}"
        for each in Trace(stages[0].position, moves).transfers(0, len(moves))
    ]
