"""Students who share a browser, and work that is not yet handed in."""

from spider_widget import lessons, saves
from spider_widget.storage.store import player_store
from tests.browser.games import DEAL, WINNING_LINE
from tests.teaching.examples import ladder
from tests.widget.test_challenges import cells
from tests.widget.test_handouts import MORE, ORDER, rows
from tests.widget.test_progress import pressed


def paste(page, lesson):
    page.send("paste", text=lesson.to_text())
    page.fill("The text of a lesson", lesson.to_text())


def results_of(page, name):
    pressed(page, "Copy my results").fill("Your name", name)
    return page.press("Copy")


def test_a_second_student_starts_afresh_and_the_first_loses_nothing(show):
    page = show(f"{DEAL} no undo")
    page.play(WINNING_LINE)
    paste(page, MORE)
    page.play(MORE.steps[0].solution())
    first = results_of(page, "Student A")
    pressed(page, "Copy my results").fill("Your name", "Student B")
    assert "This is the work of Student A." in page.text()
    page.press("Work as Student B")
    assert page.message == "You are now working as Student B."
    assert (saves.games(), saves.statistics()[0]["won"]) == ([], 0)
    page = show()
    assert "nothing to hand in" in pressed(page, "Copy my results").text()
    assert [row[1] for row in cells(pressed(page, "Lessons"))] == ["0 of 1", "0 of 1"]
    pressed(page, f"Challenge: {DEAL}, no undo", "Play").play("deal")
    second = results_of(page, "student b")
    pressed(page, "Lessons", "Change student", "Student A")
    table = lessons.results([first, second, results_of(page, "Student A")], MORE)
    assert rows(table, "name", "result", "note") == [
        ["Student A", "solved", ""],
        ["Student A", "won", ""],
        ["student b", "unfinished", ""],
    ]


def test_a_table_that_is_open_stays_with_its_student(show):
    old, page = show(DEAL), show(f"{DEAL} B0000-1")
    first = player_store()
    pressed(page, "Lessons", "Change student").fill("A new student's name", "Student B")
    old.play("deal")
    assert ([game.code for game in first.games()], saves.games()) == ([DEAL], [])


def test_a_slip_in_a_name_can_be_corrected(show):
    page = show(MORE)
    page.play(MORE.steps[0].solution())
    results_of(page, "Studnet A")
    pressed(page, "Copy my results").fill("Your name", "Student A")
    text = pressed(page, "It is mine: correct my name").press("Copy")
    assert rows(lessons.results(text, MORE), "name", "result") == [["Student A", "solved"]]


def test_next_weeks_lesson_under_the_same_title_drops_no_solved_step(show):
    page = show()
    next_week = lessons.Lesson(ORDER.title, [ORDER.steps[0], ladder("turn in a", 1)])
    for lesson in (ORDER, next_week):
        paste(page, lesson)
        if lesson is ORDER:
            page.play("bc ac")
            page.press("Next")
        page.play(lesson.steps[1].solution())
    table = lessons.results(results_of(page, "Student A"), [ORDER, next_week])
    assert sorted(rows(table, "step", "result")) == [[1, "solved"], [2, "solved"], [2, "solved"]]


def test_an_older_tab_hands_in_a_challenge_from_another(show):
    old = show()
    show(f"{DEAL} no undo").play("deal")
    table = lessons.results(results_of(old, "Student A"))
    assert rows(table, "task", "moves") == [[f"{DEAL}, no undo", 1]]


def test_a_lesson_that_was_kept_with_a_sign_off_still_opens(show):
    text = f"{MORE.to_text()}hint: Look left.\n\nKind regards"
    player_store().handouts.set(MORE.title, [1.0, text])
    assert pressed(show(), "Lessons").labels()[0] == MORE.title
