import random

import pytest

from spider_widget import Game, Position, SpiderError
from spider_widget.lessons import Lesson, Step
from tests.teaching.examples import LADDER, ladder

LUCKY = Position.set_up(a="(1) [4S] 7H", b="(3) 8H", c="(3) 5H")


def problems(step, **options):
    return [str(problem) for problem in Lesson("Test", [ladder(), step]).check(**options).problems]


def test_a_sound_lesson_reports_its_solutions():
    report = Lesson("Test", ladder(answer="bc ac", replies={"ab": "Pinned."})).check()
    assert report
    assert repr(report) == "step 1: ok: bc1 ac1 (two moves: turns two cards)"


@pytest.mark.parametrize(
    ("step", "problem"),
    [
        (ladder("turn 3", 4), "unsolvable: no line of up to four moves"),
        (ladder("turn 2", 1), "unsolvable"),
        (
            Step(LUCKY, "Guess.", "turn 2", 2),
            "unsolvable: no line of up to two moves that uses vis",
        ),
        (ladder("ready"), "trivial: the goal is met before any move"),
        (ladder("turn 1", 3), "trivial: ab1 alone meets the goal"),
        (ladder("turn in b", 2, answer="bc ac"), "trivial: bc1 meets the goal sooner"),
        (ladder(lambda now: now != LADDER.masked(), 1), "trivial: every line"),
        (ladder(answer="ab"), "answer: it fails to turn two cards"),
        (ladder(answer="bc ac deal"), "trivial"),
        (ladder(replies={"bc": "No."}), "reply: bc1 is not wrong: ac1 then meets the goal"),
        (ladder(replies={"bc ac": "No."}), "reply: bc1 ac1 is not wrong: it meets the goal"),
        (ladder(replies={"ab deal deal": "No."}), "reply: ab1 deal deal is longer than the budget"),
    ],
)
def test_problems(step, problem):
    assert problems(step)[0].startswith(f"step 2: {problem}")


def test_an_answer_may_use_hidden_cards_only_with_peek():
    assert "set peek" in problems(Step(LUCKY, "Guess.", "turn 2", answer="ab ac"))[-1]
    assert problems(Step(LUCKY, "Guess.", "turn 2", answer="ab ac", peek=True)) == []


def test_a_search_that_is_cut_short_claims_nothing():
    (problem,) = problems(ladder("turn 3", 9), positions=6)
    assert problem.startswith("step 2: undecided")


def fewest_moves(step):
    level = {step.position.masked()}
    for moves in range(step.budget + 1):
        if any(step.goal.met(step.position, position) for position in level):
            return moves
        level = {p.after(move) for p in level for move in p.legal_moves() if moves < step.budget}
    return None


def test_the_search_agrees_with_trying_every_line():
    dice, lengths = random.Random(5), set()
    for seed in range(12):
        cards = [str(card) for card in Game(f"{seed:05}-2").position.stock[0]]
        a, b = " ".join(cards[:2]), " ".join(cards[2:4])
        position = Position.set_up(
            a=a, b=f"(1) {b}", c="", d=cards[4], e=f"(1) {cards[5]}", suits=2
        )
        for goal in ("gaps 2", "turn in b", "join 1", "empty a", f"turn {dice.randint(2, 3)}"):
            step = Step(position, "Go.", goal, 3)
            line = step.solution()
            assert (None if line is None else len(line)) == fewest_moves(step)
            lengths.add(line and len(line))
    assert lengths >= {None, 1, 2, 3}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"budget": None}, "needs a budget"),
        ({"budget": 0}, "the budget is 1 to 100"),
        ({"prompt": " "}, "the prompt is empty"),
        ({"prompt": "x" * 3000}, "at most 2,000 characters"),
        ({"prompt": "\ud800"}, "cannot be shown or saved"),
        ({"answer": "ac"}, r"the answer: move 1 \(ac\): 5♠ cannot go on 7♠"),
        ({"hints": [3]}, "a hint is text"),
        ({"replies": ["ab"]}, "replies are a dict"),
        ({"replies": {"ab": "No.", "ab1": "No!"}}, "the reply to 'ab1': that line has a reply"),
        ({"cards": "2D"}, "cannot mark 2♦"),
    ],
)
def test_a_faulty_step_says_why(options, message):
    with pytest.raises(SpiderError, match=message):
        ladder(**options)


@pytest.mark.parametrize("steps", [[], "step", [LADDER], [ladder()] * 201])
def test_a_lesson_needs_steps(steps):
    with pytest.raises(SpiderError, match="step"):
        Lesson("Test", steps)
