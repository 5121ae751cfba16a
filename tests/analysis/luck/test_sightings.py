"""Which cards count, and among which others."""

from collections import Counter

import pytest

from benchmarks import rigging
from spider_widget import Game, Position, players
from spider_widget.analysis.sightings import SeenGame, first_sightings
from spider_widget.engine.cards import UNKNOWN
from spider_widget.engine.column import Column

TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def game_of(moves, start="A7K3Q-2"):
    game = Game(start)
    game.play(moves)
    return game


def seen_in(*games):
    found, _ = first_sightings(SeenGame.of(*each) for each in enumerate(games))
    return [sighting for _, sighting in found]


def sightings(*games):
    """As moves, cards and the sizes of their pools."""
    return [(str(s.node.move), " ".join(map(str, s.cards)), len(s.pool)) for s in seen_in(*games)]


def essence(game):
    return [sighting[1:] for sighting in seen_in(game)]


def test_a_plain_game_shows_each_card_among_all_that_were_unseen():
    game = players.play(players.hint, "A7K3Q-1").game()
    found = seen_in(game)
    assert game.status == "won"
    assert Counter(card for each in found for card in each.cards) == game.start.unseen()
    for each in found:
        assert Counter(each.pool) == each.position.unseen()
        assert each.position == each.position.masked()


def test_an_undone_card_counts_and_is_not_drawn_again():
    game = game_of("deal")
    game.undo()
    game.play("fh deal")
    first, second = seen_in(game)
    assert (first.position, first.cards) == (game.start.masked(), game.start.stock[0])
    assert Counter(second.pool) == game.start.unseen() - Counter(first.cards)


def test_a_variation_that_was_added_later_comes_later():
    game = game_of("fh deal")
    game.go_to(game.history.root)
    game.play("deal", variation=True)
    assert [(move, pool) for move, _, pool in sightings(game)] == [("fh1", 94), ("deal", 93)]


def test_text_keeps_the_order_of_a_player_who_undoes_and_plays_otherwise():
    game = game_of("deal deal")
    game.go_to(game.history.root)
    game.play("fh deal de")
    game.undo()
    game.play("deal deal")
    assert essence(Game.from_text(game.to_text())) == essence(game)
    assert [pool for *_, pool in sightings(game)] == [94, 84, 74, 73]


def test_a_game_that_lies_within_another_is_the_same_game():
    short, long = game_of("fh"), game_of("fh deal", Game("A7K3Q-2").start)
    assert sightings(long, long) == sightings(long, short) == sightings(long)
    assert sightings(short, long) == sightings(long) != sightings(short)


def test_other_shuffles_of_the_same_opening_are_other_games():
    first, second = (game_of("deal", Game("A7K3Q-2").start.masked().sample(n)) for n in (1, 2))
    assert sorted(sightings(first, second)) == sorted(sightings(first) + sightings(second))


def test_cards_that_one_deck_cannot_hold_are_of_two_shuffles():
    opening = Game("A7K3Q-4").start.masked()
    pair = next(card for card, copies in opening.unseen().items() if copies == 2)
    others = [card for card in opening.unseen() if card != pair]
    row = (pair, pair, *others[:8])
    dealt = game_of("deal", Position(4, opening.columns, (row, *opening.stock[1:]), ()))
    move, columns = opening.legal_moves()[0], list(opening.columns)
    down, up, run = columns[move.source]
    columns[move.source] = Column((*down[:-1], pair), up, run)
    turned = game_of(move, Position(4, tuple(columns), opening.stock, ()))
    assert sorted(sightings(dealt, turned)) == sorted(
        [*sightings(dealt), (str(move), str(pair), 94)]
    )


@pytest.fixture(scope="module")
def known():
    game = players.play(players.hint, "A7K3Q-2").game()
    return game_of(game.moves[:30])


def test_a_game_needs_to_know_only_the_cards_that_came_up(known):
    columns = tuple(
        Column((UNKNOWN,) * len(end.face_down) + down[len(end.face_down) :], up, run)
        for (down, up, run), end in zip(known.start.columns, known.position.columns, strict=True)
    )
    left = known.position.masked().stock
    stock = known.start.stock[: 5 - len(left)] + left
    followed = game_of(known.moves, Position(2, columns, stock, ()))
    assert not followed.start.is_known
    assert essence(followed) == essence(known)
    assert sightings(known, followed) == sightings(followed, known) == sightings(known)


def test_nor_need_it_know_them_before_they_came(known):
    followed = Game(known.start.masked())
    node = followed.node
    for step in known.node.path()[1:]:
        node = followed.history.grow(node, step.move, step.position.masked())
    assert essence(followed) == essence(known)


def test_two_cards_that_turn_together_count_one_after_the_other():
    start = Position.set_up(suits=2, a="(1) [4H] AS", b=f"[9H] {TO_TWO}")
    first, second = seen_in(game_of("ab", start))
    assert [str(each.cards[0]) for each in (first, second)] == ["4H", "9H"]
    assert [each.position.unknown_exposed for each in (first, second)] == [2, 1]
    assert len(first.pool) == len(second.pool) + 1


def test_a_dealt_ace_that_finishes_a_set_is_still_part_of_its_row():
    start = Position.set_up(suits=2, a=f"[9H] {TO_TWO}", b="[AS] KH")
    start = rigging.swapped(start, (1, 0), (-len(start.stock), 0))
    row, turned = sightings(game_of("deal", start))
    assert row[1] == " ".join(map(str, start.stock[0]))
    assert turned == ("deal", "9H", row[2] - 10)
