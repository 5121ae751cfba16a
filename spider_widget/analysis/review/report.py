"""What a review has found."""

from __future__ import annotations

from dataclasses import dataclass, field
from html import escape
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from spider_widget.advice.wording import in_digits
from spider_widget.analysis.expert.calls import EDITION
from spider_widget.analysis.review import display
from spider_widget.analysis.review.decisions import Decision, errors_in
from spider_widget.analysis.review.grades import Errors, Grade, Rating, accuracy_of, rating_of
from spider_widget.engine.deals import Deal
from spider_widget.engine.game import Game
from spider_widget.engine.history import MAX_COMMENT
from spider_widget.engine.nodes import Node
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import FIRST_MOVE, Fact, Provenance
from spider_widget.environment import require
from spider_widget.formats.move_text import write_moves

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

    from spider_widget.teaching.lesson import Lesson

# Pickles from the first release look for `Decision` in this module, so it stays imported here.

_NUMBERS = ("before", "after", "cost", "luck")
_COLUMNS = dict(
    move=str, grade=str, **dict.fromkeys(_NUMBERS, float), better=str, reason=str, theme=str
)
_numbers_of = attrgetter(*_NUMBERS)


def assisted_or_not(assisted: bool) -> Provenance:
    return Provenance({Fact.ASSISTED: FIRST_MOVE} if assisted else {})


@dataclass(frozen=True, repr=False)
class Review:
    """What `review` has found. A notebook shows it as a chart and a list of mistakes.

    `SpiderWidget(report)` shows it on a table.

    Attributes:
        decisions: A `Decision` for each move.
        chances: The expert's chances after 0, 1, 2 and more moves.
        last_winnable: The most moves after which the solver, which sees the hidden cards, finds a
            win within three seconds. So it may be later on a faster computer. It is None if the
            solver finds no win, or if some cards are unknown.
        is_won: Whether the moves end in a win.
    """

    decisions: list[Decision] = field(hash=False)
    chances: list[float] = field(hash=False)
    last_winnable: int | None
    is_won: bool
    _origin: Deal | Position
    _provenance: Provenance = field(default_factory=Provenance, hash=False)  # of the line alone
    _study: str = field(default="", compare=False)  # the game's text, if it has notes or variations
    _edition: int = EDITION  # of the expert that made it
    _unrated: tuple[int, ...] = ()  # the moves made knowing a card that an undo had hidden again

    @property
    def rating(self) -> Rating:
        """The `Rating`, which says how often play like this wins with no undo."""
        return rating_of(self._errors, self._origin.suits)

    @property
    def accuracy(self) -> float:
        """A figure from 0 to 1. Never doing worse than the expert gets 1, and random play 0.04."""
        return accuracy_of(errors_in(self.decisions), self._origin.suits)

    @property
    def summary(self) -> str:
        """A few lines of text on the rating, the moments that mattered most, and the luck."""
        moments = (f"{display.moment(each)}." for each in display.key_moments(self.decisions))
        return "\n".join([*headlines(self), *moments, verdict_on_luck(self)])

    @property
    def marked(self) -> list[Decision]:
        """The decisions that are inaccuracies, mistakes or blunders."""
        return [decision for decision in self.decisions if decision.grade != Grade.GOOD]

    @property
    def cost(self) -> float:
        """What all the decisions together took from the chances."""
        return sum(decision.cost for decision in self.decisions)

    @property
    def luck(self) -> float:
        """What all the turned and dealt cards together added to the chances."""
        return sum(decision.luck for decision in self.decisions)

    def to_frame(self) -> DataFrame:
        r"""Return a DataFrame with a row for each move, indexed by its number.

        The columns are attributes of `Decision`.

        Example:
            >>> list(review(Game.from_text("A7K3Q-2\nfh deal")).to_frame())
            ['move', 'grade', 'before', 'after', 'cost', 'luck', 'better', 'reason', 'theme']
        """
        pandas = require("pandas", "A review's table")
        rows = [
            (
                str(d.move),
                str(d.grade),
                *_numbers_of(d),
                write_moves(d.better),
                d.reason,
                str(d.theme or ""),
            )
            for d in self.decisions
        ]
        numbers = pandas.RangeIndex(1, len(rows) + 1, name="number")
        frame: DataFrame = pandas.DataFrame(rows, numbers, list(_COLUMNS)).astype(_COLUMNS)
        return frame

    def plot(self, ax: Axes | None = None) -> Axes:
        r"""Draw the chances through the game, with the marked moves, and return the axes.

        Args:
            ax: The Matplotlib axes to draw on. By default there is a new figure.

        Example:
            >>> ax = review(Game.from_text("A7K3Q-2\nfh deal")).plot()
        """
        return display.chart(self.decisions, self.chances, self.last_winnable, ax)

    def game(self, *, annotated: bool = True) -> Game:
        r"""Return a new `Game` that stands at the start, with the reviewed moves ready to redo.

        Args:
            annotated: Whether to add the grades as comments, and the better plans as variations.

        Example:
            >>> print(review(Game.from_text("A7K3Q-2\nfh deal")).game().redo())
            fh1
        """
        game = Game(self._origin)
        _grow_line(game, self)
        game.provenance.since |= self._provenance.since
        if annotated:
            annotate(game, self)
        return game

    def lesson(self, n: int = 3) -> Lesson:
        r"""Return a `lessons.Lesson` made of the game's most instructive mistakes.

        These are large falls with a known cause, of different kinds, whose answers have at most
        eight moves. Each step accepts any line that Retry my mistakes would. Its hidden cards are
        made up, so it gives away nothing that the game had not shown.

        Args:
            n: The most steps. A game with no such mistake raises a ValueError.

        Example:
            >>> review(Game.from_text("A7K3Q-2\nfh deal")).lesson(n=1)
            <Lesson 'Mistakes in deal A7K3Q-2': one step>
        """
        from spider_widget.teaching.mistakes import lesson_of

        return lesson_of(self, n)

    def to_html(self) -> str:
        r"""Return a web page with the rating, the chart, the marked moves and the game's comments.

        The page needs no other file and no network. It leaves out the cards that stayed hidden.

        Example:
            >>> from pathlib import Path
            >>> report = review(Game.from_text("A7K3Q-2\nfh deal"))
            >>> _ = Path("review.html").write_text(report.to_html())
        """
        game = Game.from_text(self._study) if self._study else Game(self._origin)
        game.promote(_grow_line(game, self)[-1])
        words = headlines(self), verdict_on_luck(self)
        return display.review_page(game, self.decisions, self.chances, *words)

    @property
    def _errors(self) -> Errors:
        return errors_in(self.decisions, self._unrated)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """An old pickle is the first expert's, and says only whether the game was assisted."""
        provenance = assisted_or_not(state.pop("_assisted", True))
        vars(self).update({"_provenance": provenance, "_edition": 1} | state)

    def __repr__(self) -> str:
        return (
            f"<Review of {in_digits(len(self.decisions), 'move')}: {display.tally(self.decisions)}>"
        )

    def _repr_html_(self) -> str:
        name = f"{self._origin}. " if isinstance(self._origin, Deal) else ""
        heading, *lines = escape(name + self.summary).splitlines()
        parts = [
            f"<p><b>{heading}</b><br>{'<br>'.join(lines)}</p>",
            display.image(self.plot(ax=display.unshown_axes())),
            display.mistakes_table(self.marked) if self.marked else "",
            "" if self.is_won else f"<p>{escape(hindsight(self))}</p>",
        ]
        return f"<div>{''.join(parts)}</div>"


def headlines(review: Review) -> tuple[str, str]:
    """The rating, and then the accuracy."""
    rating = str(review.rating)
    if (level := review._provenance.level) and review.rating.is_rated:
        rating += f" That is for any deal; this one was picked as {level}."
    if review._unrated:
        moves = in_digits(len(review._unrated), "move")
        rating += f" Not rated: {moves} made knowing a card that Undo had hidden again."
    return rating, display.accuracy_in_words(review.accuracy, review.decisions)


def verdict_on_luck(review: Review) -> str:
    game = review.decisions, review.chances
    return display.what_lost_it(*game) or display.fortune(*game)


def annotate(game: Game, review: Review) -> None:
    """Add the grades as comments, and the better plans as variations, to the game's main line."""
    history, line = game.history, _grow_line(game, review)
    if review.marked:
        game.record(Fact.INCOMPLETE)  # nobody played the better plans, or saw their cards
    for decision in review.marked:
        node = line[decision.number - 1]
        for move in decision.better if game.start.is_known else decision.better[:-1]:
            node = history.grow(node, move)
        node = line[decision.number]
        if decision.comment not in node.comment:
            game.comment(f"{decision.comment}\n{node.comment}"[:MAX_COMMENT], node)


def _grow_line(game: Game, review: Review) -> list[Node]:
    """The nodes of the moves reviewed, from the start. Any that the game lacks are added."""
    line = [game.history.root]
    for decision in review.decisions:
        line.append(game.history.grow(line[-1], decision.move))
    return line


def hindsight(review: Review) -> str:
    origin = review._origin
    if isinstance(origin, Position) and not origin.is_known:
        return "There is no hindsight: the solver needs every card, and some here are unknown."
    if review.last_winnable is None:
        finding = "the solver finds no win from any position of this game"
    elif review.last_winnable == len(review.decisions):
        finding = "the solver can still win from the last position"
    else:
        place = f"after move {review.last_winnable}" if review.last_winnable else "the start"
        finding = f"the latest position that the solver can win is {place}"
    return f"Hindsight, using the hidden cards: {finding}."
