import json
import random

from spider_widget import Game
from spider_widget.widget.connection import Connection
from spider_widget.widget.protocol import Sender
from tests.storage.support import WIN, wander
from tests.widget.client import Client


def applied(old, patch):
    """As the table in protocol.py describes it."""
    if isinstance(patch, list):
        return patch[0]
    if isinstance(old, list):
        return [
            item
            for at, then in patch["pieces"]
            for item in (old[at : at + then] if type(then) is int else [applied(old[at], then)])
        ]
    changed = {name: applied(old.get(name), then) for name, then in patch.items() if then != []}
    return {name: value for name, value in old.items() if name not in patch} | changed


class Page(Client):
    """Checks that what is sent adds up to each state."""

    def __init__(self, game):
        self.sender, self.sizes, self.kinds = Sender(), [], []
        super().__init__(Connection(game, publish=self.take))

    def take(self, state):
        kind, text = self.sender.encode(state)
        self.sizes.append(len(text))
        self.kinds.append(kind)
        if kind == "whole":
            self.whole = built = json.loads(text)
        else:
            assert json.loads(text)["base"] == self.whole["revision"]
            built = applied(self.whole, json.loads(text)["patch"])
        assert built == json.loads(json.dumps(state))


def test_the_whole_and_the_last_patch_make_the_state():
    page, generator = Page(Game("A7K3Q-2")), random.Random(3)
    for _ in range(300):
        if generator.random() < 0.15:
            page.press(generator.choice(["Study board", "Unseen cards", "Explain moves"]))
        wander(page.table.game, generator)
    assert 1 < page.kinds.count("whole") < 100


def test_a_long_study_with_long_comments_sends_little_for_each_move():
    game = Game("00006-1")
    for number in range(5):
        game.restart()
        game.play(["deal"] * number, variation=True)
        while game.node.depth < 100 and (hint := game.hint()):
            game.play(hint.move, variation=True)
            game.comment("Long. " * 160)
    game.restart()
    page = Page(game)
    page.press("Study board")
    page.play(WIN[:3])
    start = len(page.sizes)
    page.play(WIN[3:20])
    for _ in range(10):
        page.press("Back")
    assert max(page.sizes) > 200_000
    assert max(page.sizes[start:]) < 12_000
