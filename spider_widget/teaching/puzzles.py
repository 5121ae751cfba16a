"""Puzzles found by playing real deals and searching the visible cards on the way."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from importlib.resources import files
from itertools import islice
from typing import NamedTuple

from spider_widget.advice.features import moves_to_set
from spider_widget.advice.hints import hints
from spider_widget.advice.wording import counted, listed
from spider_widget.engine.cards import SUITS, Generator, check_suits
from spider_widget.engine.deals import CODES, Deal
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress import links
from spider_widget.engine.progress.lines import loss
from spider_widget.formats.deal_codes import read_deal
from spider_widget.teaching.goals import SURE_WIN, Goal, joins
from spider_widget.teaching.lesson import Lesson
from spider_widget.teaching.step import Line, Step, reachable

_LONGEST = 8  # moves


class _Theme(NamedTuple):
    title: str
    goal: str  # `{}` stands for the amount
    amount: Callable[[Position, Position], int]  # how much of it a position has achieved
    worth_searching: Callable[[Position], bool]
    hint: str
    rare: bool = False  # if so, search more often, and accept puzzles that obvious moves solve


def _set_is_near(position: Position) -> bool:
    return any(moves_to_set(position, suit) <= _LONGEST for suit in SUITS[: position.suits])


def _can_empty(position: Position) -> bool:
    return any(column.face_up and not column.face_down for column in position.columns)


_THEMES = {
    "turn": _Theme(
        "Turning cards",
        "turn {}",
        lambda start, now: start.hidden - now.hidden,
        lambda position: position.hidden > 0,
        "Count what each column needs before you move, and move high cards first.",
    ),
    "suit": _Theme(
        "Building in suit",
        "join {}",
        joins,
        lambda _: True,
        "Look for cards of one suit that belong together, then for what keeps them apart.",
    ),
    "gap": _Theme(
        "Making a gap",
        "gaps {}",
        lambda start, now: len(now.gaps) * (len(now.gaps) > len(start.gaps)),
        _can_empty,
        "Pick a column with no hidden cards, and find a home for each of its runs.",
    ),
    "deal": _Theme(
        "Before a deal",
        "join {} and ready",
        lambda start, now: 0 if now.gaps else joins(start, now),
        lambda position: bool(position.gaps and position.stock),
        "Sort through the gaps first, and fill them last.",
    ),
    "set": _Theme(
        "Completing a set",
        "complete {}",
        lambda start, now: len(now.done) - len(start.done),
        _set_is_near,
        "Find all thirteen cards of one suit, then what covers each piece.",
        rare=True,
    ),
}
_LENGTHS = {"easy": range(2, 3), "medium": range(3, 5), "hard": range(5, _LONGEST + 1)}

ENDING = "ending"
THEMES = (*_THEMES, ENDING)
DIFFICULTIES = tuple(_LENGTHS)

# Effort is counted in positions, never in time, so that a seed gives the same puzzle.
_POSITIONS_PER_SEARCH = 1_200
_WIDER = 10  # for long lines to a set of four suits, which nearly all have many sidelines
_GROWTH = 2  # of the number of positions, with each move
_STRIDE = 4  # moves between searches, as neighbouring positions are much alike
_MOST_EFFORT = 22_000  # positions searched, or under a second; then a spare puzzle is taken
_EFFORT_OF_A_MOVE = 14
_MOVES_PER_DEAL = 200


def puzzle(
    theme: str = "turn", difficulty: str = "easy", seed: int | str | None = None, suits: int = 2
) -> Lesson:
    """Return a `lessons.Lesson` of one step, found by playing through real deals.

    Its budget is the length of the shortest line that uses only visible cards. Playing the most
    obvious move each time does not solve it, except with the theme "set". If a short search finds
    no puzzle, and always for an ending or a four-suit set, it is one that was found beforehand.

    Args:
        theme: "turn" asks to turn cards, "suit" to join them in suit, "gap" to make a gap, "deal"
            to tidy up before a deal, and "set" to complete a set. "ending" has no stock, no budget
            and two to four hidden cards, and asks for a plan that wins however those lie.
        difficulty: "easy" takes 2 moves, "medium" 3 or 4, and "hard" 5 to 8. An easy ending may
            take 1, and a hard one up to 12.
        seed: The same seed gives the same puzzle on every computer, but perhaps another in a later
            version. Save the lesson to keep it.
        suits: 1, 2 or 4.

    Example:
        >>> lessons.puzzle("gap", "easy", seed=1).steps[0].budget
        2
    """
    theme = _choice(theme, "theme", THEMES)
    difficulty = _choice(difficulty, "difficulty", DIFFICULTIES)
    suits, generator = check_suits(suits), Generator.from_seed(seed)
    if theme == ENDING:
        return ending(difficulty, *spare_puzzle(theme, difficulty, suits, generator))
    finder, found = Finder(theme, difficulty), None
    positions = obvious_positions(generator, suits, finder.stride)
    while not found and finder.effort < _MOST_EFFORT and arises_in_obvious_play(theme, suits):
        found = finder.puzzle_at(*next(positions))
    while not found:
        deal, line, _ = spare_puzzle(theme, difficulty, suits, generator)
        found = finder.puzzle_at(deal, len(line), reduce(Position.after, line, deal.position()))
    return found


def ending(difficulty: str, deal: Deal, played: list[Move], answer: list[Move]) -> Lesson:
    position = reduce(Position.after, played, deal.position())
    hidden = listed([card.label for card in sorted(position.unseen().elements())])
    step = Step(
        position,
        f"The stock is gone, so the hidden cards must be {hidden}, in some order. "
        "One way of turning a card wins however they lie. A tempting way does not.",
        SURE_WIN,
        answer=answer,
        hints="Before you turn a card, ask what you would do with each card that it could be.",
        success="That wins however the hidden cards lie.",
    )
    return Lesson(f"{theme_title(ENDING)}: {difficulty}", step, _source(deal, len(played)))


def _source(deal: Deal, played: int) -> str:
    return f"From deal {deal}, after {counted(played, 'move')}."


def arises_in_obvious_play(theme: str, suits: int) -> bool:
    return (theme, suits) != ("set", 4)


class Finder:
    """Tries positions for one kind of puzzle, and counts the `effort` that they took."""

    def __init__(self, theme: str, difficulty: str) -> None:
        self._theme, self._difficulty = _THEMES[theme], difficulty
        self._lengths = _LENGTHS[difficulty]
        self.stride = 2 if self._theme.rare else _STRIDE
        self.effort = 0

    def puzzle_at(self, deal: Deal, played: int, position: Position) -> Lesson | None:
        self.effort += _EFFORT_OF_A_MOVE * self.stride
        if not (step := self._step_at(position)):
            return None
        return Lesson(f"{self._theme.title}: {self._difficulty}", step, _source(deal, played))

    def _step_at(self, position: Position) -> Step | None:
        seen, theme = position.masked(), self._theme
        if not theme.worth_searching(seen):
            return None
        amount, line = self._best_line(seen)
        if len(line) not in self._lengths:
            return None
        goal = Goal.of(theme.goal.format(amount))
        obvious = islice(obvious_game(position), len(line) + 1)
        if not theme.rare and any(goal.met(position, reached) for reached in obvious):
            return None
        prompt = (
            f"Find a way to {goal}, in {counted(len(line), 'move')}. All that you need is in view."
        )
        step = Step(position, prompt, goal.text, answer=line, hints=theme.hint)
        return step if step.solved_by(line) and not loss(step.reached(line)[-1]) else None

    def _best_line(self, start: Position) -> tuple[int, Line]:
        """The most that the search achieves, by a shortest line, as the nearest come first."""
        best: tuple[int, Line] = (0, ())
        table = Position(start.suits, start.columns, (), start.done)
        is_wide = self._theme.rare and (self._difficulty, start.suits) == ("hard", 4)
        limit = _POSITIONS_PER_SEARCH * (_WIDER if is_wide else 1)
        for count, (reached, line) in enumerate(reachable(table, self._lengths[-1])):
            # Stop as soon as the search is growing too fast to get to a line of the length wanted.
            if count * _GROWTH ** max(self._lengths[0] - len(line), 0) > limit:
                break
            self.effort += 1
            amount = self._theme.amount(start, reached)
            if amount > best[0]:
                best = amount, line
        return best


def obvious_positions(
    generator: Generator, suits: int, stride: int
) -> Iterator[tuple[Deal, int, Position]]:
    """Endlessly, each with its deal and the number of moves played."""
    while True:
        deal = Deal(generator.below(CODES), suits)
        # Starting at a random point keeps the puzzles from all being openings.
        skipped = generator.below(_MOVES_PER_DEAL // 4)
        for played, position in islice(
            enumerate(obvious_game(deal.position())), skipped, None, stride
        ):
            yield deal, played, position


def theme_title(theme: str) -> str:
    return "Endings" if theme == ENDING else _THEMES[theme].title


def _choice(value: object, what: str, options: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value.strip().lower() not in options:
        raise InvalidValueError(f"the {what} is one of {', '.join(options)}, not {quote(value)}")
    return value.strip().lower()


def obvious_game(position: Position) -> Iterator[Position]:
    for _ in range(_MOVES_PER_DEAL):
        yield position
        if not (following := _obvious_next(position)):
            return
        position = following


def _obvious_next(position: Position) -> Position | None:
    """The first hint. Once the stock is gone hints search deeply, so then the greediest move."""
    if position.stock:
        return next((position.after(hint.move) for hint in hints(position)), None)

    def worth(reached: Position) -> tuple[int, ...]:
        return len(reached.done), -reached.hidden, *links(reached)

    best = max([position, *map(position.after, position.legal_moves())], key=worth)
    return None if best is position else best


# Places in real games that are known to hold a puzzle, for when a short search finds none.
#
# Each line of the file has a theme, a difficulty, a deal code and the moves to the position. An
# ending takes too long to find at the table, so its answer follows, after a bar.
# `python -m training puzzles` writes it.

FILE_NAME = "spare_puzzles.txt"


def spare_puzzle(
    theme: str, difficulty: str, suits: int, generator: Generator
) -> tuple[Deal, list[Move], list[Move]]:
    lines = files(__package__).joinpath(FILE_NAME).read_text(encoding="ascii").splitlines()
    of_kind = (line.split()[2:] for line in lines if line.startswith(f"{theme} {difficulty} "))
    fitting = [words for words in of_kind if words[0].endswith(f"-{suits}")]
    code, *words = fitting[generator.below(len(fitting))]
    played, _, answer = " ".join(words).partition("|")
    return read_deal(code), _moves(played), _moves(answer)


def _moves(text: str) -> list[Move]:
    return [Move.from_text(move) for move in text.split()]
