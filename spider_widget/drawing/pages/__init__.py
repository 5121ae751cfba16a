"""Web pages that are whole in themselves: they need no Python and no network."""

from spider_widget.drawing.pages.viewer import game_page

__all__ = ["game_page"]
