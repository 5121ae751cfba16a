import pytest

from spider_widget import Game, Position
from spider_widget.advice import hints as hints_module
from spider_widget.advice.hints import destinations, hints
from spider_widget.engine.deals import Deal
from spider_widget.engine.progress import lines
from spider_widget.engine.progress.lines import forget_searches, loss
from tests.engine.play import wander
from tests.positions import pad

# Only the 6♠ can move; once it has, the 7♥ 8♥ can leave the hidden card.
SIDEWAYS = {"a": "[2C] 8H 7H 6S", "b": "KD 7D", "c": "KC 9C"}


def follow_hints(position, limit=1000):
    """The first hints and where they end. Fails if a position comes twice."""
    seen, followed = {position}, []
    while len(followed) < limit and (cycle := hints(position)):
        followed.append(cycle[0])
        position = position.after(cycle[0].move)
        assert position not in seen
        seen.add(position)
    return followed, position


def test_hints_come_in_order_with_reasons_and_wrap_round():
    columns = {"a": "KS..3S", "b": "5D 2S AS", "c": "[2C] 9H", "d": "KD TD", "e": "KC 6H"}
    game = Game(pad(**columns, f="KC 7H", g="KD 4C", h="KH 5H", i="[3C] KH", deals=1))
    cycle = [game.hint() for _ in range(len(hints(game.position)))]
    kinds = list(dict.fromkeys(hint.kind for hint in cycle))
    assert kinds == ["Complete a suit", "Uncover a card", "Build in suit", "Build down", "Deal"]
    assert cycle[0].reason == (
        "Move 2♠–A♠ from column b onto 3♠ in column a to finish a set of spades."
    )
    assert game.hint() == cycle[0]


def test_emptying_a_column_comes_just_after_uncovering():
    cycle = hints(pad(a="[2C] 9H", b="KD TD", c="4S", d="KC 5H", e="KC 6H"))
    assert [hint.kind for hint in cycle] == ["Uncover a card", "Empty a column", "Build in suit"]


def test_any_change_of_position_starts_the_cycle_again():
    game = Game("A7K3Q-1")
    first, second = game.hint(), game.hint()
    game.deal()
    game.undo()
    assert first != second
    assert (game.hint(), game.score) == (first, 500)


def test_hints_split_runs_to_fill_the_gaps_and_then_deal():
    start = pad(1, a="KS..2S", b="KS..TS", gaps="cdefghij", deals=1, done="S" * 6)
    assert loss(start) is None
    followed, _ = follow_hints(start, limit=9)
    assert [hint.kind for hint in followed] == ["Fill a column"] * 8 + ["Deal"]


def test_too_few_cards_to_deal_on_lose_by_rule_2_and_nobody_is_told_to_fill_columns():
    game = Game(pad(1, a="KS QS", b="5S", gaps="cdefghij", deals=1, done="S" * 7))
    assert (game.status, game.loss.rule, game.hint()) == ("lost", 2, None)
    with pytest.raises(ValueError, match="ten cards on the table"):
        game.deal()


def test_a_set_that_would_strand_the_stock_is_not_hinted_first():
    start = pad(1, a="KS..2S", b="AS", c="9S 5S 3S", gaps="defghij", deals=1, done="S" * 6)
    assert loss(start.after("ba")).rule == 2
    assert hints(start)[-1].kind == "Complete a suit"
    followed, _ = follow_hints(start)
    kinds = [hint.kind for hint in followed]
    assert "Complete a suit" not in kinds[: kinds.index("Deal")]


def test_a_sideways_move_that_leads_on_is_shown():
    game = Game(pad(**SIDEWAYS))
    assert [str(move) for move in game.position.legal_moves()] == ["ab1"]
    assert game.status == "playing"
    assert game.hint().reason.endswith("it opens a way to turn over a hidden card in 2 moves.")


@pytest.mark.parametrize("deals", [0, 1])
def test_hints_do_not_shuttle_a_card(deals):
    start = pad(a="7H 6S", b="7D", deals=deals)
    assert [hint.kind for hint in hints(start)] == ["Deal"] * deals


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_first_hints_never_repeat_and_end_only_with_the_game(suits):
    for number in range(31, 46):
        _, end = follow_hints(Deal.from_pysol(number, suits).position())
        assert end.is_won or loss(end)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_first_hints_also_end_after_careless_play(suits):
    for position in list(wander(2, suits, luck=0.5))[20::30]:
        _, end = follow_hints(position)
        assert end.is_won or loss(end)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_hints_do_not_depend_on_unseen_cards_or_on_earlier_searches(suits):
    for seed, position in enumerate(wander(4, suits, luck=0.1)):
        before = hints(position), loss(position)
        forget_searches()
        other = position.masked().sample(seed)
        assert (hints(other), loss(other)) == before


def test_a_search_that_gives_up_claims_nothing_and_hint_tries_something_new(monkeypatch):
    monkeypatch.setattr(lines, "STATUS_LIMIT", 0)
    monkeypatch.setattr(hints_module, "HINT_LIMIT", 0)
    forget_searches()
    game = Game(pad(a="7H 6S", b="7D", c="7C"))
    assert game.status == "playing"
    game.play(game.hint().move)
    game.play(game.hint().move)
    assert len({node.position for node in game.node.path()}) == 3


def test_hints_end_even_if_every_search_gives_up(monkeypatch):
    monkeypatch.setattr(lines, "STATUS_LIMIT", 0)
    monkeypatch.setattr(hints_module, "HINT_LIMIT", 0)
    monkeypatch.setattr(hints_module, "_MOST_WANDERING", 3)
    forget_searches()
    game = Game(pad(a="7H 6S", b="7D", c="7C", d="4H 3S", e="4D", f="4C"))
    while hint := game.hint():
        game.play(hint.move)
    assert (len(game.moves), game.status) == (3, "playing")


def test_a_loss_that_only_the_hint_search_proves_reaches_the_status(monkeypatch):
    monkeypatch.setattr(lines, "STATUS_LIMIT", 0)
    forget_searches()
    game = Game(pad(a="7H 6S", b="7D"))
    assert (game.status, game.hint(), game.status) == ("playing", None, "lost")


def test_an_unknown_face_up_card_is_never_grounds_for_a_loss():
    text = pad(a="4C 7H 6S", b="KC 7D", c="KD 8D").masked().to_text()
    assert loss(Position.from_text(text)).rule == 3
    assert loss(Position.from_text(text.replace("a: 4C", "a: ??"))) is None
    assert loss(Position.from_text(text.replace("KC 7D", "KC ??"))) is None


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_cards_first_hint_is_where_its_click_goes(suits):
    """Apart from filling a gap for a deal, or a searched line: there the table follows the hint."""
    compared = 0
    for number in range(1, 6):
        position = Game.from_pysol(number, suits).position
        while position.stock and (cycle := hints(position)):
            clicks = destinations(position)
            for hint in cycle:
                columns = clicks.pop((hint.move.source, hint.move.count), None)
                if columns and hint.kind not in ("Deal", "Fill a column"):
                    assert hint.move.target == columns[0]
                    compared += len(columns) > 1
            position = position.after(cycle[0].move)
    assert compared > 20


@pytest.mark.parametrize("number", [5538, 5651, 5730, 7711, 7836])
def test_hints_see_the_widest_endings_through(number):
    """These have millions of positions within reach."""
    _, end = follow_hints(Deal.from_pysol(number, 4).position())
    assert end.is_won or loss(end)
