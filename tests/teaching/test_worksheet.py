import re

from spider_widget import Position
from spider_widget.lessons import Lesson, Step, course
from tests.drawing.pages import MARKUP, Page
from tests.teaching.examples import ladder

STEP = ladder(prompt=f"Prompt {MARKUP}", hints="Look high.", replies={"ab": "Pinned."})
LESSON = Lesson(f"Title {MARKUP}", [STEP, ladder("turn 3", 3, peek=True), ladder("win", 1)])


def test_a_worksheet_has_each_task_with_room_to_answer_and_gives_nothing_away():
    page = Page(html := LESSON.to_html())
    assert page.texts(tag="h1") == [f"Title {MARKUP}"]
    assert page.texts(tag="h2") == ["Step 1", "Step 2", "Step 3"]
    assert {f"Prompt {MARKUP}", "Goal: turn two cards, in at most two moves."} <= set(page.texts())
    assert (len(page.find(tag="figure")), len(page.find(tag="li"))) == (3, 2 + 3 + 1)
    assert html.count("face down, so try it on a table") == 1
    assert not page.find(tag="script") and not page.find(tag="img")
    assert not [secret for secret in ("bc1", "Look high", "Pinned") if secret in html]


def test_the_answer_sheet_follows_on_request():
    first, answers = Page(LESSON.to_html(answers=True)).texts(tag="article")
    assert [first] == Page(LESSON.to_html()).texts(tag="article")
    for words in ("bc1 6♥ from column b onto 7♠", "Not ab1: Pinned.", "a search found none"):
        assert words in answers


def test_hidden_cards_are_not_in_it():
    visible = Position.set_up(a="(1) 5S", b="(2) 6H", suits=2).masked()
    one, other = (Step(visible.sample(seed), "Turn.", "turn 1", answer="ab") for seed in (1, 2))
    assert one.position != other.position
    assert Lesson("T", one).to_html(answers=True) == Lesson("T", other).to_html(answers=True)


def test_every_printed_answer_of_the_course_solves_its_step():
    for lesson in course().values():
        answers = re.findall(r'<ol class="moves">(.*?)</ol>', lesson.to_html(answers=True), re.S)
        for step, answer in zip(lesson.steps, answers, strict=True):
            assert step.solved_by(Page(answer).texts(tag="b")), step.prompt
