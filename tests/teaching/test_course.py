import subprocess
import sys

import pytest

from spider_widget import lessons
from spider_widget.teaching.judging import judge
from spider_widget.teaching.step import shortest

COURSE = lessons.course()
STEPS = [
    pytest.param(step, id=f"{name}-{number}")
    for name, lesson in COURSE.items()
    for number, step in enumerate(lesson.steps, 1)
]


def test_the_course_runs_from_one_suit_to_four():
    assert len(COURSE) == 14
    assert COURSE["runs"].steps[0].position.suits == 1
    assert COURSE["four-suits"].steps[-1].position.suits == 4
    assert [name for name in COURSE if any(step.peek for step in COURSE[name].steps)] == ["undo"]


@pytest.mark.parametrize("name", COURSE)
def test_every_lesson_passes_its_check(name):
    assert COURSE[name].check().problems == ()


@pytest.mark.parametrize("step", STEPS)
def test_the_idea_works_whatever_is_hidden(step):
    assert step.hints
    assert judge(step, step.answer) == ("solved", step.success)
    for seed in range(0 if step.peek else 5):
        reshuffled = step.position.masked().sample(seed)
        assert lessons.Step(reshuffled, "Again.", step.goal.text, step.budget).solved_by(
            step.answer
        )


@pytest.mark.parametrize("step", STEPS)
def test_the_tempting_move_fails_even_with_luck(step):
    assert step.replies
    for moves, reply in step.replies.items():
        line = lessons.Step(step.position, "Wrong.", "win", answer=moves).answer
        assert judge(step, line) == ("failed", reply)
        # Seeing every hidden card. Longer searches than five moves are left to the check above.
        left = min(step.budget - len(line), 5)
        assert shortest(step.goal, step.position, step.reached(line)[-1], left, 10**6) == (
            None,
            True,
        )


@pytest.mark.parametrize("step", COURSE["undo"].steps)
def test_the_undo_lesson_cannot_be_solved_by_sight(step):
    assert lessons.Step(step.position, "Look.", step.goal.text, step.budget).solution() is None


def test_teaching_needs_nothing_that_the_browser_lacks():
    script = (
        "import sys; from spider_widget import lessons; lessons.course()['gap'].check();"
        "lessons.puzzle(seed=1); print({'numba', 'numpy', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
