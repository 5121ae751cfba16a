"""Following a game on the table."""

import pytest

from spider_widget import Game, insights, review, saves, solve
from spider_widget.widget.connection import Connection
from tests.engine.test_following import comes_up
from tests.positions import pad
from tests.storage.support import CODE, WIN, shape
from tests.widget.client import Client
from tests.widget.waiting import settle

REAL = "A7K3Q-2"


def type_cards(client, cards):
    for key in "".join(map(str, cards)).lower():
        if pads := client.parts("CardPad"):
            client.send("press", id=pads[0]["id"] + ":action", value=key)


def follow(code=REAL):
    client, real = Client(Connection()), Game(code)
    client.press("Follow a game")
    client.press(f"{real.suits} suit" + "s" * (real.suits > 1))
    client.press("Enter the first ten cards")
    type_cards(client, [column.face_up[0] for column in real.position.columns])
    return client, real


def play(client, real, moves):
    for move in moves.split() if isinstance(moves, str) else moves:
        cards = comes_up(real.position, move := real.position.parse_move(str(move)))
        real.play(move)
        client.play([move])
        type_cards(client, cards)


def paste(position):
    client = Client(Connection())
    client.press("Follow a game")
    client.fill("Or paste a position, or a game under way", position.masked().to_text())
    return client


def enabled(client, part):
    return [button["label"] for button in client.parts("CardPad")[0][part] if button["action"]]


@pytest.mark.parametrize("pair", ["CH", "SD", "CD", "SC", "DH"])
def test_any_two_suits_and_pysolfcs_taller_columns_can_be_followed(pair):
    client, real = Client(Connection()), Game.from_pysol(7, suits=2)
    shown = " ".join("♠♥♦♣"["SHDC".index(suit)] for suit in pair)
    for label in ("Follow a game", "2 suits", shown, "a, d, g and j", "Enter the first ten cards"):
        client.press(label)
    assert enabled(client, "suits") == shown.split()
    cards = "".join(str(column.face_up[0]) for column in real.position.columns)
    type_cards(client, cards.translate(str.maketrans("SH", pair)))
    assert client.table.game.position == real.position.masked()


def test_a_game_is_followed_from_its_first_ten_cards_and_resumed():
    client, real = follow()
    assert client.table.game.position == real.position.masked()
    play(client, real, "fh deal id")
    game = client.table.game
    assert (game.position.masked(), game.assisted) == (real.position.masked(), False)
    client.table.close()
    stored = saves.load(saves.games()[0]["id"])
    assert (shape(stored), stored.start) == (shape(game), game.start)
    again = Client(Connection())
    again.send("undo")
    again.play("id")
    assert (again.state["sheet"], again.table.game.position) == (None, game.position)


def test_a_followed_win_is_in_no_statistics_and_the_solver_joins_in_at_the_last_card():
    client, real = follow(CODE)
    for move in WIN[:-1]:
        play(client, real, [move])
        is_known = not (real.position.hidden or real.position.stock)
        assert ("Can I still win?" in client.labels()) == is_known
    assert solve(client.table.game).verdict == "won"
    play(client, real, WIN[-1:])
    assert client.state["status"] == "won"
    assert sum(row["played"] for row in saves.statistics()) == 0


def test_nothing_is_played_until_the_last_card_is_named():
    client, real = follow()
    client.play("deal")
    type_cards(client, real.position.stock[0][:9])
    assert client.parts("CardPad")[0]["question"] == "Which card is dealt to column j?"
    client.press("Back")
    assert "column i?" in client.parts("CardPad")[0]["question"]
    client.send("press", id=client.state["sheet"]["id"] + ":close")
    assert client.table.game.position == real.position.masked()


def entered(client):
    return " ".join(card for _, card in client.parts("CardPad")[0]["entered"]).rstrip("? ")


def test_a_half_entered_deal_outlasts_a_correction_and_a_change_of_mind():
    client = paste(pad(a="[3H] 6S", b="7S", deals=1))
    client.play("deal")
    type_cards(client, ["2H", "3D"])
    for presses in ([], ["6♠"]):
        for label in ("Correct a card", *presses):
            client.press(label)
        client.send("press", id=client.state["sheet"]["id"] + ":close")
        assert entered(client) == "2♥ 3♦"
    client.press("Correct a card")
    client.press("6♠")
    type_cards(client, ["5C"])
    assert (entered(client), client.message) == ("2♥ 3♦", "Corrected 6♠ to 5♣.")
    type_cards(client, ["4S", "4H", "4D", "4C", "8S", "8H", "8D", "8C"])
    assert list(map(str, client.table.game.position.columns[0].face_up)) == ["5C", "2H"]


def test_a_correction_that_takes_a_card_of_the_half_entered_deal_says_so():
    client = paste(pad(a="[3H] 6S", b="3D", deals=1))
    client.play("deal")
    type_cards(client, ["2H", "3D", "4S"])
    client.press("Correct a card")
    client.press("6♠")
    type_cards(client, ["3D"])
    assert entered(client) == "2♥"
    assert "Every 3♦ has now been seen" in client.message


def test_a_correction_that_rules_the_move_out_ends_the_question():
    client = paste(pad(a="[3H] 6S", b="7S", deals=1))
    client.play("ab")
    client.press("Correct a card")
    client.press("6♠")
    type_cards(client, ["5C"])
    assert (client.state["sheet"], client.state["moves"]) == (None, 0)


def test_two_taps_name_a_card_and_only_possible_ones_are_offered():
    client = paste(pad(a="[3H] 6S", b="7S", c="9D 9D 9C 9C 9S 9S 9H 9H", d="4H 4H 4S 4S 4D"))
    client.play("ab")
    assert "9" not in enabled(client, "ranks")
    client.press("4")
    assert enabled(client, "suits") == ["♦", "♣"]
    type_cards(client, "h")
    assert "Every 4♥ has been seen" in client.message
    client.press("♣")
    assert str(client.table.game.position.columns[0].face_up[0]) == "4C"


def test_a_move_from_a_cell_ends_the_question():
    client, real = follow()
    client.play("deal")
    client.table.game.play("fh", shows=comes_up(real.position, real.position.parse_move("fh")))
    assert client.state["sheet"] is None


def test_a_correction_asks_before_it_takes_moves_out():
    client = paste(pad(a="[3H 4S] 6S", b="7S", c="5H", d="[2H] 9S", e="TH"))
    for move, card in ("ab", "4S"), ("ac", "3H"), ("de", "2H"):
        client.play(move)
        type_cards(client, [card])
    for answer, moves in ("Leave it as it is", 3), ("Correct it", 2):
        client.press("Correct a card")
        client.press("4♠")
        type_cards(client, ["8D"])
        assert "one move cannot have been played: 2. ac1" in client.text()
        client.press(answer)
        assert client.state["moves"] == moves
    board = client.state["board"]
    assert board["faces"][str(board["columns"][0]["cards"][-1])] == "8D"
    assert saves.load(saves.games()[0]["id"]).position == client.table.game.position


def test_a_card_whose_copies_are_all_entered_changes_places_with_one():
    client = paste(pad(a="4S", b="7H", c="9D 7H"))
    client.press("Correct a card")
    client.press("4♠")
    type_cards(client, ["7H"])
    client.press("The one in column c")
    ends = [str(column.face_up[-1]) for column in client.table.game.position.columns[:3]]
    assert ends == ["7H", "7H", "4S"]


def test_the_coach_asks_for_the_card_that_its_move_turns():
    client, real = follow()
    client.press("Coach")
    settle(client.table)
    while client.state["sheet"] is None:
        client.press("Step")
    type_cards(client, ["KS"])
    assert client.table.game.position.hidden == real.position.hidden - 1


def test_a_followed_game_is_reviewed_retried_and_reviewed_afresh_once_corrected():
    client, real = follow()
    play(client, real, "fh deal deal deal")
    report = review(client.table.game, progress=False)
    assert report.marked and report.last_winnable is None
    assert report.chances == pytest.approx(review(real, progress=False).chances)
    assert insights([report]).trend["marks"][0] == len(report.marked)
    client.press("Review game")
    settle(client.table)
    client.press("Retry my mistakes")
    assert client.table.game.position.is_known
    client.press("Back to the review")
    client.press("Back to my game")
    client.table.game.correct(a="KS" if str(real.position.columns[0].face_up[-1]) != "KS" else "KH")
    client.press("Review game")
    settle(client.table)
    assert (
        client.table.game.start
        == client.table.own_game.start
        == client.table.mode.review.game().start
    )


def test_a_pasted_followed_game_goes_on_being_followed():
    client, real = follow()
    play(client, real, "fh")
    client.press("Copy or load")
    client.fill("Paste a game, a position or a deal code", client.press("Copy game"))
    client.play("deal")
    assert client.state["sheet"]["title"] == "The deal"
