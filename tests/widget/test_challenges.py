"""Games with no undo, and challenges, at the table."""

from contextlib import closing

import pytest

from spider_widget import Game, players, saves
from spider_widget.storage import schema
from spider_widget.widget.features.past_games import EXPERT_RATES
from tests.browser.games import DEAL, WINNING_LINE
from tests.positions import pad
from tests.widget.waiting import settle

LINK = f"?challenge={DEAL},B0000-1,C0000-1&undo=no"
HELP = {"Coach", "Can I still win?", "Winning chances", "Warn of blunders", "Review game"}
HELP |= {"Watch the expert", "Study board", "Explain moves", "Restart"}


def cells(page):
    def text(cell):
        return cell if isinstance(cell, str) else cell.get("text") or cell["label"]

    return [[text(cell) for cell in row] for row in page.parts("Grid")[0]["rows"]]


def give_up(page):
    page.press("Give up")
    page.press("Give up")
    settle(page.table)


def test_a_new_game_with_no_undo_has_no_way_back_and_no_help_also_after_a_restart(show):
    page = show()
    for label in ("Study board", "Explain moves", "Winning chances", "Warn of blunders"):
        page.press(label)
    page.table.set("explain", True)
    for label in ("New game", "No undo, no help", "Deal"):
        page.press(label)
    settle(page.table)
    page.play("deal")
    code = page.state["code"]
    for _ in range(2):
        state = page.state
        assert not HELP & set(page.labels())
        assert (state["noUndo"], state["canUndo"], state["working"]) == (True, False, False)
        assert (state["panels"], state["meter"], "explanations" in state) == ([], None, False)
        assert state["query"] == f"p={code}&undo=no"
        for event in ("undo", "hint"):
            page.send(event)
            assert page.message == "This game is played with no undo and no help."
        page.press("Copy or load")
        assert "undo: no" in page.press("Copy game")
        page.table.close()
        page = show()
    assert page.state["moves"] == 1


def test_a_challenge_leads_through_its_deals_and_each_ends_with_the_experts_result(show):
    page = show(LINK)
    assert [row[1:] for row in cells(page)] == [["Not begun", "Play"]] * 3
    page.press("Play")
    assert page.message == "Deal 1 of 3. There is no undo and no help."
    page.play(WINNING_LINE)
    settle(page.table)
    expert = players.play(players.expert, DEAL)
    told = f"The expert won this deal in {len(expert.moves)} moves, with a score of {expert.score}."
    assert told in page.text()
    page.press("The expert's game")
    page.press("Last")
    assert page.table.game.moves == expert.moves
    page.press("Back to my game")
    page.press("Next deal")
    page.play("deal")
    give_up(page)
    assert page.state["panels"][0]["title"] == "You gave up"
    assert "The expert" in page.text() and "Coach" in page.labels()
    page.send("undo")
    assert page.state["moves"] == 0
    page.press("Next deal")
    page.play("deal")
    page.table.close()

    page = show(LINK)
    assert (page.state["code"], page.state["moves"], page.state["sheet"]) == ("C0000-1", 1, None)
    page.press("Challenge")
    assert [row[1] for row in cells(page)] == ["✓ Won", "✕ Given up", "Under way"]
    page.press("Past games")
    results = [row[1].splitlines()[0] for row in cells(page)]
    assert results == ["Unfinished, no undo", "Given up", "✓ Won, no undo"]


def test_statistics_show_such_games_apart_and_one_given_up_is_lost_there(show):
    show(DEAL).play(WINNING_LINE)
    for gives_up in (False, True):
        page = show()
        page.send("paste", text=f"{DEAL} no undo")
        page.fill("Paste a game, a position or a deal code", f"{DEAL} no undo")
        if gives_up:
            page.press("Again")
            give_up(page)
        page.play(WINNING_LINE)
        page.table.game.allow_undo()
        settle(page.table)
    figures = [saves.statistics(no_undo=apart)[0] for apart in (False, True)]
    assert [(f["played"], f["won"], f["current_streak"]) for f in figures] == [(3, 3, 3), (2, 1, 0)]
    rules = [(game["no_undo"], game["given_up"]) for game in saves.games()]
    assert rules == [(True, True), (True, False), (False, False)]
    page.press("Statistics")
    page.press("With no undo")
    rates = ["The expert's rate", *(f"{rate:.0%}" for rate in EXPERT_RATES)]
    assert cells(page)[2:4] == [["Win rate", "50%", "–", "–"], rates]


def test_a_finished_game_is_reviewed_and_replayed_and_stays_as_it_was(show):
    page = show(f"{DEAL} no undo")
    page.play(WINNING_LINE)
    page.press("Review game")
    settle(page.table)
    page.press("Forward")
    page.play("deal")
    page.press("Back to my game")
    assert (page.state["status"], page.state["noUndo"]) == ("won", True)
    for label in ("Past games", "Open", "Replay", "Forward"):
        page.press(label)
    assert page.state["moves"] == 1
    assert saves.load(saves.games()[0]["id"]).no_undo
    settle(page.table)


def test_a_lost_game_offers_undo_only_as_a_change_of_rule(show):
    page = show(Game(pad(a="[KS] 5S", b="6H"), undo=False))
    page.play("ab")
    settle(page.table)
    assert "The expert lost this deal" in page.text()
    assert not {"Undo", "Restart", "Give up", "Can I still win?"} & set(page.labels())
    page.press("Allow undo")
    page.press("Undo")
    assert page.state["moves"] == 0


@pytest.mark.parametrize(("rule", "moves"), [("Undo and hints", 1), ("No undo, no help", 0)])
def test_a_code_resumes_only_a_game_under_the_chosen_rule(show, rule, moves):
    page = show(DEAL)
    page.play("deal")
    for label in ("New game", rule):
        page.press(label)
    page.fill("Or open a deal code", DEAL)
    assert (page.state["moves"], page.state["noUndo"]) == (moves, not moves)


def test_a_challenge_may_allow_undo(show):
    page = show()
    page.press("New game")
    page.fill("Or open a deal code", f"{DEAL}, B0000-1")
    page.press("Play")
    page.play("deal")
    page.send("undo")
    page.play(WINNING_LINE)
    settle(page.table)
    assert "The expert won" in page.text()
    page.press("Next deal")
    assert (page.state["code"], page.state["noUndo"]) == ("B0000-1", False)


def test_past_games_give_no_help_in_one_under_way_and_keep_its_rule(show):
    page = show(f"{DEAL} no undo")
    page.play(WINNING_LINE.split()[:12])
    page.press("My progress")
    assert not [label for label in page.labels() if label.startswith("Review")]
    for label in ("Past games", "Open"):
        page.press(label)
    assert page.labels()[:2] == ["Resume", "Back"]
    page.press("Resume")
    give_up(page)
    for label in ("Past games", "Open", "Play again"):
        page.press(label)
    assert (page.state["moves"], page.state["noUndo"]) == (0, True)


def test_giving_up_before_a_move_counts(show):
    page = show(f"{DEAL} no undo")
    give_up(page)
    assert "The expert won this deal" in page.text()
    page.press("Challenge")
    assert (cells(page)[0][1], saves.statistics(no_undo=True)[0]["played"]) == ("✕ Given up", 1)
    page.table.close_sheet()
    page.play(WINNING_LINE)
    settle(page.table)
    assert page.text().count("The expert won") == 1


def test_a_challenge_resumes_its_own_game_whatever_was_played_on_the_deal_since(show):
    page = show(f"{DEAL} no undo")
    page.play("deal deal")
    page.table.show(Game(DEAL))
    page.play("deal")
    for label in ("Challenge", "Go on"):
        page.press(label)
    assert (page.state["moves"], page.state["noUndo"]) == (2, True)


def test_with_a_store_that_cannot_be_read_it_plays_but_gives_no_false_results(show):
    saves.folder().mkdir()
    with closing(schema.empty_store(1)) as db:
        db.execute("PRAGMA user_version = 99")
        (saves.folder() / "saves.sqlite3").write_bytes(db.serialize())
    page = show(LINK)
    page.press("Play")
    page.play("deal")
    assert page.state["moves"] == 1 and "Not saving" in page.state["warning"]
    page.press("Copy my results")
    assert page.state["sheet"] is None and "newer" in page.message
