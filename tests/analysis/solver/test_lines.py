import pytest

from spider_widget.analysis.compiled.detours import without_detours
from spider_widget.analysis.compiled.rules import decode_move, encode_move, encode_position
from spider_widget.analysis.solver import solve
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from tests.analysis.solver.support import line_of, random_position, wins
from tests.positions import pad


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_deals_are_won_and_no_move_can_be_left_out(suits):
    for number in range(50_001, 50_006):
        start = Game.from_pysol(number, suits).position
        moves = solve(start, None, positions=2_000_000).moves
        line = line_of(start, moves)
        assert line[-1].is_won and len(set(line)) == len(line)
        assert not any(wins(line[step], moves[step + 1 :]) for step in range(len(moves)))


@pytest.mark.parametrize(
    ("wordy", "plain"),
    [
        ("bd6 db6 ba6 ca1", "ba6 ca1"),
        ("bd6 de6 ea6 ca1", "ba6 ca1"),
        ("bd2 ba4 da2 ca1", "ba6 ca1"),
        ("cj1 ba6 ja1", "ba6 ca1"),
    ],
)
def test_detours_are_taken_out(wordy, plain):
    position = pad(1, a="KS..8S", b="7S..2S", c="AS", gaps="defghij", done="S" * 7)
    game = Game(position)
    game.play(wordy)
    line = without_detours(encode_position(position), list(map(encode_move, game.moves)))
    assert " ".join(str(decode_move(code)) for code in line) == plain


def test_a_run_that_must_move_early_goes_straight_to_its_place():
    position = pad(1, a="KS..8S", b="[AS] 7S..2S", gaps="cdefghij", done="S" * 7)
    wordy = [Move(1, 2, 6), Move(1, 2, 1), Move(2, 0, 7)]
    line = without_detours(encode_position(position), list(map(encode_move, wordy)))
    assert [str(decode_move(code)) for code in line] == ["ba6", "ba1"]


def test_roomy_endings_with_a_stock_are_won():
    for seed in range(40):
        position = random_position(seed, sets=3, deals=1, piece=12, columns=4)
        solution = solve(position, None, positions=500_000)
        assert wins(position, solution.moves), position


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_shortest_improves_with_the_budget(suits):
    game = Game.from_pysol(50_001, suits)
    first = solve(game)
    short, shorter = (solve(game, None, shortest=True, positions=n) for n in (60_000, 400_000))
    assert len(first.moves) > len(short.moves) >= len(shorter.moves)
    assert shorter.score > first.score and shorter.positions == 400_000
    assert wins(game.position, shorter.moves)
