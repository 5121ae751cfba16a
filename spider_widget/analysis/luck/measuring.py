"""Rank every new card of some games."""

from collections.abc import Iterable, Iterator

from spider_widget.analysis.batch.referee import Outcome
from spider_widget.analysis.luck.ranks import percentile
from spider_widget.analysis.luck.report import Event, Luck
from spider_widget.analysis.luck.sightings import Shuffles
from spider_widget.analysis.review.progress import listed_games
from spider_widget.analysis.review.report import Review
from spider_widget.engine.errors import InvalidValueError, naming, quote
from spider_widget.engine.game import Game
from spider_widget.optional import progress_bar

Played = Game | Outcome | Review

_WHAT = "luck"


def luck(games: Played | Iterable[Played], *, progress: bool | None = None) -> Luck:
    """Whether the deals and the turned cards were as good as fair ones, by the expert's chances.

    Give all the games of some period, not those that went badly. Each hidden card counts once,
    when it was first seen, even if that move was undone. `progress` forces the bar on or off.
    """
    items = listed_games(games, _WHAT)
    if progress is not None and not isinstance(progress, bool):
        raise InvalidValueError(f"progress is True, False or None, not {quote(progress)}")
    # A review has lost the undone moves, so its game goes first if that is given too.
    order = sorted(range(len(items)), key=lambda place: isinstance(items[place], Review))
    shuffles, events = Shuffles(), list[Event]()
    with progress_bar(len(order), "game", progress) as advance_to:
        for done, place in enumerate(order, 1):
            with naming(f"games[{place}]"):
                events += _events(place, _game_of(items[place]), shuffles)
            advance_to(done)
    return Luck(tuple(sorted(events, key=lambda event: event.game)))


def _game_of(item: Played) -> Game:
    if isinstance(item, Review):
        return item.game(annotated=False)
    return item.game() if isinstance(item, Outcome) else item


def _events(place: int, game: Game, shuffles: Shuffles) -> Iterator[Event]:
    for sighting in shuffles.first_sightings(game):
        if (rank := percentile(sighting)) is not None:
            node, cards = sighting.node, " ".join(map(str, sighting.cards))
            kind = "turn" if len(sighting.cards) == 1 else "deal"
            yield Event(place, game.suits, node.depth, str(node.move), kind, cards, rank)
