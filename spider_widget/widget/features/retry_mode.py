"""Retry my mistakes: each position again, until a line about as good as the best is found."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from spider_widget.advice.wording import describe, percent
from spider_widget.analysis.review import Review
from spider_widget.analysis.review.attempts import Attempt, AttemptResult
from spider_widget.analysis.review.decisions import Decision
from spider_widget.drawing.overlay import arrow_for
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.widget import searches
from spider_widget.widget.feature import Mode
from spider_widget.widget.features.advisers import PlanPlayer
from spider_widget.widget.jobs import Job
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Bar, Block, Button, Panel, Row, Text

_TITLE = "Retry my mistakes"
_ANSWER_SEEN = " You had seen the answer, so it does not count as solved."


class Retries:
    """What a player has done about the mistakes of one review, each known by its move's number."""

    def __init__(self) -> None:
        self._seen = set[int]()

    def see_answer(self, number: int) -> None:
        self._seen.add(number)

    def is_answer_seen(self, number: int) -> bool:
        return number in self._seen

    def solve(self, number: int) -> None:
        """Only a stored review has anywhere to note it."""


class Task(NamedTuple):
    """`position` has its hidden cards, made up if they are unknown, so that play can go on."""

    decision: Decision
    position: Position
    retries: Retries


def tasks_of(review: Review, mistakes: Iterable[Decision], retries: Retries) -> list[Task]:
    line = list(review.game(annotated=False).history.root.walk())
    return [Task(each, line[each.number - 1].position.sample(0), retries) for each in mistakes]


class RetryMode(Mode):
    _job: Job | None = None
    _attempt: Attempt | None = None
    _answer: PlanPlayer | None = None
    _hints = 0

    def __init__(self, back: Button, table: Table, tasks: Sequence[Task]) -> None:
        super().__init__(back.action)
        self.table, self._tasks, self._back = table, tasks, back

    def game_shown(self) -> None:
        self._forget()
        self._answer, self._hints = None, 0

    def game_changed(self, actions: Sequence[Action]) -> None:
        if self._index == len(self._tasks):
            return
        if self._answer and self._answer.played is not None:
            return
        self._answer, moves = None, self.table.game.moves
        # A line that has reached a new card keeps its verdict while the player plays on.
        judged = self._attempt
        if judged and judged.is_final and moves[: len(judged.moves)] == judged.moves:
            return
        self._forget()
        if moves:
            work = partial(searches.attempt, self._decision, moves)
            self._job = self.table.run(work, self._judged)

    def marks(self) -> Marks | None:
        if self._answer:
            return self._answer.marks()
        if not self._hints or self.table.game.node.depth:
            return None
        stage = self._decision.stages[0]
        first = arrow_for(stage.position, stage.moves[0]).start
        return Marks(cards=(first,) * (self._hints > 1), caption=f"Hint: {stage.idea.aim}.")

    def advised_move(self) -> Move | None:
        return self._answer.next if self._answer else None

    def hint(self) -> bool:
        """The quick hint may be the very mistake. This gives the plan's idea, then its card."""
        if self._index == len(self._tasks):
            return False
        self.table.game.restart()
        self._hints += 1
        return True

    def toolbar(self) -> list[Button]:
        return [self._back]

    def panel(self) -> Panel | None:
        if self._index == len(self._tasks):
            found = f"You solved {len(self._solved)} of {len(self._tasks)}."
            buttons = [
                Button("start", "Start again", self.start),
                Button("next", "Done", self.leave, primary=True),
            ]
            return Panel("retry", _TITLE, [Text(found, "strong"), Row(buttons)], self.leave)
        decision = self._decision
        played = describe(decision.position, decision.move)
        task = [
            Text(
                f"{self._index + 1} of {len(self._tasks)}: find a better way to a new card.",
                "strong",
            ),
            Text(f"You played {decision.label} ({played})."),
        ]
        return Panel("retry", _TITLE, [self._buttons(), *task, *self._feedback()], self.leave)

    @property
    def _decision(self) -> Decision:
        return self._tasks[self._index].decision

    @property
    def _retries(self) -> Retries:
        return self._tasks[self._index].retries

    def _feedback(self) -> list[Block]:
        if self._answer:
            plan = self._answer
            return [
                Row([*plan.buttons(), *plan.ending()]),
                *plan.words(),
                Text(self._decision.reason),
            ]
        if self._job and self._job.running:
            return [Bar(self._job.text or "Judging your moves…")]
        if self._attempt is None:
            return []
        left, best = percent(self._attempt.chances), percent(self._decision.before)
        if self._attempt.result == AttemptResult.OPEN:
            return [Text("That can be taken back, so it decides nothing yet. Go on.")]
        if self._attempt.result == AttemptResult.SOUND:
            return [Text("So far the chances are kept. Go on to the next new card.")]
        if self._attempt.result == AttemptResult.GOOD:
            seen = "" if self._index in self._solved else _ANSWER_SEEN
            return [Text(f"Yes, that line keeps the expert's chances at {left}.{seen}", "good")]
        return [Text(f"Not that: it leaves the expert {left}, and {best} is possible.", "bad")]

    def _buttons(self) -> Row:
        result = self._attempt.result if self._attempt else None
        is_good = result == AttemptResult.GOOD
        is_over = is_good or self._answer is not None
        onward = partial(self._set, self._index + 1)
        buttons = [Button("next", "Next" if is_over else "Skip", onward, primary=is_good)]
        if self._answer is None:
            label = "Show the coach's plan" if is_over else "Show the answer"
            buttons.insert(0, Button("step", label, self._show_answer))
        if result == AttemptResult.POOR:
            buttons.insert(0, Button("again", "Try again", self.table.game.restart, primary=True))
        return Row(buttons)

    def start(self) -> None:
        self._solved = set[int]()
        self._set(0)

    def _set(self, index: int) -> None:
        self._index = index
        if index < len(self._tasks):
            self.table.show(Game(self._tasks[index].position), self)
        else:
            self.game_shown()

    def _judged(self, judged: Attempt) -> None:
        self._attempt = judged
        number = self._decision.number
        if judged.result == AttemptResult.GOOD and not self._retries.is_answer_seen(number):
            self._solved.add(self._index)
            self._retries.solve(number)
        self.table.announce(self._feedback())

    def _show_answer(self) -> None:
        self._retries.see_answer(self._decision.number)
        self.table.game.restart()
        self._answer = PlanPlayer(self.table, self._decision.stages)

    def _forget(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._attempt = None
