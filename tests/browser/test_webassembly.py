"""The solver and the expert in the page's worker, beside the native ones."""

from functools import reduce

import pytest

from spider_widget import Game, Position, lessons, luck, players, review, solve
from spider_widget.analysis import grading
from tests.analysis.review.games import TRAP
from tests.browser.legibility import mid_games
from tests.site.search_worker import SearchWorker
from training.careless import careless_positions
from training.puzzles import tempting_plan

pytestmark = pytest.mark.slow

MID_GAMES = mid_games()


@pytest.fixture(scope="module")
def worker(browser, site):
    context = browser.new_context()
    page = context.new_page()
    page.route("**/page.js", lambda route: route.abort())  # no table is needed
    page.goto(site.address)
    yield SearchWorker(page)
    context.close()


def test_the_solver_gives_the_same_verdicts_and_lines_from_the_same_search(worker):
    fresh = [Game.from_pysol(number, (1, 2, 4)[number % 3]).position for number in range(1, 25)]
    careless = [position for number in range(1, 7) for position in careless_positions(number)]
    verdicts = set()
    for position in [*fresh, *careless, Game.from_pysol(14934, 4).position]:
        limits = {"seconds": None, "positions": 100_000, "memory": 40}
        native, found = solve(position, **limits), worker.call(solve, position, **limits)
        assert (found.verdict, found.moves) == (native.verdict, native.moves)
        assert found.positions == native.positions
        assert reduce(Position.after, found.moves, position).is_won == (found.verdict == "won")
        verdicts.add(str(found.verdict))
    assert verdicts == {"won", "lost", "unknown"}


def test_and_shortens_a_line_alike(worker):
    position = Game.from_pysol(3, 2).position
    limits = {"seconds": None, "shortest": True, "positions": 300_000, "memory": 2}
    assert worker.call(solve, position, **limits).moves == solve(position, **limits).moves


def test_the_expert_gives_the_same_plans_and_chances_but_for_rounding(worker):
    same = 0
    for position in MID_GAMES[::5]:
        native = players.appraise(position, effort=0.3)
        found = worker.call(players.appraise, position, effort=0.3)
        game = Game(position.sample(0))
        game.play(found.moves)
        assert found.chances == pytest.approx(native.chances, abs=0.03)
        same += found.moves == native.moves
    assert same >= 0.9 * len(MID_GAMES[::5])


def test_and_the_same_candidates(worker):
    position = Game("A7K3Q-2").position
    native, found = players.candidates(position), worker.call(players.candidates, position)
    assert [plan.moves for plan in found] == [plan.moves for plan in native]


def test_it_picks_deals_of_the_level_that_the_native_code_gives_them(worker):
    bands = {"easy": range(42), "hard": range(83, 101)}  # a game or two may be rounded otherwise
    for level, band in bands.items():
        deal = worker.call(grading.pick, level, 4, 1)
        assert round(grading.difficulty(deal.position())) in band


def test_it_judges_an_ending_alike(worker):
    (step,) = lessons.puzzle("ending", seed=1).steps
    tempting = tempting_plan(step.position)
    assert worker.call(step.shortfall, tempting) == step.shortfall(tempting) != ""
    assert worker.call(step.shortfall, step.answer) == ""


def test_a_review_and_a_test_of_luck_come_out_the_same(worker):
    game = Game(Position.from_text(TRAP))
    game.play("he1 ba1")
    assert str(worker.call(review, game)) == str(review(game))
    game = Game("A7K3Q-2")
    game.play("fh1 fd1 deal")
    assert worker.call(luck, game)._events == luck(game)._events
