"""A teacher's lessons at the table, and the results that go back."""

import json
from pathlib import Path

import pytest

from spider_widget import Game, SpiderError, lessons
from spider_widget.engine.history import Action
from spider_widget.storage.store import player_store
from spider_widget.teaching.challenges import Challenge
from spider_widget.widget.opening import NamedLesson, Site
from tests.browser.games import DEAL, WINNING_LINE
from tests.teaching.examples import ladder
from tests.widget.waiting import settle

ORDER = lessons.Lesson(
    "Order; at last", [ladder(answer="bc ac", replies={"ab": "Pinned."}), ladder("turn in b", 1)]
)
MORE = lessons.Lesson("More", ladder("turn in a", 1))
SITE = Site({"order": ORDER.to_text(), "more": MORE.to_text()}, [Challenge.of(DEAL, undo=False)])


def handed_in(page, *left_out):
    page.press("Copy my results")
    page.fill("Your name", " Zoë ")
    for part in page.parts("Button"):
        if part["title"] in left_out:
            page.send("press", id=f"{part['id']}:action")
    return lessons.results(page.press("Copy"), [ORDER, MORE])


def rows(table, *columns):
    return table[list(columns)].to_numpy(na_value=None).tolist()


def test_the_teachers_lessons_come_first_and_each_has_a_link(show):
    page = show(site=SITE)
    assert page.labels()[:3] == [ORDER.title, "More", f"Challenge: {DEAL}, no undo"]
    page.press(ORDER.title)
    assert page.state["query"] == "lesson=order"
    page.press("Skip")
    page.press("Next lesson")
    assert page.state["query"] == "lesson=more"
    assert show(NamedLesson("kings"), site=SITE).state["panels"][0]["title"].startswith("Kings")
    with pytest.raises(SpiderError, match="no lesson called 'gone'"):
        show(NamedLesson("gone"), site=SITE)


def test_a_game_under_way_is_not_covered_by_them(show):
    show("B0000-1").play("deal")
    assert show(site=SITE).state["sheet"] is None


@pytest.mark.parametrize("start", [None, MORE, Game(DEAL)])
def test_any_table_opens_a_pasted_lesson(show, start):
    page, text = show(start), "\ufeff" + ORDER.to_text().replace("\n", "\r\n")
    page.send("paste", text=text.replace("turn 2", "fly 2"))
    page.fill("The text of a lesson", page.parts("Field")[0]["value"])
    assert page.message.startswith("Step 1: line")
    page.fill("The text of a lesson", text)
    page.play("bc ac")
    assert "Solved!" in page.text()
    page.press("Back to my game")
    assert page.state["scored"]


def test_it_stays_in_the_list_until_it_is_replaced_or_removed(show):
    page = show()
    for lesson in (ORDER, lessons.Lesson(ORDER.title, ORDER.steps[1])):
        page.press("Copy or load")
        page.fill("Paste a game, a position or a deal code", lesson.to_text())
        page.press("Back to my game")
    page = show()
    page.press("Lessons")
    assert [row[1] for row in page.parts("Grid")[0]["rows"]] == ["0 of 1"]
    page.press("Remove…")
    page.press("Remove")
    assert [grid["label"] for grid in page.parts("Grid")] == ["The course"]


def test_tries_are_counted_once_each_and_only_up_to_the_solution(show):
    page = show(ORDER)
    page.play("ab")
    page.send("undo")
    page.send("redo")
    page.play("deal")
    page.press("Retry")
    page.play("bc")
    page.send("undo")  # no try
    page.play("deal")
    page.press("Retry")  # left unfinished
    page = show(ORDER)
    page.play("bc ac")
    page.press("Retry")
    page.play("ab")
    table = handed_in(page)
    assert rows(table, "name", "task", "step", "result", "tries", "line", "helped") == [
        ["Zoë", ORDER.title, 1, "solved", 3, "bc ac", False],
        ["Zoë", ORDER.title, 2, "untried", 0, "", False],
    ]
    assert list(table["commonest_wrong"]) == ["ab", ""]


@pytest.mark.parametrize("help", ["hint", "answer"])
def test_help_is_told_and_the_answer_itself_is_no_try(show, help):
    page = show(ORDER)
    if help == "hint":
        page.send("hint")
    else:
        for label in ("Show the answer", "Play this move", "Play this move", "Retry"):
            page.press(label)
    page.play("bc ac")
    assert rows(handed_in(page), "solved", "tries", "helped")[0] == [True, 1, True]


def test_games_go_in_as_they_were_played_under_the_rule(show):
    page = show(f"{DEAL} B0000-1 no undo")
    page.press("Play")
    page.play(WINNING_LINE.split()[:3])
    page.press("Give up")
    page.press("Give up")
    page.play(WINNING_LINE.split()[3:])
    columns = "task", "result", "solved", "tries", "moves", "note"
    assert rows(handed_in(page), *columns) == [
        [f"{DEAL}, no undo", "given up", False, 1, 3, ""],
        ["B0000-1, no undo", "untried", False, 0, None, ""],
    ]
    page.table.show(Game(DEAL))
    page.play(WINNING_LINE)
    against = "played with undo, against the challenge's rule"
    assert rows(handed_in(page), *columns)[0][1:] == ["won", False, 2, 80, against]
    page.press("Challenge")
    page.press("Again")
    page.play(WINNING_LINE)
    assert rows(handed_in(page), *columns)[0][1:] == ["won", True, 3, 80, ""]
    settle(page.table)


def test_the_student_chooses_what_goes_in_and_needs_a_name(show):
    page = show()
    page.press("Copy my results")
    assert "nothing to hand in" in page.text()
    for lesson in (ORDER, MORE, lessons.course()["turning"]):
        page = show(lesson)
        page.play(lesson.steps[0].solution())
    page.press("Copy my results")
    page.fill("Your name", "  ")
    assert page.message == "The name is empty."
    assert set(handed_in(page)["task"]) == {ORDER.title, "More", "Turning hidden cards"}
    assert set(handed_in(page, "The course", "More")["task"]) == {ORDER.title}


def test_steps_solved_elsewhere_count_for_the_teachers_lesson_and_so_does_help_alone(show):
    page = show(ORDER.steps[1], site=SITE)
    page.play("bc")
    page = show(MORE, site=SITE)
    page.press("Show the answer")
    found = rows(handed_in(page, "Exercise"), "task", "result", "helped")
    assert found == [
        [ORDER.title, "untried", False],
        [ORDER.title, "solved", False],
        ["More", "untried", True],
    ]


def test_work_that_was_stored_in_its_first_form_is_still_handed_in(show):
    stored = json.loads((Path(__file__).parents[1] / "samples/classwork-1.json").read_bytes())
    show(DEAL).table.game.apply(Action(*action) for action in stored.pop("log"))
    for shelf, values in stored.items():
        for key, value in values.items():
            getattr(player_store(), shelf).set(key, value)
    page = show()
    page.press("Lessons")
    assert page.labels()[:2] == ["Order", f"Challenge: {DEAL}, no undo"]
    page.press("Copy my results")
    page.fill("Your name", page.parts("Field")[0]["value"])
    assert rows(lessons.results(page.press("Copy")), "name", "result", "tries", "helped") == [
        ["Zoë", "solved", 2, True],
        ["Zoë", "given up", 1, False],
    ]
