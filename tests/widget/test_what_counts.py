"""The statistics, a challenge, the teacher, My progress and `luck` agree on what a game is."""

import sqlite3
from contextlib import closing

import pytest

from spider_widget import Game, lessons, luck, players, saves, solve
from spider_widget.storage.database import FILE_NAME
from spider_widget.storage.store import player_store
from spider_widget.widget.features import my_progress
from tests.analysis.review.games import TRAP
from tests.browser.games import DEAL, WINNING_LINE
from tests.storage.support import by_hand
from tests.widget.test_challenges import cells, give_up
from tests.widget.test_progress import pressed

CHALLENGE = f"{DEAL} no undo"
PASTE = "Paste a game, a position or a deal code"


def paste(page, text):
    pressed(page, "Copy or load").fill(PASTE, text)
    return page


def win_the_challenge(page):
    page.table.show(Game(DEAL, undo=False))
    told = page.message
    page.play(WINNING_LINE)
    return told


def verdicts(page):
    """Of the statistics, the challenge, the teacher and My progress, on the last game."""
    pressed(page, "Challenge")
    standing = cells(page)[0][1]
    pressed(page, "Copy my results").fill("Your name", "Student A")
    (row,) = lessons.results(page.press("Copy")).to_dict("records")
    figures = saves.statistics(no_undo=True)[0]
    last = saves.load(saves.games()[0]["id"])
    is_own = figures["won"] - figures["assisted"]
    return is_own, standing, row["solved"], row["helped"], my_progress.counts_in_my_progress(last)


def the_experts_game(show, page):
    page.play("deal")
    give_up(page)
    assert "any later try at this deal counts as assisted" in page.text()
    pressed(page, "The expert's game", "Back to my game")


def the_line_in_a_replay(show, page):
    page.play("deal")
    give_up(page)
    pressed(page, "Past games", "Open", "Replay", "Can I still win?", "Show the line")


def the_line_in_another_game(show, page):
    other = show()
    other.table.show(Game(DEAL))
    pressed(other, "Can I still win?", "Show the line")


def the_line_in_a_live_view(show, page):
    game = Game(DEAL)
    pressed(show(game.position.after("deal")), "Can I still win?", "Show the line")


def the_expert_in_a_live_view(show, page):
    pressed(show(Game(DEAL)), "Coach", "Step")


ROUTES = [
    the_experts_game,
    the_line_in_a_replay,
    the_line_in_another_game,
    the_line_in_a_live_view,
    the_expert_in_a_live_view,
    lambda show, page: show(Game(DEAL)).table.show_face_up(True),
    lambda show, page: show(solve(DEAL)),
    lambda show, page: show(players.play(players.hint, DEAL).game()),
    lambda show, page: paste(show(), by_hand(Game(DEAL), WINNING_LINE).to_text()),
]


def test_a_first_win_counts_everywhere_whatever_is_seen_afterwards(show):
    page = show(CHALLENGE)
    page.play(WINNING_LINE)
    page.table.show_face_up(True)
    assert verdicts(page) == (1, "✓ Won", True, False, True)


@pytest.mark.parametrize("route", ROUTES)
def test_a_win_on_a_deal_that_was_given_away_is_helped_everywhere(show, route):
    route(show, show(CHALLENGE))
    page = show()
    assert "counts as assisted" in win_the_challenge(page)
    assert verdicts(page) == (0, "Won with help", False, True, False)
    assert luck(saves.load(saves.games()[0]["id"])).left_out == 94


def test_a_game_under_way_hears_of_what_another_table_has_shown(show):
    page, moves = show(CHALLENGE), WINNING_LINE.split()
    page.play(moves[:5])
    show(solve(DEAL))
    page.play(moves[5:])
    assert verdicts(page) == (0, "Won with help", False, True, False)
    assert 0 < luck(page.table.game).left_out < 94


def test_an_earlier_try_is_a_try_and_no_help(show):
    page = show(CHALLENGE)
    page.play("deal")
    give_up(page)
    assert win_the_challenge(page) == ""
    assert verdicts(page) == (1, "✓ Won", True, False, False)
    found = luck(saves.load(row["id"]) for row in saves.games())
    assert (found.deals.count, found.turns.count, found.left_out) == (1, 0, 84)


@pytest.mark.parametrize("has_facts", [True, False])
def test_a_friends_win_ticks_nothing_even_if_it_was_stored_before_there_were_facts(show, has_facts):
    page = show(CHALLENGE)
    friends = by_hand(Game(DEAL, undo=False), WINNING_LINE)
    with pytest.MonkeyPatch.context() as patch:
        if not has_facts:
            patch.setattr("spider_widget.engine.provenance.Provenance.add", lambda *_: None)
        paste(page, friends.to_text())
        player_store().flush()
    with closing(sqlite3.connect(saves.folder() / FILE_NAME)) as db:
        assert (
            bool(db.execute("SELECT 1 FROM actions WHERE text = 'pasted'").fetchall()) == has_facts
        )
    pressed(page, "Challenge")
    assert cells(page)[0][1] == "Not begun"
    assert "nothing to hand in" in pressed(page, "Copy my results").text()
    page.table.close_sheet()
    assert "Review one game" not in pressed(page, "Review game", "My progress").labels()
    assert saves.reviews() == []


def test_a_few_moves_from_a_cell_in_a_live_view_give_nothing_away(show):
    show(Game(DEAL)).table.game.play("deal")
    assert not saves.folder().exists()


def test_a_review_counts_only_while_it_is_of_the_whole_game(show, monkeypatch):
    monkeypatch.setattr(my_progress, "SHORTEST", 1)
    page = paste(show(), TRAP)
    page.play("he1")
    pressed(page, "Review game", "Back to my game")
    assert [report.accuracy for report in saves.reviews()] == pytest.approx([1], abs=0.01)
    page.play("ba1")
    assert saves.reviews() == []
    pressed(page, "My progress", "Review one game")
    (whole,) = saves.reviews()
    assert len(whole.decisions) == 2 and whole.accuracy < 0.5


def test_a_game_that_was_dropped_at_once_is_no_part_of_my_progress(show):
    page = show(DEAL)
    page.play("deal")
    pressed(page, "Review game")
    assert saves.reviews() == []
