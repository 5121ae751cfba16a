from spider_widget import Move, Position
from spider_widget.lessons import Step
from spider_widget.teaching.judging import clue, judge
from tests.teaching.examples import ladder

SWAP = Position.set_up(a="(2) 9S 8H", b="(2) 9H 8S", c="", d="", e="(2) [KS] KH")
SWAPPING = Step(
    SWAP, "Swap.", "join 2 and gaps 2", answer="ac ba cb", replies={"ec": "The King stays."}
)


def line(text):
    return tuple(map(Move.from_text, text.split()))


def test_every_line_that_meets_the_goal_is_accepted():
    for moves in ("ac1 ba1 cb1", "bd1 ab1 da1"):
        assert judge(SWAPPING, line(moves)) == ("solved", "Three moves: joins 9♠–8♠ and 9♥–8♥.")
    assert judge(SWAPPING, line("bd1 ab1")).status == "open"


def test_a_step_stays_solved_when_play_goes_on():
    assert judge(SWAPPING, line("ac1 ba1 cb1 ec1")).status == "solved"


def test_the_goal_must_come_within_the_budget():
    assert judge(SWAPPING, line("ac1 cd1 ba1 db1")).status == "failed"


def test_a_reply_serves_for_either_gap_and_lasts():
    for moves in ("ec1", "ed1", "ed1 ac1"):
        assert judge(SWAPPING, line(moves)) == ("failed", "The King stays.")


def test_without_a_reply_the_move_that_lost_the_way_is_named():
    assert judge(ladder(), line("ab1 deal")).message == (
        "You are out of moves, and have yet to turn two cards. With two moves left there was still "
        "a way, but not by playing 5♠ from column a onto 6♥ in column b: it blocks 6♥ with another "
        "suit."
    )


def test_clues_follow_the_learners_own_line():
    assert clue(SWAPPING, line("bd1"), exact=False).text == "Look at the 8♥ in column a."
    exact = clue(SWAPPING, line("bd1"), exact=True)
    assert exact.text == "Move 8♥ from column a onto 9♥ in column b."
    assert [(arrow.start, arrow.end) for arrow in exact.marks.arrows] == [((0, 3), (1, 2))]
    assert "no way to the goal" in clue(SWAPPING, line("ec1"), exact=True).text
