"""A game whose cards are named as they come up."""

import pickle
import random

import pytest

from spider_widget import Card, Game, IllegalMoveError, Position, SpiderError
from spider_widget.engine.history import Action
from spider_widget.engine.unknown_cards import unknown_cards
from tests.positions import pad


def comes_up(position, move):
    """Worked out from the cards themselves: dealt, then uncovered, then freed by a set."""
    after = position.after(move)
    pairs = list(zip(position.columns, after.columns, strict=True))
    turned = [at for at, (old, new) in enumerate(pairs) if new.face_down != old.face_down]
    first = [at for at in turned if at == move.source]
    cards = [position.columns[at].face_down[-1] for at in first + sorted({*turned} - {*first})]
    return [*(position.stock[0] if move.is_deal else ()), *cards]


def wander(real, followed, chance, steps):
    for _ in range(steps):
        if chance.random() < 0.15:
            real.undo(), followed.undo()
        elif moves := real.position.legal_moves():
            hint = real.hint()
            move = hint.move if hint and chance.random() < 0.8 else chance.choice(moves)
            followed.play(move, shows=comes_up(real.position, move))
            real.play(move)
        assert followed.position.masked() == real.position.masked()


def lines(game):
    return [(node.depth, str(node.move)) for node in game.history.root.walk()]


@pytest.mark.parametrize("seed", range(6))
def test_a_followed_game_keeps_step_with_the_real_one_and_is_saved_whole(seed):
    real = Game.from_pysol(seed + 1, (1, 2, 4)[seed % 3])
    followed, log = Game(real.position.masked()), []
    followed.subscribe(log.extend)
    wander(real, followed, random.Random(seed), 150)
    assert lines(followed) == lines(real)
    again = Game(real.start.masked())
    again.apply(log)
    for copy in again, Game.from_text(followed.to_text()), pickle.loads(pickle.dumps(followed)):
        assert (copy.start, copy.position) == (followed.start, followed.position)
        assert lines(copy) == lines(followed)


def test_a_card_is_named_once_for_every_line():
    game = Game(pad(a="[3H] 6S", b="7S", c="7H").masked())
    game.play("ab", shows="3h")
    game.undo()
    game.play("ac")
    assert game.position.columns[0].face_up == (Card.parse("3H"),)


def test_cards_freed_by_a_set_follow_the_others():
    run = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    game = Game(pad(b=f"[5H] {run}", f="[9H] AS").masked())
    game.play("fb", shows="9H 5H")
    assert [str(game.position.columns[at].face_up[-1]) for at in (1, 5)] == ["5H", "9H"]


def test_a_dealt_card_can_finish_a_set_whose_card_is_named_after_the_ten():
    run = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    start = pad(a=f"[5H] {run}", deals=1).masked()
    spare = [card for card in start.unseen().elements() if str(card) not in ("AS", "5H")]
    game = Game(start)
    with pytest.raises(IllegalMoveError, match="no card for column a"):
        game.deal(shows=["AS", *spare[:9]])
    game.deal(shows=["AS", *spare[:9], "5H"])
    assert str(game.position.columns[0].face_up[-1]) == "5H"


@pytest.mark.parametrize("shows", ["10h", " TH\r\n", "\ufeff0♥", ["th"], Card.parse("TH"), "10♥️,"])
def test_a_card_is_read_as_people_type_it(shows):
    game = Game(Game("A7K3Q-2").position.masked())
    game.play("fh", shows=shows)
    assert str(game.position.columns[5].face_up[-1]) == "TH"


@pytest.mark.parametrize(
    ("moves", "shows", "cause"),
    [
        ("fh", None, "would turn up a card that is unknown"),
        ("fh", "", "no card for column f"),
        ("fh", "7H 8H", "8♥ is said to come up, but the moves show 7♥"),
        ("fh", "7D", "7♦ is not in a 2-suit deck"),
        ("fh", "??", "is not a card such as 7H"),
        ("fh", 7, "7 is not a card"),
        ("fh", "seven", "shows: 'seven' is not a card"),
        ("deal", "AS " * 9, "no card for column j"),
        ("deal", "AS " * 10, "a fifth A♠"),
        ("fh ab", "7H", "move 2"),
    ],
)
def test_bad_cards_change_nothing(moves, shows, cause):
    game = Game(Game("A7K3Q-2").position.masked())
    before = game.to_text()
    with pytest.raises(SpiderError, match=cause):
        game.play(moves, shows=shows)
    assert game.to_text() == before


def test_a_known_deal_checks_what_it_is_told():
    game = Game("A7K3Q-2")
    card = game.position.columns[5].face_down[-1]
    with pytest.raises(SpiderError, match=f"but the moves show {card.label}"):
        game.play("fh", shows="AS" if str(card) != "AS" else "2S")
    with pytest.raises(SpiderError, match="none was entered"):
        game.correct(a="AS")
    game.play("fh", shows=card)
    assert game.code == "A7K3Q-2"


def test_a_correction_keeps_the_moves_that_still_stand():
    game = Game(pad(a="[3H 4S] 6S", b="7S", c="5H", d="[2H] 9S", e="TH", f="KH 3S").masked())
    game.play("ab ac", shows="4S 3H")
    game.comment("Hasty?")
    game.play("fc de", shows="2H")
    assert game.correct(c2="4H") == []
    assert len(game.moves) == 4
    assert [str(move) for move in game.correct(c2="QS")] == ["ac1", "fc1"]
    assert [str(move) for move in game.moves] == ["ab1", "de1"]
    assert str(game.position.columns[0].face_up[-1]) == "QS"
    comment = game.node.parent.comment
    assert "2. ac1 no longer stands" in comment and "Hasty?" in comment
    assert lines(Game.from_text(game.to_text())) == lines(game)


def test_playing_a_move_again_with_another_card_corrects_it():
    game = Game(pad(a="[4S] 6S", b="7S", d="[2H] 9S", e="TH").masked())
    game.play("ab de", shows="4S 2H")
    game.restart()
    game.play("ab", shows="5H")
    assert str(game.redo()) == "de1"
    assert str(game.position.columns[0].face_up[-1]) == "5H"


def test_two_cards_that_were_mixed_up_are_corrected_together():
    real = Game("A7K3Q-4")
    game = Game(real.position.masked())
    first, second, *rest = real.position.stock[0]
    game.deal(shows=[second, first, *rest])
    game.correct(a=first, b=second)
    assert game.position.masked() == real.position.after("deal").masked()


@pytest.mark.parametrize("seed", range(8))
def test_any_correction_leaves_a_legal_game_that_the_log_rebuilds(seed):
    chance, real = random.Random(seed), Game.from_pysol(seed + 1, 2)
    game, log = Game(real.position.masked()), []
    game.subscribe(log.extend)
    wander(real, game, chance, 60)
    for _ in range(4):
        at = chance.choice([at for at in range(10) if game.position.columns[at].face_up])
        column = game.position.columns[at]
        place = f"{'abcdefghij'[at]}{chance.randint(len(column.face_down) + 1, len(column.cards))}"
        spare = chance.choice(sorted(unknown_cards(game.start)))
        count = len(game.history.nodes)
        gone = game.correct(**{place: spare})
        assert len(game.history.nodes) == count - len(gone) == len(lines(game))
        for node in game.history.root.walk():
            assert node.redo in (node.children or [None])
            if node.parent:
                assert node.position == node.parent.position.after(node.move)
                assert node.depth == node.parent.depth + 1
    again = Game(real.start.masked())
    again.apply(log)
    assert again.to_text().partition("moves:")[2] == game.to_text().partition("moves:")[2]
    assert Game.from_text(game.to_text()).position == game.position


def test_a_stored_log_names_cards_by_their_place_in_the_start():
    game = Game(Position.from_text(Game("A7K3Q-2").position.masked().to_text()))
    game.apply(
        [Action("name", 0, "32=TH"), Action("play", 0, "fh1"), Action("correct", 0, "32=2S")]
    )
    assert str(game.position.columns[5].face_up[-1]) == "2S"
    for wrong in "32=3S", "104=3S", "x":
        with pytest.raises(SpiderError):
            game.apply([Action("name", 0, wrong)])
