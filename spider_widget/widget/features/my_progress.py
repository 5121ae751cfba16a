"""My progress: the stored reviews, and the sheet with their rating, trend and costliest themes."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from spider_widget.advice.themes import Theme
from spider_widget.advice.wording import counted, in_digits, sentence
from spider_widget.analysis.expert.calls import EDITION
from spider_widget.analysis.review import Review
from spider_widget.analysis.review.history import (
    Digest,
    ThemeCost,
    digest_of,
    rating_over,
    record_of,
    review_from,
    theme_costs,
    trend_in_words,
)
from spider_widget.analysis.review.reviewing import ReviewedLine, line_of
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.errors import DamagedGameError
from spider_widget.engine.game import Game
from spider_widget.storage.reading import GameRow, SavedGame
from spider_widget.storage.store import TABLE_TIMEOUT, Store
from spider_widget.teaching.lesson import Lesson, course
from spider_widget.widget import searches
from spider_widget.widget.features.retry_mode import Retries, RetryMode, Task, tasks_of
from spider_widget.widget.jobs import Job
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Chart, Panel, Row, Text, choice

# The player's reviews in the store, by the token of their game, and the mistakes solved since.

SHORTEST = 10  # moves; a game that was dropped sooner says little
_REMEMBERED = 12 * 3600  # seconds


def counts_in_my_progress(game: Game) -> bool:
    end = line_of(game)[-1]
    is_over = end.position.is_won or (end is game.node and game.known_loss is not None)
    return game.provenance.shows_skill(end) and (end.depth >= SHORTEST or is_over)


class StoredReviews:
    """A review can be made again, so one that cannot be read counts as missing.

    It counts in My progress as long as it covers the whole of a game that shows the player's skill.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def keep(self, token: str, review: Review, played_at: float) -> None:
        """A review of a side line does not take the place of the whole game's."""
        is_whole = self._counted_game(token, review) is not None
        if is_whole or not self._counted_game(token, self.review(token)):
            self._store.reviews.set(token, record_of(review))
            self._store.digests.set(token, [played_at, *digest_of(review)] if is_whole else None)

    def renew(self, token: str, review: Review) -> None:
        """In place of an older expert's review of the same moves."""
        if stored := self._store.digests.get(token):
            self._store.reviews.set(token, record_of(review))
            self._store.digests.set(token, [stored[0], *digest_of(review)])

    def review(self, token: str) -> Review | None:
        with suppress(LookupError, TypeError, ValueError):
            return review_from(self._store.reviews.get(token))
        return None

    def line(self, token: str) -> ReviewedLine | None:
        """The line to review again. It comes from the game if it can: only that knows its undos."""
        review = self.review(token)
        game = self._counted_game(token, review) or (review and review.game(annotated=False))
        return ReviewedLine.of(game) if game else None

    def reviews(self) -> list[Review]:
        """The reviews that count in My progress, each with its game's provenance."""
        found = []
        for token in self.digests():
            if review := self.review(token):
                game = self._counted_game(token, review)
                found.append(
                    replace(review, _provenance=ReviewedLine.of(game).provenance)
                    if game
                    else review
                )
        return found

    def digests(self) -> dict[str, Digest]:
        """The digests of the reviews that count in My progress, the oldest first."""
        found, checked = [], self._store.checked.all()
        lengths = self._store.log_lengths(TABLE_TIMEOUT)
        for token, stored in self._store.digests.all().items():
            # Reading a game is slow, so that is done again only once something has happened in it.
            if stored and checked.get(token) != lengths.get(token, checked.get(token)):
                if not self._counted_game(token, self.review(token)):
                    self._store.digests.set(token, None)
                    continue
                self._store.checked.set(token, lengths[token])
            with suppress(TypeError, ValueError):
                found.append((float(stored[0]), token, Digest(*stored[1:])))
        return {token: digest for _, token, digest in sorted(found)}

    def mended(self) -> set[str]:
        return set(self._store.mended.all())

    def _counted_game(self, token: str, review: Review | None) -> Game | None:
        with suppress(DamagedGameError):
            for saved in self._store.saves_of(token, TABLE_TIMEOUT) if review else ():
                game = saved.as_played()
                if review and is_review_of(review, game) and counts_in_my_progress(game):
                    return game
        return None


class StoredRetries(Retries):
    """Solving a mistake does not count for twelve hours after its answer was seen."""

    def __init__(self, store: Store, token: str) -> None:
        super().__init__()
        self._shelf, self._token = store.mended, token

    def see_answer(self, number: int) -> None:
        if not super().is_answer_seen(number):
            super().see_answer(number)
            self._shelf.set(f"seen {mistake_key(self._token, number)}", time.time())

    def is_answer_seen(self, number: int) -> bool:
        seen_at = self._shelf.get(f"seen {mistake_key(self._token, number)}", 0)
        return super().is_answer_seen(number) or time.time() < seen_at + _REMEMBERED

    def solve(self, number: int) -> None:
        self._shelf.set(mistake_key(self._token, number), True)


def is_review_of(review: Review, game: Game) -> bool:
    """A followed game may have had a card named or corrected since."""
    moves = [node.move for node in line_of(game)[1:]]
    return review._origin == game.origin and [each.move for each in review.decisions] == moves


def mistake_key(token: str, number: int) -> str:
    return f"{token} {number}"


# The sheet.

_TITLE = "My progress"
_WHAT_COUNTS = (
    "A game counts here once it is reviewed, if you played it without help on a deal that was new "
    "to you."
)
_THEMES_SHOWN = 4
_ANY_DEAL = " It is for any deal: you will win more of the easy ones, and fewer of the hard."
_GAMES_RATED = 20  # the latest, so that the rating follows a player who improves
_GAMES_CHARTED = 50
_GAMES_OFFERED = 10  # the latest, for a review
_TASKS = 10  # in one sitting

_Reviewing = tuple[ReviewedLine, Callable[[Review], None]]  # a game, and what keeps its review


@dataclass(eq=False)
class MyProgress:
    table: Table
    store: Store
    take_lesson: Callable[[Lesson], None]
    back_to_play: Callable[[], None]
    _suits: int = 0
    _digests: dict[str, Digest] = field(default_factory=dict)
    _mended: set[str] = field(default_factory=set)
    _unreviewed: list[tuple[GameRow, SavedGame]] = field(default_factory=list)
    _outdated: list[str] = field(default_factory=list)  # reviewed by an older expert, latest first
    _chosen: int | None = None  # in the chart
    _job: Job | None = None

    def open_where_played(self, suits: int) -> None:
        """Open at this suit count if it has games to show, or else at the latest one that has."""
        digests = reversed(StoredReviews(self.store).digests().values())
        reviewed = [digest.suits for digest in digests]
        counts = chain([suits] * (suits in reviewed), reviewed, [suits], SUIT_COUNTS)
        self.open(next((n for n in counts if n in reviewed or self._countable(n)), suits))

    def open(self, suits: int) -> None:
        self._suits, self._chosen = suits, None
        self._read()
        self.table.open_sheet(self._sheet)
        if self._outdated and not (self._job and self._job.running):
            self._review_all(self._redoings())

    def _read(self) -> None:
        kept = StoredReviews(self.store)
        digests = {t: d for t, d in kept.digests().items() if d.suits == self._suits}
        self._digests = {t: d for t, d in digests.items() if d.edition == EDITION}
        self._outdated = [token for token in reversed(digests) if token not in self._digests]
        self._mended = kept.mended()
        self._unreviewed = self._countable(self._suits, digests)

    def _countable(
        self, suits: int, besides: Collection[str] = ()
    ) -> list[tuple[GameRow, SavedGame]]:
        latest = self.store.games(suits, _GAMES_OFFERED, timeout=TABLE_TIMEOUT)
        own = (g for g in latest if not (g.fork_of or g.forbids_help))
        pairs = ((listed, self.store.saved(listed.id, TABLE_TIMEOUT)) for listed in own)
        return [
            (listed, saved)
            for listed, saved in pairs
            if saved.origin.token not in besides and counts_in_my_progress(saved.as_played())
        ]

    def _sheet(self) -> Panel:
        options = {suits: in_digits(suits, "suit") for suits in SUIT_COUNTS}
        blocks: list[Block] = [choice("suits", "", options, self._suits, self.open)]
        if digests := list(self._digests.values()):
            rated = digests[-_GAMES_RATED:]
            games = "your one game" if len(rated) == 1 else f"your last {len(rated)} games"
            is_picked = any(digest.level for digest in rated)
            blocks += [
                Text(str(rating_over(rated)), "strong"),
                Text(f"That is from {games}.{_ANY_DEAL * is_picked}", "quiet"),
            ]
            blocks += [Text(trend_in_words(digests)), *self._chart(digests)]
            costs = theme_costs(digests)[:_THEMES_SHOWN]
            blocks += [block for cost in costs for block in self._theme(cost)]
        elif not self._outdated:
            blocks.append(Text(_WHAT_COUNTS))
        if self._outdated:
            older = f"an older expert reviewed {counted(len(self._outdated), 'game')}"
            blocks.append(Text(sentence(f"{older}, which will count here once reviewed again")))
        if self._job and self._job.running:
            blocks += self._job.waiting("Reviewing…", self._job.cancel)
        elif self._unreviewed:
            label = f"Review {counted(len(self._unreviewed), 'more game' if digests else 'game')}"
            blocks.append(Row([Button("review", label, self._review, primary=not digests)]))
        return Panel("progress", _TITLE, blocks)

    def _chart(self, digests: list[Digest]) -> list[Block]:
        shown = digests[-_GAMES_CHARTED:]
        if len(shown) < 2:
            return []
        place = min(len(shown) - 1, len(shown) if self._chosen is None else max(self._chosen, 0))
        values, game = [digest.accuracy for digest in shown], shown[place]
        name = f"Game {place + 1} of {len(shown)}" + f", {game.code}" * bool(game.code)
        choose = partial(setattr, self, "_chosen")
        return [
            Chart("accuracy", "Accuracy, game by game", values, choose, place, unit="game"),
            Text(f"{name}: accuracy {game.accuracy:.0%}{', won' * game.is_won}.", "quiet"),
        ]

    def _theme(self, cost: ThemeCost) -> list[Block]:
        theme, lesson = cost.theme, course()[cost.theme.lesson]
        times = {1: "once", 2: "twice"}.get(cost.mistakes, f"{cost.mistakes} times")
        text = sentence(f"{theme}: {times}, costing {100 * cost.cost:.0f} percentage points a game")
        waiting = sum(map(len, self._unsolved(theme).values()))
        label = f"Practise {waiting} of your own" if waiting else "✓ All solved"
        buttons = [
            Button(
                f"practise-{theme.name}", label, partial(self._practise, theme) if waiting else None
            ),
            Button(
                f"lesson-{theme.name}", f"Lesson: {lesson.title}", partial(self.take_lesson, lesson)
            ),
        ]
        return [Text(text), Row(buttons)]

    def _unsolved(self, theme: Theme) -> dict[str, list[int]]:
        """The numbers of the marked moves, by game."""
        return {
            token: [
                number
                for number, kind, _ in digest.mistakes
                if kind == theme and mistake_key(token, number) not in self._mended
            ]
            for token, digest in self._digests.items()
        }

    def _practise(self, theme: Theme) -> None:
        kept, tasks = StoredReviews(self.store), list[Task]()
        for token, numbers in reversed(self._unsolved(theme).items()):
            if numbers and len(tasks) < _TASKS and (review := kept.review(token)):
                mistakes = (mistake for mistake in review.marked if mistake.number in numbers)
                tasks += tasks_of(review, mistakes, StoredRetries(self.store, token))
        if tasks:
            back = Button("to-progress", "Back to my progress", self._return, icon="back")
            RetryMode(back, self.table, tasks[:_TASKS]).start()
        else:
            self.table.say("Those reviews could not be read. Review the games again.", "warning")

    def _return(self) -> None:
        self.back_to_play()
        self.open(self._suits)

    def _review(self) -> None:
        kept, reviewings = StoredReviews(self.store), list[_Reviewing]()
        for listed, saved in reversed(self._unreviewed):
            keep = partial(kept.keep, saved.origin.token, played_at=listed.last_played.timestamp())
            reviewings.append((ReviewedLine.of(saved.as_played()), keep))
        self._review_all(reviewings)

    def _redoings(self) -> list[_Reviewing]:
        kept = StoredReviews(self.store)
        return [
            (line, partial(kept.renew, token))
            for token in self._outdated
            if (line := kept.line(token))
        ]

    def _review_all(self, reviewings: list[_Reviewing], place: int = 0) -> None:
        if place == len(reviewings):
            return
        line, keep = reviewings[place]

        def done(review: Review) -> None:
            keep(review)
            self._read()
            self._review_all(reviewings, place + 1)

        work = partial(searches.review_among, line, place, len(reviewings))
        self._job = self.table.run(work, done, is_long=True)
        self._job.fraction = place / len(reviewings)
