"""Keeping the player's game and settings, and coming back to them."""

import atexit
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from spider_widget.engine.cards import SUIT_COUNTS, check_suits
from spider_widget.engine.deals import Deal
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.storage.errors import NewerStoreError, StorageError
from spider_widget.storage.reading import Saved
from spider_widget.storage.recorder import Recorder
from spider_widget.storage.store import player_store
from spider_widget.widget.feature import Feature
from spider_widget.widget.ui import Block, Button, Text

if TYPE_CHECKING:
    from spider_widget.widget.table import Table

_OPENING_TIMEOUT = 1.0


class Saving(Feature):
    # First, so that an action is recorded before any other feature can answer it with another.
    order = 0

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self.store = player_store()
        self.recorder: Recorder | None = None
        self._resumed: Recorder | None = None
        self._unread: StorageError | None = None
        self._stop_listening: Callable[[], None] | None = None
        settings = self.store.settings.all()
        if settings.get("suits") not in SUIT_COUNTS:
            settings.pop("suits", None)
        table.settings.update(settings)
        self._unwatch = self.store.watch(self._store_changed)
        atexit.register(self._on_exit)

    @classmethod
    def wanted(cls, table: "Table") -> bool:
        return table.personal

    def resume(self, saved: Saved) -> None:
        self._resumed = Recorder.resume(self.store, saved)
        self.table.show(self._resumed.game)

    def open(self, start: object, suits: int | None) -> bool:
        if isinstance(start, Saved):
            self.resume(start)
            return True
        if start is not None:
            return False
        if suits is not None:
            self.table.set("suits", suits := check_suits(suits))
        game = self._unfinished(suits=suits)
        if game:
            self.table.show(game)
        return game is not None

    def game_for(self, deal: Deal) -> Game | None:
        return self._unfinished(code=str(deal))

    def game_shown(self) -> None:
        table, recorder = self.table, self.recorder
        self._stop_listening_aside()
        if table.mode:
            # A script may hold the player's game, and move in it while it is off the table.
            self._stop_listening = recorder.game.subscribe(recorder.record) if recorder else None
        elif recorder is None or recorder.game is not table.game:
            self._take_up(table.game)

    def game_changed(self, actions: Sequence[Action]) -> None:
        if self.recorder and self.recorder.game is self.table.game:
            self.recorder.record(actions)

    def clock_changed(self) -> None:
        if self.recorder:
            self.recorder.record_clock()

    def setting_changed(self, name: str) -> None:
        self.store.settings.set(name, self.table.settings[name])

    def close(self) -> None:
        self._stop_listening_aside()
        self._unwatch()
        atexit.unregister(self._on_exit)

    def menu(self) -> list[Button]:
        return [Button("Dismiss notice", self.store.dismiss)] if self.store.set_aside else []

    def new_game_options(self) -> list[Block]:
        game = self.table.game
        if game.node.depth and game.status == "playing" and not self.store.problem:
            return [Text("The game you leave is kept under Past games.", "quiet")]
        return []

    def warning(self) -> str:
        notices = []
        if folder := self.store.set_aside:
            notices.append(f"Your saved games were damaged. They are set aside in {folder}.")
        if problem := self.store.problem:
            notices.append(f"Not saving: {problem}.")
            if not isinstance(problem, NewerStoreError):
                notices.append("Play on: saving catches up when it can.")
        return " ".join(notices)

    def _unfinished(self, code: str | None = None, suits: int | None = None) -> Game | None:
        self.clock_changed()  # it may be the game on the table that is read back
        try:
            saved = self.store.latest_unfinished(code, suits, _OPENING_TIMEOUT)
            self._resumed = Recorder.resume(self.store, saved) if saved else None
        except StorageError as error:
            self._resumed, self._unread = None, error
        return self._resumed.game if self._resumed else None

    def _take_up(self, game: Game) -> None:
        resumed, unread = self._resumed, self._unread
        self._resumed = self._unread = None
        if self.store.set_aside and str(self.store.set_aside) in self.table.state.get(
            "warning", ""
        ):
            self.store.dismiss()  # it has been on show for a whole game
        if resumed and resumed.game is game:
            self.recorder = resumed
        else:
            self.recorder = Recorder.begin(self.store, game)
        if self.recorder.game is not game:
            self.table.show(self.recorder.game)
        if unread is None:
            self.recorder.record_opening()
        elif not isinstance(unread, NewerStoreError):
            # Until it is played, this game must not take the place of the one that was not read.
            self.table.say(f"This is a new game, because {unread}.", "warning")

    def _stop_listening_aside(self) -> None:
        if self._stop_listening:
            self._stop_listening()
            self._stop_listening = None

    def _on_exit(self) -> None:
        if self.store.home.exists():  # a temporary folder is not made again for the clock's sake
            self.clock_changed()

    def _store_changed(self) -> None:
        with self.table.changing():
            for feature in self.table.features if self.recorder else ():
                if isinstance(feature, StoreFeature):
                    feature.store_changed()


class StoreFeature(Feature):
    """The base of features that show what is in the player's store."""

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        saving = table.find(Saving)
        assert saving
        self.saving, self.store = saving, saving.store

    @classmethod
    def wanted(cls, table: "Table") -> bool:
        return table.personal and cls is not StoreFeature

    def store_changed(self) -> None:
        """Saving has stopped or started again, or the store was set aside."""
