"""The solver, the coach and the review on a real table."""

import pytest
from playwright.sync_api import expect

from spider_widget import Game, solve
from spider_widget.analysis.expert import expert
from tests.analysis.review.games import TRAP
from tests.teaching.examples import FROM_A_GAME

DIGGING = 'Position.set_up(a="(2) 9S 8H 7S", b="TS", c="", d="", suits=2, deals=2)'


@pytest.fixture(scope="module", autouse=True)
def compiled():
    """The kernel shares this process's cache, so no test waits for the compiler."""
    solve("A7K3Q-1")
    expert(Game("A7K3Q-1"))


def panel(table, title):
    return table.root.get_by_role("group", name=title, exact=True)


def check_on_a_phone(lab, table):
    lab.narrow()
    for _ in range(100):  # the cards are laid out again a frame or two later
        if table.overflow() == 0:
            break
        lab.page.wait_for_timeout(50)
    assert table.overflow() == 0
    assert table.violations() == []


@pytest.mark.slow
def test_the_solver_answers_and_its_line_is_watched_until_stopped(lab):
    table = lab.show('w = SpiderWidget(Game("A7K3Q-2")); w')
    table.choose("Can I still win?")
    answer = panel(table, "Can I still win?")
    expect(answer).to_contain_text("Yes.")
    expect(answer).to_contain_text("hidden cards")
    table.press("Watch")
    expect(table.root.locator(".sw-moves")).not_to_have_text("0")
    table.press("Stop")
    played = lab.value("len(w.game.moves)")
    lab.page.wait_for_timeout(900)
    table.expect_moves(played)
    check_on_a_phone(lab, table)


def test_the_coach_draws_its_plan_and_the_keyboard_steps_on_into_the_next(lab):
    table = lab.show(f"w = SpiderWidget({DIGGING}); w")
    lab.run("from spider_widget.analysis.expert.coaching import advise")
    moves = lab.value("len(advise(w.game.position).plans[0].moves)")
    table.choose("Winning chances")
    expect(table.root.get_by_role("progressbar", name="%")).to_be_visible()
    table.press("Coach")
    coach = panel(table, "Coach")
    expect(coach).to_contain_text("%")
    expect(table.root.locator(".sw-arrow .sw-head").first).to_be_visible()
    assert table.violations() == []
    table.press("See the end")
    assert table.sheet.get_by_role("img").evaluate("(i) => i.decode().then(() => i.naturalWidth)")
    table.keys("Escape")
    table.button("Step").focus()
    table.keys(*["Enter"] * moves)
    table.expect_moves(moves)
    expect(table.button("Next plan")).to_be_focused()
    table.keys("Enter")
    expect(table.button("Step")).to_be_focused()
    check_on_a_phone(lab, table)


def test_a_lost_game_is_reviewed_and_its_mistake_retried(lab):
    table = lab.show(f"w = SpiderWidget(Position.from_text({TRAP!r})); w")
    table.play("he1 ba1")
    table.press("Review game")
    review = panel(table, "Review")
    expect(review).to_contain_text("1 blunder")
    expect(panel(table, "Study board")).to_contain_text("ba1??")
    table.press("Next mark")
    expect(review).to_contain_text("too few cards")
    expect(table.root.locator(".sw-fault .sw-head")).to_be_visible()
    check_on_a_phone(lab, table)
    reason, chart = review.get_by_text("too few cards"), review.get_by_role("slider")
    assert reason.bounding_box()["y"] < chart.bounding_box()["y"]
    table.choose("Retry my mistakes")
    table.ready().play("ba1")
    expect(panel(table, "Retry my mistakes")).to_contain_text("Not that")
    check_on_a_phone(lab, table)
    table.press("Back to the review")
    table.press("Back to my game")
    table.expect_moves(2)


def test_a_lesson_from_a_game_is_judged_by_the_expert(lab):
    lab.run("from spider_widget import lessons")
    table = lab.show(f"w = SpiderWidget(lessons.Lesson.from_text({FROM_A_GAME!r})); w")
    table.drag("ab1")
    expect(table.root).to_contain_text("9♠ takes the only free 10")
    table.press("Retry")
    table.expect_moves(0)
    table.play("de1 cb1")
    expect(table.root).to_contain_text("Solved!")
    check_on_a_phone(lab, table)


def test_the_guard_asks_and_progress_leads_to_practice(lab):
    table = lab.show("w = SpiderWidget(); w")
    lab.run(f"w._table.show(Game(Position.from_text({TRAP!r})))")
    table.ready().choose("Warn of blunders")
    table.play("he1")
    table.expect_moves(1)
    table.drag("ba1")
    expect(table.button("Think again")).to_be_focused()
    check_on_a_phone(lab, table)
    table.tap(table.button("Play it anyway"))
    table.press("Review game")
    expect(panel(table, "Review")).to_contain_text("Move 2: completed a set too soon")
    table.choose("My progress")
    expect(table.sheet).to_contain_text("Completed a set too soon: once")
    check_on_a_phone(lab, table)
    table.press("Practise 1 of your own")
    expect(panel(table, "Retry my mistakes")).to_contain_text("1 of 1")


def test_while_moves_are_explained_a_first_tap_only_explains(lab):
    table = lab.show('w = SpiderWidget(Game("A7K3Q-2")); w')
    table.choose("Explain moves")
    table.settle()
    table.hitbox(5, 1).tap()
    expect(table.root).to_contain_text("It turns a card in column f")
    assert lab.value("w.move_count") == 0
    table.hitbox(5, 1).tap()
    table.expect_moves(1)


@pytest.mark.slow
def test_the_expert_waits_behind_help_and_behind_a_dialog(lab):
    table = lab.show('w = SpiderWidget(Game("A7K3Q-2")); w')
    table.choose("Watch the expert")
    for opener in ("Help", "New game"):
        expect(table.root.locator(".sw-moves")).not_to_have_text(str(lab.value("w.move_count")))
        table.press(opener)
        played = lab.value("w.move_count")
        lab.page.wait_for_timeout(1500)
        assert lab.value("w.move_count") == played
        table.keys("Escape")
    expect(table.root.locator(".sw-moves")).not_to_have_text(str(played))


AS_COLAB = """
import threading
w = SpiderWidget(Game("A7K3Q-2"))
def send(*message, deliver=w._send, **more):
    if threading.current_thread() is threading.main_thread():
        deliver(*message, **more)
w._send = send
w"""


@pytest.mark.parametrize("lost", ["a patch", "a whole"])
def test_an_answer_arrives_where_nothing_sent_from_a_thread_does(lab, lost):
    table = lab.show(AS_COLAB)
    if lost == "a whole":
        lab.run(
            "def encode(state, encode=w._sender.encode):\n"
            "    w._sender._credit *= threading.current_thread() is threading.main_thread()\n"
            "    return encode(state)\n"
            "w._sender.encode = encode"
        )
    table.press("Coach")
    expect(panel(table, "Coach")).to_contain_text("%")
