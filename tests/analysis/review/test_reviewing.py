import threading

import pytest

from spider_widget import Game, Position, SpiderError, players, review
from spider_widget.analysis import expert
from spider_widget.analysis.review import reviewing
from spider_widget.analysis.review.judge import reveals, taking_back
from spider_widget.engine.progress import turns_card
from tests.analysis.review.games import (
    TRAP,
    played_by_expert,
    played_by_hints,
    thrown_away,
    with_unseen_cards_shuffled,
)


@pytest.fixture(autouse=True)
def brief_hindsight(monkeypatch):
    monkeypatch.setattr(reviewing, "HINDSIGHT_SECONDS", 0.2)


@pytest.mark.parametrize("suits", [2, 4])
def test_cards_that_were_never_seen_change_no_advice_and_no_grade(suits):
    game = played_by_hints(f"A7K3Q-{suits}", 20)
    game.deal()
    twin = with_unseen_cards_shuffled(game, seed=suits)
    assert twin.position != game.position
    assert twin.position.masked() == game.position.masked()
    ours, theirs = review(game), review(twin)
    assert ours.cost > 0
    assert ours.decisions == theirs.decisions
    assert ours.chances == theirs.chances
    assert expert.appraise(game.position) == expert.appraise(twin.position)


def test_the_card_that_turns_up_is_luck_and_never_the_players_doing():
    seen = Position.set_up(a="(3) 9S", b="(2) TS", suits=2, deals=3).masked()
    decisions = []
    for seed in range(6):
        game = Game(seen.sample(seed))
        game.play("ab1")
        decisions += review(game).decisions
    assert len({(d.grade, d.before, d.after) for d in decisions}) == 1
    assert len({d.luck for d in decisions}) > 1


def test_decisions_and_luck_add_up_to_the_whole_change():
    found = review(played_by_hints("A7K3Q-2", 25))
    assert found.chances[0] - found.cost + found.luck == pytest.approx(found.chances[-1])
    assert all(d.cost >= 0 for d in found.decisions)
    assert all(d.luck == 0 for d in found.decisions if not reveals(d.position, d.move))
    assert any(d.luck for d in found.decisions)


def test_a_move_that_loses_by_rule_is_a_blunder_with_a_better_plan_and_the_reason():
    found = review(thrown_away())
    first, second = found.decisions
    assert (first.grade, second.grade, second.after) == ("good", "blunder", 0)
    assert "too few cards are left to deal on" in second.reason
    assert second.better[0] != second.move
    assert expert.chances_after(second.position, second.better) == second.before
    assert found.last_winnable == 1


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_planted_blunders_are_flagged(suits):
    """Dealing the last row where five cards could be turned, in suit, is bad by any standard."""
    tops = [*(f"(3) {rank}S" for rank in "98765T"), *(f"(6) {rank}S" for rank in "KKA")]
    columns = dict(zip("abcdefghi", tops, strict=True))
    game = Game(Position.set_up(**columns, suits=suits, deals=1))
    assert sum(turns_card(game.position, m) for m in game.position.legal_moves()[:-1]) >= 5
    game.deal()
    (decision,) = review(game).decisions
    assert decision.grade in ("mistake", "blunder", *["inaccuracy"] * (suits == 1))
    assert decision.theme == "dealt too early" and "turn the card in" in decision.reason


@pytest.mark.slow
def test_the_experts_own_games_get_almost_no_marks():
    reviews = [review(played_by_expert(f"A7K3Q-{suits}", plans=25)) for suits in (1, 2, 4)]
    moves = sum(len(found.decisions) for found in reviews)
    assert moves > 100
    assert sum(len(found.marked) for found in reviews) <= moves / 50


def test_a_sound_plan_is_not_blamed_halfway_even_if_the_search_loses_sight_of_it(monkeypatch):
    start = Position.set_up(a="(2) 9S 8H 7S", b="TS", c="", d="", suits=2, deals=2)
    game = Game(start)
    game.play(expert.expert(start))
    assert len(game.moves) >= 3
    plan = expert.expert

    def short_sighted(position, **options):
        return plan(position, **options) if position == start.masked() else []

    monkeypatch.setattr(expert, "expert", short_sighted)
    assert review(game).marked == []


def test_a_move_that_can_be_taken_back_gets_no_mark():
    game = Game(Position.set_up(a="(2) 9S 8S", b="(2) 9H", suits=2, deals=3))
    assert taking_back(game.position, game.position.parse_move("ab1"))
    game.play("ab1 ba1 ab1")
    assert review(game).marked == []


def test_the_line_goes_on_as_redo_does_and_the_game_is_left_alone():
    game = thrown_away()
    game.restart()
    text = game.to_text()
    assert [str(d.move) for d in review(game).decisions] == ["he1", "ba1"]
    assert game.to_text() == text


def test_a_game_without_moves_has_only_its_chances():
    found = review(Game("A7K3Q-2"))
    assert found.decisions == []
    assert found.chances == [expert.chances(Game("A7K3Q-2"))]


def test_a_won_game_ends_at_certainty():
    run = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    gaps = "".join(f"{column}:\n" for column in "cdefghij")
    start = Position.from_text(f"a: {run}\nb: AS\n{gaps}done: S S S S S S S")
    found = review(players.play(players.hint, start))
    assert (found.is_won, found.chances, found.last_winnable) == (True, [1, 1], 1)


def test_a_game_whose_hidden_cards_nobody_knows_is_graded_without_hindsight():
    game = Game(Position.from_text(TRAP).masked())
    game.play("he1 ba1")
    found = review(game)
    assert [d.grade for d in found.decisions] == ["good", "blunder"]
    assert found.last_winnable is None
    assert "There is no hindsight" in found._repr_html_()
    assert "Blunder" in found.game().to_text()


def test_progress_is_shown_when_asked_for(capsys):
    review(thrown_away(), progress=True)
    assert "/2" in capsys.readouterr().err
    review(thrown_away(), progress=False)
    assert capsys.readouterr().err == ""


def test_stopping_ends_it_at_the_next_position():
    game, stop, told = played_by_hints("A7K3Q-2", 30), threading.Event(), []

    def on_progress(graded, moves, _):
        told.append((graded, moves))
        stop.set()

    with pytest.raises(expert.StoppedError):
        reviewing.review_line(reviewing.ReviewedLine.of(game), on_progress, stop)
    assert told == [(1, 30)]


@pytest.mark.parametrize("wrong", ["A7K3Q-2", None, 3, Game("A7K3Q").position])
def test_only_a_game_is_reviewed(wrong):
    with pytest.raises(SpiderError, match="takes a Game"):
        review(wrong)
