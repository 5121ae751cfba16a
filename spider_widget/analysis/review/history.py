"""Reviews over time: their stored form, and what many of them show."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from spider_widget.advice.themes import Theme
from spider_widget.advice.wording import in_digits
from spider_widget.analysis.batch.referee import Outcome
from spider_widget.analysis.expert.calls import EDITION
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.grades import Errors, Grade, Rating, rating_of
from spider_widget.analysis.review.report import Review, assisted_or_not
from spider_widget.analysis.review.reviewing import review
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import FIRST_MOVE, LEVELS, Fact
from spider_widget.environment import progress_bar, require
from spider_widget.formats.deal_codes import read_deal
from spider_widget.formats.move_text import write_moves

if TYPE_CHECKING:
    from pandas import DataFrame


# A review as plain data for the store, and the digest that is kept of it for the long run.

VERSION = 2

Record = dict[str, Any]


class Digest(NamedTuple):
    """`mistakes` has each one's move number, theme ("" for none) and cost."""

    code: str
    suits: int
    moves: int
    is_won: bool
    accuracy: float
    mistakes: list[tuple[int, str, float]]
    edition: int = 1  # of the expert
    lost: float = 0.0
    decisions: float = 0.0
    level: str | None = None


def digest_of(review: Review) -> Digest:
    origin = review._origin
    code = str(origin) if isinstance(origin, Deal) else ""
    mistakes = [
        (mistake.number, str(mistake.theme or ""), mistake.cost) for mistake in review.marked
    ]
    game = code, origin.suits, len(review.decisions), review.is_won
    rated = review._edition, *review._errors, review._provenance.level
    return Digest(*game, review.accuracy, mistakes, *rated)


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
        grade, theme, better, best, reason = record["marks"].get(str(at + 1), _GOOD_MOVE)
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


_GOOD_MOVE = Grade.GOOD, None, "", "", ""


def _moves(text: str) -> tuple[Move, ...]:
    return tuple(map(Move.from_text, text.split()))


# What many reviews show: the rating, the trend in accuracy, and the themes that cost most.

RECENT = 5  # games

_WHAT = "insights"
_TREND = {"code": str, "suits": int, "moves": int, "won": bool, "accuracy": float, "marks": int}
_RATINGS = {"suits": int, "games": int, "rate": float, "low": float, "high": float, "level": str}
_THEMES = {"suits": int, "theme": str, "marks": int, "cost": float, "lesson": str}


class ThemeCost(NamedTuple):
    theme: Theme
    mistakes: int
    cost: float  # in chances, for each game


@dataclass(frozen=True, repr=False, eq=False)
class Insights:
    """What many reviews show together, as `insights` gives it. Each attribute is a DataFrame.

    Attributes:
        ratings: A row for each number of suits, with its `games` and the `rate`, `low`, `high` and
            `level` of a `Rating`.
        themes: A row for each number of suits and kind of fault. `marks` counts the faults, `cost`
            is the chances that they lose in a game, and `lesson` is a name in `lessons.course`.
        trend: A row for each game, with its `code`, `suits`, `moves`, `won`, `accuracy` and
            `marks`. `recent` is the mean accuracy of the last five games with those suits.
    """

    themes: DataFrame
    trend: DataFrame
    ratings: DataFrame

    def __repr__(self) -> str:
        return f"<Insights from {in_digits(len(self.trend), 'game')}>"

    def _repr_html_(self) -> str:
        rated = self.ratings.set_index("suits").rename(columns={"rate": "wins with no undo"})
        accuracy = self.trend.groupby("suits").agg(
            accuracy=("accuracy", "mean"), recent=("recent", "last")
        )
        points = self.themes.rename(columns={"cost": "points lost a game"})
        formats = {"points lost a game": lambda cost: f"{100 * cost:.1f}"}
        shares = rated.join(accuracy).to_html(float_format="{:.0%}".format, na_rep="")
        return shares + points.to_html(index=False, formatters=formats)


def insights(games: Iterable[Game | Outcome | Review], *, progress: bool | None = None) -> Insights:
    r"""Return the `Insights` of many games, which are their rating, trend and costliest faults.

    Args:
        games: Games, outcomes or reviews, the oldest first. `saves.reviews` gives your own. Each
            game is reviewed, and a review that an earlier expert made is made again.
        progress: Whether to show a progress bar. By default notebooks and terminals show one.

    Example:
        >>> found = insights([Game.from_text("A7K3Q-2\nfh deal")])
        >>> found.themes[["theme", "marks", "lesson"]]
                     theme  marks   lesson
        0  dealt too early      1  dealing
    """
    items = listed_games(games, _WHAT)
    pandas, digests = require("pandas", _WHAT), list[Digest]()
    with progress_bar(len(items), "game", progress) as show:
        for item in items:
            digests.append(digest_of(_current_review(item)))
            show(len(digests))
    rows = [(*digest[:5], len(digest.mistakes)) for digest in digests]
    trend = pandas.DataFrame(rows, columns=list(_TREND)).astype(_TREND)
    by_suits = trend.groupby("suits")["accuracy"]
    trend["recent"] = by_suits.transform(lambda games: games.rolling(RECENT, 1).mean())
    costs, ratings = [], []
    for suits in sorted({digest.suits for digest in digests}):
        alike = [digest for digest in digests if digest.suits == suits]
        costs += [
            (suits, str(each.theme), *each[1:], each.theme.lesson) for each in theme_costs(alike)
        ]
        rating = rating_over(alike)
        ratings.append((suits, len(alike), rating.rate, rating.low, rating.high, rating.level))
    return Insights(
        pandas.DataFrame(costs, columns=list(_THEMES)).astype(_THEMES),
        trend,
        pandas.DataFrame(ratings, columns=list(_RATINGS)).astype(_RATINGS),
    )


def rating_over(digests: Sequence[Digest]) -> Rating:
    """For games of one suit count. Each weighs as much as it has real decisions."""
    errors = Errors.total(Errors(digest.lost, digest.decisions) for digest in digests)
    return rating_of(errors, digests[0].suits)


def _current_review(item: Game | Outcome | Review) -> Review:
    if not isinstance(item, Review):
        return review(item, progress=False)
    if item._edition == EDITION:
        return item
    return replace(review(item.game(annotated=False), progress=False), _unrated=item._unrated)


def listed_games(games: object, taker: str) -> list[Game | Outcome | Review]:
    """One game, outcome or review, or any number of them."""
    if hasattr(games, "columns"):
        raise InvalidValueError(f"{taker} takes games or reviews, not a table or a position")
    is_many = isinstance(games, Iterable) and not isinstance(games, str | bytes)
    items = []
    for item in games if is_many else [games]:  # type: ignore[attr-defined]
        if not isinstance(item, Game | Outcome | Review):
            raise InvalidValueError(f"{taker} takes games or reviews, not {quote(item)}")
        items.append(item)
    return items


def theme_costs(digests: Sequence[Digest]) -> list[ThemeCost]:
    """The costliest first."""
    costs = defaultdict[str, list[float]](list)
    for digest in digests:
        for _, theme, cost in digest.mistakes:
            costs[theme].append(cost)
    found = [
        ThemeCost(theme, len(costs[theme]), sum(costs[theme]) / len(digests))
        for theme in Theme
        if theme in costs
    ]
    return sorted(found, key=lambda each: -each.cost)


def trend_in_words(digests: Sequence[Digest]) -> str:
    recent, earlier = digests[-RECENT:], digests[-2 * RECENT : -RECENT]
    games = "your one game" if len(recent) == 1 else f"your last {len(recent)} games"
    text = f"Accuracy {_accuracy(recent):.0%} in {games}"
    if not earlier:
        return f"{text}."
    before = "the one" if len(earlier) == 1 else f"the {len(earlier)}"
    return f"{text}, against {_accuracy(earlier):.0%} in {before} before."


def _accuracy(digests: Sequence[Digest]) -> float:
    return sum(digest.accuracy for digest in digests) / len(digests)
