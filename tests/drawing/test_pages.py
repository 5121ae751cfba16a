import pytest

from spider_widget import Game, SpiderError
from spider_widget.drawing import slides
from tests.analysis.review.games import thrown_away, with_unseen_cards_shuffled
from tests.drawing.pages import MARKUP, Page, columns_of, long_game, study, with_unknown_cards


def test_the_moves_and_variations_are_in_reading_order_with_their_positions():
    game = study()
    page = Page(game.to_html())
    moves = page.find(tag="a")
    assert [move["text"] for move in moves] == [
        *("Start", "1. fh1", "1. deal", "2. ih2", "2. fd1", "3. jf1", "4. deal")
    ]
    lines = ["", "fh", "deal", "deal ih2", "fh fd", "fh fd jf", "fh fd jf deal"]
    for move, line in zip(moves, lines, strict=True):
        replayed = Game("A7K3Q-2")
        replayed.play(line.split())
        assert page.columns(int(move["data-go"])) == columns_of(replayed.position)


def test_a_users_text_stays_text():
    html = study().to_html()
    page = Page(html)
    for kind in ("comment", "bookmark", "caption"):
        assert page.texts(class_=kind) == [f"{kind.capitalize()} {MARKUP}"]
    assert (len(page.find(tag="script")), page.find(tag="img")) == (2, [])
    assert html.isascii()


def test_a_page_refers_to_nothing_but_its_own_parts():
    page = Page(study().to_html())
    ids = [element["id"] for element in page.elements if "id" in element]
    targets = {element.get("href") or element.get("src") for element in page.elements}
    assert targets - {f"#{id}" for id in ids} == {None, "data:,"}
    assert len(set(ids)) == len(ids)


def test_cards_that_never_came_into_view_leave_no_trace():
    game = Game("A7K3Q-4")
    game.play("ac1 ad1 ec1 deal")
    twin = with_unseen_cards_shuffled(game, seed=1)
    assert twin.start != game.start
    assert twin.to_html() == game.to_html()


def test_a_game_may_start_from_unknown_cards():
    game = with_unknown_cards()
    assert not game.start.is_known
    assert Page(game.to_html()).columns(2) == columns_of(game.position)


def test_a_lost_game_says_why():
    game = thrown_away()
    assert Page(game.to_html()).texts(class_="ending") == [f"Lost. {game.loss.reason}"]


def test_300_moves_with_a_comment_on_each_are_under_500_kb():
    game = long_game()
    for node in game.node.path():
        game.comment("A remark of about the length that people write on a move. " * 3, node)
    html = game.to_html()
    page = Page(html)
    assert page.texts(class_="facts") == ["Four suits · 300 moves · won · deal A7K3Q-4"]
    assert page.texts(class_="ending") == [f"Won, with a score of {game.score}."]
    assert len(page.find(class_="diagram")) > 30
    assert len(html) < 500_000


def test_a_game_that_is_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(slides, "MAX_MOVES", 5)
    with pytest.raises(
        SpiderError, match="at most 5 moves, counting variations, and this game has 6"
    ):
        study().to_html()
