"""Replaying what one student has handed in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from spider_widget.advice.wording import in_digits
from spider_widget.engine.errors import InvalidValueError, NotationError, naming, quote
from spider_widget.engine.game import score_of
from spider_widget.engine.losses import loss
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.formats.deal_codes import read_deal
from spider_widget.formats.moves import read_and_play
from spider_widget.formats.text import plain
from spider_widget.teaching.lesson import Lesson
from spider_widget.teaching.results.writing import KEY_LENGTH, brief
from spider_widget.teaching.step import Step, step_key

_STEP = re.compile(r"step ([0-9]{1,3}) (\w+) (.*)")
_STEP_CLAIM = re.compile(r"(solved|unsolved) in ([0-9]{1,4})( with help)? ?:(.*)")
_DEAL = re.compile(r"deal (\S+)( no undo)? (.*)")
_DEAL_CLAIM = re.compile(r"in ([0-9]{1,4}) ?:(.*)")
_GAME = re.compile(r"(won|resigned|stopped) at ([0-9]{1,6})( with undo)?( with help)?(.*)")


@dataclass
class Mark:
    """How a student did in one step or on one deal."""

    task: str = ""
    step: int | None = None
    key: str = ""  # the step's; two lessons may have one title
    result: str = "untried"
    solved: bool = False
    tries: int | None = 0
    moves: int | None = None
    score: int | None = None
    helped: bool = False
    line: str = ""
    note: str = ""
    wrong: list[str] = field(default_factory=list)

    @property
    def about(self) -> tuple[str, int | None, str]:
        return self.task, self.step, self.key

    def spoiled(self, reason: str) -> "Mark":
        return Mark(*self.about, "spoiled", tries=None, note=reason)


class _Place(NamedTuple):
    title: str
    number: int
    step: Step


class Marker:
    """A step is known by its key. Of those that share one, the student's title and number count."""

    def __init__(self, lessons: Iterable[Lesson]) -> None:
        self._places: dict[str, list[_Place]] = {}
        for lesson in lessons:
            for number, step in enumerate(lesson.steps, 1):
                key = step_key(step)[:KEY_LENGTH]
                self._places.setdefault(key, []).append(_Place(lesson.title, number, step))

    def marks(self, entries: Iterable[str]) -> Iterator[Mark]:
        title = ""
        for entry in entries:
            if entry.lower().startswith("lesson "):
                title = entry[7:]
                continue
            mark, text = Mark(), plain(entry).lower()
            try:
                if found := _STEP.fullmatch(text):
                    mark.task, mark.step, mark.key = title, int(found[1]), found[2]
                    _mark_step(mark, self._find(mark), found[3])
                elif found := _DEAL.fullmatch(text):
                    _mark_deal(mark, found[1], not found[2], found[3])
                else:
                    raise _damaged(entry)
            except InvalidValueError as error:
                mark = mark.spoiled(str(error))
            yield mark

    def _find(self, mark: Mark) -> Step:
        if mark.key not in self._places:
            raise NotationError("this step is not among the lessons given, or has been changed")
        title, number, step = max(
            self._places[mark.key],
            key=lambda place: (
                place.title.replace(";", ",") == mark.task,
                place.number == mark.step,
            ),
        )
        mark.task, mark.step = title, number
        return step


def _mark_step(mark: Mark, step: Step, claim: str) -> None:
    if claim in ("untried", "untried with help"):
        mark.helped = claim != "untried"
        return
    if not (found := _STEP_CLAIM.fullmatch(claim)):
        raise _damaged(claim)
    tries = _tries(found[2], found[4])
    mark.helped = bool(found[3])
    for mark.tries, text in enumerate(tries, 1):
        with naming(f"try {mark.tries}"):
            moves, _ = _replay(step.position, text)
        met = step.moves_to_solve(moves)
        mark.line = brief(step.position, moves[:met])
        if met is not None:
            mark.solved, mark.moves = True, met
            break
        if tuple(moves) != step.answer[: len(moves)]:  # which was only left unfinished
            mark.wrong.append(mark.line)
    mark.result = "solved" if mark.solved else "unsolved"
    if found[1] == "solved" and not mark.solved:
        raise NotationError("it is said to be solved, but none of its lines solves it")


def _mark_deal(mark: Mark, code: str, undo: bool, claim: str) -> None:
    deal = read_deal(code)
    mark.task = f"{deal}" + ", no undo" * (not undo)
    if claim == "untried":
        return
    if not (found := _DEAL_CLAIM.fullmatch(claim)):
        raise _damaged(claim)
    start = deal.position()
    for mark.tries, text in enumerate(_tries(found[1], found[2]), 1):
        with naming(f"try {mark.tries}"):
            moves, end, had_undo, mark.helped = _game(start, text)
        against = "" if undo else "undo" if had_undo else "help" if mark.helped else ""
        mark.note = f"played with {against}, against the challenge's rule" if against else ""
        mark.solved = end.is_won and not against
        if mark.solved:
            break
    unfinished = "given up" if text.startswith("resigned") else "unfinished"
    mark.result = "won" if end.is_won else "lost" if loss(end) else unfinished
    mark.moves, mark.score, mark.line = len(moves), score_of(end, len(moves)), brief(start, moves)


def _game(start: Position, text: str) -> tuple[list[Move], Position, bool, bool]:
    """The moves, where they end, and whether they were played with undo and with help."""
    if not (found := _GAME.fullmatch(text)):
        raise _damaged(text)
    if (count := len(found[5].split())) != int(found[2]):
        raise NotationError(
            f"it is said to have {in_digits(int(found[2]), 'move')}, and has {count}"
        )
    moves, positions = _replay(start, found[5])
    if found[1] == "won" and not positions[-1].is_won:
        raise NotationError("it is said to be won, but its moves do not win")
    return moves, positions[-1], bool(found[3]), bool(found[4])


def _tries(claimed: str, text: str) -> list[str]:
    tries = [part.strip() for part in text.split("/")]
    if len(tries) != int(claimed) or not all(tries):
        raise NotationError(f"the tries are said to be {claimed}, and are {sum(map(bool, tries))}")
    return tries


def _replay(position: Position, text: str) -> tuple[list[Move], list[Position]]:
    moves, positions = [], [position]
    for number, word in enumerate(text.split(), 1):
        move, position = read_and_play(position, word, number)
        moves.append(move)
        positions.append(position)
    return moves, positions


def _damaged(text: str) -> NotationError:
    return NotationError(f"the text is damaged at {quote(text)}")
