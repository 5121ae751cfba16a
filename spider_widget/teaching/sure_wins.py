"""Whether a plan wins however the last hidden cards lie, and if not, which card beats it."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import permutations
from typing import NamedTuple

from spider_widget.advice.wording import in_digits
from spider_widget.analysis.solver import solve
from spider_widget.engine.cards import Card
from spider_widget.engine.column import Column
from spider_widget.engine.errors import InvalidValueError
from spider_widget.engine.moves import COLUMN_NAMES, Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress import turned_columns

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
    wins_the_rest: bool  # the expert does, with no guess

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
    from spider_widget.analysis.expert.advice import outcomes_after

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
