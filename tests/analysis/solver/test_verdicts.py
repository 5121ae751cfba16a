from collections import Counter

import pytest

from spider_widget.analysis.compiled.rules import encode_position
from spider_widget.analysis.solver import solve
from spider_widget.analysis.solver.proofs import LOST, advance_tree, is_deadlocked, new_tree
from spider_widget.engine.game import Game
from tests.analysis.solver.support import (
    brute_force,
    crowded_position,
    levels,
    line_of,
    random_position,
    wins,
)
from tests.positions import pad


def test_crowded_tables_agree_with_brute_force():
    verdicts = Counter()
    for seed in range(90):
        position = crowded_position(seed, deals=seed % 3)
        verdict, size = brute_force(position, most=150)
        verdicts[verdict, len(position.stock)] += 1
        if verdict == "lost":
            assert solve(position, None, positions=100_000).verdict == "lost"
            tree = new_tree(1000)
            assert advance_tree(tree, encode_position(position), 1000) == LOST
            assert tree.counters["stored"] == size
    assert all(verdicts["lost", deals] > 5 for deals in range(3))


def test_endings_agree_with_brute_force_on_the_fewest_moves():
    compared = 0
    for seed in range(20):
        start = random_position(seed, sets=2, deals=0, piece=3)
        position = line_of(start, solve(start).moves)[-3 - seed % 2]
        verdict, fewest = brute_force(position, most=60)
        if verdict == "won":
            solution = solve(position, None, shortest=True, positions=100_000)
            assert wins(position, solution.moves) and len(solution.moves) == fewest
            compared += 1
    assert compared > 8


def test_game_14934_is_lost():
    assert solve(Game.from_pysol(14934), None, positions=100_000).verdict == "lost"


def test_a_deadlock_is_claimed_only_where_no_line_empties_a_column():
    claims = 0
    for seed in range(200):
        position = crowded_position(seed, deals=seed % 3)
        if is_deadlocked(position):
            claims += 1
            for level in levels(position):
                assert not any(reached.gaps for reached in level)
                if len(level) > 60:
                    break
    assert claims > 20


def test_no_position_on_the_way_to_a_win_is_called_deadlocked():
    for seed in range(40):
        start = random_position(seed, sets=6)
        solution = solve(start, None, positions=5000)
        if solution.verdict == "won":
            assert not any(map(is_deadlocked, line_of(start, solution.moves)))


def test_a_king_that_leaves_in_a_set_is_no_deadlock():
    kings = ("KH", "KH", "KD", "KD", "KC", "KC", "KS")
    others = {name: f"[?? ??] {king}" for name, king in zip("bcdefgh", kings, strict=True)}
    others |= {"i": f"[{'?? ' * 67}] 9H", "j": "[QH] 9H AS"}
    assert not is_deadlocked(pad(a="KS..2S", **others))
    assert is_deadlocked(pad(a="KS..3S 2C", **others))


def test_a_stock_that_can_never_be_dealt_is_lost():
    position = pad(1, a="KS..JS", gaps="bcdefghij", deals=1, done="S" * 7)
    assert solve(position).verdict == "lost"


def test_a_set_is_left_unfinished_when_its_cards_must_fill_the_gaps():
    position = pad(
        1, a="KS..2S", b="AS", c="KS..JS", gaps="defghij", stock=["TS..AS"], done="S" * 6
    )
    solution = solve(position, None, positions=20_000)
    assert solution.verdict == "won" and wins(position, solution.moves)


@pytest.mark.parametrize("shortest", [False, True])
def test_a_covered_set_leaves_when_it_is_uncovered(shortest):
    position = pad(1, a="KS..6S KS..AS 5S", b="4S..AS", gaps="cdefghij", done="S" * 6)
    solution = solve(position, None, positions=20_000, shortest=shortest)
    assert wins(position, solution.moves) and len(solution.moves) == 3
