from spider_widget import Game, Position
from tests.analysis.batch.endings import ONE_MOVE_TO_WIN

TABLE = Position.set_up(
    suits=2,
    a="(2) 9S 8S 7H",
    b="(1) 8H",
    c="",
    d="KS 4H 3H 2H AH",
    e="(3) KH",
    f="(4) QS",
    **dict.fromkeys("gh", "(5) AS"),
    **dict.fromkeys("ij", "(5) 5S"),
)


def test_each_feature_is_what_a_player_would_count():
    assert TABLE.features() == {
        "suits": 2,
        "deals_left": 5,
        "sets": 0,
        "hidden": 39,
        "face_up": 15,
        "gaps": 1,
        "open_columns": 2,
        "in_suit_links": 4,
        "off_suit_links": 1,
        "breaks": 1,
        "longest_run": 4,
        "suit_in_view": 7,  # of hearts: A 2 3 4 7 8 K
        "legal_moves": 16,  # twelve into the gap, and ab1, fe1, di4 and dj4
        "in_suit_moves": 1,
        "turning_columns": 7,
        "exposed_ranks": 6,
        "exposed_kings": 1,
        "exposed_aces": 3,
    }


def test_hidden_cards_make_no_difference():
    assert TABLE.features() == TABLE.masked().features() == TABLE.masked().sample(5).features()


def test_an_unknown_card_is_no_rank_and_no_run():
    counts = Game("A7K3Q-2").start.masked().after("deal").features()
    assert (counts["face_up"], counts["exposed_ranks"], counts["longest_run"]) == (20, 0, 1)


def test_a_won_game_has_the_same_keys():
    counts = ONE_MOVE_TO_WIN.after("ba").features()
    assert list(counts) == list(TABLE.features())
    assert {name: count for name, count in counts.items() if count} == {
        "suits": 1,
        "sets": 8,
        "gaps": 10,
        "open_columns": 10,
    }
