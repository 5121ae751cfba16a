import pytest

from spider_widget import Position, SpiderError
from spider_widget.formats.move_text import follow
from spider_widget.teaching.goals import Goal

START = Position.set_up(
    a="(2) 9H 8H",
    b="(1) TH",
    c="7H",
    d="",
    e="(1) KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S",
    f="(1) 4H AS",
)


@pytest.mark.parametrize(
    ("goal", "right", "wrong"),
    [
        ("turn 1", "ab", "ca"),
        ("turn 2", "ab fe", "ab"),
        ("turn in a", "ab", "bd"),
        ("gaps 2", "ca", "cd"),
        ("empty c", "cd", "ab"),
        ("join 2", "ca ab", "ca"),
        ("join 1", "fe", "ad"),
        ("join TH-7H", "ca ab", "ab"),
        ("join 2S-AS", "fe", "ed1"),
        ("complete 1", "fe", "ab"),
        ("ready", "ad", "cd"),
        ("deal", "ad deal", "ad"),
        ("turn 1 and gaps 1", "ab", "ad"),
    ],
)
def test_goals(goal, right, wrong):
    def met(moves):
        return Goal.of(goal).met(START, list(follow(START, moves))[-1][1])

    assert met(right)
    assert not met(wrong)


def test_a_run_that_is_there_at_the_start_does_not_count():
    assert not Goal.of("join 9H-8H").met(START, START)


def test_winning():
    gaps = dict.fromkeys("cdefghij", "")
    start = Position.set_up(a="KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", b="AS", done="S" * 7, **gaps)
    assert [Goal.of("win").met(start, start.after(move)) for move in ("ba", "bc")] == [True, False]


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Turn 2 cards.", "turn 2"),
        ("turn a card in column a", "turn 1 in a"),
        ("make a gap", "gaps 1"),
        ("2 gaps, be ready to deal", "gaps 2 and ready"),
        ("join 10♠–4♠ in suit", "join TS-4S"),
        ("join 4s to ts", "join TS-4S"),
        ("complete a set & deal", "complete 1 and deal"),
    ],
)
def test_goals_as_people_write_them(typed, text):
    assert Goal.of(typed).text == text == Goal.of(text).text


@pytest.mark.parametrize("goal", ["", "and", "turn 0", "turn a", "join 9S-4H", "fly", 3, "x" * 600])
def test_faulty_goals(goal):
    with pytest.raises(SpiderError):
        Goal.of(goal)


def test_a_predicate_sees_visible_cards_only_and_speaks_by_its_docstring():
    def peeks(position):
        """Free the Ace."""
        return any(card.known for column in position.columns for card in column.face_down)

    assert not Goal.of(peeks).met(START, START)
    assert str(Goal.of(peeks)) == "free the Ace"
