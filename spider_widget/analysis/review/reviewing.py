"""Walk through a game and judge each stretch of moves between one new card and the next."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from spider_widget.analysis.batch.referee import Outcome
from spider_widget.analysis.compiled import OnCompile, Stop
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.grades import Grade
from spider_widget.analysis.review.judge import USUAL, Choice, Judge, reveals
from spider_widget.analysis.review.reasons import reason
from spider_widget.analysis.review.report import Review
from spider_widget.analysis.solver import last_winnable
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.history import Node
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.optional import require

OnProgress = Callable[[int, int], object]

HINDSIGHT_SECONDS = 3
_WHAT = "A review"


def review(game: Game | Outcome, *, progress: bool | None = None) -> Review:
    """Grade each move of a game by the cards that were visible when it was played.

    The line reviewed leads through the present position, and on as far as redo goes. A progress bar
    shows in notebooks and terminals, unless `progress` says otherwise.
    """
    if isinstance(game, Outcome):
        game = game.game()
    if not isinstance(game, Game):
        raise InvalidValueError(
            f"a review takes a Game, not {quote(game)}; "
            "Game.load and Game.from_text read a saved one"
        )
    if progress is not None and not isinstance(progress, bool):
        raise InvalidValueError(f"progress is True, False or None, not {quote(progress)}")
    require("numba", _WHAT)
    line, is_hidden = line_of(game), None if progress is None else not progress
    tqdm = require("tqdm.auto", _WHAT).tqdm
    with tqdm(total=len(line) - 1, unit="move", leave=False, disable=is_hidden) as bar:
        return review_line(game.origin, line, lambda graded, _: bar.update(graded - bar.n))


def line_of(game: Game) -> list[Node]:
    with game.lock:
        last = game.node
        while last.redo:
            last = last.redo
        return last.path()


def review_line(
    origin: Deal | Position,
    line: Sequence[Node],
    on_progress: OnProgress,
    stop: Stop | None = None,
    on_compile: OnCompile | None = None,
) -> Review:
    """`on_progress` is told how many moves of how many are graded. Raises if stopped."""
    positions = [node.position for node in line]
    moves = [node.move for node in line if node.move]
    judge = Judge(stop, on_compile)
    ends = [at + 1 for at, move in enumerate(moves) if reveals(positions[at], move)]
    choices: list[Choice] = []
    for start, end in pairwise(sorted({0, *ends, len(moves)})):
        choices += judge.choices(positions[start], moves[start:end])
        on_progress(end, len(moves))
    chances = [choice.best.chances for choice in choices]
    if moves and len(moves) not in ends:
        chances.append(choices[-1].played.chances)
    else:
        chances.append(judge.best(positions[-1], USUAL).chances)
    decisions = [
        _decision(at + 1, positions[at], moves[at], choice, chances[at + 1])
        for at, choice in enumerate(choices)
    ]
    winnable = _hindsight(positions, stop, on_compile)
    judge.check_stop()
    return Review(decisions, chances, winnable, positions[-1].is_won, origin)


def _decision(number: int, position: Position, move: Move, choice: Choice, then: float) -> Decision:
    best, played = choice
    is_marked = choice.grade != Grade.GOOD
    return Decision(
        number=number,
        move=move,
        grade=choice.grade,
        before=best.chances,
        after=played.chances,
        luck=then - played.chances,
        better=best.moves if is_marked else (),
        reason=reason(position, played.moves, best.moves) if is_marked else "",
        position=position.masked(),
    )


def _hindsight(
    positions: list[Position], stop: Stop | None, on_compile: OnCompile | None
) -> int | None:
    if positions[-1].is_won:
        return len(positions) - 1
    if not positions[0].is_known:
        return None
    found = last_winnable(positions, seconds=HINDSIGHT_SECONDS, stop=stop, on_compile=on_compile)
    return found.index if found else None
