import pickle
from pathlib import Path

import pytest

from spider_widget import Game, SpiderError, SpiderWidget, saves

SAMPLE = Path(__file__).parents[1] / "samples/game-2.txt"


def marked(table):
    table.mark("f:7S stock", "fh deal", "Seven | eight {first}")
    return table.game.node.marks


def test_a_teachers_marks_are_copied_and_saved_with_the_game():
    table = SpiderWidget("A7K3Q-2")
    marks = marked(table)
    assert (len(marks.cards), len(marks.arrows)) == (2, 2)
    assert pickle.loads(pickle.dumps(table.game)).node.marks == marks
    table.close()
    assert saves.load(saves.games()[0]["id"]).node.marks == marks
    again = SpiderWidget()
    assert again._state["marks"]["caption"] == "Seven | eight {first}"
    again.mark()
    assert again.game.to_text().startswith("format: spider-game 1\n")


def test_the_frozen_sample_of_format_2():
    game = Game.load(SAMPLE)
    assert game.history.root.marks == marked(SpiderWidget(Game("A7K3Q-2")))
    assert game.to_text() == SAMPLE.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("marks", "cause"),
    [("a7", "column a has fewer cards"), ("7S", "not a ring"), ("a1 " * 2001, "at most 1,000")],
    ids=range(3),
)
def test_marks_that_cannot_be_drawn_are_refused(marks, cause):
    with pytest.raises(SpiderError, match=f"line 2: .*{cause}"):
        Game.from_text(f"A7K3Q-2\n@marks{{{marks}}}")
