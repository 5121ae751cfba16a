import pickle
from dataclasses import replace

import pytest

from spider_widget import Game, review
from spider_widget.advice.wording import percent
from tests.analysis.review.games import thrown_away, with_unseen_cards_shuffled
from tests.drawing.pages import MARKUP, Page, columns_of, long_game, with_unknown_cards


@pytest.fixture(scope="module")
def found():
    """The line reviewed is a variation, and it is changed after the review."""
    game = Game(thrown_away().start)
    game.play("deal")
    game.undo()
    game.play("he1 ba1", variation=True)
    game.comment(MARKUP)
    report = review(game)
    game.comment("Too late")
    return report


def test_the_page_has_the_summary_the_chart_and_the_reason(found):
    page, [blunder] = Page(found.to_html()), found.marked
    assert page.texts(class_="headline") == found.summary.splitlines()[:1]
    assert page.find(class_="plot")[0]["data-chances"].split(",") == [*map(percent, found.chances)]
    [dot] = page.find(**{"data-at": "2"})
    assert (dot["class"], dot["style"]) == ("blunder", "left:100%;top:100%")
    assert blunder.reason.partition(" Better: ")[0] in page.texts(class_="verdict")[0]


def test_the_better_plan_can_be_stepped_through(found):
    page, [blunder] = Page(found.to_html()), found.marked
    moves = page.find(tag="a")
    first = [move["text"] for move in moves].index("Better plan") + 1
    position = blunder.position
    for move, link in zip(blunder.better, moves[first:], strict=True):
        position = position.after(move)
        assert link["text"].endswith(f". {move}")
        assert page.columns(int(link["data-go"])) == columns_of(position)
    assert all(stage.text in page.texts(class_="plan")[0] for stage in blunder.stages)


def test_the_games_own_notes_and_variations_are_kept_as_they_were(found):
    page = Page(pickle.loads(pickle.dumps(found)).to_html())
    assert page.texts(class_="comment") == [MARKUP]
    assert [title for _, title, *_ in page.boards["slides"][1:4]] == [
        *("After 1. he1", "After 2. ba1??", "After 1. deal")
    ]


def test_a_better_plan_shows_no_card_that_the_game_did_not():
    game = Game("A7K3Q-2")
    game.play("deal deal")
    report = review(game)
    twin = replace(report, _origin=with_unseen_cards_shuffled(game, seed=1).start)
    assert any("??" in pile for pile in Page(report.to_html()).boards["piles"])
    assert twin.to_html() == report.to_html()


@pytest.mark.parametrize("game", [with_unknown_cards(), Game("A7K3Q-1")], ids=["unknown", "empty"])
def test_unknown_cards_and_no_moves_are_published_too(game):
    page = Page(review(game).to_html())
    assert page.columns(len(game.moves)) == columns_of(game.position)


def test_300_moves_with_60_marks_are_under_500_kb(found):
    """The marks are made up, since a real review of this length takes too long."""
    game, [blunder], decisions = long_game(), found.marked, []
    line = game.node.path()
    for node in line[1:]:
        seen = node.parent.position.masked()
        model = blunder if node.depth % 5 == 1 else found.decisions[0]
        better = _some_plan(seen) if model.better else ()
        decisions.append(
            replace(model, number=node.depth, move=node.move, position=seen, better=better)
        )
    report = replace(
        found, decisions=decisions, chances=[0.5] * len(line), _origin=game.origin, _study=""
    )
    html = report.to_html()
    assert len(Page(html).find(class_="plan")) == 60
    assert len(html) < 500_000


def _some_plan(position, length=6):
    moves = []
    while len(moves) < length and not position.unknown_exposed and position.legal_moves():
        moves.append(position.legal_moves()[0])
        position = position.after(moves[-1])
    return tuple(moves)
