"""A class's results as one table."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from spider_widget.advice.wording import listed
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.optional import require
from spider_widget.teaching.course import course
from spider_widget.teaching.lesson import Lesson
from spider_widget.teaching.results.marking import Mark, Marker
from spider_widget.teaching.results.sources import Found, gather
from spider_widget.teaching.results.writing import name_key

if TYPE_CHECKING:
    from pandas import DataFrame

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
    found: Found
    mark: Mark

    @property
    def rank(self) -> tuple[datetime, bool]:
        """Of two rows on one task, the greater counts."""
        return self.found.handed_in.sent or datetime.min, self.mark.result != "spoiled"


def results(texts_or_files: object, lessons: object = ()) -> "DataFrame":
    """Replay what students have handed in: a row for each student and each step or deal.

    It takes texts, files, folders, zips, saved mail and web pages.
    `lessons` are the teacher's own, or their files.
    """
    pandas, own = require("pandas", "A table of results"), list(_lessons(lessons))
    marker = Marker([*own, *course().values()])
    students: dict[Student, list[_Row]] = {}
    for found in gather(texts_or_files):
        text = found.handed_in
        marks = [*marker.marks(text.entries), *(Mark().spoiled(fault) for fault in text.faults)]
        student = name_key(text.name), text.device or found.source
        students.setdefault(student, []).extend(_Row(found, mark) for mark in marks)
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
    """A text may be quoted in a reply, or sent again. Only damage newer than all else is told."""
    tasks: dict[object, list[_Row]] = {}
    for row in rows:
        mark = row.mark
        tasks.setdefault(mark.about if mark.task else mark.note, []).append(row)
    faulty = {id(row.found) for row in rows if not row.mark.task}
    whole = [row.rank[0] for row in rows if id(row.found) not in faulty]
    kept = []
    for versions in tasks.values():
        versions.sort(key=lambda row: row.rank)
        sound, last = [row for row in versions if row.mark.result != "spoiled"], versions[-1]
        kept += sound[-1:]
        is_made_good = not last.mark.task and any(sent >= last.rank[0] for sent in whole)
        if last.mark.result == "spoiled" and not is_made_good:
            kept.append(last)
    return kept


def _wrong_lines(students: Iterable[list[_Row]]) -> dict[object, Counter[str]]:
    """For each step, how many students tried each."""
    counts: dict[object, Counter[str]] = {}
    for _, mark in (row for rows in students for row in rows):
        counts.setdefault(mark.about, Counter()).update(list(dict.fromkeys(mark.wrong)))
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
    """Work belongs to the saves that it was done in, and those have one number as their device."""
    work: dict[object, list[tuple[str, Mark]]] = {}
    for student, rows in kept.items():
        for found, mark in rows:
            if mark.tries and found.handed_in.device and names[student]:
                work.setdefault((student[1], mark.about), []).append((names[student], mark))
    for claims in work.values():
        for name, mark in claims:
            if others := [quote(other, 90) for other, _ in claims if other != name]:
                shared = f"this is one piece of work, also handed in by {listed(others)}"
                mark.note = "; ".join(filter(None, [mark.note, shared]))


def _record(name: str, row: _Row, wrong: dict[object, Counter[str]]) -> dict[str, object]:
    mark = row.mark
    line, students = next(iter(wrong[mark.about].most_common(1)), ("", None))
    return vars(mark) | {
        "name": _as_text(name, also_numbers=True),
        "task": _as_text(mark.task),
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
