"""Rank every new card of some games."""

from collections.abc import Iterable

from spider_widget.analysis.batch.referee import Outcome
from spider_widget.analysis.luck.ranks import percentile
from spider_widget.analysis.luck.report import Event, Luck
from spider_widget.analysis.luck.sightings import Played, first_sightings
from spider_widget.analysis.review.progress import listed_games
from spider_widget.analysis.review.report import Review
from spider_widget.analysis.review.reviewing import Line
from spider_widget.analysis.solver import solve
from spider_widget.engine.errors import InvalidValueError, naming, quote
from spider_widget.engine.game import Game
from spider_widget.engine.provenance import Fact
from spider_widget.optional import progress_bar

_WHAT = "luck"
_SOLVERS_POSITIONS = 200_000


def luck(
    games: Game | Outcome | Review | Iterable[Game | Outcome | Review],
    *,
    progress: bool | None = None,
) -> Luck:
    """Whether the deals and the turned cards were as good as fair ones, by the expert's chances.

    Give all the games of some period, not those that went badly. Each hidden card counts once,
    when it was first seen by someone who did not know it, even if that move was undone. A game on
    a picked deal does not count. `progress` forces the bar on or off.
    """
    items = listed_games(games, _WHAT)
    if progress is not None and not isinstance(progress, bool):
        raise InvalidValueError(f"progress is True, False or None, not {quote(progress)}")
    played, events, picked = [], [], 0
    for place, item in enumerate(items):
        with naming(f"games[{place}]"):
            game, is_alone = _game_of(item)
            if game.level:
                picked += 1
            else:
                played.append(_played(place, game, is_alone))
    sightings, left_out = first_sightings(played)
    with progress_bar(len(sightings), "card", progress) as advance_to:
        for done, (seen_in, sighting) in enumerate(sightings, 1):
            if (rank := percentile(sighting)) is not None:
                node, cards = sighting.node, " ".join(map(str, sighting.cards))
                kind = "turn" if len(sighting.cards) == 1 else "deal"
                what = node.depth, str(node.move), kind, cards
                events.append(Event(seen_in.place, seen_in.start.suits, *what, rank))
            advance_to(done)
    return Luck(tuple(sorted(events, key=lambda event: event.game)), left_out, picked)


def _game_of(item: Game | Outcome | Review) -> tuple[Game, bool]:
    """Also whether its player is known to have seen no other game."""
    if isinstance(item, Outcome):
        # A strategy is shown one game's visible cards and nothing else.
        return item.game(), not item._start.played
    if isinstance(item, Review):
        return Game.from_text(item._study) if item._study else item.game(annotated=False), False
    return item, False


def _played(place: int, game: Game, is_alone: bool) -> Played:
    played = Played.of(place, game, is_alone)
    return played._replace(blind=0) if played.blind and _is_solvers_line(game) else played


def _is_solvers_line(game: Game) -> bool:
    """Moves that have been through text, as in the rows of `analyze`, do not say who found them."""
    line = Line.of(game)
    if not (Fact.ASSISTED in game.provenance and game.start.is_known and line.positions[-1].is_won):
        return False
    return solve(game.start, None, positions=_SOLVERS_POSITIONS).moves == line.moves
