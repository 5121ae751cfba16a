"""A review as plain data for the store, and the digest that is kept of it for the long run."""

from itertools import accumulate
from typing import Any, NamedTuple

from spider_widget.advice.themes import Theme
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.grades import Grade
from spider_widget.analysis.review.report import Review, assisted_or_not
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import FIRST_MOVE, LEVELS, Fact
from spider_widget.formats.deal_codes import read_deal
from spider_widget.formats.moves import write_moves

VERSION = 2

Record = dict[str, Any]


class Digest(NamedTuple):
    """`marks` has each one's move number, theme ("" for none) and cost."""

    code: str
    suits: int
    moves: int
    is_won: bool
    accuracy: float
    marks: list[tuple[int, str, float]]
    edition: int = 1  # of the expert
    lost: float = 0.0
    decisions: float = 0.0
    level: str | None = None


def digest_of(review: Review) -> Digest:
    origin = review._origin
    code = str(origin) if isinstance(origin, Deal) else ""
    marks = [(mark.number, str(mark.theme or ""), mark.cost) for mark in review.marked]
    game = code, origin.suits, len(review.decisions), review.is_won
    rated = review._edition, *review._errors, review._provenance.level
    return Digest(*game, review.accuracy, marks, *rated)


def record_of(review: Review) -> Record:
    origin = review._origin
    return {
        "version": VERSION,
        "expert": review._edition,
        "start": str(origin) if isinstance(origin, Deal) else origin.to_text(),
        "assisted": Fact.ASSISTED in review._provenance,
        **({"level": level} if (level := review._provenance.level) else {}),
        "moves": write_moves([decision.move for decision in review.decisions]),
        "chances": review.chances,
        "after": [decision.after for decision in review.decisions],
        "last_winnable": review.last_winnable,
        "unrated": list(review._unrated),
        "marks": {
            str(d.number): [d.grade, d.theme, write_moves(d.better), write_moves(d.best), d.reason]
            for d in review.marked
        },
    }


def review_from(record: Record) -> Review:
    if record["version"] > VERSION:
        raise InvalidValueError("a newer version of spider-widget stored this review")
    text, moves, chances = record["start"], _moves(record["moves"]), record["chances"]
    origin = Position.from_text(text) if "\n" in text else read_deal(text)
    start = origin.position() if isinstance(origin, Deal) else origin
    positions = list(accumulate(moves, Position.after, initial=start))
    decisions = []
    for at, (move, after) in enumerate(zip(moves, record["after"], strict=True)):
        grade, theme, better, best, reason = record["marks"].get(str(at + 1), _UNMARKED)
        decision = Decision(
            number=at + 1,
            move=move,
            grade=Grade(grade),
            before=chances[at],
            after=after,
            luck=chances[at + 1] - after,
            better=_moves(better),
            reason=reason,
            position=positions[at].masked(),
            theme=theme and Theme(theme),
            best=_moves(best),
        )
        decisions.append(decision)
    ending = record["last_winnable"], positions[-1].is_won
    provenance, edition = assisted_or_not(record["assisted"]), record.get("expert", 1)
    if level := record.get("level"):
        provenance.add(LEVELS[level], FIRST_MOVE)
    unrated = tuple(record.get("unrated", ()))
    return Review(decisions, chances, *ending, origin, provenance, "", edition, unrated)


_UNMARKED = Grade.GOOD, None, "", "", ""


def _moves(text: str) -> tuple[Move, ...]:
    return tuple(map(Move.from_text, text.split()))
