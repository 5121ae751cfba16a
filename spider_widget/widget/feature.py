"""What a table asks of its features and its mode. Every method is called with the lock held."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import Move
from spider_widget.engine.nodes import Node
from spider_widget.widget.ui import Block, Button, Panel, Tone


class Feature:
    """Override what is needed."""

    def game_shown(self) -> None:
        """`table.game` is now another game. The last one's jobs have been cancelled."""

    def game_changed(self, actions: Sequence[Action]) -> None:
        """The game has changed, and the front end has not been told yet."""

    def allows(self, move: Move) -> bool:
        """The player is making this legal move by hand. False holds it back."""
        return True

    def postpones(self, move: Move, play: Callable[[], None]) -> bool:
        """The move is about to be played, by hand or not. True promises to call `play` instead."""
        return False

    def pasted(self, text: str) -> None:
        """Text has been pasted onto the table, outside any field."""

    def tick(self) -> None:
        """The delay that `next_tick` asked for has passed."""

    def after_event(self) -> None:
        """The last chance to change anything, such as to start a job, before the view is sent."""

    # The rest describe the view, and must change nothing.

    def toolbar(self) -> list[Button]:
        return []

    def menu(self) -> list[Button]:
        return []

    def offer(self) -> Button | None:
        """A button beside the status line."""
        return None

    def panel(self) -> Panel | None:
        return None

    def ending(self) -> list[Block]:
        """Added to the banner of a won or lost game."""
        return []

    def marks(self) -> Marks | None:
        return None

    def advised_move(self) -> Move | None:
        """The move that an arrow is advising. A click on its card plays it."""
        return None

    def next_tick(self) -> float | None:
        """Seconds until `tick`. The page keeps the time, so this needs no thread."""
        return None


class StoreHooks:
    """What a table asks of the player's store. This one, for a live view, keeps nothing."""

    def adopt(self, game: Game) -> Game:
        """The game is about to be shown for play. Returns it, or the copy to show instead."""
        return game

    def catch_up(self, thorough: bool = False) -> None:
        """Take in what other processes have done in the game. It is quick unless `thorough`."""

    def welcome_back(self) -> None:
        """A page has brought the table into view, or given it the focus."""

    def put_away(self, with_its_page: bool) -> None:
        """A page has dropped the table, as when its cell is run again, or has itself closed."""

    def bring_out(self) -> None:
        """A page that did not have the table is about to show it."""

    def save_clock(self) -> None:
        pass

    def save_setting(self, name: str, value: object) -> None:
        pass


@dataclass(eq=False)
class Mode(Feature):
    """What the game on the table is for: play, a lesson, a review, a retry or a replay.

    A table has one mode at a time, and asks only that one.
    """

    leave: Callable[[], object] | None

    has_study_board = is_review = False
    saves_notes = False  # whether comments and variations on its board reach the store

    def toolbar(self) -> list[Button]:
        return [Button("leave", "Back to my game", self.leave, icon="back")] if self.leave else []

    def hint(self) -> bool:
        """Answer the Hint button in place of the engine, or return False."""
        return False

    def game_text(self, game: Game) -> str:
        """What copying the game on the table gives."""
        return game.to_text()

    def query(self, game: Game) -> str:
        """What follows the ? in a link to what is on the table, if a link can lead there."""
        return ""

    def discussed(self) -> Node | None:
        """The move for the study board's list to highlight, if not the last one played."""
        return None

    def grades(self) -> dict[int, tuple[str, Tone]]:
        """Symbols such as `?!` for the study board's move list, by node id."""
        return {}


class PlayMode(Mode):
    """The player's own game: the only one that is scored and saved."""

    def query(self, game: Game) -> str:
        return f"p={game.code}{'&undo=no' * game.no_undo}" if game.code else ""


PLAY = PlayMode(leave=None)
# Holds the mode's place in a table's list of features.
CURRENT_MODE = Feature()
