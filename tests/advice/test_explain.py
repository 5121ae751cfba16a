import random

import pytest

from spider_widget import Game, IllegalMoveError, Position, SpiderError
from spider_widget.advice.explanations import summarize

TABLE = Position.set_up(
    a="(2) 9S 8S", b="TS", c="", d="(1) 4H 7S", e="(1) TH", f="(1) 8H 7H", g="(1) KH"
)
LONG_RUN = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


@pytest.mark.parametrize(
    ("move", "gains", "costs"),
    [
        ("ab", ["builds 10♠–8♠ in suit", "turns a card in column a"], ["cannot be taken back"]),
        (
            "ae",
            ["turns a card in column a"],
            ["blocks 10♥ with another suit", "cannot be taken back"],
        ),
        ("da", ["builds 9♠–7♠ in suit", "frees 4♥"], ["cannot be taken back"]),
        ("fa1", ["can be taken back"], ["breaks the run 8♥–7♥", "blocks 9♠–8♠ with another suit"]),
        ("bc", ["can be taken back"], ["only swaps one gap for another"]),
        (
            "dc",
            ["frees 4♥", "allows a deal"],
            ["spends the gap in column c", "cannot be taken back"],
        ),
    ],
)
def test_gains_and_costs(move, gains, costs):
    explanation = TABLE.explain(move)
    assert (list(explanation.gains), list(explanation.costs)) == (gains, costs)


def test_it_reads_as_sentences():
    assert str(Position.set_up(a="7H", b="(1) 8S").explain("ab")) == (
        "Move 7♥ from column a onto 8♠ in column b. It opens a gap in column a and can be taken "
        "back. But it blocks 8♠ with another suit."
    )


def test_a_king_keeps_its_gap():
    assert "on a King" in TABLE.explain("gc").costs[0]


def test_a_deal_names_the_joins_that_it_buries():
    costs = Position.set_up(a="(1) 9S 8H", b="(1) 9H").explain("deal").costs
    assert "passes up a build in suit from column a" in costs


def test_a_set_that_strands_the_stock_is_a_loss():
    gaps = dict.fromkeys("fghij", "")
    position = Position.set_up(a=LONG_RUN, b="AS", done="SSSSSS", **gaps)
    explanation = position.explain("ba")
    assert explanation.gains[0] == "completes a set of spades"
    assert explanation.costs[0].startswith("loses the game")


@pytest.mark.parametrize(("move", "error"), [("ga", IllegalMoveError), (3, SpiderError)])
def test_only_legal_moves_are_explained(move, error):
    with pytest.raises(error):
        TABLE.explain(move)


@pytest.mark.parametrize(
    ("moves", "summary"),
    [
        ("", "no moves"),
        ("da ab", "two moves: turns one card and joins 10♠–7♠"),
        ("fa1", "one move: rearranges the cards"),
        ("bc", "one move: rearranges the cards"),
        ("dc deal", "two moves: fills column c and deals one row"),
    ],
)
def test_summaries(moves, summary):
    assert summarize(TABLE, moves) == summary


def test_a_summary_names_the_column_emptied_and_the_run_joined():
    position = Position.set_up(a="(2) 9S 8S 7S", f="6S 5S 4S")
    assert summarize(position, "fa") == "one move: empties column f and joins 9♠–4♠"


@pytest.mark.parametrize("code", ["A7K3Q-1", "A7K3Q-2", "A7K3Q-4"])
def test_words_are_true_and_owe_nothing_to_hidden_cards(code):
    choose, position = random.Random(1).choice, Game(code).position
    for _ in range(60):
        twin, moves = position.masked().sample(1), position.legal_moves()
        for move in moves:
            explanation, after = position.explain(move), position.after(move)
            assert explanation == twin.explain(move)
            assert summarize(position, move) == summarize(twin, move)
            assert ("turns a card" in str(explanation)) == (after.hidden < position.hidden)
            returns = position in [after.after(back) for back in after.legal_moves()]
            assert ("can be taken back" in explanation.gains) == returns
        if moves:
            position = position.after(choose(moves))
