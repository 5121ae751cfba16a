import math
from itertools import product

import pandas as pd
import pytest

from spider_widget import SpiderError, players
from spider_widget.analysis.batch import summaries


def games(**results):
    """One letter for each deal: won, lost, spoiled, or a dot if it was not played."""
    words = {"w": "won", "l": "lost", "s": "spoiled"}
    rows = [
        (f"deal {deal}", 1, player, words[letter], deal + 10 * (letter == "w"))
        for player, letters in results.items()
        for deal, letter in enumerate(letters)
        if letter in words
    ]
    return pd.DataFrame(rows, columns=["deal", "suits", "player", "result", "score"])


@pytest.mark.parametrize(("wins", "count"), [(81, 263), (1, 29), (15, 148)])
def test_wilsons_ends_are_where_the_score_test_rejects(wins, count):
    for end in summaries.wilson(wins, count):
        assert abs(wins - count * end) / math.sqrt(count * end * (1 - end)) == pytest.approx(
            1.959964
        )
    assert (summaries.wilson(0, count)[0], summaries.wilson(count, count)[1]) == (0, 1)


@pytest.mark.parametrize("chances", [(0.3, 0.2, 0.1, 0.4), (0.8, 0.1, 0.02, 0.08), (0.25,) * 4])
def test_paired_intervals_cover_the_truth_95_times_in_100(chances):
    deals, covered = 40, 0
    for three in product(range(deals + 1), repeat=3):
        if sum(three) <= deals:
            counts = (*three, deals - sum(three))
            low, high = summaries.paired_rates(*counts)
            terms = (p**n / math.factorial(n) for p, n in zip(chances, counts, strict=True))
            is_covered = low <= chances[1] - chances[2] <= high
            covered += is_covered * math.factorial(deals) * math.prod(terms)
    assert 0.94 < covered < 0.985


@pytest.mark.parametrize(("size", "t"), [(2, 12.706), (3, 4.303), (6, 2.571), (31, 2.042)])
def test_students_quantiles(size, t):
    values = pd.Series(range(size))
    _, high = summaries.mean_interval(values.tolist())
    assert (high - values.mean()) / values.sem() == pytest.approx(t, abs=0.001)


def test_the_sign_test():
    assert summaries.sign_test(9, 1) == summaries.sign_test(1, 9) == pytest.approx(22 / 1024)
    assert summaries.sign_test(0, 0) == summaries.sign_test(5, 5) == 1
    assert summaries.sign_test(50_310, 49_690) == pytest.approx(0.05, abs=0.001)


def test_win_rates_count_a_spoiled_game_as_not_won():
    rates = players.win_rates(games(b="wwsl", a="l..."))
    assert rates.index.tolist() == ["b", "a"]
    assert rates.loc["b"].tolist() == pytest.approx([4, 2, 1, 0.5, 0.15, 0.85], abs=0.001)


def test_win_rates_keep_suit_counts_apart():
    solved = pd.DataFrame({"suits": [4, 1, 4], "verdict": ["won", "won", "unknown"]})
    assert players.win_rates(solved)["unknown"].to_dict() == {1: 0, 4: 1}
    mixed = games(a="wl").assign(suits=[1, 2])
    assert players.win_rates(mixed)["wins"].to_dict() == {("a", 1): 1, ("a", 2): 0}


def test_differences_pair_the_deals_that_both_played():
    table = games(a="wwwwllw", b="wlslwl.").sample(frac=1, random_state=1).sort_values("player")
    row = players.differences(table).loc["a", "b"]
    assert row[["deals", "higher", "lower"]].tolist() == [6, 3, 1]
    assert row["difference"] == pytest.approx(2 / 6)
    # 4 of 6 reaches 0.3667 down and 0.2365 up, 2 of 6 the reverse, and they correlate by -0.25.
    assert (row["low"], row["high"]) == pytest.approx((-0.246, 0.707), abs=0.001)
    assert players.differences(table, "score").loc["a", "b"]["difference"] == pytest.approx(20 / 6)


def test_pairing_sees_what_separate_intervals_miss():
    table = games(a="w" * 110 + "l" * 90, b="w" * 100 + "l" * 100)
    rates = players.win_rates(table)
    assert rates["low"]["a"] < rates["rate"]["b"]
    assert players.differences(table)["low"].item() > 0
    assert players.differences(table, confidence=0.99999)["low"].item() < 0


def test_a_ranking_goes_by_wins_then_sets_then_hidden_cards():
    table = games(stuck="ll", digs="ll", builds="ll", wins="lw", twin="ll").assign(
        sets=[0, 0, 0, 0, 5, 5, 0, 8, 0, 0], hidden=[40, 30, 9, 9, 20, 20, 44, 0, 9, 9]
    )
    ranked = players.ranking(table)
    assert ranked.index.tolist() == ["wins", "builds", "digs", "twin", "stuck"]
    assert ranked["place"].tolist() == [1, 2, 3, 3, 5]
    assert ranked.loc["stuck", ["rate", "sets", "hidden"]].tolist() == [0, 0, 35]
    assert ranked.loc["wins", "high"] == players.win_rates(table).loc["wins", "high"]


def test_a_ranking_rewards_neither_a_crash_nor_a_deal_that_others_missed():
    table = games(crashes="lsw", steady="ll.").assign(
        sets=[0, None, 8, 0, 0], hidden=[10, None, 0, 20, 20]
    )
    ranked = players.ranking(table.set_axis([0] * 5))
    assert ranked["hidden"].to_dict() == {"steady": 20, "crashes": 27}
    assert (ranked["place"].tolist(), ranked["games"].tolist()) == ([1, 2], [2, 2])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: players.win_rates([1]), "not a list"),
        (lambda: players.win_rates(games(a="w"), "colour"), "no column 'colour'"),
        (lambda: players.win_rates(games(a="w"), confidence=95), "between 0 and 1"),
        (lambda: players.ranking(games(a="w")), "no column 'sets'"),
        (lambda: players.ranking(games(a="w.", b=".w").assign(sets=8, hidden=0)), "no deal that"),
        (lambda: players.differences(games(a="w.", b=".w")), "no two players"),
        (lambda: players.differences(games(a="w", b="w"), "result"), "does not hold numbers"),
        (lambda: players.differences(pd.concat([games(a="w")] * 2)), "two rows for one deal"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(SpiderError, match=message):
        call()
