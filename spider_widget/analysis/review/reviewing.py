"""Walk through a game and judge each stretch of moves between one new card and the next."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from spider_widget.analysis.batch.referee import Outcome
from spider_widget.analysis.compiled import OnCompile, Stop
from spider_widget.analysis.review.decisions import Decision, DecisionWriter
from spider_widget.analysis.review.judge import USUAL, Judge, reveals, stretches_of
from spider_widget.analysis.review.report import Review
from spider_widget.analysis.solver import last_winnable
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.nodes import Node
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import Fact, Provenance
from spider_widget.environment import progress_bar

OnGraded = Callable[[int, int, list[Decision]], object]

HINDSIGHT_SECONDS = 3


class ReviewedLine(NamedTuple):
    """All that a review needs to know of a game."""

    positions: list[Position]
    moves: list[Move]
    origin: Deal | Position
    provenance: Provenance
    unrated: tuple[int, ...] = ()

    @classmethod
    def of(cls, game: Game) -> ReviewedLine:
        with game.lock:
            nodes = line_of(game)
            moves = [node.move for node in nodes if node.move]
            positions = [node.position for node in nodes]
            provenance, unrated = game.history.provenance_of(nodes), _foreseeing(game, nodes)
            return cls(positions, moves, game.origin, provenance, unrated)


def _foreseeing(game: Game, line: list[Node]) -> tuple[int, ...]:
    """The numbers of the moves that were first made while a card seen earlier lay hidden again."""
    if Fact.UNORDERED in game.provenance:
        return ()
    fewest, on_line, found = _unshown(game.start), set(line), []
    for node in game.history.in_order_played():
        if node in on_line and node.parent and _unshown(node.parent.position) != fewest:
            found.append(node.depth)
        fewest = list(map(min, fewest, _unshown(node.position)))
    return tuple(found)


def _unshown(position: Position) -> list[int]:
    return [len(position.stock), *(len(column.face_down) for column in position.columns)]


def review(game: Game | Outcome, *, progress: bool | None = None) -> Review:
    r"""Grade each move of a game by the cards that were visible then, and return a `Review`.

    Args:
        game: A `Game` or a `players.Outcome`. The moves reviewed lead through the present position,
            and on as far as redo goes.
        progress: Whether to show a progress bar. By default notebooks and terminals show one.

    Example:
        >>> report = review(Game.from_text("A7K3Q-2\nfh deal"))
        >>> [(decision.number, decision.grade, decision.theme) for decision in report.marked]
        [(2, 'inaccuracy', 'dealt too early')]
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
    with game.lock:
        line, study = ReviewedLine.of(game), _study_of(game, line_of(game))
    with progress_bar(len(line.moves), "move", progress) as advance_to:
        report = review_line(line, lambda graded, *_: advance_to(graded))
    return replace(report, _study=study)


def _study_of(game: Game, line: list[Node]) -> str:
    """The game's text, if it has notes or variations for the page and is not too large to write."""
    if len(game.history.nodes) > len(line) or any(node.has_notes for node in line):
        with suppress(InvalidValueError):
            return game.to_text()
    return ""


def line_of(game: Game) -> list[Node]:
    with game.lock:
        last = game.node
        while last.redo:
            last = last.redo
        return last.path()


def review_line(
    line: ReviewedLine,
    on_graded: OnGraded,
    stop: Stop | None = None,
    on_compile: OnCompile | None = None,
) -> Review:
    """`on_graded` is told how many moves of how many are graded, and the mistakes so far."""
    positions, moves, origin, provenance, unrated = line
    judge = Judge(stop, on_compile)
    writer = DecisionWriter(judge)
    for start, end in stretches_of(positions, moves):
        choices = judge.choices(positions[start], moves[start:end])
        for position, choice in zip(positions[start:], choices, strict=False):
            writer.add(position, choice)
        on_graded(end, len(moves), writer.marked)
    if moves and not reveals(positions[-2], moves[-1]):
        decisions, chances = writer.finished(choices[-1].played.chances)
    else:
        decisions, chances = writer.finished(judge.best(positions[-1], USUAL).chances)
    winnable = _hindsight(positions, stop, on_compile)
    judge.check_stop()
    ending = winnable, positions[-1].is_won
    return Review(decisions, chances, *ending, origin, provenance, _unrated=unrated)


def _hindsight(
    positions: list[Position], stop: Stop | None, on_compile: OnCompile | None
) -> int | None:
    if positions[-1].is_won:
        return len(positions) - 1
    if not positions[0].is_known:
        return None
    found = last_winnable(positions, seconds=HINDSIGHT_SECONDS, stop=stop, on_compile=on_compile)
    return found.index if found else None
