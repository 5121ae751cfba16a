"""A loss by rule 3 is a proof, so the searches behind it are held to brute force."""

import random
from collections import Counter

import pytest

from spider_widget import Game, Move, Position
from spider_widget.advice.hints import hints
from spider_widget.engine.cards import UNKNOWN, Card
from spider_widget.engine.column import Column
from spider_widget.engine.deals import Deal
from spider_widget.engine.progress.dead_ends import DeadEnds
from spider_widget.engine.progress.lines import (
    HINT_LIMIT,
    _freshest_line,
    _nearest_line,
    find_progress,
    forget_searches,
    loss,
)
from spider_widget.engine.progress.piles import pile_of
from tests.engine import naive
from tests.positions import pad


def small_table(seed):
    """A few columns rich in ladders. They make no deck, which the searches do not need."""
    chance = random.Random(seed)
    suits, top = "SHDC"[: chance.choice((1, 2, 2, 4))], chance.choice((5, 7, 13, 13))
    columns = []
    for _ in range(chance.randint(3, 5)):
        cards = []
        for _ in range(chance.choice((0, 1, 1, 2, 2, 2, 3))):
            rank, suit = chance.randint(1, top), chance.choice(suits)
            for _ in range(min(rank, chance.randint(1, 7 if top == 13 else 3))):
                suit = chance.choice(suits) if chance.random() < 0.35 else suit
                cards.append(Card.of(rank, suit))
                rank -= 1
        hidden = (UNKNOWN,) * (len(cards) > 2 and chance.random() < 0.6)
        columns.append(Column.of(hidden, tuple(cards)))
    idle = [Column.of((), (UNKNOWN,))] * (10 - len(columns))
    return Position(4, (*columns, *idle), (), ()), len(columns)


def check_line(position, moves):
    before = position.hidden, position.done
    for move in moves:
        assert (position.hidden, position.done) == before
        position = position.after(move)
    assert (position.hidden, position.done) != before


def test_the_search_agrees_with_brute_force_on_small_tables():
    verdicts = Counter()
    for seed in range(700):
        position, width = small_table(seed)
        found = find_progress(position, HINT_LIMIT)
        assert not found.gave_up
        if found.moves:
            check_line(position, found.moves)
            verdicts["long line" if len(found.moves) > 2 else "short line"] += 1
        else:
            truth = naive.can_get_on((naive.table_of(position)[0][:width], ()), limit=150)
            assert not truth, seed
            verdicts["dead" if truth is False else "too large"] += 1
    assert min(verdicts["long line"], verdicts["dead"]) > 50


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_losses_of_real_games_stand_up_to_brute_force(suits):
    verdicts = []
    for number in range(30, 45):
        position = Deal.from_pysol(number, suits).position()
        while cycle := hints(position):
            position = position.after(cycle[0].move)
        if not position.is_won:
            verdicts.append(naive.can_get_on(naive.table_of(position), limit=200))
    assert True not in verdicts
    assert False in verdicts


def test_a_way_goes_on_the_same_from_each_of_its_positions():
    checked = 0
    for seed in range(700):
        position, _ = small_table(seed)
        moves = find_progress(position, HINT_LIMIT).moves
        for place, move in enumerate(moves[:-1], 1):
            forget_searches()
            position = position.after(move)
            assert find_progress(position, HINT_LIMIT).moves == moves[place:], seed
            checked += 1
    assert checked > 300


def test_no_move_and_no_deal_loses_by_rule_1_and_the_table_is_not_locked():
    game = Game(pad(a="2D 6S", b="2H 7H", c="KS"))
    game.play("ab")
    assert (game.status, game.loss.rule) == ("lost", 1)
    assert game.undo()


def test_moves_that_lead_nowhere_lose_by_rule_3_unless_a_deal_is_left():
    assert loss(pad(a="7H 6S", b="7D")).rule == 3
    assert loss(pad(a="7H 6S", b="7D", deals=1)) is None


def test_a_set_that_needs_a_swap_of_suits_is_found():
    position = pad(a="KS..7S 6H", b="7D 6S..AS", c="7C")
    moves = find_progress(position, HINT_LIMIT).moves
    assert [str(move) for move in moves] == ["ac1", "ba6"]


def test_uncovering_a_whole_set_is_a_way():
    position = pad(a="KS..AS 9H", b="KD TD")
    assert position.after(hints(position)[0].move).done == ("S",)


def test_the_wide_searches_agree_with_the_tidy_one():
    found = 0
    for seed in range(400):
        position, _ = small_table(seed)
        piles, tidy = (
            tuple(map(pile_of, position.columns)),
            find_progress(position, HINT_LIMIT).moves,
        )
        if len(tidy) == 1:
            continue
        (freshest, gave_up), nearest = (
            _freshest_line(piles, DeadEnds(9999), 9999),
            _nearest_line(piles, 300),
        )
        assert (bool(freshest), gave_up) == (bool(tidy), False)
        assert len(nearest) <= len(tidy)
        for line in filter(None, (freshest, nearest)):
            check_line(position, [Move(*move) for move in line])
            found += 1
    assert found > 60


def test_a_search_that_gives_up_offers_a_move_that_cannot_be_taken_back():
    position = pad(a="[2C] KH 3D 9H 6S", b="KD 7D", c="KC TC", d="KS 4S")
    line, gave_up = _freshest_line(tuple(map(pile_of, position.columns)), DeadEnds(0), 2)
    assert (line, gave_up) == ([(0, 1, 1)], True)
