from collections import Counter

import pytest

from spider_widget import Game, IllegalMoveError, Move, Position, SpiderError
from spider_widget.advice.hints import destinations, why_stuck
from spider_widget.engine.cards import KING, Card, deck
from spider_widget.engine.moves import DEAL
from tests.engine import naive
from tests.engine.play import wander
from tests.positions import cards, pad

ALL_MOVES = [Move(s, t, n) for s in range(10) for t in range(10) for n in (1, 2, 3, 13)] + [DEAL]
NEARLY_TWO_SETS = {"a": "KS..2S", "b": "[5H] KS..2S"}
TWO_ACES = "AS AS 4H 4H 4D 4D 4C 4C 6H 6H"


def count_lines(position, depth):
    if depth == 1:
        return len(position.legal_moves())
    return sum(count_lines(position.after(move), depth - 1) for move in position.legal_moves())


@pytest.mark.parametrize(
    ("start", "counts"),
    [
        (Game("A7K3Q-1").start, [15, 199, 2470, 29502]),
        (Game("A7K3Q-2").start, [3, 15, 85, 547]),
        (Game.from_pysol(14934).start, [5, 16, 46, 205]),
        (pad(2, a="KS..4S", b="[9H] 3S..AS", c="4H 3H", gaps="d", deals=1), [30, 507, 7630]),
    ],
    ids=["1 suit", "2 suits", "4 suits", "a gap and a set"],
)
def test_move_counts_match_the_table_and_a_naive_implementation(start, counts):
    assert [count_lines(start, depth) for depth in range(1, len(counts) + 1)] == counts
    assert naive.count_lines(naive.table_of(start), len(counts) - 1) == counts[-2]


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_every_move_agrees_with_a_naive_implementation(suits):
    for position in wander(7, suits):
        ours = {str(m): naive.table_of(position.after(m)) for m in position.legal_moves()}
        assert ours == dict(naive.successors(naive.table_of(position)))


def test_exactly_the_listed_moves_are_accepted():
    for position in list(wander(3, 1))[::12]:
        legal = position.legal_moves()
        for move in set(ALL_MOVES) - set(legal):
            with pytest.raises(IllegalMoveError):
                position.after(move)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_cards_are_conserved(suits):
    for position in wander(11, suits):
        held = [card for part in position.columns for card in part.cards]
        held += [card for row in position.stock for card in row]
        held += [Card.of(rank + 1, suit) for suit in position.done for rank in range(KING)]
        assert Counter(held) == Counter(deck(suits))


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("ab1", "4♣ cannot go on 6♣"),
        ("ca1", "column c is empty"),
        ("aa1", "two different columns"),
        ("ac2", "only 1 face-up card"),
        ("dc2", "9♥–8♠ is not a run"),
        ("ef1", "K♦ cannot go on A♦"),
        ("deal", "the stock is empty"),
    ],
)
def test_a_refusal_gives_its_reason_and_costs_nothing(move, reason):
    game = Game(pad(a="[5C] 4C", b="6C", c="", d="9H 8S", e="KD", f="AD"))
    with pytest.raises(IllegalMoveError, match=reason):
        game.play(move)
    assert (game.score, game.moves, game.assisted) == (500, [], False)


def test_a_gap_refuses_a_deal_with_one_reason_however_it_is_asked_for():
    game, refusals = Game(pad(gaps="c", deals=1)), set()
    for attempt in (game.deal, lambda: game.play("deal"), lambda: game.play_by_hand(DEAL)):
        with pytest.raises(IllegalMoveError) as refusal:
            attempt()
        refusals.add((str(refusal.value).removeprefix("move 1 (deal): "), refusal.value.columns))
    assert refusals == {("every column needs a card before a deal: column c is empty", (2,))}
    assert game.score == 500


def test_a_hidden_king_makes_no_set_and_does_not_show():
    king, other = (pad(a=f"[{card}] QS..2S", b="AS") for card in ("KS", "5H"))
    assert king.after("ba").done == ()
    assert king.after("ba").masked().columns[0] == other.after("ba").masked().columns[0]


def test_one_deal_completes_two_sets_and_one_undo_restores_them():
    game = Game(pad(**NEARLY_TWO_SETS, stock=[TWO_ACES]))
    game.deal()
    assert (game.position.done, game.score) == (("S", "S"), 699)
    game.undo()
    assert (game.position, game.score) == (game.start, 500)


def test_a_set_turns_the_card_under_it_and_undo_and_redo_are_exact():
    game = Game(pad(a="[5H] KS..2S", b="9D AS"))
    game.play("ba")
    reached = game.position
    assert (reached.columns[0].face_up, game.score) == (cards("5H"), 599)
    game.undo()
    assert (game.position, game.score) == (game.start, 500)
    game.redo()
    assert (game.position, game.score) == (reached, 599)


def test_the_last_set_wins_by_script_by_hand_and_by_redo():
    game = Game(pad(1, a="KS..2S", b="AS", gaps="cdefghij", done="S" * 7))
    for finish in (lambda: game.play("ba"), lambda: game.play_by_hand(Move(1, 0, 1)), game.redo):
        finish()
        assert (game.status, game.score, game.hint()) == ("won", 1299, None)
        game.undo()
        assert game.status == "playing"
    assert len(game.history.nodes) == 2


def test_the_score_can_go_below_zero():
    game = Game(pad(a="7H 6S", b="7D"))
    game.play("ab ba " * 251)
    assert game.score == -2


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"c": "", "d": "7H", "j": "7S"}, "jdc"),
        ({"d": "7S", "h": "8S 7S"}, "hd"),
        ({"a": "7H", "h": "7D"}, "ha"),
        ({"a": "7H", "d": "7D"}, "ad"),
        ({"b": "", "g": ""}, "gb"),
    ],
    ids=["suit, rank, gap", "longest run", "to the right", "wrapping round", "gaps"],
)
def test_a_click_prefers(columns, expected):
    found = destinations(pad(e="2D 6S", **columns))[4, 1]
    assert "".join("abcdefghij"[target] for target in found) == expected


@pytest.mark.parametrize(
    ("column", "count", "reason"),
    [(0, 1, "nowhere to go"), (0, 2, "covered"), (0, 3, "face down"), (1, 1, "empty column")],
)
def test_a_card_with_no_destination_says_why(column, count, reason):
    position = pad(a="[3H] 9D 6S", b="KH")
    assert (column, count) not in destinations(position)
    assert reason in why_stuck(position, column, count)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_sample_is_a_whole_deck_that_looks_the_same(suits):
    for position in list(wander(5, suits))[::20]:
        sample = position.masked().sample(1)
        assert sample.is_known
        assert sample.masked() == position.masked()
        assert Position.from_text(sample.to_text()) == sample == position.masked().sample(1)


def test_a_game_refuses_to_turn_up_an_unknown_card():
    game = Game(Game("A7K3Q-2").start.masked())
    with pytest.raises(IllegalMoveError, match="unknown"):
        game.deal()
    assert game.moves == []


@pytest.mark.parametrize(
    "call",
    [
        lambda: Game(suits=3),
        lambda: Game(suits=True),
        lambda: Game(suits="2"),
        lambda: Game(14934),
        lambda: Game("A7K3Q-2", suits=4),
        lambda: Game(pad(4), suits=2),
        lambda: Game.from_pysol(0),
        lambda: Game.from_pysol("7"),
        lambda: Game.from_pysol(10**5000),
        lambda: Game.from_text(None),
        lambda: Game.load(7),
        lambda: Game.load("a\0b"),
        lambda: Game().play(7),
        lambda: Game().play([None]),
        lambda: Game().play_by_hand(None),
        lambda: Game().comment(7),
        lambda: Game().comment("x" * 10_001),
        lambda: Game().comment("\ud800"),
        lambda: Game().bookmark("x" * 101),
        lambda: Game().go_to(Game().node),
        lambda: Game().go_to(0),
        lambda: Game().delete(),
        lambda: Move(0, 10, 1),
        lambda: Move(0, 1, 0),
        lambda: Move(0, 1, 1.0),
        lambda: Move.from_text(7),
        lambda: Move.from_text("ab"),
        lambda: Position.from_text(7),
        lambda: pad().after(None),
        lambda: pad().sample(1.5),
    ],
)
def test_a_bad_argument_is_a_spider_error_and_a_value_error(call):
    with pytest.raises(SpiderError) as caught:
        call()
    assert isinstance(caught.value, ValueError)


def test_the_unseen_cards_are_those_face_down_or_in_the_stock():
    position = Game("A7K3Q-4").position.after("deal")
    hidden = [card for column in position.columns for card in column.face_down]
    stock = [card for row in position.stock for card in row]
    assert position.unseen() == position.masked().unseen() == Counter(hidden + stock)
