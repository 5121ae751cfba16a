"""Saving the player's game and settings, resuming games, and noting deals that are given away."""

import atexit
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from spider_widget.engine.cards import SUIT_COUNTS, check_suits
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import NewerStoreError, StorageError
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.engine.moves import Move
from spider_widget.engine.position import DEALS
from spider_widget.engine.provenance import FIRST_MOVE, LEVELS, Fact
from spider_widget.environment import IN_BROWSER
from spider_widget.formats.deal_codes import pysol_note
from spider_widget.storage.known_deals import facts_from_elsewhere, give_away
from spider_widget.storage.live_games import OutsideWatcher, Recorder, live_games
from spider_widget.storage.reading import SavedGame
from spider_widget.storage.statistics import LEVEL_WITHIN
from spider_widget.storage.store import HOME_VARIABLE, TABLE_TIMEOUT, player_store
from spider_widget.widget.feature import Feature, StoreHooks
from spider_widget.widget.features.advisers import Advisers
from spider_widget.widget.settings import Setting
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Text

_CAUGHT_UP = "This game went on in another tab or notebook, and the table has caught up."
_FORKED = "Played in two places at once, this game has gone two ways. Both are under Past games."
_IN_MEMORY = "Games last only until this kernel stops. To keep one, use Copy or load."


class Saving(Feature, StoreHooks):
    def __init__(self, table: Table) -> None:
        self.table, self.store = table, player_store()
        self.on_store_change: Callable[[], None] = lambda: None
        self._live = live_games(self.store)
        self._watcher: OutsideWatcher | None = None  # of the player's game, also behind a lesson
        self._noticed: StorageError | None = None  # the damage that the player has been told of
        self._resumed: Recorder | None = None  # a resumed game's recorder, until the game is shown
        self._unread: StorageError | None = None  # why no game could be resumed
        self._borrowed: Recorder | None = None
        self._forked = False
        # A kernel in a browser has its home folder in memory.
        self._is_in_memory = IN_BROWSER and HOME_VARIABLE not in os.environ
        self._mentioned: int | None = None  # the later game that the player has been told of
        self._follows_player = self._is_away = self._is_following = False
        self._suits: int | None = None  # the suit count that `follow_player` was given
        self._beside: str | None = None  # the token of the latest game when its page closed
        settings = self.store.settings.all()
        if settings.get(Setting.SUITS) not in SUIT_COUNTS:
            settings.pop(Setting.SUITS, None)
        table.settings.update(settings)
        table.store_hooks = self
        atexit.register(self._on_exit)
        self._unwatch = self.store.watch(self._store_changed)
        table.on_close.callback(self.close)

    def close(self) -> None:
        self._give_back()
        self._release()
        self._unwatch()
        atexit.unregister(self._on_exit)

    @property
    def recorder(self) -> Recorder | None:
        return self._watcher.recorder if self._watcher else None

    def follow_player(self, suits: int | None) -> None:
        """The table was asked for the player's game, and for no deal in particular."""
        self._follows_player, self._suits = True, suits

    def resume(self, saved: SavedGame) -> None:
        self._resumed = self._live.of_save(saved)
        self.table.show(self._resumed.game)

    def borrow(self, saved: SavedGame) -> Recorder:
        """A past game, to add notes to. It is recorded until the next is borrowed."""
        recorder = self._live.of_save(saved)
        self._live.hold(recorder)
        self._give_back()
        self._borrowed = recorder
        return recorder

    def unfinished(self, code: str | None = None, suits: int | None = None) -> Game | None:
        try:
            self._resumed = self._live.unfinished(code, suits)
        except StorageError as error:
            self._resumed, self._unread = None, error
        return self._resumed.game if self._resumed else None

    def adopt(self, game: Game) -> Game:
        recorder, self._resumed = self._resumed, None
        if not (recorder and recorder.game is game):
            if self.recorder and self.recorder.game is game:
                return game
            recorder = self._live.of_game(game) or Recorder.begin(self.store, game)
        if self._noticed and self._noticed is self.store.damage:
            self.store.queue.damage = None  # it has been on show for a whole game
        self._live.hold(recorder)
        self._release()
        self._watcher, self._forked = OutsideWatcher(self.store, recorder), False
        # Until it is played, a new game must not take the place of one that could not be read.
        if self._unread is None and not self._is_following:
            recorder.record_opening()
        return recorder.game

    def game_shown(self) -> None:
        unread, self._unread = self._unread, None
        if unread and not isinstance(unread, NewerStoreError):
            self.table.say(f"This is a new game, because {unread}.", "warning")

    def catch_up(self, thorough: bool = False) -> None:
        table, watcher = self.table, self._watcher
        if watcher is None or not table.in_play:
            return
        if watcher.catch_up(thorough):
            table.say_caught_up(_CAUGHT_UP)
        if thorough:
            self._forked |= watcher.has_forked(thorough)

    def welcome_back(self) -> None:
        """A reloaded notebook or an old tab may show a game that the player has since left."""
        later = self._watcher.played_since() if self._watcher and self.table.in_play else None
        if later and later.id != self._mentioned and not self.table.message:
            self._mentioned = later.id
            name = later.code or "another game"
            self.table.say(f"You have played {name} since this game. It is under Past games.")

    def put_away(self, with_its_page: bool) -> None:
        """Remember which game was the latest when the page closed.

        If a page showed two tables on two games, a reload then brings each back with its own game.
        """
        latest = self._latest() if with_its_page else None
        self._is_away, self._beside = True, latest.origin.token if latest else None

    def bring_out(self) -> None:
        """A reloaded notebook is as it was last saved, so it may show a table of an earlier run."""
        was_away, self._is_away = self._is_away, False
        latest = self._latest() if was_away else None
        if not (latest and self.recorder):
            return
        if latest.origin.token not in (self.recorder.origin.token, self._beside):
            self.table.hide_face_down()  # nobody asked to see those of this game
            self._resumed, self._is_following = latest, True
            try:
                self.table.show(latest.game)
            finally:
                self._is_following = False

    def save_clock(self) -> None:
        if self.recorder:
            self.recorder.record_clock()

    def save_setting(self, name: str, value: object) -> None:
        self.store.settings.set(name, value)

    def menu(self) -> list[Button]:
        dismiss = Button("dismiss", "Dismiss notice", self._dismiss)
        return [dismiss] if self.store.damage or self._forked or self._is_in_memory else []

    def note_on_leaving(self) -> list[Block]:
        game = self.table.game
        if game.node.depth and game.known_status == "playing" and not self.store.problem:
            return [Text("The game you leave is kept under Past games.", "quiet")]
        return []

    def after_event(self) -> None:
        notices = [_FORKED] * self._forked + [_IN_MEMORY] * self._is_in_memory
        self._noticed = self.store.damage
        if self._noticed:
            notices.append(str(self._noticed))
        if problem := self.store.problem:
            notices.append(f"Not saving: {problem}.")
            if not isinstance(problem, NewerStoreError):
                notices.append("Play on: saving catches up when it can.")
        self.table.warning = " ".join(notices)

    def _latest(self) -> Recorder | None:
        """The game last played or opened, even if it is won. None unless it follows the player."""
        if self._follows_player:
            with suppress(StorageError):
                if unfinished := self._live.unfinished(None, self._suits):
                    return unfinished
                for won in self.store.games(self._suits, 1, timeout=TABLE_TIMEOUT):
                    return self._live.of_save(self.store.saved(won.id, TABLE_TIMEOUT))
        return None

    def _dismiss(self) -> None:
        self._forked = self._is_in_memory = False
        self.store.dismiss()

    def _release(self) -> None:
        if self.recorder:
            self._live.release(self.recorder)
        self._watcher = None

    def _give_back(self) -> None:
        if self._borrowed:
            self._live.release(self._borrowed)
        self._borrowed = None

    def _on_exit(self) -> None:
        if self.store.home.exists():  # a temporary folder is not made again for the clock's sake
            self.save_clock()

    def _store_changed(self) -> None:
        with self.table.changing():
            if self._watcher:
                self._forked |= self._watcher.has_forked()
            self.on_store_change()


# Which game goes on the table: the player's saved one if there is one, else a new one.


@dataclass(eq=False)
class Dealer:
    table: Table
    saving: Saving | None

    def resume_or_deal(self, suits: int | None = None) -> None:
        if suits is not None:
            self.table.set(Setting.SUITS, suits := check_suits(suits))
        saved = self.saving and self.saving.unfinished(suits=suits)
        self.table.show(saved or Game(suits=self.table.settings[Setting.SUITS]))

    def open_deal(self, deal: Deal, typed: str, undo: bool | None = None) -> None:
        """With `undo`, only a game under that rule is resumed."""
        saved = self.saving.unfinished(code=str(deal)) if self.saving else None
        if saved and (saved.no_undo == undo or (saved.no_undo and saved.known_loss)):
            saved = None
        self.table.show(saved or Game(deal, undo=undo is not False))
        news, node = [], saved.node if saved else None
        if node and node.depth:
            rule = ", with no undo" if self.table.game.no_undo else ". Restart begins it again"
            place = f"move {node.depth}{rule}"
            news.append(f"Resumed your game on {deal} at {place}.")
        elif node and (node.children or node.has_notes):
            news.append(f"Resumed your game on {deal}, which stands at its start.")
        if note := pysol_note(typed):
            news.append(f"This is the deal code {deal}. {note}.")
        if news:
            self.table.say(" ".join(news))

    def back_to_play(self) -> None:
        """A table that was opened on a lesson has no game of its own yet."""
        if self.table.own_game:
            self.table.show(self.table.own_game)
            self.table.store_hooks.catch_up()
        else:
            self.resume_or_deal()


# A deal that one board has given away is known in every game on it.

_NOTICE = (
    "You have seen this deal's hidden cards, or moves on it that were not your own. "
    "So from here this game counts as assisted."
)


@dataclass(eq=False)
class KnownDeal(Feature):
    table: Table
    saving: Saving | None
    advisers: Advisers
    _has_noted: bool = False
    _looked: tuple[int, int] | None = None  # the store's counts of changes when it was last read
    _must_tell: bool = False

    def game_shown(self) -> None:
        self._has_noted, self._looked, self._must_tell = False, None, False
        nodes = self.table.game.history.nodes.values()
        self._note(is_dealt_out=any(not node.position.stock for node in nodes))
        self._learn()

    def game_changed(self, actions: Sequence[Action]) -> None:
        self._note(is_dealt_out=not self.table.game.position.stock)

    def allows(self, move: Move) -> bool:
        self._learn()
        return True

    def after_event(self) -> None:
        if self._must_tell:
            self._must_tell, said = False, self.table.message
            self.table.say(f"{said['text']} {_NOTICE}" if said else _NOTICE)

    @property
    def _recorder(self) -> Recorder | None:
        recorder = self.saving.recorder if self.saving else None
        return recorder if recorder and recorder.game is self.table.game else None

    def _note(self, is_dealt_out: bool) -> None:
        if not self._has_noted and self._gives_away(is_dealt_out):
            self._has_noted, recorder = True, self._recorder
            store = self.saving.store if self.saving else player_store()
            give_away(store, self.table.game.start, recorder.origin.token if recorder else "")

    def _gives_away(self, is_dealt_out: bool) -> bool:
        """On an unsaved board, a few moves from a cell or a review's plan give nothing away."""
        game = self.table.game
        since = game.provenance.since
        if self._recorder:
            return Fact.ASSISTED in since or (Fact.PASTED in since and len(game.history.nodes) > 1)
        is_others_game = self.table.in_play or since.get(Fact.ASSISTED) == FIRST_MOVE
        is_whole = is_others_game and is_dealt_out and len(game.start.stock) == DEALS
        is_advised = any(adviser.showing for adviser in self.advisers)
        return Fact.KNOWN in since or (Fact.ASSISTED in since and (is_whole or is_advised))

    def _learn(self) -> None:
        game, recorder = self.table.game, self._recorder
        if not (self.saving and recorder) or game.position.is_won:
            return
        store = self.saving.store
        now = store.queue.outside.look(), store.deals_given_away
        if now != self._looked:
            with suppress(StorageError):
                facts = facts_from_elsewhere(store, game, recorder.origin)
                is_news = Fact.KNOWN in facts and not game.assisted
                self._looked, self._must_tell = now, is_news and game.known_status == "playing"
                if game.level or game.history.root.children or len(recorder.log) >= LEVEL_WITHIN:
                    facts -= {*LEVELS.values()}  # a game's level cannot change once it has begun
                game.record(*sorted(facts))
