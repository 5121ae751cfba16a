"""A deal that one board has given away is known in every game on it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from spider_widget.engine.deck import DEALS
from spider_widget.engine.history import Action
from spider_widget.engine.moves import Move
from spider_widget.engine.provenance import FIRST_MOVE, LEVELS, Fact
from spider_widget.storage.errors import StorageError
from spider_widget.storage.known_deals import facts_from_elsewhere, give_away
from spider_widget.storage.recorder import Recorder
from spider_widget.storage.statistics import LEVEL_WITHIN
from spider_widget.storage.store import player_store
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.coach.adviser import Advisers
from spider_widget.widget.features.saves.saving import Saving
from spider_widget.widget.table import Table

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
        """On a board that is not saved, a few moves from a cell or from a review's plan do not."""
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
                    facts -= {*LEVELS.values()}  # a game stays among those that it began with
                game.record(*sorted(facts))
