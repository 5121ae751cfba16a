import pickle
from pathlib import Path

import pytest

from spider_widget import Game, IllegalMoveError, SpiderError

SAMPLE = Path(__file__).parents[1] / "samples/game-3.txt"


@pytest.mark.parametrize(
    "way_back",
    [
        Game.undo,
        Game.restart,
        Game.delete,
        Game.hint,
        lambda game: game.go_to(game.history.root),
        lambda game: game.delete(game.node.parent),
    ],
)
def test_nothing_leads_back_and_there_is_no_hint(way_back):
    game = Game.load(SAMPLE)
    with pytest.raises(IllegalMoveError, match="no undo and no help"):
        way_back(game)
    assert game.to_text() == SAMPLE.read_text()
    game.allow_undo()
    way_back(game)
    assert not game.no_undo and "undo" not in game.to_text()


def test_the_rule_is_in_the_text_and_in_a_pickle():
    game = Game("A7K3Q-2", undo=False)
    game.play("fh deal")
    game.comment("Notes are no help.")
    assert repr(game) == "<Game A7K3Q-2, no undo: playing, 2 moves, score 498>"
    for copy in (Game.from_text(game.to_text()), pickle.loads(pickle.dumps(game))):
        assert (copy.no_undo, copy.moves) == (True, game.moves)
    assert Game.from_pysol(1, undo=False).no_undo
    assert Game.from_text("A7K3Q-2\r\nUndo: No\r\nfh").no_undo
    assert Game("A7K3Q-2").to_text().startswith("format: spider-game 1\n")


def test_a_rule_that_is_not_yes_or_no_is_refused():
    with pytest.raises(SpiderError, match="undo is True or False, not 'no'"):
        Game("A7K3Q-2", undo="no")
    with pytest.raises(SpiderError, match="line 2: undo is yes or no, not 'twice'"):
        Game.from_text("deal: A7K3Q-2\nundo: twice")
