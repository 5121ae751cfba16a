import pytest

from spider_widget import Game, NotationError
from spider_widget.teaching.challenges import Challenge, find_challenge

BOTH = "challenge=A7K3Q-2,B0000-1"


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("A7K3Q-2 B0000-1", BOTH),
        ("\ufeffa7k3q–2;\r\n\r\nBoooo-1, A7K3Q-2.", BOTH),
        ("A7K3Q-2, B0000-1 (No undo)", f"{BOTH}&undo=no"),
        ("A7K3Q-2 no undo", "challenge=A7K3Q-2&undo=no"),
        (f"Play <https://school.example/spider/?{BOTH}&undo=no>.", f"{BOTH}&undo=no"),
        ("https://school.example/?undo=no&challenge=A7K3Q-2%2CB0000-1.", f"{BOTH}&undo=no"),
        (f"?{BOTH}&amp;undo=no", f"{BOTH}&undo=no"),
        ("?challenge=A7K3Q-2,\r\n B0000-1&undo=no, by Monday", f"{BOTH}&undo=no"),
        (f"?{BOTH}, no undo", f"{BOTH}&undo=no"),
        ("?p=A7K3Q-2 no undo", "challenge=A7K3Q-2&undo=no"),
        ("?p=A7K3Q-2&undo=no", "challenge=A7K3Q-2&undo=no"),
        ("?challenge=pysol-7+pysol-8-2", "challenge=pysol-7-4,pysol-8-2"),
    ],
)
def test_a_challenge_is_read_from_links_and_lists(text, query):
    challenge = find_challenge(text)
    assert challenge.query == query
    assert find_challenge(query) == challenge


def test_a_deal_a_game_and_names_are_no_challenge():
    game = Game("A7K3Q-2")
    game.comment(f"From https://school.example/?{BOTH}")
    texts = "A7K3Q-2", "?p=A7K3Q-2", "A7K3Q-2 fh deal", "Maria Peter", "no undo", game.to_text()
    assert [find_challenge(text) for text in texts] == [None] * len(texts)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("?challenge=A7K3Q-2,B00", "'b00' is not a deal code with its suits"),
        ("?challenge=", "1 to 50 deals, not 0"),
        (f"?{BOTH}&undo=n", "undo is yes or no, not 'n'"),
        (" ".join(f"{number:05}-1" for number in range(51)), "1 to 50 deals, not 51"),
    ],
)
def test_a_broken_one_says_why(text, said):
    with pytest.raises(NotationError, match=said):
        find_challenge(text)


def test_a_link_keeps_its_own_rule():
    assert find_challenge(f"?{BOTH}", undo=False).undo
    assert not find_challenge("A7K3Q-2 B0000-1", undo=False).undo


def test_its_title():
    assert Challenge.of("A7K3Q-2").title == "Challenge: A7K3Q-2"
    title = Challenge.of("A7K3Q-2 B0000-1 C0000-1", undo=False).title
    assert title == "Challenge: A7K3Q-2 and 2 more deals, no undo"
