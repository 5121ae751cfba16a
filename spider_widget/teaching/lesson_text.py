"""The lesson file: lines of `name: value`. Reading one runs no code."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from spider_widget.engine.errors import (
    InvalidPositionError,
    InvalidValueError,
    NotationError,
    errors_at,
    quote,
)
from spider_widget.engine.moves import COLUMN_NAMES
from spider_widget.engine.position import Position
from spider_widget.formats.move_text import write_moves
from spider_widget.formats.position_lines import is_decoration, keyed_line, read_suits, tidy
from spider_widget.formats.positions import MAX_TITLE_LINES, position_from_lines, set_up
from spider_widget.formats.text import YES_OR_NO, Line, blame, clean_lines
from spider_widget.teaching.goals import Goal
from spider_widget.teaching.lesson import MAX_STEPS, Lesson
from spider_widget.teaching.step import MAX_TEXT, Step

VERSION = 2

_FORMAT = "spider-lesson"
_WIDTH = 100
_HEAD = (_FORMAT, "title", "summary")
_PROSE = ("title", "summary", "prompt", "hint", "reply", "success")
_FIELDS = ("prompt", "goal", "budget", "answer", "hint", "reply", "success", "cards", "peek")
_SET_UP = ("seed", "deals")
_SYNONYMS = {"hints": "hint", "moves": "budget", "solution": "answer"}
_COLON = re.compile("[:：]")
_STEP = re.compile(r"[\[=*-]{0,3} ?step ?[0-9]{0,4} ?[\]=*:.-]{0,3}")
# A word, perhaps with a number or with moves. A misspelt name must not pass for wrapped prose.
_NAME = re.compile(r"([a-z][a-z-]*)(?: to)?(?: ?[0-9]{1,3}|((?:[ ,;]+(?:[a-j]{2}[0-9]*|deal))*))")


@dataclass
class _Field:
    line: Line
    name: str
    moves: str
    value: str


@dataclass
class _Section:
    fields: list[_Field] = field(default_factory=list)
    position: list[Line] = field(default_factory=list)
    # Where its last text goes on after a blank line or a rule, unindented.
    apart: Line | None = None

    def every(self, name: str) -> list[_Field]:
        return [found for found in self.fields if found.name == name]

    def read(self, name: str, reader: Any = str, default: Any = None) -> Any:
        """The value of a field that may stand only once; with no default, it must."""
        found = self.every(name)
        if not found:
            if default is None:
                raise NotationError(f"there is no {name}: line")
            return default
        with blame(found[-1].line):
            if len(found) > 1:
                raise NotationError(f"{name} was already given in line {found[0].line.number}")
            return reader(found[0].value)


def write_lesson(lesson: Lesson) -> str:
    # Format 2 adds the goals of chances and of a sure win. Any other lesson stays readable for a
    # class that has not upgraded.
    version = VERSION if any(step.goal.chances for step in lesson.steps) else 1
    lines = [f"{_FORMAT}: {version}", *_written("title", lesson.title)]
    lines += _written("summary", lesson.summary)
    for number, step in enumerate(lesson.steps, 1):
        if not step.goal.text:
            raise InvalidValueError(
                f"step {number}: its goal is a Python function; a file holds built-in goals only"
            )
        lines += ["", f"step {number}", *_written("prompt", step.prompt)]
        lines += [*step.position.to_text().splitlines(), *_written("cards", step.cards)]
        lines += [f"goal: {step.goal.text}", f"budget: {step.budget}", *["peek: yes"] * step.peek]
        lines += _written("answer", write_moves(step.answer))
        lines += [line for hint in step.hints for line in _written("hint", hint)]
        for moves, reply in step.replies.items():
            lines += _written(f"reply {moves}", reply)
        lines += _written("success", step.success)
    text = "\n".join(lines) + "\n"
    with errors_at("the lesson is too long for one file, so split it"):
        clean_lines(text, "a lesson")
    return text


def read_lesson(text: str | bytes, *, is_kept: bool = False) -> Lesson:
    """`is_kept` skips the check for a mail's sign-off, as a stored lesson was already accepted."""
    head, *sections = _sections(clean_lines(text, "a lesson"))
    if not sections:
        raise NotationError("no step was found; each begins with a line such as: step 1")
    if (stray := sections[-1].apart) and not is_kept:
        raise NotationError(
            f"line {stray.number}: {quote(stray.text)} and what follows may be a mail's sign-off; "
            "delete it, or indent it if it is more of the text above"
        )
    steps = []
    for number, section in enumerate(sections, 1):
        with errors_at(f"step {number}"):
            steps.append(_step(section))
    return Lesson(head.read("title"), steps, head.read("summary", default=""))


def _written(name: str, text: str) -> list[str]:
    """Wrapped, unless that would begin a line with something that reads as more than prose."""
    if not text:
        return []
    lines = textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=f"{name}: ",
        subsequent_indent="  ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    safe = name.split()[0] in _PROSE and all(_is_prose(line.strip()) for line in lines[1:])
    return lines if safe else [f"{name}: {text}"]


def _is_prose(text: str) -> bool:
    labelled = (found := keyed_line(text)) and len(found.key) == 1
    return not (is_decoration(text) or _STEP.fullmatch(tidy(text)) or _name(text) or labelled)


def _name(text: str) -> tuple[str, str] | None:
    """The name before the colon, and the moves that go with it."""
    name, *value = _COLON.split(text, 1)
    found = _NAME.fullmatch(tidy(name)) if value else None
    return (_SYNONYMS.get(found[1], found[1]), found[2] or "") if found else None


def _sections(lines: list[Line]) -> Iterator[_Section]:
    section, steps, titles = _Section(), 0, 0
    prose: _Field | None = None
    next_number = 0  # of the line that would follow on directly
    for line in lines:
        if _STEP.fullmatch(tidy(line.text)):
            yield section
            section, steps, prose = _Section(), steps + 1, None
            if steps > MAX_STEPS:
                raise NotationError(f"a lesson has at most {MAX_STEPS} steps")
        elif is_decoration(line.text):
            next_number += line.number == next_number and line.text.startswith("#")
            continue
        elif prose and _is_prose(line.text):
            if line.number > next_number and line.indent <= prose.line.indent:
                section.apart = section.apart or line
            if len(prose.value) <= MAX_TEXT:  # past it, the step is refused anyway
                prose.value += " " + line.text
        elif not (steps or section.fields or _is_head(line)) and titles < MAX_TITLE_LINES:
            titles += 1
        else:
            with errors_at(f"step {steps}" if steps else "before step 1"), blame(line):
                added = _add(section, line, in_step=steps > 0)
            prose, section.apart = added if added and added.name in _PROSE else None, None
        next_number = line.number + 1
    yield section


def _is_head(line: Line) -> bool:
    return (_name(line.text) or ("", ""))[0] in _HEAD


def _add(section: _Section, line: Line, in_step: bool) -> _Field | None:
    name, moves = _name(line.text) or ("", "")
    names = _FIELDS + _SET_UP if in_step else _HEAD
    if name in names and (name == "reply" or not moves):
        added = _Field(line, name, moves, _COLON.split(line.text, 1)[1].strip())
        if name == _FORMAT and not 1 <= _number(added.value) <= VERSION:
            raise NotationError(
                f"this lesson is in format {added.value}, and this version of spider-widget "
                f"reads formats up to {VERSION}; upgrade it"
            )
        section.fields.append(added)
        return added
    if in_step and keyed_line(line.text):
        section.position.append(line)
        return None
    raise NotationError(
        f"{quote(line.text)} is not understood; a line here begins with "
        f"{', '.join(f'{name}:' for name in names)} or "
        + ("a column from a: to j:" if in_step else "step 1")
    )


def _step(section: _Section) -> Step:
    replies: dict[str, str] = {}
    for reply in section.every("reply"):
        if reply.moves in replies:
            raise NotationError(f"line {reply.line.number}: that line has a reply")
        replies[reply.moves] = reply.value
    return Step(
        _position(section),
        section.read("prompt"),
        section.read("goal", lambda text: Goal.of(tidy(text)).text),
        section.read("budget", _number) if section.every("budget") else None,
        answer=section.read("answer", default=""),
        hints=[hint.value for hint in section.every("hint")],
        replies={moves.lstrip(",; "): text for moves, text in replies.items()},
        success=section.read("success", default=""),
        cards=section.read("cards", tidy, default=""),
        peek=section.read("peek", _switch, default=False),
    )


def _position(section: _Section) -> Position:
    """A whole position, or a few columns to set one up from."""
    keyed = [(line, found) for line in section.position if (found := keyed_line(line.text))]
    parts = {found.key: found.value for _, found in keyed}
    whole = parts.keys() >= set(COLUMN_NAMES) or parts.keys() - {*COLUMN_NAMES, "suits", "done"}
    if not keyed or (whole and not any(map(section.every, _SET_UP))):
        try:
            return position_from_lines(section.position)
        except InvalidPositionError as error:
            if "stock" not in parts and str(error).startswith("there are"):
                error.args = (f"{error}; to have the rest filled in, add the line seed: 0",)
            raise
    seen = set()
    for line, found in keyed:
        with blame(line):
            if found.key not in (*COLUMN_NAMES, "suits", "done"):
                raise NotationError("with seed: or deals:, give only lettered columns, no stock")
            if found.key in seen:
                raise NotationError(f"{found.key}: was already given")
            seen.add(found.key)
    return set_up(
        {name: text for name, text in parts.items() if name in set(COLUMN_NAMES)},
        suits=read_suits(parts["suits"]) if "suits" in parts else None,
        deals=section.read("deals", _number) if section.every("deals") else None,
        done=parts.get("done", ""),
        seed=section.read("seed", _number, default=0),
    )


def _number(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,20})(?: moves?)?\.?", tidy(text))
    if not found:
        raise NotationError(f"{quote(text)} is not a whole number")
    return int(found[1])


def _switch(text: str) -> bool:
    if tidy(text) not in YES_OR_NO:
        raise NotationError(f"{quote(text)} is not yes or no")
    return YES_OR_NO[tidy(text)]
