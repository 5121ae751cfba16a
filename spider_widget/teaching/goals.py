"""What a step asks for, as text or a Python predicate, and the proof of a "sure win" goal."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import permutations
from typing import Any, NamedTuple

from spider_widget.advice.wording import counted, in_digits, listed
from spider_widget.analysis.solver import solve
from spider_widget.engine.cards import Card, run_label
from spider_widget.engine.column import Cards, Column, runs_of
from spider_widget.engine.errors import InvalidValueError, NotationError, quote
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS, Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress import links_with_sets, turned_columns

Predicate = Callable[[Position], object]

SURE_WIN = "sure win"
MAX_GOAL = 4_000
MAX_PARTS = 150
_FORMS = (
    "turn 2, turn in a, gaps 1, empty c, join 3, join 9S-4S, complete 1, ready, deal, "
    "chances 40%, sure win or win"
)


class _Part(NamedTuple):
    text: str
    words: str
    test: Callable[[Position, Position], bool]  # of the start and the present position
    columns: tuple[int, ...] = ()  # those that it tells apart from the rest
    chances: float | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Goal:
    """`text` is what a file holds, and is empty for a predicate; `str` is for the learner."""

    text: str
    _parts: tuple[_Part, ...]
    _source: str | Predicate

    @staticmethod
    def of(goal: "str | Predicate | Goal") -> "Goal":
        if isinstance(goal, Goal):
            return goal
        if callable(goal):
            return Goal("", (_from_predicate(goal),), goal)
        if not isinstance(goal, str) or len(goal) > MAX_GOAL:
            raise InvalidValueError(f"a goal is a short text or a function, not {quote(goal)}")
        phrases = re.split(r"(?:[,;&]|\band\b|\bthen\b)+", goal.lower().rstrip(". "))
        parts = tuple(_read(" ".join(phrase.split())) for phrase in phrases if phrase.strip())
        if not parts:
            raise NotationError(f"the goal is empty; write {_FORMS}")
        if len(parts) > MAX_PARTS:
            raise NotationError(f"a goal has at most {MAX_PARTS} parts, not {len(parts)}")
        if len(parts) > 1 and any(part.chances for part in parts):
            raise NotationError("a goal of chances or a sure win stands alone, with no other part")
        return Goal(" and ".join(part.text for part in parts), parts, goal)

    @property
    def columns(self) -> frozenset[int]:
        """The columns that it names. The rest may change places without its noticing."""
        return frozenset(column for part in self._parts for column in part.columns)

    @property
    def chances(self) -> float | None:
        """What the expert must still have when the first new card shows, if the goal asks that.

        Positions alone cannot tell, so `met` then says only that a card has shown.
        """
        return self._parts[0].chances

    def met(self, start: Position, now: Position) -> bool:
        return all(part.test(start, now) for part in self._parts)

    def missing(self, start: Position, now: Position) -> str:
        """The parts that are still to do, in words."""
        return listed([part.words for part in self._parts if not part.test(start, now)])

    def __reduce__(self) -> tuple[Any, ...]:
        return Goal.of, (self._source,)

    def __str__(self) -> str:
        return listed([part.words for part in self._parts])

    def __repr__(self) -> str:
        return repr(self.text or str(self))


def joins(start: Position, now: Position) -> int:
    """How many more cards lie on the next of their suit. Those in finished sets still count."""
    return links_with_sets(now)[0] - links_with_sets(start)[0]


def _from_predicate(predicate: Predicate) -> _Part:
    summary = (predicate.__doc__ or "").strip().split("\n")[0].rstrip(".")
    words = summary[:1].lower() + summary[1:] if hasattr(predicate, "__code__") else ""
    return _Part(
        "",
        words or "do what the prompt asks",
        lambda _, now: bool(predicate(now.masked())),
        tuple(range(COLUMNS)),
    )


def _read(phrase: str) -> _Part:
    for pattern, build in _READERS:
        if found := re.fullmatch(pattern, phrase):
            return build(*found.groups())
    raise NotationError(f"{quote(phrase)} is not a goal; write {_FORMS}, joined by 'and'")


def _number(text: str | None) -> int:
    return int(text) if text and text.isdigit() else 1


def _turn(number: str | None, name: str | None) -> _Part:
    count = _number(number)
    words = f"turn {counted(count, 'card')}"
    if name is None:
        return _Part(f"turn {count}", words, lambda start, now: start.hidden - now.hidden >= count)
    at = COLUMN_NAMES.index(name)

    def test(start: Position, now: Position) -> bool:
        return len(start.columns[at].face_down) - len(now.columns[at].face_down) >= count

    return _Part(f"turn {count} in {name}", f"{words} in column {name}", test, (at,))


def _gaps(before: str | None, after: str | None) -> _Part:
    count = _number(before or after)
    words = f"end with {counted(count, 'gap')}"
    return _Part(f"gaps {count}", words, lambda _, now: len(now.gaps) >= count)


def _empty(name: str) -> _Part:
    at = COLUMN_NAMES.index(name)
    words = f"empty column {name}"
    return _Part(f"empty {name}", words, lambda _, now: now.columns[at].is_gap, (at,))


def _join_any(number: str) -> _Part:
    count = int(number)
    return _Part(
        f"join {count}",
        f"make {counted(count, 'more join')} in suit",
        lambda start, now: joins(start, now) >= count,
    )


def _join_run(first: str, last: str) -> _Part:
    low, high = sorted((Card.parse(first), Card.parse(last)))
    if not low or low == high or low.suit != high.suit:
        raise NotationError(f"{low.label} and {high.label} are not the ends of a run in one suit")

    def copies(position: Position) -> int:
        runs: list[Cards] = [
            run
            for column in position.columns
            if low in column.face_up
            for run in runs_of(column.face_up)
        ]
        return sum(low in run and high in run for run in runs) + position.done.count(low.suit)

    return _Part(
        f"join {high}-{low}",
        f"join {run_label((high, low))}",
        lambda start, now: copies(now) > copies(start),
    )


def _complete(number: str | None) -> _Part:
    count = _number(number)
    return _Part(
        f"complete {count}",
        f"complete {counted(count, 'set')}",
        lambda start, now: len(now.done) - len(start.done) >= count,
    )


def _ready() -> _Part:
    return _Part("ready", "be ready to deal", lambda _, now: now.can_deal)


def _deal() -> _Part:
    return _Part("deal", "deal", lambda start, now: len(now.stock) < len(start.stock))


def _win() -> _Part:
    return _Part("win", "win the game", lambda _, now: now.is_won)


def _chances(percent: str) -> _Part:
    if not 0 < float(percent) <= 100:
        raise NotationError(f"chances are above 0% and at most 100%, not {percent}%")
    figure = f"{float(percent):g}%"
    words = f"reach the next new card with the expert's chances at {figure} or more"
    return _Part(f"chances {figure}", words, _has_shown, chances=round(float(percent) / 100, 5))


def _sure_win() -> _Part:
    words = "turn a card so that you can win whatever lies hidden"
    return _Part(SURE_WIN, words, _has_shown, chances=1.0)


def _has_shown(start: Position, now: Position) -> bool:
    return now.is_won or now.hidden < start.hidden or len(now.stock) < len(start.stock)


_COUNT = r"([1-9][0-9]?|a|one)"
_CARD = r"((?:10|[^\W_])[shdc♠♥♦♣])"
_READERS: list[tuple[str, Callable[..., _Part]]] = [
    (rf"turn(?: (?!a$){_COUNT})?(?: cards?)?(?: in(?: column)? ([a-j]))?", _turn),
    (rf"(?:(?:make|keep) )?(?:{_COUNT} )?gaps?(?: ([1-9][0-9]?))?", _gaps),
    (r"empty(?: column)? ([a-j])", _empty),
    (r"join ([1-9][0-9]?)", _join_any),
    (rf"join {_CARD} ?(?:[-–—…]|\.\.+|to| ) ?{_CARD}(?: in suit)?", _join_run),
    (rf"complete(?: {_COUNT})?(?: sets?)?", _complete),
    (r"(?:be )?ready(?: to deal)?", _ready),
    (r"deal", _deal),
    (r"(?:keep )?(?:the )?chances (?:at |of )?([0-9]{1,3}(?:\.[0-9]{1,3})?) ?%", _chances),
    (r"(?:a )?sure[ -]win", _sure_win),
    (r"win(?: the game)?", _win),
]


# Whether a plan wins however the last hidden cards lie, and if not, which card beats it.

MOST_HIDDEN = 5  # the expert plays out every arrangement of so many cards

_POSITIONS = 100_000  # for the solver, in each arrangement


class Risk(NamedTuple):
    """`card` is the worst that may turn in `column`, and `shown` the one that really lies there."""

    column: int
    card: Card
    shown: Card
    lost: int  # of the `arrangements`, by proof
    arrangements: int
    lost_to_card: int  # of the `arrangements_with_card`
    arrangements_with_card: int
    wins_the_rest: bool  # the expert wins every other arrangement, with no guess

    def __str__(self) -> str:
        where = f"column {COLUMN_NAMES[self.column]}"
        if self.lost == self.arrangements:
            return f"After that no line wins, whichever card turns in {where}."
        if self.lost_to_card == self.arrangements_with_card:
            harm = "no line wins"
        elif self.lost_to_card:
            harm = "the game may be lost, depending on the other hidden cards"
        else:
            harm = "the expert finds no sure way to win"
        cause = f"With the {self.card.label} that turned in {where}, {harm}."
        if self.card != self.shown:
            cause = (
                f"The {self.shown.label} turned in {where}, but it could have been the "
                f"{self.card.label}, and then {harm}."
            )
        count = f"{'' if self.wins_the_rest else 'at least '}{self.lost} of the {self.arrangements}"
        return cause + f" Your line loses in {count} possible arrangements." * bool(self.lost)


def check_ending(position: Position) -> None:
    if position.stock or not 0 < position.hidden <= MOST_HIDDEN:
        raise InvalidValueError(
            f"a sure win needs an ending with no stock and 1 to {MOST_HIDDEN} hidden cards, and "
            f"this has {in_digits(len(position.stock), 'deal')} left and {position.hidden} hidden"
        )


def risk_of(position: Position, line: Sequence[Move]) -> Risk | None:
    """For a line that ends at its first new card. None if it is proved to win, with no peeking."""
    from spider_widget.analysis.expert.calls import outcomes_after

    outcomes = outcomes_after(position, line)
    doubtful = [card for card, chances in outcomes.items() if chances < 1]
    if not doubtful:
        return None
    end = reduce(Position.after, line, position)
    column, verdicts = turned_columns(position, end)[0], dict[Card, list[str]]()
    for arranged in _arrangements(position):
        reached = reduce(Position.after, line, arranged)
        card = reached.columns[column].face_up[0]
        verdict = solve(reached, None, positions=_POSITIONS).verdict if card in doubtful else "won"
        verdicts.setdefault(card, []).append(verdict)
    # Where the card tells how the rest lie, the solver's win needs no guess either.
    if not (doubtful := [card for card in doubtful if verdicts[card] != ["won"]]):
        return None
    lost, shown = {card: verdicts[card].count("lost") for card in verdicts}, end.columns[column]
    worst = max(doubtful, key=lambda card: (lost[card] / len(verdicts[card]), -outcomes[card]))
    in_all = sum(lost.values()), sum(map(len, verdicts.values()))
    with_card = lost[worst], len(verdicts[worst])
    won = sum(outcomes[card] * len(verdicts[card]) for card in verdicts)
    wins_the_rest = round(won) + in_all[0] == in_all[1]
    return Risk(column, worst, shown.face_up[0], *in_all, *with_card, wins_the_rest)


def _arrangements(position: Position) -> Iterator[Position]:
    """Each is as likely as any other."""
    for order in sorted(set(permutations(position.unseen().elements()))):
        columns, left = [], order
        for face_down, face_up, _ in position.columns:
            columns.append(Column.of(left[: len(face_down)], face_up))
            left = left[len(face_down) :]
        yield Position(position.suits, tuple(columns), (), position.done)
