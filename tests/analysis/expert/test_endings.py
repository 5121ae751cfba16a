"""With no stock and few unknown cards, the chances are exact."""

import random
from functools import cache
from itertools import permutations
from statistics import fmean

import pytest

from spider_widget import Position, players, solve
from spider_widget.analysis.expert.search.tables import is_plain_win, to_table
from spider_widget.engine.column import Column
from tests.analysis.solver.support import random_position


def ending(seed, unknown):
    """A cramped table on which only so many cards, at the bottom of some columns, are face down."""
    choose, table = random.Random(seed), random_position(seed, sets=8, deals=0, piece=6)
    places = choose.choices(range(10), k=unknown)
    columns = [
        Column.of(column.cards[: places.count(place)], column.cards[places.count(place) :])
        for place, column in enumerate(table.columns)
    ]
    return Position.checked(table.suits, columns, (), table.done).masked()


def arrangements(position):
    for cards in map(iter, sorted(set(permutations(position.unseen().elements())))):
        columns = [
            Column.of(*(tuple(card or next(cards) for card in part) for part in column[:2]))
            for column in position.columns
        ]
        yield Position.checked(position.suits, columns, (), position.done)


class TooLargeError(Exception):
    pass


def can_be_won(position):
    verdict = solve(position, None, positions=300_000).verdict
    if verdict == "unknown":
        raise TooLargeError
    return verdict == "won"


@cache
def brute_force(position):
    """The chance of winning with the best play, by trying every move and every card."""
    dealt = list(arrangements(position))
    if position.unknown_exposed:
        return fmean(brute_force(each.masked()) for each in dealt)
    most = fmean(map(can_be_won, dealt))  # by a player who peeks
    if len(dealt) == 1:
        return most
    best, waiting, seen = 0.0, [position], set()
    for table in waiting:
        for child in map(table.after, table.legal_moves()):
            if best >= most - 1e-9:
                return best
            if (key := tuple(sorted(child.columns))) not in seen:
                seen.add(key)
                if child.unknown_exposed:
                    best = max(best, brute_force(child))
                else:
                    waiting.append(child)
        if len(seen) > 12_000:
            raise TooLargeError
    return best


def share_won(position):
    return fmean(players.play(players.expert, cards).won for cards in arrangements(position))


@pytest.mark.parametrize("seed", [490, 574])
def test_the_chances_are_those_of_brute_force(seed):
    position = ending(seed, 3)
    assert 0 < players.chances(position) == pytest.approx(brute_force(position)) != 1


@pytest.mark.parametrize("seed", [236, 242, 917])
def test_where_the_expert_can_match_a_player_who_peeks_it_does(seed):
    position = ending(seed, 4)
    assert players.chances(position) == pytest.approx(
        fmean(map(can_be_won, arrangements(position)))
    )


@pytest.mark.parametrize(("seed", "unknown"), [(242, 4), (328, 3), (775, 3)])
@pytest.mark.slow
def test_the_expert_wins_just_as_many_arrangements_as_it_says(seed, unknown):
    position = ending(seed, unknown)
    assert 0 < share_won(position) == pytest.approx(players.chances(position)) != 1


def test_a_certain_win_is_never_given_up():
    certain = [p for p in (ending(seed, 4) for seed in range(30)) if players.chances(p) == 1]
    assert len(certain) > 4
    for position in certain[:5]:
        assert share_won(position) == 1


def test_a_table_with_a_column_for_every_run_is_won_whatever_turns():
    tables = (random_position(seed, sets=2, deals=0, piece=12) for seed in range(200))
    plain = [table for table in tables if is_plain_win(to_table(table.masked())[0])]
    assert len(plain) > 3
    for seed, table in enumerate(plain):
        assert solve(table.masked().sample(seed), None, positions=50_000).verdict == "won"
