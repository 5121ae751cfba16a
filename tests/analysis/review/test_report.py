import pytest
from matplotlib.figure import Figure

from spider_widget import Game, review
from tests.analysis.review.games import thrown_away


@pytest.fixture(scope="module")
def found():
    return review(thrown_away())


def test_the_table_has_a_row_for_each_move(found):
    frame = found.to_frame()
    assert frame[["move", "grade"]].to_dict("index") == {
        1: {"move": "he1", "grade": "good"},
        2: {"move": "ba1", "grade": "blunder"},
    }
    assert frame.cost.sum() == pytest.approx(found.cost)
    assert frame.loc[2, "better"].split() == list(map(str, found.marked[0].better))


def test_the_chart_draws_the_chances_the_marks_and_hindsight(found):
    ax = Figure().add_subplot()
    assert found.plot(ax=ax) is ax
    assert list(ax.lines[0].get_ydata()) == [100 * chances for chances in found.chances]
    assert list(ax.lines[1].get_xdata()) == [2]
    assert ax.get_legend_handles_labels()[1] == ["blunder ??", "last winnable\n(hindsight)"]


def test_a_notebook_shows_the_chart_the_marks_and_labelled_hindsight(found):
    page = found._repr_html_()
    assert repr(found) == "<Review of 2 moves: 1 blunder>"
    assert "data:image/png" in page
    assert "ba1??" in page
    assert "he1</td>" not in page
    assert "Hindsight, using the hidden cards" in page
    assert "Blunder" in found.marked[0]._repr_svg_()


def test_a_review_of_no_moves_shows_too():
    empty = review(Game("A7K3Q-1"))
    assert empty.to_frame().shape == (0, 9)
    assert "no mistakes" in empty._repr_html_()


def test_the_annotated_game_survives_as_text(found):
    game = Game.from_text(found.game().to_text())
    assert game.moves == []
    game.redo()
    played, better = game.node.children
    assert played.comment.startswith("Blunder: the expert's chances fell from")
    assert [node.move for node in better.walk()] == list(found.marked[0].better)
    assert game.redo() == played.move
