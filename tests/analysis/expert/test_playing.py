import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from spider_widget import Game, Position, players, solve
from spider_widget.analysis.expert import StoppedError, appraise, expert
from spider_widget.engine.errors import InvalidPositionError, InvalidValueError
from tests.analysis.expert.positions import (
    QUICK,
    after,
    decisions,
    played,
    scrambled,
    set_up_at_random,
    shows_card,
)

GAPS = dict.fromkeys("abcdefghij", "")


def spades(ranks):
    return " ".join(rank + "S" for rank in ranks)


def test_a_plan_ends_at_the_first_new_card_or_the_win():
    cases = decisions()
    for seed, (position, _) in enumerate(decisions()[::3]):
        position = scrambled(position, seed)
        cases.append((position, expert(position, effort=QUICK)))
    for position, moves in cases:
        seen = {position}
        for number, move in enumerate(moves, 1):
            ends = shows_card(position, move)
            position = position.after(move)
            assert (ends or position.is_won) == (number == len(moves))
            assert position not in seen
            seen.add(position)


# Well below the true rates, so that other rounding or retrained weights do not fail by luck.
@pytest.mark.parametrize(("suits", "games", "least"), [(1, 8, 6), (2, 12, 6), (4, 14, 2)])
def test_it_wins_even_at_low_effort(suits, games, least):
    assert sum(played(number, suits)[1].is_won for number in range(1, games + 1)) >= least


def test_cards_that_were_never_seen_change_nothing():
    for seed, (position, _) in enumerate(decisions()[::15]):
        masked = position.masked()
        answer = appraise(position, effort=QUICK)
        assert appraise(masked, effort=QUICK) == answer
        assert appraise(masked.sample(seed), effort=QUICK) == answer


def test_answers_depend_neither_on_earlier_calls_nor_on_other_threads():
    positions, plans = zip(*decisions()[::-5], strict=True)
    with ThreadPoolExecutor(3) as pool:
        assert tuple(pool.map(lambda position: expert(position, effort=QUICK), positions)) == plans


def test_it_is_a_player():
    outcome = players.play(players.expert, 1, suits=1)
    assert outcome.won
    assert outcome.game().status == "won"


def test_it_splits_runs_to_fill_the_gaps_for_the_last_deal():
    columns = GAPS | {"a": spades("KQJT98765432"), "b": spades("KQJT")}
    position = Position.set_up(suits=1, done="S S S S S S", deals=1, **columns)
    moves = expert(position)
    assert moves[-1].is_deal
    assert not after(position, moves).stock


def test_it_does_not_take_off_a_set_that_leaves_too_few_cards_to_deal():
    columns = GAPS | {"a": spades("KQJT98765432"), "b": "AS", "c": spades("KQJ")}
    position = Position.set_up(suits=1, done="S S S S S S", deals=1, **columns)
    moves = expert(position)
    assert moves[-1].is_deal
    assert len(after(position, moves[:-1]).done) == 6


def test_it_untangles_two_suits_to_win():
    tangled = {
        "a": "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS",
        "b": "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH",
    }
    position = Position.set_up(suits=2, done="S S S H H H", **GAPS | tangled)
    assert after(position, expert(position)).is_won


def test_with_no_card_unknown_it_wins_whatever_the_solver_wins():
    endings = [set_up_at_random(seed) for seed in range(12)]
    won = [ending for ending in endings if solve(ending, positions=20_000).verdict == "won"]
    assert len(won) > 6
    for ending in won:
        moves, chances = appraise(ending, effort=1e-9)
        assert after(ending, moves).is_won and chances == 1


def test_being_stopped_is_not_taken_for_a_lost_ending():
    stop, ending = threading.Event(), set_up_at_random(0)
    assert expert(ending)
    stop.set()
    with pytest.raises(StoppedError, match="waiting for the solver"):
        expert(ending, stop=stop)


@pytest.mark.parametrize("unknown", [1, 12, 55])
def test_its_plans_are_legal_on_tables_that_were_set_up(unknown):
    for seed in range(10):
        position = set_up_at_random(seed, unknown)
        *first, last = expert(position, effort=QUICK)
        before = after(position, first)
        assert shows_card(before, last) or before.after(last).is_won


def test_it_knows_that_a_set_which_leaves_may_uncover_another():
    buried = spades("KQJT98765432A" * 2 + "KQJT98765432")
    columns = GAPS | {"a": buried, "b": "[??] AS", "c": spades("KQJT9876543A")}
    position = Position.set_up(suits=1, done="S S S S", **columns)
    assert after(position, expert(position)).hidden == 0


def test_it_resigns_when_the_stock_can_never_be_dealt():
    position = Position.set_up(suits=1, done="S " * 7, deals=1, **GAPS | {"a": "3S 2S", "b": "AS"})
    assert appraise(position) == ([], 0.0)


def test_a_won_game_needs_no_moves():
    assert appraise(played(1, 1)[1]) == ([], 1.0)


@pytest.mark.parametrize("effort", [1e-9, 100])
def test_any_allowed_effort_gives_a_plan(effort):
    position, _ = played(1, 2)[0][-12]
    moves = expert(position, effort=effort)
    assert shows_card(after(position, moves[:-1]), moves[-1])


@pytest.mark.parametrize("effort", [0, -1, 101, float("nan"), float("inf"), "high", None, True])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(InvalidValueError, match="effort is a number"):
        expert(Game("A7K3Q").position, effort=effort)


def test_other_things_than_positions_are_refused():
    with pytest.raises(InvalidValueError, match="a Game or a Position"):
        expert("A7K3Q")


def test_unknown_face_up_cards_are_refused():
    with pytest.raises(InvalidPositionError, match="every face-up card"):
        expert(Game("A7K3Q").position.masked().after("deal"))


def test_importing_is_light():
    code = "import sys, spider_widget.analysis.expert; print({'numba', 'numpy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
