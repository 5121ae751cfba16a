"""The player's challenges: going through their deals, and the expert's game on the same deal."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import partial

from spider_widget.advice.wording import counted, in_digits
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import StorageError
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.provenance import Fact
from spider_widget.storage.reading import ChallengeTry, GameRow
from spider_widget.storage.store import TABLE_TIMEOUT
from spider_widget.teaching.challenges import Challenge, find_challenge
from spider_widget.widget import searches
from spider_widget.widget.feature import Feature, Mode
from spider_widget.widget.features.saving import Dealer
from spider_widget.widget.jobs import Job
from spider_widget.widget.settings import ChallengeSetting, is_challenge_setting
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Grid, Panel, Row, Text

_NO_UNDO = "There is no undo and no help."


class DealStatus(Enum):
    UNDER_WAY = "Under way"
    NOT_BEGUN = "Not begun"
    WON = "✓ Won"
    LOST = "✕ Lost"
    GIVEN_UP = "✕ Given up"
    HELPED = "Won with help"
    OTHER_RULES = "Played under other rules"

    @property
    def is_over(self) -> bool:
        return self in (DealStatus.WON, DealStatus.HELPED, DealStatus.LOST, DealStatus.GIVEN_UP)


@dataclass(eq=False)
class Challenges(Feature):
    """`published` are the challenges that were built into the offline page."""

    table: Table
    dealer: Dealer
    published: Sequence[Challenge] = ()
    hand_in: Button | None = None
    change_student: Button | None = None
    present: Challenge | None = None  # the challenge that the game on the table belongs to

    def game_shown(self) -> None:
        deal = self.table.game.origin if self.table.in_play else None
        self.present = next((each for each in self._known() if deal in each.deals), None)

    def menu(self) -> list[Button]:
        if not self.present or self.table.view_only:
            return []
        return [Button("challenge", "Challenge", partial(self.show, self.present))]

    def all(self) -> list[Challenge]:
        """The last opened first, also in another tab."""
        if saving := self.dealer.saving:
            stored = saving.store.settings.all().items()
            self.table.settings |= {name: v for name, v in stored if is_challenge_setting(name)}
        return self._known()

    def _known(self) -> list[Challenge]:
        settings = self.table.settings
        names = [name for name in settings if is_challenge_setting(name) and settings[name]]
        opened = map(find_challenge, sorted(names, key=settings.__getitem__, reverse=True))
        return list(dict.fromkeys([*filter(None, opened), *self.published]))

    def onward(self) -> Button | None:
        if not self.present or len(self.present.deals) == 1:
            return None
        return Button("next-deal", "Next deal", partial(self._go_on, self.present))

    def open(self, challenge: Challenge) -> None:
        """Play the deal that is under way or next. A new or finished challenge shows its list."""
        standings = self.standings(challenge)
        if deal := _next(standings):
            self.play(challenge, deal)
        elif self.table.is_bare:
            self.dealer.resume_or_deal()
        is_new = set(standings.values()) == {DealStatus.NOT_BEGUN}
        if not deal or (is_new and len(standings) > 1):
            self.show(challenge)

    def show(self, challenge: Challenge) -> None:
        standings = self.standings(challenge)
        rows = [self._row(challenge, deal, standing) for deal, standing in standings.items()]
        rule = "You may use Undo and hints." if challenge.undo else _NO_UNDO
        blocks: list[Block] = [
            Text(f"Everyone plays the same cards. {rule}"),
            Grid("deals", "Deals", ["Deal", "Result", ""], rows),
        ]
        if self.hand_in and self.change_student and {*standings.values()} != {DealStatus.NOT_BEGUN}:
            blocks.append(Row([self.hand_in, self.change_student]))
        self.table.open_sheet(lambda: Panel("challenge", "Challenge", blocks))

    def forget(self, challenge: Challenge) -> None:
        self.table.set(ChallengeSetting(challenge.query), None)
        self.game_shown()

    def standings(self, challenge: Challenge) -> dict[Deal, DealStatus]:
        undo = challenge.undo
        return {deal: _standing(self._tries_at(deal, undo), undo) for deal in challenge.deals}

    def _tries_at(self, deal: Deal, undo: bool) -> list[ChallengeTry]:
        """A store that cannot be read gives no tries, so that the challenge can still be played."""
        if saving := self.dealer.saving:
            with suppress(StorageError):
                return saving.store.tries_at(str(deal), undo, TABLE_TIMEOUT)
        return []

    def _row(self, challenge: Challenge, deal: Deal, standing: DealStatus) -> list[str | Button]:
        label = {DealStatus.UNDER_WAY: "Go on", DealStatus.NOT_BEGUN: "Play"}.get(standing, "Again")
        play = Button(str(deal), label, partial(self.play, challenge, deal), title=str(deal))
        return [str(deal), standing.value, play]

    def _go_on(self, challenge: Challenge) -> None:
        standings = self.standings(challenge)
        if isinstance(left := self.table.game.origin, Deal):
            standings.pop(left, None)
        if deal := _next(standings):
            self.play(challenge, deal)
        else:
            self.show(challenge)

    def play(self, challenge: Challenge, deal: Deal) -> None:
        self.table.set(ChallengeSetting(challenge.query), time.time())
        saving = self.dealer.saving
        left = _under_way(self._tries_at(deal, challenge.undo), challenge.undo)
        if saving and left:
            saving.resume(saving.store.saved(left.id, TABLE_TIMEOUT))
        else:
            self.table.show(Game(deal, undo=challenge.undo))
        number, count = challenge.deals.index(deal) + 1, len(challenge.deals)
        news = [f"Deal {number} of {count}."] * (count > 1)
        if left and left.moves:
            news.append(f"Resumed at move {left.moves}.")
        if news := news + [_NO_UNDO] * (not challenge.undo):
            self.table.say(" ".join(news))


def _under_way(tries: list[ChallengeTry], undo: bool) -> GameRow | None:
    """The latest that is unfinished under that rule."""
    games = (each.listed for each in reversed(tries))
    unfinished = (game for game in games if game.status == "playing" and not game.won)
    return next((game for game in unfinished if game.forbids_help != undo), None)


def _standing(tries: list[ChallengeTry], undo: bool) -> DealStatus:
    by_the_rule = [each for each in tries if undo or each.listed.no_undo]
    wins = [each for each in by_the_rule if each.game.position.is_won]
    if wins:
        return DealStatus.HELPED if all(win.is_helped for win in wins) else DealStatus.WON
    if _under_way(tries, undo):
        return DealStatus.UNDER_WAY
    if not undo and any(each.listed.given_up for each in tries):
        return DealStatus.GIVEN_UP
    if any(each.listed.status == "lost" for each in by_the_rule):
        return DealStatus.LOST
    return DealStatus.OTHER_RULES if tries else DealStatus.NOT_BEGUN


def _next(standings: dict[Deal, DealStatus]) -> Deal | None:
    waiting = [deal for deal, standing in standings.items() if not standing.is_over]
    return max(waiting, key=lambda deal: standings[deal] is DealStatus.UNDER_WAY, default=None)


# After a challenge game: how the expert does on the same deal.

_FAIR = "It saw only the cards in view, and took nothing back"
_GIVES_AWAY = "If you watch its game, any later try at this deal counts as assisted."


class ExpertsGameMode(Mode):
    has_study_board = True


@dataclass(eq=False)
class ExpertsGame(Feature):
    table: Table
    challenges: Challenges
    back_to_play: Callable[[], None]
    _job: Job | None = None  # kept when it fails, so that it is not started again
    _played: Game | None = None

    def game_shown(self) -> None:
        self._job = None

    def after_event(self) -> None:
        if self._is_due:
            self.ask()

    def ending(self) -> list[Block]:
        return self.blocks() if self._is_due else []

    def ask(self) -> None:
        start = self.table.game.start
        if start.is_known and not (self._job or self._answer):
            work = partial(searches.experts_game, start)
            self._job = self.table.run(work, self._keep, is_long=True)

    def blocks(self) -> list[Block]:
        if game := self._answer:
            show = Button(
                "experts-game", "The expert's game", partial(self._show, game), title=_FAIR
            )
            if self.table.view_only:
                return [Text(_result(game))]
            warning = [] if self.table.game.position.is_won else [Text(_GIVES_AWAY, "quiet")]
            return [Text(_result(game)), *warning, Row([show])]
        if self._job and self._job.running:
            return [Text("The expert is playing the same deal…", "quiet")]
        return []

    @property
    def _is_due(self) -> bool:
        table, game = self.table, self.table.game
        is_challenge = game.no_undo or self.challenges.present is not None
        return table.in_play and is_challenge and game.known_status != "playing"

    @property
    def _answer(self) -> Game | None:
        played = self._played
        return played if played and played.start == self.table.game.start else None

    def _keep(self, moves: list[Move]) -> None:
        self._played = Game(self.table.game.origin)
        self._played.play(moves)
        self._played.clock.reset()
        self.table.announcement = _result(self._played)

    def _show(self, played: Game) -> None:
        game = Game(played.origin)
        game.play(played.moves)
        game.record(Fact.KNOWN)
        game.restart()
        self.table.show(game, ExpertsGameMode(self.back_to_play))
        self.table.say(f"Redo steps through the expert's game. {_FAIR}.")


def _result(game: Game) -> str:
    moves, sets = in_digits(game.node.depth, "move"), len(game.position.done)
    if game.position.is_won:
        return f"The expert won this deal in {moves}, with a score of {game.score}."
    done = counted(sets, "set") if sets else "no set"
    return f"The expert lost this deal, after {moves} and with {done} complete."
