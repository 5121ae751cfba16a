"""A lesson on the table: the prompt, the budget, hints, replies and the answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from spider_widget.advice.explanations import explain
from spider_widget.advice.wording import counted
from spider_widget.drawing.overlay import arrow_for
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import Move
from spider_widget.teaching.judging import Clue, Judgement, StepStatus, answer_to, clue, judge
from spider_widget.teaching.lesson import Lesson
from spider_widget.teaching.step import Line, Step
from spider_widget.widget import searches
from spider_widget.widget.feature import Mode
from spider_widget.widget.features.lesson_records import Tries
from spider_widget.widget.jobs import Job
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Bar, Block, Button, Panel, Row, Text, choice


@dataclass
class _Attempt:
    step: Step
    judgement: Judgement = field(default_factory=lambda: Judgement(StepStatus.OPEN))
    hints_given: int = 0  # of the teacher's, which stay in view
    pointer: Clue | None = None  # the hint worked out for the present position
    answer: Line = ()  # while it is being shown
    credited: bool = False
    noted: list[Line] = field(default_factory=list)  # as tries, since the last Retry


@dataclass(eq=False)
class LessonMode(Mode):
    table: Table
    lesson: Lesson
    solved: Callable[[Step], object]  # hears of each step solved without seeing its answer
    onward: Button  # what follows the last step
    done: Callable[[Lesson], list[bool]] = lambda _: []  # which of its steps have been solved
    tries: Tries | None = None
    name: str = ""  # in links
    _index: int = 0
    _job: Job | None = None
    _attempt: _Attempt = field(init=False)

    def __post_init__(self) -> None:
        self._serial = self.table.games_shown

    def query(self, game: Game) -> str:
        return f"lesson={self.name}" if self.name else ""

    def hint(self) -> bool:
        attempt = self._attempt
        self._note_help()
        if attempt.judgement.status is StepStatus.SOLVED:
            self.table.say("This step is solved.")
        elif attempt.judgement.status is StepStatus.PENDING:
            self.table.say("The expert is still judging your line.")
        elif attempt.hints_given < len(attempt.step.hints):
            self.table.say(f"Hint: {attempt.step.hints[attempt.hints_given]}")
            attempt.hints_given += 1
        else:
            is_exact = attempt.pointer is not None
            self._think(partial(clue, attempt.step, self._line(), is_exact), self._point)
        return True

    def game_changed(self, actions: Sequence[Action]) -> None:
        if not any(action.kind in ("play", "branch", "goto", "delete") for action in actions):
            return
        attempt = self._attempt
        attempt.pointer = None
        attempt.judgement = Judgement(StepStatus.OPEN)  # stands if a teacher's predicate raises
        line, narration = self._line(), self.table.announcement

        def conclude(judgement: Judgement) -> None:
            attempt.judgement = judgement
            if judgement.status is StepStatus.SOLVED and not (attempt.answer or attempt.credited):
                attempt.credited = True
                self.solved(attempt.step)
            self._note_try()
            self._announce(narration)

        def think_again() -> Judgement | None:
            return None if (full := judge(attempt.step, line)) == quick else full

        self._stop_thinking()
        conclude(quick := judge(attempt.step, line, searching=False))
        if quick.status is StepStatus.PENDING:
            self._think(partial(judge, attempt.step, line), conclude)
        elif quick.status is not StepStatus.SOLVED:
            self.table.after_lock(think_again, conclude)

    def marks(self) -> Marks | None:
        game, attempt = self.table.game, self._attempt
        if move := self._answer_move():
            return Marks(arrows=(arrow_for(game.position, move),))
        if attempt.pointer:
            return attempt.pointer.marks
        return None if game.node.depth else attempt.step.marks

    def advised_move(self) -> Move | None:
        pointer = self._attempt.pointer
        return self._answer_move() or (pointer.move if pointer else None)

    def panel(self) -> Panel | None:
        lesson, attempt = self.lesson, self._attempt
        step, count = attempt.step, len(lesson.steps)
        title = f"{lesson.title} · {self._index + 1}/{count}" if count > 1 else lesson.title
        played = min(self.table.game.node.depth, step.budget)
        moves = "" if step.is_open_ended else f"\nMoves: {played} of {step.budget}."
        goal = Text(f"Goal: {step.goal}.{moves}", "strong")
        # What matters most comes first, for a window that shows only the top of the panel.
        blocks: list[Block] = [Row(self._buttons())]
        if self._job and self._job.running:
            blocks += [Bar(self._job.text or "The expert is looking…"), goal]
        elif feedback := self._feedback():
            blocks += [*feedback, goal]
        else:
            hints = [Text(f"Hint: {hint}", "warning") for hint in step.hints[: attempt.hints_given]]
            blocks += [Text(step.prompt), goal, *hints]
            if count == 1 and lesson.summary:
                blocks.append(Text(lesson.summary, "quiet"))
        if count > 1 and not self.table.view_only:
            blocks.append(self._steps())
        # Each lesson has a panel of its own, which starts scrolled to the top.
        return Panel(f"lesson-{self._serial}", title, blocks)

    def show_step(self, index: int) -> None:
        self._index, step = index, self.lesson.steps[index]
        self._attempt = _Attempt(step)
        self.table.show(Game(step.position), self)
        budget = "" if step.is_open_ended else f" You have {counted(step.budget, 'move')}."
        self.table.announcement = f"{self.lesson.title}, step {index + 1}. {step.prompt}{budget}"

    def _think(self, work: Callable[[], Any], done: Callable[[Any], object]) -> None:
        """The expert may first have to be compiled or fetched, so what needs it is a job."""
        if self._attempt.step.goal.chances:
            self._stop_thinking()
            self._job = self.table.run(partial(searches.with_expert, work), done)
        else:
            self.table.after_lock(work, done)

    def _stop_thinking(self) -> None:
        if self._job:
            self._job.cancel()

    def _steps(self) -> Row:
        labels = {at: f"{at + 1}{' ✓' * done}" for at, done in enumerate(self.done(self.lesson))}
        return choice("go", "Steps", labels, self._index, self.show_step)

    def _note_try(self, is_left: bool = False) -> None:
        """A try ends when it solves or fails the step, or is left for Retry or the answer."""
        attempt = self._attempt
        line, status = self._line()[: attempt.step.budget], attempt.judgement.status
        if (
            not (self.tries and line)
            or attempt.answer
            or (status in (StepStatus.OPEN, StepStatus.PENDING) and not is_left)
        ):
            return
        # Playing on after a failure, or going back over it, is the same try.
        is_old = any(line[: len(old)] == old[: len(line)] for old in attempt.noted)
        if status is StepStatus.SOLVED or not is_old:
            attempt.noted.append(line)
            self.tries.add_line(self.lesson, attempt.step, line, status is StepStatus.SOLVED)

    def _note_help(self) -> None:
        if self.tries:
            self.tries.add_help(self._attempt.step)

    def _announce(self, narration: str) -> None:
        self.table.announcement = " ".join([narration, *(text.text for text in self._feedback())])

    def _point(self, pointer: Clue) -> None:
        self._attempt.pointer = pointer
        self.table.say(f"Hint: {pointer.text}")

    def _line(self) -> Line:
        return tuple(self.table.game.moves)

    def _is_last_step(self) -> bool:
        return self._index == len(self.lesson.steps) - 1

    def _feedback(self) -> list[Text]:
        attempt = self._attempt
        status, message = attempt.judgement
        if move := self._answer_move():
            number = f"{self.table.game.node.depth + 1} of {len(attempt.answer)}"
            return [Text(f"Answer, move {number}: {explain(self.table.game.position, move)}")]
        if status is StepStatus.FAILED:
            return [Text(f"Not quite. {message}", "bad")]
        if status is not StepStatus.SOLVED:
            return []
        if attempt.answer:
            return [Text(f"That is the answer. {message}", "good"), Text("Retry to play it alone.")]
        ended = self._is_last_step() and self._index > 0
        return [Text(f"Solved! {message}", "good"), *[Text("That ends this lesson.")] * ended]

    def _buttons(self) -> list[Button]:
        """The same three in every state, so that the keyboard's focus stays where it is."""
        if self.table.view_only:
            return []
        status = self._attempt.judgement.status
        solved = status is StepStatus.SOLVED
        if move := self._answer_move():
            play = partial(self.table.game.play, move)
            answer = Button("answer", "Play this move", play, primary=True)
        else:
            answer = Button("answer", "Show the answer", self._show_answer)
        if self._is_last_step():
            onward = replace(self.onward, primary=solved)
        else:
            following = partial(self.show_step, self._index + 1)
            onward = Button("onward", "Next" if solved else "Skip", following, primary=solved)
        retry = Button("retry", "Retry", self._retry, primary=status is StepStatus.FAILED)
        return [retry, answer, onward]

    def _retry(self) -> None:
        self._note_try(is_left=True)
        self._attempt.answer, self._attempt.noted = (), []
        self.table.game.restart()
        self.table.announcement = f"Back at the start. {self._attempt.step.prompt}"

    def _show_answer(self) -> None:
        self._think(partial(answer_to, self._attempt.step), self._lead_through)

    def _lead_through(self, line: Line) -> None:
        if not line:
            self.table.say("This step has no answer to show, and a search found none.", "warning")
            return
        self._note_try(is_left=True)
        self._note_help()
        self._attempt.answer = line
        self.table.game.restart()

    def _answer_move(self) -> Move | None:
        """The answer's next move, while it is being shown and followed."""
        answer, line = self._attempt.answer, self._line()
        return (
            answer[len(line)] if len(line) < len(answer) and answer[: len(line)] == line else None
        )
