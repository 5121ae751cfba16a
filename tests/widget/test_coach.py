import pytest

from spider_widget import Game, Move, Position
from spider_widget.advice.wording import percent
from spider_widget.analysis import expert
from spider_widget.analysis.expert import coaching
from spider_widget.analysis.expert.ranking import Plan
from spider_widget.widget.connection import Connection
from spider_widget.widget.feature import Mode
from tests.analysis.review.games import ONE_TEN, thrown_away
from tests.positions import pad
from tests.widget.client import Client
from tests.widget.waiting import Gate, settle, wait_until

SWAP = pad(a="[2C] TS 9H", b="[2C] TH 9S", e="4D", f="5D", g="[2D] KS", deals=1)
LONG, SHORT = "ef1 ae1 ba1 eb1 ge1", "ef1 ge1"


def pressed(label, start):
    client = Client(Connection(Game(start)))
    client.press(label)
    settle(client.table)
    return client


def plan_of(moves, chances):
    return Plan(SWAP.masked(), list(map(Move.from_text, moves.split())), chances, {})


@pytest.fixture
def coached(monkeypatch):
    plans = [plan_of(LONG, 0.5), plan_of(SHORT, 0.4), plan_of("deal", 0.2)]
    advice = coaching.Advice(plans, merits=("it joins 9♠ to 10♠", ""))
    monkeypatch.setattr(coaching, "advise", lambda *_: advice)
    return pressed("Coach", SWAP)


def arrows(client):
    return [arrow["label"] for arrow in client.state["marks"]["arrows"]]


def test_a_plan_is_told_and_drawn_one_stage_at_a_time(coached):
    game = coached.table.game
    assert "1. Make a gap in e: move 4♦ onto 5♦ in f.\n2. Swap the two 9s" in coached.text()
    assert arrows(coached) == [""]
    coached.play("ef1")
    assert "✓ Make a gap in e." in coached.text()
    assert (arrows(coached), game.assisted) == (["1", "2", "3"], False)
    coached.press("Step")
    assert (arrows(coached), game.assisted) == (["2", "3"], True)
    for _ in range(3):
        coached.press("Step")
    assert (arrows(coached), game.node.depth) == ([], 5)
    assert "Next plan" in coached.labels()


def coached_on(monkeypatch, position, moves):
    plan = Plan(position.masked(), list(map(Move.from_text, moves.split())), 0.5, {})
    monkeypatch.setattr(coaching, "advise", lambda *_: coaching.Advice([plan]))
    return pressed("Coach", position)


@pytest.mark.parametrize("order", ["ab1 bc2", "bc1 ac1"])
def test_a_stages_moves_may_come_in_any_order_that_gives_the_same_table(monkeypatch, order):
    position = pad(a="4D", b="[2C] 9H 5D", c="[2C] 6D", g="[2D] KS", deals=1)
    client = coached_on(monkeypatch, position, "bc1 ac1 ga1")
    first, second = order.split()
    client.play(first)
    assert "Make a gap in a" in client.text() and "is done" not in client.text()
    client.press("Step")
    assert str(client.table.game.moves[-1]) == second
    assert "Stage 1 is done.\n✓ Make a gap in a." in client.text()
    assert client.state["announcement"].endswith("Stage 1 is done.")
    client.play("ga1")
    assert "The plan is done." in client.text()


def test_the_plan_comes_back_when_other_moves_lead_to_one_of_its_tables(coached):
    coached.play("ef1 be1")
    assert "no plan for this position" in coached.text() and arrows(coached) == []
    coached.play("ab1 ea1")
    assert "Stage 2 is done." in coached.text()
    coached.press("Step")
    assert str(coached.table.game.moves[-1]) == "ge1"


def test_the_coach_tests_why_its_plan_beats_the_next():
    client = pressed("Coach", ONE_TEN)
    assert "This plan beats the second: it turns a card before the deal." in client.text()


def test_the_plans_are_compared_and_any_can_be_followed(coached):
    assert "This plan beats the second: it joins 9♠ to 10♠." in coached.text()
    assert [row[1] for row in coached.parts("Grid")[0]["rows"]] == ["50%", "40%", "20%"]
    coached.press("Deal")
    assert (
        "The first plan is rated above this one, but no single cause was found." in coached.text()
    )
    coached.press("Step")
    assert coached.table.game.moves[0].is_deal


def test_the_end_of_a_plan_is_a_picture_that_shows_no_hidden_card(coached):
    coached.press("See the end")
    (picture,) = coached.parts("Picture")
    assert "g: ??" in picture["label"] and "TS 9S" in picture["label"]
    assert coached.state["moves"] == 0


def test_help_can_be_taken_a_little_at_a_time(coached):
    coached.press("A little at a time")
    assert coached.text().startswith("Make a gap in e.") and "4♦" not in coached.text()
    assert coached.state["marks"]["cards"] == arrows(coached) == coached.parts("Grid") == []
    coached.press("Which card?")
    assert (coached.state["marks"]["cards"], arrows(coached)) == ([[4, 0]], [])
    coached.press("Which move?")
    assert arrows(coached) == [""]
    coached.play("ef1")
    assert coached.text().startswith("Stage 1 is done.\nSwap the two 9s") and arrows(coached) == []


@pytest.mark.parametrize(("chances", "is_simple"), [(0.499, True), (0.45, False)])
def test_a_simpler_plan_is_advised_only_if_it_is_nearly_as_good(monkeypatch, chances, is_simple):
    monkeypatch.setattr(coaching, "candidates", lambda *_, **__: [plan_of(LONG, 0.5)])
    monkeypatch.setattr(coaching, "plainer_plans", lambda *_, **__: [plan_of(SHORT, chances)])
    client = pressed("Coach", SWAP)
    assert ("Swap" not in client.text()) == is_simple
    if is_simple:
        client.press("The very best, in 3 stages")
        assert "Swap" in client.text()


def test_the_coach_is_given_no_hidden_card(monkeypatch):
    given = []
    monkeypatch.setattr(coaching, "candidates", lambda seen, *_, **__: given.append(seen) or [])
    client = pressed("Coach", "A7K3Q-4")
    assert given == [client.table.game.position.masked()]
    assert "no way forward" in client.text()


def test_asking_the_coach_puts_a_hint_away():
    client = Client(Connection(Game("A7K3Q-2")))
    client.send("hint")
    client.press("Coach")
    settle(client.table)
    assert client.state["hint"] is None


def test_a_plan_for_an_earlier_position_is_never_shown(monkeypatch):
    gate = Gate(monkeypatch, coaching, "candidates")
    client = Client(Connection(Game("A7K3Q-2")))
    client.press("Coach")
    wait_until(gate.reached.is_set)
    gate.options["on_compile"]("Compiling the expert.")
    assert client.parts("Bar")[0]["label"] == "Compiling the expert."
    client.play("deal")
    gate.open()
    settle(client.table)
    assert client.state["marks"]["arrows"] == []
    assert "Ask the coach" in client.labels()


def watch(client, moves):
    for _ in range(moves):
        settle(client.table)
        client.send("tick")


def test_the_expert_plays_plan_after_plan_until_it_is_stopped():
    client = pressed("Watch the expert", "A7K3Q-2")
    watch(client, 8)
    client.press("Stop")
    watch(client, 2)
    twin = Game("A7K3Q-2")
    while len(twin.moves) < 8:
        twin.play(coaching.advise(twin.position).plans[0].moves)
    assert client.table.game.moves == twin.moves[:8]
    assert client.table.game.assisted


def test_a_move_by_hand_stops_the_expert():
    client = pressed("Watch the expert", "A7K3Q-2")
    watch(client, 1)
    client.play("deal")
    watch(client, 2)
    assert client.state["moves"] == 2


def test_watching_ends_with_the_game():
    gaps = "".join(f"{column}:\n" for column in "defghij")
    ending = f"a: KS QS JS TS 9S 8S\nb: 7S 6S 5S\nc: 4S 3S 2S AS\n{gaps}done: S S S S S S S"
    client = pressed("Watch the expert", Position.from_text(ending))
    watch(client, 6)
    assert (client.state["status"], client.state["tick"]) == ("won", None)


def test_the_coach_of_a_lost_game_gives_the_reason():
    client = pressed("Coach", thrown_away().position)
    assert "Fewer than ten" in client.state["panels"][0]["blocks"][0]["text"]


def test_the_coach_and_the_solver_take_turns():
    client = pressed("Watch the expert", "A7K3Q-2")
    client.press("Can I still win?")
    settle(client.table)
    assert [panel["title"] for panel in client.state["panels"]] == ["Can I still win?"]
    assert client.state["tick"] is None


def test_a_lesson_gets_no_advice():
    client = pressed("Winning chances", "A7K3Q-2")
    client.table.show(Game("A7K3Q-1"), Mode(leave=None))
    assert not {"Coach", "Can I still win?", "Watch the expert"} & set(client.labels())
    assert client.state["meter"] is None


def test_the_bar_is_optional_and_says_whose_chances_it_shows():
    client = pressed("Winning chances", "A7K3Q-2")
    chances = expert.chances(client.table.game)
    meter = client.state["meter"]
    assert meter["label"] == f"The expert's chances: {percent(chances)}"
    assert meter["fraction"] == chances
    assert not client.table.game.assisted
    client.press("Winning chances")
    assert client.state["meter"] is None


def test_the_bar_names_no_old_figure_and_catches_up_with_quick_moves(monkeypatch):
    client = pressed("Winning chances", "A7K3Q-2")
    gate = Gate(monkeypatch, expert, "chances")
    client.play("deal deal deal")
    assert "%" not in client.state["meter"]["label"]
    assert len(client.table.jobs) == 1
    gate.open()
    settle(client.table)
    assert client.state["meter"]["fraction"] == expert.chances(client.table.game)


def test_a_failing_estimate_is_reported_once(monkeypatch):
    calls = []
    monkeypatch.setattr(expert, "chances", lambda *_, **__: calls.append(1) or 1 / 0)
    client = pressed("Winning chances", "A7K3Q-2")
    assert "ZeroDivisionError" in client.message
    assert calls == [1]
