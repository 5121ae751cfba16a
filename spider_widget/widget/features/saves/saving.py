"""Keeping the player's game and settings, and coming back to them."""

import atexit
from collections.abc import Callable, Sequence
from pathlib import Path

from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.storage.errors import NewerStoreError, StorageError
from spider_widget.storage.reading import Saved
from spider_widget.storage.recorder import Recorder
from spider_widget.storage.store import player_store
from spider_widget.widget.feature import Feature
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Text

_OPENING_TIMEOUT = 1.0


class Saving(Feature):
    def __init__(self, table: Table) -> None:
        self.table, self.store = table, player_store()
        self.recorder: Recorder | None = None
        self.on_store_change: Callable[[], None] = lambda: None
        self._noticed: Path | None = None  # the damaged store that the player has been told of
        self._resumed: Recorder | None = None  # of a game read back, until it is shown
        self._unread: StorageError | None = None  # why none could be read back
        self._unsubscribe: Callable[[], None] | None = None
        settings = self.store.settings.all()
        if settings.get("suits") not in SUIT_COUNTS:
            settings.pop("suits", None)
        table.settings.update(settings)
        table.save_clock, table.save_setting = self._save_clock, self.store.settings.set
        atexit.register(self._on_exit)
        table.on_close.callback(atexit.unregister, self._on_exit)
        table.on_close.callback(self.store.watch(self._store_changed))
        table.on_close.callback(self._stop_recording_off_table)

    def resume(self, saved: Saved) -> None:
        self._resumed = Recorder.resume(self.store, saved)
        self.table.show(self._resumed.game)

    def game_shown(self) -> None:
        table, recorder = self.table, self.recorder
        self._stop_recording_off_table()
        if not table.in_play:
            # A script may hold the player's game, and move in it while it is off the table.
            self._unsubscribe = recorder.game.subscribe(recorder.record) if recorder else None
        elif recorder is None or recorder.game is not table.game:
            self._start_recording(table.game)

    def game_changed(self, actions: Sequence[Action]) -> None:
        if self.recorder and self.recorder.game is self.table.game:
            self.recorder.record(actions)

    def menu(self) -> list[Button]:
        dismiss = Button("dismiss", "Dismiss notice", self.store.dismiss)
        return [dismiss] if self.store.set_aside else []

    def note_on_leaving(self) -> list[Block]:
        game = self.table.game
        if game.node.depth and game.status == "playing" and not self.store.problem:
            return [Text("The game you leave is kept under Past games.", "quiet")]
        return []

    def after_event(self) -> None:
        notices = []
        self._noticed = self.store.set_aside
        if folder := self._noticed:
            notices.append(f"Your saved games were damaged. They are set aside in {folder}.")
        if problem := self.store.problem:
            notices.append(f"Not saving: {problem}.")
            if not isinstance(problem, NewerStoreError):
                notices.append("Play on: saving catches up when it can.")
        self.table.warning = " ".join(notices)

    def unfinished(self, code: str | None = None, suits: int | None = None) -> Game | None:
        self._save_clock()  # it may be the game on the table that is read back
        try:
            saved = self.store.latest_unfinished(code, suits, _OPENING_TIMEOUT)
            self._resumed = Recorder.resume(self.store, saved) if saved else None
        except StorageError as error:
            self._resumed, self._unread = None, error
        return self._resumed.game if self._resumed else None

    def _start_recording(self, game: Game) -> None:
        resumed, unread = self._resumed, self._unread
        self._resumed = self._unread = None
        if self._noticed and self._noticed == self.store.set_aside:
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

    def _save_clock(self) -> None:
        if self.recorder:
            self.recorder.record_clock()

    def _stop_recording_off_table(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()
            self._unsubscribe = None

    def _on_exit(self) -> None:
        if self.store.home.exists():  # a temporary folder is not made again for the clock's sake
            self._save_clock()

    def _store_changed(self) -> None:
        with self.table.changing():
            self.on_store_change()
