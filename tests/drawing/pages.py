"""Games to publish, and a way to read a page without a browser."""

import json
from functools import cached_property
from html.parser import HTMLParser
from itertools import cycle

from spider_widget import Game, Position
from spider_widget.drawing.overlay import marks_on
from spider_widget.engine.history import Action
from tests.browser.games import FOUR_SUIT_LINE, FOUR_SUITS

MARKUP = "</script><!-- <img src=x> & \"ä\" 'ö' ♠"


def study():
    """`1. fh1 (1. deal 2. ih2) 2. fd1 3. jf1 4. deal`, with a note of each kind."""
    game = Game("A7K3Q-2")
    marks = marks_on(game.position, cards="7S", arrows="fh", caption=f"Caption {MARKUP}")
    game.apply([Action("marks", 0, marks.to_text())])
    game.play("fh fd")
    game.comment(f"Comment {MARKUP}")
    game.play("jf deal")
    game.restart()
    game.play("deal ih2", variation=True)
    game.bookmark(f"Bookmark {MARKUP}")
    return game


def with_unknown_cards():
    game = Game(Position.from_text(Game("A7K3Q-2").position.after("deal").masked().to_text()))
    game.play("bg1 de1")
    return game


def long_game():
    """A four-suit win, drawn out to 300 moves by moving cards there and back."""
    game, line = Game(FOUR_SUITS), FOUR_SUIT_LINE.split()
    for done, move in enumerate(line, 1):
        game.play(move)
        for detour in cycle(_detours(game.position)):
            if len(game.moves) + 2 > 300 * done / len(line) + 20 or (
                len(game.moves) + 2 + len(line) - done > 300
            ):
                break
            game.play(detour)
    return game


def _detours(position):
    ways = ((move, position.after(move)) for move in position.legal_moves())
    return [
        (there, back)
        for there, reached in ways
        for back in reached.legal_moves()
        if back.source == there.target and reached.after(back) == position
    ]


class Page(HTMLParser):
    """Each element as its attributes, with its name in `tag` and all that it says in `text`."""

    def __init__(self, html):
        super().__init__()
        self.elements, self._open = [], []
        self.feed(html)

    @cached_property
    def boards(self):
        return json.loads(self.find(id="boards")[0]["text"])

    def handle_starttag(self, tag, attrs):
        self.elements.append({**dict(attrs), "tag": tag, "text": ""})
        self._open += [] if tag in ("meta", "link") else self.elements[-1:]

    def handle_endtag(self, tag):
        assert self._open.pop()["tag"] == tag

    def handle_data(self, data):
        for element in self._open:
            element["text"] += data

    def find(self, **wanted):
        wanted = {key.rstrip("_"): value for key, value in wanted.items()}
        return [element for element in self.elements if wanted.items() <= element.items()]

    def texts(self, **wanted):
        return [element["text"] for element in self.find(**wanted)]

    def columns(self, number):
        """For each, the number of cards face down and the cards face up, as in `(4, "8H7S")`."""
        piles = (self.boards["piles"][at].split() for at in self.boards["slides"][number][2])
        return [(int(down), "".join(runs)) for down, *runs in piles]


def columns_of(position):
    return [(len(each.face_down), "".join(map(str, each.face_up))) for each in position.columns]
