"""A class's results: each student's lines are replayed, and make one table."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from spider_widget.advice.wording import in_digits, listed
from spider_widget.engine.errors import InvalidValueError, NotationError, errors_at, quote
from spider_widget.engine.game import score_of
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress.lines import loss
from spider_widget.environment import require
from spider_widget.formats.deal_codes import read_deal
from spider_widget.formats.move_text import read_and_play
from spider_widget.formats.text import plain
from spider_widget.teaching.lesson import Lesson, course
from spider_widget.teaching.results_files import SourceText, gather
from spider_widget.teaching.results_text import KEY_LENGTH, brief, name_key
from spider_widget.teaching.step import Step, step_key

if TYPE_CHECKING:
    from pandas import DataFrame


# Replaying what one student has handed in.

_STEP = re.compile(r"step ([0-9]{1,3}) (\w+) (.*)")
_STEP_CLAIM = re.compile(r"(solved|unsolved) in ([0-9]{1,4})( with help)? ?:(.*)")
_DEAL = re.compile(r"deal (\S+)( no undo)? (.*)")
_DEAL_CLAIM = re.compile(r"in ([0-9]{1,4}) ?:(.*)")
_GAME = re.compile(r"(won|resigned|stopped) at ([0-9]{1,6})( with undo)?( with help)?(.*)")


@dataclass
class TaskResult:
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

    def spoiled(self, reason: str) -> TaskResult:
        return TaskResult(*self.about, "spoiled", tries=None, note=reason)


class _Place(NamedTuple):
    title: str
    number: int
    step: Step


class Checker:
    """Finds each step by its key. Where steps share a key, the title and number sent decide."""

    def __init__(self, lessons: Iterable[Lesson]) -> None:
        self._places: dict[str, list[_Place]] = {}
        for lesson in lessons:
            for number, step in enumerate(lesson.steps, 1):
                key = step_key(step)[:KEY_LENGTH]
                self._places.setdefault(key, []).append(_Place(lesson.title, number, step))

    def results(self, entries: Iterable[str]) -> Iterator[TaskResult]:
        title = ""
        for entry in entries:
            if entry.lower().startswith("lesson "):
                title = entry[7:]
                continue
            done, text = TaskResult(), plain(entry).lower()
            try:
                if found := _STEP.fullmatch(text):
                    done.task, done.step, done.key = title, int(found[1]), found[2]
                    _check_step(done, self._find(done), found[3])
                elif found := _DEAL.fullmatch(text):
                    _check_deal(done, found[1], not found[2], found[3])
                else:
                    raise _damaged(entry)
            except InvalidValueError as error:
                done = done.spoiled(str(error))
            yield done

    def _find(self, done: TaskResult) -> Step:
        if done.key not in self._places:
            raise NotationError("this step is not among the lessons given, or has been changed")
        title, number, step = max(
            self._places[done.key],
            key=lambda place: (
                place.title.replace(";", ",") == done.task,
                place.number == done.step,
            ),
        )
        done.task, done.step = title, number
        return step


def _check_step(done: TaskResult, step: Step, claim: str) -> None:
    if claim in ("untried", "untried with help"):
        done.helped = claim != "untried"
        return
    if not (found := _STEP_CLAIM.fullmatch(claim)):
        raise _damaged(claim)
    tries = _tries(found[2], found[4])
    done.helped = bool(found[3])
    for done.tries, text in enumerate(tries, 1):
        with errors_at(f"try {done.tries}"):
            moves, _ = _replay(step.position, text)
        met = step.moves_to_solve(moves)
        done.line = brief(step.position, moves[:met])
        if met is not None:
            done.solved, done.moves = True, met
            break
        if tuple(moves) != step.answer[: len(moves)]:  # a start of the answer is not wrong
            done.wrong.append(done.line)
    done.result = "solved" if done.solved else "unsolved"
    if found[1] == "solved" and not done.solved:
        raise NotationError("it is said to be solved, but none of its lines solves it")


def _check_deal(done: TaskResult, code: str, undo: bool, claim: str) -> None:
    deal = read_deal(code)
    done.task = f"{deal}" + ", no undo" * (not undo)
    if claim == "untried":
        return
    if not (found := _DEAL_CLAIM.fullmatch(claim)):
        raise _damaged(claim)
    start = deal.position()
    for done.tries, text in enumerate(_tries(found[1], found[2]), 1):
        with errors_at(f"try {done.tries}"):
            moves, end, had_undo, done.helped = _game(start, text)
        against = "" if undo else "undo" if had_undo else "help" if done.helped else ""
        done.note = f"played with {against}, against the challenge's rule" if against else ""
        done.solved = end.is_won and not against
        if done.solved:
            break
    unfinished = "given up" if text.startswith("resigned") else "unfinished"
    done.result = "won" if end.is_won else "lost" if loss(end) else unfinished
    done.moves, done.score, done.line = len(moves), score_of(end, len(moves)), brief(start, moves)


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


# Gathering every student's rows into the table.

_COLUMNS = {
    "name": object,
    "task": object,
    "step": "Int64",
    "result": object,
    "solved": bool,
    "tries": "Int64",
    "moves": "Int64",
    "score": "Int64",
    "helped": bool,
    "line": object,
    "commonest_wrong": object,
    "wrong_by": "Int64",
    "note": object,
    "sent": "datetime64[s]",
    "source": object,
}

Student = tuple[str, str]  # the name, without regard to case, and the device


class _Row(NamedTuple):
    found: SourceText
    done: TaskResult

    @property
    def rank(self) -> tuple[datetime, bool]:
        """Of two rows on one task, the greater counts."""
        return self.found.handed_in.sent or datetime.min, self.done.result != "spoiled"


def results(texts_or_files: object, lessons: object = ()) -> DataFrame:
    """Replay what students have handed in, and return a DataFrame of how they did.

    It has a row for each student and each step or deal. A student's later text replaces the earlier
    one, task by task. A damaged or false entry spoils only its own row, and a text that is cut off
    or holds no results gets a spoiled row that says so.

    Args:
        texts_or_files: The texts from Copy my results, or files and folders that hold them, in any
            mix. A text may hold many students' results, and be quoted or wrapped anew. Web pages,
            saved mail (.eml and .mbox, with attachments) and zips are read too, but PDFs, pictures
            and Office documents are not. A file, with all that its zips hold, has at most 200 MB,
            and a folder or zip at most 10,000 files.
        lessons: Your own lessons, or their files. The course needs none. If you have changed a
            step's position, goal or budget, its earlier results are spoiled.

    Columns:
        name: The student, as last typed. Case and spaces make no difference, and a second device
            with the same name is "Name (2)". A name or title that a spreadsheet would take for a
            formula, and a name that begins with a digit, get an apostrophe in front.
        task, step: The lesson and the number of its step, or the deal, as in "A7K3Q-1, no undo".
        result: "solved", "unsolved", "won", "lost", "given up", "unfinished", "untried" or
            "spoiled".
        solved: Whether it was solved or won. In a challenge with no undo, a win with undo is not.
        tries: The tries up to and including the first success. A try at a step ends when it solves
            or fails the step, or at Retry or Show the answer. A try at a deal is one game.
        moves, score, line: These are of the first success, or else of the last try.
        helped: Whether a hint or the answer of a step was seen first, or a game was assisted.
        commonest_wrong, wrong_by: The wrong line that most students tried in this step, and how
            many did. A student's first 100 wrong tries at a step are kept.
        note: Why the row is spoiled, why a win does not count, or who else handed in this work.
        sent, source: The time on the student's clock, and the name of your file or the number of
            your text.

    Example:
        >>> text = '''Spider results 1; Name Student A;
        ...     From 7f3a2c on 2026-03-02 at 14.05.09;
        ...     Lesson The order of moves; Step 1 c639f3c5 solved in 2: be / eh bh;
        ...     End of 2 lines from 7f3a2c;'''
        >>> lessons.results(text)[["name", "task", "step", "result", "tries"]]
                name                task  step  result  tries
        0  Student A  The order of moves     1  solved      2
    """
    pandas, own = require("pandas", "A table of results"), list(_lessons(lessons))
    checker = Checker([*own, *course().values()])
    students: dict[Student, list[_Row]] = {}
    for found in gather(texts_or_files):
        text = found.handed_in
        checked = [
            *checker.results(text.entries),
            *(TaskResult().spoiled(fault) for fault in text.faults),
        ]
        student = name_key(text.name), text.device or found.source
        students.setdefault(student, []).extend(_Row(found, done) for done in checked)
    kept = {student: _latest(rows) for student, rows in students.items()}
    wrong, names = _wrong_lines(kept.values()), _told_apart(students)
    _note_shared_work(kept, names)
    records = [_record(names[student], row, wrong) for student in kept for row in kept[student]]
    table: DataFrame = pandas.DataFrame(records, columns=list(_COLUMNS)).astype(_COLUMNS)
    return table


def _lessons(given: object) -> Iterator[Lesson]:
    is_many = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    items: Any = given.values() if isinstance(given, Mapping) else given if is_many else [given]
    for item in items:
        if not isinstance(item, Lesson | str | os.PathLike):
            raise InvalidValueError(f"{quote(item)} is not a lesson or a lesson's file")
        yield item if isinstance(item, Lesson) else Lesson.load(item)


def _latest(rows: list[_Row]) -> list[_Row]:
    """The latest sound row for each task, as a text may be quoted in a reply or sent again.

    A spoiled row is reported too, but only if nothing newer has made it good.
    """
    tasks: dict[object, list[_Row]] = {}
    for row in rows:
        done = row.done
        tasks.setdefault(done.about if done.task else done.note, []).append(row)
    faulty = {id(row.found) for row in rows if not row.done.task}
    whole = [row.rank[0] for row in rows if id(row.found) not in faulty]
    kept = []
    for versions in tasks.values():
        versions.sort(key=lambda row: row.rank)
        sound, last = [row for row in versions if row.done.result != "spoiled"], versions[-1]
        kept += sound[-1:]
        is_made_good = not last.done.task and any(sent >= last.rank[0] for sent in whole)
        if last.done.result == "spoiled" and not is_made_good:
            kept.append(last)
    return kept


def _wrong_lines(students: Iterable[list[_Row]]) -> dict[object, Counter[str]]:
    """For each step, how many students tried each wrong line."""
    counts: dict[object, Counter[str]] = {}
    for _, done in (row for rows in students for row in rows):
        counts.setdefault(done.about, Counter()).update(list(dict.fromkeys(done.wrong)))
    return counts


def _told_apart(students: dict[Student, list[_Row]]) -> dict[Student, str]:
    """Each is named as in their latest text."""
    names, taken = dict[Student, str](), set[str]()
    for student, rows in students.items():
        latest = max(rows, key=lambda row: row.rank[0], default=None)
        name = typed = latest.found.handed_in.name if latest else ""
        number = 1
        while name and name_key(name) in taken:
            number += 1
            name = f"{typed} ({number})"
        names[student] = name
        taken.add(name_key(name))
    return names


def _note_shared_work(kept: dict[Student, list[_Row]], names: dict[Student, str]) -> None:
    """Note work handed in under two names. The device id tells, as it belongs to one store."""
    work: dict[object, list[tuple[str, TaskResult]]] = {}
    for student, rows in kept.items():
        for found, done in rows:
            if done.tries and found.handed_in.device and names[student]:
                work.setdefault((student[1], done.about), []).append((names[student], done))
    for claims in work.values():
        for name, done in claims:
            if others := [quote(other, 90) for other, _ in claims if other != name]:
                shared = f"this is one piece of work, also handed in by {listed(others)}"
                done.note = "; ".join(filter(None, [done.note, shared]))


def _record(name: str, row: _Row, wrong: dict[object, Counter[str]]) -> dict[str, object]:
    done = row.done
    line, students = next(iter(wrong[done.about].most_common(1)), ("", None))
    return vars(done) | {
        "name": _as_text(name, also_numbers=True),
        "task": _as_text(done.task),
        "commonest_wrong": line,
        "wrong_by": students,
        "sent": row.found.handed_in.sent,
        "source": _as_text(row.found.source),
    }


def _as_text(text: str, also_numbers: bool = False) -> str:
    """A spreadsheet takes =, +, - or @ for a formula, and a name such as 007 for a number."""
    text = "".join(character if character.isprintable() else " " for character in text).strip()
    is_plain = not text or text[0].isalpha() or (text[0].isdigit() and not also_numbers)
    return text if is_plain else f"'{text}"
