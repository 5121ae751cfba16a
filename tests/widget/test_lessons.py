import pytest

from spider_widget import Game, Position, SpiderError, lessons
from spider_widget.storage.store import player_store
from spider_widget.teaching import puzzles
from spider_widget.teaching.goals import risk_of
from spider_widget.widget.connection import Connection
from tests.teaching.examples import ladder
from tests.widget.waiting import settle
from training.puzzles import tempting_plan

STEP = ladder(answer="bc ac", hints=["Look high.", "The 6♥."], replies={"ab": "Pinned."}, cards="a")
LESSON = lessons.Lesson("Order", [STEP, ladder("turn in b", 1, prompt="Now one.")])


def test_fail_retry_and_finish(show):
    page = show(LESSON)
    assert "Turn two cards.\nGoal: turn two cards.\nMoves: 0 of 2." in page.text()
    assert page.state["marks"]["cards"] == [[0, 3]]
    page.play("ab")
    assert "Not quite. Pinned." in page.text()
    assert "Pinned." in page.state["announcement"]
    page.press("Retry")
    assert "Pinned." not in page.text()
    page.play("bc ac")
    assert "Solved! Two moves: turns two cards." in page.text()
    page.press("Next")
    page.play("bc")
    assert "That ends this lesson." in page.text()
    page.press("All lessons")
    assert page.state["sheet"]["title"] == "Lessons"


def test_undo_gives_the_move_back(show):
    page = show(LESSON)
    page.play("ab")
    page.send("undo")
    page.play("bc ac")
    assert "Solved!" in page.text()


def test_each_hint_reveals_more(show):
    page, shown = show(LESSON), []
    for _ in range(4):
        page.send("hint")
        shown.append(page.message)
    assert shown == [
        "Hint: Look high.",
        "Hint: The 6♥.",
        "Hint: Look at the 6♥ in column b.",
        "Hint: Move 6♥ from column b onto 7♠ in column c.",
    ]
    assert len(page.state["marks"]["arrows"]) == 1
    page.play("bc")
    assert page.state["marks"]["arrows"] == []
    assert page.text().endswith("Hint: Look high.\nHint: The 6♥.")


def test_the_answer_is_explained_move_by_move_and_earns_nothing(show):
    page = show(LESSON)
    page.play("ab")
    page.press("Show the answer")
    assert "Answer, move 1 of 2: Move 6♥ from column b onto 7♠" in page.text()
    page.press("Play this move")
    page.play("ac")
    assert "That is the answer." in page.text()
    assert show(LESSON).state["panels"][0]["title"] == "Order · 1/2"
    page.press("Retry")
    page.play("bc ac")
    assert show(LESSON).state["panels"][0]["title"] == "Order · 2/2"


def test_a_step_without_a_solution_says_so(show):
    page = show(ladder("turn 9"))
    page.press("Show the answer")
    assert "no answer to show" in page.message


def test_a_predicate_that_raises_is_reported_and_the_table_goes_on(show):
    page = show(ladder(lambda position: 1 / len(position.gaps)))
    page.play("bc")
    assert "ZeroDivisionError" in page.message
    assert page.state["moves"] == 1


def test_the_whole_course_by_hand_leaves_the_game_and_the_statistics_alone(show):
    page = show("A7K3Q-2")
    page.play("deal")
    game = page.table.game
    page.press("Lessons")
    page.press("Start the course")
    for lesson in lessons.course().values():
        for step in lesson.steps:
            assert step.prompt in page.text()
            page.play(step.answer)
            assert step.success in page.text()
            page.press(next(label for label in page.labels() if label.startswith(("Next", "All"))))
    page.press("Back to my game")
    assert page.table.game is game
    assert page.state["panels"] == []

    later = show()
    assert later.table.game.position == game.position
    assert [level.played for level in player_store().statistics()] == [0, 1, 0]
    later.press("Lessons")
    assert later.parts("Bar")[0]["label"] == "14 of 14 lessons done"


def test_the_course_goes_on_from_the_first_unsolved_step(show):
    first = lessons.course()["runs"]
    show(first).play(first.steps[0].answer)
    page = show()
    page.press("Lessons")
    assert page.parts("Grid")[0]["rows"][0][1] == "1 of 3"
    page.press("Continue the course")
    assert first.steps[1].prompt in page.text()


def test_practice_is_found_once_the_sheet_shows_and_counted(show, monkeypatch):
    asked, puzzle = [], lessons.puzzle

    def seeded(theme, difficulty, _, suits):
        asked.append((theme, difficulty, suits))
        return puzzle(theme, difficulty, 1, suits)

    monkeypatch.setattr(puzzles, "puzzle", seeded)
    page = show()
    for label in ("Lessons", "Endless practice", "Making a gap", "1 suit", "Find a puzzle"):
        page.press(label)
    assert page.parts("Bar")
    page.send("tick")
    assert (asked, page.state["sheet"], page.state["tick"]) == ([("gap", "easy", 1)], None, None)
    page.play(lessons.puzzle("gap", "easy", 1, 1).steps[0].answer)
    page.press("Next puzzle")
    page.press("Choose another kind")
    assert page.state["tick"] is None
    assert "You have solved one puzzle of this kind." in page.text()


def test_a_move_from_a_cell_during_the_search_does_not_strand_practice(show, monkeypatch):
    page, found = show(), lessons.puzzle(seed=1)
    game = page.table.game

    def overtaken(*_):
        if not game.moves:
            game.deal()
        return found

    monkeypatch.setattr(puzzles, "puzzle", overtaken)
    for label in ("Lessons", "Endless practice", "Find a puzzle"):
        page.press(label)
    page.send("tick")
    assert page.state["sheet"] and page.state["tick"]
    page.send("tick")
    assert (page.state["sheet"], page.table.game.start) == (None, found.steps[0].position)


def test_lessons_are_one_menu_entry_on_the_players_table_only(show):
    state = show().state
    assert "Lessons" in [button["label"] for button in state["menu"]]
    assert state["panels"] == []
    assert "Lessons" not in show(Game("A7K3Q")).labels()


def test_a_lesson_takes_no_suits():
    with pytest.raises(SpiderError, match="its own suits"):
        Connection(LESSON, 2)


def test_any_step_can_be_chosen_and_those_solved_are_ticked(show):
    page = show(LESSON)
    page.press("2")
    page.play("bc")
    assert {"1", "2 ✓"} <= set(page.labels())
    page.press("1")
    assert "Turn two cards." in page.text()


def test_a_failed_step_counts_no_move_past_its_budget(show):
    page = show(LESSON)
    page.play("ab deal deal")
    assert "Moves: 2 of 2." in page.text()


def test_card_names_keep_their_capitals(show):
    position = Position.set_up(a="(2) 5S JH", b="(2) QH", suits=2)
    page = show(lessons.Step(position, "Join.", "join 1", answer="ab"))
    page.play("ab")
    assert "joins Q♥–J♥" in page.text()


def test_an_open_puzzle_comes_back_until_it_is_solved_or_left(show):
    page = show()
    for label in ("Lessons", "Endless practice", "Find a puzzle"):
        page.press(label)
    while page.state["sheet"]:
        page.send("tick")
    again = show()
    assert (again.text(), again.table.game.start) == (page.text(), page.table.game.start)
    assert show("A7K3Q-2").table.in_play
    again.press("Back to my game")
    assert show().table.in_play


def test_an_ending_is_judged_on_all_arrangements(show):
    page = show()
    for label in ("Lessons", "Endless practice", "Endings", "Find a puzzle"):
        page.press(label)
    page.send("tick")
    step = page.table.mode.lesson.steps[0]
    assert show().table.game.position == step.position
    page.play(tempting := tempting_plan(step.position))
    settle(page.table)
    assert f"Not quite. {risk_of(step.position, tempting)}" in page.text()
    page.press("Retry")
    page.play(list(step.answer))
    settle(page.table)
    assert "Solved! That wins however the hidden cards lie." in page.text()
