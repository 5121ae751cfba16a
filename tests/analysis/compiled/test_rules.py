from itertools import product

from spider_widget.analysis.compiled import rules
from spider_widget.analysis.compiled.rules import decode_move, encode_move, encode_position
from spider_widget.engine import cards
from spider_widget.engine.moves import Move
from tests.analysis.solver.support import random_position


def test_pairs_of_cards_agree_with_the_engine():
    for card, below in product([cards.UNKNOWN, *set(cards.deck(4))], repeat=2):
        assert rules.fits_on(card, below) == cards.fits_on(card, below)
        assert rules.continues_run(card, below) == cards.continues_run(card, below)


def test_runs_and_moves_agree_with_the_engine_on_random_positions():
    for seed in range(200):
        position = random_position(seed, sets=8, deals=1)
        layout = encode_position(position)
        assert layout.stock.tolist() == [list(row) for row in position.stock]
        columns = list(zip(*(part.tolist() for part in layout[:3]), strict=True))
        runs = [rules.run_length(pile, hidden, length) for pile, length, hidden in columns]
        assert runs == [column.run for column in position.columns]
        tops = [pile[length - 1] for pile, length, _ in columns]
        moves = {
            Move(source, target, count)
            for source, target in product(range(10), repeat=2)
            if (count := rules.count_onto(tops[source], runs[source], tops[target]))
        }
        legal = position.legal_moves()
        assert moves == {m for m in legal if not m.is_deal and m.target not in position.gaps}
        assert [decode_move(encode_move(move)) for move in legal] == legal


def test_the_rules_of_dealing_agree_with_the_engine():
    cases = set()
    for seed in range(200):
        position = random_position(seed, sets=2, deals=seed % 3, piece=1, columns=9 + seed % 2)
        rows, cards_on_table = len(position.stock), sum(len(c.cards) for c in position.columns)
        assert rules.can_deal(rows, len(position.gaps)) == position.can_deal
        assert rules.too_few_to_deal(rows, cards_on_table) == position.too_few_to_deal
        cases.add((rows > 0, position.can_deal, position.too_few_to_deal))
    assert len(cases) == 4
