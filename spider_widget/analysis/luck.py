"""Whether the cards that came up in some games were as good as fair ones."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from statistics import NormalDist, fmean
from typing import TYPE_CHECKING, Any, NamedTuple, get_type_hints

from spider_widget.advice.wording import counted, in_digits, plural
from spider_widget.analysis.batch.referee import JUDGE_OF_LUCK, Outcome
from spider_widget.analysis.compiled import load
from spider_widget.analysis.figures import axes, figure_image
from spider_widget.analysis.review.history import listed_games
from spider_widget.analysis.review.report import Review
from spider_widget.analysis.review.reviewing import ReviewedLine
from spider_widget.analysis.sightings import SeenGame, Sighting, first_sightings
from spider_widget.analysis.solver import solve
from spider_widget.engine import Public
from spider_widget.engine.errors import InvalidValueError, errors_at, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import COLUMNS
from spider_widget.engine.provenance import Fact
from spider_widget.environment import progress_bar, require

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


# The test: is the mean of some percentiles further from 50 than luck explains?

FAIR = 50
FALSE_ALARMS = 0.05  # for the two tests together
FEWEST = 10  # percentiles, for their mean to be near enough to normal

_LEVEL = FALSE_ALARMS / 2
# The standard deviation of a uniform percentile. Ties make the true one smaller, so this errs
# towards "fair".
_SPREAD = 100 / math.sqrt(12)


@dataclass(frozen=True)
class Average(Public):
    """How good the deals, or the turned cards, of a `Luck` were.

    Attributes:
        count: How many there were.
        percentile: Their mean rank among what might have come, from 0 to 100. Fair cards average
            50, and lower is worse.
    """

    _internal = "of"

    count: int
    percentile: float

    @staticmethod
    def of(percentiles: Sequence[float]) -> Average:
        return Average(len(percentiles), fmean(percentiles) if percentiles else math.nan)

    @property
    def p(self) -> float:
        """How often fair cards average at least this far from 50, either way."""
        if not self.count:
            return 1.0
        return math.erfc(abs(self.percentile - FAIR) / standard_error(self) / math.sqrt(2))

    def __repr__(self) -> str:
        return f"<Average of {self.count}: percentile {self.percentile:.1f}, p = {self.p:.2g}>"


def can_be_judged(average: Average) -> bool:
    return average.count >= FEWEST


def is_unusual(average: Average) -> bool:
    return can_be_judged(average) and average.p < _LEVEL


def ordinary_range(average: Average) -> tuple[float, float]:
    """The range in which a mean of this many percentiles is not unusual."""
    reach = NormalDist().inv_cdf(1 - _LEVEL / 2) * standard_error(average)
    return FAIR - reach, FAIR + reach


def standard_error(average: Average) -> float:
    return _SPREAD / math.sqrt(average.count)


# The answer in a player's words.

Averages = dict[str, Average]  # by what they are of: "deal" and "turned card"

FEW_GAMES = 5

_RAREST = 1000  # beyond one in so many, the figure is not to be trusted


def summary(games: int, averages: Averages, left_out: int = 0, picked: int = 0) -> str:
    """The answer, the figures behind it, and what it does not show: a line for each."""
    omitted = [_omitted(left_out)] if left_out else []
    if picked:
        omitted.append(f"Left out: {in_digits(picked, 'game')}. A picked deal is no fair shuffle.")
    if not games:
        nothing = "There is nothing to judge yet: no card was dealt or turned by chance."
        return "\n".join(["There is nothing to judge yet.", *omitted]) if omitted else nothing
    figures = " ".join(_figures(noun, average) for noun, average in averages.items())
    scale = "What came is rated against what might have come, from 0 (worst) to 100 (best)."
    return "\n".join(
        [headline(games, averages), f"{scale} {figures}", *omitted, _caution(averages)]
    )


def _omitted(cards: int) -> str:
    return (
        f"Left out: {in_digits(cards, 'card')}. The mover could know the deal, "
        "or the first sight cannot be told."
    )


def headline(games: int, averages: Averages) -> str:
    if unusual := {noun: each for noun, each in averages.items() if is_unusual(each)}:
        findings = " and ".join(
            f"the {noun}s were unusually {'bad' if each.percentile < FAIR else 'good'}"
            for noun, each in unusual.items()
        )
        # Either test might have been the one to stand out.
        chance = len(averages) * min(each.p for each in unusual.values())
        return (
            f"In {counted(games, 'game')}, {findings}: "
            f"fair cards look this odd {_how_often(chance)}."
        )
    if games < FEW_GAMES or not any(map(can_be_judged, averages.values())):
        return f"It is too early to tell after {counted(games, 'game')}."
    return f"There is no sign of rigging in {counted(games, 'game')}."


def _figures(noun: str, average: Average) -> str:
    if not can_be_judged(average):
        return f"There were too few {noun}s to judge: {average.count}, and it takes {FEWEST}."
    low, high = ordinary_range(average)
    return (
        f"The {average.count:,} {noun}s averaged {average.percentile:.1f}, "
        f"where ordinary luck gives {low:.1f} to {high:.1f}."
    )


def _caution(averages: Averages) -> str:
    unusual = [average for average in averages.values() if is_unusual(average)]
    if not unusual:
        return "The more games you give, the smaller the bias that would show."
    if any(average.percentile < FAIR for average in unusual):
        causes = "Picking out the games that went badly"
    else:
        causes = "Picking out the games that went well, or leaving out moves that were undone,"
    return f"{causes} would look the same. To be surer, test all of your next games."


def _how_often(chance: float) -> str:
    if chance < 1 / _RAREST:
        return f"less than once in {_RAREST:,} tests"
    return f"about once in {float(f'{1 / chance:.2g}'):,.0f} tests"


# The two averages, each against the range of ordinary luck.

_CHART = "A chart of luck"
_HEIGHT = 1.9
_LEAST_REACH = 10
# A shape as well as a colour, so that the two differ in greyscale.
_USUAL = "o", "#333333", "these games"
_UNUSUAL = "X", "#d52b1e", "these games,\nunusual"


def chart(averages: Averages, ax: Axes | None, *, shown: bool = True) -> Axes:
    ax = axes(ax, _CHART, _HEIGHT, shown=shown)
    reach: float = _LEAST_REACH
    for row, average in enumerate(averages.values()):
        if not can_be_judged(average):
            ax.text(FAIR, row, "too few to judge", ha="center", va="center", backgroundcolor="w")
            continue
        (low, high), mean = ordinary_range(average), average.percentile
        ax.barh(row, high - low, 0.6, low, color="#d5e5f0", label="ordinary luck")
        shape, colour, label = _UNUSUAL if is_unusual(average) else _USUAL
        ax.plot([mean], [row], shape, color=colour, markersize=9, label=label)
        side = -1 if mean < FAIR else 1
        ax.annotate(
            f"{mean:.1f}",
            (mean, row),
            (8 * side, 0),
            textcoords="offset points",
            ha="right" if side < 0 else "left",
            va="center",
            color=colour,
        )
        reach = max(reach, 1.25 * (high - FAIR), 1.4 * abs(mean - FAIR))
    ax.axvline(FAIR, color="grey", linewidth=0.8, zorder=1.5)
    names = [f"{each.count:,} {plural(noun, each.count)}" for noun, each in averages.items()]
    ax.set_yticks(range(len(names)), names)
    ax.set(xlim=(FAIR - reach, FAIR + reach), ylim=(len(names) - 0.5, -0.5))
    ax.set_xticks([tick for tick in ax.get_xticks() if abs(tick - FAIR) <= min(reach, FAIR)])
    ax.set_xlabel("← worse      average percentile (50 is fair)      better →")
    handles, labels = ax.get_legend_handles_labels()
    if keys := dict(zip(labels, handles, strict=True)):
        ax.legend(keys.values(), keys, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax


# What `luck` has found.


class Event(NamedTuple):
    game: int  # its place among the games given
    suits: int
    number: int
    move: str
    kind: str
    cards: str
    percentile: float


@dataclass(frozen=True, repr=False)
class Luck:
    """What `luck` has found. It prints as sentences, and a notebook adds a chart.

    Attributes:
        left_out: How many cards came up but do not count, since the mover may have known them.
        picked: How many games were left out because their deals were picked for a level.
    """

    _events: tuple[Event, ...]
    left_out: int = 0
    picked: int = 0

    @property
    def deals(self) -> Average:
        """The `Average` of the rows dealt from the stock."""
        return self._average("deal")

    @property
    def turns(self) -> Average:
        """The `Average` of the face-down cards that were turned."""
        return self._average("turn")

    @property
    def summary(self) -> str:
        """A few lines of text with the answer, the figures behind it, and what it does not show."""
        games = len({event.game for event in self._events})
        return summary(games, self._averages(), self.left_out, self.picked)

    def to_frame(self) -> DataFrame:
        r"""Return a DataFrame with a row for each deal and each turned card that counts.

        Columns:
            game, suits: The game's place in your list, from 0, and its number of suits.
            number, move: The move that showed the cards.
            kind: "deal" or "turn".
            cards, percentile: What came, and its rank among what might have come.

        Example:
            >>> luck(Game.from_text("A7K3Q-2\nfh deal")).to_frame()[["number", "kind"]]
               number  kind
            0       1  turn
            1       2  deal
        """
        pandas = require("pandas", "A table of luck")
        frame: DataFrame = pandas.DataFrame(list(self._events), columns=Event._fields)
        return frame.astype(get_type_hints(Event))

    def plot(self, ax: Axes | None = None) -> Axes:
        r"""Draw both averages against the range of ordinary luck, and return the axes.

        Args:
            ax: The Matplotlib axes to draw on. By default there is a new figure.

        Example:
            >>> ax = luck(Game.from_text("A7K3Q-2\nfh deal")).plot()
        """
        return chart(self._averages(), ax)

    def _average(self, kind: str) -> Average:
        return Average.of([event.percentile for event in self._events if event.kind == kind])

    def _averages(self) -> Averages:
        return {"deal": self.deals, "turned card": self.turns}

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Luck: {self.summary.splitlines()[0]}>"

    def _repr_html_(self) -> str:
        heading, *lines = escape(self.summary).splitlines()
        ax = chart(self._averages(), None, shown=False)
        image = figure_image(ax, "The deals and the turned cards against ordinary luck")
        return f"<div><p><b>{heading}</b><br>{'<br>'.join(lines)}</p>{image}</div>"


# Rank every new card of some games.

_WHAT = "luck"
_SOLVERS_POSITIONS = 200_000


def luck(
    games: Game | Outcome | Review | Iterable[Game | Outcome | Review],
    *,
    progress: bool | None = None,
) -> Luck:
    """Test whether the deals and the turned cards of some games were as good as fair ones.

    Give all the games of some period, and not only those that went badly. Each card counts once,
    when it was first seen by someone who did not know it, even if that move was undone.

    Args:
        games: One or many games, outcomes or reviews. A game that was played elsewhere need know
            only the cards that came up.
        progress: Whether to show a progress bar. By default notebooks and terminals show one.

    Returns:
        A `Luck`, which prints its answer in words.

    Example:
        >>> luck([players.play(players.hint, number, suits=2) for number in range(1, 7)])
        <Luck: There is no sign of rigging in six games.>
    """
    items = listed_games(games, _WHAT)
    if progress is not None and not isinstance(progress, bool):
        raise InvalidValueError(f"progress is True, False or None, not {quote(progress)}")
    played, events, picked = [], [], 0
    for place, item in enumerate(items):
        with errors_at(f"games[{place}]"):
            game, is_alone = _game_of(item)
            if game.level:
                picked += 1
            else:
                played.append(_played(place, game, is_alone))
    sightings, left_out = first_sightings(played)
    with progress_bar(len(sightings), "card", progress) as advance_to:
        for done, (seen_in, sighting) in enumerate(sightings, 1):
            if (rank := percentile(sighting)) is not None:
                node, cards = sighting.node, " ".join(map(str, sighting.cards))
                kind = "turn" if len(sighting.cards) == 1 else "deal"
                what = node.depth, str(node.move), kind, cards
                events.append(Event(seen_in.place, seen_in.start.suits, *what, rank))
            advance_to(done)
    return Luck(tuple(sorted(events, key=lambda event: event.game)), left_out, picked)


def _game_of(item: Game | Outcome | Review) -> tuple[Game, bool]:
    """The game, and whether its player is known to have seen no other game."""
    if isinstance(item, Outcome):
        # A strategy is shown one game's visible cards and nothing else.
        return item.game(), not item._start.played
    if isinstance(item, Review):
        return Game.from_text(item._study) if item._study else item.game(annotated=False), False
    return item, False


def _played(place: int, game: Game, is_alone: bool) -> SeenGame:
    played = SeenGame.of(place, game, is_alone)
    return played._replace(blind=0) if played.blind and _is_solvers_line(game) else played


def _is_solvers_line(game: Game) -> bool:
    """Moves that have been through text, as in the rows of `analyze`, do not say who found them."""
    line = ReviewedLine.of(game)
    if not (Fact.ASSISTED in game.provenance and game.start.is_known and line.positions[-1].is_won):
        return False
    return solve(game.start, None, positions=_SOLVERS_POSITIONS).moves == line.moves


# Where the cards that came stand among those that might have come.

OTHER_ROWS = 49

# The size of the search, by the number of cards drawn. A dealt row takes more moves to judge.
_EXPANSIONS = {1: 4, COLUMNS: 24}
# Log-odds that differ by less than this differ by rounding.
_TIE = 1e-4


def percentile(sighting: Sighting) -> float | None:
    """The share of the draws that are worse, and half of those that are as good, from 0 to 100.

    The draw that came is judged as one of them, so fair cards average exactly 50 whatever the
    judge thinks. None if it thinks all the same.
    """
    expert: Any = load(JUDGE_OF_LUCK, "the test of luck")
    draws = expert.draws_beside(sighting.position, sighting.cards, sighting.pool, OTHER_ROWS)
    listed, expansions = sorted(draws), _EXPANSIONS[len(sighting.cards)]
    odds = dict(zip(listed, expert.odds_after(sighting.position, listed, expansions), strict=True))
    if max(odds.values()) - min(odds.values()) <= _TIE:
        return None
    own = odds[sighting.cards]
    worse = sum(copies for draw, copies in draws.items() if own - odds[draw] > _TIE)
    better = sum(copies for draw, copies in draws.items() if odds[draw] - own > _TIE)
    return float(50 + 50 * (worse - better) / draws.total())
