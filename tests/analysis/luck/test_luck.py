"""The percentiles, and the call as a whole."""

import pickle
from statistics import fmean, pvariance

import pytest

from benchmarks import rigging
from spider_widget import Card, Game, Position, SpiderError, luck, players, review
from spider_widget.analysis.luck import percentile
from tests.analysis.batch.endings import ONE_MOVE_TO_WIN
from tests.analysis.luck.test_sightings import game_of, seen_in


def first_sighting(moves, start="A7K3Q-2"):
    return seen_in(game_of(moves, start))[0]


def for_each_card(sighting):
    ranks = {card: percentile(sighting._replace(cards=(card,))) for card in set(sighting.pool)}
    return [ranks[card] for card in sighting.pool]


def test_the_cards_that_may_turn_average_exactly_50_with_no_more_than_uniform_spread():
    ranks = for_each_card(first_sighting("fh"))
    assert fmean(ranks) == pytest.approx(50)
    assert 0.95 < pvariance(ranks) / (100**2 / 12) <= 1


def test_cards_that_lose_alike_share_a_rank_below_the_one_that_saves_the_game():
    start = Position.from_text(
        "suits: 1\n"
        "a: [2S 2S 2S 2S 4S 4S 4S 4S 6S] JS\nb: [6S 6S 6S 8S 8S 8S 8S] QS\n"
        "c: [TS TS TS TS] AS\nd: [QS QS QS] AS\ne: [3S 3S 3S KS] AS\nf: [5S 5S 5S 5S] AS\n"
        "g: [7S 7S 7S 7S] 3S\nh: [9S 9S 9S 9S] JS\ni: [KS KS KS] JS\nj: JS\ndone: S S S S"
    )
    sighting = first_sighting("ab", start)
    pool = tuple(map(Card.parse, ["6S", "8S", "9S", "2S"]))
    assert for_each_card(sighting._replace(pool=pool)) == [37.5, 37.5, 37.5, 87.5]


def test_a_card_that_was_certain_does_not_count():
    start = Position.from_text(
        "a: [AS] 2S\nb: KS QS JS TS 9S 8S 7S 6S 5S 4S 3S\nc:\nd:\ne:\nf:\ng:\nh:\ni:\nj:\n"
        "done: S S S S S S S"
    )
    assert percentile(first_sighting("ab", start)) is None
    assert luck(game_of("ab", start)).turns.count == 0


def test_rows_dealt_at_random_spread_around_50():
    opening = Game("A7K3Q-2").start.masked()
    ranks = [percentile(first_sighting("deal", opening.sample(seed))) for seed in range(30)]
    assert 35 < fmean(ranks) < 65 and min(ranks) < 15 and max(ranks) > 85


def test_kings_and_aces_in_the_deals_are_found_and_the_turned_cards_are_not_blamed():
    site = rigging.kings_and_aces(5)
    found = luck(rigging.played_on(site, number, 2, players.random) for number in range(1, 7))
    assert found.deals.percentile < 35 and found.deals.p < 0.001 < 0.025 < found.turns.p
    assert found.summary.startswith("In six games, the deals were unusually bad: ")


def test_useless_turned_cards_are_found():
    site = rigging.useless_turns(1)
    found = luck([rigging.played_on(site, number, 2, players.hint) for number in (1, 2)])
    assert found.turns.percentile < 40 and found.turns.p < 0.01


def test_keeping_the_best_of_several_cards_looks_lucky_only_without_the_undone_moves():
    games = []
    for number in range(40):
        game = Game.from_pysol(number + 1, 2)
        tried = {}
        for move in game.start.legal_moves()[:-1]:
            game.play(move)
            tried[move] = percentile(first_sighting(move, game.start))
            game.undo()
        game.play(sorted(tried, key=tried.get)[-1:])
        games.append(game)
    assert luck(games).turns.p > 0.05
    kept = luck(map(rigging.final_line, games)).turns
    assert kept.percentile > 70 and kept.p < 1e-6


def test_a_game_its_outcome_and_its_review_are_one_game():
    outcome = players.play(lambda seen: "fh deal" if seen.hidden == 44 else None, "A7K3Q-2")
    game = outcome.game()
    report, found = review(game), luck(game)
    assert found == luck(outcome) == luck(report) == luck([game, outcome, report, game])
    assert found == pickle.loads(pickle.dumps(found))
    assert game.moves == outcome.moves


def test_the_table_has_a_row_for_each_event():
    games = [Game("A7K3Q-1"), game_of("fh deal")]
    found = luck(games)
    table = found.to_frame()
    row = " ".join(map(str, games[1].start.stock[0]))
    assert table.drop(columns="percentile").to_numpy().tolist() == [
        [1, 2, 1, "fh1", "turn", str(games[1].start.columns[5].face_down[-1])],
        [1, 2, 2, "deal", "deal", row],
    ]
    assert table["percentile"].tolist() == [found.turns.percentile, found.deals.percentile]
    assert luck([]).to_frame().dtypes.equals(table.dtypes)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: luck("A7K3Q-2"), "games or reviews, not 'A7K3Q-2'"),
        (lambda: luck([Game(), None]), "not None"),
        (lambda: luck(ONE_MOVE_TO_WIN), "not a table or a position"),
        (lambda: luck([], progress="yes"), "True, False or None"),
        (lambda: luck([Game(), Game(Game().start.masked().after("deal"))]), r"games\[1\]: .*\?\?"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(SpiderError, match=message):
        call()
