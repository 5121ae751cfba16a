"""My progress: the rating, accuracy over time, and the costliest themes with their practice."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from spider_widget.advice.themes import Theme
from spider_widget.advice.wording import counted, in_digits, sentence
from spider_widget.analysis.expert.advice import EDITION
from spider_widget.analysis.review import Review
from spider_widget.analysis.review.progress import (
    ThemeCost,
    rating_over,
    theme_costs,
    trend_in_words,
)
from spider_widget.analysis.review.records import Digest
from spider_widget.analysis.review.reviewing import Line
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.storage.reading import Listed, Saved
from spider_widget.storage.store import TABLE_TIMEOUT, Store
from spider_widget.teaching.course import course
from spider_widget.teaching.lesson import Lesson
from spider_widget.widget import searches
from spider_widget.widget.features.review.kept import (
    KeptRetries,
    KeptReviews,
    counts_for_progress,
    mark_key,
)
from spider_widget.widget.features.review.retry_mode import RetryMode, Task, tasks_of
from spider_widget.widget.jobs import Job
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Chart, Panel, Row, Text, choice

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

_Reviewing = tuple[Line, Callable[[Review], None]]  # a game, and what keeps its review


@dataclass(eq=False)
class MyProgress:
    table: Table
    store: Store
    take_lesson: Callable[[Lesson], None]
    back_to_play: Callable[[], None]
    _suits: int = 0
    _digests: dict[str, Digest] = field(default_factory=dict)
    _mended: set[str] = field(default_factory=set)
    _unreviewed: list[tuple[Listed, Saved]] = field(default_factory=list)
    _outdated: list[str] = field(default_factory=list)  # reviewed by an older expert, latest first
    _chosen: int | None = None  # in the chart
    _job: Job | None = None

    def open_where_played(self, suits: int) -> None:
        """At this suit count if it has games to show, or else at the one last played that has."""
        digests = reversed(KeptReviews(self.store).digests().values())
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
        kept = KeptReviews(self.store)
        digests = {t: d for t, d in kept.digests().items() if d.suits == self._suits}
        self._digests = {t: d for t, d in digests.items() if d.edition == EDITION}
        self._outdated = [token for token in reversed(digests) if token not in self._digests]
        self._mended = kept.mended()
        self._unreviewed = self._countable(self._suits, digests)

    def _countable(self, suits: int, besides: Collection[str] = ()) -> list[tuple[Listed, Saved]]:
        latest = self.store.games(suits, _GAMES_OFFERED, timeout=TABLE_TIMEOUT)
        own = (g for g in latest if not (g.fork_of or g.forbids_help))
        pairs = ((listed, self.store.saved(listed.id, TABLE_TIMEOUT)) for listed in own)
        return [
            (listed, saved)
            for listed, saved in pairs
            if saved.origin.token not in besides and counts_for_progress(saved.as_played())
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
        times = {1: "once", 2: "twice"}.get(cost.marks, f"{cost.marks} times")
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
                for number, kind, _ in digest.marks
                if kind == theme and mark_key(token, number) not in self._mended
            ]
            for token, digest in self._digests.items()
        }

    def _practise(self, theme: Theme) -> None:
        kept, tasks = KeptReviews(self.store), list[Task]()
        for token, numbers in reversed(self._unsolved(theme).items()):
            if numbers and len(tasks) < _TASKS and (review := kept.review(token)):
                marks = (mark for mark in review.marked if mark.number in numbers)
                tasks += tasks_of(review, marks, KeptRetries(self.store, token))
        if tasks:
            back = Button("to-progress", "Back to my progress", self._return, icon="back")
            RetryMode(back, self.table, tasks[:_TASKS]).start()
        else:
            self.table.say("Those reviews could not be read. Review the games again.", "warning")

    def _return(self) -> None:
        self.back_to_play()
        self.open(self._suits)

    def _review(self) -> None:
        kept, reviewings = KeptReviews(self.store), list[_Reviewing]()
        for listed, saved in reversed(self._unreviewed):
            keep = partial(kept.keep, saved.origin.token, played_at=listed.last_played.timestamp())
            reviewings.append((Line.of(saved.as_played()), keep))
        self._review_all(reviewings)

    def _redoings(self) -> list[_Reviewing]:
        kept = KeptReviews(self.store)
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
