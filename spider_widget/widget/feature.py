"""How a feature plugs into a table. Every method is called with the table's lock held."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from spider_widget.drawing.marks import Marks
from spider_widget.engine.deals import Deal
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.widget.ui import Block, Button, Panel, Progress, Tone

if TYPE_CHECKING:
    from spider_widget.widget.table import Table


class Feature:
    """Override what is needed. The methods that describe the view run after every event."""

    order = 50  # low comes first, in menus and in being told of changes

    def __init__(self, table: "Table") -> None:
        """The table has no game yet."""
        self.table = table

    @classmethod
    def wanted(cls, table: "Table") -> bool:
        return True

    # Being asked

    def open(self, start: object, suits: int | None) -> bool:
        """Show what the widget was made with, or return False to leave it to others."""
        return False

    def game_for(self, deal: Deal) -> Game | None:
        """The game to resume when the player opens this deal."""
        return None

    def start_new_game(self, suits: int) -> bool:
        """Take over finding and showing a new game, or return False."""
        return False

    def hint(self) -> bool:
        """Answer the Hint button in place of the engine, or return False."""
        return False

    # Being told

    def game_shown(self) -> None:
        """`table.game` is now another game."""

    def game_changed(self, actions: Sequence[Action]) -> None:
        """The game has changed, and the front end has not been told yet."""

    def clock_changed(self) -> None:
        """The clock paused, resumed or, every few seconds while it runs, went on."""

    def setting_changed(self, name: str) -> None:
        """The player changed `table.settings[name]`."""

    def tick(self) -> None:
        """The delay that `next_tick` asked for has passed."""

    def close(self) -> None:
        """The table is closing: let go of files and threads."""

    # Describing the view

    def toolbar(self) -> list[Button]:
        return []

    def menu(self) -> list[Button]:
        return []

    def panel(self) -> Panel | None:
        return None

    def new_game_options(self) -> list[Block]:
        """Added to the New game sheet."""
        return []

    def ending(self) -> list[Block]:
        """Added to the banner of a won or lost game."""
        return []

    def warning(self) -> str:
        """A lasting fault, shown as long as it is returned."""
        return ""

    def marks(self) -> Marks | None:
        return None

    def meter(self) -> Progress | None:
        """A thin bar along the top of the table."""
        return None

    def grades(self) -> dict[int, tuple[str, Tone]]:
        """Marks such as `?!` in the study board's move list, by node id."""
        return {}

    def next_tick(self) -> float | None:
        """Seconds until `tick`. The page keeps the time, so this needs no thread."""
        return None

    def extra_state(self) -> dict[str, Any]:
        return {}
