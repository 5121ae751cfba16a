"""What a table asks of its features and its mode. Every method is called with the lock held."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spider_widget.drawing.marks import Marks
from spider_widget.engine.history import Action
from spider_widget.widget.ui import Block, Button, Panel, Tone


class Feature:
    """Override what is needed."""

    def game_shown(self) -> None:
        """`table.game` is now another game. The last one's jobs have been cancelled."""

    def game_changed(self, actions: Sequence[Action]) -> None:
        """The game has changed, and the front end has not been told yet."""

    def tick(self) -> None:
        """The delay that `next_tick` asked for has passed."""

    def after_event(self) -> None:
        """The last chance to change anything, such as to start a job, before the view is sent."""

    # The rest describe the view, and must change nothing.

    def toolbar(self) -> list[Button]:
        return []

    def menu(self) -> list[Button]:
        return []

    def panel(self) -> Panel | None:
        return None

    def ending(self) -> list[Block]:
        """Added to the banner of a won or lost game."""
        return []

    def marks(self) -> Marks | None:
        return None

    def next_tick(self) -> float | None:
        """Seconds until `tick`. The page keeps the time, so this needs no thread."""
        return None


@dataclass(eq=False)
class Mode(Feature):
    """What the game on the table is for: play, a lesson, a review, a retry or a replay.

    A table has one mode at a time, and asks only that one.
    """

    leave: Callable[[], None] | None

    has_study_board = False

    def toolbar(self) -> list[Button]:
        return [Button("leave", "Back to my game", self.leave, icon="back")] if self.leave else []

    def hint(self) -> bool:
        """Answer the Hint button in place of the engine, or return False."""
        return False

    def grades(self) -> dict[int, tuple[str, Tone]]:
        """Marks such as `?!` for the study board's move list, by node id."""
        return {}


class PlayMode(Mode):
    """The player's own game: the only one that is scored and saved."""


PLAY = PlayMode(leave=None)
# Holds the mode's place in a table's list of features.
CURRENT_MODE = Feature()
