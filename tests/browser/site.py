"""A tab with the offline page in it."""

import json

from spider_widget import Game
from tests.browser.table import TableView


class Tab(TableView):
    def __init__(self, context, address):
        page = context.new_page()
        page.set_default_timeout(60_000)
        super().__init__(page.locator(".spider-widget"))
        self.notices = page.locator("#notices")
        page.goto(address)

    def reload(self):
        self.page.reload()
        self.ready()

    def open(self, code):
        """Returns the same deal, to play beside the page's."""
        self.press("New game")
        self.sheet.get_by_role("textbox").fill(code)
        self.press("Open")
        return Game(code)

    def follow(self, game, moves):
        for move in moves.split():
            self.swipe(move)
            game.play(move)
        self.expect_position(game.position)

    def played(self):
        self.choose("Statistics")
        row = self.sheet.get_by_role("row").filter(has_text="Played").inner_text()
        self.keys("Escape")
        return sum(map(int, row.split()[1:]))

    @property
    def build(self):
        return json.loads(self.page.locator("#settings").text_content())["build"]
