"""Why one plan beats another, in facts about where the two of them end."""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from spider_widget.advice.wording import columns_lettered, counted, rank_named
from spider_widget.engine.cards import KING
from spider_widget.engine.moves import COLUMN_NAMES, Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress import links_with_sets, turned_columns, turns_card

_MOST_CLAIMS = 2
_LEAST_WEIGHT = 0.25
_NEARLY_DUG = 2  # face-down cards


class Claim(NamedTuple):
    """`weight` is roughly in turned cards. `text` is a clause, in which "it" is the better plan."""

    weight: float
    kind: str
    text: str


class Course:
    """The tables that a plan passes through, up to any deal."""

    def __init__(self, start: Position, moves: Sequence[Move]) -> None:
        self.moves = [move for move in moves if not move.is_deal]
        self.deals = len(self.moves) < len(moves)
        self.positions = list(accumulate(self.moves, Position.after, initial=start.masked()))
        self.start, self.end = self.positions[0], self.positions[-1]
        self.turned = turned_columns(self.start, self.end)
        self.most_gaps = max(len(position.gaps) for position in self.positions)

    @property
    def next_turns(self) -> list[int]:
        """The columns in which one more move would turn a card, whatever has just turned."""
        moves = (move for move in self.end.legal_moves() if not move.is_deal)
        return sorted({move.source for move in moves if turns_card(self.end, move)})

    @property
    def useful_ranks(self) -> int:
        """Those with which the turned card could go on another card, or take a whole run."""
        runs = [column.face_up[-column.run :] for column in self.end.columns if column.run]
        ranks = {run[-1].rank - 1 for run in runs} | {run[0].rank + 1 for run in runs}
        return len(ranks - {0, KING + 1})


def claims(good: Course, poor: Course) -> list[Claim]:
    """All that is true in favour of `good`, weightiest first."""
    kinds = (_sets, _gaps, _turns, _links, _free_cards)
    return sorted((claim for kind in kinds for claim in kind(good, poor)), reverse=True)


def why_better(good: Course, poor: Course, besides: Collection[str] = ()) -> str:
    """The main claims as one clause, or "" if no simple fact favours it."""
    found = claims(good, poor)
    least = max(_LEAST_WEIGHT, found[0].weight / 4) if found else 0
    main = [claim for claim in found if claim.weight >= least and claim.kind not in besides]
    first, *rest = [claim.text for claim in main[:_MOST_CLAIMS]] or [""]
    for text in rest:
        is_shared = (
            first.startswith("it ")
            and text.startswith("it ")
            and "," not in first.partition("(")[0]
        )
        first += f" and {text[3:]}" if is_shared else f", and {text}"
    return first


def _sets(good: Course, poor: Course) -> Iterator[Claim]:
    if good.end.is_won and not poor.end.is_won:
        yield Claim(99, "win", "it wins the game")
    elif (more := len(good.end.done) - len(poor.end.done)) > 0:
        sets = counted(more, "more set") if poor.end.done != poor.start.done else ""
        sets = sets or ("a set" if more == 1 else counted(more, "set"))
        yield Claim(3 * more, "set", f"it completes {sets}")


def _gaps(good: Course, poor: Course) -> Iterator[Claim]:
    at_start, ours, theirs = (len(p.gaps) for p in (good.start, good.end, poor.end))
    if ours > theirs:
        if theirs or ours > 1:
            text = f"it ends with {counted(ours, 'gap')} against {_number(theirs)}"
        else:
            text = "it keeps a gap" if at_start else "it ends with a gap"
        yield Claim(2.2 * (ours - theirs), "gap", text)
    elif good.most_gaps > poor.most_gaps:
        gaps = counted(good.most_gaps, "gap") if good.most_gaps > 1 else "a gap"
        yield Claim(0.9, "borrowed gap", f"it gets the use of {gaps} on the way")


def _turns(good: Course, poor: Course) -> Iterator[Claim]:
    if good.turned and poor.deals:
        yield Claim(1.5, "turn", "it turns a card before any deal")
    if len(good.turned) != 1 or len(poor.turned) != 1:
        return
    if good.next_turns and not poor.next_turns and not good.end.gaps:
        columns = columns_lettered(good.next_turns[:1])
        yield Claim(1.2, "next turn", f"it leaves the card in {columns} to turn next")
    ours, theirs = good.useful_ranks, poor.useful_ranks
    if ours > theirs and not (good.end.gaps or poor.end.gaps):
        text = f"{ours} of the 13 ranks would give another move, against {theirs}"
        yield Claim(0.2 * (ours - theirs), "ranks", text)
    (column,), (other,) = good.turned, poor.turned
    ours, theirs = (len(good.end.columns[column].face_down), len(poor.end.columns[other].face_down))
    if ours < theirs and ours <= _NEARLY_DUG:
        text = f"it turns the last face-down card in {COLUMN_NAMES[column]}"
        if ours:
            text = (
                f"it digs nearer to a gap ({counted(ours, 'card')} left face down in "
                f"{COLUMN_NAMES[column]}, against {_number(theirs)} in {COLUMN_NAMES[other]})"
            )
        yield Claim(0.3 * (theirs - ours), "digging", text)


def _links(good: Course, poor: Course) -> Iterator[Claim]:
    if len(good.end.done) > len(poor.end.done):
        return
    (suit, rank), (their_suit, their_rank) = links_with_sets(good.end), links_with_sets(poor.end)
    in_suit, in_rank = suit - their_suit, rank - their_rank
    if in_suit > 0 and 2 * in_suit >= in_rank:
        yield Claim(
            0.45 * in_suit, "suit", f"it has {counted(in_suit, 'more card')} joined in suit"
        )
    elif in_rank > 0:
        yield Claim(0.2 * in_rank, "order", f"it has {counted(in_rank, 'more card')} in rank order")


def _free_cards(good: Course, poor: Course) -> Iterator[Claim]:
    """A free card ends its column. It counts while a card in view may yet need it."""
    if good.deals or poor.deals:
        return
    at_start, ours, theirs = (_free_ranks(p) for p in (good.start, good.end, poor.end))
    in_view = {card.rank for column in good.end.columns for card in column.face_up if card}
    for place, rank in at_start.items():
        is_only = list(at_start.values()).count(rank) == 1 and rank not in theirs.values()
        is_kept = good.end.columns[place] == good.start.columns[place] and place in ours
        if is_only and is_kept and rank - 1 in in_view:
            yield Claim(0.4, "free card", f"the only free {rank_named(rank)} stays uncovered")


def _free_ranks(position: Position) -> dict[int, int]:
    return {at: column.face_up[-1].rank for at, column in enumerate(position.columns) if column.run}


def _number(number: int) -> str:
    return counted(number, "").split()[0] if number else "none"
