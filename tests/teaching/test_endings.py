from functools import reduce
from itertools import permutations, product
from pathlib import Path

import pytest

from spider_widget import Game, Move, Position, SpiderError, lessons, solve
from spider_widget.teaching import puzzles
from spider_widget.teaching.goals import risk_of
from spider_widget.teaching.judging import StepStatus, judge
from training.puzzles import tempting_plan

LINES = Path(puzzles.__file__).with_name("spare_puzzles.txt").read_text().splitlines()
ENDINGS = [line for line in LINES if line.startswith("ending ")]
LENGTHS = {"easy": range(1, 3), "medium": range(3, 5), "hard": range(5, 13)}


def step_of(line):
    _, difficulty, code, *words = line.split()
    played, answer = (map(Move.from_text, part.split()) for part in " ".join(words).split("|"))
    return puzzles.ending(difficulty, Game(code).origin, list(played), list(answer)).steps[0]


def arrangements(position):
    """Found by sampling, unlike those that the judge uses."""
    count, found = len({*permutations(position.unseen().elements())}), set()
    for seed in range(400):
        found.add(position.masked().sample(seed))
    assert len(found) == count
    return found


@pytest.mark.parametrize(("difficulty", "suits"), [*product(LENGTHS, (1, 2, 4))])
def test_there_are_endings_of_every_kind(difficulty, suits):
    lesson = lessons.puzzle("Ending", difficulty, seed=1, suits=suits)
    (step,) = lessons.Lesson.from_text(lesson.to_text()).steps
    assert (step.position.suits, step.position.stock, step.is_open_ended) == (suits, (), True)
    assert len(step.answer) in LENGTHS[difficulty]
    assert all(card.label in step.prompt for card in step.position.unseen())


def test_in_each_the_answer_is_sure_and_the_tempting_plan_is_not():
    for line in ENDINGS[::4]:
        step = step_of(line)
        assert step.solved_by(step.answer), line
        assert risk_of(step.position, tempting_plan(step.position)).lost, line


@pytest.mark.parametrize("place", [0, 18, 30, 60])
@pytest.mark.slow
def test_the_verdicts_hold_when_every_arrangement_is_played(place):
    step = step_of(ENDINGS[place])
    tempting, lost = tempting_plan(step.position), []
    risk = risk_of(step.position, tempting)
    for position in arrangements(step.position):
        assert solve(reduce(Position.after, step.answer, position)).verdict == "won"
        reached = reduce(Position.after, tempting, position)
        turned = reached.columns[risk.column].face_up[0]
        lost += [turned] * (solve(reached, None, positions=100_000).verdict == "lost")

        # A line fails even where the cards happen to lie well for it.
        other = lessons.Step(position, "Be sure.", "Sure win.")
        status, message = judge(other, tuple(tempting))
        assert status is StepStatus.FAILED and risk.card.label in message
        assert (f"The {turned.label} turned" in message) == (turned != risk.card)
    assert (len(lost), lost.count(risk.card)) == (risk.lost, risk.lost_to_card)
    assert 0 < len(lost) < risk.arrangements


def test_an_ending_passes_its_check():
    lesson = lessons.puzzle("ending", seed=1)
    assert lesson.check().problems == ()
    assert "whatever lies hidden" in repr(lesson.steps[0])


@pytest.mark.parametrize(
    ("goal", "message"),
    [("sure win", "no stock and 1 to 5 hidden cards"), ("sure win and gaps 1", "stands alone")],
)
def test_faults_are_named(goal, message):
    with pytest.raises(SpiderError, match=message):
        lessons.Step(Game("A7K3Q-1").position, "Win.", goal)
