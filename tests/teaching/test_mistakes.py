"""From a game to a lesson."""

import random

import pytest

from spider_widget import Game, SpiderError, lessons, review
from spider_widget.analysis.review.attempts import AttemptResult, attempt
from spider_widget.analysis.review.judge import Judge
from spider_widget.teaching.judging import clue, judge
from spider_widget.widget import searches
from spider_widget.widget.connection import Connection
from tests.advice.plans import wandering
from tests.analysis.review.games import ONE_TEN, WITH_A_JOIN, played, played_by_hints
from tests.teaching.examples import FROM_A_GAME
from tests.widget.client import Client
from tests.widget.waiting import Gate, settle


@pytest.fixture(scope="module")
def report():
    return review(played_by_hints("A7K3Q-2", 45))


@pytest.fixture(scope="module")
def lesson(report):
    return report.lesson()


def mark_for(report, step):
    return next(mark for mark in report.marked if mark.position == step.position.masked())


def test_it_has_the_largest_short_mistake_and_passes_its_check(report, lesson):
    assert len(report.marked) > len(lesson.steps) == 3
    marks = [mark_for(report, step) for step in lesson.steps]
    assert [mark.number for mark in marks] == sorted(mark.number for mark in marks)
    assert [step.answer for step in lesson.steps] == [mark.better for mark in marks]
    assert max(len(step.answer) for step in lesson.steps) <= 8
    assert max((m for m in report.marked if len(m.better) <= 8), key=lambda m: m.cost) in marks
    assert lesson.check().problems == ()


@pytest.mark.slow
def test_it_accepts_just_the_lines_that_retry_does(report, lesson):
    chance, verdicts = random.Random(0), []
    for step in lessons.Lesson.from_text(lesson.to_text()).steps:
        mark = mark_for(report, step)
        lines = (wandering(mark.position, chance) for _ in range(12))
        for line in filter(None, [mark.better, mark.best, *lines]):
            verdicts.append(attempt(Judge(), mark, line).result == AttemptResult.GOOD)
            assert step.solved_by(line) == verdicts[-1]
            assert (judge(step, tuple(line)).status == "solved") == verdicts[-1]
    assert verdicts.count(True) >= 4 and verdicts.count(False) >= 10


def test_its_file_does_not_give_away_the_deals_hidden_cards(lesson):
    assert lesson.steps[0].position.stock[-1] != Game("A7K3Q-2").position.stock[-1]


def test_its_worksheet_sets_no_number_of_moves(lesson):
    sheet = lesson.to_html(answers=True)
    assert sheet.count("reach the next new card") == 3 and "at most" not in sheet


def test_what_cannot_make_a_lesson_is_refused(report):
    with pytest.raises(SpiderError, match="no move has a mark"):
        review(played(ONE_TEN, "cb")).lesson()
    for n in (0, 2.5, True, "3"):
        with pytest.raises(SpiderError, match="whole number"):
            report.lesson(n)


def test_the_frozen_sample_opens_whole():
    read = lessons.Lesson.from_text(FROM_A_GAME)
    assert read.to_text() == FROM_A_GAME
    assert read.steps[0].solved_by("de cb") and not read.steps[0].solved_by("de ab deal")


@pytest.mark.parametrize("goal", ["chances 40%", "Keep the chances at 40.0 %."])
def test_a_teacher_can_set_the_goal_and_check_it(goal):
    assert lessons.Step(ONE_TEN, "Go on.", goal).goal.text == "chances 40%"
    steps = [lessons.Step(ONE_TEN, "Go on.", f"chances {percent}%") for percent in (1, 48, 95)]
    problems = lessons.Lesson("Three", steps).check().problems
    assert [problem[:2] for problem in problems] == [(1, "trivial"), (3, "unsolvable")]
    assert clue(steps[1], (), exact=True).text.startswith("Move 9♥")


@pytest.mark.parametrize(
    "goal", ["chances 0%", "chances 140%", "chances 0.4", "chances 40,5%", "chances 40% and deal"]
)
def test_a_doubtful_goal_of_chances_is_refused(goal):
    with pytest.raises(SpiderError):
        lessons.Step(ONE_TEN, "Go on.", goal)


def test_a_student_takes_it_on_the_table_and_the_teacher_marks_the_results():
    lesson = review(played(WITH_A_JOIN, "ab de")).lesson()
    client = Client(Connection(lesson))

    def tried(moves):
        client.play(moves)
        settle(client.table)
        return client.text()

    assert "of 100" not in client.text()
    assert "That is the move from the game. 9♠ takes 10♥, where 9♥" in tried("ab")
    client.press("Retry")
    assert "Not quite. That leaves the expert's chances at" in tried("deal")
    client.press("Retry")
    assert "Solved!" not in tried("de") and "Solved!" in tried("cb")
    client.press("Copy my results")
    client.fill("Your name", "Ada")
    table = lessons.results(client.press("Copy"), lesson)
    assert table[["result", "tries", "moves"]].to_numpy().tolist() == [["solved", 3, 2]]


def test_a_hint_does_not_cancel_the_verdict_on_a_line(monkeypatch):
    step = lessons.Step(ONE_TEN, "Go on.", "chances 40%")
    client, gate = Client(Connection(step)), Gate(monkeypatch, searches, "with_expert")
    client.play("cb")
    client.send("hint")
    gate.open()
    settle(client.table)
    assert "Solved!" in client.text()
